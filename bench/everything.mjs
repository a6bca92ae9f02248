// Every public call, on a small and a large input, beside the obvious alternative, worst first. The
// calls are those that the tests list, so a new export joins by itself. ONLY=regex chooses rows.
import { publicCalls } from '../tests/calls/calls.js';
import { casesOf } from './everything/cases.mjs';
import { peerOf } from './everything/peers.mjs';
import { race, raceAwaiting } from './support/race.mjs';
import { figure, printTable } from '../scripts/report.mjs';

const PACE = { seconds: Number(process.env.SECONDS_EACH ?? 0.02), turnMilliseconds: 1 };
const only = new RegExp(process.env.ONLY ?? '');

/** A hardened scheme shares all but these with the plain one. */
const HARDENED =
  /\.(keygen|getPublicKeys?|getSharedSecret|sign|signBatch|createSigner|point\.multiply)$/;
const isOwnCall = ({ name }) => !name.startsWith('harden(') || HARDENED.test(name);

async function time(ours, peer) {
  const contenders = peer ? { ours, peer } : { ours };
  const results = Object.values(contenders).map((call) => call());
  await Promise.all(results);
  const isAsync = results.some((result) => result instanceof Promise);
  return (isAsync ? raceAwaiting : race)(contenders, PACE);
}

const rows = [];
const untimed = new Set();
for (const found of (await publicCalls()).filter(isOwnCall)) {
  if (!only.test(found.name)) continue;
  const cases = await casesOf(found);
  if (!cases.length) untimed.add(found.name.replace(/^.*\.(?=dispose$|hasher\.)/, ''));
  for (const each of cases) {
    const [peerName, peer] = peerOf(found, each) ?? [];
    const times = await time(each.run, peer);
    rows.push({ name: found.name, size: each.size, peerName, ...times });
  }
}

function printCompared(chosen) {
  printTable(
    ['Call', 'Input', 'µs', 'Alternative', 'Its µs', 'Ratio'],
    chosen
      .toSorted((a, b) => a.peer / a.ours - b.peer / b.ours)
      .map((row) => [
        row.name,
        row.size,
        row.ours,
        row.peerName,
        row.peer,
        `${figure(row.peer / row.ours)}x`,
      ]),
  );
}

console.log('Calls that take a microsecond or more, with the worst ratio first.\n');
printCompared(rows.filter(({ ours, peer }) => peer && ours >= 1));
console.log('Calls that take under a microsecond.\n');
printCompared(rows.filter(({ ours, peer }) => peer && ours < 1));
console.log('These have no alternative to compare with. The slowest are first.\n');
printTable(
  ['Call', 'Input', 'µs'],
  rows
    .filter(({ peer }) => !peer)
    .toSorted((a, b) => b.ours - a.ours)
    .map(({ name, size, ours }) => [name, size, ours]),
);
console.log(`Not timed, as they cannot be repeated or are the lab's: ${[...untimed].join(', ')}.`);
