// What a student is asked about a step, in Practice and on a worksheet.
import type { StepEvent, StepValues } from 'splitbase/lab.js';
import { power, short } from '../../common/text.js';
import { all, is, last } from '../model/moment.js';
import { operand } from '../narration/voice.js';
import { residueAt } from '../model/toy.js';
import type { Trace, TraceStep } from '../model/trace.js';
import { columnNumber, elementText, isModp } from '../model/values.js';
import type { Question } from './marking.js';
import { askWorking } from './sums.js';

interface Context {
  trace: Trace;
  step: TraceStep;
  before: readonly TraceStep[];
  radix: number;
}

type Askers = {
  [Event in StepEvent]?: (values: StepValues[Event], context: Context) => Question | undefined;
};

function ask(prompt: string, parts: Record<string, number | bigint>, hint: string): Question {
  return { prompt, answer: { kind: 'numbers', parts }, hint };
}

/** What the digits below this one leave of k, counted from its position. */
function restOf({ trace, step }: Context, weight: bigint): string {
  return short((trace.options.scalar - step.sum! + step.term!) / weight, 40);
}

function askDigit(i: number, digit: number, context: Context): Question {
  const { method } = context.trace;
  const isNaf = method.name === 'naf' || ('digits' in method && method.digits !== 'binary');
  const width = 'w' in method ? method.w : isNaf ? 2 : 1;
  const rule =
    width === 1
      ? 'An even number gives 0, and an odd one 1.'
      : `An even number gives 0, and an odd one the digit nearest 0 that leaves a multiple of ${2 ** width}.`;
  const hint = `What is left of k at this position is ${restOf(context, 1n << BigInt(i))}. ${rule}`;
  return ask(`What is the digit at position ${i}?`, { digit }, hint);
}

const restBefore = ({ trace, before }: Context): string =>
  short(last(before, 'test', 'select', 'divide')?.values.rest ?? trace.options.scalar, 40);

const carryBefore = ({ before }: Context): number =>
  last(before, 'signed-digit', 'rns-split', 'split')?.values.carry ?? 0;

const fixedAskers: Askers = {
  'radix-digit'({ i, digit }, { trace, before, radix }) {
    const shifted = last(before, 'shifted')?.values.scalar;
    const rest = (shifted ?? trace.options.scalar) / BigInt(radix) ** BigInt(i);
    const hint = `Take the remainder of ${short(rest, 40)} on division by ${radix}.`;
    return ask(`What is digit ${i} in radix ${radix}?`, { digit }, hint);
  },
  'signed-digit': ({ i, digit, signed, carry }, context) =>
    ask(
      `Centre digit ${i}. What are the signed digit and the carry?`,
      { digit: signed, carry },
      `Start from ${digit} + ${carryBefore(context)}. If that is more than half of ${context.radix}, take ${context.radix} off and carry 1.`,
    ),
  teeth({ position, block, bits, column }, { trace, step }) {
    const teeth = `the teeth${trace.method.name === 'multi-comb' ? ` of comb ${block}` : ''}`;
    const places = bits.toReversed().join(', ');
    if (!last(trace.steps, 'parity')) {
      const hint = `Read the bits of k at positions ${places} as one binary number.`;
      return ask(`Which column do ${teeth} pick at j = ${position}?`, { column }, hint);
    }
    return ask(
      `What are ${teeth} worth at j = ${position}?`,
      { worth: step.term! },
      `They rest on positions ${places}. A tooth on position t is worth 2^t if it is the top one or bit t + 1 of k is 1, and −2^t if not.`,
    );
  },
  parity: ({ correction }) =>
    ask('What is the correction?', { correction }, 'It is −1 for an even k, and 0 for an odd one.'),
  window: ({ i, digit, shift }) =>
    digit
      ? ask(
          `Which digit of window ${i} is not 0, and at what place within it?`,
          { digit, place: shift },
          'Windows and places count from 0, on the right.',
        )
      : undefined,
  'rns-split'({ i, digit, bucket, multiple, carry }, context) {
    const { radix } = context;
    const m1 = 'm1' in context.trace.method ? context.trace.method.m1 : 0;
    return ask(
      `Split digit ${i}. What are the bucket, u and the carry?`,
      { bucket, u: multiple, carry },
      `The bucket is ${digit} − ${carryBefore(context)} modulo ${m1}. Try u = 1, ${m1 + 1} and so on, until bucket·u (for bucket 0, u − 1) exceeds that difference by a multiple of ${radix}.`,
    );
  },
  'adjusted-digit'({ i, digit, adjusted }, context) {
    const sign = context.trace.method.name === 'split-cover' ? '+' : '−';
    const hint = `Work out ${digit} ${sign} ${operand(carryBefore(context))}.`;
    return ask(`What is d, digit ${i} after the carry?`, { d: adjusted }, hint);
  },
  'euclid-round'({ dividend, divisor, remainder, coefficient }, { before }) {
    const since = before.slice(before.findLastIndex((step) => !is(step, 'euclid-round')));
    const known = [0, 1, ...all(since, 'euclid-round').map(({ values }) => values.coefficient)];
    return ask(
      'Do a round of Euclid. What are the remainder, and its coefficient of d?',
      { remainder, coefficient },
      `Divide ${dividend} by ${divisor}. With the quotient q, the coefficient is ${short(known.at(-2)!)} − q·${operand(known.at(-1)!)}.`,
    );
  },
  split({ i, adjusted, sign, bucket, column, multiple, carry }, { trace, radix }) {
    const d = operand(adjusted);
    if (!column) return undefined;
    if (trace.method.name === 'split-cover') {
      const form = `${sign < 0 ? '−' : ''}${power(2, bucket)}·${multiple}`;
      const hint = `The carry makes ${d} = ${form} + carry·${radix} true.`;
      return ask(`For digit ${i}, the cover offers ${form}. What is the carry?`, { carry }, hint);
    }
    return ask(
      `Split digit ${i}. What are the bucket with its sign, the column and the carry?`,
      { '±bucket': sign * bucket, column, carry },
      `d ≡ last remainder / its coefficient, or d/1 if there was no round. The carry is (±bucket·u − ${d})/${radix}, where u is 1/column modulo ${radix}.`,
    );
  },
  'last-carry': ({ coefficient }, context) =>
    ask(
      'What is the last coefficient?',
      { coefficient },
      `Negate the last carry, ${short(carryBefore(context))}.`,
    ),
  shifted: ({ scalar }, { trace, before }) =>
    ask(
      'What is K?',
      { K: scalar },
      `Add ${last(before, 'offset')!.values.offset} to ${trace.options.scalar}, modulo ${trace.modulus}.`,
    ),
  quotient: ({ quotient, carry, margin }) =>
    ask(
      'What is q, with the last carry and the margin?',
      { q: quotient + BigInt(carry + margin) },
      `The digits leave ${quotient} of K. The carry is ${short(carry)}, and the margin ${margin}.`,
    ),
  seed: ({ bucket, digit, seed }, { before }) =>
    ask(
      `What is the seed of bucket ${bucket}?`,
      { seed },
      `Take digit ${bucket} of q in radix ${last(before, 'offset')!.values.seedRadix}, less ${digit - seed}.`,
    ),
  lookup({ row, column, sign, value }, { trace, step }) {
    // A seed's entry takes a division modulo n, which is the table's work and not the student's.
    const isSeed = trace.method.name === 'split-cover' && row >= trace.table!.layout.digits;
    if (isSeed || step.exponent === undefined) return undefined;
    const isToy = trace.toyCurve || residueAt(trace.options.group, 0n);
    const given = isToy ? ` Its value is ${elementText(value)}.` : '';
    const place = `row ${row}, column ${columnNumber(trace, { column, sign })}`;
    return {
      prompt: `Which ${isModp(trace) ? 'power of g' : 'multiple of P'} is E, from row ${row}?${given}`,
      answer: { kind: 'multiple', exponent: step.exponent },
      hint: `Read ${place}${sign < 0 ? ', and negate it' : ''}. Remember the factor of the row, if it has one.`,
    };
  },
};

const variableAskers: Askers = {
  digit: ({ i, digit }, context) => askDigit(i, digit, context),
  column({ i, high, low, position, split }, context) {
    const { method } = context.trace;
    if (method.name !== 'half-exponent') return askDigit(i, low, context);
    // The joint form's rule is too long to hold in mind, so its digits are given.
    if (method.digits === 'jsf' || method.digits === 'base8') return undefined;
    const form = method.digits === 'binary' ? 'binary' : 'NAF';
    const pairs = method.digits === 'base4' ? ' Count the digit above each twice, and add it.' : '';
    if (position >= split) {
      return ask(
        `Only the high half reaches column ${i}. What is its digit, at position ${split + position}?`,
        { high },
        `Write all of k in ${form}, and read that position.${pairs}`,
      );
    }
    return ask(
      `What are the digits of column ${i}, at positions ${split + position} and ${position}?`,
      { high, low },
      `Write all of k in ${form}, and read those positions.${pairs}`,
    );
  },
  segment: ({ i, length, digit }) =>
    ask(
      'How many digits are taken next, and what is their value?',
      { digits: length, value: digit },
      `Start at position ${i + length - 1}, and read downwards. Each digit counts twice as much as the next.`,
    ),
  select: ({ digit, rest }, context) =>
    digit
      ? ask(
          `The digit ${short(digit)} is selected. What is left of k?`,
          { k: rest },
          `Work out ${restBefore(context)} − ${operand(digit)}.`,
        )
      : undefined,
  // A step takes out all the twos, but only one of any other base.
  divide: ({ base, rest }, context) =>
    ask(
      `Divide by ${base} ${base === 2 ? 'as often as you can' : 'once'}. What is left of k?`,
      { k: rest },
      `Start from ${restBefore(context)}${base === 2 ? ', and go on while it is even' : ''}.`,
    ),
};

/** None for a step that changes nothing, or has nothing to work out. */
export function questionAt(trace: Trace, index: number): Question | undefined {
  const step = trace.steps[index];
  if (!step || step.isIdle) return undefined;
  const asker = (fixedAskers[step.event] ?? variableAskers[step.event]) as
    ((values: TraceStep['values'], context: Context) => Question | undefined) | undefined;
  if (!asker) return askWorking(trace, step);
  const radix = trace.table?.layout.radix ?? 2;
  return asker(step.values, { trace, step, before: trace.steps.slice(0, index), radix });
}
