// Conversion between Montgomery and Weierstrass forms, and listing a curve's points.
import { curves, pointsOf, pointToMontgomery, pointToWeierstrass } from 'splitbase/lab.js';
import { run, toMontgomery, toWeierstrass } from 'splitbase/lab.js';
import { expect, test } from 'vitest';
import { mod } from '../support/random.js';
import { addPoints, affinePoints, multiplyPoint } from './support.js';

test("SS01's curve has the paper's Weierstrass coefficients, and converts back", () => {
  const { p, A, B } = curves.ss01;
  const curve = toWeierstrass('ss01');
  expect(mod(3n * curve.a - B * B * (3n - A * A), p)).toBe(0n);
  expect(mod(27n * curve.b - A * B ** 3n * (2n * A * A - 9n), p)).toBe(0n);
  expect(toMontgomery(curve)).toEqual(curves.ss01);
});

test.each(['ss01', 'curve25519'])('a multiple on %s is the same in either form', (name) => {
  const options = { scalar: 2n ** 150n + 887n, method: 'multidouble' };
  const { result } = run({ ...options, group: toWeierstrass(name) });
  const expected = multiplyPoint(curves[name], curves[name], options.scalar);
  expect(pointToMontgomery(name, result)).toEqual(expected);
  expect(pointToWeierstrass(name, expected)).toEqual(result);
  expect(pointToWeierstrass(name, null)).toBeNull();
});

test.each([5n, 7n, 13n, 17n])(
  'modulo %i, exactly the curves with a Montgomery form convert',
  (p) => {
    const residues = Array.from({ length: Number(p) }, (_, i) => BigInt(i));
    const pairs = residues.flatMap((first) => residues.map((second) => [first, second]));
    const images = new Set();
    for (const [A, B] of pairs.filter(([A, B]) => (B * (A * A - 4n)) % p)) {
      const curve = { kind: 'montgomery', p, A, B };
      const image = toWeierstrass(curve);
      images.add(`${image.a} ${image.b}`);
      const points = affinePoints(curve);
      expect(pointsOf(curve)).toEqual(points);
      const [P, Q] = [points.at(-1), points[1] ?? null];
      const map = (point) => pointToWeierstrass(curve, point);
      expect(addPoints(image, map(P), map(Q))).toEqual(map(addPoints(curve, P, Q)));
    }
    for (const [a, b] of pairs.filter(([a, b]) => (4n * a ** 3n + 27n * b * b) % p)) {
      const curve = { kind: 'weierstrass', p, a, b };
      expect(pointsOf(curve)).toEqual(affinePoints(curve));
      if (images.has(`${a} ${b}`)) expect(toWeierstrass(toMontgomery(curve))).toEqual(curve);
      else expect(() => toMontgomery(curve)).toThrow(/no Montgomery form/);
    }
  },
);

test('a curve of prime order has no Montgomery form', () => {
  expect(() => toMontgomery('p256')).toThrow(/no point of order 2/);
});
