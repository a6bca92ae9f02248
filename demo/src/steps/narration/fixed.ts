// The steps of the fixed-base methods.
import { counted, listed, operand, power, short, withSign } from '../../common/text.js';
import { is, last } from '../model/moment.js';
import { columnNumber, hasBuckets } from '../model/values.js';
import { asCarry, asDigit, asStored, asSum, say, tex } from './voice.js';
import type { Narrators, Phrase, Voice } from './voice.js';

const isCover = ({ trace }: Voice): boolean => trace.method.name === 'split-cover';

function bucketName({ trace }: Voice, bucket: number): Phrase {
  return asSum(hasBuckets(trace) ? `bucket ${bucket}` : 'Y');
}

function carrying(more: number, less: number, carry: number, radix: number): Phrase[] {
  return carry
    ? say`As ${more} − ${operand(less)} = ${carry}·${radix}, carry ${asCarry(carry)}.`
    : say`That is exact, so carry ${asCarry(0)}.`;
}

export const digitNarrators: Narrators<
  'radix-digit' | 'signed-digit' | 'teeth' | 'parity' | 'window'
> = {
  'radix-digit'({ i, digit }, voice) {
    const name = isCover(voice) ? 'K' : 'k';
    return {
      sentence: say`Digit ${i} of ${name} in radix ${voice.radix} is ${asDigit(digit)}, which stands for ${digit}·${power(voice.radix, i)}.`,
      formula: tex`${name}_{${i}} = ${digit}`,
    };
  },
  'signed-digit'({ i, digit, signed: centred, carry }, { radix, previous }) {
    const carried = is(previous, 'signed-digit') ? previous.values.carry : 0;
    const start = say`The digit ${asDigit(digit)} plus the carry ${asCarry(carried)} is ${digit + carried}`;
    return {
      sentence: carry
        ? say`${start}, more than half of ${radix}, so write it as ${asDigit(centred)} and carry ${asCarry(carry)}.`
        : say`${start}, at most half of ${radix}, so it stays and nothing is carried.`,
      formula: tex`d_{${i}} \gets ${centred},\quad C \gets ${carry}`,
    };
  },
  teeth({ position, block, bits, teeth, sign, column }, { trace, step }) {
    const isMulti = trace.method.name === 'multi-comb';
    const read = listed(teeth.toReversed().map((tooth) => short(tooth)));
    const picked = asStored(`column ${column}`);
    const outcome = last(trace.steps, 'parity')
      ? say`Together they are worth ${asDigit(step.term!)}, and pick ${picked}${sign < 0 ? ', negated' : ''}`
      : column
        ? say`In binary that is ${column}, so they pick ${picked}`
        : say`They are all zeros, so there is nothing to add`;
    return {
      sentence: say`The teeth${isMulti ? ` of comb ${block}` : ''} rest on positions ${listed(bits.toReversed())} and read ${asDigit(read)}. ${outcome}.`,
      formula: tex`a_{${position}${isMulti ? `,${block}` : ''}} \gets (${read}) \to ${sign * column}`,
    };
  },
  parity: ({ correction }) => ({
    sentence: correction
      ? say`Teeth of ±1 spell only odd numbers and k is even, so they spell k + 1, with a correction of ${asCarry(correction)} to come.`
      : say`Teeth of ±1 spell only odd numbers, and k is odd, so the correction is ${asCarry(0)}.`,
    formula: tex`\text{correction} = ${correction}`,
  }),
  window: ({ i, digit, shift }) => ({
    sentence: digit
      ? say`Window ${i} holds one digit that is not 0: ${asDigit(digit)}, at place ${shift} within it.`
      : say`Window ${i} holds only zeros.`,
    formula: tex`(a, j)_{${i}} = (${digit}, ${shift})`,
  }),
};

export const splitNarrators: Narrators<
  'rns-split' | 'adjusted-digit' | 'euclid-round' | 'split' | 'last-carry'
> = {
  'rns-split'({ i, digit, adjusted, column, bucket, multiple, carry }, { radix, previous }) {
    const carried = is(previous, 'rns-split') ? previous.values.carry : 0;
    const form = bucket
      ? say`${asSum(bucket)}·${asStored(multiple)}`
      : say`${asStored(multiple)} − 1`;
    const difference = digit - carried;
    // The lab has already reduced a negative difference modulo the radix.
    const reduced = difference === adjusted ? '' : say` ≡ ${asDigit(adjusted)}`;
    const worth = bucket ? bucket * multiple : multiple - 1;
    return {
      sentence: say`The digit ${asDigit(digit)} less the carry ${asCarry(carried)} is ${asDigit(difference)}${reduced} ≡ ${form} modulo ${radix}. So ${asStored(`column ${column}`)}, which holds ${multiple}, goes to ${asSum(`bucket ${bucket}`)}. ${carrying(worth, difference, carry, radix)}`,
      formula: tex`(k'^{(0)}_{${i}}, k'^{(1)}_{${i}}) = (${column}, ${bucket}),\quad C \gets ${carry}`,
    };
  },
  'adjusted-digit'({ i, digit, adjusted }, voice) {
    const [word, sign, carry] = isCover(voice)
      ? ['plus', '+', adjusted - digit]
      : ['less', '-', digit - adjusted];
    return {
      sentence: say`Digit ${i} is ${asDigit(digit)}; ${word} the carry ${asCarry(carry)}, that leaves d = ${asDigit(adjusted)} to split.`,
      formula: tex`d \gets ${digit} ${sign} ${operand(carry)} = ${adjusted}`,
    };
  },
  'euclid-round'({ dividend, divisor, quotient, remainder, coefficient }, { trace, radix }) {
    const bound = 'c' in trace.method ? trace.method.c : 0;
    const outcome =
      remainder < bound ? `below c = ${bound}, so stop` : `not yet below c = ${bound}`;
    return {
      sentence: say`${dividend} = ${quotient}·${divisor} + ${remainder}. The remainder is ${outcome}. Modulo ${radix}, ${remainder} ≡ ${coefficient}·d.`,
      formula: tex`${dividend} = ${quotient} \cdot ${divisor} + ${remainder},\quad ${remainder} \equiv ${coefficient}\,d \pmod{${radix}}`,
    };
  },
  split({ i, adjusted, sign, bucket, column, multiple, carry }, voice) {
    const { radix } = voice;
    const formula = tex`(s_{${i}}, k^{(0)}_{${i}}, k^{(1)}_{${i}}) = (${sign}, ${bucket}, ${column}),\quad C \gets ${carry}`;
    const start = say`So ${asDigit(adjusted)}`;
    if (!column) {
      const sentence = say`${start} ≡ 0 modulo ${radix}, and needs no entry. The carry is ${asCarry(carry)}.`;
      return { sentence, formula };
    }
    const minus = sign < 0 ? '−' : '';
    const form = isCover(voice)
      ? say`${minus}${asSum(power(2, bucket))}·${asStored(multiple)}`
      : say`${minus}${asSum(bucket)}/${asStored(column)} ≡ ${minus}${asSum(bucket)}·${asStored(multiple)}`;
    const worth = sign * multiple * (isCover(voice) ? 2 ** bucket : bucket);
    const [more, less] = isCover(voice) ? [adjusted, worth] : [worth, adjusted];
    return {
      sentence: say`${start} ≡ ${form} modulo ${radix}: sign ${withSign(sign)}, ${asSum(`bucket ${bucket}`)}, and ${asStored(`column ${column}`)}, which holds ${multiple}. ${carrying(more, less, carry, radix)}`,
      formula,
    };
  },
  'last-carry': ({ i, coefficient }, { radix }) => ({
    sentence: say`No digits are left, so the carry ${asCarry(0 - coefficient)}, negated, becomes a last coefficient: ${asDigit(coefficient)}·${power(radix, i)}.`,
    formula: tex`k'_{${i}} \gets -C = ${coefficient}`,
  }),
};

export const coverNarrators: Narrators<'offset' | 'shifted' | 'quotient' | 'seed'> = {
  offset: ({ offset, seedRadix }) => ({
    sentence: say`The table comes with an offset A = ${offset}, which centres the top digits. Those will be written in radix Q = ${seedRadix}.`,
    formula: tex`A = ${offset},\quad Q = ${seedRadix}`,
  }),
  shifted: ({ scalar }, { trace }) => ({
    sentence: say`Add the offset to k, modulo the order n = ${trace.modulus ?? 0}: K = ${asDigit(scalar)}.`,
    formula: tex`K \gets (k + A) \bmod n = ${scalar}`,
  }),
  quotient: ({ quotient, carry, margin }) => ({
    sentence: say`What is left of K is q = ${asDigit(quotient)}. It takes the last carry ${asCarry(carry)}, and a margin of ${margin} that keeps it from going negative: ${quotient + BigInt(carry + margin)}.`,
    formula: tex`q \gets ${quotient} + ${operand(carry)} + ${margin} = ${quotient + BigInt(carry + margin)}`,
  }),
  seed: ({ bucket, digit, seed }) => ({
    sentence: say`Digit ${bucket} of q is ${asDigit(digit)}, so ${asSum(`bucket ${bucket}`)} starts from the seed ${digit === seed ? '' : `${digit} − ${digit - seed} = `}${asDigit(seed)}.`,
    formula: tex`\text{seed}_{${bucket}} \gets ${seed}`,
  }),
};

export const tableNarrators: Narrators<
  'lookup' | 'bucket-load' | 'bucket-add' | 'bucket-double' | 'result-double' | 'result-add'
> = {
  lookup({ row, column, sign }, voice) {
    const { trace, step, value } = voice;
    const number = columnNumber(trace, { column, sign });
    const [access] = step.touched;
    const isBorrow =
      trace.method.name === 'split-rns' && sign < 0 && row < trace.table!.layout.digits;
    const reason = isBorrow ? ' It is the −1 that a digit in bucket 0 needs.' : '';
    const verb =
      trace.options.constantTime && access?.kind === 'cell'
        ? `Scan row ${row}, which has ${counted(access.count, 'entry', 'entries')}, and keep`
        : `In row ${row}, read`;
    const what = column
      ? say`${asStored(`column ${number}`)}${sign < 0 ? ', negated' : ''}`
      : say`no column, as the digit is 0`;
    return {
      sentence: say`${verb} ${what}: E = ${asStored(value)}.${reason}`,
      formula: voice.assign('E', column ? voice.times(sign, `T[${row}][${number}]`) : ''),
    };
  },
  'bucket-load': ({ bucket }, voice) =>
    say`So far ${bucketName(voice, bucket)} is empty, so it just takes E = ${voice.worked}, with no addition.`,
  'bucket-add'({ bucket, dummy }, voice) {
    const { trace, words, worked } = voice;
    const name = bucketName(voice, bucket);
    const isScanned = trace.options.constantTime && hasBuckets(trace);
    if (dummy) {
      const place = isScanned
        ? say`a spare copy of ${bucketName(voice, 1)}`
        : say`the dummy ${name}`;
      return say`This coefficient is 0, but ${words.add} E ${words.to} ${place} anyway: ${worked}. That is never used, but it keeps the number of operations fixed.`;
    }
    const scan = isScanned ? ' Every bucket is read and written, to hide which one changed.' : '';
    return say`${words.add} E ${words.to} ${name}: ${worked}.${scan}${voice.freeOfCharge}`;
  },
  'bucket-double': (_, { words, worked }) =>
    say`${words.double} Y, which moves everything in it up by one bit: ${worked}.`,
  'result-double': ({ bit }, { words, worked }) =>
    say`Move on to bit ${bit} of the buckets' weights, and ${words.double} X: ${worked}.`,
  'result-add'({ bit, bucket }, voice) {
    const weight = isCover(voice) ? 2 ** bucket : Math.max(bucket, 1);
    return say`The weight of ${bucketName(voice, bucket)} is ${weight}, binary ${weight.toString(2)}. Its bit ${bit} is set, so ${voice.words.add} the bucket ${voice.words.to} X: ${voice.worked}.`;
  },
};
