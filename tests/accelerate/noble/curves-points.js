// The class of points of a curve of @noble/curves, and its fields.
import fc from 'fast-check';
import { test } from 'vitest';
import { mostly, oneOf } from '../support/arguments.js';
import { coordinatesOf, scalarOf } from './inputs.js';
import { expectAnswered, unscaled } from './outcomes.js';

export const classOf = (scheme) => scheme.Point ?? scheme.ProjectivePoint ?? scheme.ExtendedPoint;

function withTable(point) {
  if (point.precompute) return point.precompute(2);
  point._setWindowSize(2);
  return point;
}

/** Each sum of two multiples that the version has. */
function sums(library, Point, [P, Q], [a, b], from) {
  const { pippenger, mulAddUnsafe } = library;
  return [
    P.multiplyAndAddUnsafe && (() => P.multiplyAndAddUnsafe(Q, a, b)),
    P.mulAddUnsafe && (() => P.mulAddUnsafe(a, Q, b)),
    Point.msm && (() => Point.msm([P, Q], [a, b])),
    from('2.0.0') && (() => pippenger(Point, [P, Q], [a, b])),
    mulAddUnsafe && (() => mulAddUnsafe(Point, [P, Q], [a, b])),
  ].filter(Boolean);
}

export function testPoints(name, twin, { pair, from, effort }) {
  const [point, scalar] = [coordinatesOf(twin), scalarOf(twin)];
  const { ORDER: p } = twin.Point.Fp;
  const { ORDER: n } = twin.Point.Fn;

  test('points and fields run on splitbase', async () => {
    const { fast } = pair();
    const Point = classOf(fast[name]);
    const P = Point.BASE.double();
    const Fp = Point.Fp ?? fast[name].CURVE.Fp;
    await expectAnswered(() => P.multiply(n - 2n), 'multiply');
    await expectAnswered(() => P.multiplyUnsafe(n - 2n), 'multiplyUnsafe');
    await expectAnswered(() => [Fp.inv(p - 2n), Fp.pow(3n, p - 3n)], 'invert', 'pow');
    for (const sum of sums(fast, Point, [P, Point.BASE], [n - 2n, 5n], from)) {
      await expectAnswered(sum, 'sum');
    }
  });

  test('multiply', () =>
    pair().sameForAll(
      { point, scalar, hasTable: mostly(fc.constant(false), fc.constant(true)) },
      (library, input) => {
        const P = new (classOf(library[name]))(...input.point);
        const product = (input.hasTable ? withTable(P) : P).multiply(input.scalar);
        // Off the curve, a blinded product is another at each call.
        if (from('2.3.0') && !(P.is0() && P.X === 0n)) P.assertValidity();
        return product;
      },
      8 * effort,
    ));

  test('multiplyUnsafe', () =>
    pair().sameForAll(
      { point, scalar, adds: mostly(fc.constant(false), fc.constant(true)) },
      (library, input) => {
        const Point = classOf(library[name]);
        const P = new Point(...input.point);
        const addend = input.adds ? Point.BASE : undefined;
        return [unscaled(P.multiplyUnsafe(input.scalar, addend)), P.isTorsionFree()];
      },
      8 * effort,
    ));

  test('sums', () =>
    pair().sameForAll(
      {
        P: point,
        Q: point,
        a: scalar,
        b: scalar,
        choice: fc.nat(),
        cancels: mostly(oneOf(false), oneOf(true)),
      },
      (library, { a, b, choice, cancels, ...input }) => {
        const Point = classOf(library[name]);
        const P = new Point(...input.P);
        const terms = cancels
          ? [
              [P, P.negate()],
              [a, a],
            ]
          : [
              [P, new Point(...input.Q)],
              [a, b],
            ];
        const calls = sums(library, Point, ...terms, from);
        return unscaled(calls[choice % calls.length]?.());
      },
      6 * effort,
    ));

  test('fields', () =>
    pair().sameForAll(
      {
        a: fc.oneof(scalar, oneOf(p, p - 1n, -p - 5n, p * p + 7n)),
        b: fc.oneof(scalar, oneOf(p - 2n, n - 2n, p, p - 1n)),
        modulus: oneOf(p, n, 2n ** 127n - 1n),
        call: oneOf('inv', 'pow', 'sqrt', 'div'),
      },
      ({ Field }, { a, b, modulus, call }) => Field(call === 'sqrt' ? p : modulus)[call](a, b),
      25 * effort,
    ));
}
