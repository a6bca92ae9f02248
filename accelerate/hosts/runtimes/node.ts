// Node and Deno.
import Module, { createRequire, type LoadFnOutput } from 'node:module';
import { pathToFileURL } from 'node:url';
import type * as Threads from 'node:worker_threads';
import type { Copy } from '../../identify.js';
import type { Editor } from './editor.js';
import { editLoaded } from './loaded.js';
import { hookRequire } from './require.js';

type NextLoad = (url: string, context: object) => LoadFnOutput;
type Hooks = { load(url: string, context: object, next: NextLoad): LoadFnOutput };

/** What the types of Node 20 lack. */
const loader = Module as unknown as {
  registerHooks?(hooks: Hooks): { deregister(): void };
  _load(...args: unknown[]): unknown;
};

const require = createRequire(import.meta.url);

/**
 * Before Node 22.15, `import` is hooked on another thread. This returns a function that passes on
 * to `note` what that thread has met.
 */
function hookOlderNode(edit: Editor, note: (copy: Copy) => void): (() => void) | undefined {
  const threads = require('node:worker_threads') as typeof Threads;
  // That thread runs --require too, and must not start another.
  if (!threads.isMainThread && !threads.parentPort) return undefined;
  const { port1, port2 } = new threads.MessageChannel();
  const home = pathToFileURL(require.resolve('splitbase/register.js'));
  Module.register('./accelerate/thread.js', home, { data: port2, transferList: [port2] });
  hookRequire(edit);
  return () => {
    for (let sent; (sent = threads.receiveMessageOnPort(port1));) note(sent.message as Copy);
  };
}

/**
 * While any hook is registered, Deno 2.9 cannot `require` JSON, an addon or an ES module. So the
 * hook is for `import` alone, and stands aside during each `require`.
 */
function hookDeno(edit: Editor, hooks: Hooks): void {
  const load = loader._load;
  let registered: { deregister(): void } | undefined = loader.registerHooks!(hooks);
  loader._load = function (...args) {
    if (!registered) return load.apply(this, args);
    registered.deregister();
    registered = undefined;
    try {
      return load.apply(this, args);
    } finally {
      registered = loader.registerHooks!(hooks);
    }
  };
  hookRequire(edit);
}

/** It may return a function that must run before `note` has heard of every copy. */
export function hookNode(edit: Editor, note: (copy: Copy) => void): (() => void) | undefined {
  if (!loader.registerHooks) return hookOlderNode(edit, note);
  const hooks: Hooks = { load: (url, context, next) => editLoaded(url, next(url, context), edit) };
  if ('Deno' in globalThis) hookDeno(edit, hooks);
  else loader.registerHooks(hooks);
  return undefined;
}
