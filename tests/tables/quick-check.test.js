// Modulo p a stored table is checked by random equations. No wrong entry may pass them, whatever p.
import { checkPrimeSync } from 'node:crypto';
import { ffdhe2048, modpGroup } from 'splitbase/modp.js';
import { createTable, loadTable, memoryStore, tableFromBytes } from 'splitbase/tables.js';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { listenTo } from '../support/watch.js';
import { dsaParameters, modInverse } from '../support/groups.js';
import { labelOf } from '../support/methods.js';
import { thrownBy } from '../support/outcome.js';
import { modPow, seeded } from '../support/random.js';
import { numbersOf, withNumbers } from '../support/table-file.js';

const random = seeded('quick check');
const PRIME = 2n ** 127n - 1n;
// The largest prime factor of PRIME - 1.
const ORDER = 77158673929n;
const DSA = dsaParameters('1024/160');
const DIRECT = { constantTime: false };
const SMALL = { method: { name: 'radix', R: 16 }, scalarBits: 8 };

afterEach(() => vi.unstubAllGlobals());

const codeOf = (group, bytes, numbers) =>
  thrownBy(() => tableFromBytes(group, withNumbers(bytes, numbers), DIRECT)).code;

/** Which check a group's tables get. */
function checkOf(group) {
  const bytes = createTable(group, SMALL).toBytes();
  let check = 'recomputed';
  const stop = listenTo('build_check_vartime', (...call) => {
    check = call[3] ? 'one equation' : 'four equations';
  });
  tableFromBytes(group, bytes);
  stop();
  return check;
}

/** Every link then has these four weights. */
function fixWeights(weights) {
  const getRandomValues = (bytes) => {
    new Uint16Array(bytes.buffer).forEach((_, i, all) => (all[i] = weights[i % 4]));
    return bytes;
  };
  vi.stubGlobal('crypto', { getRandomValues });
}

const METHODS = [
  { name: 'radix', R: 19 },
  { name: 'comb', w: 6 },
  { name: 'multi-comb', blocks: 2, teeth: 5 },
  { name: 'naf-comb', w: 5, e: 2 },
  { name: 'split-rns', m0: 11, m1: 3 },
  { name: 'split-prime', R: 53, c: 3 },
  { name: 'split-prime', R: 257, c: 40 }, // too sparse to walk
];

describe.each([
  ['a named group', ffdhe2048],
  ['a prime that is not known to be one', modpGroup({ p: PRIME, g: 43n })],
])('in %s', (_, group) => {
  test.each(METHODS.map((method) => [labelOf(method), method]))('%s', (__, method) => {
    const bytes = createTable(group, { method, scalarBits: 12, ...DIRECT }).toBytes();
    expect(tableFromBytes(group, bytes, DIRECT).pow(4001n)).toBe(modPow(group.g, 4001n, group.p));
    const numbers = numbersOf(bytes);
    const scaled = (from, to) =>
      numbers.map((x, i) => (i >= from && i < to ? (x * group.g) % group.p : x));
    for (let i = 0; i < numbers.length; i++) {
      expect(codeOf(group, bytes, scaled(i, i + 1))).toBe('TABLE_CORRUPT');
      // The entries after it agree with it, so only one product is wrong.
      if (i % 5 === 0) expect(codeOf(group, bytes, scaled(i, Infinity))).toBe('TABLE_CORRUPT');
    }
  });
});

test.each([
  [PRIME, ORDER, 73, 3],
  [PRIME, ORDER, 41, 4],
  [DSA.p, DSA.q, 17, 4],
])('every entry of a cover is checked, its seeds too: %#', (p, q, R, h) => {
  const group = modpGroup({ p, q, g: modPow(43n, (p - 1n) / q, p) });
  const bytes = createTable(group, { method: { name: 'split-cover', R, h } }).toBytes();
  expect(tableFromBytes(group, bytes).pow(q + 1n)).toBe(group.g);
  const numbers = numbersOf(bytes);
  for (const [i, x] of numbers.entries())
    expect(codeOf(group, bytes, numbers.with(i, p - x))).toBe('TABLE_CORRUPT');
});

// If 2^h divides p - 1, every square that the check takes has other roots.
test('seed rows that are made from other square roots are refused', () => {
  const [q, h] = [2n ** 61n - 1n, 4];
  let p = 2n ** 40n * q + 1n;
  while (!checkPrimeSync(p)) p += 2n ** 40n * q;
  let root = 2n;
  while (modPow(root, p >> 1n, p) === 1n) root++;
  root = modPow(root, (p - 1n) >> BigInt(h), p);
  const group = modpGroup({ p, q, g: modPow(3n, (p - 1n) / q, p) });
  let odd = 0;
  for (const R of [13, 17, 29, 37, 41, 53, 61]) {
    const bytes = createTable(group, { method: { name: 'split-cover', R, h } }).toBytes();
    const numbers = numbersOf(bytes);
    // A seed row holds the powers 1 to Q - 1 of its first entry.
    const isLastRow = (S) => modPow(numbers.at(-S), BigInt(S), p) === numbers.at(-1);
    const S = Array.from({ length: R }, (_, i) => R - i).find(isLastRow);
    if (S % 2) continue;
    odd++;
    const Q = BigInt(S + 1);
    for (let from = 1; from < h; from++) {
      // Row j is wrong by errors[j], whose square is errors[j - 1]^Q.
      const errorOf = (j) =>
        j < from ? 1n : modPow(root, (Q ** BigInt(j)) << BigInt(h - 1 - j + from), p);
      const forgedSeeds = numbers
        .slice(-h * S)
        .map((x, i) => (x * modPow(errorOf(Math.floor(i / S)), BigInt((i % S) + 1), p)) % p);
      const forged = [...numbers.slice(0, -h * S), ...forgedSeeds];
      expect(forged).not.toEqual(numbers);
      expect(codeOf(group, bytes, forged)).toBe('TABLE_CORRUPT');
    }
  }
  expect(odd).toBeGreaterThan(0);
});

test.each([
  { name: 'radix', R: 700 },
  { name: 'comb', w: 10 },
  { name: 'split-prime', R: 2003, c: 3 },
])('a row of $name that is longer than one stretch is checked to its end', (method) => {
  const group = modpGroup({ p: PRIME, g: 43n });
  const bytes = createTable(group, { method, scalarBits: 10 }).toBytes();
  expect(tableFromBytes(group, bytes).pow(999n)).toBe(modPow(43n, 999n, PRIME));
  const numbers = numbersOf(bytes);
  const anywhere = Array.from({ length: 20 }, () => random.integer(numbers.length));
  for (const i of [255, 256, 257, 258, 512, 513, numbers.length - 1, ...anywhere])
    expect(codeOf(group, bytes, numbers.with(i, numbers[i] ^ 1n))).toBe('TABLE_CORRUPT');
});

test.each([97, 128, 129, 511, 512, 4096, 16384])('the largest sums fit, at %i bits', (bits) => {
  let p = 2n ** BigInt(bits) - 1n;
  while (checkOf(modpGroup({ p, g: 2n })) === 'recomputed') p -= 2n;
  const group = modpGroup({ p, g: p - 1n });
  // Every second entry is p - 1.
  const bytes = createTable(group, { method: { name: 'radix', R: 300 }, scalarBits: 8 }).toBytes();
  fixWeights([0xffff, 0xffff, 0xffff, 0xffff]);
  expect(tableFromBytes(group, bytes).pow(255n)).toBe(p - 1n);
});

describe('a modulus with factors', () => {
  const { p, q, g } = DSA;
  /** Its g has order q, but is 1 modulo the factor. */
  function timesFactor(factor) {
    const lift = ((((1n - g) % factor) + factor) * modInverse(p, factor)) % factor;
    return modpGroup({ p: p * factor, q, g: g + p * lift });
  }

  test('gets only a check that is sound for it', () => {
    expect(checkOf(ffdhe2048)).toBe('one equation');
    expect(checkOf(modpGroup({ p, q, g }))).toBe('one equation');
    expect(checkOf(modpGroup({ p, q: 2n * q, g }))).toBe('four equations');
    expect(checkOf(modpGroup({ p, g }))).toBe('four equations');
    expect(checkOf(timesFactor(65537n))).toBe('four equations');
    expect(checkOf(modpGroup({ p: 2n ** 89n - 1n, g: 3n }))).toBe('recomputed');
    for (const factor of [3n, 5n, 251n, 257n, 32749n, 65519n, 65521n, 65521n * 65537n]) {
      expect(checkOf(timesFactor(factor))).toBe('recomputed');
      expect(checkOf(modpGroup({ p: PRIME * factor, g: 2n }))).toBe('recomputed');
    }
  });

  // The error is 0 modulo p, so an equation misses it if its weights are multiples of the factor.
  test.each([
    [3n, [3, 3, 3, 3]],
    [65521n, [65521, 0, 0, 65521]],
    [65537n, [0, 0, 1, 1]],
  ])('an entry that is wrong only modulo %s is found', (factor, weights) => {
    const group = timesFactor(factor);
    const bytes = createTable(group, SMALL).toBytes();
    const numbers = numbersOf(bytes);
    fixWeights(weights);
    expect(codeOf(group, bytes, numbers.with(-1, (numbers.at(-1) + p) % group.p))).toBe(
      'TABLE_CORRUPT',
    );
  });
});

test('errors that cancel under equal weights do not under random ones', () => {
  const { p } = ffdhe2048;
  const bytes = createTable(ffdhe2048, SMALL).toBytes();
  const numbers = numbersOf(bytes);
  const changed = numbers.with(5, (numbers[5] + 1n) % p).with(9, numbers[9] - 1n);
  expect(codeOf(ffdhe2048, bytes, changed)).toBe('TABLE_CORRUPT');
  fixWeights([1, 1, 1, 1]);
  expect(() => tableFromBytes(ffdhe2048, withNumbers(bytes, changed))).not.toThrow();
});

test('without randomness each entry is recomputed', () => {
  vi.stubGlobal('crypto', undefined);
  expect(checkOf(ffdhe2048)).toBe('recomputed');
});

test('loadTable warns of an entry that was copied over another, and mends the file', async () => {
  const store = memoryStore();
  const options = { scalarBits: 64, store, onWarning: vi.fn() };
  const good = (await loadTable(ffdhe2048, options)).toBytes();
  const [key] = await store.list();
  const numbers = numbersOf(good);
  await store.set(key, withNumbers(good, numbers.with(100, numbers[101])));
  const table = await loadTable(ffdhe2048, options);
  onTestFinished(table.dispose);
  expect(options.onWarning.mock.calls).toMatchObject([[{ code: 'TABLE_CORRUPT' }]]);
  expect(Buffer.compare(table.toBytes(), good)).toBe(0);
  expect(Buffer.compare(await store.get(key), good)).toBe(0);
});
