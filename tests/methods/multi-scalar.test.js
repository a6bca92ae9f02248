// Sums of many multiples, on both sides of the change from Straus's method to Pippenger's.
import { ED25519_TORSION_SUBGROUP } from '@noble/curves/ed25519.js';
import { modpGroup } from 'splitbase/modp.js';
import { describe, expect, test } from 'vitest';
import { dsaParameters, edgeScalars } from '../support/groups.js';
import { modPow, seeded, times, toBytes } from '../support/random.js';
import { ED25519, GROUPS } from '../support/schemes.js';

const random = seeded('multi-scalar');

describe.each(GROUPS)('$name', ({ name, ours: { Point }, noble }) => {
  const { Fn } = noble.Point;
  // Each point is a known multiple of G, so the sum is one too.
  const pool = [0n, 1n, 2n, Fn.ORDER - 1n, ...times(20, () => random.below(Fn.ORDER))].map(
    (log) => ({ log, point: Point.BASE.multiplyUnsafe(log) }),
  );
  pool.push(...pool.map(({ log, point }) => ({ log: Fn.neg(log), point: point.negate() })));

  function check(terms, scalars) {
    const total = terms.reduce((sum, { log }, i) => Fn.add(sum, Fn.mul(log, scalars[i])), 0n);
    const sum = Point.msmUnsafe(
      terms.map(({ point }) => point),
      scalars,
    );
    expect(sum.toAffine()).toEqual(noble.Point.BASE.multiplyUnsafe(total).toAffine());
  }

  test.each([0, 1, 2, 3, 5, 8, 16, 40, 100, 300])(
    '%i terms, repeated, opposite and the identity',
    (count) => {
      const terms = times(count, () => random.pick(pool));
      const edges = edgeScalars(Fn.ORDER);
      check(
        terms,
        times(count, () => random.below(Fn.ORDER)),
      );
      check(
        terms,
        times(count, () => random.pick(edges)),
      );
      check(
        terms,
        times(count, () => random.below(2n ** BigInt(random.integer(140)))),
      );
      for (const same of [0n, 1n, Fn.ORDER - 1n]) check(terms, Array(count).fill(same));
      check(Array(count).fill(pool[5]), Array(count).fill(random.below(Fn.ORDER)));
    },
  );

  test.runIf(Fn.BYTES === 32)('more terms than one call takes', () => {
    check(
      times(4500, () => random.pick(pool)),
      times(4500, () => random.below(Fn.ORDER)),
    );
  });

  test.runIf(name === 'p256')('names a bad argument', () => {
    const { BASE } = Point;
    expect(() => Point.msmUnsafe([BASE], [1n, 2n])).toThrow(/equally long, got 1 and 2/);
    expect(() => Point.msmUnsafe([BASE, noble.Point.BASE], [1n, 2n])).toThrow(
      /^points\[1\] must be a Point/,
    );
    expect(() => Point.msmUnsafe([BASE], [Fn.ORDER])).toThrow(
      /^scalars\[0\] must be from 0 to n - 1/,
    );
    expect(() => Point.msmUnsafe([Point.fromAffine({ x: 1n, y: 1n })], [1n])).toThrow(
      /must be a point on p256/,
    );
  });
});

test.each([3, 300])('%i Ed25519 points of small and mixed order', (count) => {
  const { ours, noble } = ED25519;
  const { BASE, Fn } = noble.Point;
  const torsion = ED25519_TORSION_SUBGROUP.map((hex) => noble.Point.fromHex(hex));
  const pool = [...torsion, ...torsion.map((part) => part.add(BASE))];
  const places = times(count, () => random.integer(16));
  const scalars = times(count, () => random.below(Fn.ORDER));
  const totalOf = (isWanted) =>
    scalars.reduce((sum, k, i) => (isWanted(places[i]) ? sum + k : sum), 0n);
  const expected = torsion.reduce(
    (sum, part, j) => sum.add(part.multiplyUnsafe(totalOf((place) => place % 8 === j) % 8n)),
    BASE.multiplyUnsafe(Fn.create(totalOf((place) => place >= 8))),
  );
  const points = places.map((place) => ours.Point.fromBytes(pool[place].toBytes()));
  expect(ours.Point.msmUnsafe(points, scalars).toHex()).toBe(expected.toHex());
});

describe.each([dsaParameters('1024/160').p, 3n * 5n * 1000003n])('modulo p', (p) => {
  const group = modpGroup({ p });
  const pool = [1n, p - 1n, 3n, ...times(5, () => random.below(p))];

  test.each([0, 1, 2, 3, 20, 200, 600])('%i powers', (count) => {
    const bases = times(count, () => random.pick(pool));
    const exponents = times(count, () => random.below(2n ** BigInt(random.pick([0, 1, 64, 128]))));
    const totalOf = (base) =>
      exponents.reduce((sum, e, i) => (bases[i] === base ? sum + e : sum), 0n);
    const expected = [...new Set(pool)].reduce(
      (product, base) => (product * modPow(base, totalOf(base), p)) % p,
      1n,
    );
    expect(group.powProductUnsafe(bases, exponents)).toBe(expected);
    expect(
      group.powProductUnsafe(
        bases.map(group.toBytes),
        exponents.map((e) => toBytes(e, 17)),
      ),
    ).toBe(expected);
    expect(group.powProductUnsafe([...bases, 0n, 0n], [...exponents, 0n, 1n])).toBe(0n);
  });

  test('names a bad argument', () => {
    expect(() => group.powProductUnsafe([2n, 'x'], [1n, 1n])).toThrow(
      /^bases\[1\] must be a bigint/,
    );
    expect(() => group.powProductUnsafe([2n], [-1n])).toThrow(/^exponents\[0\] must be at least 0/);
  });
});
