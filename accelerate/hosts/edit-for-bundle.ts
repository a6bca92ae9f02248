// The transform as bundlers use it. An edited file imports the link by a relative path, as the name
// splitbase may not resolve from there, and Turbopack takes no absolute one.
import { createRequire } from 'node:module';
import { dirname, isAbsolute, join, relative } from 'node:path';
import { transform } from '../transform.js';

export const DIST = dirname(createRequire(import.meta.url).resolve('splitbase/plugin.js'));

function specifierFrom(path: string): string {
  const route = relative(dirname(path), join(DIST, 'accelerate/link.js'));
  // On Windows there is no relative path to another drive.
  return JSON.stringify(isAbsolute(route) ? route : `./${route.replaceAll('\\', '/')}`);
}

/** Returns the text to bundle in place of `source`, or undefined to bundle that. */
export function editForBundle(path: string, source: string): string | undefined {
  return transform(path, source, (format) =>
    format === 'module'
      ? `import { link as __link } from ${specifierFrom(path)};`
      : `function __link(...args) { return require(${specifierFrom(path)}).link(...args); }`,
  )?.code;
}
