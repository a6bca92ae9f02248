import { modpGroup } from 'splitbase/modp.js';
import { p256 } from 'splitbase/nist.js';
import { secp256k1 } from 'splitbase/secp256k1.js';
import { createTable, loadTable, memoryStore } from 'splitbase/tables.js';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { listenTo, modules } from '../support/watch.js';
import { dsaParameters } from '../support/groups.js';
import { flipped } from '../support/outcome.js';
import { modPow, toBytes, utf8 } from '../support/random.js';
import { CURVES } from '../support/schemes.js';
import { forged, numbersOf, withNumbers } from '../support/table-file.js';

const { noble } = CURVES[0];
const method = { name: 'comb', w: 5 };
const LARGE = { method: { name: 'comb', w: 16 }, constantTime: false };
const reference = createTable(p256, { method });
const good = reference.toBytes();
const key = toBytes(7n, 32);

afterEach(() => vi.unstubAllGlobals());

/** A store with one slot, whatever the key. */
function slot(bytes) {
  const store = {
    bytes,
    get: vi.fn(async () => store.bytes),
    set: vi.fn(async (_, value) => void (store.bytes = value)),
    delete: vi.fn(async () => void (store.bytes = undefined)),
  };
  return store;
}

async function load(options) {
  const [warnings, progress, stages] = [[], [], new Set()];
  const table = await loadTable(p256, {
    method,
    onWarning: (warning) => warnings.push(warning),
    onProgress: (fraction, stage) => (progress.push(fraction), stages.add(stage)),
    ...options,
  });
  // Left to the collector, it would be freed at some moment of a later test that measures memory.
  onTestFinished(table.dispose);
  expect(table.multiply(99999n).toHex()).toBe(noble.Point.BASE.multiply(99999n).toHex());
  return {
    table,
    warnings,
    codes: warnings.map(({ code }) => code),
    progress,
    stages: [...stages],
  };
}

test('builds and stores a table, and then reads it', async () => {
  const store = slot(null);
  expect(await load({ store })).toMatchObject({ stages: ['build'], codes: [] });
  expect(store.bytes).toEqual(good);
  const { table, ...second } = await load({ store });
  expect(second).toMatchObject({ stages: ['read'], codes: [] });
  expect(table.digest).toBe(reference.digest);
  expect(store.set).toHaveBeenCalledOnce();
  expect(p256.createSigner(key, { table }).sign(key)).toEqual(noble.sign(key, key));
});

test('works without WebCrypto', async () => {
  vi.stubGlobal('crypto', { getRandomValues: crypto.getRandomValues.bind(crypto) });
  const store = slot();
  await load({ store, ...LARGE });
  expect(Buffer.compare(store.bytes, forged(store.bytes, {}))).toBe(0);
  expect(await load({ store, ...LARGE })).toMatchObject({ stages: ['read'], codes: [] });
});

test('one store keeps groups, bases, methods and widths apart', async () => {
  const store = memoryStore();
  const { p, q, g } = dsaParameters('1024/160');
  const requests = [
    [p256, {}],
    [secp256k1, {}],
    [p256, { base: p256.Point.BASE.double() }],
    [p256, { method: { name: 'comb', w: 4 } }],
    [p256, { scalarBits: 255 }],
    [modpGroup({ p, q, g }), {}],
    [modpGroup({ p, g }), { scalarBits: 160 }],
    [modpGroup({ p, q }), { base: g * g }],
  ];
  for (const expected of ['build', 'read']) {
    for (const [group, options] of requests) {
      const [onProgress, onWarning] = [vi.fn(), vi.fn()];
      const table = await loadTable(group, { method, ...options, store, onProgress, onWarning });
      expect(onProgress).toHaveBeenLastCalledWith(1, expected);
      expect(onWarning).not.toHaveBeenCalled();
      expect(table.digest).toBe(createTable(group, { method, ...options }).digest);
    }
  }
});

test('other work runs between slices, with progress that rises to 1', async () => {
  const large = dsaParameters('2048/256');
  const other = modpGroup(dsaParameters('1024/160'));
  let turns = 0;
  const timer = setInterval(() => (turns += Number(other.pow(3n, 2n) === 9n)));
  const progress = [];
  const onProgress = (fraction) => progress.push(fraction);
  const table = await loadTable(modpGroup(large), { ...LARGE, onProgress });
  clearInterval(timer);
  expect(table.pow(large.q - 1n)).toBe(modPow(large.g, large.q - 1n, large.p));
  expect(turns).toBeGreaterThan(1);
  expect(progress.length).toBeGreaterThan(3);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(progress.indexOf(1)).toBe(progress.length - 1);
});

test.each([
  ['truncated', good.subarray(0, -1), 'TABLE_TRUNCATED'],
  ['empty', new Uint8Array(0), 'TABLE_TRUNCATED'],
  ['altered', flipped(good, 8 * 900), 'TABLE_CORRUPT'],
  ['not bytes', 'text', 'TABLE_CORRUPT'],
  ['no table', utf8('something else'), 'TABLE_FORMAT'],
  ['for another group', createTable(secp256k1, { method }).toBytes(), 'TABLE_MISMATCH'],
  ...[
    ['base', { base: p256.Point.BASE.double() }],
    ['method', { method: { name: 'naf-comb', w: 4, e: 2 }, constantTime: false }],
    ['width', { scalarBits: 255 }],
  ].map(([what, options]) => [
    `for another ${what}`,
    createTable(p256, { method, ...options }).toBytes(),
    'TABLE_MISMATCH',
  ]),
])('a stored file that is %s is rebuilt and replaced', async (_, bytes, code) => {
  const store = slot(bytes);
  expect((await load({ store })).codes).toEqual([code]);
  expect(store.bytes).toEqual(good);
});

test('a newer format is named, and left in place', async () => {
  const store = slot(forged(good, { version: 7 }));
  const { warnings } = await load({ store, digest: reference.digest });
  expect(warnings.map(String)).toEqual([expect.stringContaining('newer format version 7')]);
  expect(store.set).not.toHaveBeenCalled();
  expect(store.delete).not.toHaveBeenCalled();
});

test.each([
  ['without a digest', undefined, 'TABLE_CORRUPT'],
  ['with a digest', reference.digest, 'TABLE_DIGEST'],
])('a forged entry is found %s, and its file is replaced', async (_, digest, code) => {
  const numbers = numbersOf(good);
  const store = slot(withNumbers(good, numbers.with(9, p256.Point.Fp.neg(numbers[9]))));
  const { table, codes } = await load({ store, digest });
  expect(codes).toEqual([code]);
  expect(store.bytes).toEqual(good);
  expect(p256.createSigner(key, { table }).sign(key)).toEqual(noble.sign(key, key));
});

test('a pinned table is safe from a store that changes its bytes afterwards', async () => {
  const store = slot(new Uint8Array(good));
  const onProgress = () => store.bytes.fill(1, 900, 910);
  const { table } = await load({ store, digest: reference.digest, onProgress });
  expect(table.digest).toBe(reference.digest);
});

test('a digest that no build gives is an error, and harms nothing stored', async () => {
  for (const store of [undefined, slot(good)]) {
    const request = loadTable(p256, { method, store, digest: new Uint8Array(32) });
    await expect(request).rejects.toMatchObject({ code: 'TABLE_DIGEST' });
    expect(store?.bytes ?? good).toBe(good);
  }
});

test('a store that fails still yields a table, and a warning with the cause', async () => {
  const cause = new Error('disk on fire');
  const fail = () => {
    throw cause;
  };
  const { warnings } = await load({ store: { get: fail, set: async () => fail(), delete: fail } });
  expect(warnings.map(({ message }) => message)).toEqual([
    "Could not read the table's store: disk on fire",
    "Could not write the table's store: disk on fire",
  ]);
  expect(warnings[0]).toMatchObject({ code: 'STORE_FAILED', cause });
  expect((await load({ store: memoryStore({ maxBytes: 9 }) })).codes).toEqual(['STORE_FULL']);

  const full = Object.assign(slot(good.subarray(1)), { set: fail });
  await load({ store: full });
  expect(full.delete).toHaveBeenCalledOnce();
});

test('concurrent requests build once, and each gets a table of its own', async () => {
  const [first, second] = [slot(), slot()];
  // The second store answers only once the table has been built.
  const isBuilt = new Promise((resolve) => first.set.mockImplementation(async () => resolve()));
  second.get = () => isBuilt;
  const onTableCreated = vi.fn();
  onTestFinished(listenTo('table_create', onTableCreated));
  const stores = [first, first, undefined, second, first];
  const results = await Promise.all(
    stores.map((store, i) =>
      load({ ...LARGE, store, storeTimeout: 100_000, constantTime: i === 4 }),
    ),
  );
  const tables = results.map(({ table }) => table);
  expect(onTableCreated).toHaveBeenCalledOnce();
  expect([first.get, first.set, second.set].map(({ mock }) => mock.calls.length)).toEqual([
    1, 1, 1,
  ]);
  expect(tables.map(({ info }) => info.constantTime)).toEqual([false, false, false, false, true]);
  for (const table of tables) {
    expect(table.multiply(1n).equals(p256.Point.BASE)).toBe(true);
    table.dispose();
  }
});

function abortMidway(store) {
  const controller = new AbortController();
  const onProgress = (fraction) => fraction > 0 && controller.abort('enough');
  return loadTable(p256, { ...LARGE, store, onProgress, signal: controller.signal });
}

test('an abort frees everything and stores nothing', async () => {
  const store = slot();
  await expect(abortMidway(store)).rejects.toBe('enough');
  const before = modules.totalBytes();
  for (let i = 0; i < 60; i++) await expect(abortMidway(store)).rejects.toBe('enough');
  expect(modules.totalBytes()).toBe(before);
  expect(store.set).not.toHaveBeenCalled();
  await expect(loadTable(p256, { store, signal: AbortSignal.abort('no') })).rejects.toBe('no');
});

test('an abort, or a callback that throws, ends only its own request', async () => {
  const onProgress = () => {
    throw new Error('my own fault');
  };
  const requests = [abortMidway(), loadTable(p256, { ...LARGE, onProgress }), load(LARGE)];
  const [aborted, thrown, kept] = await Promise.allSettled(requests);
  expect([aborted.reason, thrown.reason.message]).toEqual(['enough', 'my own fault']);
  expect(kept.value.progress.at(-1)).toBe(1);
});

test('an abort does not wait for a store that hangs', async () => {
  const store = Object.assign(slot(), { get: () => new Promise(() => {}) });
  const request = loadTable(p256, { method, store, signal: AbortSignal.timeout(1) });
  await expect(request).rejects.toMatchObject({ name: 'TimeoutError' });
  expect((await load({})).stages).toEqual(['build']);
});

test('bad options reject, by name', async () => {
  for (const name of ['store', 'onProgress', 'onWarning', 'signal', 'digest']) {
    await expect(loadTable(p256, { [name]: 7 })).rejects.toThrow(new RegExp(`^${name} must be`));
  }
  await expect(loadTable(p256, { store: { get() {} } })).rejects.toThrow(/^store.set must be/);
});
