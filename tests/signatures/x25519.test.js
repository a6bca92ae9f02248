import { createPrivateKey, createPublicKey, diffieHellman } from 'node:crypto';
import { ED25519_TORSION_SUBGROUP, ed25519, x25519 as noble } from '@noble/curves/ed25519.js';
import { harden } from 'splitbase';
import { x25519 } from 'splitbase/ed25519.js';
import { describe, expect, test } from 'vitest';
import { fromHex, littleEndian, seeded } from '../support/random.js';

const P = 2n ** 255n - 19n;
const random = seeded('x25519');
const keys = [0, 255].map((byte) => new Uint8Array(32).fill(byte));
keys.push(...Array.from({ length: 6 }, () => random.bytes(32)));

function nodeSecret(secretKey, publicKey) {
  const der = (prefix, bytes) => ({ key: Buffer.concat([fromHex(prefix), bytes]), format: 'der' });
  return new Uint8Array(
    diffieHellman({
      privateKey: createPrivateKey({
        ...der('302e020100300506032b656e04220420', secretKey),
        type: 'pkcs8',
      }),
      publicKey: createPublicKey({ ...der('302a300506032b656e032100', publicKey), type: 'spki' }),
    }),
  );
}

describe.each([
  ['plain', x25519],
  ['hardened', harden(x25519)],
])('%s', (_, ours) => {
  test("has noble's members, and its keys", () => {
    expect(Object.keys(ours).toSorted()).toEqual(Object.keys(noble).toSorted());
    expect([ours.GuBytes, ours.lengths]).toEqual([noble.GuBytes, noble.lengths]);
    for (const key of keys) {
      expect(ours.keygen(key)).toEqual({ secretKey: key, publicKey: noble.getPublicKey(key) });
      expect(ours.scalarMultBase(key)).toEqual(ours.scalarMult(key, ours.GuBytes));
    }
  });

  // Half of all u lie on the twist. The top bit is ignored, and a u of p or more is reduced.
  test('agrees with node:crypto on the curve, on its twist and past p', () => {
    const peers = [2n, 3n, 9n, P - 2n, P + 2n, P + 18n, 2n ** 255n + 9n, 2n ** 256n - 1n].map(
      littleEndian,
    );
    peers.push(...Array.from({ length: 24 }, () => random.bytes(32)));
    for (const key of keys) {
      for (const peer of peers)
        expect(ours.getSharedSecret(key, peer)).toEqual(nodeSecret(key, peer));
    }
  });

  test('refuses every u of small order, as noble does', () => {
    const { Fp } = ed25519.Point;
    const fromEdwards = ED25519_TORSION_SUBGROUP.map((hex) => ed25519.Point.fromHex(hex).y)
      .filter((y) => y !== 1n)
      .map((y) => Fp.div(1n + y, Fp.create(1n - y)));
    for (const u of [...fromEdwards, P - 1n, P, P + 1n].flatMap((u) => [u, u + 2n ** 255n])) {
      expect(() => noble.getSharedSecret(keys[2], littleEndian(u))).toThrow(/invalid/);
      expect(() => ours.getSharedSecret(keys[2], littleEndian(u))).toThrow(/small order/);
    }
  });

  test('names a bad argument, and changes none', () => {
    const [key, peer] = [keys[1].slice(), keys[1].slice()];
    expect(() => ours.getPublicKey(key.subarray(1))).toThrow(/^secretKey must be 32 bytes/);
    expect(() => ours.getSharedSecret(key, 'text')).toThrow(/^publicKey must be a Uint8Array/);
    ours.getSharedSecret(key, peer);
    expect([key, peer]).toEqual([keys[1], keys[1]]);
  });
});
