// What a student is asked about a step, in Practice and on a worksheet.
import type { StepEvent, StepValues } from 'splitbase/lab.js';
import { operand, power, short } from '../../common/text.js';
import { all, is, last, type StepWith } from '../model/moment.js';
import type { Trace, TraceStep } from '../model/trace.js';
import { askEntry } from './entries.js';
import type { StepQuestion } from './marking.js';
import { askWorking } from './sums.js';

interface Context {
  trace: Trace;
  step: TraceStep;
  before: readonly TraceStep[];
  radix: number;
}

type Askers = {
  [Event in StepEvent]?: (values: StepValues[Event], context: Context) => StepQuestion | undefined;
};

function ask(prompt: string, parts: Record<string, number | bigint>, hint: string): StepQuestion {
  return { prompt, answer: { kind: 'numbers', parts }, hint };
}

/** What the digits below this one leave of k, counted from its position. */
function restOf({ trace, step }: Context, weight: bigint): string {
  return short((trace.options.scalar - step.sum! + step.term!) / weight, 40);
}

function askDigit(i: number, digit: number, context: Context): StepQuestion {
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
    const top = Math.max(...all(trace.steps, 'teeth').map(({ values }) => values.bits.at(-1)!));
    const exception = bits.includes(top)
      ? ` But the top tooth of all, on position ${top}, is always worth 2^${top}.`
      : '';
    return ask(
      `What are ${teeth} worth at j = ${position}?`,
      { worth: step.term! },
      `They rest on positions ${places}. A tooth on position m is worth 2^m if bit m + 1 of k is 1, and −2^m if not.${exception}`,
    );
  },
  parity: ({ correction }) =>
    ask('What is the correction?', { correction }, 'It is −1 for an even k, and 0 for an odd one.'),
  window({ i, digit, shift }, { trace, before }) {
    if (!digit) return undefined;
    const width = 'w' in trace.method ? trace.method.w : 0;
    const digits = all(before, 'digit').slice(i * width, (i + 1) * width);
    return ask(
      `Which digit of window ${i} is not 0, and at what place within it?`,
      { digit, place: shift },
      `The window holds ${digits
        .map(({ values }) => short(values.digit))
        .toReversed()
        .join(', ')}. Places count from 0, on the right.`,
    );
  },
  'rns-split'({ i, digit, bucket, multiple, carry }, context) {
    const { radix } = context;
    const m1 = 'm1' in context.trace.method ? context.trace.method.m1 : 0;
    return ask(
      `Split digit ${i}. What are the bucket, u and the carry?`,
      { bucket, u: multiple, carry },
      `The bucket is the difference ${digit} − ${carryBefore(context)}, modulo ${m1}. Try u = 1, ${m1 + 1} and so on, until bucket·u (for bucket 0, u − 1) is that difference plus a multiple of ${radix}. The carry says how many times ${radix}.`,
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
  split({ i, adjusted, sign, bucket, column, multiple, carry }, { trace, before, radix }) {
    const d = operand(adjusted);
    if (!column) {
      const equation =
        trace.method.name === 'split-cover' ? `${d} = carry·${radix}` : `0 = ${d} + carry·${radix}`;
      const prompt = `Digit ${i} is now ≡ 0 modulo ${radix}, and needs no entry. What is the carry?`;
      return ask(prompt, { carry }, `The carry makes ${equation} true.`);
    }
    if (trace.method.name === 'split-cover') {
      const form = `${sign < 0 ? '−' : ''}${power(2, bucket)}·${multiple}`;
      const hint = `The carry makes ${d} = ${form} + carry·${radix} true.`;
      return ask(`For digit ${i}, the cover offers ${form}. What is the carry?`, { carry }, hint);
    }
    const round = before.at(-1);
    const fraction = is(round, 'euclid-round')
      ? `The last remainder over its coefficient is ${round.values.remainder}/${operand(round.values.coefficient)}`
      : `With no round, d modulo ${radix} goes over 1, which is ${bucket}/1`;
    return ask(
      `Split digit ${i}. What are the bucket with its sign, the column and the carry?`,
      { '±bucket': sign * bucket, column, carry },
      `${fraction}. Write that as ±bucket/column, with a positive column. The carry is (±bucket·u − ${d})/${radix}, where u is 1/column modulo ${radix}.`,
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
      `Add up what the digits leave of K, the carry and the margin: ${quotient} + ${operand(carry)} + ${margin}.`,
    ),
  seed({ bucket, digit, seed }, { trace, before }) {
    const { quotient, carry, margin } = last(before, 'quotient')!.values;
    return ask(
      `What is the seed of bucket ${bucket}?`,
      { seed },
      `Take digit ${bucket} of q = ${quotient + BigInt(carry + margin)} in radix ${trace.table!.layout.seedRadix}, less ${digit - seed}.`,
    );
  },
  lookup: (_, { trace, step }) => askEntry(trace, step as StepWith<'lookup'>),
};

const variableAskers: Askers = {
  digit: ({ i, digit }, context) => askDigit(i, digit, context),
  column({ i, high, low, position, split }, context) {
    const { method } = context.trace;
    if (method.name !== 'half-exponent') return askDigit(i, low, context);
    // The joint form's rule is too long to hold in mind, so its digits are given.
    if (method.digits === 'jsf' || method.digits === 'base8') return undefined;
    const form = method.digits === 'binary' ? 'binary' : 'NAF';
    const pairs = method.digits === 'base4' ? ' To each digit, add twice the one above it.' : '';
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
  segment({ i, length, digit }, { trace: { method }, before }) {
    const left = all(before, 'digit')
      .slice(0, i + length)
      .toReversed();
    // Showing one more than the step takes lets the student see where a run of zeros ends.
    const shown = left.slice(0, Math.max(4, length + 1)).map(({ values }) => short(values.digit));
    const isWindowed = 'digits' in method && method.digits === 'window';
    const rule =
      isWindowed && left.length < 4
        ? 'Fewer than four are left, so take just one.'
        : `If they start with 0, take the whole run of zeros. If not, take ${isWindowed ? 'four, of which each counts twice as much as the next' : 'one'}.`;
    return ask(
      'How many digits are taken next, and what is their value?',
      { digits: length, value: digit },
      `The next digits are ${shown.join(', ')}. ${rule}`,
    );
  },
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
export function questionAt(trace: Trace, index: number): StepQuestion | undefined {
  const step = trace.steps[index];
  if (!step || step.isIdle) return undefined;
  const asker = (fixedAskers[step.event] ?? variableAskers[step.event]) as
    ((values: TraceStep['values'], context: Context) => StepQuestion | undefined) | undefined;
  if (!asker) return askWorking(trace, step);
  const radix = trace.table?.layout.radix ?? 2;
  return asker(step.values, { trace, step, before: trace.steps.slice(0, index), radix });
}
