// A trace as a text table.
import { checkInteger, checkObject, wrongType } from '../runtime/check.js';
import { checkOptions } from '../runtime/options.js';
import { checkUnreduced } from './model/groups.js';
import { MAX_TRACE_STEPS } from './module/boundary.js';
import type { Access, Step } from './model/step.js';

export interface FormatOptions {
  /** Longer numbers lose their middle. Default: 24. */
  maxDigits?: number;
}

const HEADINGS = ['#', 'phase', 'line', 'event', 'values', 'sum', 'touched', 'operations'];

const MAX_CHARACTERS = 268435456;
// No list or word in a step is nearly this long, and nothing lies deeper than step.values.value.x.
const MAX_ITEMS = 256;
const MAX_DEPTH = 3;

function formatValue(value: unknown, maxDigits: number): string {
  if (value === null) return 'O';
  if (typeof value === 'object') {
    const items = Object.values(value).map((item) => formatValue(item, maxDigits));
    return Array.isArray(value) ? `[${items.join(', ')}]` : `(${items.join(', ')})`;
  }
  const text = String(value);
  if (typeof value !== 'bigint' || text.length <= maxDigits) return text;
  const kept = Math.floor(maxDigits / 2) - 1;
  return `${text.slice(0, kept)}…${text.slice(-kept)}`;
}

function formatAccess(access: Access): string {
  const range = (first: number, count: number): string =>
    count > 1 ? `${first}..${first + count - 1}` : `${first}`;
  switch (access.kind) {
    case 'cell':
      return `T[${access.row}][${range(access.column, access.count)}]`;
    case 'bucket':
      return `Y[${range(access.index, access.count)}]`;
    case 'multiple':
      return `${access.multiple}P`;
    case 'accumulator':
      return `R[${access.high},${access.low}]`;
    case 'slot':
      return `slot ${access.index}`;
  }
}

/** Whether this could be part of a step, and so is quick to print. */
function isSmall(value: unknown, name: string, depth: number): boolean {
  if (typeof value === 'bigint') checkUnreduced(value, `a number in ${name}`);
  if (typeof value === 'string') return value.length <= MAX_ITEMS;
  if (typeof value !== 'object' || value === null) return true;
  if (depth === 0 || (value as ArrayLike<unknown>).length > MAX_ITEMS) return false;
  const items = Object.values(value);
  return items.length <= MAX_ITEMS && items.every((item) => isSmall(item, name, depth - 1));
}

function checkStep(value: unknown, name: string): Step {
  const { phase, line, event, values, sum, touched, operations } = checkObject(value, name) as Step;
  const step = { phase, line, event, values, sum, touched, operations };
  const hasParts = values && Array.isArray(touched) && Array.isArray(operations);
  if (hasParts && isSmall(step, name, MAX_DEPTH)) return step as Step;
  throw wrongType(name, 'a step from run', value);
}

function cellsOf(step: Step, index: number, maxDigits: number): string[] {
  return [
    String(index + 1),
    String(step.phase),
    String(step.line),
    String(step.event),
    Object.entries(step.values)
      .filter(([, value]) => value !== false)
      .map(([key, value]) => (value === true ? key : `${key}=${formatValue(value, maxDigits)}`))
      .join(' '),
    step.sum === undefined ? '' : formatValue(step.sum, maxDigits),
    step.touched.map(formatAccess).join(' '),
    step.operations.join(' '),
  ];
}

/**
 * One row for each step. Takes what `run` returned, or some of its steps.
 *
 * @example
 * const traced = run({ group: { kind: 'integers' }, scalar: 6n, method: 'naf', trace: true });
 * formatTrace(traced).endsWith('value=6'); // true
 */
export function formatTrace(
  trace: readonly Step[] | { steps: readonly Step[] },
  options: FormatOptions = {},
): string {
  const steps = Array.isArray(trace)
    ? trace
    : (checkObject(trace, 'trace') as { steps: unknown }).steps;
  if (!Array.isArray(steps)) throw wrongType('steps', 'an array', steps);
  const { length } = steps;
  if (length > MAX_TRACE_STEPS) throw new RangeError('steps must number at most 1,000,000');
  const { maxDigits = 24 } = checkOptions(options, ['maxDigits']);
  checkInteger(maxDigits, 'maxDigits', 4, 100000);
  let widths = HEADINGS.map((heading) => heading.length);
  const rows = Array.from({ length }, (_, index) => {
    const row = cellsOf(checkStep(steps[index], `steps[${index}]`), index, maxDigits);
    widths = widths.map((width, i) => Math.max(width, row[i]!.length));
    if (length * widths.reduce((sum, width) => sum + width + 2, 0) <= MAX_CHARACTERS) return row;
    throw new RangeError(
      'the table must fit in 2^28 characters: pass fewer steps, or lower maxDigits',
    );
  });
  return [HEADINGS, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) =>
      row
        .map((cell, i) => cell.padEnd(widths[i]!))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
