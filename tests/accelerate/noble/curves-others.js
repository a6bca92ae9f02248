// What must stay the library's own in @noble/curves, and the protocols that it builds on points.
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { sha3_256, sha3_512 } from '@noble/hashes/sha3.js';
import { hmac } from '@noble/hashes/hmac.js';
import { expect, test } from 'vitest';
import { seeded } from '../../support/random.js';
import { callsDuring } from '../support/differential.js';
import { classOf } from './curves-points.js';
import { expectAnswered } from './outcomes.js';

const KEY = new Uint8Array(32).fill(7);
const MESSAGE = new Uint8Array(32).fill(9);

function clamp(bytes) {
  bytes[0] &= 248;
  bytes[31] = (bytes[31] & 127) | 64;
  return bytes;
}

/** P-256 or Ed25519, with some of its definition changed. */
function redefined(library, name, changes, from) {
  const { CURVE, Point } = library[name];
  if (!from('2.0.0')) {
    return (name === 'ed25519' ? library.twistedEdwards : library.weierstrass)({
      ...CURVE,
      ...changes,
    });
  }
  const { hash = name === 'ed25519' ? sha512 : sha256, Gy, ...options } = changes;
  const [makeClass, makeScheme] =
    name === 'ed25519' ? [library.edwards, library.eddsa] : [library.weierstrass, library.ecdsa];
  return makeScheme(Gy ? makeClass({ ...Point.CURVE(), Gy }) : Point, hash, options);
}

export function testOwnCurves({ pair, from }) {
  const sameScheme = (name, changes) =>
    pair().same((library) => {
      const scheme = redefined(library, name, changes(library), from);
      const [signature, publicKey] = [scheme.sign(MESSAGE, KEY), scheme.getPublicKey(KEY)];
      return [signature, publicKey, scheme.verify(signature, MESSAGE, publicKey)];
    });
  const hmacOf =
    (hash) =>
    (key, ...parts) =>
      hmac(hash, key, Buffer.concat(parts));

  test('another hash', async () => {
    await sameScheme('p256', () => ({ hash: sha3_256, hmac: hmacOf(sha3_256) }));
    await sameScheme('ed25519', () => ({ hash: sha3_512 }));
  });

  test('an HMAC that reads only the first part of a message', () =>
    sameScheme('p256', () => ({ hmac: (key, first) => hmac(sha256, key, first) })));

  test('a clamping that moves bytes', () =>
    sameScheme('ed25519', () => ({ adjustScalarBytes: (bytes) => clamp(bytes.reverse()) })));

  test.runIf(from('2.0.0'))('a big-endian S', () =>
    pair().same(({ edwards, eddsa, ed25519, Field }) => {
      const curve = ed25519.Point.CURVE();
      const Point = edwards(curve, { Fn: Field(curve.n) });
      return eddsa(Point, sha512, { adjustScalarBytes: clamp }).sign(MESSAGE, KEY);
    }),
  );

  test.runIf(from('2.0.0'))('options that the app changes after it has made a scheme', async () => {
    function signAfterReuse(makeScheme, Point, hash, option, value) {
      const options = { [option]: value, ...(option === 'domain' && { adjustScalarBytes: clamp }) };
      const scheme = makeScheme(Point, hash, options);
      delete options[option];
      return scheme.sign(MESSAGE, KEY);
    }
    await pair().same(({ ecdsa, p256 }) =>
      signAfterReuse(ecdsa, p256.Point, sha256, 'bits2int', (bytes) => 1n + BigInt(bytes[0])),
    );
    await pair().same(({ eddsa, ed25519 }) =>
      signAfterReuse(eddsa, ed25519.Point, sha512, 'domain', (data) => Uint8Array.of(1, ...data)),
    );
  });

  test('another generator', () =>
    sameScheme('p256', ({ p256 }) => ({ Gy: classOf(p256).BASE.negate().y })));

  test.runIf(from('2.0.0'))('another reading of the digest, or of the secret', async () => {
    await sameScheme('p256', () => ({ bits2int_modN: () => 5n }));
    await sameScheme('p256', () => ({ hash: sha384 }));
    await sameScheme('ed25519', () => ({ adjustScalarBytes: (bytes) => bytes }));
  });

  test.runIf(from('2.0.0'))('another encoding', () =>
    pair().same(({ weierstrass, ecdsa, p256 }) => {
      const toBytes = (_, point) => p256.Point.Fp.toBytes(point.y);
      return ecdsa(weierstrass(p256.Point.CURVE(), { toBytes }), sha256).getPublicKey(KEY);
    }),
  );
}

function voprf({ voprf: protocol }) {
  const { bytes: rng } = seeded('voprf');
  const { secretKey, publicKey } = protocol.deriveKeyPair(KEY, MESSAGE);
  const { blind, blinded } = protocol.blind(MESSAGE, rng);
  const { evaluated, proof } = protocol.blindEvaluate(secretKey, publicKey, blinded, rng);
  return [proof, protocol.finalize(MESSAGE, blind, evaluated, blinded, publicKey, proof)];
}

function frost(protocol) {
  const { bytes: rng } = seeded('frost');
  const dealt = protocol.trustedDealer({ min: 2, max: 2 }, undefined, undefined, rng);
  const shares = Object.values(dealt.secretShares);
  const rounds = shares.map((share) => protocol.commit(share, rng));
  const commitments = rounds.map((round) => round.commitments);
  const signed = shares.map((share, i) => [
    share.identifier,
    protocol.signShare(share, dealt.public, rounds[i].nonces, commitments, MESSAGE),
  ]);
  const signature = protocol.aggregate(
    dealt.public,
    commitments,
    MESSAGE,
    Object.fromEntries(signed),
  );
  return () => [signature, protocol.verify(signature, MESSAGE, dealt.public.commitments[0])];
}

export function testOthers({ pair, load, from, has }) {
  test('the exports have the same names, lengths and frozenness', () =>
    pair().same((library) => [
      Object.keys(library),
      ...['secp256k1', 'schnorr', 'ed25519', 'x25519'].map((name) => [
        Object.isFrozen(library[name]),
        Object.values(library[name]).filter((member) => typeof member === 'function'),
      ]),
      ...['secp256k1', 'ed25519'].map((name) =>
        Object.getOwnPropertyDescriptors(classOf(library[name]).prototype),
      ),
    ]));

  test.runIf(from('2.0.0'))('no call on Ed448 is answered', async () => {
    const { fast, same } = load('ed448');
    const run = ({ x448 }) =>
      x448.getSharedSecret(new Uint8Array(56).fill(7), new Uint8Array(56).fill(9));
    await same(run);
    expect(callsDuring(() => run(fast)).filter((call) => !call.includes(':'))).toEqual([]);
  });

  test.runIf(from('2.0.0'))('VOPRF', async () => {
    await pair().same((library) => voprf(library.ristretto255_oprf));
    await pair().same((library) => voprf(library.p256_oprf));
  });

  test.runIf(has('abstract/frost'))('FROST', async () => {
    await pair().same((library) => frost(library.ed25519_FROST)());
    await expectAnswered(frost(pair().fast.ed25519_FROST), 'isTorsionFree');
  });
}
