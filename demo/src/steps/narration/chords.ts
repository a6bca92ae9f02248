// An addition on a toy curve, written out with its numbers.
import { coefficientsOf, modulo, type Chord, type Curve } from '../model/chord.js';
import type { NamedChord } from '../model/toy.js';
import type { Trace } from '../model/trace.js';
import { elementText, multipleText } from '../model/values.js';

export function slopeText(curve: Curve, { from: { x, y }, to, isTangent }: Chord): string {
  if (!isTangent) return `(${to.y} − ${y})/(${to.x} − ${x})`;
  const { A, B, a } = coefficientsOf(curve);
  return curve.kind === 'montgomery'
    ? `(3·${x}² + 2·${modulo(A, curve.p)}·${x} + 1)/(2·${modulo(B, curve.p)}·${y})`
    : `(3·${x}² ${a < 0n ? `− ${-a}` : `+ ${a}`})/(2·${y})`;
}

/** One addition in full, as [label, congruence] modulo p. */
export function chordLines(curve: Curve, chord: Chord): [string, string][] {
  const { from, to, rise, run, line } = chord;
  const fraction = `${slopeText(curve, chord)} ≡ ${rise}/${run}`;
  if (!line) return [['slope', `${fraction}: the line is vertical, so the sum is O`]];
  const { inverse, slope, sum } = line;
  const [A, B] = curve.kind === 'montgomery' ? [curve.A, curve.B] : [];
  const square = B ? `${modulo(B, curve.p)}·${slope}² − ${modulo(A!, curve.p)}` : `${slope}²`;
  return [
    ['slope λ', fraction],
    ['inverse', `1/${run} ≡ ${inverse}, as ${run}·${inverse} ≡ 1`],
    ['λ', `${rise}·${inverse} ≡ ${slope}`],
    ['x', `${square} − ${from.x} − ${to.x} ≡ ${sum.x}`],
    ['y', `${slope}·(${from.x} − ${sum.x}) − ${from.y} ≡ ${sum.y}`],
  ];
}

/** One of several additions, as a row of a table. */
export function chordCells(trace: Trace, { exponents, rise, run, line }: NamedChord): string[] {
  const [left, right] = exponents;
  const sum = `${multipleText(trace, left + right, 8)} = ${elementText(line?.sum ?? null)}`;
  if (!line) return ['none', 'vertical', sum];
  return [`1/${run} ≡ ${line.inverse}`, `${rise}/${run} ≡ ${line.slope}`, sum];
}
