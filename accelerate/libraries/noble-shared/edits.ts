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

/** Declares `__field`, a seam that leaves its first calls to the library. */
export function fieldSeam(find: RegExp): Edit {
  const { replacement } = seam(find, '__lateField', 'field', 'null');
  const count = `++__fieldCalls > ${CALLS_WHILE_LOADING} ? __lateField(...args) : undefined`;
  return {
    find,
    replacement: `${replacement} var __fieldCalls = 0, __field = (...args) => ${count};`,
  };
}

/** In the two small libraries, from version 2 on, one method serves secret and public scalars. */
export const MULTIPLY: Edit = {
  find: before(/if \(this\.equals\(G\)\)/),
  replacement:
    'const __product = __points(safe ? "multiply" : "multiplyUnsafe", this, n); ' +
    'if (__product) return __product; ',
};
