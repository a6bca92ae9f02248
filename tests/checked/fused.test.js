// The sums behind the table of bounds in wasm/field/fused/product.h.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FUSED_SHAPES, layoutOf } from './limbs/fused.js';

const source = readFileSync(new URL('../../wasm/field/fused/product.h', import.meta.url), 'utf8');
const ROWS = { ed25519: '25519', p256: 'P-256', p384: 'P-384', p521: 'P-521' };
const indicesBelow = (length) => Array.from({ length }, (_, i) => i);

/** The largest size of everything in a product, each in the units that the table uses. */
function boundsOf(shape) {
  const { count, bits, reduction, terms, excess } = shape;
  const { start, width, bound } = layoutOf(shape);
  const isMontgomery = reduction === 'montgomery';
  const reducers = excess.map((part, j) =>
    Math.abs(isMontgomery ? j && (j === count - 1 ? 2 ** bits : 0) - part : part / 2 ** bits),
  );
  const first = isMontgomery ? 0 : count;
  const columns = indicesBelow(reduction === 'factor' ? count : 2 * count - 1);
  const [sizes, highs, lows] = [[], [], []];
  const digit = (k) =>
    (lows[k] ?? 0) +
    (!k && reduction === 'factor' ? highs[count - 1] * reducers[0] : (highs[k - 1] ?? 0));

  for (const k of isMontgomery ? columns : columns.toReversed()) {
    const products = indicesBelow(count).flatMap((i) => {
      const wraps = reduction === 'factor' && i > k;
      const j = k - i + (wraps ? count : 0);
      if (j < 0 || j >= count) return [];
      const place = 2 ** start(i) * (2 ** start(j) * (wraps ? reducers[0] : 1));
      return 4 * terms ** 2 * bound(i) * bound(j) * place;
    });
    const reductions = reducers.flatMap((reducer, j) =>
      reduction !== 'factor' && reducer && k >= j && k - j < count
        ? digit(first + k - j) * reducer
        : [],
    );
    sizes[k] = [...products, ...reductions];
    lows[k] = sizes[k].length * 2 ** start(k + 1);
    highs[k] = sizes[k].reduce((sum, size) => sum + size, lows[k]);
  }
  const most = (size) => Math.log2(Math.max(...columns.map(size)));
  const top = count - 1 + (isMontgomery ? count : 0);
  return {
    terms: Math.max(...sizes.map(({ length }) => length)),
    high: most((k) => highs[k] / 2 ** start(k + 1)),
    low: most((k) => lows[k] / 2 ** start(k)),
    digit: most((k) => digit(k) / 2 ** start(k)),
    overflow: Math.log2(digit(top) / 2 ** (start(top) + width(count - 1))),
  };
}

test.each(Object.entries(FUSED_SHAPES))('no column of %s can round', (name, shape) => {
  const bounds = boundsOf(shape);
  const row = new RegExp(`^// +${ROWS[name] ?? name}((?: +[\\d.]+){5})$`, 'm').exec(source)[1];
  const stated = row.trim().split(/ +/).map(Number);
  expect(Object.values(bounds).map((bound) => Math.ceil(10 * bound) / 10)).toEqual(stated);
  expect(bounds.high).toBeLessThan(52);
  expect(Math.max(bounds.low, bounds.digit)).toBeLessThan(53);
});

test.each(Object.entries(FUSED_SHAPES))('a carry leaves %s with one term', (_, shape) => {
  const { start, width, bound } = layoutOf(shape);
  const overflow = Math.max(2 ** boundsOf(shape).overflow + 1, 4 * shape.terms);
  for (const k of indicesBelow(shape.count)) {
    const carry = k && 2 ** (53 - width(k - 1));
    const wrapped = (overflow * Math.abs(shape.excess[k] ?? 0)) / 2 ** start(k);
    expect(2 ** (width(k) - 1) + carry + wrapped).toBeLessThanOrEqual(bound(k));
  }
});
