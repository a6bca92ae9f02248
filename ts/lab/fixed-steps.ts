// Names the events of wasm/method/fixed.
import type { Method } from '../tables/methods.js';
import type { CheckedRun } from './options.js';
import { draft, signOf, type Access, type Readers } from './model/step.js';
import type { Layout } from './model/layout.js';

function combReaders({ group, method }: CheckedRun<Method>, { digits: spacing }: Layout): Readers {
  const count = method.name === 'multi-comb' ? method.teeth : 'w' in method ? method.w : 0;
  const isSigned = method.name === 'multi-comb' && group.negates;
  return {
    COMB_TEETH({ integers: [position, block, gathered, column, isNegative] }) {
      const bits = Array.from(
        { length: count },
        (_, t) => (block * count + t) * spacing + position,
      );
      const teeth = bits.map((_, t) => (gathered >> t) & 1 || (isSigned ? -1 : 0));
      const term = teeth.reduce((sum, tooth, t) => sum + (BigInt(tooth) << BigInt(bits[t]!)), 0n);
      const values = { position, block, bits, teeth, sign: signOf(isNegative), column };
      return draft('recoding', 'teeth', values, { term });
    },
    COMB_PARITY: ({ integers: [isEven] }) =>
      draft('recoding', 'parity', { correction: 0 - isEven }, { term: BigInt(-isEven) }),
    NAF_WINDOW: ({ integers: [i, digit, shift] }) =>
      draft('recoding', 'window', { i, digit, shift }),
  };
}

function digitReaders({ method }: CheckedRun<Method>, layout: Layout): Readers {
  const { radix, digits, seedRadix } = layout;
  const isCover = method.name === 'split-cover';
  const worth = (coefficient: number, i: number): { term: bigint } => ({
    term: BigInt(coefficient) * BigInt(radix) ** BigInt(i),
  });
  return {
    // A cover's digits are those of the shifted scalar, and only the low ones.
    RADIX_DIGIT: ({ integers: [i, digit] }) =>
      draft('radix-conversion', 'radix-digit', { i, digit }, isCover ? {} : worth(digit, i)),
    SIGNED_DIGIT: ({ integers: [i, digit, signed, carry] }) =>
      draft('recoding', 'signed-digit', { i, digit, signed, carry }, worth(signed, i)),
    RNS_SPLIT({ integers: [i, digit, adjusted, column, bucket, multiple, carry] }) {
      const values = { i, digit, adjusted, column, bucket, multiple, carry };
      return draft('recoding', 'rns-split', values, worth(bucket * multiple || multiple - 1, i));
    },
    ADJUSTED_DIGIT: ({ integers: [i, digit, adjusted] }) =>
      draft('recoding', 'adjusted-digit', { i, digit, adjusted }),
    EUCLID_ROUND: ({ integers: [dividend, divisor, quotient, remainder, coefficient] }) =>
      draft('euclid', 'euclid-round', { dividend, divisor, quotient, remainder, coefficient }),
    SPLIT_DIGIT({ integers: [i, adjusted, isNegative, bucket, column, added] }) {
      const coefficient = adjusted - added * radix;
      const multiple = column && Math.abs(coefficient) / (isCover ? 2 ** bucket : bucket);
      // RNP19 subtracts its carry from the next digit.
      const carry = isCover ? added : 0 - added;
      const values = { i, adjusted, sign: signOf(isNegative), bucket, column, multiple, carry };
      return draft('recoding', 'split', values, worth(coefficient, i));
    },
    LAST_CARRY: ({ integers: [coefficient] }) =>
      draft('recoding', 'last-carry', { i: digits, coefficient }, worth(coefficient, digits)),
    COVER_OFFSET: ({ number }) => draft('recoding', 'offset', { offset: number(), seedRadix }),
    COVER_SCALAR: ({ number }) => draft('recoding', 'shifted', { scalar: number() }),
    COVER_QUOTIENT: ({ integers: [carry, margin], number }) =>
      draft('recoding', 'quotient', { quotient: number(), carry, margin }),
    COVER_SEED({ integers: [bucket, digit, seed] }) {
      const term = worth(seed, digits).term * BigInt(seedRadix) ** BigInt(bucket);
      return draft('recoding', 'seed', { bucket, digit, seed }, { term });
    },
  };
}

function executorReaders(
  { group, method, isScanned }: CheckedRun<Method>,
  layout: Layout,
): Readers {
  const dummies = method.name === 'split-prime' ? 1 : 0;
  const only = (index: number): { touched: Access[] } => ({
    touched: [{ kind: 'bucket', index, count: 1 }],
  });
  const all = (): { touched: Access[] } => ({
    touched: [{ kind: 'bucket', index: dummies, count: layout.buckets - dummies }],
  });
  return {
    LOOKUP({ integers: [row, column, isNegative], element }) {
      const { columns, negatives } = layout.rows[row]!;
      const stored = column && isNegative && !group.negates ? columns + column : column;
      const cell: Access = isScanned
        ? { kind: 'cell', row, column: 1, count: columns + negatives }
        : { kind: 'cell', row, column: stored, count: 1 };
      const values = { row, column, sign: signOf(isNegative), value: element() };
      return draft('lookup', 'lookup', values, { touched: [cell] });
    },
    BUCKET_LOADED: ({ integers: [bucket], element }) =>
      draft('accumulation', 'bucket-load', { bucket, value: element() }, only(bucket)),
    BUCKET_DOUBLED: ({ integers: [bucket], element }) =>
      draft('accumulation', 'bucket-double', { bucket, value: element() }, only(bucket)),
    BUCKET_ADDED({ integers: [bucket], element }) {
      const values = { bucket, dummy: bucket < dummies, value: element() };
      return draft('accumulation', 'bucket-add', values, isScanned ? all() : only(bucket));
    },
    RESULT_DOUBLED: ({ integers: [bit], element }) =>
      draft('recombination', 'result-double', { bit, value: element() }),
    // A method that does not split has one bucket. Copying it to the result is no step.
    RESULT_ADDED: ({ integers: [bit, bucket], element }) =>
      method.name.startsWith('split')
        ? draft('recombination', 'result-add', { bit, bucket, value: element() }, only(bucket))
        : undefined,
  };
}

export function fixedReaders(checked: CheckedRun<Method>, layout: Layout): Readers {
  return {
    ...combReaders(checked, layout),
    ...digitReaders(checked, layout),
    ...executorReaders(checked, layout),
  };
}
