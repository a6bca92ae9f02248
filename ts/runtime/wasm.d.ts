// scripts/build.mjs decides what such an import gives under each export condition.
declare module '*.wasm' {
  const source: import('./load.js').WasmSource;
  export default source;
}
