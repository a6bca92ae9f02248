// What a folder of `libraries/` says of its library: which versions, and what is changed in them.
import { FAULT } from './runtime/link.js';

/** A change to a file's text. It adds no line, so stack traces and source maps keep theirs. */
export interface Edit {
  /** Must match exactly once, unless it has the flag `g`. */
  find: RegExp;
  /** As for `String.replace`: `$&` is the match, and `$1` its first group. */
  replacement: string;
}

export interface Library {
  /** The package's name. */
  name: string;
  /** Its folder in `libraries/`, whose `patch.ts` is loaded at the first slow call. */
  folder: string;
  /** For each tested version, `hashFiles` of it. `npm run add-version` writes these. */
  versions: Readonly<Record<string, string>>;
  /** The files that any version has edited, from the package's root. */
  edited: readonly string[];
  /** The other files whose work splitbase takes over. A change to one must not be bypassed. */
  bypassed: readonly string[];
  /** The edits to one of `edited` in a version, which may be none. */
  edits(file: string, version: string): Edit[];
}

/** Whether `version` is `first` or later. Both are plain releases, such as 1.10.2. */
export function isFrom(version: string, first: string): boolean {
  const firstParts = first.split('.').map(Number);
  const differences = version.split('.').map((part, i) => Number(part) - firstParts[i]!);
  return (differences.find(Boolean) ?? 0) >= 0;
}

/**
 * After `find`, declares `variable` as a seam to the export `patch` of the folder's `patch.ts`.
 * `context` is an expression that hands it the library's private values. It is evaluated at the
 * first call, so it may name what is declared later.
 */
export function seam(find: RegExp, variable: string, patch: string, context: string): Edit {
  const link = `/* @__PURE__ */ __splitbase("${patch}", () => (${context}))`;
  return { find, replacement: `$& var ${variable} = ${link};` };
}

/**
 * After `find`, which ends where a statement may start, offers `call` to the seam in `variable`.
 * An answer is returned, through the expression `result`. After a refusal the library goes on.
 */
export function offer(
  find: RegExp,
  variable: string,
  call: string,
  args: string,
  result = '__answer',
): Edit {
  const ask = `const __answer = ${variable}("${call}", ${args});`;
  return { find, replacement: `$& { ${ask} if (__answer !== undefined) return ${result}; }` };
}

/** For a file that turns exceptions into verdicts or errors of its own, which would hide ours. */
export const RETHROW_FAULTS: Edit[] = [
  { find: /\bcatch \{/g, replacement: 'catch (__error) {' },
  {
    find: /\bcatch \((\w+)\) \{/g,
    replacement: `$& if ($1?.[Symbol.for("${FAULT}")]) throw $1;`,
  },
];
