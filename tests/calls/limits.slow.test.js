// Every public call answers over-long input quickly and clearly. The walk runs in a process whose
// memory is capped, so that a copy of any of its inputs would show.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { finalizeEvent, verifyEvents } from 'splitbase/adapters/nostr.js';
import { ffdhe2048 } from 'splitbase/modp.js';
import { p256 } from 'splitbase/nist.js';
import { fileStore } from 'splitbase/node.js';
import { createTable, loadTable } from 'splitbase/tables.js';
import { expect, onTestFinished, test } from 'vitest';
import { modPow } from '../support/random.js';
import { CURVES, GROUPS } from '../support/schemes.js';

test('each place of each call, with over-long bytes, bigints, strings and arrays', () => {
  const caps = ['--max-old-space-size=320', '--wasm-max-mem-pages=512'];
  const { status, output } = spawnSync(process.execPath, [...caps, 'tests/calls/over-long.mjs'], {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
    timeout: 110_000,
  });
  const lines = output[3].split('\n').filter(Boolean).map(JSON.parse);
  expect(lines.filter(({ fault }) => fault)).toEqual([]);
  expect(status, `It ended in ${lines.at(-1)?.label}. ${output[2]}`).toBe(0);
  expect(lines.length).toBeGreaterThan(8000);
});

test('JSON is refused by its exact length, escapes and surrogate pairs included', () => {
  const secretKey = '07'.repeat(32);
  const around = JSON.stringify([0, secretKey, 0, 1, [], '']).length;
  const start = `a${'🌱'.repeat(100_000)}\x01"`;
  const room = 32 * 2 ** 20 - around - (Buffer.byteLength(JSON.stringify(start)) - 2);
  const signing = (extra) => () =>
    finalizeEvent(
      { kind: 1, created_at: 0, tags: [], content: start + 'a'.repeat(room + extra) },
      secretKey,
    );
  expect(verifyEvents([signing(0)()])).toEqual([true]);
  expect(signing(1)).toThrow('at most 32 MiB');
});

test('an over-long file in a store is not read', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'splitbase-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const codes = [];
  const store = fileStore(folder);
  const options = { store, maxBytes: 4096, onWarning: ({ code }) => codes.push(code) };
  await loadTable(p256, options);
  const [name] = readdirSync(folder);
  for (const size of [2 ** 31, 2 ** 33]) {
    truncateSync(join(folder, name), size);
    await expect(store.get(name.replace('.table', ''))).rejects.toThrow(`it has ${size} bytes`);
    const table = await loadTable(p256, options);
    expect(table.multiply(5n).toHex()).toBe(CURVES[0].noble.Point.BASE.multiply(5n).toHex());
  }
  expect(codes).toEqual(['TABLE_CORRUPT', 'TABLE_CORRUPT']);
});

test('leading zeros do not count, and a byte that is set anywhere among them does', () => {
  const table = createTable(ffdhe2048, { scalarBits: 8 });
  const padded = new Uint8Array(10e6).fill(4, -1);
  expect(ffdhe2048.isMember(padded)).toBe(true);
  expect(table.pow(padded)).toBe(16n);
  expect(ffdhe2048.pow2Unsafe(3n, padded, 1n, 0n)).toBe(81n);
  for (const at of [0, 4095, 4096, 4097, 5e6]) {
    expect(ffdhe2048.isMember(padded.with(at, 1))).toBe(false);
    expect(() => table.pow(padded.with(at, 1))).toThrow('below 2^8');
  }
});

test('the longest exponent is allowed', () => {
  const longest = 2n ** 32768n - 1n;
  expect(ffdhe2048.pow2Unsafe(3n, longest, 1n, 0n)).toBe(modPow(3n, longest, ffdhe2048.p));
  expect(() => ffdhe2048.pow2Unsafe(3n, longest + 1n, 1n, 0n)).toThrow('below 2^32768');
});

test.each(GROUPS)("a field's power takes any exponent: $name", ({ ours }) => {
  const { Fn } = ours.Point;
  const period = Fn.ORDER - 1n;
  for (const base of [0n, 3n, Fn.ORDER + 3n]) {
    for (const exponent of [0n, period, period + 1n, 2n * period, 7n ** 500n])
      expect(Fn.pow(base, exponent)).toBe(modPow(base, exponent, Fn.ORDER));
  }
});

test('a hole in a batch is named, unless an earlier item is bad', () => {
  const { secretKey } = p256.keygen();
  const sparse = (...items) => Object.assign(items, { length: 2 ** 32 - 1 });
  expect(() => p256.getPublicKeys(sparse(secretKey))).toThrow(/secretKeys\[1\].*undefined/);
  expect(() => p256.getPublicKeys(sparse(5))).toThrow(/secretKeys\[0\].*number/);
});

test('a batch that takes any item gives an answer for each, and still refuses a hole', () => {
  const event = finalizeEvent({ kind: 1, created_at: 0, tags: [], content: '' }, '07'.repeat(32));
  expect(verifyEvents([undefined, event])).toEqual([false, true]);
  expect(() => verifyEvents(Object.assign([event], { 2: event }))).toThrow('events[1] must not be');
});
