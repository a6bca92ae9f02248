// splitbase/register.js, in each runtime.
import { appendFileSync, cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { currentNode, nodeOfVersion, tool } from '../support/tools.js';
import { APP, FLAG, INSTALLED, installSplitbase, printed } from './app.js';

const NODES = {
  'this Node': () => process.execPath,
  'Node 22': () => nodeOfVersion('22.22.3'),
  'Node 24': () => nodeOfVersion('24.16.0'),
  'a current Node': currentNode,
};

let stock;

beforeAll(async () => {
  await installSplitbase();
  stock = await printed(process.execPath, 'by-import.js');
});

function expectAccelerated({ results, accelerated, report }) {
  expect(results).toEqual(stock.results);
  expect(accelerated).toEqual(Object.keys(results));
  expect(report.map(({ name, version, accelerated }) => [name, version, accelerated])).toEqual([
    ['@noble/curves', '1.9.1', true],
    ['@noble/curves', '2.4.0', true],
    ['elliptic', '6.6.1', true],
    ['tweetnacl', '1.0.3', true],
  ]);
  expect(report[1]).toEqual({
    name: '@noble/curves',
    version: '2.4.0',
    path: join(APP, 'node_modules/@scure/bip32/node_modules/@noble/curves'),
    usedBy: ['@scure/bip32'],
    accelerated: true,
  });
}

test('what was loaded before the hook is neither accelerated nor reported', () => {
  expect(stock).toMatchObject({ accelerated: [], report: [] });
});

describe.each(Object.entries(NODES))('%s', (_, node) => {
  test.each(['by-import.js', 'by-require.cjs', 'in-worker.js'])('%s', async (file) => {
    expectAccelerated(await printed(node(), ...FLAG, file));
  });

  test('beside a loader that runs on another thread', async () => {
    const loader = `import { register } from 'node:module';
      register('data:text/javascript,export const load = (url, context, next) => next(url)');`;
    const other = ['--import', `data:text/javascript,${encodeURIComponent(loader)}`];
    expectAccelerated(await printed(node(), ...FLAG, ...other, 'by-import.js'));
  });

  test('an app that is importing splitbase when a library first needs it', async () => {
    for (const turns of ['0', '2', '6']) {
      expect(await printed(node(), ...FLAG, 'while-importing.js', turns)).toBe(1);
    }
  });
});

describe.each(['by-import.js', 'by-require.cjs'])('%s', (file) => {
  test('in Bun', async () => {
    expectAccelerated(await printed(tool('bun'), '--preload', 'splitbase/register.js', file));
  });

  test.each(['this Node', 'a current Node'])(
    'in %s, by NODE_OPTIONS and --require',
    async (name) => {
      const options = 'NODE_OPTIONS=--require splitbase/register.js';
      expectAccelerated(await printed('env', options, NODES[name](), file));
    },
  );
});

describe('Deno', () => {
  // An app that lists splitbase in its package.json can name it as npm:splitbase/register.js.
  const flags = ['--allow-read', '--allow-env', '--preload', join(INSTALLED, 'dist/register.js')];
  const inDeno = (file) => printed(tool('deno'), 'run', '--cached-only', ...flags, file);

  test('by import', async () => expectAccelerated(await inDeno('by-import.js')));

  test('by require, an ES module runs as it is, and is not reported', async () => {
    const { results, accelerated, report } = await inDeno('by-require.cjs');
    expect(results).toEqual(stock.results);
    expect(accelerated).toEqual(['viem', 'ethers', 'tweetnacl']);
    expect(report.map(({ version }) => version)).toEqual(['1.9.1', '6.6.1', '1.0.3']);
  });
});

test('where only `import` loads ES modules, splitbase takes over in the background', async () => {
  const script = `import { watch } from './watch.js';
    import nacl from 'tweetnacl';
    const jobs = { key: () => nacl.scalarMult.base(new Uint8Array(32)) };
    const outcomes = [await watch(jobs)];
    while (!outcomes[1]?.accelerated.length) {
      await new Promise((resolve) => setTimeout(resolve, 10));
      outcomes[1] = await watch(jobs);
    }
    const { report } = await import('splitbase/register.js');
    console.log(JSON.stringify([...outcomes, report()]));`;
  const flags = ['--no-experimental-require-module', ...FLAG, '--input-type=module', '-e'];
  const [first, later, report] = await printed(NODES['Node 22'](), ...flags, script);
  expect([first.accelerated, later.results]).toEqual([[], first.results]);
  expect(report).toMatchObject([{ name: 'tweetnacl', accelerated: true }]);
});

test("an app that reads a library's file gets it as it is on disk", async () => {
  const script = `import fs from 'node:fs';
    const url = new URL(import.meta.resolve('tweetnacl'));
    console.log(fs.readFileSync(url).equals(await fs.promises.readFile(url)));`;
  expect(await printed(process.execPath, ...FLAG, '--input-type=module', '-e', script)).toBe(true);
});

test('without WebAssembly the libraries run as before, and the report says why', async () => {
  const { results, accelerated, report } = await printed(
    process.execPath,
    '--jitless',
    ...FLAG,
    'by-import.js',
  );
  expect({ results, accelerated }).toEqual({ results: stock.results, accelerated: [] });
  expect(new Set(report.map(({ reason }) => reason))).toEqual(
    new Set(['WebAssembly with SIMD cannot run here']),
  );
});

test.each(['this Node', 'a current Node'])('on %s, a patched copy loads as it is', async (name) => {
  const folder = join(APP, 'build/patched');
  const copy = join(folder, 'node_modules/tweetnacl');
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(folder, { recursive: true });
  cpSync(join(APP, 'node_modules/tweetnacl'), copy, { recursive: true });
  appendFileSync(join(copy, 'nacl-fast.js'), '\nmodule.exports.isPatched = true;');
  writeFileSync(
    join(folder, 'main.js'),
    `import { report } from 'splitbase/register.js';
    import nacl from 'tweetnacl';
    console.log(JSON.stringify([nacl.isPatched, String(nacl.lowlevel.crypto_sign), report()]));`,
  );
  const [isPatched, source, [row]] = await printed(NODES[name](), ...FLAG, 'build/patched/main.js');
  expect(isPatched).toBe(true);
  expect(source).not.toContain('__');
  expect(row).toMatchObject({
    path: copy,
    accelerated: false,
    reason: expect.stringContaining('differ'),
  });
});
