// The text of the import 'wasm:files', from which `load` learns each file's URL and hash.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const NEVER_FETCHED = ['lab.wasm', 'probe.wasm'];

/**
 * Bundlers copy a file only if its URL is written out in just this way. The path is from
 * dist/load.js, in which the text ends up.
 * @param {string} folder
 */
export function describeModuleFiles(folder) {
  const rows = readdirSync(folder)
    .filter((file) => file.endsWith('.wasm') && !NEVER_FETCHED.includes(file))
    .map((file) => {
      const hash = createHash('sha256').update(readFileSync(join(folder, file)));
      const url = `new URL('./wasm/${file}', import.meta.url)`;
      return `'${file}': [() => ${url}, 'sha256-${hash.digest('base64')}'],`;
    });
  return `export default {\n${rows.join('\n')}\n};`;
}
