// scripts/build.mjs decides what such an import gives under each export condition.
declare module '*.wasm' {
  const source: import('./load.js').WasmSource;
  export default source;
}

// scripts/module-files.mjs writes this.
declare module 'wasm:files' {
  const files: Record<string, [url: () => URL, integrity: string]>;
  export default files;
}
