// splitbase/register.js: edits known libraries as Node, Bun or Deno loads them.
import { createRequire } from 'node:module';
import type { Copy } from '../identify.js';
import { ENTRY_POINTS, type ExportName } from '../runtime/exports.js';
import { createLink } from '../runtime/link.js';
import type { Row } from './doctor/row.js';
import { rowsOf } from './doctor/survey.js';
import { hookBun } from './runtimes/bun.js';
import { editorFor, SHARED } from './runtimes/editor.js';
import { hookNode } from './runtimes/node.js';

export type { Row };

const require = createRequire(import.meta.url);

// What Node says if the app is halfway through an import of the same file.
const STILL_LOADING = /^ERR_(REQUIRE_(CYCLE_MODULE|ESM_RACE_CONDITION)|INTERNAL_ASSERTION)$/;

function requireIfReady<Exports>(specifier: string): Exports | undefined {
  try {
    return require(specifier) as Exports;
  } catch (error) {
    if (STILL_LOADING.test(String((error as NodeJS.ErrnoException).code))) return undefined;
    throw error;
  }
}

function start(): { link: unknown; loaded(): Copy[] } {
  const copies = new Map<string, Copy>();
  function note(copy: Copy): void {
    if (copies.get(copy.path)?.accelerated !== false) copies.set(copy.path, copy);
  }
  const edit = editorFor(note);
  const catchUp = 'Bun' in globalThis ? hookBun(edit) : hookNode(edit, note);
  return {
    link: createLink({
      patches: (folder) =>
        requireIfReady<typeof import('../libraries/patches.js')>('./accelerate/patches.js')
          ?.PATCHES[folder],
      supply: (name) =>
        requireIfReady<Record<ExportName, unknown>>(`splitbase/${ENTRY_POINTS[name]}.js`)?.[name],
    }),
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
  return rowsOf(loaded());
}
