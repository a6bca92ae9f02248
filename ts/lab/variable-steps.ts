// Names the events of the variable-base methods and their recodings.
import { BASES, type VariableMethod } from './model/catalogue.js';
import type { Element } from './model/descriptions.js';
import { PopTrigger } from './module/boundary.js';
import type { CheckedRun } from './options.js';
import {
  draft,
  signOf,
  type Access,
  type Half,
  type PopCause,
  type Readers,
} from './model/step.js';

function causeOf(trigger: number): PopCause {
  if (trigger === PopTrigger.ON_SCHEDULE) return 'schedule';
  return trigger === PopTrigger.ON_OVERFLOW ? 'overflow' : 'drain';
}

function accumulator(high: number, low: number, ...others: Access[]): { touched: Access[] } {
  return { touched: [...others, { kind: 'accumulator', high, low }] };
}

function halfOf(isHigh: number): Half {
  return isHigh ? 'high' : 'low';
}

function leftToRightReaders({ group }: CheckedRun): Readers {
  const stored = (digit: number): { touched: Access[] } => ({
    touched: [{ kind: 'multiple', multiple: group.negates ? Math.abs(digit) : digit }],
  });
  // A Montgomery curve's ladder has no y.
  const rungValue = (value: Element): Element =>
    group.kind === 'montgomery' && typeof value === 'object' ? value && value.x : value;
  return {
    MULTIPLE({ integers: [size, isNegative], element }) {
      const multiple = isNegative ? -size : size;
      return draft('precomputation', 'multiple', { multiple, value: element() }, stored(multiple));
    },
    SEGMENT: ({ integers: [i, length, digit] }) =>
      draft('recoding', 'segment', { i, length, digit }),
    WINDOW_DOUBLED: ({ integers: [i], element }) =>
      draft('accumulation', 'double', { i, value: element() }),
    MULTIDOUBLED: ({ integers: [i, times], element }) =>
      draft('accumulation', 'multidouble', { i, times, value: element() }),
    WINDOW_ADDED: ({ integers: [i, digit], element }) =>
      draft('accumulation', 'add', { i, digit, value: element() }, stored(digit)),
    RUNG_ADDED({ integers: [i, rung], element }) {
      const values = { i, rung, value: rungValue(element()) };
      return draft('accumulation', 'rung-add', values, accumulator(0, rung));
    },
    RUNG_DOUBLED({ integers: [i, rung], element }) {
      const values = { i, rung, value: rungValue(element()) };
      return draft('accumulation', 'rung-double', values, accumulator(0, rung));
    },
  };
}

function rightToLeftReaders(): Readers {
  return {
    COLUMN({ integers: [i, high, low, position, split] }) {
      const term = ((BigInt(high) << BigInt(split)) + BigInt(low)) << BigInt(position);
      return draft('recoding', 'column', { i, high, low, position, split }, { term });
    },
    ACCUMULATED({ integers: [high, low, isNegative], element }) {
      const values = {
        high,
        low,
        sign: signOf(isNegative),
        dummy: !high && !low,
        value: element(),
      };
      return draft('accumulation', 'accumulate', values, accumulator(high, low));
    },
    POWER_DOUBLED: ({ integers: [position, times], element }) =>
      draft('accumulation', 'power-double', { position, times, value: element() }),
    PUSHED({ integers: [slot, high, low, filled], element }) {
      const values = { slot, high, low, filled, value: element() };
      return draft('accumulation', 'push', values, { touched: [{ kind: 'slot', index: slot }] });
    },
    POPPED({ integers: [slot, high, low, filled, cause], element }) {
      const values = { slot, high, low, filled, cause: causeOf(cause), value: element() };
      const touched = accumulator(high, low, { kind: 'slot', index: slot });
      return draft('accumulation', 'pop', values, touched);
    },
    RAN_DRY({ integers: [cause], element }) {
      const values = { cause: causeOf(cause), value: element() };
      return draft('accumulation', 'dummy-pop', values, accumulator(0, 0));
    },
    GATHERED({ integers: [isHigh, digit, high, low], element }) {
      const values = { half: halfOf(isHigh), digit, high, low, value: element() };
      return draft('recombination', 'gather', values, accumulator(high, low));
    },
    WEIGHED: ({ integers: [isHigh], element }) =>
      draft('recombination', 'weigh', { half: halfOf(isHigh), value: element() }),
    HIGH_DOUBLED: ({ integers: [times], element }) =>
      draft('recombination', 'high-double', { times, value: element() }),
    HALVES_JOINED: ({ element }) => draft('recombination', 'join', { value: element() }),
  };
}

function chainReaders(bases: readonly number[]): Readers {
  let product = 1n; // of the powers in the terms so far
  return {
    TESTED({ integers: [dividing], number }) {
      const divisors = BASES.filter((_, j) => (dividing >> j) & 1);
      return draft('recoding', 'test', { rest: number(), divisors });
    },
    SELECTED: ({ integers: [digit], number }) =>
      draft('recoding', 'select', { digit, rest: number() }),
    DIVIDED: ({ integers: [base, times], number }) =>
      draft('recoding', 'divide', { base, times, rest: number() }),
    TERM({ integers: [digit, ...all], number }) {
      const exponents = all.filter((_, j) => bases.includes(BASES[j]!));
      const term = BigInt(digit) * product;
      bases.forEach((base, j) => (product *= BigInt(base) ** BigInt(exponents[j]!)));
      return draft('recoding', 'term', { digit, exponents, rest: number() }, { term });
    },
    CHAIN_END: () => draft('recoding', 'last-term', { product }, { term: product }),
    CHAIN_OPENED: ({ element }) => draft('accumulation', 'chain-start', { value: element() }),
    SCALED: ({ integers: [base], element }) =>
      draft('accumulation', 'scale', { base, value: element() }),
    CHAIN_ADDED: ({ integers: [digit], element }) =>
      draft('accumulation', 'chain-add', { digit, value: element() }),
    CHAIN_CLOSED: ({ element }) => draft('recombination', 'chain-end', { value: element() }),
  };
}

export function variableReaders(checked: CheckedRun<VariableMethod>): Readers {
  if (checked.method.name === 'multibase') return chainReaders(checked.method.bases);
  return { ...leftToRightReaders(checked), ...rightToLeftReaders() };
}
