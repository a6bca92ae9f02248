// Node before 22.15. Its one hook for `import` runs on another thread, which doubles the time that an
// app takes to load, and slows each later `import()`. So that hook is the last resort.
import Module, { createRequire } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { readFileSync } from '../../files.js';
import type { Copy } from '../../identify.js';
import { FILTER } from '../../transform.js';
import { hookCompile } from './compile.js';
import type { Editor } from './editor.js';

const STATIC_IMPORT = /^(?:import|export)\b[^'";=(]*\bfrom\s*['"]([^'"]+)/gm;
const visited = new Set<string>();

/**
 * When `require` loads an ES module, no hook sees what that imports. So the libraries' files among
 * those imports are required first, which edits them and leaves them in the cache of ES modules.
 */
function requireLibrariesFirst(path: string, source: string): void {
  for (const [, specifier] of source.matchAll(STATIC_IMPORT)) {
    try {
      const requireHere = createRequire(path);
      const imported = requireHere.resolve(specifier!);
      if (visited.has(imported) || !/\.m?js$/.test(imported)) continue;
      visited.add(imported);
      if (FILTER.test(imported)) requireHere(imported);
      else requireLibrariesFirst(imported, readFileSync(imported, 'utf8'));
    } catch {
      // Only `import` resolves it, or else Node is about to report the same failure.
    }
  }
}

/** The loader of ES modules reads them by `fs.promises.readFile`. No other caller sees an edit. */
function hookReading(edit: Editor): void {
  const promises = process.getBuiltinModule('node:fs/promises');
  const { readFile } = promises;
  const isLoader = (): boolean => /\n.* getSource \(node:internal/.test(String(new Error().stack));
  function readEdited(...args: Parameters<typeof readFile>): ReturnType<typeof readFile> {
    const [url] = args;
    if (!(url instanceof URL && FILTER.test(url.pathname) && isLoader())) return readFile(...args);
    return readFile(url).then((bytes) => edit(fileURLToPath(url), bytes.toString()) ?? bytes);
  }
  Object.assign(promises, { readFile: readEdited });
}

/** Returns a function that passes on to `note` what the other thread has met. */
export function hookOlderNode(edit: Editor, note: (copy: Copy) => void): (() => void) | undefined {
  // That thread runs --require too, and is served by thread.ts.
  const threads = process.getBuiltinModule('node:worker_threads');
  if (!threads.isMainThread && !threads.parentPort) return undefined;
  let catchUp: (() => void) | undefined;
  const { register } = Module;

  function joinThread(): () => void {
    const { port1, port2 } = new threads.MessageChannel();
    const home = pathToFileURL(createRequire(import.meta.url).resolve('splitbase/register.js'));
    register('./accelerate/thread.js', home, { data: port2, transferList: [port2] });
    return () => {
      for (let sent; (sent = threads.receiveMessageOnPort(port1));) note(sent.message as Copy);
    };
  }

  // Once a loader such as tsx starts that thread, all ES modules are read there.
  Module.register = (...args: unknown[]) => {
    catchUp ??= joinThread();
    Reflect.apply(register, Module, args);
  };
  Module.syncBuiltinESMExports();
  hookReading(edit);
  hookCompile(edit, (path, source) => {
    requireLibrariesFirst(path, source);
    return edit(path, source);
  });
  return () => catchUp?.();
}
