// Adds published versions of an accelerated library to its versions.json, if the edits fit them.
//   npm run add-version -- @noble/curves 2.6.0
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { installVersions } from './install-versions.mjs';

const source = fileURLToPath(new URL('../accelerate', import.meta.url));

/** @param {string} file */
async function importSource(file) {
  const options = { bundle: true, format: 'esm', platform: 'node', write: false };
  const { outputFiles } = await build({ ...options, entryPoints: [join(source, file)] });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

const { LIBRARIES } = await importSource('libraries/index.ts');
const { hashFiles } = await importSource('identify.ts');
const { editSource } = await importSource('transform.ts');

const [name, ...versions] = process.argv.slice(2);
const library = LIBRARIES.find((candidate) => candidate.name === name);
if (!library || !versions.length || !versions.every((version) => /^\d+\.\d+\.\d+$/.test(version))) {
  console.error('Usage: npm run add-version -- LIBRARY VERSION...');
  console.error(`A version is a release, such as 1.2.3. The libraries are:`);
  for (const known of LIBRARIES) console.error(`  ${known.name}`);
  process.exit(2);
}

const rootOf = installVersions(name, versions);
const rows = { ...library.versions };
for (const version of versions) {
  const root = rootOf(version);
  for (const file of library.edited.filter((path) => existsSync(join(root, path)))) {
    try {
      editSource(library, version, file, readFileSync(join(root, file), 'utf8'), () => '');
    } catch (error) {
      console.error(`The edits do not fit ${join(root, file)}:\n  ${error.message}`);
      process.exitCode = 1;
    }
  }
  rows[version] = hashFiles(library, root);
}
if (process.exitCode) process.exit();

const sorted = Object.entries(rows).sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }));
writeFileSync(
  join(source, 'libraries', library.folder, 'versions.json'),
  `${JSON.stringify(Object.fromEntries(sorted), null, 2)}\n`,
);
console.log('Added. Now read what changed in the library, as CONTRIBUTING.md describes, and run:');
console.log(`  RUNS=20 npm run check -- accelerate ${library.folder} -t '${versions.join('|')}'`);
