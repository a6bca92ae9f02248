// Where each module comes from. Schemes and groups know their modules only by name, so that a page
// can have them without the embedded bytes, and `load` gives the same objects as an import.
import type { WasmSource } from './load.js';

const sources = /* @__PURE__ */ new Map<string, WasmSource>();

/**
 * Returns `user`, having embedded the module that it needs. Marked as pure, a call is dropped with
 * its bytes from a bundle that does not use the result.
 */
export function withModule<T>(user: T, name: string, embedded: WasmSource): T {
  if (!sources.has(name)) sources.set(name, embedded);
  return user;
}

/** It takes the place of an embedded module that has not been instantiated yet. */
export function useFetchedModule(name: string, module: WebAssembly.Module): void {
  sources.set(name, module);
}

export function moduleNamed(name: string): WasmSource {
  return () => sources.get(name)!;
}
