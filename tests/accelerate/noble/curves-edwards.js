// Ed25519, X25519 and ristretto255 in @noble/curves.
import fc from 'fast-check';
import { ed25519, ristretto255 } from 'splitbase/ed25519.js';
import { expect, test } from 'vitest';
import { ristretto } from '../../../accelerate/libraries/noble-curves/ristretto.ts';
import { INVALID_VALUE } from '../../../accelerate/runtime/patch.ts';
import { bytesOf, disguise, flag, mostly, oneOf, optionsOf } from '../support/arguments.js';
import { classOf, testPoints } from './curves-points.js';
import { coordinatesOf, ed25519Signed, scalarOf, x25519Coordinate } from './inputs.js';
import { expectAnswered, unscaled } from './outcomes.js';

const options = optionsOf({
  zip215: flag,
  context: mostly(fc.constant(undefined), oneOf(new Uint8Array(0), Uint8Array.of(1), '', null)),
});
const scheme = mostly(fc.constant('ed25519'), oneOf('ed25519ctx', 'ed25519ph'), 12);
const as = fc.tuple(disguise, disguise, disguise);

export function testEdwards(suite) {
  const { pair, effort } = suite;

  test('the schemes run on splitbase', async () => {
    const { ed25519: eddsa, x25519 } = pair().fast;
    const key = new Uint8Array(32).fill(7);
    const { BASE } = classOf(eddsa);
    const run = () => eddsa.verify(eddsa.sign(key, key), key, eddsa.getPublicKey(key));
    await expectAnswered(run, 'getPublicKey', 'sign', 'verify');
    await expectAnswered(
      () => x25519.getSharedSecret(key, x25519.getPublicKey(key)),
      'scalarMult',
      'scalarMultBase',
    );
    await expectAnswered(() => BASE.isTorsionFree(), 'isTorsionFree');
    await expectAnswered(() => BASE.constructor.fromHex(BASE.toHex()), 'pow_2_252_3');
  });

  test('sign', () =>
    pair().sameForAll(
      { scheme, key: bytesOf(32), message: bytesOf(0, 70), as, options },
      (library, { scheme, key, message, as, options }) => [
        library[scheme].sign(as[0](message), as[1](key), options),
        library[scheme].getPublicKey(as[2](key)),
      ],
      20 * effort,
    ));

  test('verify', () =>
    pair().sameForAll(
      { scheme, signed: ed25519Signed, as: mostly(fc.constant([]), as, 1), options },
      (library, { scheme, signed, as, options }) =>
        library[scheme].verify(
          ...Object.values(signed).map((bytes, i) => (as[i] ? as[i](bytes) : bytes)),
          options,
        ),
      40 * effort,
    ));

  test('x25519', () =>
    pair().sameForAll(
      { key: bytesOf(32), u: mostly(x25519Coordinate, fc.constant(undefined), 3), as },
      ({ x25519 }, { key, u, as }) =>
        u ? x25519.getSharedSecret(as[0](key), as[1](u)) : x25519.getPublicKey(as[0](key)),
      20 * effort,
    ));

  const ristrettoOf = (library) => library.ristretto255?.Point ?? library.RistrettoPoint;
  const encode = (element) => (element.toBytes ?? element.toRawBytes).call(element);
  const decode = (Point, bytes) => (Point.fromBytes ?? Point.fromHex).call(Point, bytes);

  test('ristretto255', async () => {
    const Fast = ristrettoOf(pair().fast);
    await expectAnswered(() => decode(Fast, encode(Fast.BASE)), 'encode', 'decode');
    await pair().sameForAll(
      { point: coordinatesOf(ed25519), as: fc.oneof(disguise, fc.constant(undefined)) },
      (library, { point, as }) => {
        const Point = ristrettoOf(library);
        const bytes = encode(new Point(new (classOf(library.ed25519))(...point)));
        return as ? decode(Point, as(bytes)) : bytes;
      },
      20 * effort,
    );
    await pair().sameForAll(
      { seed: bytesOf(64), scalar: scalarOf(ed25519), as: disguise },
      (library, { seed, scalar, as }) => {
        const Point = ristrettoOf(library);
        const element = (library.ristretto255_hasher?.deriveToCurve ?? Point.hashToCurve)(as(seed));
        return [unscaled(element.ep), element.multiply(scalar)];
      },
      4 * effort,
    );
  });

  test('a RangeError in decoding ristretto255 is a refusal only for a bad encoding', () => {
    const { attempts } = ristretto({ Point: ristrettoOf(pair().stock) });
    const bytes = new Uint8Array(32).fill(255);
    expect(attempts(ristretto255, ed25519).decode(bytes)).toBe(INVALID_VALUE);
    const overflowing = { Point: { fromBytes: () => new Uint8Array(-1) } };
    expect(() => attempts(overflowing, ed25519).decode(bytes)).toThrow(RangeError);
  });

  testPoints('ed25519', ed25519, suite);
}
