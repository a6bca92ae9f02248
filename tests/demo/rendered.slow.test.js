// Practice and worksheets as they are rendered. A question's source text can be right while the
// page shows another, so everything here is read from the page.
import { describe, expect, test } from 'vitest';
import { narrate, plainText } from '../../demo/src/steps/narration/index.ts';
import { Practice } from '../../demo/src/steps/practice/practice.tsx';
import { makeSheet } from '../../demo/src/steps/practice/sheet.ts';
import { Pages } from '../../demo/src/steps/practice/worksheet.tsx';
import { followHint } from './student/hints.js';
import { Page, textOf } from './student/page.js';
import { Solver } from './student/solver.js';
import { groupsOf, traceOf, variants } from './variants.js';

const CLUMSY = /undefined|NaN|null|object|\b1P|g¹(?![⁰¹²³⁴-⁹])|(?<![\d,])1 (?:bits|digits|entries)/;

// A page is kept for each group, as typesetting a curve's formulas is most of the work.
const pages = {};
const print = (fields, problems) =>
  (pages[fields.group] ??= new Page()).show(Pages, { problems, seed: 0 });

function solverFor(page, k) {
  const preamble = page.texts('#sheet-problems > :not(h3, .items)').join(' ');
  return new Solver(preamble, page.text('#sheet-group'), k);
}

/** Returns how many answers it worked out. */
function solveSheet(fields, options) {
  const problems = makeSheet({ fields, ...options });
  const page = print(fields, problems);
  expect(page.text('#sheet-problems')).not.toMatch(CLUMSY);
  const keys = page.all('#sheet-key .items');
  return page.all('#sheet-problems .items').flatMap((list, problem) => {
    const k = BigInt(/k = (\d+)/.exec(page.texts('#sheet-problems h3')[problem])[1]);
    const solver = solverFor(page, k);
    return [...list.children].filter(({ children: [prompt, blank] }, i) => {
      if (!blank) return (solver.read(textOf(prompt)), false);
      const answer = solver.answer(textOf(prompt), textOf(blank));
      const key = textOf(keys[problem].children[i]);
      const where = `${JSON.stringify(fields)}, k = ${k}, item ${i + 1}: ${textOf(prompt)}`;
      expect(solver.agrees(answer, key) ? key : answer, where).toBe(key);
      return true;
    });
  }).length;
}

/** Answers each question wrongly, then by its hint, and then again from its prompt alone. */
function practise(fields) {
  const trace = traceOf(fields);
  const sheet = print(fields, [{ trace, items: [] }]);
  const solver = solverFor(sheet, BigInt(fields.k));
  const page = new Page();
  return trace.steps.filter((_, cursor) => {
    let accepted = 0;
    page.show(Practice, { trace, cursor, next: cursor + 1, goTo: () => accepted++ });
    const label = page.text('label');
    const prompt = /Step \d+: (.*)/.exec(label)?.[1];
    if (!prompt) return (solver.read(plainText(narrate(trace, cursor).sentence)), false);
    const where = `${JSON.stringify(fields)}, ${label}`;
    const answer = solver.answer(prompt, page.all('#answer')[0].getAttribute('placeholder'));
    page.submit(answer === 'O' ? '1, 1' : answer.replace(/-?\d+(?=\D*$)/, (n) => BigInt(n) + 1n));
    const hint = page.text('#feedback');
    expect(accepted, where).toBe(0);
    expect(label + hint).not.toMatch(CLUMSY);
    page.submit(followHint(hint, { k: solver.k, group: solver.group, prompt }));
    expect(accepted, `${where} ${hint}`).toBe(1);
    page.submit(answer);
    expect(accepted, `${where} ${answer}`).toBe(2);
    return true;
  }).length;
}

describe.each(variants)('%j', (fields) => {
  test('a worksheet can be solved from its printed text', () => {
    for (const group of groupsOf(fields)) {
      const solved = solveSheet({ ...fields, group }, { seed: 7, problems: 1, bits: 9 });
      expect(solved).toBeGreaterThan(5);
    }
  });

  test('Practice accepts the answer to the question shown, and each hint leads to it', () => {
    for (const group of groupsOf(fields)) {
      expect(practise({ ...fields, group, k: '182' })).toBeGreaterThan(2);
    }
  });
});

// Small radices, so that digits of 0 and carries out of range are common.
test.each([
  { method: 'split-prime', R: '11', c: '3', lookups: 'scanned' },
  { method: 'split-prime', R: '7', c: '5', group: 'modp' },
  { method: 'split-cover', R: '5', h: '2', lookups: 'scanned' },
  { method: 'split-rns', m0: '5', m1: '3', group: 'weierstrass' },
  { method: 'signed-radix', R: '3', lookups: 'scanned' },
  { method: 'radix', R: '3', lookups: 'scanned', group: 'montgomery' },
  { method: 'comb', w: '2', lookups: 'scanned' },
  { method: 'multi-comb', blocks: '3', teeth: '2' },
  { method: 'multi-comb', blocks: '1', teeth: '1' },
  { method: 'naf-comb', w: '2', e: '3' },
  { method: 'wnaf', w: '5', group: 'modp' },
  { method: 'half-exponent', digits: 'base4' },
  { method: 'multidouble', merged: 'true', depth: '2' },
])('%j can be solved for many scalars', (fields) => {
  expect(solveSheet(fields, { seed: 7, problems: 10, bits: 14 })).toBeGreaterThan(50);
  for (const k of ['0', '1', '193', '7541', '16383']) practise({ ...fields, k, bits: '14' });
});

function shownAt(fields, cursor) {
  const trace = traceOf(fields);
  return new Page().show(Practice, { trace, cursor, next: cursor + 1, goTo() {} });
}

test('modulo p, the base and its square are told apart', () => {
  const page = shownAt({ method: 'wnaf', group: 'modp', k: '193' }, 12);
  expect(page.text('label')).toContain('What is g·g²?');
});

test('a near miss modulo the order is called too small if it is', () => {
  const page = shownAt({ method: 'split-cover' }, 25);
  page.submit('1949931P');
  expect(page.text('#feedback')).toMatch(/^1949931P is too small\./);
});
