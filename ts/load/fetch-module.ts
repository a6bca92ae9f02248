// Fetches and compiles the better of a module's two files, once.
import FILES from 'wasm:files';
import { SplitbaseError } from '../runtime/errors.js';
import { engineFuses } from '../runtime/fusing.js';
import { explainRefusal } from '../runtime/load.js';
import { useFetchedModule } from '../runtime/modules.js';

async function download(file: string, baseUrl?: string): Promise<Uint8Array<ArrayBuffer>> {
  const [bundledUrl, integrity] = FILES[file]!;
  let url: URL | string = file;
  try {
    url = baseUrl === undefined ? bundledUrl() : `${baseUrl.replace(/[^/]$/, '$&/')}${file}`;
    // Another release's file would run, and misread its arguments, so the hash must match.
    return new Uint8Array(await (await fetch(url, { integrity })).arrayBuffer());
  } catch (cause) {
    throw new SplitbaseError(
      'LOAD_FAILED',
      `Could not fetch ${url}, or it is not this release's file. If your bundler does not copy ` +
        'it, serve the folder splitbase/dist/wasm, and pass its URL to load as baseUrl.',
      { cause },
    );
  }
}

async function fetchAfresh(name: string, baseUrl?: string): Promise<void> {
  const fused = `${name}.fused.wasm`;
  const bytes = await download(fused in FILES && engineFuses() ? fused : `${name}.wasm`, baseUrl);
  try {
    useFetchedModule(name, await WebAssembly.compile(bytes));
  } catch (cause) {
    throw explainRefusal(bytes, cause);
  }
}

const fetches = /* @__PURE__ */ new Map<string, Promise<void>>();

/** A failure is forgotten, so that a later call tries again. */
export function fetchModule(name: string, baseUrl?: string): Promise<void> {
  let fetching = fetches.get(name);
  if (!fetching) {
    fetches.set(name, (fetching = fetchAfresh(name, baseUrl)));
    fetching.catch(() => fetches.delete(name));
  }
  return fetching;
}
