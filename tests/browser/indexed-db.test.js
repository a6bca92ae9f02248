// indexedDbStore in real Chromium, across reloads.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { p256 } from '@noble/curves/nist.js';
import { build } from 'esbuild';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { launchBrowser, serve } from '../support/browser.js';

const PAGE = `
  import { p256 } from 'splitbase/nist.js';
  import { indexedDbStore, loadTable } from 'splitbase/tables.js';
  window.openAsApp = (name, version, upgrade) => new Promise((resolve, reject) => {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => upgrade?.(request.result);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  window.load = async (name) => {
    const cache = (window.cache = indexedDbStore({ name }));
    const store = { ...cache, get: (key) => cache.get((window.key = key)) };
    const result = { warnings: [] };
    const table = await loadTable(p256, {
      method: { name: 'comb', w: 14 },
      store,
      onProgress: (_, stage) => (result.stage = stage),
      onWarning: ({ code, cause, message }) => {
        window.message = message;
        result.warnings.push(cause?.name ?? code);
      },
    });
    return { ...result, point: table.multiply(3n ** 160n).toHex() };
  };`;
const point = p256.Point.BASE.multiply(3n ** 160n).toHex();
const folder = mkdtempSync(join(tmpdir(), 'splitbase-'));
let browser, server, page;

beforeAll(async () => {
  const stdin = { contents: PAGE, resolveDir: process.cwd() };
  await build({ stdin, bundle: true, logLevel: 'error', outfile: join(folder, 'page.js') });
  writeFileSync(join(folder, 'index.html'), '<!doctype html><script src="page.js"></script>');
  [browser, server] = await Promise.all([launchBrowser('chromium'), serve(folder)]);
});
beforeEach(async () => {
  page = await (await browser.createBrowserContext()).newPage();
  await page.goto(server.url);
});
afterAll(async () => {
  await Promise.all([browser?.close(), server?.close()]);
  rmSync(folder, { recursive: true });
});

async function loadAfterReload(name) {
  await page.reload();
  return page.evaluate((database) => globalThis.load(database), name);
}

test('list gives the keys', async () => {
  await loadAfterReload();
  const [keys, key] = await page.evaluate(async () => [
    await globalThis.cache.list(),
    globalThis.key,
  ]);
  expect(keys).toEqual([key]);
});

test('a table is built once, and read after each reload', async () => {
  for (const stage of ['build', 'read', 'read']) {
    expect(await loadAfterReload()).toEqual({ stage, warnings: [], point });
  }
  await page.evaluate('cache.delete(key)');
  expect((await loadAfterReload()).stage).toBe('build');
});

test('a damaged record is rebuilt and replaced', async () => {
  await loadAfterReload();
  await page.evaluate('cache.get(key).then((bytes) => cache.set(key, bytes.fill(0, 5000, 5009)))');
  expect(await loadAfterReload()).toEqual({ stage: 'build', warnings: ['TABLE_CORRUPT'], point });
  expect(await loadAfterReload()).toEqual({ stage: 'read', warnings: [], point });
});

test('a full quota gives a table and a warning', async () => {
  const session = await page.createCDPSession();
  const { origin } = new URL(server.url);
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 50_000 });
  expect(await loadAfterReload()).toEqual({
    stage: 'build',
    warnings: ['QuotaExceededError'],
    point,
  });
});

async function expectCaching(name) {
  for (const stage of ['build', 'read']) {
    expect(await loadAfterReload(name)).toEqual({ stage, warnings: [], point });
  }
}

test.each([
  ['empty', `openAsApp('splitbase')`],
  ['empty, at version 9', `openAsApp('splitbase', 9)`],
  ['at version 2', `openAsApp('splitbase', 2, (db) => db.createObjectStore('tables'))`],
])('a database that is %s is used', async (_, create) => {
  await page.evaluate(`${create}.then((db) => db.close())`);
  await expectCaching();
});

test.each([
  ['splitbase', `db.createObjectStore('orders')`, ['orders']],
  ['app', `db.createObjectStore('orders')`, ['orders']],
  ['app', `db.createObjectStore('tables', { keyPath: 'id' })`, ['tables']],
  ['app', `db.createObjectStore('tables', { autoIncrement: true })`, ['tables']],
  ['app', 'db', []],
])("an app's database %s, made by %s, is left alone", async (name, create, stores) => {
  await page.evaluate(`openAsApp('${name}', 1, (db) => ${create}).then((db) => db.close())`);
  const warnings = ['STORE_UNAVAILABLE', 'STORE_UNAVAILABLE'];
  expect(await loadAfterReload(name)).toEqual({ stage: 'build', warnings, point });
  expect(await page.evaluate('message')).toContain('a name that no database has');
  const storesAtVersion1 = `openAsApp('${name}', 1).then((db) => [...db.objectStoreNames])`;
  expect(await page.evaluate(storesAtVersion1)).toEqual(stores);
  await expectCaching('another');
});

test.each([
  [
    'a deletion',
    `load().then(() => openAsApp('splitbase'))`,
    `indexedDB.deleteDatabase('splitbase')`,
  ],
  ["the store's own upgrade", `openAsApp('splitbase')`, 'null'],
])('%s that a connection blocks gives a table and a warning', async (_, connect, request) => {
  await page.evaluate(`${connect}.then((db) => void ((window.held = db), ${request}))`);
  const outcome = await page.evaluate('load()');
  expect(outcome).toEqual({ stage: 'build', warnings: ['STORE_TIMEOUT'], point });
  expect(await page.evaluate('message')).toContain('close those');
  await page.evaluate('held.close()');
  expect((await page.evaluate('load()')).warnings).toEqual([]);
  expect((await page.evaluate('load()')).stage).toBe('read');
  // The requests that were given up have left no connection open.
  await page.evaluate(`openAsApp('splitbase', 99).then((db) => db.close())`);
});
