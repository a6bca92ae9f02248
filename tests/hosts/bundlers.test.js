// splitbase/plugin.js and loader.js: a page is bundled by each bundler, and run in Chromium.
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { ROOT, run } from '../package/sandbox.js';
import { launchBrowser, serve } from '../support/browser.js';
import { currentNode } from '../support/tools.js';
import { APP, installSplitbase, printed } from './app.js';

const fromApp = createRequire(join(APP, '/'));
const fromTools = createRequire(join(ROOT, 'tests/runtimes/'));
const [PAGE, BUILDS] = [join(APP, 'page'), join(APP, 'build/pages')];
const ENTRY = join(PAGE, 'main.js');
const VITE = { root: PAGE, configFile: false, logLevel: 'error', cacheDir: join(BUILDS, 'vite') };
const MOST_ADDED_BYTES = 5000;

/** Each writes a site to `outdir`. */
const BUNDLERS = {
  vite: (outdir, plugins) =>
    fromTools('vite').build({ ...VITE, plugins, build: { outDir: outdir, emptyOutDir: true } }),

  async rollup(dir, plugins) {
    const resolve = fromApp('@rollup/plugin-node-resolve')({ browser: true });
    const commonjs = fromApp('@rollup/plugin-commonjs')();
    const options = { input: ENTRY, plugins: [resolve, commonjs, ...plugins], logLevel: 'silent' };
    await (await fromApp('rollup').rollup(options)).write({ dir });
  },

  esbuild(outdir, plugins) {
    const options = { bundle: true, splitting: true, format: 'esm', minify: true };
    return esbuild.build({ ...options, entryPoints: [ENTRY], outdir, plugins });
  },

  async webpack(path, plugins) {
    // This webpack's minifier breaks a type check in @scure/bip32, in the stock page too.
    const options = { mode: 'production', performance: false, optimization: { minimize: false } };
    const output = { path, publicPath: '/', assetModuleFilename: '[name][ext]' };
    const stats = await promisify(fromTools('webpack'))({
      ...options,
      entry: ENTRY,
      output,
      plugins,
    });
    expect(stats.toString('errors-warnings')).toBe('webpack compiled successfully');
  },
};

async function bundle(name, isAccelerated) {
  const site = join(BUILDS, `${name}-${isAccelerated}`);
  await BUNDLERS[name](site, isAccelerated ? [fromApp('splitbase/plugin.js')[name]()] : []);
  if (name !== 'vite') cpSync(join(PAGE, 'index.html'), join(site, 'index.html'));
  return site;
}

let browser;
let stock;

beforeAll(async () => {
  await installSplitbase();
  browser = await launchBrowser('chromium');
  const script = "await import('./page/main.js'); console.log(JSON.stringify(await runJobs()))";
  stock = await printed(currentNode(), '--input-type=module', '-e', script);
});
afterAll(async () => {
  await browser?.close();
  rmSync(BUILDS, { recursive: true, force: true });
});

/** Opens a page, and keeps each request for a .wasm file waiting in `held`. */
async function open(url) {
  const tab = await browser.newPage();
  onTestFinished(() => tab.close());
  const page = { paths: [], held: [], warnings: [], errors: [] };
  await tab.setRequestInterception(true);
  tab.on('request', (request) => {
    const { pathname } = new URL(request.url());
    page.paths.push(pathname);
    if (pathname.endsWith('.wasm')) page.held.push(request);
    else request.continue();
  });
  tab.on('console', (line) => line.type() === 'warn' && page.warnings.push(line.text()));
  tab.on('pageerror', (error) => page.errors.push(error.message));
  await tab.goto(url);
  await eventually(async () => {
    expect(await tab.evaluate('typeof runJobs'), String(page.errors)).toBe('function');
  });
  return { ...page, runJobs: () => tab.evaluate('runJobs()') };
}

async function openSite(site, policy) {
  const server = await serve(site, { headers: policy && { 'Content-Security-Policy': policy } });
  onTestFinished(server.close);
  return open(server.url);
}

const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });
const modulesOf = (page) => page.held.map((request) => /[a-z]\w+/.exec(basename(request.url()))[0]);

/** One run of the jobs asks for every module that they need. The libraries answer meanwhile. */
async function untilAllAreRequested(page) {
  expect(await page.runJobs()).toEqual(stock);
  await eventually(() => expect(modulesOf(page).sort()).toEqual(['ed25519', 'modp', 'secp256k1']));
  expect(await page.runJobs()).toEqual(stock);
}

async function expectHandover(page) {
  expect(page.held).toEqual([]);
  await untilAllAreRequested(page);
  for (const request of page.held) await request.continue();
  const accelerated = Object.keys(stock.results);
  await eventually(async () => expect(await page.runJobs()).toEqual({ ...stock, accelerated }));
  expect(page).toMatchObject({ held: { length: 3 }, warnings: [], errors: [] });
}

/** Rollup and webpack are run without a minifier, so their scripts get one here. */
function firstLoadBytes(site, { paths }) {
  const scripts = paths.filter((path) => path.endsWith('.js'));
  const texts = scripts.map((path) => readFileSync(join(site, path), 'utf8'));
  const minify = (text) => esbuild.transformSync(text, { minify: true }).code;
  const minified = /(rollup|webpack)-\w+$/.test(site) ? texts.map(minify) : texts;
  return minified.reduce((sum, code) => sum + gzipSync(code).length, 0);
}

test.each(Object.keys(BUNDLERS))('%s adds little at first, and hands over', async (name) => {
  const [plainSite, site] = [await bundle(name, false), await bundle(name, true)];
  const plainBytes = firstLoadBytes(plainSite, await openSite(plainSite));
  const page = await openSite(site, "script-src 'self' 'wasm-unsafe-eval'");
  const added = firstLoadBytes(site, page) - plainBytes;
  expect(added).toBeLessThan(MOST_ADDED_BYTES);
  await expectHandover(page);
});

test("Vite's development server", async () => {
  const plugins = [fromApp('splitbase/plugin.js').vite()];
  const settings = { host: '127.0.0.1', port: 0, watch: null, fs: { allow: [APP] } };
  const server = await fromTools('vite').createServer({ ...VITE, plugins, server: settings });
  onTestFinished(() => server.close());
  await server.listen();
  await expectHandover(await open(server.resolvedUrls.local[0]));
});

test('Next.js', async () => {
  const next = fromApp.resolve('next/dist/bin/next');
  const folder = join(APP, 'next');
  onTestFinished(() => {
    for (const made of ['build', '.next'])
      rmSync(join(folder, made), { recursive: true, force: true });
  });
  await run(folder, 'env', 'NEXT_TELEMETRY_DISABLED=1', currentNode(), next, 'build');
  await expectHandover(await openSite(join(folder, 'build')));
});

describe('where splitbase cannot run, the libraries go on, and nothing is asked for again', () => {
  test.each([
    ['a policy that blocks WebAssembly', "script-src 'self'", (request) => request.continue()],
    ['a file that is missing', undefined, (request) => request.respond({ status: 404 })],
  ])('%s', async (_, policy, answer) => {
    const page = await openSite(await bundle('esbuild', true), policy);
    await untilAllAreRequested(page);
    for (const request of page.held) await answer(request);
    await eventually(() => expect(page.warnings.join()).toContain('ed25519'));
    for (let round = 0; round < 3; round++) expect(await page.runJobs()).toEqual(stock);
    expect(page).toMatchObject({ held: { length: 3 }, errors: [] });
  });
});

test('a bundle for Node is one file, which hands over too', async () => {
  const outfile = join(BUILDS, 'server.cjs');
  const contents = `import './main.js';
    runJobs().then(() => new Promise(setImmediate)).then(runJobs)
      .then((outcome) => console.log(JSON.stringify(outcome)));`;
  const plugins = [fromApp('splitbase/plugin.js').esbuild()];
  const stdin = { contents, resolveDir: PAGE };
  await esbuild.build({ stdin, bundle: true, platform: 'node', outfile, plugins });
  expect(await printed(process.execPath, outfile)).toEqual({
    ...stock,
    accelerated: Object.keys(stock.results),
  });
});

test('a plugin refuses options, as it has none', () => {
  expect(() => fromApp('splitbase/plugin.js').vite({ include: [] })).toThrow('takes no options');
});
