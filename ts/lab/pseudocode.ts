// Each method as the lab runs it, in additive notation. A line names the events that happen on it.
import type { Method as FixedMethod } from '../tables/methods.js';
import { isBuffered } from './model/buffers.js';
import {
  quadruplesDirectly,
  type Method,
  type MethodChoice,
  type VariableMethod,
} from './model/catalogue.js';
import { resolveMethod, isFixed } from './options.js';
import type { PopCause, StepEvent } from './model/step.js';

/** An event, with its cause if several lines have it. */
type Tag = StepEvent | `${'pop' | 'dummy-pop'} ${PopCause}`;
type Line = readonly [text: string, ...tags: Tag[]];

const RADIX_DIGITS: Line = ['write k in radix R, with digits k[0] … k[l−1]', 'radix-digit'];
const EACH_DIGIT: Line = ['for i from 0 to l−1'];
const RETURN_BUCKET: Line = ['return Y', 'result'];
const ADD_ENTRY: Line = ['  Y ← Y + E', 'bucket-load', 'bucket-add'];

function recombination(weight: string): Line[] {
  return [
    ['X ← O'],
    ['for each bit of the weights, from the top'],
    ['  X ← 2X', 'result-double'],
    [`  X ← X + Y[j] for each j where ${weight} has that bit set`, 'result-add'],
    ['return X', 'result'],
  ];
}

function fixedLines({ name }: FixedMethod): Line[] {
  switch (name) {
    case 'radix':
      return [
        ['stored: T[i][a] = a·R^i·P for 0 < a < R'],
        RADIX_DIGITS,
        ['Y ← O'],
        EACH_DIGIT,
        ['  E ← T[i][k[i]]', 'lookup'],
        ADD_ENTRY,
        RETURN_BUCKET,
      ];
    case 'signed-radix':
      return [
        ['stored: T[i][a] = a·R^i·P for 0 < a ≤ R/2'],
        RADIX_DIGITS,
        ['C ← 0; Y ← O'],
        EACH_DIGIT,
        ['  d[i] ← k[i] + C; C ← 1 if d[i] > R/2, else 0; d[i] ← d[i] − C·R', 'signed-digit'],
        EACH_DIGIT,
        ['  E ← ±T[i][|d[i]|]', 'lookup'],
        ADD_ENTRY,
        RETURN_BUCKET,
      ];
    case 'comb':
      return [
        ['stored: T[a] = the sum of 2^(t·s)·P over the set bits t of a, where s = ⌈bits/w⌉'],
        ['a[j] ← bits j, j + s, …, j + (w−1)s of k, for each j < s', 'teeth'],
        ['Y ← O'],
        ['for j from s−1 down to 0'],
        ['  Y ← 2Y', 'bucket-double'],
        ['  E ← T[a[j]]', 'lookup'],
        ADD_ENTRY,
        RETURN_BUCKET,
      ];
    case 'multi-comb':
      return [
        ['stored: a row for each block, of the sums of its teeth, which are s bits apart'],
        ['a[j][b] ← the teeth of block b at position j; ±1 where negation is free', 'teeth'],
        ['teeth of ±1 reach only odd numbers, so an even k ends with the entry −P', 'parity'],
        ['Y ← O'],
        ['for j from s−1 down to 0'],
        ['  Y ← 2Y', 'bucket-double'],
        ['  for each block b'],
        ["    E ← the entry for a[j][b] in b's row", 'lookup'],
        [`  ${ADD_ENTRY[0]}`, 'bucket-load', 'bucket-add'],
        RETURN_BUCKET,
      ];
    case 'naf-comb':
      return [
        ['stored: T[g·w + j][(a+1)/2] = a·2^(j + e·w·g)·P for odd a < 2^(w−1)'],
        ['write k in width-w NAF', 'digit'],
        ['cut it into windows of w digits; each holds at most one digit a, at shift j', 'window'],
        ['Y ← O'],
        ['for pass from e−1 down to 0'],
        ['  Y ← 2^w·Y', 'bucket-double'],
        ['  for each group g, with (a, j) from window g·e + pass'],
        ['    E ← ±T[g·w + j][(|a|+1)/2]', 'lookup'],
        ['    Y ← Y + E', 'bucket-add'],
        RETURN_BUCKET,
      ];
    case 'split-rns':
      return [
        ['stored: u·R^i·P for each u < R = m0·m1 with u ≡ 1 mod m1; its column is u mod m0'],
        RADIX_DIGITS,
        ['for i from 0 to l−1, with C = 0 at first'],
        ['  write k[i] − C as bucket·u − C·R, or as u − 1 − C·R for bucket 0', 'rns-split'],
        ['k′[l] ← −C', 'last-carry'],
        ['for each digit, and then for k′[l], whose bucket is C'],
        ['  E ← u·R^i·P; bucket 0 and k′[l] take −R^i·P', 'lookup'],
        ['  Y[bucket] ← Y[bucket] + E', 'bucket-add'],
        ...recombination('max(j, 1)'),
      ];
    case 'split-prime':
      return [
        ['stored: T[i][j] = (1/j mod R)·R^i·P for 0 < j ≤ (R−1)/c, and T[l][1] = R^l·P'],
        RADIX_DIGITS,
        ['for i from 0 to l−1, with C = 0 at first'],
        ['  d ← k[i] − C', 'adjusted-digit'],
        ['  run Euclid on R and d mod R until the remainder is below c', 'euclid-round'],
        ['  d ≡ sign·bucket/column mod R; C ← (sign·bucket·(1/column mod R) − d)/R', 'split'],
        ['k′[l] ← −C, with bucket |C| and column 1', 'last-carry'],
        ['for i from 0 to l'],
        ['  E ← sign·T[i][column]', 'lookup'],
        ['  Y[bucket] ← Y[bucket] + E', 'bucket-add'],
        ...recombination('j'),
      ];
    case 'split-cover':
      return [
        ['stored: b·R^i·P for i < L and enough b that ±2^j·b covers the residues, with j < h'],
        ['stored: h rows of multiples of (Q^j·R^L/2^j mod n)·P, and an offset A', 'offset'],
        ['K ← k + A mod n', 'shifted'],
        ['take L digits K[i] off K in radix R, which leaves q', 'radix-digit'],
        ['for i from 0 to L−1, with C = 0 at first'],
        ['  d ← K[i] + C', 'adjusted-digit'],
        ['  write d as sign·2^bucket·b + C·R', 'split'],
        ['q ← q + C + 2^(h−1)', 'quotient'],
        ['write q in radix Q; where negation is free, take ⌊Q/2⌋ off each digit', 'seed'],
        ['for each of those h seeds, and then each split digit'],
        ['  E ← its entry, with its sign', 'lookup'],
        ['  Y[bucket] ← Y[bucket] + E', 'bucket-load', 'bucket-add'],
        ...recombination('2^j'),
      ];
  }
}

const DIGIT_NAMES = {
  binary: 'binary',
  naf: 'non-adjacent form',
  window: 'non-adjacent form',
  jsf: 'joint sparse form',
  base4: 'non-adjacent form, two digits to a column',
  base8: 'joint sparse form, three digits to a column',
};

const KEEP_BASE = { binary: 'keep P', naf: 'keep P, and −P unless negation is free' };

function rightToLeftLines(method: VariableMethod, digits: keyof typeof DIGIT_NAMES): Line[] {
  const isSplit = method.name === 'half-exponent';
  const factor = digits === 'base8' ? 8 : digits === 'base4' ? 4 : 2;
  const zero = isSplit ? '(0, 0)' : '0';
  const how = quadruplesDirectly(method) ? ', directly' : '';
  const doubling: Line = [`  S ← ${factor}S${how}`, 'power-double'];
  const pop = `take (S′, d′) from the buffer; R[d′] ← R[d′] + S′`;
  const isPadded = 'schedule' in method && method.schedule === 'padded';
  const isAlways = method.name === 'always-multiply' || (isSplit && method.always);
  const condition = isAlways ? '' : `if d ≠ ${zero}: `;
  const loop: Line[] = isBuffered(method)
    ? [
        [`  if d ≠ ${zero}`],
        [`    if the buffer is full: ${pop}`, 'pop overflow'],
        ['    put (S, d) in the buffer', 'push'],
        doubling,
        [`  at a fixed rate${isPadded ? '' : ', once half the buffer should be full'}`],
        [`    ${pop}`, 'pop schedule'],
        [`    or, if it is empty, add S to the dummy R[${zero}]`, 'dummy-pop schedule'],
        [isPadded ? 'once for each slot' : 'until the buffer is empty'],
        [`  ${pop}`, 'pop drain'],
        ...(isPadded
          ? [['  or, if it is empty, add S to the dummy', 'dummy-pop drain'] as const]
          : []),
      ]
    : [[`  ${condition}R[d] ← R[d] + S`, 'accumulate'], doubling];
  const ending: Line[] = isSplit
    ? [
        ['for each half'],
        ['  for each digit v ≠ 0: G[v] ← the sum of the R with v in that half', 'gather'],
        ['  L for the low half, or H for the high, ← the sum of v·G[v]', 'weigh'],
        ['H ← 2^s·H', 'high-double'],
        ['return L + H', 'join', 'result'],
      ]
    : [[digits === 'binary' ? 'return R[1]' : 'return R[1] − R[−1]', 'gather', 'weigh', 'result']];
  const halves = isSplit ? ' as high·2^s + low,' : '';
  return [
    [`write k${halves} in ${DIGIT_NAMES[digits]}`, 'column'],
    ['S ← P; every accumulator R ← O'],
    [`for each ${isSplit ? 'column d = (high digit, low digit)' : 'digit d'}, from the lowest`],
    ...loop,
    ...ending,
  ];
}

function leftToRightLines(digits: string, multiples: string): Line[] {
  return [
    [`write k in ${digits}`, 'digit'],
    [multiples, 'multiple'],
    ['R ← O'],
    ['for each digit d, from the highest that is not 0'],
    ['  R ← 2R', 'double'],
    ['  if d ≠ 0: R ← R + d·P', 'add'],
    ['return R', 'result'],
  ];
}

function chainLines(isSigned: boolean, isBackwards: boolean): Line[] {
  const recoding: Line[] = [
    ['while k > 1'],
    ['  test which bases divide k', 'test'],
    [`  d ← 0 if one does, else ${isSigned ? 'select(k), which is ±1' : '1'}; k ← k − d`, 'select'],
    ['  while a base b divides k: k ← k/b', 'divide'],
    ['  the term is d and B, the product of those bases', 'term'],
  ];
  if (!isBackwards) {
    return [
      ['Q ← O; P′ ← P'],
      ...recoding,
      ['  Q ← Q + d·P′', 'chain-add'],
      ['  P′ ← B·P′, one base at a time', 'scale'],
      ['return Q + P′, as k is now 1', 'last-term', 'chain-end', 'result'],
    ];
  }
  return [
    ...recoding,
    ['Q ← P, as k is now 1', 'last-term', 'chain-start'],
    ['for each term, from the last'],
    ['  Q ← B·Q, one base at a time', 'scale'],
    ['  Q ← Q + d·P', 'chain-add'],
    ['return Q', 'result'],
  ];
}

function variableLines(method: VariableMethod): Line[] {
  if ('direction' in method && method.direction === 'right-to-left') {
    return rightToLeftLines(method, 'digits' in method ? method.digits : method.name);
  }
  const bits: Line = ['write k in binary', 'digit'];
  const eachBit: Line = ['for each bit d, from the highest'];
  switch (method.name) {
    case 'binary':
      return leftToRightLines(DIGIT_NAMES.binary, KEEP_BASE.binary);
    case 'naf':
      return leftToRightLines(DIGIT_NAMES.naf, KEEP_BASE.naf);
    case 'wnaf':
      return leftToRightLines('width-w NAF', 'compute a·P for odd a with |a| < 2^(w−1)');
    case 'joye':
      return [
        [`write k in ${DIGIT_NAMES[method.digits]}`, 'digit'],
        [KEEP_BASE[method.digits], 'multiple'],
        ['R ← O; j ← 0; i ← the highest position'],
        ['while i ≥ 0'],
        ['  R ← R + T[j], where T[0] is R itself and any other T[j] is j·P', 'double', 'add'],
        ['  j ← d[i] − j'],
        ['  i ← i − 1 + |j|'],
        ['return R', 'result'],
      ];
    case 'always-multiply':
      if (method.digits === 'naf') {
        return [
          [`write k in ${DIGIT_NAMES.naf}`, 'digit'],
          [KEEP_BASE.naf, 'multiple'],
          ['R[1] ← O'],
          ['for each digit d, from the highest'],
          ['  R[1] ← 2R[1]', 'double'],
          ['  R[|d|] ← R[1] − P if d = −1, else R[1] + P, where R[0] is a dummy', 'accumulate'],
          ['return R[1]', 'result'],
        ];
      }
      return [
        bits,
        ['R[1] ← O'],
        eachBit,
        ['  R[1] ← 2R[1]', 'double'],
        ['  R[d] ← R[1] + P, where R[0] is a dummy', 'accumulate'],
        ['return R[1]', 'result'],
      ];
    case 'ladder':
      return [
        bits,
        ['R[0] ← O; R[1] ← P'],
        eachBit,
        ['  R[1−d] ← R[0] + R[1]', 'rung-add'],
        ['  R[d] ← 2R[d]', 'rung-double'],
        ['return R[0], recovering its y on a Montgomery curve', 'result'],
      ];
    case 'multidouble': {
      const isWindowed = method.digits === 'window';
      const unit = isWindowed
        ? 'one digit if fewer than four are left, else a run of zeros, or else four digits'
        : 'a run of zeros, or else one digit';
      const waits = method.merged ? '; zeros wait for the next digit' : '';
      return [
        [`write k in ${DIGIT_NAMES[method.digits]}`, 'digit'],
        ...(isWindowed ? [['compute 6P, 7P, 8P, 9P and 10P', 'multiple'] as const] : []),
        ['R ← O'],
        ['from the highest digit down'],
        [`  take ${unit}: n digits with the value d`, 'segment'],
        [`  R ← 2^n·R, with one inversion for up to depth doublings${waits}`, 'multidouble'],
        ['  if d ≠ 0: R ← R + d·P', 'add'],
        ['return R', 'result'],
      ];
    }
    case 'sabm':
    case 'half-exponent':
      return rightToLeftLines(method, method.digits);
    case 'multibase':
      return chainLines(method.select !== 'unsigned', method.order === 'backwards');
  }
}

function linesOf(method: Method): Line[] {
  return isFixed(method) ? fixedLines(method) : variableLines(method);
}

export function lineNumbers(method: Method): Map<string, number> {
  return new Map(linesOf(method).flatMap(([, ...tags], i) => tags.map((tag) => [tag, i + 1])));
}

/**
 * Plain text, indented by two spaces a level. A step's `line` counts these from 1.
 *
 * @example
 * pseudocode('binary').at(-1); // 'return R'
 */
export function pseudocode(method: MethodChoice): string[] {
  return linesOf(resolveMethod(method)).map(([text]) => text);
}
