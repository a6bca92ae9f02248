// The tables of `npm run reproduce`.
import { readFileSync } from 'node:fs';
import { countOperations } from 'splitbase/lab.js';
import { beforeAll, describe, expect, test } from 'vitest';
import { cellsOf, isWithin, scalars } from '../../scripts/reproduce/cells.mjs';
import { chainCounts } from '../../scripts/reproduce/ct13.mjs';
import { frontOf } from '../../scripts/reproduce/fronts.mjs';
import { operationsPerBit } from '../../scripts/reproduce/mh11.mjs';
import { fileOf, tablesOf } from '../../scripts/reproduce/papers.mjs';
import { CURVE_STORAGE } from '../../scripts/reproduce/printed-storage.mjs';
import { windowCounts } from '../../scripts/reproduce/ss01.mjs';
import { bitsOf } from '../support/random.js';
import { INTEGERS } from './support.js';

// How many values of each table reproduce, in the order printed. docs/papers.md quotes these.
describe.each([
  ['rnp19', [8, 35, 29, 22, 179, 64, 6, 46, 7], ['1', '2', '3']],
  ['pr16', [7, 25, 135, 4], ['1']],
  ['ss01', [15, 20, 5, 11, 14, 0, 12], []],
  ['mh11', [11, 28, 0], []],
  ['ct13', [16, 20, 8, 7, 7, 0, 0, 8], ['5', '13']],
])('%s', (paper, reproduced, figures) => {
  let tables;
  beforeAll(() => void (tables = tablesOf(paper)));

  test('a value reproduces unless it is marked as differing', () => {
    const cells = tables.map(cellsOf);
    expect(cells.flat().filter((cell) => isWithin(cell) !== cell.isExpected)).toEqual([]);
    expect(cells.map((each) => each.filter(isWithin).length)).toEqual(reproduced);
  });

  test('docs/figures holds each figure as it is drawn', () => {
    const drawn = tables.filter(({ draw }) => draw);
    expect(drawn.map(fileOf)).toEqual(figures.map((number) => `${paper}-figure-${number}.svg`));
    for (const table of drawn) {
      const svg = table.draw();
      expect(svg).not.toMatch(/NaN|undefined|⚠/);
      const advice = 'run npm run reproduce -- --out docs/figures';
      expect(shapeOf(svg), advice).toBe(
        shapeOf(readFileSync(`docs/figures/${fileOf(table)}`, 'utf8')),
      );
    }
  });
});

/** Without the last digits of coordinates, and the names that depend on what was drawn before. */
const shapeOf = (svg) => svg.replaceAll(/(\.\d\d)\d+/g, '$1').replaceAll(/plot-clip-\d+/g, '');

test("the figures' search finds the smallest radix table at each cost", () => {
  const digits = (R) => Math.ceil(256 / Math.log2(R));
  const least = new Map();
  for (let R = 12; R <= 2 ** 18; R++) if (!least.has(digits(R))) least.set(digits(R), R);
  const expected = [...least].reverse().map(([l, R]) => [l - 1, ((l + 1) * R - 2) / 1024]);
  const found = frontOf('modp', 256, 1, 'radix').map(({ cost, kB }) => [cost, kB]);
  expect(expected).toEqual(expect.arrayContaining(found));
  for (const [cost, kB] of expected) {
    expect(found.some((point) => point[0] <= cost && point[1] <= kB)).toBe(true);
  }
});

describe('where the print gives no figure to hold', () => {
  test("Table XI's methods take the operations of RNP19's formulas", () => {
    for (const [bits, , , [w], [radix], [R, c]] of CURVE_STORAGE) {
      const [scalar] = scalars(1, bits);
      const count = (method) => countOperations({ group: INTEGERS, scalar, bits, method });
      const digits = (base) => {
        let l = 0;
        while (BigInt(base) ** BigInt(l) < 1n << BigInt(bits)) l++;
        return l;
      };
      const rounds = Math.ceil(bits / w) - 1;
      const weights = Array.from({ length: c }, (_, j) => j.toString(2)).join('');
      expect(count({ name: 'comb', w })).toMatchObject({ additions: rounds, doublings: rounds });
      expect(count({ name: 'radix', R: radix })).toMatchObject({ additions: digits(radix) - 1 });
      expect(count({ name: 'split-prime', R, c })).toMatchObject({
        additions: digits(R) + weights.replaceAll('0', '').length,
        doublings: bitsOf(c - 1) - 1,
      });
    }
  });

  // The expected means come from a separate implementation on plain integers.
  test.each([
    [160, [30.25, 11.6, 4.93, 2.46, 31.95]],
    [384, [72.91, 25.82, 12.04, 6.04, 78.17]],
  ])('SS01 Algorithm 3 at %i bits', (bits, expected) => {
    windowCounts(bits).forEach((mean, i) => expect(Math.abs(mean - expected[i])).toBeLessThan(0.4));
  });

  test.each([
    ['unsigned', 36.02, 72.68],
    ['max_nb_div', 26.8, 54.16],
    ['min2', 23.65, 61.6],
  ])('CT13 selection %s over 2, 3, 5 and 7', (select, additions, doublings) => {
    const mean = chainCounts(4, select);
    expect(Math.abs(mean.additions - additions)).toBeLessThan(0.4);
    expect(Math.abs(mean.doublings - doublings)).toBeLessThan(1.5);
  });

  test.each([
    ['naf', 5 / 18],
    ['base4', 2 / 9],
    ['base8', 31 / 192],
  ])('MH11 half-exponents in %s have their exact density', (digits, density) => {
    const { multiplications } = operationsPerBit({
      name: 'half-exponent',
      digits,
      buffered: true,
      schedule: 'paper',
    });
    expect(Math.abs(multiplications - density)).toBeLessThan(0.001);
  });
});
