// splitbase/register.js: edits known libraries as Node, Bun or Deno loads them.
import { createRequire } from 'node:module';
import type { Copy } from '../identify.js';
import { ENTRY_POINTS, type ExportName } from '../runtime/exports.js';
import { createLink } from '../runtime/link.js';
import { link as linkInBackground } from './background/link.js';
import type { Row } from './doctor/row.js';
import { rowsOf } from './doctor/survey.js';
import { hookBun } from './runtimes/bun.js';
import { editorFor, SHARED } from './runtimes/editor.js';
import { hookNode } from './runtimes/node.js';

export type { Row };

const require = createRequire(import.meta.url);

// What Node says if the app is halfway through an import of the same file, or if only `import` may
// load it.
const NOT_READY = /^ERR_(REQUIRE_(ESM|CYCLE_MODULE|ESM_RACE_CONDITION)|INTERNAL_ASSERTION)$/;

function requireIfReady<Exports>(specifier: string): Exports | undefined {
  try {
    return require(specifier) as Exports;
  } catch (error) {
    if (NOT_READY.test(String((error as NodeJS.ErrnoException).code))) return undefined;
    throw error;
  }
}

const linkAtOnce = createLink({
  patches: (folder) =>
    requireIfReady<typeof import('../libraries/patches.js')>('./accelerate/patches.js')?.PATCHES[
      folder
    ],
  supply: (name) =>
    requireIfReady<Record<ExportName, unknown>>(`splitbase/${ENTRY_POINTS[name]}.js`)?.[name],
});

function start(): { link: unknown; loaded(): Copy[] } {
  const copies = new Map<string, Copy>();
  function note(copy: Copy): void {
    if (copies.get(copy.path)?.accelerated !== false) copies.set(copy.path, copy);
  }
  const edit = editorFor(note);
  const catchUp = 'Bun' in globalThis ? hookBun(edit) : hookNode(edit, note);
  return {
    // AWS Lambda, for one, turns off the `require` of ES modules.
    link: process.features.require_module ? linkAtOnce : linkInBackground,
    loaded() {
      catchUp?.();
      return [...copies.values()];
    },
  };
}

// If two copies of splitbase are registered, the first serves alone.
const shared = globalThis as Record<symbol, ReturnType<typeof start> | undefined>;
const { loaded } = (shared[Symbol.for(SHARED)] ??= start());

/**
 * Each copy of a known library that this thread has loaded since the hook was registered.
 * @example console.table(report());
 */
export function report(): Row[] {
  const canRun = requireIfReady<typeof import('splitbase')>('splitbase')?.isSupported();
  return rowsOf(loaded(), canRun ?? 'WebAssembly' in globalThis);
}
