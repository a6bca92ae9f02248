import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { p256 } from '@noble/curves/nist.js';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hex, toBytes, utf8 } from '../support/random.js';
import { createSandbox, ROOT, run } from './sandbox.js';

const SIGNS = `
  import { p256 } from 'splitbase/nist.js';
  const signature = p256.sign(new TextEncoder().encode('m0'), new Uint8Array(32).fill(7, 31));
  console.log(Array.from(signature, (byte) => byte.toString(16).padStart(2, '0')).join(''));`;
const SIGNATURE = hex(p256.sign(utf8('m0'), toBytes(7n, 32)));

const tool = (name) => join(ROOT, 'node_modules/.bin', name);
const evaluate = async (folder, code) =>
  (await run(folder, process.execPath, '--input-type=module', '-e', code)).stdout.trim();

let sandbox, tarball, project;
beforeAll(async () => {
  sandbox = await createSandbox();
  tarball = await sandbox.pack();
  project = await sandbox.install('from-tarball', tarball);
});
afterAll(() => sandbox?.remove());

test('installed from npm pack, it signs, and brings no other package', async () => {
  expect(await evaluate(project, SIGNS)).toBe(SIGNATURE);
  expect(readdirSync(join(project, 'node_modules')).filter((name) => name[0] !== '.')).toEqual([
    'splitbase',
  ]);
});

test('installed from a git URL, it signs', { timeout: 300_000 }, async () => {
  const git = (...parameters) =>
    run(
      sandbox.source,
      'git',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.com',
      '-c',
      'commit.gpgsign=false',
      ...parameters,
    );
  await git('init');
  await git('add', '.');
  await git('commit', '--no-verify', '-m', 'Copy the working tree');
  const installed = await sandbox.install('from-git', `git+${pathToFileURL(sandbox.source)}`);
  expect(await evaluate(installed, SIGNS)).toBe(SIGNATURE);
});

test('the tarball holds the build and the licence, and no sources or tests', () => {
  const files = readdirSync(join(project, 'node_modules/splitbase'));
  expect(files.filter((name) => name !== 'README.md').sort()).toEqual([
    'LICENSE',
    'dist',
    'package.json',
  ]);
});

test('publint finds nothing', async () => {
  expect((await run(ROOT, tool('publint'), 'run', tarball, '--strict')).stdout).toContain(
    'All good!',
  );
});

test('are-the-types-wrong finds nothing but that it is an ES module', async () => {
  const flags = ['--format=json', '--ignore-rules=cjs-resolves-to-esm', '--no-definitely-typed'];
  const { stdout } = await run(ROOT, tool('attw'), tarball, ...flags);
  const { analysis, problems } = JSON.parse(stdout);
  expect(analysis.types).toEqual({ kind: 'included' });
  expect(Object.keys(problems)).toEqual(['CJSResolvesToESM']);
});

describe('with the libraries that the adapters serve', () => {
  let folder;
  beforeAll(async () => {
    folder = await sandbox.install('with-peers', tarball);
    for (const name of [
      '@noble',
      'bip32',
      'bitcoinjs-lib',
      'ecpair',
      'ethers',
      'jose',
      'nostr-tools',
      'piscina',
      'viem',
    ]) {
      symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name), 'junction');
    }
  });

  test.each(['viem', 'ethers', 'bitcoinjs', 'nostr', 'jws', 'jwt'])(
    'the %s example runs',
    async (name) => {
      cpSync(join(ROOT, `examples/${name}.mjs`), join(folder, `${name}.mjs`));
      expect((await run(folder, process.execPath, `${name}.mjs`)).stdout).toMatch(/[\w-]{64}/);
    },
  );

  // A shallow clone lacks the commit.
  const RELEASE = '639d295';
  const hasRelease = spawnSync('git', ['cat-file', '-e', RELEASE], { cwd: ROOT }).status === 0;

  test.runIf(hasRelease)("the first release's examples run unchanged", async () => {
    const release = join(folder, 'release');
    const git = async (...parameters) => (await run(ROOT, 'git', ...parameters)).stdout;
    const listing = await git('ls-tree', '-r', '--name-only', RELEASE, 'examples', 'bench/support');
    const files = listing.trim().split('\n');
    for (const file of files) {
      mkdirSync(dirname(join(release, file)), { recursive: true });
      await writeFile(join(release, file), await git('show', `${RELEASE}:${file}`));
    }
    const examples = files.filter((file) => /^examples\/[\w-]+\.mjs$/.test(file));
    expect(examples).toHaveLength(9);
    // Each asserts its own result.
    for (const example of examples) {
      const outcome = { example, ...(await run(release, process.execPath, example)) };
      expect(outcome).toEqual({ example, stdout: expect.stringMatching(/\w/), stderr: '' });
    }
  });

  test('a strict TypeScript program compiles', async () => {
    cpSync(join(ROOT, 'tests/package/consumer.ts'), join(folder, 'consumer.ts'));
    const flags = [
      '--strict',
      '--noEmit',
      '--skipLibCheck',
      '--module',
      'nodenext',
      '--target',
      'es2022',
    ];
    expect((await run(folder, tool('tsc'), ...flags, 'consumer.ts')).stdout).toBe('');
  });
});

describe('a bundle', () => {
  async function bundle(contents) {
    const options = { bundle: true, minify: true, format: 'esm', write: false };
    return (await build({ ...options, stdin: { contents, resolveDir: project } })).outputFiles[0]
      .text;
  }

  const modulesIn = (code) =>
    readdirSync(join(ROOT, 'wasm/prebuilt'))
      .filter((file) => code.includes(readFileSync(join(ROOT, 'wasm/prebuilt', file), 'hex')))
      .map((file) => file.replace('.wasm', ''));

  test('that uses only P-256 signs, and is at most 75 KB gzipped', async () => {
    const code = await bundle(SIGNS);
    const { length } = gzipSync(code);
    console.log(`A P-256 bundle is ${length} bytes gzipped.`);
    expect(length).toBeLessThanOrEqual(75_000);
    expect(modulesIn(code)).toEqual(['p256']);
    const folder = sandbox.emptyFolder('bundled');
    await writeFile(join(folder, 'bundle.mjs'), code);
    expect((await run(folder, process.execPath, 'bundle.mjs')).stdout.trim()).toBe(SIGNATURE);
  });

  test.each([
    ['tables.js', []],
    ['ed25519.js', ['ed25519', 'ed25519_hash']],
    ['adapters/bitcoinjs.js', ['secp256k1']],
    ['adapters/jws.js', ['ed25519', 'p256', 'p384', 'p521', 'secp256k1']],
    ['adapters/jwt.js', ['ed25519', 'p256', 'p384', 'p521', 'secp256k1']],
  ])('of %s holds only the modules that it needs', async (entry, modules) => {
    expect(modulesIn(await bundle(`export * from 'splitbase/${entry}';`))).toEqual(modules);
  });
});
