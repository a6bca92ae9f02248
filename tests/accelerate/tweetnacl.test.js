import { ed25519 } from '@noble/curves/ed25519.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tweetnacl } from '../../accelerate/libraries/tweetnacl/index.ts';
import { flipped } from '../support/outcome.js';
import { littleEndian, toBigint } from '../support/random.js';
import { torsionCases } from '../support/torsion.js';
import { bytesOf, disguise, mostly, oneOf } from './support/arguments.js';
import { callsDuring, describeVersions } from './support/differential.js';

const { p, n } = ed25519.Point.CURVE();
const withPublicHalf = (seed) => Uint8Array.of(...seed, ...ed25519.getPublicKey(seed));
const [seed, text] = [new Uint8Array(32).fill(1), new Uint8Array(5)];

// Of small order, or not reduced, or with the top bit that X25519 ignores.
const ODD_PEERS = [
  0n,
  1n,
  p - 1n,
  p,
  p + 1n,
  p + 9n,
  2n ** 255n,
  2n ** 255n + 9n,
  2n ** 256n - 1n,
  325606250916557431795983626356110631294008115727848805560023387167927233504n,
  39382357235489614581723060781553021112529911719440698176882885853963445705823n,
].map(littleEndian);

const message = bytesOf(0, 200);

describeVersions(tweetnacl, ({ version, load }) => {
  // The plain file is ten times as slow, and has the same edits.
  describe.each([
    ['nacl-fast.js', 16],
    ['nacl.js', 1],
  ])('%s', (file, runs) => {
    test('valid calls reach splitbase', () => {
      const { sign, box, scalarMult } = load(file).fast;
      const calls = callsDuring(() => {
        const { secretKey, publicKey } = sign.keyPair();
        expect(sign.detached.verify(text, sign.detached(text, secretKey), publicKey)).toBe(true);
        box.before(scalarMult.base(seed), seed);
      });
      expect(calls).toEqual([
        'crypto_sign_keypair',
        ...(version === '1.0.3' ? ['crypto_sign'] : []),
        'crypto_sign_open',
        'crypto_scalarmult_base',
        'crypto_scalarmult',
      ]);
    });

    test('keys, from a seed and from a generator that the app sets', () =>
      load(file).sameForAll(
        { seed: bytesOf(32), as: disguise },
        (nacl, { seed, as }) => {
          nacl.setPRNG((out) => out.set(seed));
          return [nacl.sign.keyPair(), nacl.box.keyPair(), nacl.sign.keyPair.fromSeed(as(seed))];
        },
        runs / 2,
      ));

    test('signing, with the right public half or a wrong one', () =>
      load(file).sameForAll(
        { seed: bytesOf(32), message, keyAs: disguise, messageAs: disguise },
        (nacl, { seed, message, keyAs, messageAs }) =>
          nacl.sign(messageAs(message), keyAs(withPublicHalf(seed))),
        runs,
      ));

    test('verifying and opening', () =>
      load(file).sameForAll(
        { seed: bytesOf(32), message, keyAs: disguise, signedAs: disguise },
        (nacl, { seed, message, keyAs, signedAs }) => {
          const [signature, key] = [ed25519.sign(message, seed), ed25519.getPublicKey(seed)];
          return [
            nacl.sign.open(signedAs(Uint8Array.of(...signature, ...message)), keyAs(key)),
            nacl.sign.detached.verify(message, signedAs(signature), keyAs(key)),
          ];
        },
        runs,
      ));

    test('agreeing on keys', () =>
      load(file).sameForAll(
        { seed: bytesOf(32), peer: mostly(bytesOf(32), oneOf(...ODD_PEERS), 2), as: disguise },
        (nacl, { seed, peer, as }) => [
          nacl.box(text, new Uint8Array(24), peer, seed),
          nacl.scalarMult(as(seed), peer),
        ],
        runs,
      ));
  });

  const pair = () => load('nacl-fast.js');
  const verdict = ({ sign }, { message, signature, publicKey }) =>
    sign.detached.verify(message, signature, publicKey);

  test('keys and commitments outside the subgroup, or not canonical', async () => {
    const cases = [
      [0n, 0n],
      [0n, 5n],
      [7n, 0n],
      [7n, 5n],
    ].flatMap(([secret, nonce]) => torsionCases(secret, nonce, text));
    // The library takes long over each, so a version gets a third of those that we accept, and a few more.
    const accepted = cases.filter((item) => verdict(pair().fast, item));
    expect(accepted.length).toBeGreaterThan(20);
    const isSampled = (item, i) =>
      i % (accepted.includes(item) ? 3 : 17) === Number(version.at(-1)) % 3;
    const sample = cases.filter(isSampled);
    await pair().same((nacl) => sample.map((item) => verdict(nacl, item)));
  });

  test('an S that is not reduced is accepted', async () => {
    const signature = ed25519.sign(text, seed);
    signature.set(littleEndian(toBigint(signature.slice(32).reverse()) + n), 32);
    const item = { message: text, signature, publicKey: ed25519.getPublicKey(seed) };
    expect([verdict(pair().stock, item), verdict(pair().fast, item)]).toEqual([true, true]);
  });

  test('a wrong public half is signed with', () =>
    pair().same((nacl) => nacl.sign.detached(text, flipped(withPublicHalf(seed), 300))));

  test('every odd peer', () =>
    pair().same((nacl) => ODD_PEERS.map((peer) => nacl.scalarMult(seed, peer))));

  test('a key pair whose halves overlap', () =>
    pair().same(({ lowlevel }) => {
      const secretKey = withPublicHalf(seed);
      lowlevel.crypto_sign_keypair(secretKey.subarray(16, 48), secretKey, true);
      return secretKey;
    }));

  test('the low-level calls leave the same bytes, in arrays of any kind, apart or overlapping', () =>
    pair().sameForAll(
      {
        Kind: mostly(fc.constant(Uint8Array), oneOf(Array, Float64Array)),
        overlaps: fc.boolean(),
        spare: oneOf(0, 0, 3),
        bit: mostly(fc.constant(undefined), fc.nat(700), 1),
        message: bytesOf(0, 90),
      },
      ({ lowlevel }, { Kind, overlaps, spare, bit, message }) => {
        const secretKey = withPublicHalf(seed);
        const room = () => Kind.from(new Uint8Array(64 + message.length + spare).fill(9));
        const signed = room();
        const input = overlaps && signed.subarray ? signed.subarray(0, message.length) : message;
        const length = lowlevel.crypto_sign(signed, input, message.length, Kind.from(secretKey));
        const opened = overlaps ? signed : room();
        const key = secretKey.slice(32);
        if (bit !== undefined) (bit & 1 ? key : signed)[bit % 32] ^= 1;
        return [length, lowlevel.crypto_sign_open(opened, signed, length, key), signed, opened];
      },
      version === '1.0.3' ? 24 : 4,
    ));
});
