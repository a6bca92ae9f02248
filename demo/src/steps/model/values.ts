// The names that sentences, pictures and the trace table give to elements and storage.
import type { Element, Phase, StepValues } from 'splitbase/lab.js';
import { short, superscript } from '../../common/text.js';
import { nameOf } from './groups.js';
import type { Trace, TraceStep } from './trace.js';
import type { Term } from './working.js';

export const PHASES: Readonly<Record<Phase, string>> = {
  precomputation: 'Precomputation',
  'radix-conversion': 'Radix conversion',
  recoding: 'Recoding',
  euclid: 'Euclid',
  lookup: 'Table lookup',
  accumulation: 'Accumulation',
  recombination: 'Recombination',
};

export function isModp({ options }: Trace): boolean {
  return nameOf(options.group) === 'modp';
}

/** Whether the values are just multiples of P, with no point or residue behind them. */
export function isSymbolic({ options }: Trace): boolean {
  return nameOf(options.group) === 'integers';
}

export function elementText(element: Element, maxDigits = 12): string {
  if (element === null) return 'O';
  if (typeof element === 'bigint') return short(element, maxDigits);
  return `(${short(element.x, maxDigits)}, ${short(element.y, maxDigits)})`;
}

export function multipleText(trace: Trace, exponent: bigint | number, maxDigits = 16): string {
  const text = short(exponent, maxDigits);
  if (isModp(trace) && text.includes('…')) return `g^(${text})`;
  if (isModp(trace)) return text === '1' ? 'g' : `g${superscript(exponent)}`;
  return { '0': 'O', '1': 'P', '−1': '−P' }[text] ?? `${text}P`;
}

/** A sum of terms by their values: "2·4P − 64P", or modulo p, "(g⁴)²·g⁻⁶⁴". */
export function termsText(trace: Trace, terms: readonly Term[]): string {
  const isProduct = isModp(trace);
  const parts = terms.map(({ factor, exponent }, i) => {
    const value = multipleText(trace, exponent);
    const base = exponent === 1n ? value : `(${value})`;
    if (isProduct) return factor === 1n ? value : `${base}${superscript(factor)}`;
    const size = factor < 0n ? -factor : factor;
    const isBare = !i && factor === 1n;
    const operand = exponent < 0n && !isBare ? `(${value})` : value;
    const sign = factor < 0n ? (i ? ' − ' : '−') : i ? ' + ' : '';
    return `${sign}${size === 1n ? '' : `${short(size)}·`}${operand}`;
  });
  return parts.join(isProduct ? '·' : '');
}

/** A variable of the working. Modulo p, the base and its stored multiples are powers of g. */
export function nameText(trace: Trace, { name, exponent }: Term): string {
  return name.endsWith('P') ? multipleText(trace, exponent) : name;
}

/** A step's point or residue, or '' if the multiple of P says it all. */
export function concreteText(trace: Trace, step: TraceStep): string {
  if (!('value' in step.values) || (isSymbolic(trace) && step.exponent !== undefined)) return '';
  const { value } = step.values;
  const isXOnly = typeof value === 'bigint' && !isModp(trace) && !isSymbolic(trace);
  if (value === null && step.exponent === 0n) return '';
  return isXOnly ? `(${elementText(value)}, ±y)` : elementText(value);
}

export function valueText(trace: Trace, step: TraceStep): string {
  const multiple = step.exponent === undefined ? '' : multipleText(trace, step.exponent);
  return [multiple, concreteText(trace, step)].filter(Boolean).join(' = ');
}

/** For a small box. With no step, the box still holds the identity. */
export function briefText(trace: Trace, step: TraceStep | undefined, maxDigits = 9): string {
  if (!step) return multipleText(trace, 0);
  if (step.exponent === undefined) return concreteText(trace, step);
  return multipleText(trace, step.exponent, maxDigits);
}

/** The column that a lookup reads, numbered as in the papers. */
export function columnNumber(
  { method }: Trace,
  { column, sign }: Pick<StepValues['lookup'], 'column' | 'sign'>,
): number {
  if (method.name !== 'split-rns') return column;
  // The lab stores column j as j + 1. Only the multiple 1, of column 1, is ever negated.
  return sign < 0 ? 1 : column - 1;
}

export function hasBuckets({ method }: Trace): boolean {
  return method.name.startsWith('split');
}
