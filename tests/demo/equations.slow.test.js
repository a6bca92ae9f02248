// Evaluates every equation of every sentence and table row, against the lab's trace.
import { describe, expect, test } from 'vitest';
import { chordCells, chordLines } from '../../demo/src/steps/narration/chords.ts';
import { rowMaker } from '../../demo/src/steps/rows.ts';
import { chordsOf, pointAt } from '../../demo/src/steps/model/toy.ts';
import { fromProse } from './reading/algebra.js';
import { Reader } from './reading/reader.js';
import { groupsOf, traceOf, variants } from './variants.js';

// The papers' examples, and the edges.
const SCALARS = ['0', '1', '887', '23432', '65535', '901644', '936192'];

function read(trace, notation, edit = (row) => row) {
  const reader = new Reader(trace);
  const rowAt = rowMaker(trace, notation);
  const sums = new Map();
  trace.steps.forEach((step, i) => {
    const { formula, sentence, sum } = edit(rowAt(i));
    try {
      reader.readRow(step, formula, notation === 'powers');
      reader.readSentence(sentence);
      if (step.term === undefined) return;
      sums.set(step.phase, (sums.get(step.phase) ?? 0n) + step.term);
      reader.same(reader.value(fromProse(sum)), sums.get(step.phase));
    } catch (cause) {
      const place = `k = ${trace.options.scalar} on ${trace.options.group.kind}, step ${i + 1}`;
      throw new Error(`${place}: ${sentence} | ${formula} | ${cause.message}`, { cause });
    }
  });
  return reader;
}

/** Reads the working beside a toy curve, and returns how many chords it has. */
function readSlopes(trace, reader) {
  const { toyCurve, steps } = trace;
  const holds = (text) => reader.chain(fromProse(text), false, toyCurve.group.p);
  let count = 0;
  for (const step of steps.filter(
    ({ working, values }) => working && typeof values.value !== 'bigint',
  )) {
    const chords = chordsOf(toyCurve, step.working);
    for (const chord of chords) {
      const sum = chord.line?.sum ?? null;
      const [inverse, slope, gives] = chordCells(trace, chord);
      reader.chain(fromProse(gives), false);
      if (!sum) continue;
      const lines = Object.fromEntries(chordLines(toyCurve.group, chord));
      [inverse, slope, ...Object.values(lines).flatMap((line) => line.split(', as '))].forEach(
        holds,
      );
      expect([lines.x, lines.y].map((line) => BigInt(line.split(' ≡ ')[1]))).toEqual([
        sum.x,
        sum.y,
      ]);
    }
    if (
      chords.length &&
      step.values.value &&
      step.working.terms.every(({ exponent }) => pointAt(toyCurve, exponent))
    ) {
      expect(chords.at(-1).line?.sum ?? null).toEqual(step.values.value);
    }
    count += chords.length;
  }
  return count;
}

test.each(variants)('%j', (fields) => {
  for (const group of groupsOf(fields)) {
    for (const k of group === 'integers' ? SCALARS : ['887', '936192']) {
      const trace = traceOf({ ...fields, group, k, bits: k.length > 1 ? '' : '8' });
      const reader = read(trace, group === 'modp' ? 'powers' : 'multiples');
      expect(reader.count).toBeGreaterThan(trace.steps.length);
      if (k === '887') read(trace, group === 'modp' ? 'multiples' : 'powers');
      const isXOnly = group === 'montgomery' && fields.method === 'ladder';
      if (trace.toyCurve && !isXOnly) expect(readSlopes(trace, reader)).toBeGreaterThan(0);
    }
  }
});

describe('the reader is not fooled by', () => {
  const replacing = (part, from, to) => (row) => ({ ...row, [part]: row[part].replace(from, to) });
  test.each([
    [
      'a window called a digit',
      { method: 'multidouble', k: '887' },
      replacing('sentence', "The window's value", 'The digit at position 7'),
      18,
    ],
    [
      'a scanned dummy named as bucket 0',
      { lookups: 'scanned' },
      replacing('formula', /\\text\{spare\} \\gets Y_\{1\}/, 'Y_{0} \\gets Y_{0}'),
      32,
    ],
    [
      "m0m1's last entry in column 0",
      { method: 'split-rns', k: '936192' },
      replacing('formula', 'T[4][1]', 'T[4][0]'),
      20,
    ],
    ['a number that nothing explains', {}, replacing('sentence', 'Done', 'Done in 47'), 47],
  ])('%s', (_, fields, edit, step) => {
    expect(() => read(traceOf(fields), 'multiples', edit)).toThrow(`step ${step}:`);
  });
});
