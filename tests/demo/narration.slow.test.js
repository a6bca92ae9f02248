import { p256 } from '@noble/curves/nist.js';
import katex from 'katex';
import { describe, expect, test } from 'vitest';
import { checkDigits } from '../../demo/src/steps/model/check.ts';
import { FORMATS } from '../../demo/src/steps/export.ts';
import { momentAt } from '../../demo/src/steps/model/moment.ts';
import { narrate, plainText } from '../../demo/src/steps/narration/index.ts';
import { groupsOf, traceOf, variants } from './variants.js';

describe.each(variants)('%j', (fields) => {
  test('every step has a sentence, a formula and a check that holds', () => {
    const formulas = new Set();
    for (const group of groupsOf(fields)) {
      for (const k of ['0', '1', '2838']) {
        const trace = traceOf({ ...fields, group, k, bits: '12' });
        const notation = group === 'modp' ? 'powers' : 'multiples';
        trace.steps.forEach((step, i) => {
          const { sentence, formula } = narrate(trace, i, notation);
          expect(plainText(sentence)).toMatch(/^[A-Z\d].*\.$/);
          expect(plainText(sentence) + formula).not.toMatch(/undefined|NaN|null|object| {2}/);
          expect(checkDigits(momentAt(trace, i + 1)).holds).toBe(true);
          if (k === '2838') formulas.add(formula.replaceAll(/\d+/g, '1'));
          // The multiple that the page names must be the residue that it shows beside it.
          if (group === 'modp' && 'value' in step.values) {
            expect(step.values.value).toBe(
              4n ** (((step.exponent % 1019n) + 1019n) % 1019n) % 2039n,
            );
          }
        });
        expect((trace.steps.at(-1).exponent - BigInt(k)) % (trace.modulus ?? 2n ** 64n)).toBe(0n);
      }
    }
    for (const formula of formulas) katex.renderToString(formula, { strict: 'error' });
  });
});

test("on P-256, each step's point is the multiple that the page names", () => {
  const { BASE, Fn } = p256.Point;
  const { steps } = traceOf({ group: 'p256', bits: '20' });
  const shown = steps.filter(({ exponent }) => exponent);
  expect(shown.length).toBeGreaterThan(10);
  for (const { exponent, values } of shown)
    expect(values.value).toEqual(BASE.multiply(Fn.create(exponent)).toAffine());
});

test('the running check fails when a digit is wrong', () => {
  const trace = traceOf({});
  trace.steps[2].term += 1n;
  expect(checkDigits(momentAt(trace, 1)).holds).toBe(false);
});

describe('exports', () => {
  const trace = traceOf({ k: '901 644', step: '<b>$x_1$ | \\input{y}</b>' });
  const [markdown, latex, json] = FORMATS.map(({ write }) => write(trace, 'powers'));

  test("Markdown has a full row for each step, with Table V's values", () => {
    const rows = markdown.split('\n').filter((line) => line.startsWith('|'));
    expect(rows).toHaveLength(trace.steps.length + 2);
    expect(new Set(rows.map((row) => row.split(/(?<!\\)\|/).length))).toEqual(new Set([9]));
    expect(markdown).toContain('$Y_{3} \\gets Y_{3} \\times E = {g}^{300998}$');
    expect(markdown).toContain('Table V prints 59969536, which is 88\\^4');
  });

  test('LaTeX is plain ASCII, with its special characters escaped', () => {
    expect(latex).toMatch(/^[\n -~]*$/);
    expect(latex.replaceAll(/\$[^$]*\$/g, '')).not.toMatch(/(?<!\\)[_^#%]/);
    expect(latex.match(/ \\\\$/gm)).toHaveLength(trace.steps.length);
    expect(latex).toContain('{g}^{-403971}');
  });

  test('JSON keeps every digit', () => {
    const k = 3n ** 160n;
    const file = JSON.parse(
      FORMATS[2].write(traceOf({ group: 'p256', k: String(k) }), 'multiples'),
    );
    expect(BigInt(file.scalar)).toBe(k);
    expect(BigInt(file.result.x)).toBe(p256.Point.BASE.multiply(k).x);
  });

  test('no typed text gets in', () => {
    for (const text of [markdown, latex, json]) expect(text).not.toMatch(/input\{|<b>|901 644/);
  });
});
