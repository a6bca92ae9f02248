// Practice, worksheets, idle steps and the order of a toy group.
import { run } from 'splitbase/lab.js';
import { describe, expect, test } from 'vitest';
import { FORMATS } from '../../demo/src/steps/export.ts';
import { pastIdle } from '../../demo/src/steps/model/moment.ts';
import { answerText, faultOf } from '../../demo/src/steps/practice/marking.ts';
import { questionAt } from '../../demo/src/steps/practice/questions.ts';
import { makeSheet, scalarsOf } from '../../demo/src/steps/practice/sheet.ts';
import { mod, powMod, searchMultiples } from './reading/algebra.js';
import { groupsOf, traceOf, variants } from './variants.js';

const TEXTBOOK = { group: 'weierstrass', p: '17', a: '2', b: '2', x: '5', y: '1' };

/** What the lab's step says, as a student would type it. */
function typedFrom({ event, values, exponent, term }, { answer }) {
  if (answer.kind === 'point') return values.value ? `${values.value.x} ${values.value.y}` : 'O';
  if (answer.kind === 'residue') return String(values.value);
  if (answer.kind === 'multiple') return String(exponent);
  const numbers = {
    ...values,
    digit: values.signed ?? values.digit ?? values.low,
    '±bucket': values.sign * values.bucket,
    d: values.adjusted,
    digits: values.length,
    k: values.rest,
    K: values.scalar,
    place: values.shift,
    q: event === 'quotient' && values.quotient + BigInt(values.carry + values.margin),
    u: values.multiple,
    value: values.digit,
    worth: term,
  };
  return Object.keys(answer.parts)
    .map((name) => numbers[name])
    .join(', ');
}

describe.each(variants)('%j', (fields) => {
  test("Practice takes the lab's value, and explains any other", () => {
    for (const group of groupsOf(fields)) {
      const trace = traceOf({ ...fields, group, k: '2838' });
      const asked = trace.steps.filter((step, i) => {
        const question = questionAt(trace, i);
        if (!question) return false;
        const right = typedFrom(step, question);
        expect(faultOf(right, question, trace), question.prompt).toBe('');
        expect(faultOf(answerText(trace, question.answer), question, trace)).toBe('');
        const wrong = right === 'O' ? '1, 1' : right.replace(/-?\d+$/, (last) => BigInt(last) + 1n);
        expect(faultOf(wrong, question, trace)).toContain(question.hint);
        expect(question.prompt + question.hint).not.toMatch(/undefined|NaN|null|object/);
        if (question.answer.kind === 'residue') {
          // The hint's own numbers must lead to the answer.
          const factors = [...question.hint.split(' ')[2].matchAll(/(\d+)(?:\^([−\d]+))?/g)];
          const powers = factors.map(([, base, times = '1']) =>
            powMod(BigInt(base), mod(BigInt(times.replace('−', '-')), 2038n), 2039n),
          );
          expect(powers.reduce((all, power) => (all * power) % 2039n)).toBe(step.values.value);
        }
        return true;
      });
      expect(asked.length).toBeGreaterThan(3);
    }
  });

  test('a worksheet has a key that ends in kP, and LaTeX has the algorithm', () => {
    for (const group of [...groupsOf(fields), 'p256']) {
      const sheet = makeSheet({ fields: { ...fields, group }, seed: 7, problems: 1, bits: 10 });
      const [{ trace, items, result }] = sheet;
      const { scalar, group: numbers } = trace.options;
      expect(items.filter(({ answer }) => answer).length).toBeGreaterThan(2);
      if (numbers.kind === 'integers') expect(result).toBe(`${scalar}P`);
      if (group === 'modp') expect(result).toMatch(new RegExp(` = ${powMod(4n, scalar, 2039n)}$`));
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
  expect(mark('6')).toBe('Type 2 numbers: x, y.');
  expect(mark('2P')).toContain('the point itself');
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
  expect(faultOf('', question, trace)).toBe('Type a number.');
});

const questionsOf = (trace) => trace.steps.map((_, i) => questionAt(trace, i)).filter(Boolean);

test('a division leaves what its words ask for', () => {
  for (const k of ['45', '250', '2838', '15552']) {
    const divisions = questionsOf(traceOf({ method: 'multibase', k })).filter(({ prompt }) =>
      prompt.startsWith('Divide'),
    );
    expect(divisions.length).toBeGreaterThan(1);
    for (const { prompt, hint, answer } of divisions) {
      const [base, start] = [prompt, hint].map((text) => BigInt(/\d+/.exec(text)[0]));
      let rest = start / base;
      if (!prompt.includes('once')) while (rest % base === 0n) rest /= base;
      expect(answer.parts.k).toBe(rest);
    }
  }
});

test("a column's digits are those of k's NAF, at the positions that it names", () => {
  for (const k of [208, 250, 177, 2838]) {
    const naf = (i) => (((3 * k) >> (i + 1)) & 1) - ((k >> (i + 1)) & 1);
    const trace = traceOf({ method: 'half-exponent', digits: 'naf', k: String(k) });
    const columns = questionsOf(trace).filter(({ prompt }) => prompt.includes('column'));
    expect(columns.length).toBeGreaterThan(3);
    for (const { prompt, answer } of columns) {
      const positions = prompt.split('position')[1].match(/\d+/g).map(Number);
      expect(Object.values(answer.parts)).toEqual(positions.map(naf));
    }
  }
});

test("the lines of a half-exponent's worksheet are enough to work out its key", () => {
  for (const { items } of makeSheet({
    fields: { method: 'half-exponent' },
    seed: 7,
    problems: 8,
    bits: 8,
  })) {
    const held = { S: 1 };
    const assignments = items.filter(({ prompt }) => prompt.includes('←'));
    expect(assignments.length).toBeGreaterThan(8);
    for (const { prompt, answer } of assignments) {
      const [, target, sum] = /(?:after|Copy) (.*) ← (.*)[.?]$/.exec(prompt);
      const terms = [...sum.matchAll(/(− ?)?(?:(\d+)·)?([A-Z](?:\[.*?\])?)/g)];
      held[target] = terms.reduce(
        (total, [, minus, times = 1, name]) => total + (minus ? -times : times) * (held[name] ?? 0),
        0,
      );
      const expected =
        { 0: 'O', 1: 'P', '-1': '−P' }[held[target]] ?? `${held[target]}P`.replace('-', '−');
      if (answer) expect(answer, prompt).toBe(expected);
    }
  }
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
