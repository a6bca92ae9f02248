import { describe, expect, test } from 'vitest';
import { edgeScalars } from '../support/groups.js';
import { outcome } from '../support/outcome.js';
import { seeded } from '../support/random.js';
import { GROUPS } from '../support/schemes.js';

describe.each(GROUPS)('$name', ({ name, ours, noble }) => {
  const random = seeded(name);
  const { p, n } = noble.Point.CURVE();
  const k = random.below(n);
  const plain = (value) => value?.toAffine?.() ?? value;
  const expectAlike = (compute) => {
    const resultsOf = ({ Point }) => compute(Point).map((call) => plain(outcome(call)));
    expect(resultsOf(ours)).toEqual(resultsOf(noble));
  };
  const somePoints = ({ BASE, ZERO }) => [ZERO, BASE, BASE.negate(), BASE.multiply(k)];

  test('adds operands that are distinct, equal, opposite or the identity', () => {
    expectAlike((Point) =>
      somePoints(Point).flatMap((a) =>
        somePoints(Point).flatMap((b) => [() => a.add(b), () => a.subtract(b), () => a.equals(b)]),
      ),
    );
  });

  test('has the unary methods of noble', () => {
    const methods = 'double negate is0 toHex toBytes toString assertValidity isTorsionFree';
    expectAlike((Point) =>
      somePoints(Point).flatMap((a) => [
        ...`${methods} isSmallOrder clearCofactor`.split(' ').map((method) => () => a[method]()),
        () => [a.x, a.y],
        () => a.hasEvenY(),
        () => Point.fromHex(a.toHex(name === 'ed25519')),
        () => Point.fromAffine(a.toAffine()),
      ]),
    );
  });

  test('multiplies by every edge scalar, with and without a table', () => {
    const reference = noble.Point.BASE.multiply(k).precompute(6);
    const point = ours.Point.fromAffine(reference.toAffine());
    const tabled = ours.Point.fromAffine(reference.toAffine()).precompute(5, false);
    for (const scalar of edgeScalars(n).filter(Boolean)) {
      const expected = reference.multiplyUnsafe(scalar).toAffine();
      expect(point.multiply(scalar).toAffine()).toEqual(expected);
      expect(point.multiplyUnsafe(scalar).toAffine()).toEqual(expected);
      expect(tabled.multiply(scalar).toAffine()).toEqual(expected);
      const fromBase = noble.Point.BASE.multiplyUnsafe(scalar).toAffine();
      expect(ours.Point.BASE.multiply(scalar).toAffine()).toEqual(fromBase);
      expect(ours.Point.BASE.multiplyUnsafe(scalar).toAffine()).toEqual(fromBase);
    }
  });

  test('takes and refuses the scalars and points that noble does', () => {
    expectAlike((Point) => [
      ...somePoints(Point).flatMap((a) =>
        [0n, 1n, n - 1n, n, -1n, 5, '5'].flatMap((scalar) => [
          () => a.multiply(scalar),
          () => a.multiplyUnsafe(scalar),
          () => a.mulAddUnsafe(scalar, Point.BASE, 1n),
        ]),
      ),
      () => Point.BASE.add({ x: 1n, y: 2n }),
      () => Point.fromAffine({ x: 1n, y: 5n }).assertValidity(),
      () => Point.fromAffine({ x: -1n, y: 5n }),
      () => Point.fromAffine(Point.BASE),
      () => Point.fromHex('0x02'),
    ]);
  });

  test('takes projective coordinates', () => {
    const { x, y } = noble.Point.BASE.toAffine();
    expectAlike((Point) => {
      const scaled = new Point((x * k) % p, (y * k) % p, k, (x * y * k) % p);
      return [() => scaled, () => scaled.equals(Point.BASE), () => scaled.multiply(k)];
    });
  });

  test('refuses arithmetic off the curve, and points of another library', () => {
    const stray = ours.Point.fromAffine({ x: 1n, y: 5n });
    expect(() => stray.multiply(k)).toThrow(`must be a point on ${name}`);
    expect(() => stray.add(ours.Point.BASE)).toThrow(RangeError);
    expect(() => ours.Point.BASE.add(noble.Point.BASE)).toThrow(TypeError);
  });

  test.each(['Fp', 'Fn'])('%s computes as that of noble does', (key) => {
    const [a, b] = [random.below(n), random.below(n)];
    expectAlike(({ [key]: F }) => [
      ...'ORDER BITS BYTES isLE ZERO ONE'.split(' ').map((constant) => () => F[constant]),
      ...'add sub mul div pow eql addN subN mulN'.split(' ').map((op) => () => F[op](a, b)),
      ...'neg sqr inv create is0 isOdd isValid isValidNot0 toBytes'
        .split(' ')
        .flatMap((op) => [() => F[op](a), () => F[op](0n)]),
      () => F.create(-a),
      () => F.sqr(F.sqrt(F.sqr(a))),
      ...[2n, 3n, 5n, 7n].map((small) => () => F.sqr(F.sqrt(small))),
      () => F.invertBatch([a, 0n, b]),
      () => F.fromBytes(F.toBytes(a)),
      () => F.fromBytes(new Uint8Array(F.BYTES).fill(255)),
    ]);
  });

  test.each(['Fp', 'Fn'])('%s inverts, raises and roots numbers at the edges', (key) => {
    const [own, theirs] = [ours.Point[key], noble.Point[key]];
    const edges = edgeScalars(own.ORDER).filter((value, i) => value && (i < 8 || i % 13 === 0));
    const exponents = [
      0n,
      1n,
      2n,
      3n,
      4n,
      5n,
      2n ** 64n - 1n,
      2n ** 64n,
      own.ORDER,
      own.ORDER * 7n + 3n,
    ];
    for (const a of [1n, 2n, own.ORDER - 1n, random.below(own.ORDER)])
      for (const e of [...exponents, own.ORDER - 1n]) expect(own.pow(a, e)).toBe(theirs.pow(a, e));
    expect([own.pow(0n, 0n), own.pow(own.ORDER, own.ORDER - 1n)]).toEqual([1n, 0n]);
    for (const a of edges) {
      const e = random.pick(edges);
      expect([own.inv(a), own.pow(a, e)]).toEqual([theirs.inv(a), theirs.pow(a, e)]);
      const squareOfRoot = (F) => outcome(() => F.sqr(F.sqrt(a)));
      expect(squareOfRoot(own)).toEqual(squareOfRoot(theirs));
    }
  });
});
