// The reason for the taint check: it finds a leak that comparing traces on samples misses.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { compile, ROOT } from '../../scripts/compile.mjs';
import { instrument } from '../support/instrument.js';
import { watchModules } from '../support/modules.js';
import { toBytes } from '../support/random.js';

const folder = join(ROOT, 'build/planted-leak');
const planted = join(folder, 'p256.wasm');

beforeAll(async () => {
  cpSync(join(ROOT, 'wasm/prebuilt'), folder, { recursive: true });
  await compile('tests/checked/planted-leak.c', planted, { names: true });
});

function runOnPlanted(file) {
  const vitest = [
    'node_modules/vitest/vitest.mjs',
    'run',
    '--project',
    'unit',
    '--project',
    'slow',
  ];
  return spawnSync(process.execPath, [...vitest, file, '-t', "^'p256.getPublicKey'"], {
    cwd: ROOT,
    env: { ...process.env, SPLITBASE_WASM: folder, NO_COLOR: '1' },
    encoding: 'utf8',
  });
}

test('the planted leak is real', async () => {
  const { instances } = watchModules(() => instrument(readFileSync(planted)));
  const { p256 } = await import('splitbase/nist.js');
  const [, ordinary, another, rare] = [1n, 2n, 3n, 0x5ec2e7edn].map((key) => {
    instances[0]?.ct_reset();
    p256.getPublicKey(toBytes(key, 32));
    return instances[0].ct_hash.value;
  });
  expect(another).toBe(ordinary);
  expect(rare).not.toBe(ordinary);
});

test('the traces of samples miss it', () => {
  const { status, stdout } = runOnPlanted('tests/secrets/leakage.slow.test.js');
  expect(stdout).toMatch(/Tests +1 passed/);
  expect(status).toBe(0);
});

test('the taint check names it', () => {
  const { status, stderr } = runOnPlanted('tests/taint/shipped.test.js');
  expect(stderr).toMatch(/branch in leaky_words_from_bytes at 0x[\da-f]+/);
  expect(status).toBe(1);
});
