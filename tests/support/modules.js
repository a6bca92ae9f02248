// Watches the library's WebAssembly instances from outside, through the global constructors.

/**
 * Call before the library's first use. `rewrite` may change each module's bytes, and `wrap` may
 * stand between the library and an instance, given its exports and the original bytes.
 */
export function watchModules(rewrite = (bytes) => bytes, wrap = (exports) => exports) {
  const { Module, Instance } = WebAssembly;
  const instances = [];
  const originals = new WeakMap();
  WebAssembly.Module = class extends Module {
    constructor(bytes) {
      super(rewrite(bytes));
      originals.set(this, bytes);
    }
  };
  WebAssembly.Instance = class extends Instance {
    constructor(module) {
      super(module);
      instances.push(this.exports);
      Object.defineProperty(this, 'exports', { value: wrap(this.exports, originals.get(module)) });
    }
  };
  return {
    instances,
    memories: () => instances.map(({ memory }) => Buffer.from(memory.buffer)),
    totalBytes: () => instances.reduce((sum, { memory }) => sum + memory.buffer.byteLength, 0),
  };
}

/** Makes a table in a module, given its exports, and says how many bytes the table takes. */
export function createMeasuredTable(wasm, layout) {
  wasm.table_measure(wasm.scratch(), ...layout);
  const [bytes] = new Uint32Array(wasm.memory.buffer, wasm.scratch(), 1);
  return { table: wasm.table_create(...layout), bytes };
}
