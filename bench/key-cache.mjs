// What the key cache costs: its slowest calls, and its time where it cannot help, as a multiple of
// the time with the cache off.
import assert from 'node:assert/strict';
import { setKeyCache } from 'splitbase';
import { dsa } from 'splitbase/dsa.js';
import { dsaParameters } from '../tests/support/groups.js';
import { seeded } from '../tests/support/random.js';
import { SCHEMES } from '../tests/support/schemes.js';
import { quantile } from './support/race.mjs';
import { printTable } from '../scripts/report.mjs';

const CACHE = { maxBytes: 4 * 2 ** 20 };
const random = seeded('key cache');

function newItem(scheme) {
  const { secretKey, publicKey } = scheme.keygen();
  const message = random.bytes(32);
  return { signature: scheme.sign(message, secretKey), message, publicKey };
}

function timeOf(scheme, items) {
  const start = performance.now();
  for (const { signature, message, publicKey } of items)
    assert(scheme.verify(signature, message, publicKey));
  return performance.now() - start;
}

/** The median ratio over rounds, each on keys that have never been seen. */
function ratio(scheme, rounds, makeItems) {
  const ratios = Array.from({ length: rounds }, () => {
    const items = makeItems();
    setKeyCache({ maxBytes: 0 });
    const off = timeOf(scheme, items);
    setKeyCache(CACHE);
    return timeOf(scheme, items) / off;
  });
  return quantile(ratios, 0.5);
}

/** The time of each of a new key's first calls. */
function firstCalls(scheme) {
  setKeyCache(CACHE);
  const items = [newItem(scheme)];
  return Array.from({ length: 300 }, () => timeOf(scheme, items));
}

/** The call from which on the key is quick. */
function usesToBuild(scheme) {
  const guesses = Array.from({ length: 7 }, () => {
    const times = firstCalls(scheme);
    const [slow, quick] = [times.slice(1, 8), times.slice(-20)].map((part) => quantile(part, 0.5));
    return times.findIndex((time) => time < (slow + quick) / 2);
  });
  return quantile(guesses, 0.5);
}

/** Milliseconds for an item of the slowest batch, in which 24 keys all earn their tables. */
function slowestItem(scheme) {
  setKeyCache({ maxBytes: 0 });
  setKeyCache(CACHE);
  const items = Array.from({ length: 24 }, () => newItem(scheme));
  const times = Array.from({ length: 400 }, () => {
    const start = performance.now();
    scheme.verifyBatch(items);
    return performance.now() - start;
  });
  return Math.max(...times) / items.length;
}

const DSA = { name: 'dsa 2048/256', ours: dsa(dsaParameters('2048/256')) };
const rows = [...SCHEMES, DSA].map(({ name, ours }) => {
  // These are the process's first, so they also plan and build the generator's table.
  const slowest = Math.max(...firstCalls(ours));
  const uses = usesToBuild(ours);
  return [
    name,
    uses,
    slowest,
    slowestItem(ours),
    ratio(ours, 101, () => Array.from({ length: 20 }, () => newItem(ours))),
    ratio(ours, 15, () => Array(uses).fill(newItem(ours))),
  ];
});
printTable(
  [
    'Scheme',
    'Uses until a key has a table',
    'Slowest verify, ms',
    'Slowest batch, ms an item',
    'Keys that never repeat',
    'Keys that leave once they have a table',
  ],
  rows,
);
