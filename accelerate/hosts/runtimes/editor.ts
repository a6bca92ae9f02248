// The transform as runtimes use it. An edited file finds splitbase through a global, as it may be
// CommonJS, and may lie where splitbase does not resolve.
import type { Copy } from '../../identify.js';
import { FILTER, transform } from '../../transform.js';

/** The key, for `Symbol.for`, of the global. */
export const SHARED = 'splitbase.accelerate';

/** Returns the text to run in place of `source`, or undefined to run that. */
export type Editor = (path: string, source: string) => string | undefined;

const declareLink = (): string =>
  `function __link(...args) { return globalThis[Symbol.for("${SHARED}")].link(...args); }`;

/** `note` is told of each copy of a library that is met. */
export const editorFor =
  (note: (copy: Copy) => void): Editor =>
  (path, source) => {
    // A file may pass two of our hooks.
    if (!FILTER.test(path) || source.includes(SHARED)) return undefined;
    const transformed = transform(path, source, declareLink);
    if (transformed) note(transformed.copy);
    return transformed?.code;
  };
