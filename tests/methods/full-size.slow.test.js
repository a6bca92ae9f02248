// Every fixed-base method against noble-curves and BigInt.
import { modp2048, modpGroup } from 'splitbase/modp.js';
import { createTable } from 'splitbase/tables.js';
import { describe, expect, test } from 'vitest';
import { dsaParameters, edgeScalars } from '../support/groups.js';
import { CURVE_FORMS, MODP_FORMS } from '../support/methods.js';
import { bitsOf, modPow, seeded, toBytes } from '../support/random.js';
import { ED25519, GROUPS } from '../support/schemes.js';

function scalarsFor(order, reach, bits = bitsOf(order)) {
  const random = seeded(order);
  const limit = 1n << BigInt(bits);
  const anywhere = Array.from({ length: 16 }, () => random.below(limit));
  return [...anywhere, order, order + 1n, limit - 2n, limit - 1n, ...edgeScalars(order, reach)];
}

/** Batches take other formulas than single calls, so both are run. */
function expectMultiples(table, scalars, expected) {
  const plain = (point) => `${point.x},${point.y}`;
  expect(scalars.map((k) => plain(table.multiply(k)))).toEqual(expected.map(plain));
  expect(table.multiplyBatch(scalars).map(plain)).toEqual(expected.map(plain));
  table.dispose();
}

describe.each(GROUPS)('$name', ({ ours, noble }) => {
  const n = noble.Point.Fn.ORDER;
  const multiplesOf = (base, scalars) => scalars.map((k) => base.multiplyUnsafe(k % n).toAffine());
  const scalars = scalarsFor(n, 64);
  const expected = multiplesOf(noble.Point.BASE, scalars);

  test.each(CURVE_FORMS)('$label on edge and random scalars', ({ options }) => {
    expectMultiples(createTable(ours, options), scalars, expected);
  });

  test('another base, the identity, and scalars wider or narrower than the order', () => {
    const base = noble.Point.BASE.multiply(12345n).precompute(4);
    const wide = scalarsFor(n, 0, bitsOf(n) + 70).slice(0, 24);
    const narrow = [0n, 1n, 2n ** 40n - 1n, 987654321n];
    const [wideMultiples, narrowMultiples] = [wide, narrow].map((ks) => multiplesOf(base, ks));
    for (const { options } of CURVE_FORMS) {
      const tableOf = (point, scalarBits) =>
        createTable(ours, {
          ...options,
          base: ours.Point.fromAffine(point.toAffine()),
          scalarBits,
        });
      expectMultiples(tableOf(base, bitsOf(n) + 70), wide, wideMultiples);
      const zeros = wide.map(() => noble.Point.ZERO);
      expectMultiples(tableOf(noble.Point.ZERO, bitsOf(n) + 70), wide, zeros);
      if (options.method.name !== 'split-cover') {
        expectMultiples(tableOf(base, 40), narrow, narrowMultiples);
      }
    }
  });
});

test('on Ed25519, a base of mixed order gets the right answer or a refusal', () => {
  const { ours, noble } = ED25519;
  const n = noble.Point.Fn.ORDER;
  const small = noble.Point.fromBytes(new Uint8Array(32)); // of order 4
  const base = ours.Point.fromHex(noble.Point.BASE.add(small).toHex());
  const scalars = scalarsFor(n, 3).slice(0, 30);
  const expected = scalars.map((k) =>
    noble.Point.BASE.multiplyUnsafe(k % n).add(small.multiplyUnsafe(k % 4n)),
  );
  for (const { options } of [...CURVE_FORMS, { options: {} }]) {
    const create = () => createTable(ours, { ...options, base });
    if (options.method?.name === 'split-cover') expect(create).toThrow(/whose order divides/);
    else expectMultiples(create(), scalars, expected);
  }
});

describe('1024/160', () => {
  const { p, q, g } = dsaParameters('1024/160');
  const group = modpGroup({ p, q, g });
  const exponents = scalarsFor(q, 64);
  const expected = exponents.map((k) => modPow(g, k, p));

  test.each(MODP_FORMS)('$label on edge and random exponents', ({ options }) => {
    const table = createTable(group, options);
    expect(exponents.map((k) => table.pow(k))).toEqual(expected);
    expect(table.powBatch(exponents.map((k) => toBytes(k, 20)))).toEqual(expected);
    expect(table.powBytes(exponents[0])).toEqual(toBytes(expected[0], 128));
  });

  test.each(MODP_FORMS)('$label on a base outside the subgroup', ({ options }) => {
    const create = () => createTable(group, { ...options, base: 3n });
    if (options.method.name === 'split-cover') expect(create).toThrow(/whose order divides/);
    else expect(create().pow(q + 5n)).toBe(modPow(3n, q + 5n, p));
  });
});

test.each([...MODP_FORMS, { label: 'the planner', options: {} }])(
  '$label on full-width exponents of modp2048',
  ({ options }) => {
    const exponents = [modp2048.p - 2n, seeded('wide').below(modp2048.p)];
    const table = createTable(modp2048, { ...options, scalarBits: 2048 });
    expect(table.powBatch(exponents)).toEqual(exponents.map((k) => modPow(2n, k, modp2048.p)));
    table.dispose();
  },
);

test('a scalar outside the table is refused, by its index in a batch', () => {
  const table = createTable(modp2048, { scalarBits: 12 });
  expect(() => table.pow(4096n)).toThrow('exponent must be at least 0 and below 2^12');
  expect(() => table.pow(Uint8Array.of(1, 0, 0))).toThrow(RangeError);
  expect(() => table.pow(5)).toThrow(TypeError);
  expect(() => table.powBatch([1n, -1n])).toThrow(/^exponents\[1\]/);
  expect(table.powBatch([Uint8Array.of(0, 0, 3), Uint8Array.of(4), new Uint8Array(0)])).toEqual([
    8n,
    16n,
    1n,
  ]);
});
