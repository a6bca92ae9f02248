// The one check of options. An option that is ignored can turn a defence off unseen, as when a
// name is misspelt or is another library's, so every public call passes its options through here.
import { kindOf } from './check.js';

const NO_OPTIONS = /* @__PURE__ */ Object.freeze({});

/** Also true for an instance of a user's class, but not for a Map, a Promise, bytes or a Point. */
function holdsOptions(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  return Object.getPrototypeOf(value) === Object.prototype || kindOf(value) === 'Object';
}

/**
 * Returns the options, or an empty object if there are none. It checks their kind and their names.
 * The caller reads each value once, and checks it.
 */
export function checkOptions<T extends object>(
  options: T | undefined,
  names: readonly (keyof T & string)[],
  label = 'options',
): Partial<T> {
  if (options === undefined) return NO_OPTIONS;
  if (!names.length) refuseOptions(options, 'this call');
  if (!holdsOptions(options)) {
    throw new TypeError(
      `${label} must be an object with any of ${names.join(', ')}, got ${kindOf(options)}`,
    );
  }
  for (const name in options) {
    if (!names.includes(name)) {
      throw new RangeError(`${label} must have no ${name.slice(0, 40)}, only ${names.join(', ')}`);
    }
  }
  return options;
}

/**
 * For the argument after the last of a call that takes no options. An empty object asks for
 * nothing, and a number is the index that `Array.map` passes.
 */
export function refuseOptions(extra: unknown, call: string, advice = ''): void {
  if (extra === undefined || typeof extra === 'number') return;
  if (holdsOptions(extra) && !Object.keys(extra).length) return;
  throw new TypeError(`${call} takes no options${advice && `: ${advice}`}`);
}
