// options.mjs has esbuild import such a file as its text.
declare module '*.csv' {
  const text: string;
  export default text;
}
