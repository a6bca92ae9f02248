// Instantiates an embedded module, and explains what to do where that is not possible.
import { ArithmeticStatus, type MemoryExports } from './boundary.js';
import { decodeModule } from './decode-module.js';
import { SplitbaseError, unfusedProduct } from './errors.js';

/** Embedded text, what has been compiled already, or a function that chooses one when it is needed. */
export type WasmSource = string | (() => WasmSource) | WebAssembly.Module;

// The magic number and the version, which are a whole module.
const EMPTY_MODULE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

function compilesAnything(): boolean {
  try {
    return Boolean(new WebAssembly.Module(new Uint8Array(EMPTY_MODULE)));
  } catch {
    return false;
  }
}

/** Engines word their errors differently, so the cause is found by trying what still works. */
export function explainRefusal(bytes: Uint8Array<ArrayBuffer>, cause: unknown): unknown {
  if (!WebAssembly.validate(bytes)) {
    return new SplitbaseError(
      'WASM_UNAVAILABLE',
      'splitbase needs WebAssembly with SIMD, which is missing here. Update this browser or ' +
        'runtime. On x86, the processor or virtual machine must also have SSE4.1.',
      { cause },
    );
  }
  if (compilesAnything()) {
    return new SplitbaseError(
      'WASM_BLOCKED',
      'This runtime limits the size of WebAssembly that this thread may compile synchronously, ' +
        'as older Chromium and WebViews do. Call splitbase in a worker, or update the browser.',
      { cause },
    );
  }
  if (cause instanceof RangeError) return cause; // the stack overflowed
  return new SplitbaseError(
    'WASM_BLOCKED',
    "This runtime refused to compile WebAssembly. On a page, add 'wasm-unsafe-eval' to the " +
      'script-src of its Content-Security-Policy. For workerd, bundle with the "workerd" ' +
      'export condition, and for Vercel Edge with "edge-light".',
    { cause },
  );
}

function compile(text: string): WebAssembly.Module {
  const bytes = decodeModule(text);
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    throw explainRefusal(bytes, cause);
  }
}

export function requireWebAssembly(): void {
  if (typeof WebAssembly === 'undefined') {
    throw new SplitbaseError(
      'WASM_UNAVAILABLE',
      'splitbase needs WebAssembly, which is missing or turned off here, as by --jitless or ' +
        "a browser's lockdown mode. Turn it on, or check isSupported() and use another library.",
    );
  }
}

function moduleOf(source: WasmSource): WebAssembly.Module {
  if (typeof source === 'function') return moduleOf(source());
  return typeof source === 'string' ? compile(source) : source;
}

/** A trap carries no reason, so the module is asked whether it met an unfused product. */
export function explainTrap(wasm: MemoryExports, error: unknown): unknown {
  const isUnfused =
    error instanceof WebAssembly.RuntimeError &&
    wasm.arithmetic() === ArithmeticStatus.UNFUSED_PRODUCT;
  return isUnfused ? unfusedProduct() : error;
}

export function instantiate<E extends MemoryExports>(source: WasmSource): E {
  requireWebAssembly();
  const module = moduleOf(source);
  let exports: WebAssembly.Exports;
  try {
    exports = new WebAssembly.Instance(module).exports;
  } catch (cause) {
    if (!/memory/i.test(String(cause))) throw cause;
    throw new SplitbaseError(
      'OUT_OF_MEMORY',
      'This runtime could not reserve memory for WebAssembly, which takes about 10 GB of address ' +
        'space for each curve. If that is capped, as by ulimit -v, start Node with ' +
        '--disable-wasm-trap-handler, which NODE_OPTIONS also takes.',
      { cause },
    );
  }
  const wasm = exports as WebAssembly.Exports & E;
  try {
    (exports._initialize as () => void)();
  } catch (error) {
    throw explainTrap(wasm, error);
  }
  return wasm;
}
