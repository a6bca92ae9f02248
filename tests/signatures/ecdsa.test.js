import crypto from 'node:crypto';
import { ecdsa as nobleEcdsa } from '@noble/curves/abstract/weierstrass.js';
import * as sha2 from '@noble/hashes/sha2.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { flipped, outcome } from '../support/outcome.js';
import { seeded } from '../support/random.js';
import { CURVES, keyObjects } from '../support/schemes.js';

const RUNS = { seed: 1, numRuns: 60 };
const bytes = (minLength, maxLength) => fc.uint8Array({ minLength, maxLength, size: 'max' });

describe.each(CURVES)('$name', ({ name, ours, noble, hash, openssl }) => {
  const random = seeded(name);
  const seed = bytes(noble.lengths.seed, noble.lengths.seed);
  const options = fc.record(
    {
      prehash: fc.boolean(),
      lowS: fc.boolean(),
      format: fc.constantFrom('compact', 'der', 'recovered'),
      extraEntropy: fc.oneof(fc.constant(false), bytes(0, 200)),
    },
    { requiredKeys: [] },
  );

  test('has the lengths and constants of noble', () => {
    expect(ours.lengths).toEqual(noble.lengths);
    expect(ours.Point.CURVE()).toEqual(noble.Point.CURVE());
    expect(Object.isFrozen(ours)).toBe(true);
  });

  test('derives the keys of noble', () => {
    const property = fc.property(seed, (given) => {
      const keys = noble.keygen(given);
      expect(ours.keygen(given)).toEqual(keys);
      const { secretKey } = keys;
      expect(ours.getPublicKey(secretKey, false)).toEqual(noble.getPublicKey(secretKey, false));
    });
    const extremes = [0, 255].map((byte) => [new Uint8Array(noble.lengths.seed).fill(byte)]);
    fc.assert(property, { ...RUNS, examples: extremes });
    expect(ours.keygen().secretKey).not.toEqual(ours.keygen().secretKey);
  });

  test('signs the bytes of noble under every option, and verifies them', () => {
    const property = fc.property(seed, bytes(0, 300), options, (given, message, chosen) => {
      const { secretKey, publicKey } = ours.keygen(given);
      const signature = noble.sign(message, secretKey, chosen);
      expect(ours.sign(message, secretKey, chosen)).toEqual(signature);
      expect(ours.verify(signature, message, publicKey, chosen)).toBe(true);
    });
    fc.assert(property, RUNS);
  });

  test('answers as noble does when a bit of the signature, message or key changes', () => {
    const property = fc.property(options, fc.nat(2), fc.nat(1100), (chosen, which, bit) => {
      const { secretKey, publicKey } = random.keys(ours);
      const message = random.bytes(40);
      const parts = [ours.sign(message, secretKey, chosen), message, publicKey];
      parts[which] = flipped(parts[which], bit);
      expect(ours.verify(...parts, chosen)).toBe(noble.verify(...parts, chosen));
    });
    fc.assert(property, RUNS);
  });

  test('recovers the key that noble does, for every recovery id', () => {
    for (let i = 0; i < 4; i++) {
      const { secretKey, publicKey } = random.keys(noble);
      const [message, prehash] = [random.bytes(32), i % 2 === 0];
      const signature = noble.sign(message, secretKey, { format: 'recovered', prehash });
      expect(ours.recoverPublicKey(signature, message, { prehash })).toEqual(publicKey);
      for (const id of [0, 1, 2, 3, 4, 255]) {
        signature[0] = id;
        for (const call of [
          (s) => s.recoverPublicKey(signature, message, { prehash }),
          (s) => s.verify(signature, message, publicKey, { format: 'recovered', prehash }),
        ]) {
          expect(outcome(() => call(ours))).toEqual(outcome(() => call(noble)));
        }
      }
    }
  });

  test('agrees with noble and node:crypto on shared secrets', () => {
    for (let i = 0; i < 8; i++) {
      const [{ secretKey }, { publicKey }] = [random.keys(noble), random.keys(noble)];
      const shared = ours.getSharedSecret(secretKey, publicKey, i % 2 === 0);
      expect(shared).toEqual(noble.getSharedSecret(secretKey, publicKey, i % 2 === 0));
      const ecdh = crypto.createECDH(openssl);
      ecdh.setPrivateKey(secretKey);
      expect(ecdh.computeSecret(publicKey).equals(shared.subarray(1, 1 + secretKey.length))).toBe(
        true,
      );
    }
  });

  test.each(['sha224', 'sha256', 'sha384', 'sha512'])('signs with %s', (other) => {
    const { secretKey, publicKey } = random.keys(noble);
    const keys = keyObjects(name, secretKey);
    const reference = nobleEcdsa(noble.Point, sha2[other]);
    const chosen = { hash: other, format: 'der', lowS: false };
    for (let i = 0; i < 6; i++) {
      const message = random.bytes(37 * i);
      const signature = ours.sign(message, secretKey, chosen);
      expect(signature).toEqual(reference.sign(message, secretKey, chosen));
      expect(crypto.verify(other, message, keys.publicKey, signature)).toBe(true);
      const theirs = crypto.sign(other, message, keys.privateKey);
      expect(ours.verify(theirs, message, publicKey, chosen)).toBe(true);
    }
  });

  test('extraEntropy: true gives a new valid signature each time', () => {
    const { secretKey, publicKey } = random.keys(noble);
    const message = random.bytes(9);
    const signer = ours.createSigner(secretKey);
    const signatures = [
      ours.sign(message, secretKey, { extraEntropy: true }),
      ours.sign(message, secretKey, { extraEntropy: true }),
      ...signer.signBatch([message, message], { extraEntropy: true }),
    ];
    expect(new Set(signatures.map(String)).size).toBe(4);
    for (const signature of signatures)
      expect(noble.verify(signature, message, publicKey)).toBe(true);
  });

  test('Signature converts and recovers as that of noble does', () => {
    const { secretKey } = random.keys(noble);
    const digest = random.bytes(32);
    const signature = noble.sign(digest, secretKey, { format: 'recovered', prehash: false });
    const describeWith = ({ Signature }) => {
      const parsed = Signature.fromBytes(signature, 'recovered');
      const plain = Signature.fromHex(parsed.toHex('der'), 'der');
      return [
        [parsed.r, parsed.s, parsed.recovery, plain.recovery, parsed.hasHighS()],
        ['compact', 'der', 'recovered', undefined].map((format) => parsed.toBytes(format)),
        plain.addRecoveryBit(parsed.recovery).recoverPublicKey(digest).toHex(),
        new Signature(1n, noble.Point.Fn.ORDER - 1n).hasHighS(),
        [
          () => plain.toBytes('recovered'),
          () => plain.recoverPublicKey(digest),
          () => plain.addRecoveryBit(4),
          () => plain.toBytes('raw'),
          () => new Signature(0n, 1n),
          () => new Signature(1n, noble.Point.Fn.ORDER),
          () => new Signature(1, 1),
          () => Signature.fromBytes(signature),
        ].map(outcome),
      ];
    };
    expect(describeWith(ours)).toEqual(describeWith(noble));
  });

  test('hashes as node:crypto does, at every length round a block and in pieces', () => {
    for (const length of [...Array(270).keys(), 16383, 16384, 16385, 100_000]) {
      const message = random.bytes(length);
      const expected = new Uint8Array(crypto.createHash(hash).update(message).digest());
      expect(ours.hash(message)).toEqual(expected);
      const cut = random.integer(length + 1);
      const stream = ours.hash.create().update(message.subarray(0, cut));
      expect(stream.clone().update(message.subarray(cut)).digest()).toEqual(expected);
    }
  });
});
