// Inputs for the noble libraries. splitbase makes them, as it is quick; only the stock library judges.
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { ed25519 } from 'splitbase/ed25519.js';
import { fromHex, littleEndian, toBigint, toBytes } from '../../support/random.js';
import { bytesOf, mostly, oneOf } from '../support/arguments.js';

/** Mostly random and in range. Otherwise at an edge: of the range, of a window, or of a refusal. */
export function scalarOf({ Point: { Fn } }) {
  const n = Fn.ORDER;
  const edges = [0n, 1n, 2n, 31n, 32n, 2n ** 64n, 2n ** 128n, n >> 1n, n - 1n];
  return mostly(
    bytesOf(Fn.BYTES + 8).map((bytes) => toBigint(bytes) % n),
    fc.oneof(oneOf(...edges), oneOf(n, n + 1n, -1n, 77, '77', undefined, new Uint8Array(Fn.BYTES))),
    2,
  );
}

export const secretKeyOf = ({ Point: { Fn } }) =>
  mostly(
    bytesOf(Fn.BYTES + 8).map((bytes) => (toBigint(bytes) % (Fn.ORDER - 1n)) + 1n),
    oneOf(1n, Fn.ORDER - 1n),
  ).map((scalar) => toBytes(scalar, Fn.BYTES));

/** Mostly as long as the curve's numbers. */
export const digestOf = ({ Point: { Fn } }) =>
  mostly(
    bytesOf(Fn.BYTES),
    fc.oneof(bytesOf(0, 70), oneOf(...[0n, Fn.ORDER].map((h) => toBytes(h, Fn.BYTES)))),
    2,
  );

const { Point } = ed25519;
const { Fp, Fn } = Point;

const ORDER_EIGHT = Point.fromHex(
  'c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a',
);
export const TORSION = [Point.ZERO];
while (TORSION.length < 8) TORSION.push(TORSION.at(-1).add(ORDER_EIGHT));

/** Each encoding of a point of small order, and those of y from p up, with either sign. */
const ODD_ENCODINGS = [
  ...TORSION.map((point) => point.toBytes()),
  ...[1n, Fp.ORDER - 1n].map((y) => littleEndian(y + 2n ** 255n)),
  ...[0n, 1n, 3n, 4n, 18n].flatMap((y) =>
    [0n, 2n ** 255n].map((x) => littleEndian(Fp.ORDER + y + x)),
  ),
];

const challenge = (...parts) =>
  toBigint(
    parts
      .reduce((hash, part) => hash.update(part), createHash('sha512'))
      .digest()
      .reverse(),
  );

/** Valid with the cofactor, with a key and an R that may have torsion, or be nothing else. */
function craft({ secret, nonce, message, keyTorsion, nonceTorsion, oddKey, oddR, extraOrders }) {
  const [a, r] = [oddKey ? 0n : secret, oddR ? 0n : nonce];
  const encode = (scalar, torsion) => Point.BASE.multiplyUnsafe(scalar).add(torsion).toBytes();
  const publicKey = oddKey ?? encode(a, keyTorsion);
  const R = oddR ?? encode(r, nonceTorsion);
  const s = Fn.create(r + challenge(R, publicKey, message) * a) + extraOrders * Fn.ORDER;
  return { signature: Uint8Array.of(...R, ...littleEndian(s)), message, publicKey };
}

const fullScalar = bytesOf(40).map((bytes) => toBigint(bytes) % Fn.ORDER);
const torsion = mostly(fc.constant(Point.ZERO), oneOf(...TORSION), 1);
const odd = mostly(fc.constant(undefined), oneOf(...ODD_ENCODINGS), 3);

export const ed25519Signed = fc
  .record({
    secret: fullScalar,
    nonce: fullScalar,
    message: bytesOf(0, 40),
    keyTorsion: torsion,
    nonceTorsion: torsion,
    oddKey: odd,
    oddR: odd,
    extraOrders: mostly(fc.constant(0n), fc.constant(1n)),
  })
  .map(craft);

/** Random, of small order on the curve or its twist, or not canonical. */
export const x25519Coordinate = mostly(
  bytesOf(32),
  oneOf(
    ...[0n, 1n, 9n, 2n ** 255n + 9n].map(littleEndian),
    ...[-1n, 0n, 1n, 9n].map((u) => littleEndian(Fp.ORDER + u)),
    fromHex('e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800'),
    fromHex('5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f11d7'),
  ),
  1,
);

/** Coordinates: mostly of a point, with any Z. Otherwise of the identity, or of no point. */
export function coordinatesOf(twin) {
  const { BASE, Fp: F, Fn: N } = twin.Point;
  const isEdwards = twin === ed25519;
  const number = (modulus) => bytesOf(70).map((bytes) => (toBigint(bytes) % (modulus - 1n)) + 1n);
  const model = {
    scalar: mostly(number(N.ORDER), oneOf(0n, 1n, 1n), 2),
    offset: isEdwards ? torsion : fc.constant(twin.Point.ZERO),
    z: fc.oneof(fc.constant(1n), number(F.ORDER)),
    damaged: mostly(fc.constant(-1), fc.nat(isEdwards ? 3 : 2)),
  };
  return fc.record(model).map(({ scalar, offset, z, damaged }) => {
    const { x, y } = BASE.multiplyUnsafe(scalar).add(offset).toAffine();
    const affine = isEdwards ? [x, y, 1n, x * y] : y ? [x, y, 1n] : [0n, 1n, 0n];
    return affine.map((value, i) => F.create(value * z + (i === damaged ? 1n : 0n)));
  });
}
