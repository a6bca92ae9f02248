// Foretells a first call, by taking the same steps with a module that does nothing.
import probe from '../../wasm/prebuilt/probe.wasm';
import { decodeModule } from './decode-module.js';
import { instantiate } from './load.js';

// A runtime may limit the size of what it compiles, so the probe outweighs every real module.
const PADDING_BYTES = 2 ** 19;
// A custom section with no name, which engines skip. Its length is PADDING_BYTES in LEB128.
const SECTION_START = [0, 0x80, 0x80, 0x20];

function compilePadded(text: string): WebAssembly.Module {
  const bytes = decodeModule(text);
  const padded = new Uint8Array(bytes.length + SECTION_START.length + PADDING_BYTES);
  padded.set(bytes);
  padded.set(SECTION_START, bytes.length);
  return new WebAssembly.Module(padded);
}

/**
 * Whether a curve's first call would work on this thread: the runtime has WebAssembly with SIMD,
 * allows its use, and has room for one more module. It never throws.
 *
 * @example
 * const { p256 } = await import(isSupported() ? 'splitbase/nist.js' : '@noble/curves/nist.js');
 */
export function isSupported(): boolean {
  const isEmbedded = typeof probe === 'string';
  // workerd may compile bytes while it starts, but never in a handler, where the calls are made.
  if (isEmbedded && globalThis.navigator?.userAgent === 'Cloudflare-Workers') return false;
  try {
    instantiate(isEmbedded ? compilePadded(probe as string) : probe);
    return true;
  } catch {
    return false;
  }
}
