// ECDSA, ECDH and BIP-340 in @noble/curves.
import fc from 'fast-check';
import { p256, p384, p521 } from 'splitbase/nist.js';
import { schnorr, secp256k1 } from 'splitbase/secp256k1.js';
import { test } from 'vitest';
import { bytesOf, disguise, flag, mostly, oneOf, optionsOf } from '../support/arguments.js';
import { classOf, testPoints } from './curves-points.js';
import { digestOf, scalarOf, secretKeyOf } from './inputs.js';
import { expectAnswered, unscaled } from './outcomes.js';

const TWINS = { secp256k1, p256, p384, p521 };
const FORMATS = ['compact', 'recovered', 'der'];

const options = optionsOf(
  {
    prehash: flag,
    lowS: flag,
    format: mostly(oneOf(...FORMATS, undefined), oneOf('js', null, 1)),
    extraEntropy: mostly(fc.oneof(oneOf(false, undefined), bytesOf(0, 70)), oneOf(null, 'ab', 1)),
    hash: oneOf(undefined, 'sha512'),
  },
  [{ recovered: true }, { canonical: true }, { strict: true }],
);

export function testWeierstrass(name, suite) {
  const { pair, from, effort } = suite;
  const twin = TWINS[name];
  const [key, digest] = [secretKeyOf(twin), digestOf(twin)];

  test('the scheme runs on splitbase', async () => {
    const scheme = pair().fast[name];
    const { secretKey, publicKey } = twin.keygen(new Uint8Array(twin.lengths.seed).fill(7));
    const message = new Uint8Array(32).fill(9);
    const signature = scheme.sign(message, secretKey);
    const { r, s } = twin.Signature.fromBytes(twin.sign(message, secretKey));
    const root = name === 'secp256k1' ? 'sqrt' : 'pow';
    await expectAnswered(() => scheme.getPublicKey(secretKey), 'getPublicKey');
    await expectAnswered(() => scheme.getSharedSecret(secretKey, publicKey), 'getSharedSecret');
    await expectAnswered(() => scheme.sign(message, secretKey), 'sign');
    await expectAnswered(() => scheme.verify(signature, message, publicKey), 'verify', root);
    await expectAnswered(() => new scheme.Signature(r, s, 1).recoverPublicKey(message), 'recover');
  });

  test('keys', () =>
    pair().sameForAll(
      {
        key,
        peer: key,
        as: disguise,
        peerAs: disguise,
        isCompressed: flag,
        isShort: fc.boolean(),
        agrees: fc.boolean(),
      },
      (library, { key, peer, as, peerAs, isCompressed, isShort, agrees }) =>
        agrees
          ? library[name].getSharedSecret(
              as(key),
              peerAs(twin.getPublicKey(peer, isShort)),
              isCompressed,
            )
          : library[name].getPublicKey(as(key), isCompressed),
      14 * effort,
    ));

  test.runIf(name !== 'secp256k1')('the points whose x is 0, as a peer or a result', async () => {
    const { Point } = twin;
    const odd = Point.fromBytes(Uint8Array.of(3, ...new Uint8Array(Point.Fp.BYTES)));
    const peers = [odd.toBytes(), odd.toBytes(false), odd.multiply(Point.Fn.inv(2n)).toBytes()];
    for (const peer of peers) {
      await pair().same((library) => library[name].getSharedSecret(Point.Fn.toBytes(2n), peer));
    }
  });

  test('sign', () =>
    pair().sameForAll(
      { key, digest, as: disguise, digestAs: disguise, options },
      (library, input) =>
        library[name].sign(input.digestAs(input.digest), input.as(input.key), input.options),
      30 * effort,
    ));

  test('verify', () =>
    pair().sameForAll(
      {
        key,
        digest,
        options,
        as: fc.tuple(disguise, disguise, disguise),
        format: mostly(fc.constant(undefined), oneOf(...FORMATS, 'object'), 3),
        isShort: fc.boolean(),
      },
      (library, { key, digest, options, as, format, isShort }) => {
        const { prehash = from('2.0.0'), format: asked } = options ?? {};
        const made = twin.sign(digest, key, {
          prehash: !!prehash,
          lowS: false,
          format: 'recovered',
        });
        const parsed = twin.Signature.fromBytes(made, 'recovered');
        const signature =
          format === 'object'
            ? new library[name].Signature(parsed.r, parsed.s)
            : as[0](parsed.toBytes(format ?? (FORMATS.includes(asked) ? asked : 'compact')));
        return library[name].verify(
          signature,
          as[1](digest),
          as[2](twin.getPublicKey(key, isShort)),
          options,
        );
      },
      24 * effort,
    ));

  test('recoverPublicKey', () =>
    pair().sameForAll(
      {
        r: scalarOf(twin),
        s: scalarOf(twin),
        id: mostly(oneOf(0, 1), oneOf(2, 3, 4, undefined, '1'), 3),
        digest,
        as: disguise,
      },
      (library, { r, s, id, digest, as }) =>
        unscaled(new library[name].Signature(r, s, id).recoverPublicKey(as(digest))),
      16 * effort,
    ));

  test('a signature that recovers the identity', () =>
    pair().same((library) => {
      const { Fn, Fp, BASE } = twin.Point;
      const digest = Fn.toBytes(5n << BigInt(8 * Fn.BYTES - Fn.BITS));
      const id = Number(Fp.isOdd(BASE.y));
      return new library[name].Signature(BASE.x, 5n, id).recoverPublicKey(digest);
    }));

  test('decoding', () =>
    pair().sameForAll(
      { x: bytesOf(twin.Point.Fp.BYTES - 1), prefix: oneOf(2, 3), as: disguise },
      (library, { x, prefix, as }) => {
        const Point = classOf(library[name]);
        return (Point.fromBytes ?? Point.fromHex)(as(Uint8Array.of(prefix, 0, ...x)));
      },
      10 * effort,
    ));

  testPoints(name, twin, suite);
}

export function testSchnorr({ pair, effort }) {
  const model = {
    key: secretKeyOf(schnorr),
    message: bytesOf(0, 70),
    aux: bytesOf(32),
    as: fc.tuple(disguise, disguise, disguise),
  };

  test('it runs on splitbase', async () => {
    const scheme = pair().fast.schnorr;
    const key = new Uint8Array(32).fill(7);
    const run = () => scheme.verify(scheme.sign(key, key), key, scheme.getPublicKey(key));
    await expectAnswered(run, 'getPublicKey', 'sign', 'verify');
  });

  test('getPublicKey', () =>
    pair().sameForAll(
      model,
      (library, { key, as }) => library.schnorr.getPublicKey(as[0](key)),
      8 * effort,
    ));

  test('sign', () =>
    pair().sameForAll(
      model,
      (library, { key, message, aux, as }) =>
        library.schnorr.sign(as[0](message), as[1](key), as[2](aux) ?? null),
      10 * effort,
    ));

  test('verify', () =>
    pair().sameForAll(
      model,
      (library, { key, message, aux, as }) =>
        library.schnorr.verify(
          as[0](schnorr.sign(message, key, aux)),
          as[1](message),
          as[2](schnorr.getPublicKey(key)),
        ),
      14 * effort,
    ));
}
