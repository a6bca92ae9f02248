// Joins edited files to their patches. It imports nothing, as it is all that an app loads before
// its first slow call.
import type { ErrorCode, SplitbaseError } from 'splitbase';
import type { ExportName } from './exports.js';
import type { Attempts, Patch, Plan, Supply } from './patch.js';

/** Each supplier is asked again at every call until it has answered, so a page can answer late. */
export interface Host {
  /** The module `libraries/FOLDER/patch.ts`. If it comes late, `retry` asks for what it needs. */
  patches(folder: string, retry: () => void): object | undefined;
  /** An export of splitbase. */
  supply(name: ExportName): unknown;
  /** Told of each call that reaches a patch, with the reason if it was refused. */
  observe?(call: string, refusal: string | undefined): void;
}

/** Returns splitbase's answer to a call, or undefined if the library is to give its own. */
export type Seam = (call: string, ...args: never[]) => unknown;

export type Link = (folder: string, patch: string, context: () => never) => Seam;

/** The key of the symbol that marks what a patch threw, so that no library's `catch` hides it. */
export const FAULT = 'splitbase.fault';

// With one of these, splitbase cannot run here, and asking again would only fail slowly.
const CANNOT_RUN: readonly ErrorCode[] = [
  'WASM_UNAVAILABLE',
  'WASM_BLOCKED',
  'OUT_OF_MEMORY',
  'NO_RANDOMNESS',
];

function cannotRun(error: unknown): boolean {
  const { name, code } = Object(error) as SplitbaseError;
  return name === 'SplitbaseError' && CANNOT_RUN.includes(code);
}

export function createLink(host: Host): Link {
  const received: Partial<Record<ExportName, unknown>> = {};
  const supply = (name: ExportName): unknown => (received[name] ??= host.supply(name));

  return (folder, patch, context) => {
    let plan: Plan | undefined;
    let attempts: Attempts | undefined;
    let isOff = false;

    function prepare(): Attempts | undefined {
      if (!plan) {
        const patches = host.patches(folder, prepare) as Record<string, Patch> | undefined;
        if (!patches) return undefined;
        plan = patches[patch]!(context(), supply as Supply);
      }
      const supplied = plan?.needs.map(supply) ?? [];
      if (!supplied.every(Boolean)) return undefined;
      const prepared = plan?.attempts(...(supplied as never[]));
      isOff = !prepared;
      return prepared;
    }

    return (call, ...args) => {
      if (isOff) return undefined;
      try {
        attempts ??= prepare();
        if (!attempts) return undefined;
        const answer = attempts[call]!(...args);
        const isRefused = typeof answer === 'symbol';
        host.observe?.(call, isRefused ? answer.description : undefined);
        return isRefused ? undefined : answer;
      } catch (error) {
        isOff = cannotRun(error);
        if (isOff) return undefined;
        Reflect.defineProperty(Object(error), Symbol.for(FAULT), { value: true });
        throw error;
      }
    };
  };
}
