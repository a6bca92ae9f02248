// What can happen in the middle of a call: its input changes, or the engine's stack overflows.
import { describe, expect, test, vi } from 'vitest';
import { watchModules } from '../support/modules.js';
import { seeded } from '../support/random.js';

const { memories } = watchModules();
const { CURVES, ED25519, SCHNORR } = await import('../support/schemes.js');
const { createTable, tableFromBytes } = await import('splitbase/tables.js');

const random = seeded('interruptions');
const secretKey = random.bytes(32);
const { ours: p256, noble: nobleP256 } = CURVES[0];

/** Bytes that change as views are taken of them, as they might under a pending `fs.read`. */
function changing(bytes, change) {
  let views = 0;
  class Changing extends Uint8Array {
    subarray(start, end) {
      change(this, ++views);
      return super.subarray(start, end);
    }
  }
  return new Changing(bytes);
}

test.each([ED25519, SCHNORR])('$name signs one reading of a message', ({ name, ours, noble }) => {
  const extra = name === 'schnorr' ? secretKey : undefined;
  const message = random.bytes(300_000); // long enough to be streamed
  const moving = () => changing(message, (bytes) => bytes[0]++);
  const expected = noble.sign(message, secretKey, extra);
  expect(ours.sign(moving(), secretKey, extra)).toEqual(expected);
  expect(ours.createSigner(secretKey).signBatch([moving()], extra)).toEqual([expected]);
});

// Another thread can grow a shared buffer at any time. Here drawing the auxiliary bytes does it.
test('a message that grows long enough to be streamed is still read once', () => {
  const buffer = new SharedArrayBuffer(8, { maxByteLength: 300_000 });
  const message = Object.assign(new Uint8Array(buffer), {
    subarray: (start, end) => (message[0]++, new Uint8Array(buffer, start, end - start)),
  });
  const spy = vi.spyOn(crypto, 'getRandomValues');
  spy.mockImplementationOnce((bytes) => (buffer.grow(300_000), bytes));
  const signature = SCHNORR.ours.sign(message, secretKey);
  spy.mockRestore();
  expect(signature).toEqual(
    SCHNORR.noble.sign(new Uint8Array(300_000), secretKey, new Uint8Array(32)),
  );
});

/** Grows each time that its length has been read, so no two readings agree. */
function growing(length) {
  const buffer = new SharedArrayBuffer(length, { maxByteLength: 2 ** 20 });
  new Uint8Array(buffer).fill(0xa5);
  return Object.defineProperty(new Uint8Array(buffer), 'length', {
    get() {
      const before = buffer.byteLength;
      buffer.grow(before + 16);
      new Uint8Array(buffer).fill(0xa5);
      return before;
    },
  });
}

describe.each([0, 1000])('an array of %i bytes that keeps growing', (length) => {
  const { noble } = ED25519;
  const readings = Array.from({ length: 12 }, (_, i) => new Uint8Array(length + 16 * i).fill(0xa5));

  test.each([
    ['a message', (bytes) => ED25519.ours.sign(bytes, secretKey), (m) => noble.sign(m, secretKey)],
    [
      'extra entropy',
      (extraEntropy) => p256.sign(secretKey, secretKey, { extraEntropy }),
      (extraEntropy) => nobleP256.sign(secretKey, secretKey, { extraEntropy }),
    ],
    ['what is hashed', (bytes) => p256.hash(bytes), (bytes) => nobleP256.hash(bytes)],
  ])('is read at one length as %s, and stays in its space', (_, ours, theirs) => {
    ours(readings[0]);
    const before = memories().map((memory) => Buffer.from(memory));
    expect(readings.map(theirs)).toContainEqual(ours(growing(length)));
    expect(memories().every((memory, i) => memory.equals(before[i]))).toBe(true);
  });
});

test('a pinned table is loaded from the bytes that were hashed', () => {
  const table = createTable(p256, { method: { name: 'comb', w: 4 } });
  const file = table.toBytes();
  const opened = [];
  for (let moment = 1; moment < 12; moment++) {
    const bytes = changing(file, (view, views) => views === moment && view[view.length - 90]++);
    try {
      opened.push(tableFromBytes(p256, bytes, { digest: table.digest }));
    } catch (error) {
      expect(error.code).toBe('TABLE_CORRUPT'); // it changed before it was copied
    }
  }
  expect(opened.length).toBeGreaterThan(0);
  for (const each of opened) expect(each.toBytes()).toEqual(file);
});

describe("when the engine's stack overflows", () => {
  const digest = random.bytes(32);
  const options = { prehash: false };

  /** Makes the call with less and less stack, so that it fails at each depth. */
  function overflowEverywhere(call, afterwards) {
    function fits(padding) {
      try {
        Reflect.apply(call, undefined, Array.from({ length: padding }));
        return true;
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        return false;
      } finally {
        afterwards();
      }
    }
    let most = 0;
    for (let step = 2 ** 20; step >= 1; step /= 2) if (fits(most + step)) most += step;
    const outcomes = Array.from({ length: 400 }, (_, i) => fits(most + i));
    expect(outcomes).toContain(false);
  }

  test('the next signature is right', () => {
    const signer = p256.createSigner(secretKey);
    const expected = nobleP256.sign(digest, secretKey, options);
    overflowEverywhere(
      () => signer.sign(digest, options),
      () => {
        expect(signer.sign(digest, options)).toEqual(expected);
        signer.sign(digest, { hash: 'sha224' }); // makes the next call derive its first HMAC key
      },
    );
  });

  // Working memory holds the nonce, so none of it may be left behind.
  test('memory is as it was', () => {
    const signer = p256.createSigner(secretKey);
    signer.sign(digest, options);
    const before = memories().map((memory) => Buffer.from(memory));
    overflowEverywhere(
      () => signer.sign(digest, options),
      () => {
        p256.utils.isValidSecretKey(secretKey); // the wipe itself may have had no room
        expect(memories().every((memory, i) => memory.equals(before[i]))).toBe(true);
      },
    );
  });
});
