// Signatures built to land on the rare cases.
import { describe, expect, test } from 'vitest';
import { outcome } from '../support/outcome.js';
import { bitsOf, hex, seeded, toBigint, toBytes, utf8 } from '../support/random.js';
import { CURVES } from '../support/schemes.js';

describe.each(CURVES)('$name', ({ name, ours, noble }) => {
  const { BASE, Fn } = noble.Point;
  const { p, n } = noble.Point.CURVE();
  const size = Fn.BYTES;
  const random = seeded(name);
  const scalar = (value) => toBytes(value, size);
  const compact = (r, s) => new Uint8Array([...scalar(r), ...scalar(s)]);
  const digestOf = (value) => scalar(value << BigInt(8 * size - bitsOf(n)));
  const RAW = { prehash: false, lowS: false };

  function expectAnswer(expected, signature, digest, publicKey, options = RAW) {
    expect(noble.verify(signature, digest, publicKey, options)).toBe(expected);
    expect(ours.verify(signature, digest, publicKey, options)).toBe(expected);
    const verifier = ours.createVerifier(publicKey, { maxBytes: 8192 });
    expect(verifier.verify(signature, digest, options)).toBe(expected);
    verifier.dispose();
  }

  function firstPointFrom(start, step) {
    for (let x = start; ; x += step) {
      const point = outcome(() => noble.Point.fromBytes(new Uint8Array([2, ...scalar(x)])));
      if (point !== 'throws') return point;
    }
  }

  /** The key under which (x(R) mod n, s) signs the digest. */
  function keyFor(R, s, digest) {
    return R.multiply(s)
      .subtract(BASE.multiplyUnsafe(digest))
      .multiply(Fn.inv(R.x % n))
      .toBytes();
  }

  test('x(R) at or above n', () => {
    for (const R of [firstPointFrom(n + 1n, 1n), firstPointFrom(p - 1n, -1n)]) {
      const [r, s, digest] = [R.x - n, 5n, random.below(n)];
      const key = keyFor(R, s, digest);
      expectAnswer(true, compact(r, s), digestOf(digest), key);
      expectAnswer(false, compact(R.x, s), digestOf(digest), key);
      const recovered = new Uint8Array([2, ...compact(r, s)]);
      expect(ours.recoverPublicKey(recovered, digestOf(digest), RAW)).toEqual(key);
      for (const id of [0, 1, 2, 3]) {
        recovered[0] = id;
        expectAnswer(id === 2, recovered, digestOf(digest), key, { ...RAW, format: 'recovered' });
      }
    }
  });

  test('an r + n that matches x(R) only modulo p, or by overflow, is refused', () => {
    const R = firstPointFrom(1n, 1n);
    for (const modulus of [p, 2n ** BigInt(Fn.BITS)]) {
      const [r, s, digest] = [R.x + modulus - n, 5n, 9n];
      const key = R.multiply(s).subtract(BASE.multiply(digest)).multiply(Fn.inv(r)).toBytes();
      expectAnswer(false, compact(r, s), digestOf(digest), key);
    }
  });

  test('r and s at their bounds', () => {
    const digest = random.below(n);
    for (const R of [firstPointFrom(1n, 1n), firstPointFrom(n - 1n, -1n)]) {
      for (const s of [1n, n >> 1n, (n >> 1n) + 1n, n - 1n]) {
        const key = keyFor(R, s, digest);
        expectAnswer(true, compact(R.x, s), digestOf(digest), key);
        expectAnswer(s <= n >> 1n, compact(R.x, s), digestOf(digest), key, {
          prehash: false,
          lowS: true,
        });
      }
      const key = keyFor(R, 1n, digest);
      for (const [r, s] of [
        [0n, 1n],
        [R.x, 0n],
        [0n, 0n],
        [n, 1n],
        [R.x, n],
        [R.x, n + 1n],
      ]) {
        expectAnswer(false, compact(r, s), digestOf(digest), key);
      }
    }
  });

  test('the two halves of verification are equal, opposite or the identity', () => {
    const [secret, nonce] = [random.below(n), random.below(n)];
    const key = BASE.multiply(secret).toBytes();
    const r = BASE.multiply(nonce).x % n;
    const product = Fn.mul(r, secret);
    expectAnswer(true, compact(r, Fn.div(2n * product, nonce)), digestOf(product), key);
    expectAnswer(true, compact(r, Fn.div(product, nonce)), digestOf(0n), key);
    expectAnswer(false, compact(r, 7n), digestOf(n - product), key);
  });

  test('recovery of the identity throws', () => {
    const signature = new Uint8Array([Number(BASE.y & 1n), ...compact(BASE.x % n, 7n)]);
    expect(outcome(() => noble.recoverPublicKey(signature, digestOf(7n), RAW))).toBe('throws');
    expect(() => ours.recoverPublicKey(signature, digestOf(7n), RAW)).toThrow(RangeError);
  });

  test('extreme keys sign extreme digests of any length as noble does', () => {
    const digests = [0n, 1n, n - 1n, n, n + 5n].map(digestOf);
    for (const length of [0, 1, size - 1, size, size + 1, 200]) {
      digests.push(new Uint8Array(length).fill(255));
    }
    for (const secretKey of [1n, 2n, n - 1n].map(scalar)) {
      for (const digest of digests) {
        expect(ours.sign(digest, secretKey, RAW)).toEqual(noble.sign(digest, secretKey, RAW));
      }
    }
  });

  test('r or s with a leading zero byte keeps its width, and drops it in DER', () => {
    const secretKey = scalar(7n);
    const signer = ours.createSigner(secretKey);
    const messages = Array.from({ length: 1500 }, (_, i) => utf8(`m${i}`));
    const signatures = signer.signBatch(messages);
    for (const start of [0, size]) {
      const isShort = (bytes) => toBigint(bytes.subarray(start, start + size)) < n >> 9n;
      const message = messages[signatures.findIndex(isShort)];
      for (const format of ['compact', 'der']) {
        const signature = noble.sign(message, secretKey, { format });
        expect(signer.sign(message, { format })).toEqual(signature);
        expect(ours.verify(signature, message, signer.publicKey, { format })).toBe(true);
      }
    }
  });

  test('points off the curve, and other bad encodings, are refused everywhere', () => {
    const secretKey = scalar(1n);
    const message = utf8('m');
    const signature = noble.sign(message, secretKey);
    const small = firstPointFrom(0n, 1n);
    let noRoot = 0n;
    while (firstPointFrom(noRoot, 1n).x === noRoot) noRoot++;
    const encodings = [
      [4, ...compact(BASE.x, BASE.y + 1n)],
      [4, ...compact(0n, 0n)],
      [4, ...compact(small.x + p, small.y)],
      [4, ...compact(BASE.x, p)],
      [6 + Number(BASE.y & 1n), ...compact(BASE.x, BASE.y)],
      [2, ...compact(BASE.x, BASE.y)],
      [4, ...scalar(BASE.x)],
      [2, ...scalar(noRoot)],
      [2, ...scalar(small.x + p)],
      [0, ...scalar(BASE.x)],
      [0],
      [],
    ];
    for (const key of encodings.map((bytes) => new Uint8Array(bytes))) {
      expect(noble.utils.isValidPublicKey(key), hex(key)).toBe(false);
      expect(ours.utils.isValidPublicKey(key)).toBe(false);
      expect(ours.verify(signature, message, key)).toBe(false);
      expect(() => ours.getSharedSecret(secretKey, key)).toThrow(/^publicKey must be/);
      expect(() => ours.createVerifier(key)).toThrow(RangeError);
      expect(() => ours.Point.fromBytes(key)).toThrow(RangeError);
    }
    expect(ours.getSharedSecret(scalar(3n), small.toBytes())).toEqual(small.multiply(3n).toBytes());
  });
});
