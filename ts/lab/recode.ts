// A scalar's digits. They are read off the trace of a dry run, so the C code is the only recoder.
import { checkOptions } from '../runtime/options.js';
import { dryArithmetic } from './arithmetic.js';
import type { MethodChoice, MethodName } from './model/catalogue.js';
import type { Group } from './model/groups.js';
import { checkRun } from './options.js';
import { execute, type Run } from './run.js';
import type { Sign, StepEvent, StepValues } from './model/step.js';

export interface RecodeOptions {
  /** Default: the size of the order, or of the scalar if that is more. */
  bits?: number;
  /** Only its order matters, and whether negation is free. Default: the integers. */
  group?: Group;
  /** Short for `group: { kind: 'integers', order }`. */
  order?: bigint;
}

/** Lists start at the low end, unless they say otherwise. */
export interface PlainDigits {
  digits: number[];
}

export interface CombDigits {
  digits: { position: number; block: number; sign: Sign; column: number }[];
  spacing: number;
  /** -1 if signed teeth overshot an even scalar, else 0. */
  correction: number;
}

export interface NafCombDigits extends PlainDigits {
  windows: { digit: number; shift: number }[];
}

export interface RnsDigits {
  digits: { column: number; bucket: number }[];
  /** The last coefficient. */
  carry: number;
}

export interface PrimeDigits {
  digits: { sign: Sign; bucket: number; column: number }[];
  /** The last coefficient. */
  carry: number;
}

export interface CoverDigits {
  digits: { sign: Sign; bucket: number; column: number; multiple: number }[];
  seeds: number[];
  seedRadix: number;
}

export interface SegmentDigits extends PlainDigits {
  /** From the top: multiply by 2^shift, then add the digit. */
  windows: { shift: number; digit: number }[];
}

export interface HalfDigits {
  digits: { high: number; low: number }[];
  radix: number;
  split: number;
}

export interface ChainTerms {
  /** The exponents follow `bases`, in ascending order. */
  terms: { digit: number; exponents: number[] }[];
}

interface Shapes {
  comb: CombDigits;
  'multi-comb': CombDigits;
  'naf-comb': NafCombDigits;
  'split-rns': RnsDigits;
  'split-prime': PrimeDigits;
  'split-cover': CoverDigits;
  multidouble: SegmentDigits;
  'half-exponent': HalfDigits;
  multibase: ChainTerms;
}

export type Recoding<Name extends MethodName = MethodName> = Name extends keyof Shapes
  ? Shapes[Name]
  : PlainDigits;

function shapeOf({ method, steps, table }: Run): Recoding {
  const all = <Event extends StepEvent>(event: Event): StepValues[Event][] =>
    steps.filter((step) => step.event === event).map((step) => step.values as StepValues[Event]);
  // A method reports its digits by just one of these three events.
  const digits = [...all('digit'), ...all('radix-digit')]
    .map(({ digit }) => digit)
    .concat(all('column').map(({ low }) => low));
  const carry = all('last-carry')[0]?.coefficient ?? 0;
  switch (method.name) {
    case 'signed-radix':
      return { digits: all('signed-digit').map(({ signed }) => signed) };
    case 'comb':
    case 'multi-comb':
      return {
        digits: all('teeth')
          .map(({ position, block, sign, column }) => ({ position, block, sign, column }))
          .sort((a, b) => a.position - b.position),
        spacing: table!.layout.digits,
        correction: all('parity')[0]?.correction ?? 0,
      };
    case 'naf-comb': {
      const windows = all('window').filter(({ i }) => i < table!.layout.digits);
      windows.sort((a, b) => a.i - b.i);
      return { digits, windows: windows.map(({ digit, shift }) => ({ digit, shift })) };
    }
    case 'split-rns':
      return { digits: all('rns-split').map(({ column, bucket }) => ({ column, bucket })), carry };
    case 'split-prime':
      return {
        digits: all('split').map(({ sign, bucket, column }) => ({ sign, bucket, column })),
        carry,
      };
    case 'split-cover':
      return {
        digits: all('split').map(
          ({ i: _i, adjusted: _adjusted, carry: _carry, ...digit }) => digit,
        ),
        seeds: all('seed').map(({ seed }) => seed),
        seedRadix: table!.layout.seedRadix,
      };
    case 'multidouble':
      return {
        digits,
        windows: all('segment').map(({ length, digit }) => ({ shift: length, digit })),
      };
    case 'half-exponent':
      return {
        digits: all('column').map(({ high, low }) => ({ high, low })),
        radix: method.digits === 'base8' ? 8 : method.digits === 'base4' ? 4 : 2,
        split: all('column')[0]!.split,
      };
    case 'multibase':
      return { terms: all('term').map(({ digit, exponents }) => ({ digit, exponents })) };
    default:
      return { digits };
  }
}

/**
 * The digits into which a method recodes a scalar. docs/lab.md gives each shape's value.
 *
 * @example
 * recode(7n, 'naf').digits; // [-1, 0, 0, 1]
 */
export function recode<Name extends MethodName>(
  scalar: bigint,
  method: MethodChoice<Name>,
  options: RecodeOptions = {},
): Recoding<Name> {
  const { bits, order, group } = checkOptions(options, ['bits', 'order', 'group']);
  if (order !== undefined && group !== undefined) {
    throw new RangeError('order must be left out when there is a group: set group.order');
  }
  const checked = checkRun({
    group: group === undefined ? { kind: 'integers', order } : group,
    scalar,
    method,
    bits,
    trace: true,
  });
  if (checked.method.name === 'multibase' && scalar === 0n) {
    throw new RangeError('scalar must be at least 1, as every multi-base chain ends in 1');
  }
  return shapeOf(execute(checked, dryArithmetic(checked.group), 1n)) as Recoding<Name>;
}
