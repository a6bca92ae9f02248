// The noble libraries and their most used dependants, stock and accelerated. It installs them from
// the registry. ONLY is a pattern for the rows to time. SPLITBASE_OVERRIDES names a folder with the
// two packages that release 0.1.0's `pack:noble` writes, to race against those as well.
import { once } from 'node:events';
import { copyFileSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { aliasesOf, installApp } from '../scripts/install-versions.mjs';
import { raceAwaiting } from './support/race.mjs';
import { figure, printTable } from '../scripts/report.mjs';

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

// A message to a thread starts this many jobs, so that its own cost is lost among them.
const CALLS = 40;
const HEADINGS = ['Stock µs', 'Accelerated µs', 'Ratio'];

const pathTo = (file) => fileURLToPath(new URL(file, import.meta.url));
const ratio = (slow, quick) => `${figure(slow / quick)}x`;

/** Installs an app, and returns the URL of a copy of `file` in it. */
function inApp(manifest, file) {
  const copy = join(installApp(manifest), basename(file));
  copyFileSync(pathTo(file), copy);
  return pathToFileURL(copy).href;
}

function dependantsApp(isOverridden) {
  const pins = JSON.parse(readFileSync(pathTo('../tests/hosts/app/package.json'))).dependencies;
  const manifest = { dependencies: {}, overrides: {} };
  for (const [name, major] of Object.entries(DEPENDANTS)) {
    manifest.dependencies[name] = pins[name];
    if (!isOverridden) continue;
    const tarball = resolve(OVERRIDES, `splitbase-noble-${major}.tgz`);
    manifest.overrides[`${name}@${pins[name]}`] = { '@noble/curves': `file:${tarball}` };
  }
  return inApp(manifest, '../tests/hosts/app/jobs/popular.js');
}

/** Each app has a thread, as a hook may slow every dynamic import of the one that it is in. */
async function timeDependants() {
  const url = dependantsApp(false);
  const apps = [{ url }, { url, isAccelerated: true }];
  if (OVERRIDES) apps.push({ url: dependantsApp(true) });
  const threads = apps.map(
    (app) =>
      new Worker(pathTo('./support/job-worker.mjs'), { workerData: { ...app, calls: CALLS } }),
  );
  const [[titles]] = await Promise.all(threads.map((thread) => once(thread, 'message')));
  const rows = [];
  for (const title of titles.filter((name) => ONLY.test(name))) {
    const lanes = threads.map((thread) => () => {
      thread.postMessage(title);
      return once(thread, 'message');
    });
    const times = await raceAwaiting({ ...lanes }, { seconds: RUNS, turnMilliseconds: 25 });
    const [before, after, old] = Object.values(times).map((time) => time / CALLS);
    rows.push([
      title,
      before,
      after,
      ratio(before, after),
      ...(old ? [old, ratio(old, after)] : []),
    ]);
  }
  await Promise.all(threads.map((thread) => thread.terminate()));
  printTable(['Job', ...HEADINGS, ...(OVERRIDES ? ['With the overrides, µs', 'Ratio'] : [])], rows);
}

async function loadLibraries(name) {
  const aliases = Object.entries(VERSIONS).map(([library, versions]) =>
    aliasesOf(`@noble/${library}`, versions),
  );
  const dependencies = Object.assign({ '@noble/hashes': '2.5.1' }, ...aliases);
  const { libraryJobs } = await import(inApp({ name, dependencies }, './support/noble-jobs.mjs'));
  return libraryJobs(VERSIONS);
}

async function timeLibraries() {
  // What loads before the hook is registered stays as it is.
  const stock = await loadLibraries('stock');
  await import('splitbase/register.js');
  const accelerated = await loadLibraries('accelerated');
  const rows = [];
  for (const title of Object.keys(stock).filter((name) => ONLY.test(name))) {
    const lanes = { before: stock[title](), after: accelerated[title]() };
    const { before, after } = await raceAwaiting(lanes, { seconds: 0.3 * RUNS });
    rows.push([title, before, after, ratio(before, after)]);
  }
  printTable(['Library', ...HEADINGS], rows);
}

await timeDependants();
await timeLibraries();
