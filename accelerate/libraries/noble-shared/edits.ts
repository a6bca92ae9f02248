// What the edits to the noble libraries have in common.
import { isFrom, seam, type Edit } from '../../library.js';

/** The place before a match, where a statement can be put. */
export const before = (pattern: RegExp): RegExp => new RegExp(`(?=${pattern.source})`, 'm');

/** `edits` from the version `first` on, and before `end` if there is one. */
export function between(
  version: string,
  first: string,
  end: string | undefined,
  ...edits: Edit[]
): Edit[] {
  return isFrom(version, first) && !(end && isFrom(version, end)) ? edits : [];
}

// The libraries compute a few constants as they load. That must not load splitbase too.
const CALLS_WHILE_LOADING = 32;

/** A seam that leaves its first calls to the library. */
export function lateSeam(find: RegExp, variable: string, patch: string, context: string): Edit {
  const [inner, count] = [`${variable}Inner`, `${variable}Calls`];
  const { replacement } = seam(find, inner, patch, context);
  const forward = `++${count} > ${CALLS_WHILE_LOADING} ? ${inner}(...args) : undefined`;
  return {
    find,
    replacement: `${replacement} var ${count} = 0, ${variable} = (...args) => ${forward};`,
  };
}

export const fieldSeam = (find: RegExp): Edit => lateSeam(find, '__field', 'field', 'null');

/** In the two small libraries, from version 2 on, one method serves secret and public scalars. */
export const MULTIPLY: Edit = {
  find: before(/if \(this\.equals\(G\)\)/),
  replacement:
    'const __product = __points(safe ? "multiply" : "multiplyUnsafe", this, n); ' +
    'if (__product) return __product; ',
};

/** In the two small libraries' version 1, whose CommonJS build has no variable for its `utils`. */
export const utilsIn = (file: string): string =>
  file.includes('esm/') ? 'utils' : 'exports.utils';
