// Files in format version 1, named by their store keys. Every later release must open them whole,
// so never regenerate them.
import { readdirSync, readFileSync } from 'node:fs';
import { modpGroup } from 'splitbase/modp.js';
import { createTable, loadTable, tableFromBytes } from 'splitbase/tables.js';
import { describe, expect, test } from 'vitest';
import { modPow, seeded } from '../support/random.js';
import { GROUPS } from '../support/schemes.js';
import { numbersOf, splitFile } from '../support/table-file.js';
import { multiplesFor } from '../support/table-rows.js';

const folder = new URL('version-1/', import.meta.url);
const FILES = readdirSync(folder).map((name) => {
  const bytes = new Uint8Array(readFileSync(new URL(name, folder)));
  return { key: name.replace('.table', ''), bytes, ...splitFile(bytes) };
});

function subjectOf(header) {
  const [p, q, g] = [header.modulus, header.order, header.base].map((hex) => BigInt(`0x${hex}`));
  if (header.group === 'modp') {
    const apply = (table, k) => [table.pow(k)];
    return { group: modpGroup({ p, q, g }), p, apply, expected: (k) => [modPow(g, k, p)] };
  }
  const { ours, noble } = GROUPS.find(({ name }) => name === header.group);
  return {
    group: ours,
    p,
    apply: (table, k) => Object.values(table.multiply(k).toAffine()),
    expected: (k) => Object.values(noble.Point.BASE.multiplyUnsafe(k % q).toAffine()),
  };
}

test('there is a file for each group, and for each method on a curve and modulo p', () => {
  const methodsOn = (group) =>
    FILES.filter(({ header }) => header.group === group).map(({ header }) => header.method.name);
  expect(new Set(FILES.map(({ header }) => header.group)).size).toBe(6);
  expect(new Set(methodsOn('p256')).size).toBe(8);
  expect(new Set(methodsOn('modp')).size).toBe(7);
});

describe.each(FILES)('$key', ({ key, bytes, header, digest }) => {
  const { group, p, apply, expected } = subjectOf(header);
  const { method, scalarBits, scaleBits } = header;
  const options = { method, scalarBits, constantTime: false };

  function expectToWork(table) {
    const random = seeded(key);
    const bound = 1n << BigInt(scalarBits);
    for (const k of [0n, 1n, bound - 1n, ...Array.from({ length: 8 }, () => random.below(bound))]) {
      expect(apply(table, k)).toEqual(expected(k));
    }
  }

  test('holds the documented multiples', () => {
    const numbers = multiplesFor(header).flatMap(expected);
    expect(numbersOf(bytes)).toEqual(numbers.map((x) => (x << BigInt(scaleBits)) % p));
  });

  test('opens, with and without its digest', () => {
    expectToWork(tableFromBytes(group, bytes, { constantTime: false }));
    expectToWork(tableFromBytes(group, bytes, { constantTime: false, digest }));
  });

  test('is found in a store, and not rebuilt', async () => {
    const store = {
      get: async (wanted) => (wanted === key ? bytes : undefined),
      set: expect.unreachable,
      delete: expect.unreachable,
    };
    expectToWork(await loadTable(group, { ...options, store, onWarning: expect.unreachable }));
  });

  test('is found by its digest alone, whatever the planner chooses', async () => {
    const store = {
      get: async (wanted) => FILES.find((file) => file.key === wanted)?.bytes,
      list: async () => FILES.map((file) => file.key),
      set: expect.unreachable,
      delete: expect.unreachable,
    };
    for (const more of [{ scalarBits }, { scalarBits, method: method.name }, {}]) {
      const pinned = { ...more, digest, constantTime: false, store, onWarning: expect.unreachable };
      const table = await loadTable(group, pinned);
      expect(table.pin).toEqual({ method, scalarBits, digest });
      expectToWork(table);
    }
  });

  // Users pin digests in their source, and start with empty stores.
  test('has the digest of a table built today', () => {
    expect(createTable(group, options).digest).toBe(digest);
  });
});
