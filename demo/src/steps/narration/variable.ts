// The steps of the variable-base methods.
import type { StepValues } from 'splitbase/lab.js';
import { counted, listed, operand, power, short } from '../../common/text.js';
import { multipleText } from '../model/values.js';
import { accumulatorName } from '../model/working.js';
import { asDigit, asStored, asSum, say, tex } from './voice.js';
import type { Narrators, Phrase, Voice } from './voice.js';

const isHalved = ({ trace }: Voice): boolean => trace.method.name === 'half-exponent';

function digitInHand(voice: Voice, high: number, low: number): Phrase[] {
  if (!isHalved(voice)) return say`digit ${asDigit(low)}`;
  return say`column ${asDigit(`(${short(high)}, ${short(low)})`)}`;
}

const isAlwaysLeftToRight = ({ trace: { method } }: Voice): boolean =>
  method.name === 'always-multiply' && method.direction === 'left-to-right';

export const leftToRightNarrators: Narrators<
  'digit' | 'multiple' | 'segment' | 'double' | 'multidouble' | 'add' | 'rung-add' | 'rung-double'
> = {
  digit: ({ i, digit }) => ({
    sentence: digit
      ? say`The digit at position ${i} is ${asDigit(digit)}, which stands for ${digit}·${power(2, i)}.`
      : say`The digit at position ${i} is ${asDigit(0)}.`,
    formula: tex`d_{${i}} = ${digit}`,
  }),
  multiple: (_, voice) => ({
    sentence: say`Keep ${voice.worked} at hand, for the digits that call for it.`,
    formula: `\\text{keep } ${voice.formula}`,
  }),
  segment: ({ i, length, digit }) => ({
    sentence: digit
      ? say`Take a window of ${counted(length, 'digit')}, down to position ${i}. Its value is ${asDigit(digit)}.`
      : say`Take a run of ${asDigit(counted(length, 'zero'))}, down to position ${i}. It needs doublings but no addition.`,
    formula: tex`n = ${length},\quad d = ${digit}`,
  }),
  double: ({ i }, { trace, words, target, worked }) =>
    trace.method.name === 'joye'
      ? say`Move down to position ${i}, and ${words.add} ${target} ${words.to} itself, by the same routine as for any digit: ${worked}.`
      : say`Move down to position ${i}, and ${words.double} ${target}: ${worked}.`,
  multidouble: ({ times }, { worked }) =>
    times > 1
      ? say`Do ${times} doublings of R in one go: ${worked}. On a curve that takes one inversion instead of ${times}.`
      : say`Double R once: ${worked}. On a curve that takes one inversion.`,
  add({ i, digit }, { trace, words, worked, freeOfCharge }) {
    const cause =
      trace.method.name === 'multidouble' ? `The window's value` : `The digit at position ${i}`;
    return say`${cause} is ${asDigit(digit)}, so ${words.add} ${asStored(multipleText(trace, digit))} ${words.to} R: ${worked}.${freeOfCharge}`;
  },
  'rung-add': ({ i, rung }, { words, target, worked }) =>
    say`Bit ${i} is ${asDigit(1 - rung)}, so ${words.add} the other rung ${words.to} ${target}: ${worked}.`,
  'rung-double': (_, { words, target, worked }) =>
    say`${words.double} ${target}: ${worked}. The rungs again differ by exactly the base.`,
};

const CAUSES: Readonly<Record<StepValues['pop']['cause'], string>> = {
  schedule: 'The schedule calls for an addition',
  overflow: 'The buffer is full, which forces an early addition that an observer can see',
  drain: 'The digits are used up, and the buffer drains',
};

export const rightToLeftNarrators: Narrators<
  'column' | 'accumulate' | 'power-double' | 'push' | 'pop' | 'dummy-pop'
> = {
  column({ i, high, low, position, split }, voice) {
    if (!isHalved(voice)) return leftToRightNarrators.digit({ i, digit: low }, voice);
    return {
      sentence: say`Column ${i} pairs the digit ${asDigit(high)} of the high half with ${asDigit(low)} of the low half. It stands for (${high}·${power(2, split)} + ${operand(low)})·${power(2, position)}.`,
      formula: tex`d_{${i}} = (${high}, ${low})`,
    };
  },
  accumulate({ high, low, sign, dummy }, voice) {
    const { trace, words, target, worked } = voice;
    const isLeftToRight = isAlwaysLeftToRight(voice);
    const addend = isLeftToRight ? multipleText(trace, sign) : 'S';
    const start = say`This is the ${digitInHand(voice, high, sign * low)}`;
    if (!dummy) {
      return say`${start}, so ${words.add} ${addend} ${words.to} ${target}: ${worked}.${voice.freeOfCharge}`;
    }
    return say`${start}, but ${words.add} ${addend} anyway, so that it looks like any other: ${worked}. That goes to the dummy ${target} and is never used.`;
  },
  'power-double': ({ position, times }, voice) =>
    times > 1
      ? say`For position ${position}, ${voice.scale('S', 2 ** times)} in one go: ${voice.worked}. On a curve that takes one inversion instead of ${times}.`
      : say`For position ${position}, ${voice.words.double} S: ${voice.worked}.`,
  push: ({ slot, high, low, filled }, voice) =>
    say`The ${digitInHand(voice, high, low)} needs an addition, but not yet: S = ${asStored(voice.value)} waits in slot ${slot}, which makes ${filled} in the buffer.`,
  pop: ({ slot, cause }, { words, target, worked }) =>
    say`${CAUSES[cause]}, so ${words.add} what waited in ${asStored(`slot ${slot}`)} ${words.to} ${target}: ${worked}.`,
  'dummy-pop': ({ cause }, { words, target, worked }) =>
    say`${CAUSES[cause]}, but nothing is waiting. To keep the rhythm, ${words.add} S ${words.to} the dummy ${target}: ${worked}.`,
};

export const gatheringNarrators: Narrators<'gather' | 'weigh' | 'high-double' | 'join'> = {
  gather({ half, digit, high, low }, voice) {
    const name = asSum(accumulatorName(voice.trace.method, high, low));
    if (!isHalved(voice)) {
      return say`The digits equal to ${asDigit(digit)} have gathered ${name} = ${voice.worked}.`;
    }
    const verb = voice.step.working?.terms.length === 1 ? 'starts' : 'joins';
    return say`The ${half} digit of ${name} is ${asDigit(digit)}, so it ${verb} ${voice.target}: ${voice.worked}.`;
  },
  weigh: ({ half }, voice) =>
    isHalved(voice)
      ? say`Count each sum G[v] v times, to get the ${half} half: ${voice.target} = ${voice.worked}.`
      : say`Count each accumulator with the sign of its digit: ${voice.worked}.`,
  'high-double': ({ times }, { words, worked }) =>
    say`${words.double} H, which has then moved ${counted(times, 'bit')} back towards its place: ${worked}.`,
  join: (_, { words, worked }) => say`${words.add} the two halves, L and H: ${worked}.`,
};

/** The powers of a multi-base term, as [base, exponent], without those to the power 0. */
export function powersOf(
  { method }: Voice['trace'],
  exponents: readonly number[],
): [number, number][] {
  const bases = method.name === 'multibase' ? method.bases : [];
  return bases
    .map((base, j): [number, number] => [base, exponents[j]!])
    .filter(([, times]) => times);
}

export function productTex(powers: [number, number][]): string {
  return (
    powers.map(([base, times]) => (times > 1 ? `${base}^{${times}}` : base)).join(' \\cdot ') || '1'
  );
}

// The paper's order scales the base itself, which then no longer is P.
const isBackwards = ({ trace: { method } }: Voice): boolean =>
  method.name === 'multibase' && method.order === 'backwards';

export const chainNarrators: Narrators<
  | 'test'
  | 'select'
  | 'divide'
  | 'term'
  | 'last-term'
  | 'chain-start'
  | 'scale'
  | 'chain-add'
  | 'chain-end'
> = {
  test: ({ rest, divisors }) => ({
    sentence: divisors.length
      ? say`What is left of k is ${asDigit(rest)}, which is divisible by ${listed(divisors)}.`
      : say`What is left of k is ${asDigit(rest)}, which none of the bases divides.`,
    formula: tex`k = ${rest},\quad \text{divisors: ${listed(divisors) || 'none'}}`,
  }),
  select: ({ digit, rest }) => ({
    sentence: digit
      ? say`Take the digit ${asDigit(digit)} away, which leaves the even number ${asDigit(rest)}.`
      : say`${asDigit(rest)} can be divided as it is, so the digit is ${asDigit(0)}.`,
    formula: tex`d \gets ${digit},\quad k \gets ${rest}`,
  }),
  divide: ({ base, times, rest }) => ({
    sentence: say`Divide by ${times > 1 ? power(base, times) : base}, which leaves ${asDigit(rest)}.`,
    formula: tex`k \gets k / ${productTex([[base, times]])} = ${rest}`,
  }),
  term({ digit, exponents, rest }, { trace }) {
    const powers = powersOf(trace, exponents);
    const product = powers
      .map(([base, times]) => (times > 1 ? power(base, times) : base))
      .join('·');
    return {
      sentence: say`That completes a term: what was left is ${asDigit(digit)} + ${product || '1'}·${asDigit(rest)}.`,
      formula: tex`(d;\ e) = (${digit};\ ${exponents.join(', ')}),\quad B = ${productTex(powers)}`,
    };
  },
  'last-term': ({ product }) => ({
    sentence: say`Only 1 is left, which ends the chain. With all the divisions undone, it stands for ${asDigit(product)}.`,
    formula: tex`k = 1,\quad \textstyle\prod B = ${product}`,
  }),
  'chain-start': (_, { worked }) =>
    say`Read the chain backwards, from its closing 1: Q = ${worked}.`,
  scale: ({ base }, voice) =>
    isBackwards(voice)
      ? say`${voice.scale('Q', base)}: ${voice.worked}.`
      : say`To make up for the division, ${voice.scale('the running base P′', base)}: ${voice.worked}.`,
  'chain-add'({ digit }, voice) {
    const name = isBackwards(voice) ? 'the base' : 'the running base P′';
    return say`The digit is ${asDigit(digit)}, so ${digit < 0 ? voice.words.subtract : voice.words.add} ${name}, and Q becomes ${voice.worked}.${voice.freeOfCharge}`;
  },
  'chain-end': (_, { worked }) =>
    say`The closing 1 takes the running base P′ once more, and Q becomes ${worked}.`,
};
