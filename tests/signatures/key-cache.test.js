// With the cache on, `verify` gives a table to a busy key. The tests watch which tables are made,
// and never the clock.
import { beforeEach, describe, expect, test } from 'vitest';
import { dsaParameters } from '../support/groups.js';
import { createMeasuredTable, watchModules } from '../support/modules.js';
import { flipped } from '../support/outcome.js';
import { seeded, times } from '../support/random.js';

const live = new Map(); // the bytes of each table
let instanceCount = 0;
let built = 0;
let buildingSteps = 0;
let loneChecks = 0; // of Schnorr signatures
watchModules(undefined, (wasm) => {
  const id = instanceCount++;
  function table_create(...layout) {
    const { table, bytes } = createMeasuredTable(wasm, layout);
    live.set(`${id} ${table}`, bytes);
    built++;
    return table;
  }
  const table_free = (table) => (live.delete(`${id} ${table}`), wasm.table_free(table));
  const schnorr_verify_message = (...call) => (loneChecks++, wasm.schnorr_verify_message(...call));
  const build_run = (...call) => (buildingSteps++, wasm.build_run(...call));
  return { ...wasm, build_run, table_create, table_free, schnorr_verify_message };
});
const { setKeyCache } = await import('splitbase');
const { dsa } = await import('splitbase/dsa.js');
const { CURVES, ED25519, SCHEMES, SCHNORR } = await import('../support/schemes.js');

const random = seeded('key cache');
const message = random.bytes(8);
const BUSY = 150; // more valid signatures than any table costs
const liveBytes = () => [...live.values()].reduce((sum, bytes) => sum + bytes, 0);

function newKey(scheme) {
  const { secretKey, publicKey } = random.keys(scheme);
  const signature = scheme.sign(message, secretKey);
  return {
    signature,
    message,
    publicKey,
    verify: () => expect(scheme.verify(signature, message, publicKey)).toBe(true),
  };
}

/** Builds the generator's own tables, so that any other is a key's. */
function startAfresh(scheme, maxBytes) {
  setKeyCache({ maxBytes: 0 });
  times(BUSY, newKey(scheme).verify);
  setKeyCache({ maxBytes });
  built = 0;
}

describe.each([...SCHEMES, { name: 'dsa', ours: dsa(dsaParameters('1024/160')) }])(
  '$name',
  ({ ours }) => {
    test('a busy key gets one table, and the same answers', () => {
      startAfresh(ours, 2 ** 20);
      const [key, other] = [newKey(ours), newKey(ours)];
      const { signature, publicKey } = key;
      const answers = () => [
        ours.verify(signature, message, publicKey),
        ours.verify(other.signature, message, publicKey),
        ours.verify(signature, message.subarray(1), publicKey),
        ...times(16, (i) => ours.verify(flipped(signature, 31 * i), message, publicKey)),
        ...times(16, (i) => ours.verify(signature, message, flipped(publicKey, 16 * i))),
        ...ours.verifyBatch([other, { ...key, message: signature }, key]),
      ];
      const expected = [true, ...Array(34).fill(false), true, false, true];
      expect([answers(), built]).toEqual([expected, 0]);
      times(2 * BUSY, key.verify);
      expect([answers(), built]).toEqual([expected, 1]);
    });
  },
);

describe('on P-256', () => {
  const { ours } = CURVES[0];
  const BUDGET = 2 ** 17;
  let before;
  beforeEach(() => {
    startAfresh(ours, BUDGET);
    before = liveBytes();
  });

  test('no table comes of keys that never repeat, or of bad signatures', () => {
    times(300, () => newKey(ours).verify());
    const { signature, publicKey } = newKey(ours);
    times(300, () => ours.verify(signature, message.subarray(1), publicKey));
    expect(built).toBe(0);
  });

  test('more busy keys than room neither exceed the budget nor thrash', () => {
    const keys = times(20, () => newKey(ours));
    times(60, () => keys.forEach((key) => key.verify()));
    expect(liveBytes() - before).toBeLessThanOrEqual(BUDGET);
    expect(built).toBe(8);
  });

  test('new busy keys take the places of idle ones, and 0 frees them all', () => {
    times(12, () => times(60, newKey(ours).verify));
    expect(built).toBe(12);
    expect(liveBytes() - before).toBeLessThanOrEqual(BUDGET);
    setKeyCache({ maxBytes: 0 });
    expect(liveBytes()).toBe(before);
  });

  test("changing the caller's array does not change a remembered key", () => {
    const [key, other] = [newKey(ours), newKey(ours)];
    times(BUSY, key.verify);
    key.publicKey.set(other.publicKey);
    expect(ours.verify(key.signature, message, key.publicKey)).toBe(false);
    expect(ours.verify(other.signature, message, key.publicKey)).toBe(true);
  });

  test('batches earn a table too, once', () => {
    const key = newKey(ours);
    times(60, () => ours.verifyBatch(Array(10).fill(key)));
    expect(built).toBe(1);
  });

  test('no call takes more than one step of the building', () => {
    setKeyCache({ maxBytes: 2 ** 22 });
    const key = newKey(ours);
    const steps = times(2 * BUSY, () => ((buildingSteps = 0), key.verify(), buildingSteps));
    expect(Math.max(...steps)).toBe(1);
    expect(steps.filter(Boolean).length).toBeGreaterThan(1);
  });

  test('a table that is dropped half built gives its memory back', () => {
    setKeyCache({ maxBytes: 2 ** 22 });
    const key = newKey(ours);
    while (liveBytes() === before) key.verify();
    setKeyCache({ maxBytes: 0 });
    expect(liveBytes()).toBe(before);
    key.verify();
  });
});

test.each([...CURVES, { name: 'dsa', ours: dsa(dsaParameters('1024/160')) }])(
  '$name builds a table for a key that repeats in a batch, and frees it',
  ({ ours }) => {
    startAfresh(ours, 0);
    const [common, other] = [newKey(ours), newKey(ours)];
    const before = liveBytes();
    const items = [other, ...Array(40).fill(common), { ...common, message: common.signature }];
    expect(ours.verifyBatch(items)).toEqual(items.map((item) => item.message === message));
    expect([built, liveBytes()]).toEqual([1, before]);
  },
);

// Through its table, each item would take longer than it does with the cache off.
test.each([ED25519, SCHNORR])('$name sums the items of a key that fills a batch', ({ ours }) => {
  startAfresh(ours, 2 ** 20);
  const [common, rare, unseen] = times(3, () => newKey(ours));
  times(BUSY, () => [common, rare].forEach((key) => key.verify()));
  const spoil = (key) => ({ ...key, message: key.signature });
  const items = [rare, ...Array(20).fill(common), unseen, spoil(common), spoil(rare)];
  items.push(...Array(20).fill(common), spoil(unseen));
  loneChecks = 0;
  expect(ours.verifyBatch(items)).toEqual(items.map((item) => item.message === message));
  expect([built, loneChecks]).toEqual([2, 2]);
});

test('a busy Ed25519 key of small order stays invalid without ZIP-215', () => {
  const { ours } = ED25519;
  startAfresh(ours, 2 ** 20);
  const [publicKey, signature] = [new Uint8Array(32), new Uint8Array(64)];
  times(BUSY, () =>
    expect(ours.verify(signature, message, publicKey, { zip215: true })).toBe(true),
  );
  expect(ours.verify(signature, message, publicKey)).toBe(false);
});

test('names a bad argument', () => {
  expect(() => setKeyCache()).toThrow(/^maxBytes must be a number/);
  expect(() => setKeyCache({ maxBytes: -1 })).toThrow(/^maxBytes must not be negative/);
});
