// The noble libraries and their most used dependants, stock and accelerated. It installs them from
// the registry. ONLY is a pattern for the rows to time. SPLITBASE_OVERRIDES names a folder with the
// two packages that release 0.1.0's `pack:noble` writes, to race against those as well.
import { copyFileSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { aliasesOf, installApp } from '../scripts/install-versions.mjs';
import { raceAwaiting } from './support/race.mjs';
import { figure, printTable } from './support/report.mjs';

const RUNS = Number(process.env.RUNS ?? 1);
const ONLY = new RegExp(process.env.ONLY ?? '');
const OVERRIDES = process.env.SPLITBASE_OVERRIDES;

const VERSIONS = {
  curves: ['1.9.7', '2.5.2'],
  ed25519: ['1.7.5', '2.3.0', '3.2.0'],
  secp256k1: ['1.7.2', '2.3.0', '3.2.0'],
};
// Each with the major version of noble-curves that it uses.
const DEPENDANTS = { '@scure/bip32': 2, ethers: 1, 'nostr-tools': 2, viem: 1 };

const pathTo = (file) => fileURLToPath(new URL(file, import.meta.url));
const { dependencies: PINS } = JSON.parse(readFileSync(pathTo('../tests/hosts/app/package.json')));
const forDependants = (entry) => Object.fromEntries(Object.keys(DEPENDANTS).map(entry));

/** Installs an app of this name, and imports a copy of `file` there. */
function importInApp(manifest, file) {
  const copy = join(installApp(manifest), basename(file));
  copyFileSync(pathTo(file), copy);
  return import(pathToFileURL(copy).href);
}

async function loadDependants(name, overrides) {
  const dependencies = forDependants((dependant) => [dependant, PINS[dependant]]);
  const manifest = { name, dependencies, overrides };
  const { jobs, prepare } = await importInApp(manifest, '../tests/hosts/app/jobs/popular.js');
  const chosen = Object.entries(jobs).filter(([title]) => ONLY.test(title));
  if (chosen.length) prepare();
  return Object.fromEntries(chosen);
}

async function loadLibraries(name) {
  const aliases = Object.entries(VERSIONS).map(([library, versions]) =>
    aliasesOf(`@noble/${library}`, versions),
  );
  const dependencies = Object.assign({ '@noble/hashes': '2.5.1' }, ...aliases);
  const { libraryJobs } = await importInApp({ name, dependencies }, './support/noble-jobs.mjs');
  return libraryJobs(VERSIONS);
}

const load = async (name) => ({
  dependants: await loadDependants(name),
  libraries: await loadLibraries(name),
});

// What loads before the hook is registered stays as it is.
const stock = await load('stock');
const overridden =
  OVERRIDES &&
  (await loadDependants(
    'overridden',
    forDependants((name) => [
      `${name}@${PINS[name]}`,
      {
        '@noble/curves': `file:${resolve(OVERRIDES, `splitbase-noble-${DEPENDANTS[name]}.tgz`)}`,
      },
    ]),
  ));
await import('splitbase/register.js');
const accelerated = await load('accelerated');

const ratio = (slow, quick) => `${figure(slow / quick)}x`;
const HEADINGS = ['Stock µs', 'Accelerated µs', 'Ratio'];

const dependantRows = [];
for (const [title, before] of Object.entries(stock.dependants)) {
  const lanes = {
    before,
    after: accelerated.dependants[title],
    ...(overridden && { old: overridden[title] }),
  };
  const times = await raceAwaiting(lanes, { seconds: RUNS, turnMilliseconds: 25 });
  const old = overridden ? [times.old, ratio(times.old, times.after)] : [];
  dependantRows.push([title, times.before, times.after, ratio(times.before, times.after), ...old]);
}
printTable(
  ['Job', ...HEADINGS, ...(overridden ? ['With the overrides, µs', 'Ratio'] : [])],
  dependantRows,
);

const libraryRows = [];
for (const [title, setUp] of Object.entries(stock.libraries).filter(([name]) => ONLY.test(name))) {
  const lanes = { before: setUp(), after: accelerated.libraries[title]() };
  const { before, after } = await raceAwaiting(lanes, { seconds: 0.35 * RUNS });
  libraryRows.push([title, before, after, ratio(before, after)]);
}
printTable(['Library', ...HEADINGS], libraryRows);
