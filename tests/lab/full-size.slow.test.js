// Every method at full size, against noble-curves and BigInt.
import { ed25519, ED25519_TORSION_SUBGROUP, x25519 } from '@noble/curves/ed25519.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import fc from 'fast-check';
import { curves, run, toWeierstrass } from 'splitbase/lab.js';
import { modp2048 } from 'splitbase/modp.js';
import { describe, expect, test } from 'vitest';
import { modPow, seeded, toBigint, toBytes } from '../support/random.js';
import { HALF_DIGITS, INTEGERS, label, lookupsOf, multiplyPoint, suiting } from './support.js';

const random = seeded('lab');
const affine = (point) => (point.is0() ? null : point.toAffine());

/** `cases` pairs each scalar with its product. */
function expectEveryMethod(options, kind, cases, variants = suiting(kind)) {
  for (const method of variants) {
    const ways = lookupsOf(method);
    cases.forEach(([scalar, expected], i) => {
      const { result } = run({ ...options, scalar, method, ...ways[i % ways.length] });
      expect(result, `${label(method)} on ${scalar}`).toEqual(expected);
    });
  }
}

const withoutCover = (kind) => suiting(kind).filter(({ name }) => name !== 'split-cover');

describe('named curves', () => {
  test.each(Object.entries({ p256, p384, p521, secp256k1, ed25519 }))('%s', (group, { Point }) => {
    const n = Point.Fn.ORDER;
    const base = Point.BASE.multiply(random.below(n));
    const scalars = [random.below(n), n - 1n, n, 1n, 0n];
    const cases = scalars.map((k) => [k, affine(base.multiplyUnsafe(k % n))]);
    expectEveryMethod({ group, base }, group === 'ed25519' ? 'edwards' : 'weierstrass', cases);
    expect(run({ group, scalar: 1n, method: 'binary' }).result).toEqual(affine(Point.BASE));
  });

  test("ed25519's points of small and of mixed order", () => {
    const { Point } = ed25519;
    for (const torsion of ED25519_TORSION_SUBGROUP.map((hex) => Point.fromHex(hex))) {
      for (const base of [torsion, torsion.add(Point.BASE)]) {
        const cases = [8n, 1237n].map((k) => [k, affine(base.multiplyUnsafe(k))]);
        expectEveryMethod(
          { group: 'ed25519', base, bits: 11 },
          'edwards',
          cases,
          withoutCover('edwards'),
        );
      }
    }
  });

  test('curve25519 gives X25519', () => {
    const scalar = (1n << 254n) + 8n * random.below(1n << 251n);
    const x = toBigint(x25519.getPublicKey(toBytes(scalar, 32).reverse()).reverse());
    const product = multiplyPoint(curves.curve25519, curves.curve25519, scalar);
    expect(product.x).toBe(x);
    expectEveryMethod({ group: 'curve25519' }, 'montgomery', [[scalar, product]]);
  });

  test.each([
    [[2, 3], 'min', 0xf46540b6f1eedc4e121e929ec0243b24c319055258e8617b0c46353d039cdaafn],
    [[2, 3, 5], 'approx', 0xf4a509ee6e075f044a9e09384f620e134319055258e8617b0c46353d039cdaafn],
  ])('a P-256 chain over %j whose closing addition is a doubling', (bases, select, scalar) => {
    const method = { name: 'multibase', bases, select };
    const { result, steps } = run({ group: 'p256', scalar, method, trace: true });
    const last = (event) => steps.findLast((step) => step.event === event).values.value;
    expect(last('chain-add')).toEqual(last('scale'));
    expect(result).toEqual(affine(p256.Point.BASE.multiply(scalar)));
  });
});

describe("SS01's curve", () => {
  test.each([curves.ss01, toWeierstrass('ss01')])('in $kind form', (group) => {
    const generator = { x: group.x, y: group.y };
    const scalars = [random.below(group.order), group.order / 2n, group.order];
    const cases = scalars.map((k) => [k, multiplyPoint(group, generator, k)]);
    expect(cases.map(([, point]) => point?.y === 0n || point === null)).toEqual([
      false,
      true,
      true,
    ]);
    expectEveryMethod({ group }, group.kind, cases, withoutCover(group.kind));

    const base = multiplyPoint(group, generator, group.order / 30n);
    const small = [16n, 60n, 105n, 127n].map((k) => [k, multiplyPoint(group, base, k % 30n)]);
    expectEveryMethod({ group, base, bits: 7 }, group.kind, small, withoutCover(group.kind));
  });
});

describe('modulo p', () => {
  const { p, g, q } = modp2048;

  test('2048 bits, with 256-bit exponents', () => {
    const base = random.below(p);
    const cases = [random.below(1n << 256n), 0n].map((k) => [k, modPow(base, k, p)]);
    expectEveryMethod(
      { group: { kind: 'modp', p }, base, bits: 256 },
      'modp',
      cases,
      withoutCover('modp'),
    );
  });

  test('2048 bits, with a full exponent', () => {
    const scalar = random.below(q);
    const variants = [
      ...HALF_DIGITS.map((digits) => ({ name: 'half-exponent', digits, buffered: true })),
      { name: 'split-cover', R: 5, h: 2 },
    ];
    const group = { kind: 'modp', p, g, order: q };
    expectEveryMethod({ group }, 'modp', [[scalar, modPow(g, scalar, p)]], variants);
  });

  test('the largest modulus', () => {
    const [modulus, base] = [(1n << 16384n) - 1n, random.below(1n << 16383n)];
    const group = { kind: 'modp', p: modulus, g: base };
    expectEveryMethod(
      { group },
      'modp',
      [[77n, modPow(base, 77n, modulus)]],
      ['comb', 'sabm'].map((name) => ({ name })),
    );
  });
});

describe('the integers', () => {
  test('the longest scalar', () => {
    const scalar = (1n << 32768n) - 1n - random.below(1n << 32000n);
    const names = ['comb', 'wnaf', 'multidouble', 'half-exponent', 'multibase'];
    expectEveryMethod(
      { group: INTEGERS },
      'integers',
      [[scalar, scalar]],
      names.map((name) => ({ name })),
    );
  });

  test('any method, size and run of equal bits', () => {
    const runs = fc.array(
      fc.tuple(fc.constantFrom('0', '1', '01'), fc.integer({ min: 1, max: 70 })),
    );
    const variant = fc.constantFrom(...withoutCover('integers'));
    fc.assert(
      fc.property(variant, runs, fc.nat(40), (method, pieces, spare) => {
        const binary = `1${pieces.map(([piece, times]) => piece.repeat(times)).join('')}`;
        const [scalar, bits] = [BigInt(`0b${binary}`), binary.length + spare + 5];
        expect(run({ group: INTEGERS, scalar, bits, method }).result).toBe(scalar);
      }),
      { seed: 5, numRuns: 1000 },
    );
  });

  test('split-cover, for any order and parameters that it accepts', () => {
    const covers = fc.constantFrom([3, 1], [5, 2], [17, 2], [17, 4], [37, 3], [131, 5], [257, 4]);
    const orders = fc
      .integer({ min: 2, max: 200 })
      .chain((bits) => fc.bigInt(1n, 1n << BigInt(bits)));
    fc.assert(
      fc.property(
        covers,
        orders,
        fc.bigInt(0n, 1n << 210n),
        fc.boolean(),
        ([R, h], half, scalar, freeNegation) => {
          const group = { ...INTEGERS, order: 2n * half + 1n, freeNegation };
          const method = { name: 'split-cover', R, h };
          expect(run({ group, scalar, method }).result).toBe(scalar % group.order);
        },
      ),
      { seed: 5, numRuns: 500 },
    );
  });
});
