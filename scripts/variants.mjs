// FILE.VARIANT.ts stands in for FILE.ts in one build: `node` under the export condition of that
// name, and `page` under none. It must export the same names, and may import the file it replaces.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

/**
 * The file that takes the place of an import, if there is one.
 * @param {string} specifier
 * @param {string} importer
 * @param {string} variant
 */
export function variantOf(specifier, importer, variant) {
  if (!/^\..*\.js$/.test(specifier)) return undefined;
  const path = resolve(dirname(importer), specifier.replace(/js$/, `${variant}.ts`));
  return path !== resolve(importer) && existsSync(path) ? path : undefined;
}
