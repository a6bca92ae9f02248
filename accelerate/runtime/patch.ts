// What a library's patch.ts is written with.
import { harden } from 'splitbase';
import type { ExportName, Exports } from './exports.js';

// The only reasons for which a library's own code runs. Anything that is thrown reaches the app.

/** A type, a length or an option that the differential tests do not show us to treat alike. */
export const UNUSUAL_ARGUMENT = Symbol('unusual argument');
/** A key, a point or a signature that is not valid. The library words the error. */
export const INVALID_VALUE = Symbol('invalid value');
/** The library departs from the standard here, or may. */
export const QUIRK = Symbol('quirk');
/** The app has set a hash function that is not the scheme's. */
export const OTHER_HASH = Symbol('other hash');
/** The library is done sooner than the values could be copied. */
export const TOO_SMALL = Symbol('too small');
/** A page is still fetching the curve, or cannot run it. */
export const NOT_LOADED = Symbol('not loaded');

export type Refusal =
  | typeof UNUSUAL_ARGUMENT
  | typeof INVALID_VALUE
  | typeof QUIRK
  | typeof OTHER_HASH
  | typeof TOO_SMALL
  | typeof NOT_LOADED;

export const isRefusal = (value: unknown): value is Refusal => typeof value === 'symbol';

/** By name, the calls that edits offer. None returns undefined, so none refuses by accident. */
export type Attempts = Record<
  string,
  (...args: never[]) => object | bigint | boolean | number | string | null | Refusal
>;

export interface Plan {
  needs: readonly ExportName[];
  attempts(...supplied: never[]): Attempts | undefined;
}

/** For a patch that learns only from a call's arguments what it needs. */
export type Supply = <Name extends ExportName>(name: Name) => Exports[Name] | undefined;

/** An export of a patch.ts. It, or its `attempts`, is undefined for a curve that splitbase lacks. */
export type Patch = (context: never, supply: Supply) => Plan | undefined;

/** `attempts` runs once the host has supplied each export that it `needs`. */
export function plan<const Names extends readonly ExportName[]>(
  needs: Names,
  attempts: (
    ...supplied: { -readonly [I in keyof Names]: Exports[Names[I]] }
  ) => Attempts | undefined,
): Plan {
  return { needs, attempts: attempts as unknown as Plan['attempts'] };
}

/**
 * Runs `attempt`, in which splitbase throws a RangeError for a value that is not valid. That is a
 * refusal only if `isValid` confirms the cause, which valid calls need not pay for.
 */
export function unlessInvalid<Result>(
  attempt: () => Result,
  isValid: (error: RangeError) => boolean,
): Result | Refusal {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof RangeError && !isValid(error)) return INVALID_VALUE;
    throw error;
  }
}

/** Bytes of this realm. A detached array only looks empty, and libraries differ over it. */
export function isBytes(value: unknown, length?: number): value is Uint8Array {
  if (!(value instanceof Uint8Array) || !ArrayBuffer.isView(value)) return false;
  if (length !== undefined) return value.length === length;
  if (value.length > 0) return true;
  try {
    return Boolean(value.values());
  } catch {
    return false;
  }
}

const hardened = new WeakMap<object, object>();

/** The form of a scheme that blinds its secrets. */
export function blinded<Scheme extends object>(scheme: Scheme): Scheme {
  if (!hardened.has(scheme)) hardened.set(scheme, harden(scheme, { verify: false }));
  return hardened.get(scheme) as Scheme;
}
