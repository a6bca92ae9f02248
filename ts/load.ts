// Gives a page a scheme or a group on the one .wasm file that suits its engine.
import { LOADABLE, obtain, type Loadable } from './load/obtain.js';
import { checkChoice, wrongType } from './runtime/check.js';
import { requireWebAssembly } from './runtime/load.js';
import { checkOptions } from './runtime/options.js';

export type { Loadable };

export interface LoadOptions {
  /** The folder from which the files of `splitbase/dist/wasm` are served, if no bundler does so. */
  baseUrl?: string | URL;
}

/**
 * The export of this name. In a browser it fetches the fastest module that the engine can run, and
 * compiles it off the main thread. Elsewhere nothing is fetched, as an import chooses as well.
 * @example
 * const ed25519 = await load('ed25519');
 * const { secretKey, publicKey } = ed25519.keygen();
 */
export async function load<Name extends keyof Loadable>(
  name: Name,
  options?: LoadOptions,
): Promise<Loadable[Name]> {
  checkChoice(name, 'name', Object.keys(LOADABLE));
  const { baseUrl } = checkOptions(options, ['baseUrl']);
  if (baseUrl !== undefined && typeof baseUrl !== 'string' && !(baseUrl instanceof URL))
    throw wrongType('baseUrl', 'a string or a URL', baseUrl);
  requireWebAssembly();
  const exports = await obtain(name, baseUrl?.toString());
  return (exports as Loadable)[name];
}
