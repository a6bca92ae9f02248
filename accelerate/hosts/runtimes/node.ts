// Node and Deno.
import Module, { type LoadFnOutput } from 'node:module';
import type { Copy } from '../../identify.js';
import { hookCompile } from './compile.js';
import type { Editor } from './editor.js';
import { editLoaded } from './loaded.js';
import { hookOlderNode } from './older-node.js';

type NextLoad = (url: string, context: object) => LoadFnOutput;
type Hooks = { load(url: string, context: object, next: NextLoad): LoadFnOutput };

/** What the types of Node 20 lack. */
const loader = Module as unknown as {
  registerHooks?(hooks: Hooks): { deregister(): void };
  _load(...args: unknown[]): unknown;
};

/**
 * While any hook is registered, Deno 2.9 cannot `require` JSON, an addon or an ES module. So the
 * hook is for `import` alone, and stands aside during each `require`. A required ES module cannot
 * be edited in any way, as Deno reads it afresh.
 */
function hookDeno(hooks: Hooks): void {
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
}

/** It may return a function that must run before `note` has heard of every copy. */
export function hookNode(edit: Editor, note: (copy: Copy) => void): (() => void) | undefined {
  if (!loader.registerHooks) return hookOlderNode(edit, note);
  const hooks: Hooks = { load: (url, context, next) => editLoaded(url, next(url, context), edit) };
  if ('Deno' in globalThis) hookDeno(hooks);
  else loader.registerHooks(hooks);
  // For Deno, and for Node beside a loader on another thread, where imported CommonJS passes no hook.
  hookCompile(edit);
  return undefined;
}
