// The packed library gives the same answers everywhere, or explains why it cannot run.
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import webpack from 'webpack';
import { ROOT, run } from '../package/sandbox.js';
import { launchBrowser, serve } from '../support/browser.js';
import { currentNode, tool } from '../support/tools.js';
import { WORKS } from './expected.js';
import { explains, printed, useProject } from './project.js';

const project = useProject();

async function webpacked(name, settings) {
  const path = project.emptyFolder(name);
  const base = { mode: 'production', context: project.folder, performance: false };
  const stats = await promisify(webpack)({ ...base, ...settings, output: { path } });
  expect(stats.toString('errors-warnings')).toBe('webpack compiled successfully');
  return path;
}

describe.each([
  [`Node ${process.versions.node}`, () => process.execPath],
  ['a current Node', currentNode],
])('%s', (_, node) => {
  test.each(['import.js', 'require.cjs'])('%s', async (file) => {
    expect(await printed(project.folder, node(), file)).toEqual(WORKS);
  });

  test('with no WebAssembly, importing works and the first call says why', async () => {
    expect(await printed(project.folder, node(), '--jitless', 'import.js')).toEqual(
      explains('WASM_UNAVAILABLE', '--jitless'),
    );
  });

  test.runIf(process.arch === 'x64')('with no SSE4.1, the first call says why', async () => {
    expect(await printed(project.folder, node(), '--no-enable-sse4-1', 'import.js')).toEqual(
      explains('WASM_UNAVAILABLE', 'SSE4.1'),
    );
  });

  describe('with a limit on synchronous compiling', () => {
    const limitedTo = (...parameters) =>
      printed(project.folder, node(), '--allow-natives-syntax', 'limited.js', ...parameters);

    test('the first call names a worker, which is enough', async () => {
      expect(await limitedTo('4096')).toEqual(explains('WASM_BLOCKED', 'in a worker'));
      expect(await limitedTo('4096', 'worker')).toEqual(WORKS);
    });

    test('isSupported is false if any module is over it', async () => {
      const folder = join(ROOT, 'wasm/prebuilt');
      const sizes = readdirSync(folder).map((name) => statSync(join(folder, name)).size);
      // The largest may be in the set that this Node does not use.
      expect((await limitedTo(String(Math.max(...sizes) - 1))).isSupported).toBe(false);
    });

    test("Chromium's 8 MB is no obstacle", async () => {
      expect(await limitedTo(String(2 ** 23))).toEqual(WORKS);
    });
  });

  test.runIf(process.platform === 'linux').each([4_000_000, 16_000_000])(
    'with %i KiB of address space, it works or names a flag that is enough',
    async (limit) => {
      const capped = (command) =>
        printed(project.folder, 'sh', '-c', `ulimit -v ${limit}; ${command} import.js`, node());
      const flag = '--disable-wasm-trap-handler';
      // The larger cap has room for the first curve alone. Later Nodes adapt by themselves.
      const refusal = { ...explains('OUT_OF_MEMORY', flag), isSupported: limit > 10_000_000 };
      expect([refusal, WORKS]).toContainEqual(await capped('"$0"'));
      expect(await capped(`"$0" ${flag}`)).toEqual(WORKS);
      expect(await capped(`NODE_OPTIONS=${flag} "$0"`)).toEqual(WORKS);
    },
  );
});

test.each(['import.js', 'require.cjs'])('Bun: %s', async (file) => {
  expect(await printed(project.folder, tool('bun'), '--no-install', file)).toEqual(WORKS);
});

test('Deno: import.js, with no permissions', async () => {
  expect(await printed(project.folder, tool('deno'), 'run', '--no-prompt', 'import.js')).toEqual(
    WORKS,
  );
});

test('Deno: require.cjs', async () => {
  expect(await printed(project.folder, tool('deno'), 'run', '--allow-read', 'require.cjs')).toEqual(
    WORKS,
  );
});

test('importing every entry point compiles nothing and builds no table', async () => {
  const { exports } = JSON.parse(
    readFileSync(join(project.folder, 'node_modules/splitbase/package.json')),
  );
  const needsPeer = /viem|ethers|nostr/;
  const entries = Object.keys(exports).filter(
    (path) => path !== './package.json' && !needsPeer.test(path),
  );
  const names = entries.map((path) => `splitbase${path.slice(1)}`);
  const { afterImport, afterCall } = await printed(
    project.folder,
    process.execPath,
    'idle.js',
    ...names,
  );
  expect(afterImport).toEqual({ uses: 0, decodes: 0 });
  expect(afterCall.uses).toBeGreaterThan(0);
  expect(afterCall.decodes).toBe(1);
});

test.each(['esm', 'cjs'])('bundled to one %s file, it runs in an empty folder', async (format) => {
  const extension = format === 'esm' ? '.mjs' : '.cjs';
  const folder = await project.bundle(format, ['import.js'], {
    format,
    platform: 'node',
    outExtension: { '.js': extension },
  });
  expect(readdirSync(folder)).toEqual([`import${extension}`]);
  expect(await printed(folder, process.execPath, `import${extension}`)).toEqual(WORKS);
});

test('bundled by webpack for Node, it runs in an empty folder', async () => {
  const settings = { target: 'node', entry: './require.cjs', optimization: { minimize: false } };
  const folder = await webpacked('webpack-node', settings);
  expect(readdirSync(folder)).toEqual(['main.js']);
  expect(await printed(folder, process.execPath, 'main.js')).toEqual(WORKS);
});

test('webpack keeps one module for P-256', async () => {
  const code = readFileSync(join(await webpacked('p256', { entry: './p256-only.js' }), 'main.js'));
  expect(String(code).match(/0061736d\w{1000}/g)).toHaveLength(1);
});

describe('browsers', () => {
  const sites = {};
  beforeAll(async () => {
    sites.esbuild = await project.bundle('site', ['page.js', 'worker.js']);
    cpSync(join(project.folder, 'index.html'), join(sites.esbuild, 'index.html'));
    await run(project.folder, tool('vite'), 'build');
    sites.webpack = await webpacked('webpack-site', { entry: { page: './page.js' } });
    writeFileSync(join(sites.webpack, 'index.html'), '<script src="page.js"></script>');
    sites.Vite = join(project.folder, 'dist');
  });

  describe.each(['chromium', 'firefox'])('%s, on a page and in a worker', (name) => {
    let browser;
    beforeAll(async () => {
      browser = await launchBrowser(name);
    });
    afterAll(() => browser?.close());

    async function expectOutcome(site, policy, outcome) {
      const server = await serve(site, {
        headers: policy && { 'Content-Security-Policy': policy },
      });
      const page = await browser.newPage();
      try {
        await page.goto(server.url);
        expect(await page.evaluate(() => globalThis.outcomes)).toEqual({
          page: outcome,
          worker: outcome,
        });
      } finally {
        await page.close();
        await server.close();
      }
    }

    test.each(['esbuild', 'Vite', 'webpack'])('bundled by %s, with no configuration', (bundler) =>
      expectOutcome(sites[bundler], undefined, WORKS),
    );

    test('a policy that blocks WebAssembly gets an error that names the remedy', () =>
      expectOutcome(
        sites.esbuild,
        "script-src 'self'",
        explains('WASM_BLOCKED', "'wasm-unsafe-eval'"),
      ));

    test('that remedy is enough', () =>
      expectOutcome(
        sites.esbuild,
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'",
        WORKS,
      ));
  });
});
