// Node and Deno.
import Module, { createRequire, type LoadFnOutput } from 'node:module';
import { pathToFileURL } from 'node:url';
import type * as Threads from 'node:worker_threads';
import type { Copy } from '../../identify.js';
import type { Editor } from './editor.js';
import { editLoaded } from './loaded.js';

type NextLoad = (url: string, context: object) => LoadFnOutput;

/** What the types of Node 20 lack. */
interface Loader {
  registerHooks?(hooks: { load(url: string, context: object, next: NextLoad): LoadFnOutput }): void;
  prototype: { _compile(source: string, path: string, ...rest: unknown[]): unknown };
}

const loader = Module as unknown as Loader;
const require = createRequire(import.meta.url);

/** Before Node 22.15, `import` is hooked on another thread, and `require` has no hook. */
function hookOlderNode(edit: Editor, note: (copy: Copy) => void): () => void {
  const { MessageChannel, receiveMessageOnPort } = require('node:worker_threads') as typeof Threads;
  const { port1, port2 } = new MessageChannel();
  const home = pathToFileURL(require.resolve('splitbase/register.js'));
  Module.register('./accelerate/thread.js', home, { data: port2, transferList: [port2] });

  const compile = loader.prototype._compile;
  loader.prototype._compile = function (source, path, ...rest) {
    return compile.call(this, edit(path, source) ?? source, path, ...rest);
  };

  return () => {
    for (let sent; (sent = receiveMessageOnPort(port1));) note(sent.message as Copy);
  };
}

/** It may return a function that must run before `note` has heard of every copy. */
export function hookNode(edit: Editor, note: (copy: Copy) => void): (() => void) | undefined {
  if (!loader.registerHooks) return hookOlderNode(edit, note);
  loader.registerHooks({ load: (url, context, next) => editLoaded(url, next(url, context), edit) });
  return undefined;
}
