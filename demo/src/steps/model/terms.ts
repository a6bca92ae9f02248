// The words that each method's sentences and pictures use, defined for a newcomer.
import type { Method } from 'splitbase/lab.js';

export const TERMS = {
  'double-and-add':
    'Read k from its highest bit. Double the sum for each bit, and add P for each 1.',
  'right to left':
    'Read k from its lowest digit, while S runs through P, 2P, 4P and so on. A digit that is not 0 takes S.',
  radix:
    'The base that k is written in. Digits count from 0 on the right: in radix 10, digit 2 of 745 is 7, worth 7·10².',
  table:
    'Multiples of P that are stored in advance, in rows and columns. E is the entry just read.',
  carry: 'What a rewritten digit owes to the next one, so that k stays the same.',
  teeth:
    'Evenly spaced bits of k that are read together, like the teeth of a comb. They pick a column.',
  'signed teeth':
    'Where negation is free, each tooth reads +1 or −1. An entry then also serves as its negative.',
  bucket:
    'A running sum Y[j] of entries that all need the same factor, its weight. They share one multiplication, at the end.',
  'Euclid’s rounds':
    'Divide R by d, d by the remainder, and so on. Each remainder is ≡ a coefficient times d. R has the coefficient 0 and d has 1. A new one is the dividend’s, less the quotient times the divisor’s.',
  'perfect cover':
    'A few stored numbers b, such that every digit but 0 is ≡ ±2^j·b modulo R in exactly one way.',
  seed: 'The entry that a bucket starts from. The seeds make up the top of k.',
  NAF: 'The non-adjacent form has digits 0 and ±1. While k is left: take 0 if it is even, else the digit that leaves a multiple of 4; then halve.',
  'width-w NAF':
    'While k is left: take 0 if it is even, else the odd digit nearest 0 that leaves a multiple of 2^w; then halve.',
  JSF: 'The joint sparse form gives two numbers digits 0 and ±1, so that their zeros often line up.',
  window: 'Neighbouring digits that are taken together, as one small number.',
  inversion: 'Finding 1/x modulo p. Each slope needs one, and it costs many multiplications.',
  rungs: 'The two sums R[0] and R[1], which always differ by P.',
  accumulator: 'A running sum R[d] of every S that met the digit d.',
  dummy: 'An addition whose sum is never used. It makes a 0 look like any other digit.',
  buffer: 'A queue of slots where points wait, so that additions come at a steady rate.',
  'half-exponents': 'The high and low halves of k. A column is one digit of each.',
  'unified addition': 'One routine that also doubles, as R + R, so that all operations look alike.',
  chain: 'k is taken down to 1 by dividing by the bases. A digit ±1 comes off when none divides.',
  term: 'One digit d of the chain, with the product B of the divisions after it.',
};

export type TermName = keyof typeof TERMS;

const DIGIT_TERMS: Readonly<Record<string, TermName[]>> = {
  naf: ['NAF'],
  window: ['NAF', 'window'],
  base4: ['NAF', 'window'],
  jsf: ['JSF'],
  base8: ['JSF', 'window'],
};

const METHOD_TERMS: Readonly<Record<Method['name'], TermName[]>> = {
  radix: ['radix', 'table'],
  'signed-radix': ['radix', 'carry', 'table'],
  comb: ['teeth', 'table'],
  'multi-comb': ['teeth', 'signed teeth', 'table'],
  'naf-comb': ['width-w NAF', 'window', 'table'],
  'split-rns': ['radix', 'carry', 'table', 'bucket'],
  'split-prime': ['radix', 'carry', 'Euclid’s rounds', 'table', 'bucket'],
  'split-cover': ['radix', 'carry', 'perfect cover', 'table', 'bucket', 'seed'],
  binary: ['double-and-add'],
  'always-multiply': ['double-and-add', 'dummy'],
  joye: ['double-and-add', 'unified addition'],
  naf: ['double-and-add', 'NAF'],
  wnaf: ['double-and-add', 'width-w NAF'],
  ladder: ['rungs'],
  multidouble: ['double-and-add', 'inversion'],
  sabm: ['right to left', 'accumulator', 'buffer', 'dummy'],
  'half-exponent': ['half-exponents', 'right to left', 'accumulator'],
  multibase: ['chain', 'term'],
};

export function termsOf(method: Method): TermName[] {
  const isRightToLeft = 'direction' in method && method.direction === 'right-to-left';
  const terms = METHOD_TERMS[method.name].flatMap((term): TermName[] =>
    isRightToLeft && term === 'double-and-add' ? ['right to left', 'accumulator'] : [term],
  );
  if ('digits' in method) terms.push(...(DIGIT_TERMS[method.digits] ?? []));
  if ('buffered' in method && method.buffered) terms.push('buffer');
  if ('buffered' in method && (method.buffered || method.always)) terms.push('dummy');
  return terms;
}
