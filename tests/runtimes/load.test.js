// Each engine gets the best module that it can run, and a page fetches no other.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import webpack from 'webpack';
import { run } from '../package/sandbox.js';
import { launchBrowser, serve } from '../support/browser.js';
import { modPow, toBytes } from '../support/random.js';
import { SCHEMES } from '../support/schemes.js';
import { currentNode, tool } from '../support/tools.js';
import { printed, useProject } from './project.js';

const project = useProject();
const wasmFolder = () => join(project.folder, 'node_modules/splitbase/dist/wasm');
const bestFor = (name) =>
  existsSync(join(wasmFolder(), `${name}.fused.wasm`)) ? 'fused' : 'portable';

test.runIf(process.arch === 'x64').each([
  ['a current Node', true, () => [currentNode()]],
  ['a current Node without FMA3', false, () => [currentNode(), '--no-enable-fma3']],
  ['Deno', true, () => [tool('deno'), 'run', '--no-prompt']],
  ['Bun', false, () => [tool('bun'), '--no-install']],
])('%s chooses by itself, and compiles only what it uses', async (_, fuses, command) => {
  const kindOf = (name) => (fuses ? bestFor(name) : 'portable');
  expect(await printed(project.folder, ...command(), 'arithmetic.js')).toEqual({
    kinds: { ed25519: kindOf('ed25519'), modp: kindOf('modp') },
    compiled: 2,
    isSame: true,
  });
});

const sites = {};
beforeAll(async () => {
  project.add('load');
  const page = (folder) => cpSync(join(project.folder, 'index.html'), join(folder, 'index.html'));
  // esbuild copies no file that `new URL` names, so this site passes a baseUrl.
  sites.esbuild = await project.bundle('esbuild', ['loading.js'], { splitting: true });
  cpSync(wasmFolder(), join(sites.esbuild, 'files'), { recursive: true });
  page(sites.esbuild);
  cpSync(wasmFolder(), join(sites.esbuild, 'stale'), { recursive: true });
  for (const file of readdirSync(wasmFolder()).filter((name) => name.startsWith('p256.')))
    cpSync(join(wasmFolder(), 'p384.wasm'), join(sites.esbuild, 'stale', file));

  await run(project.folder, tool('vite'), 'build');
  sites.Vite = join(project.folder, 'dist');

  sites.webpack = project.emptyFolder('webpack');
  const stats = await promisify(webpack)({
    mode: 'production',
    context: project.folder,
    performance: false,
    entry: { loading: './loading.js' },
    output: { path: sites.webpack, assetModuleFilename: '[name][ext]' },
  });
  expect(stats.toString('errors-warnings')).toBe('webpack compiled successfully');
  writeFileSync(join(sites.webpack, 'index.html'), '<script src="loading.js"></script>');
});

describe.each(['chromium', 'firefox'])('load in %s', (browserName) => {
  let browser;
  beforeAll(async () => void (browser = await launchBrowser(browserName)));
  afterAll(() => browser?.close());

  /** `use` gets a way to call the page's functions, and the paths that it has asked for. */
  async function onPage(site, use, policy) {
    const server = await serve(site, { headers: policy && { 'Content-Security-Policy': policy } });
    const page = await browser.newPage();
    try {
      const paths = [];
      page.on('request', (request) => paths.push(new URL(request.url()).pathname));
      await page.goto(server.url);
      const call = (...given) =>
        page.evaluate(([name, ...rest]) => globalThis[name](...rest), given);
      await use(call, paths);
    } finally {
      await page.close();
      await server.close();
    }
  }

  const modulesIn = (paths) =>
    paths
      .filter((path) => path.endsWith('.wasm'))
      .map((path) => basename(path, '.wasm').replace(/-.*/, '')); // Vite adds a hash

  function signedBy(name) {
    const { noble } = SCHEMES.find((scheme) => scheme.name === name);
    const extra = name === 'schnorr' ? new Uint8Array(32) : undefined;
    const signature = noble.sign(Uint8Array.of(1), toBytes(7n, noble.lengths.secretKey), extra);
    const kind = bestFor(name.replace('schnorr', 'secp256k1'));
    return { kind, signature: [...signature], isValid: true };
  }

  test.each(['esbuild', 'Vite', 'webpack'])('%s: each module is fetched once', (bundler) =>
    onPage(sites[bundler], async (call, paths) => {
      const options = bundler === 'esbuild' ? [{ baseUrl: 'files' }] : [];
      for (const { name } of SCHEMES)
        expect(await call('sign', name, ...options)).toEqual(signedBy(name));
      const p = 2n ** 521n - 1n;
      expect(await call('power', String(p), ...options)).toEqual({
        kind: 'fused',
        power: String(modPow(3n, p - 2n, p)),
      });
      expect(modulesIn(paths)).toEqual(
        ['p256', 'p384', 'p521', 'secp256k1', 'ed25519', 'modp'].map((name) =>
          bestFor(name) === 'fused' ? `${name}.fused` : name,
        ),
      );
      const scripts = paths.filter((path) => path.endsWith('.js'));
      for (const path of scripts)
        expect(readFileSync(join(sites[bundler], path), 'utf8')).not.toMatch(/0061736d\w{1000}/);
    }),
  );

  test("a missing file or another release's is refused, and a later call may succeed", () =>
    onPage(sites.esbuild, async (call) => {
      const refusal = { code: 'LOAD_FAILED', message: expect.stringContaining('baseUrl') };
      expect(await call('sign', 'p256')).toEqual(refusal);
      expect(await call('sign', 'p256', { baseUrl: 'stale/' })).toEqual(refusal);
      expect(await call('sign', 'p256', { baseUrl: 'files/' })).toEqual(signedBy('p256'));
    }));

  test('a policy that blocks WebAssembly gets the remedy, which is enough', async () => {
    const message = expect.stringContaining("'wasm-unsafe-eval'");
    for (const [policy, outcome] of [
      ["default-src 'self'", { code: 'WASM_BLOCKED', message }],
      ["default-src 'self' 'wasm-unsafe-eval'", signedBy('p256')],
    ]) {
      const signs = async (call) => expect(await call('sign', 'p256')).toEqual(outcome);
      await onPage(sites.Vite, signs, policy);
    }
  });
});

test('a page that loads P-256 fetches at most 65 kB gzipped in all', async () => {
  writeFileSync(
    join(project.folder, 'load-p256.js'),
    "import { load } from 'splitbase/load.js';\nconsole.log(await load('p256'));",
  );
  const options = { splitting: true, minify: true };
  const folder = await project.bundle('load-p256', ['load-p256.js'], options);
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  const files = new Set([
    'load-p256.js',
    /p256:\[\(\)=>import\("(.*?)"/.exec(read('load-p256.js'))[1],
  ]);
  for (const file of files)
    for (const [, imported] of read(file).matchAll(/(?:from|import)"(\.\/.*?)"/g))
      files.add(imported);
  const gzipped = (content) => gzipSync(content).length;
  const scripts = [...files].reduce((sum, file) => sum + gzipped(read(file)), 0);
  for (const file of readdirSync(wasmFolder()).filter((name) => name.startsWith('p256.'))) {
    const total = scripts + gzipped(readFileSync(join(wasmFolder(), file)));
    console.log(`With ${file}, load fetches ${total} bytes gzipped.`);
    expect(total).toBeLessThanOrEqual(65_000);
  }
});
