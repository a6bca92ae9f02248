import crypto from 'node:crypto';
import { ED25519_TORSION_SUBGROUP } from '@noble/curves/ed25519.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flipped, outcome } from '../support/outcome.js';
import { fromHex, hex, littleEndian, seeded, toBigint, utf8 } from '../support/random.js';
import { ED25519, keyObjects } from '../support/schemes.js';

const { ours, noble } = ED25519;
const { BASE, Fn } = noble.Point;
const { p, n } = noble.Point.CURVE();
const random = seeded('ed25519');
const torsion = ED25519_TORSION_SUBGROUP.map((encoded) => noble.Point.fromHex(encoded));

/** Returns noble's answers with ZIP-215 and without, having checked that ours are the same. */
function answers(signature, message, publicKey) {
  const verifier = outcome(() => ours.createVerifier(publicKey, { maxBytes: 8192 }));
  return [true, false].map((zip215) => {
    const expected = noble.verify(signature, message, publicKey, { zip215 });
    expect(ours.verify(signature, message, publicKey, { zip215 })).toBe(expected);
    expect(verifier !== 'throws' && verifier.verify(signature, message, { zip215 })).toBe(expected);
    return expected;
  });
}

test('gives the keys and signatures of noble and node:crypto, and refuses altered ones', () => {
  const key = fc.uint8Array({ minLength: 32, maxLength: 32 });
  const text = fc.uint8Array({ maxLength: 1500, size: 'max' });
  const property = fc.property(key, text, fc.nat(511), (secretKey, message, bit) => {
    const { publicKey } = ours.keygen(secretKey);
    expect(publicKey).toEqual(noble.getPublicKey(secretKey));
    const signature = ours.sign(message, secretKey);
    expect(signature).toEqual(noble.sign(message, secretKey));
    const { privateKey } = keyObjects('ed25519', secretKey);
    expect(hex(signature)).toBe(hex(crypto.sign(null, message, privateKey)));
    expect(answers(signature, message, publicKey)).toEqual([true, true]);
    expect(answers(flipped(signature, bit), message, publicKey)).toEqual([false, false]);
    expect(answers(signature, message, flipped(publicKey, bit))).toEqual([false, false]);
  });
  fc.assert(property, { seed: 1, numRuns: 40, examples: [[new Uint8Array(32), utf8(''), 0]] });
  expect(ours.lengths).toEqual(noble.lengths);
});

test('points of small order, in every encoding, get the answers of noble', () => {
  const loose = [1n, p - 1n, p, p + 1n].flatMap((y) => [y, y + 2n ** 255n]).map(littleEndian);
  const encodings = [...ED25519_TORSION_SUBGROUP.map(fromHex), ...loose];
  for (const key of encodings) {
    for (const R of encodings) {
      expect(answers(new Uint8Array([...R, ...littleEndian(0n)]), utf8('m'), key)).toEqual([
        true,
        false,
      ]);
    }
    for (const zip215 of [true, false]) {
      const decode = ({ Point }) => outcome(() => Point.fromBytes(key, zip215).toHex());
      expect(decode(ours)).toBe(decode(noble));
      expect(ours.utils.isValidPublicKey(key, zip215)).toBe(decode(noble) !== 'throws');
    }
  }
});

test('a key or an R of mixed order is accepted, as the check is cofactored', () => {
  for (const [i, small] of torsion.entries()) {
    const [secret, nonce] = [random.below(n), random.below(n)];
    const key = BASE.multiply(secret).add(small).toBytes();
    const R = BASE.multiply(nonce).add(torsion.at(-i)).toBytes();
    const hash = crypto.createHash('sha512').update(R).update(key).update('m').digest();
    const s = Fn.add(nonce, toBigint(hash.reverse()) * secret);
    const signed = (value) => new Uint8Array([...R, ...littleEndian(value)]);
    expect(answers(signed(s), utf8('m'), key)).toEqual([true, true]);
    expect(answers(signed(s + n), utf8('m'), key)).toEqual([false, false]);
  }
});

test('points outside the subgroup multiply as in noble', () => {
  for (const point of torsion.flatMap((small) => [small, small.add(BASE)])) {
    const k = random.below(n);
    const resultsOf = (a) => [
      [a.multiply(k), a.multiplyUnsafe(k), a.clearCofactor()].map((b) => b.toHex()),
      [a.isSmallOrder(), a.isTorsionFree()],
    ];
    expect(resultsOf(ours.Point.fromHex(point.toHex()))).toEqual(resultsOf(point));
  }
});

test('expands a key as noble does', () => {
  const secretKey = random.bytes(32);
  const expand = ({ utils }) => {
    const { point, ...rest } = utils.getExtendedPublicKey(secretKey);
    return { ...rest, point: point.toAffine() };
  };
  expect(expand(ours)).toEqual(expand(noble));
});

test('refuses a context, unless it is empty', () => {
  const key = random.bytes(32);
  expect(ours.sign(key, key, { context: utf8('') })).toEqual(noble.sign(key, key));
  expect(() => ours.sign(key, key, { context: utf8('a') })).toThrow(/context must be empty/);
});
