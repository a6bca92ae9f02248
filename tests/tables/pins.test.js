// A digest opens its stored table, whatever the planner would choose today.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ffdhe3072 as group } from 'splitbase/modp.js';
import { fileStore } from 'splitbase/node.js';
import { createTable, loadTable, memoryStore, plan, tableFromBytes } from 'splitbase/tables.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { flipped, thrownBy } from '../support/outcome.js';

const scalarBits = 24;
const method = { name: 'multi-comb', blocks: 2, teeth: 3 };
const { pin, digest } = createTable(group, { method, scalarBits });

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'splitbase-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Returns the key of the pinned table, which it stores after two others. */
async function fill(store) {
  for (const other of [undefined, { name: 'comb', w: 2 }, method])
    await loadTable(group, { method: other, scalarBits, store });
  return (await store.list()).find((key) => key.includes('multi-comb-2-3-24'));
}

async function filled() {
  const store = memoryStore();
  return { store, key: await fill(store) };
}

/** The table's digest or the error's code, and then the codes of the warnings. */
async function outcomeOf(options) {
  const codes = [];
  const onWarning = ({ code }) => codes.push(code);
  const loading = loadTable(group, { scalarBits, digest, onWarning, ...options });
  return [await loading.then((table) => table.digest).catch(({ code }) => code), ...codes];
}

test('a pin builds, loads and opens the same table', async () => {
  expect(pin).toEqual({ method, scalarBits, digest });
  expect(plan(group, { scalarBits }).method).not.toEqual(method);
  const table = await loadTable(group, JSON.parse(JSON.stringify(pin)));
  expect(tableFromBytes(group, table.toBytes(), pin).pow(10n)).toBe(1024n);
  for (const other of [{ method: 'comb' }, { method: { ...method, teeth: 4 } }, { scalarBits: 9 }])
    expect(thrownBy(() => tableFromBytes(group, table.toBytes(), other)).code).toBe(
      'TABLE_MISMATCH',
    );
});

test.each([
  ['memoryStore', () => memoryStore()],
  ['fileStore', () => fileStore(temporaryFolder())],
])('%s finds a table by its digest, and nothing is built or written', async (_, makeStore) => {
  const real = makeStore();
  await fill(real);
  const store = { ...real, set: expect.unreachable, delete: expect.unreachable };
  const onProgress = (__, stage) => expect(stage).toBe('read');
  const choices = [undefined, 'multi-comb', { name: 'multi-comb', teeth: 3 }, 'radix'];
  const outcomes = choices.map((choice) => outcomeOf({ store, method: choice, onProgress }));
  expect(await Promise.all(outcomes)).toEqual(choices.map(() => [digest]));
});

test('the other options still bind the table that is found', async () => {
  const { store } = await filled();
  const others = [
    { method: { name: 'radix', R: 4 } },
    { scalarBits: 23 },
    { maxBytes: 4000 },
    { base: 3n },
  ];
  for (const other of others)
    expect((await outcomeOf({ store, ...other }))[0]).toBe('TABLE_DIGEST');
  expect(await outcomeOf({ store })).toEqual([digest]);
});

test('a store without list needs the method, and the error says so', async () => {
  const store = { ...(await filled()).store, list: undefined };
  await expect(loadTable(group, { scalarBits, digest, store })).rejects.toThrow(/table\.pin/);
  expect(await outcomeOf({ store, ...pin })).toEqual([digest]);
});

test('a file that only claims the digest is passed over', async () => {
  const { store, key } = await filled();
  const planned = createTable(group, { scalarBits }).digest;
  const bytes = await store.get(key);
  bytes.set(Buffer.from(planned, 'hex'), bytes.length - 32);
  const empty = memoryStore();
  await empty.set(key, bytes);
  expect(await outcomeOf({ store: empty, digest: planned })).toEqual([planned, 'TABLE_CORRUPT']);

  await store.set(key, flipped(await store.get(key), 8 * 4000));
  expect(await outcomeOf({ store })).toEqual(['TABLE_DIGEST', 'TABLE_CORRUPT', 'TABLE_DIGEST']);
  expect(await outcomeOf({ store, ...pin })).toEqual([digest, 'TABLE_CORRUPT']);
});

test('a list that fails, hangs or holds nonsense costs only a warning', async () => {
  const { store, key } = await filled();
  const planned = createTable(group, { scalarBits }).digest;
  for (const [list, code] of [
    [() => Promise.reject(new Error('no')), 'STORE_FAILED'],
    [async () => 'keys', 'STORE_FAILED'],
    [() => new Promise(() => {}), 'STORE_TIMEOUT'],
  ]) {
    const options = { store: { ...memoryStore(), list }, digest: planned, storeTimeout: 200 };
    expect(await outcomeOf(options)).toEqual([planned, code]);
  }
  const labels = ['comb-0-24', 'comb-29-24', 'nothing-1-24', 'radix-1e9-24', 'comb-2-99999999999'];
  const nonsense = [7, null, '', ...labels.map((label) => key.replace(/multi.*-24/, label))];
  const list = async () => [...nonsense, key];
  expect(await outcomeOf({ store: { ...store, list } })).toEqual([digest]);
  // Another spelling of the planned table's own key.
  const { name, ...parameters } = plan(group, { scalarBits }).method;
  const alias = key.replace(/multi.*-3-/, `${name}-0${Object.values(parameters).join('-')}-`);
  const withAlias = { ...memoryStore(), list: async () => [alias] };
  expect(await outcomeOf({ store: withAlias, digest: planned })).toEqual([planned]);
  await expect(loadTable(group, { store: { ...store, list: 1 } })).rejects.toThrow(/^store.list/);
});

test('a search reads at most 256 other files, and ends with its request', async () => {
  const { key } = await filled();
  const list = async () =>
    Array.from({ length: 999 }, (_, i) => key.replace(/multi.*-3-/, `radix-${i + 200}-`));
  const store = { ...memoryStore(), list, get: vi.fn(async () => undefined) };
  expect(await outcomeOf({ store })).toEqual(['TABLE_DIGEST']);
  expect(store.get).toHaveBeenCalledTimes(257);

  const controller = new AbortController();
  store.get = vi.fn(async () => void (store.get.mock.calls.length === 3 && controller.abort('no')));
  const options = { scalarBits, digest, store, signal: controller.signal };
  await expect(loadTable(group, options)).rejects.toBe('no');
  await new Promise((resolve) => setImmediate(resolve));
  expect(store.get).toHaveBeenCalledTimes(3);
});

test('fileStore lists its keys, and no other file', async () => {
  const folder = temporaryFolder();
  expect(await fileStore(join(folder, 'missing')).list()).toEqual([]);
  const store = fileStore(folder);
  for (const key of ['a', '../b c']) await store.set(key, new Uint8Array(1));
  for (const name of ['notes.txt', '%zz.table', '.table', 'a.table.1.partial'])
    writeFileSync(join(folder, name), '');
  expect((await store.list()).toSorted()).toEqual(['../b c', 'a']);
});
