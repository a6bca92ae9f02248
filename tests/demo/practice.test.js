// Practice, worksheets, idle steps and the order of a toy group.
import { run } from 'splitbase/lab.js';
import { describe, expect, test } from 'vitest';
import { FORMATS } from '../../demo/src/steps/export.ts';
import { pastIdle } from '../../demo/src/steps/model/moment.ts';
import { faultOf } from '../../demo/src/steps/practice/marking.ts';
import { questionAt } from '../../demo/src/steps/practice/questions.ts';
import { makeSheet, scalarsOf } from '../../demo/src/steps/practice/sheet.ts';
import { modPow } from '../support/random.js';
import { searchMultiples } from './reading/algebra.js';
import { groupsOf, traceOf, variants } from './variants.js';

const TEXTBOOK = { group: 'weierstrass', p: '17', a: '2', b: '2', x: '5', y: '1' };

describe.each(variants)('%j', (fields) => {
  test('a worksheet has a key that ends in kP, and LaTeX has the algorithm', () => {
    for (const group of [...groupsOf(fields), 'p256']) {
      const sheet = makeSheet({ fields: { ...fields, group }, seed: 7, problems: 1, bits: 10 });
      const [{ trace, items, result }] = sheet;
      const { scalar, group: numbers } = trace.options;
      expect(items.filter(({ answer }) => answer).length).toBeGreaterThan(2);
      if (numbers.kind === 'integers') expect(result).toBe(`${scalar}P`);
      if (group === 'modp') expect(result).toMatch(new RegExp(` = ${modPow(4n, scalar, 2039n)}$`));
    }
    const trace = traceOf(fields);
    const latex = FORMATS[1].write(trace, 'multiples');
    expect(latex).toMatch(/^[\n -~]*$/);
    expect(latex.match(/^\\item/gm)).toHaveLength(trace.steps.at(-1).line);
  });
});

test('a wrong answer is explained in its own numbers', () => {
  const trace = traceOf({ ...TEXTBOOK, method: 'binary', k: '2' });
  const question = questionAt(
    trace,
    trace.steps.findIndex(({ event }) => event === 'double'),
  );
  const mark = (typed) => faultOf(typed, question, trace);
  for (const typed of ['(6, 3)', ' 6,3 ', '6 −14', '6, – 14', '[23; 3]'])
    expect(mark(typed)).toBe('');
  expect(mark('6, 14')).toMatch(/^\(6, 14\) is the mirror image.*\(3·5² \+ 2\)\/\(2·1\) modulo 17/);
  expect(mark('10, 6')).toMatch(/^\(10, 6\) is 3P\./);
  expect(mark('6, 4')).toContain('not on the curve, though its x is right');
  expect(mark('6')).toContain('asks for a point');
  expect(mark('2P')).toContain('asks for a point');
});

test.each([
  ['integers', ['2P', '2 p', '2·P', '2', '0b10']],
  ['modp', ['g^2', 'g²', 'g^(2)', '2']],
])('a multiple on %s may be typed in several ways', (group, spellings) => {
  const trace = traceOf({ method: 'binary', group, k: '2', n: '' });
  const question = questionAt(
    trace,
    trace.steps.findIndex(({ event }) => event === 'double'),
  );
  for (const typed of spellings) expect(faultOf(typed, question, trace), typed).toBe('');
  expect(faultOf('-2', question, trace)).toContain('has the wrong sign');
  expect(faultOf('', question, trace)).toMatch(/^Type a (?:multiple|power)/);
});

test("a seed's scalars are distinct, of the size asked for, and never change", () => {
  expect(new Set(scalarsOf(0, 10, 5)).size).toBe(10);
  for (const k of scalarsOf(3, 10, 24)) expect(k.toString(2)).toHaveLength(24);
  expect(scalarsOf(1, 3, 8)).not.toEqual(scalarsOf(2, 3, 8));
  expect(scalarsOf(1, 3, 8)).toEqual([193n, 177n, 192n]);
});

test("MH11's example skips the 34 steps with O that change nothing, and keeps the lab's numbering", () => {
  const trace = traceOf({ method: 'half-exponent', digits: 'base4', k: '23432' });
  const { steps } = run({ ...trace.options, trace: true });
  expect(trace.steps.map(({ event }) => event)).toEqual(steps.map(({ event }) => event));
  const visited = [];
  for (let at = 0; at < steps.length;) visited.push((at = pastIdle(trace, at, 1)));
  expect([steps.length, visited.length]).toEqual([65, 31]);
  expect(visited.slice(1).map((at) => pastIdle(trace, at, -1))).toEqual(visited.slice(0, -1));
});

describe('the order of a toy group', () => {
  test.each([
    [TEXTBOOK, 19n],
    [{ group: 'weierstrass' }, 109n],
    [{ group: 'montgomery' }, 23n],
    [{ group: 'modp' }, 1019n],
    [{ group: 'modp', p: '23', g: '5' }, 22n],
    [{ group: 'modp', p: '15', g: '5' }, undefined],
    [{ group: 'modp', p: String(2n ** 127n - 1n) }, undefined],
    [{ ...TEXTBOOK, n: '38' }, 38n],
    [{ ...TEXTBOOK, n: '' }, undefined],
  ])('of %j is %s, which sets the width', (fields, order) => {
    const trace = traceOf({ ...fields, method: 'binary', k: '3' });
    expect(trace.options.group.order).toBe(order);
    expect(trace.bits).toBe((order ?? 3n).toString(2).length);
  });

  test('is found from every point of a curve with subgroups', () => {
    const curve = { method: 'binary', k: '1', group: 'weierstrass', p: '23', a: '1', b: '1' };
    const orders = traceOf({ ...curve, x: '0', y: '1' }).toyCurve.points.map(({ x, y }) => {
      const { group } = traceOf({ ...curve, x: String(x), y: String(y - 23n) }).options;
      expect(Number(group.order)).toBe(searchMultiples(group).length);
      return Number(group.order);
    });
    expect(new Set(orders)).toEqual(new Set([2, 4, 7, 14, 28]));
  });
});
