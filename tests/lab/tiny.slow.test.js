// Every method, on every scalar and every element of groups small enough to meet each special case.
import { run } from 'splitbase/lab.js';
import { describe, expect, test } from 'vitest';
import { modPow } from '../support/random.js';
import { addPoints, affinePoints, INTEGERS, label, lookupsOf, suiting } from './support.js';

const BITS = 5;
const SCALARS = Array.from({ length: 2 ** BITS }, (_, k) => BigInt(k));

const same = (a, b) => a === b || (a?.x !== undefined && a.x === b?.x && a.y === b.y);

/** `multiples(base)` lists the right result for each scalar. Returns the runs that differ. */
function mismatches(group, bases, multiples, variants, extra = {}) {
  const wrong = [];
  for (const base of bases) {
    const expected = multiples(base);
    for (const method of variants) {
      if (method.name === 'split-cover' && (group.order ?? 0n) % 2n === 0n) continue;
      for (const lookups of lookupsOf(method)) {
        for (const scalar of SCALARS) {
          const { result } = run({ group, base, scalar, bits: BITS, method, ...lookups, ...extra });
          if (!same(result, expected[scalar])) wrong.push({ base, scalar, method: label(method) });
        }
      }
    }
  }
  return wrong.slice(0, 5);
}

function multiplesOn(curve) {
  return (base) => {
    let sum = null;
    return SCALARS.map((k) => (k ? (sum = addPoints(curve, sum, base)) : null));
  };
}

// Between them they have each kind of a, and points of every order for which a formula fails.
const CURVES = [
  [{ kind: 'weierstrass', p: 7n, a: 0n, b: 5n }],
  [{ kind: 'weierstrass', p: 5n, a: 0n, b: 1n }],
  [{ kind: 'weierstrass', p: 7n, a: -3n, b: 6n }],
  [{ kind: 'weierstrass', p: 7n, a: 2n, b: 4n }],
  [{ kind: 'weierstrass', p: 11n, a: 9n, b: 1n }],
  [{ kind: 'weierstrass', p: 7n, a: 1n, b: 0n }, { coordinates: 'affine' }],
  [{ kind: 'weierstrass', p: 7n, a: 1n, b: 1n }, { coordinates: 'affine' }],
  [{ kind: 'montgomery', p: 7n, A: 4n, B: 3n }],
  [{ kind: 'montgomery', p: 7n, A: 1n, B: 3n }],
];

describe('every point and scalar', () => {
  test('the curves have points of each order that needs care', () => {
    const orders = CURVES.filter(([curve]) => curve.kind === 'weierstrass').flatMap(([curve]) =>
      affinePoints(curve).map((point) => multiplesOn(curve)(point).indexOf(null, 1)),
    );
    expect(orders).toEqual(expect.arrayContaining([2, 3, 4, 5, 7, 8, 11]));
  });

  test.each(CURVES.map(([curve, extra]) => [label({ ...curve, ...extra }), curve, extra]))(
    '%s',
    (_, curve, extra) => {
      const points = [null, ...affinePoints(curve)];
      const group = { ...curve, order: BigInt(points.length) };
      expect(mismatches(group, points, multiplesOn(curve), suiting(curve.kind), extra)).toEqual([]);
    },
  );

  test('modulo a prime', () => {
    const powers = (base) => SCALARS.map((k) => modPow(base, k, 7n));
    const group = { kind: 'modp', p: 7n };
    expect(mismatches(group, [1n, 2n, 3n, 4n, 5n, 6n], powers, suiting('modp'))).toEqual([]);
    const covers = suiting('modp').filter(({ name }) => name === 'split-cover');
    expect(mismatches({ ...group, order: 3n }, [1n, 2n, 4n], powers, covers)).toEqual([]);
  });

  test('modulo 15, where unsigned digits also take bases with no inverse', () => {
    const powers = (base) => SCALARS.map((k) => modPow(base, k, 15n));
    const group = { kind: 'modp', p: 15n };
    const unsigned = suiting('modp').filter(
      ({ name, digits, select }) =>
        /^(radix|comb|multi-comb|binary|ladder)$/.test(name) ||
        digits === 'binary' ||
        select === 'unsigned',
    );
    expect(mismatches(group, [2n, 7n, 14n], powers, suiting('modp'))).toEqual([]);
    expect(mismatches(group, [0n, 3n, 5n, 6n], powers, unsigned)).toEqual([]);
  });

  test('the integers, exactly and modulo an order', () => {
    const products = (base) => SCALARS.map((k) => k * base);
    const variants = suiting('integers');
    expect(mismatches(INTEGERS, [0n, 1n, -3n], products, variants)).toEqual([]);
    expect(
      mismatches({ ...INTEGERS, freeNegation: false }, [1n], products, suiting('modp')),
    ).toEqual([]);
    for (const order of [2n, 3n, 12n, 29n]) {
      const residues = (base) => products(base).map((product) => product % order);
      expect(mismatches({ ...INTEGERS, order }, [1n, order - 1n], residues, variants)).toEqual([]);
    }
  });
});
