// No call of the tables, the stores or the groups ignores an option.
import { dsa } from 'splitbase/dsa.js';
import { ffdhe2048, modpGroup } from 'splitbase/modp.js';
import { p256 } from 'splitbase/nist.js';
import { fileStore } from 'splitbase/node.js';
import * as tables from 'splitbase/tables.js';
import { expect, test } from 'vitest';
import { TINY } from '../support/groups.js';

const H = p256.Point.BASE.double();
const SMALL = { method: { name: 'comb', w: 2 }, scalarBits: 8 };
const multiples = tables.createTable(p256, SMALL);
const powers = tables.createTable(ffdhe2048, SMALL);
const ONE = Uint8Array.of(1);

const CALLS = {
  plan: (options) => tables.plan(p256, options),
  createTable: (options) => tables.createTable(p256, options),
  loadTable: (options) => tables.loadTable(p256, options),
  tableFromBytes: (options) => tables.tableFromBytes(p256, multiples.toBytes(), options),
  memoryStore: tables.memoryStore,
  indexedDbStore: tables.indexedDbStore,
  fileStore: (options) => fileStore('folder', options),
  multiply: (options) => multiples.multiply(1n, options),
  multiplyBytes: (options) => multiples.multiplyBytes(1n, true, options),
  multiplyBatch: (options) => multiples.multiplyBatch([1n], options),
  toBytes: multiples.toBytes,
  pow: (options) => powers.pow(1n, options),
  powBytes: (options) => powers.powBytes(1n, options),
  powBatch: (options) => powers.powBatch([1n], options),
  powBytesBatch: (options) => powers.powBytesBatch([1n], options),
  modpGroup: (options) => modpGroup(TINY, options),
  keygen: ffdhe2048.keygen,
  getPublicKey: (options) => ffdhe2048.getPublicKey(ONE, options),
  getSharedSecret: (options) => ffdhe2048.getSharedSecret(ONE, Uint8Array.of(4), options),
};

test.each(Object.entries(CALLS))('%s', async (_, call) => {
  for (const options of [H, { point: H }, { g: 5n }, { digets: '' }, new Map(), ONE, 'a', null])
    await expect(async () => call(options)).rejects.toThrow(/^options must|takes no options/);
  await call({});
});

test('an option of one call is not taken by another that would ignore it', () => {
  expect(() => tables.createTable(p256, multiples.pin)).toThrow(/no digest/);
  expect(() => tables.plan(p256, { store: tables.memoryStore() })).toThrow(/no store/);
  expect(() => CALLS.tableFromBytes({ maxBytes: 1 })).toThrow(/no maxBytes/);
});

test('null is no way to leave an option out', () => {
  expect(() => CALLS.plan({ maxBytes: null })).toThrow(/^maxBytes must be a number/);
  expect(() => CALLS.memoryStore({ maxBytes: null })).toThrow(/^maxBytes must be a number/);
  expect(() => CALLS.indexedDbStore({ name: null })).toThrow(/^name must be a string/);
});

test("a group's parameters have no other names", () => {
  expect(() => modpGroup({ p: 23n, order: 11n })).toThrow(/^parameters must have no order/);
  expect(() => dsa({ ...TINY, checkPrime: true })).toThrow(/^parameters must have no checkPrime/);
});

test("a table's calls can be given to map", () => {
  expect([1n, 2n, 3n].map(powers.pow)).toEqual([2n, 4n, 8n]);
});
