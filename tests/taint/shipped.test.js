// In the shipped modules, nothing that an observer sees may depend on a secret, whatever its value.
// To have a finding name its function, and not only number it:
//
//   npm run build:wasm -- --names && SPLITBASE_WASM=build/wasm npx vitest run tests/taint/shipped
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { moduleFile, WASM_FOLDER } from '../support/prebuilt.js';
import { seeded, toBigint } from '../support/random.js';
import { PUBLIC_EXPORTS, PUBLIC_MODULES } from './public-exports.js';
import { trackSecrets } from './tracker.js';

const { instances, check } = trackSecrets();
const { SECRET_CALLS } = await import('../secrets/calls.js');
const { modp2048 } = await import('splitbase/modp.js');
const { p256 } = await import('splitbase/nist.js');
const { createTable } = await import('splitbase/tables.js');

// One secret is enough, as its value decides nothing. A random one is easy to recognise.
test.each(SECRET_CALLS)('$label shows no secret', async (call) => {
  const { isReached, findings } = await check(call.run, call.secrets.at(-1), call);
  expect(findings).toEqual([]);
  expect(isReached || call.noModule, 'a module read the secret').toBe(true);
});

const files = readdirSync(WASM_FOLDER)
  .filter((file) => !file.includes('.fused.') && !PUBLIC_MODULES.includes(file))
  .map((file) => basename(moduleFile(file)));

test.each(files)('every export of %s has read a secret by now, or is listed as public', (file) => {
  const bytes = readFileSync(join(WASM_FOLDER, file));
  const copies = instances.filter(({ module }) => bytes.equals(module.bytes));
  const unchecked = [...copies[0].module.exports.keys()].filter(
    (name) => !copies.some(({ reached }) => reached.has(name)) && !PUBLIC_EXPORTS.test(name),
  );
  expect(unchecked).toEqual([]);
});

const scalar = seeded('controls').bytes(31);
const direct = (group) =>
  createTable(group, { method: { name: 'radix', R: 16 }, scalarBits: 248, constantTime: false });

test.each([
  ['direct lookups on a curve', 'address', (k) => direct(p256).multiply(k)],
  ['direct lookups modulo p', 'address', (k) => direct(modp2048).powBytes(k)],
  ['multiplyUnsafe', 'branch', (k) => p256.Point.BASE.double().multiplyUnsafe(toBigint(k))],
  [
    'a random number',
    'address',
    () => direct(p256).multiply(crypto.getRandomValues(new Uint8Array(31))),
  ],
  [
    'a secret that one module made and another takes',
    'address',
    (k) => direct(p256).multiply(modp2048.powBytes(3n, k).subarray(-31)),
  ],
])('the control is caught: %s', async (_, kind, run) => {
  const { findings } = await check(run, scalar);
  expect(findings).toContainEqual(expect.stringMatching(`^${kind} in `));
});
