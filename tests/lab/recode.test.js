// Each shape of `recode` has the value and the form that docs/lab.md gives it.
import { recode, tableOf } from 'splitbase/lab.js';
import { expect, test } from 'vitest';
import { mod, modPow, seeded } from '../support/random.js';
import { INTEGERS, label, suiting } from './support.js';

const random = seeded('recode');
const ORDER = (1n << 127n) - 1n;

const weighted = (items, radix, worth = (item) => item) =>
  items.reduceRight((sum, item) => sum * BigInt(radix) + BigInt(worth(item)), 0n);

function combValue({ digits, correction }, method, options) {
  const rows = tableOf({ ...options, method });
  const firstBlock = rows.length - (method.blocks ?? 1);
  return digits.reduce((sum, { position, block, sign, column }) => {
    const entry = column ? rows[firstBlock + block][column - 1] : 0n;
    return sum + ((BigInt(sign) * entry) << BigInt(position));
  }, BigInt(correction));
}

const VALUES = {
  radix: ({ digits }, { R }) => weighted(digits, R),
  'signed-radix': ({ digits }, { R }) => weighted(digits, R),
  comb: combValue,
  'multi-comb': combValue,
  'naf-comb': ({ windows }, { w }) =>
    weighted(windows, 2 ** w, ({ digit, shift }) => digit << shift),
  'split-rns'({ digits, carry }, { m0, m1 }) {
    const coefficients = digits.map(({ column, bucket }) => {
      let u = 1;
      while (u % m0 !== column) u += m1;
      return bucket ? bucket * u : u - 1;
    });
    return weighted([...coefficients, carry], m0 * m1);
  },
  'split-prime'({ digits, carry }, { R }) {
    const inverse = (column) => Number(modPow(BigInt(column), BigInt(R - 2), BigInt(R)));
    return weighted([...digits.map((d) => d.sign * d.bucket * inverse(d.column)), carry], R);
  },
  'split-cover'({ digits, seeds, seedRadix }, { R }) {
    const low = digits.map(({ sign, bucket, multiple }) => sign * 2 ** bucket * multiple);
    return mod(weighted([...low, weighted(seeds, seedRadix)], R), ORDER);
  },
  multidouble: ({ windows }) =>
    windows.reduce((sum, { shift, digit }) => (sum << BigInt(shift)) + BigInt(digit), 0n),
  'half-exponent': ({ digits, radix, split }) =>
    weighted(digits, radix, ({ high, low }) => (BigInt(high) << BigInt(split)) + BigInt(low)),
  multibase: ({ terms }, { bases }) =>
    terms.reduceRight(
      (rest, { digit, exponents }) =>
        BigInt(digit) + exponents.reduce((all, e, j) => all * BigInt(bases[j]) ** BigInt(e), rest),
      1n,
    ),
};

test.each(suiting('integers').map((method) => [label(method), method]))('%s', (_, method) => {
  const valueOf = VALUES[method.name] ?? (({ digits }) => weighted(digits, 2));
  const group = method.name === 'split-cover' ? { ...INTEGERS, order: ORDER } : INTEGERS;
  for (const scalar of [1n, 2n, ORDER - 1n, random.below(ORDER), random.below(1n << 40n)]) {
    const options = { group, bits: 127 };
    expect(valueOf(recode(scalar, method, options), method, options)).toBe(scalar);
  }
});

test.each([2, 3, 6])('a width-%i NAF has small odd digits, w apart', (w) => {
  const { digits } = recode(random.below(1n << 500n), { name: 'wnaf', w }, { bits: 500 });
  expect(digits).toHaveLength(501);
  digits.forEach((digit, i) => {
    if (!digit) return;
    expect(Math.abs(digit) % 2 === 1 && Math.abs(digit) < 2 ** (w - 1)).toBe(true);
    expect(digits.slice(i + 1, i + w).some(Boolean)).toBe(false);
  });
});

test("the joint sparse form has Solinas's three properties", () => {
  const { digits } = recode(random.below(1n << 2000n), { name: 'half-exponent', digits: 'jsf' });
  digits.slice(2).forEach((_, i) => {
    const [a, b, c] = digits.slice(i, i + 3);
    expect([a, b, c].some(({ high, low }) => !high && !low)).toBe(true);
    for (const [row, other] of [
      ['high', 'low'],
      ['low', 'high'],
    ]) {
      expect(a[row] * b[row]).not.toBe(-1);
      if (a[row] && b[row]) expect([a[other], Math.abs(b[other])]).toEqual([0, 1]);
    }
  });
});

test('a term ends only when no base divides what is left', () => {
  const method = { name: 'multibase', bases: [2, 3, 5, 7, 11] };
  for (let i = 0; i < 50; i++) {
    // Long powers make the exact division borrow across words.
    const exponents = method.bases.map(() => random.integer(80));
    const rest = 2310n * random.below(1n << 300n) + 13n;
    const scalar = VALUES.multibase({ terms: [{ digit: 0, exponents }] }, method) * rest;
    expect(recode(scalar, method).terms[0]).toEqual({ digit: 0, exponents });
  }
});

test('rnd repeats for a seed, and differs between seeds', () => {
  const terms = (seed) => recode(ORDER, { name: 'multibase', select: 'rnd', seed }).terms;
  expect(terms(2 ** 32 - 1)).toEqual(terms(2 ** 32 - 1));
  expect(new Set([0, 1, 2, 3].map((seed) => JSON.stringify(terms(seed)))).size).toBeGreaterThan(1);
});

test('a small cover, checked on paper', () => {
  const { digits, seeds, seedRadix } = recode(
    9001n,
    { name: 'split-cover', R: 17, h: 2 },
    { order: 10007n },
  );
  // -3 - 2 * 4 * 17 - 3 * 17^2 = 9001 - 10007
  expect(digits.map(({ sign, multiple, bucket }) => [sign * multiple, bucket])).toEqual([
    [-3, 0],
    [-4, 1],
  ]);
  expect([seeds, seedRadix]).toEqual([[-3, 0], 7]);
});
