// The question about a lookup: which multiple of the base the entry is.
import { power, short } from '../../common/text.js';
import { all, type StepWith } from '../model/moment.js';
import { residueAt } from '../model/toy.js';
import type { Trace } from '../model/trace.js';
import { elementText, isModp } from '../model/values.js';
import type { StepQuestion } from './marking.js';

/** What an entry is looked up for, and its multiple of the base as a sum to work out. */
type Origin = [purpose: string, sum: string];
type Lookup = StepWith<'lookup'>;

function forTeeth({ steps, method }: Trace, index: number): Origin {
  const reading = all(steps, 'teeth')[index];
  if (!reading) return ['the correction', short(all(steps, 'parity')[0]!.values.correction)];
  const { position, block, bits, teeth } = reading.values;
  const terms = bits.flatMap((bit, t) =>
    teeth[t] ? [`${teeth[t] < 0 ? '−' : '+'} ${power(2, bit - position)}`] : [],
  );
  return [
    `the teeth${method.name === 'multi-comb' ? ` of comb ${block}` : ''} at j = ${position}`,
    terms.toReversed().join(' ').replace(/^\+ /, '').replace(/^− /, '−'),
  ];
}

function forWindow({ steps }: Trace, { exponent }: Lookup, index: number): Origin {
  const { i, digit } = all(steps, 'window')[index]!.values;
  const doublings = (exponent! / BigInt(digit)).toString(2).length - 1;
  return [`window ${i}`, `${short(digit)}·${power(2, doublings)}`];
}

function forDigit({ steps, method, table }: Trace, { values, exponent }: Lookup): Origin {
  const { row, sign } = values;
  const { radix, digits } = table!.layout;
  // A cover's entries are reduced modulo n, so only the split still knows the stored multiple.
  const split = all(steps, 'split').find((step) => step.values.i === row)?.values;
  const factor = split ? sign * split.multiple : exponent! / BigInt(radix) ** BigInt(row);
  const sum = `${short(factor)}·${power(radix, row)}`;
  if (row === digits) return ['the last coefficient', sum];
  const isSecond = method.name === 'split-rns' && sign < 0;
  return [`${isSecond ? 'the −1 of ' : ''}digit ${row}`, sum];
}

function originOf(trace: Trace, lookup: Lookup): Origin {
  if (trace.table!.layout.radix) return forDigit(trace, lookup);
  // A comb's lookups follow its readings in order.
  const index = all(trace.steps, 'lookup').indexOf(lookup);
  return trace.method.name === 'naf-comb'
    ? forWindow(trace, lookup, index)
    : forTeeth(trace, index);
}

export function askEntry(trace: Trace, lookup: Lookup): StepQuestion | undefined {
  const { values, exponent } = lookup;
  // A seed's entry takes a division modulo n, which is the table's work and not the student's.
  const isSeed = trace.method.name === 'split-cover' && values.row >= trace.table!.layout.digits;
  if (isSeed || exponent === undefined) return undefined;
  const [purpose, sum] = originOf(trace, lookup);
  const isToy = trace.toyCurve || residueAt(trace.options.group, 0n);
  const [kind, factor] = isModp(trace) ? ['power of g', 'exponent'] : ['multiple of P', 'factor'];
  return {
    prompt: `Which ${kind} is E, the entry for ${purpose}?${isToy ? ` Its value is ${elementText(values.value)}.` : ''}`,
    answer: { kind: 'multiple', exponent },
    hint: `Row ${values.row} gives the ${factor} ${sum}.`,
  };
}
