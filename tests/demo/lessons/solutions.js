// For each lesson, the answers to its problem, from the text of the statement and of the picture.
import { mod } from '../../support/random.js';
import { fromProse } from '../reading/algebra.js';
import { bit, count, nafOf, numbersIn, total } from '../student/pencil.js';
import { add, over, splitDigit, splitScalar } from './oracle.js';

const numbersAfter = (words, text) => numbersIn(fromProse(text.slice(text.indexOf(words))));
const operationsFor = (digits) => digits.length + digits.filter(Boolean).length - 2;
const scalarOfBars = (picture) =>
  [.../[DA]{2,}/.exec(picture)[0]].reduce((k, bar) => (bar === 'D' ? 2n * k : k + 1n), 1n);

function points(statement) {
  const [x1, y1, x2, y2] = numbersAfter('take', statement);
  const [A, B] = [
    [x1, y1],
    [x2, y2],
  ];
  return [over(y2 - y1, x2 - x1, 17n), add(A, B), over(3n * x1 * x1 + 2n, 2n * y1, 17n), add(A, A)];
}

function doubling(statement) {
  const [k] = numbersIn(statement);
  const bits = nafOf(k, 1n);
  return [
    k.toString(2),
    ...count(bits.length - 1)
      .map((i) => k >> i)
      .toReversed(),
    operationsFor(bits),
  ];
}

function signed(statement) {
  let [left] = numbersIn(statement);
  const digits = nafOf(left, 2n);
  return [...digits.map((digit) => [digit, (left = (left - digit) / 2n)]), operationsFor(digits)];
}

function tables(statement) {
  const [decimal, , k] = numbersIn(statement);
  const combed = [2n, 1n, 0n].flatMap((j) => [
    total(count(3).map((tooth) => bit(k, 3n * tooth + j) << tooth)),
    (k >> j) & (0o111n * (2n ** (3n - j) - 1n)),
  ]);
  return [[...String(decimal)].toReversed(), ...combed];
}

function splitting(statement) {
  const { rounds, top, bottom, stored } = splitDigit(numbersIn(statement)[0]);
  return [...rounds, [top, bottom], stored];
}

function recoding(statement) {
  const splits = splitScalar(numbersIn(statement)[0], 3);
  const last = -splits.at(-1).carry;
  const places = [...splits, { top: last, stored: 1n }];
  const buckets = count(8)
    .slice(1)
    .flatMap((bucket) => {
      const entries = places.flatMap(({ top, stored }, i) =>
        top === bucket || top === -bucket ? [(top / bucket) * stored * 89n ** BigInt(i)] : [],
      );
      return entries.length ? [total(entries)] : [];
    });
  return [
    splits.map(({ digit }) => digit).toReversed(),
    ...splits.flatMap(({ adjusted, top, bottom, used, carry }, i) => [
      ...(i ? [adjusted] : []),
      [top, bottom],
      [used, carry],
    ]),
    last,
    ...buckets,
  ];
}

function eavesdropper(_, picture) {
  const k = scalarOfBars(picture);
  // An empty cell reads as a dot.
  const rows = [...picture.matchAll(/row \d ((?:[.●] ?){9})/g)];
  const digits = rows.map(([, cells]) => cells.replaceAll(' ', '').indexOf('●') + 1);
  return [
    k.toString(2),
    k,
    k.toString(2).replaceAll('1', '').length,
    Number(digits.toReversed().join('')),
  ];
}

function cheaper(statement) {
  const [inversion] = numbersAfter('inversion', statement);
  const rests = [];
  let operations = 0;
  for (let [k] = numbersIn(statement); k > 1n; rests.push(k), operations++) {
    k--;
    for (const base of [2n, 3n, 5n, 7n]) for (; k % base === 0n; operations++) k /= base;
  }
  // SS01: a doubling is 2M + 2S + I, and four at once are 17(M + S) + I.
  return [...rests, operations, 4n * (4n + inversion), 34n + inversion];
}

function signature(statement, picture) {
  const [z, r, s] = numbersAfter('hash', statement);
  const k = scalarOfBars(picture);
  const d = over(s * k - z, r, 19n);
  return [[over(z, s, 19n), over(r, s, 19n)], k, d, over(mod(z + 1n + r * d, 19n), k, 19n)];
}

export const SOLUTIONS = {
  points,
  doubling,
  signed,
  tables,
  splitting,
  recoding,
  eavesdropper,
  cheaper,
  signature,
};
