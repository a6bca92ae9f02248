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

const { check } = trackSecrets();
const { SECRET_CALLS } = await import('../secrets/calls.js');
const { modp2048 } = await import('splitbase/modp.js');
const { p256 } = await import('splitbase/nist.js');
const { createTable } = await import('splitbase/tables.js');

const results = new Map();

/** Checks each call once, for whichever test asks first. */
function resultOf(call) {
  // One secret is enough, as its value decides nothing. A random one is easy to recognise.
  if (!results.has(call)) results.set(call, check(call.run, call.secrets.at(-1), call));
  return results.get(call);
}

test.each(SECRET_CALLS)('$label shows no secret', async (call) => {
  const { isReached, findings } = await resultOf(call);
  expect(findings).toEqual([]);
  expect(isReached || call.noModule, 'a module read the secret').toBe(true);
});

// The first of these tests may have to check every call itself.
const EVERY_CALL_MILLISECONDS = 600_000;

const files = readdirSync(WASM_FOLDER)
  .filter((file) => !file.includes('.fused.') && !PUBLIC_MODULES.includes(file))
  .map((file) => basename(moduleFile(file)));

test.each(files)(
  'every export of %s reads a secret, or is listed as public',
  async (file) => {
    const bytes = readFileSync(join(WASM_FOLDER, file));
    const readers = [];
    for (const call of SECRET_CALLS) readers.push(...(await resultOf(call)).readers);
    const own = readers.filter(({ module }) => bytes.equals(module.bytes));
    const unchecked = [...own[0].module.exports.keys()].filter(
      (name) => !own.some((reader) => reader.name === name) && !PUBLIC_EXPORTS.test(name),
    );
    expect(unchecked).toEqual([]);
  },
  EVERY_CALL_MILLISECONDS,
);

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
