// The one reader of answers, and the progress that the answers leave.
import { describe, expect, test, vi } from 'vitest';
import { readAnswer } from '../../demo/src/common/answers.ts';
import { Contents } from '../../demo/src/learn/contents.tsx';
import { tellCourse } from '../../demo/src/learn/course.ts';
import { study } from '../../demo/src/learn/model/material.ts';
import { useProgress } from '../../demo/src/learn/progress.ts';
import { Prediction } from '../../demo/src/learn/question.tsx';
import { Page } from './student/page.js';

const numbers = (...names) => ({ kind: 'numbers', names });
const WANTED = {
  number: { ...numbers(''), modulus: 17n },
  pair: numbers('remainder', 'coefficient'),
  fraction: numbers('numerator', 'denominator'),
  digits: numbers('digit 1', 'digit 0'),
  point: { kind: 'point', modulus: 17n },
  multiple: { kind: 'multiple' },
  power: { kind: 'power' },
  binary: { kind: 'binary' },
};

test.each([
  [
    'number',
    [5],
    'm ≡ 5 (mod 17)|5 mod 17|5 modulo 17|5 (mod p)|5 % 17|= 5|m=5|m is 5|5 doublings|5doublings|bucket 5|Y5|Y[5]|Y_5|column: 5|５|٥|५|𝟓|5.0|5.|(5)|[5]|+5|0x5|0b101|6/8 ≡ 5|x₁ = 5|about 5 products in all',
  ],
  ['number', [-7], '−7|– 7|(−7)|-7d|−7·d|−7×d|－７|minus 7|3 ≡ −7·d (mod 17)'],
  ['number', [8160], '8160|8,160|8 160|8.160|8’160|8,160 entries|32·255 = 8160|٨٬١٦٠'],
  [
    'point',
    [7, 6],
    '(7, 6)|7,6|7 6|[7;6]|P+Q=(7,6)|P + Q = 9P = (7, 6)|(x, y) = (7, 6)|x = 7, y = 6|y=6; x=7|x=7 y=6|x = 7 and y = 6|(7, 6) mod 17|7 mod 17; 6 mod 17|（７，６）|(7,; 6)|R[1, 0] ← (7, 6).|x₃ = 7, y₃ = 6',
  ],
  ['point', [-2, 3], '(-2; 3)|(−2, 3)|−2 3|( − 2 , + 3 )'],
  ['point', [], 'O|o|0|∞|R = O|the identity'],
  ['pair', [3, -7], '3, −7|3 -7|r = 3, v = −7|coefficient −7, remainder 3|3, −7d|(3, −7)'],
  ['fraction', [-3, 7], '−3/7|-3; 7|25 ≡ −3/7 (mod 89)|numerator = −3, denominator = 7'],
  ['digits', [4, 2], '4; 2|digit 0 = 2, digit 1 = 4|digit 1 4, digit 0 2'],
  [
    'multiple',
    [11],
    '11|11P|11 p|11×P|11·P|11*P|11xP|P·11|(11)P|[11]P|(11P)|2·5P + P = 11P|Y[3] = 11P|R ← 11P',
  ],
  ['multiple', [-1], '−P|-1P|−1|(−1)·P|(−P)'],
  ['multiple', [0], 'O|0|0P'],
  ['multiple', [300998], '300,998P|300 998 P'],
  ['power', [12], 'g^12|g¹²|g^(12)|g^{12}|g**12|12|E = g^12'],
  ['power', [-1], 'g⁻¹|g^-1|g^(−1)'],
  ['power', [1], 'g|g¹'],
  ['binary', [45], '101101|0b101101|10 1101|101101₂|45 = 101101|1, 0, 1, 1, 0, 1'],
])('a %s %j is read in every spelling', (kind, expected, spellings) => {
  for (const typed of spellings.split('|')) {
    expect(readAnswer(typed, WANTED[kind]).map(Number), typed).toEqual(expected);
  }
});

test.each([
  ['number', '(5, 16)', 'That is a point. The question asks for one whole number.'],
  ['number', '7 6', 'That is 2 numbers.'],
  ['number', '3 or 4', 'That is 2 numbers.'],
  ['number', '5P', 'That is a multiple of P.'],
  ['number', 'g^5', 'That is a power of g.'],
  ['number', '6/8', 'That is a division to work out.'],
  ['number', '2·5 + 1', 'That is a sum to work out.'],
  ['number', '2⁵', 'That is a sum to work out.'],
  ['number', '1.5', 'whole number'],
  ['number', 'five', 'in digits'],
  ['number', '', 'Type one whole number.'],
  ['number', '5 mod 19', 'modulo 17, not 19'],
  ['number', '9'.repeat(5000), 'far shorter'],
  ['multiple', '(7, 6)', 'That is a point. The question asks for a multiple of P'],
  ['multiple', '2·5P + P', 'That is a sum to work out.'],
  ['multiple', '5P + P', 'That is a sum to work out.'],
  ['power', '5P', 'asks for a power of g'],
  ['point', '7', 'That is one number. The question asks for a point'],
  ['point', '9P', 'That is a multiple of P. The question asks for a point'],
  ['pair', '3', 'asks for 2 numbers: remainder, coefficient'],
  ['binary', '45', 'asks for a number in binary'],
])('for a %s, case %# is told what is wanted', (kind, typed, message) => {
  expect(() => readAnswer(typed, WANTED[kind])).toThrow(message);
});

const course = tellCourse(study({}));

test('every answer of the course is accepted as the page writes it', () => {
  for (const { question } of course.flatMap(({ screens }) => screens)) {
    if (!question) continue;
    const written = new Page().show(Prediction, { question, outcome: 'shown' }).text('mark');
    const onSettle = vi.fn();
    new Page().show(Prediction, { question, onSettle }).submit(written);
    expect(onSettle, written).toHaveBeenCalledWith('right');
  }
});

describe('progress saved by version 0.1', () => {
  const SAVED = {
    cheaper: [
      'Most of a doubling goes into one inverse',
      'Keep the fractions, and divide once',
      'Divide by more than 2',
      'Walk the chain backwards',
    ],
    doubling: [
      'Doubling is a shortcut',
      'Double for each bit, add for each 1',
      'Count the work',
      'The same trick computes powers',
    ],
    eavesdropper: [
      'The operations spell the secret',
      'A defence: always add',
      'A cheaper defence: let additions wait',
      'Memory gives it away too',
      'The defence: read the whole row',
    ],
    points: [
      'A curve modulo a prime',
      'A slope modulo a prime',
      'The same rule adds the dots',
      'Multiples come round',
      'A curve is a set of points',
      'Two points lead to a third',
      'Mirror the third point to add',
    ],
    signature: [
      'Each signature starts with a new secret',
      'Tie the message to both secrets',
      'Anyone can check it',
      'A nonce leaks',
      'One nonce gives the key away',
    ],
    signed: [
      'Subtracting is as cheap as adding',
      'Choose digits that make zeros',
      'Double, then add or subtract',
      'Larger digits make more zeros',
    ],
    splitting: [
      'A digit is a small fraction',
      'Euclid finds the fraction',
      'Store only the denominators',
      'A carry repairs the difference',
      'Sort the entries by numerator',
      'Splitting without Euclid',
    ],
    tables: [
      'When P never changes, store its multiples',
      'One lookup for each digit',
      'A larger radix costs more memory',
      'A comb reads bits that are far apart',
      'The teeth share their doublings',
    ],
  };
  function open() {
    const keys = Object.entries(SAVED).flatMap(([id, titles]) =>
      titles.map((title) => `${id}: ${title}`),
    );
    const storage = { text: JSON.stringify(Object.fromEntries(keys.map((key) => [key, 'right']))) };
    vi.stubGlobal('localStorage', {
      getItem: () => storage.text,
      setItem: (_, text) => (storage.text = text),
    });
    vi.stubGlobal('addEventListener', () => {});
    return [new Page().show(() => Contents({ course, progress: useProgress() })), storage];
  }

  test('still counts, in the lessons that its questions have moved to', () => {
    const standings = open()[0].texts('#lessons :is(.verdict, .caption)');
    expect(standings.splice(4, 2)).toEqual(['3 of 6 questions done', '3 of 6 questions done']);
    for (const standing of standings) expect(standing).toContain('Finished');
  });

  test('outlasts any number of clicks on Forget my progress', () => {
    const [page, storage] = open();
    const before = storage.text;
    for (let i = 0; i < 3; i++) page.click('#forget');
    expect(storage.text).toBe(before);
    page.click('#erase');
    expect(storage.text).toBe('{}');
  });
});
