// A step of a trace. docs/lab.md explains each event's values.
import type { FieldCounts, Operation } from './counts.js';
import type { Element } from './descriptions.js';

export type Phase =
  | 'precomputation'
  | 'radix-conversion'
  | 'recoding'
  | 'euclid'
  | 'lookup'
  | 'accumulation'
  | 'recombination';

/** Memory whose address could depend on the scalar. A `count` above 1 is a scan. */
export type Access =
  | { kind: 'cell'; row: number; column: number; count: number }
  | { kind: 'bucket'; index: number; count: number }
  | { kind: 'multiple'; multiple: number }
  | { kind: 'accumulator'; high: number; low: number }
  | { kind: 'slot'; index: number };

export type Sign = 1 | -1;

export function signOf(isNegative: number): Sign {
  return isNegative ? -1 : 1;
}

export type Half = 'high' | 'low';
export type PopCause = 'schedule' | 'overflow' | 'drain';

type Numbers<Names extends string> = Record<Names, number>;
/** `value` is the group element that the step produced. */
type Produced<Names extends string = never> = Numbers<Names> & { value: Element };

export interface StepValues {
  // Fixed base
  'radix-digit': Numbers<'i' | 'digit'>;
  'signed-digit': Numbers<'i' | 'digit' | 'signed' | 'carry'>;
  teeth: Numbers<'position' | 'block' | 'column'> & { bits: number[]; teeth: number[]; sign: Sign };
  parity: Numbers<'correction'>;
  window: Numbers<'i' | 'digit' | 'shift'>;
  'rns-split': Numbers<'i' | 'digit' | 'adjusted' | 'column' | 'bucket' | 'multiple' | 'carry'>;
  'adjusted-digit': Numbers<'i' | 'digit' | 'adjusted'>;
  'euclid-round': Numbers<'dividend' | 'divisor' | 'quotient' | 'remainder' | 'coefficient'>;
  split: Numbers<'i' | 'adjusted' | 'bucket' | 'column' | 'multiple' | 'carry'> & { sign: Sign };
  'last-carry': Numbers<'i' | 'coefficient'>;
  offset: { offset: bigint; seedRadix: number };
  shifted: { scalar: bigint };
  quotient: { quotient: bigint } & Numbers<'carry' | 'margin'>;
  seed: Numbers<'bucket' | 'digit' | 'seed'>;
  lookup: Produced<'row' | 'column'> & { sign: Sign };
  'bucket-load': Produced<'bucket'>;
  'bucket-add': Produced<'bucket'> & { dummy: boolean };
  'bucket-double': Produced<'bucket'>;
  'result-double': Produced<'bit'>;
  'result-add': Produced<'bit' | 'bucket'>;
  // Left to right
  digit: Numbers<'i' | 'digit'>;
  multiple: Produced<'multiple'>;
  segment: Numbers<'i' | 'length' | 'digit'>;
  double: Produced<'i'>;
  multidouble: Produced<'i' | 'times'>;
  add: Produced<'i' | 'digit'>;
  'rung-add': Produced<'i' | 'rung'>;
  'rung-double': Produced<'i' | 'rung'>;
  // Right to left
  column: Numbers<'i' | 'high' | 'low' | 'position' | 'split'>;
  accumulate: Produced<'high' | 'low'> & { sign: Sign; dummy: boolean };
  'power-double': Produced<'position' | 'times'>;
  push: Produced<'slot' | 'high' | 'low' | 'filled'>;
  pop: Produced<'slot' | 'high' | 'low' | 'filled'> & { cause: PopCause };
  'dummy-pop': Produced & { cause: PopCause };
  gather: Produced<'digit' | 'high' | 'low'> & { half: Half };
  weigh: Produced & { half: Half };
  'high-double': Produced<'times'>;
  join: Produced;
  // Multi-base
  test: { rest: bigint; divisors: number[] };
  select: { digit: number; rest: bigint };
  divide: Numbers<'base' | 'times'> & { rest: bigint };
  term: { digit: number; exponents: number[]; rest: bigint };
  'last-term': { product: bigint };
  'chain-start': Produced;
  scale: Produced<'base'>;
  'chain-add': Produced<'digit'>;
  'chain-end': Produced;
  // Every method
  result: Produced;
}

export type StepEvent = keyof StepValues;

interface Common {
  phase: Phase;
  /** In `pseudocode(method)`, counting from 1. */
  line: number;
  touched: Access[];
  /** The group operations that this step executed, in order. */
  operations: Operation[];
  cost: FieldCounts;
  /** What this digit is worth. */
  term?: bigint;
  /** Of this phase's terms so far. It ends as the scalar. */
  sum?: bigint;
}

export type StepOf<Event extends StepEvent> = { event: Event; values: StepValues[Event] } & Common;
export type Step = { [Event in StepEvent]: StepOf<Event> }[StepEvent];

/** The part of a step that one trace record gives. `toSteps` adds its line, cost and sum. */
export interface Draft extends Pick<Common, 'phase' | 'touched' | 'term'> {
  event: StepEvent;
  values: StepValues[StepEvent];
}

export function draft<Event extends StepEvent>(
  phase: Phase,
  event: Event,
  values: StepValues[Event],
  extra: { touched?: Access[]; term?: bigint | undefined } = {},
): Draft {
  return { phase, event, values, touched: extra.touched ?? [], term: extra.term };
}

/** A record's integers, its element and its number. Each event reads only those that it has. */
export interface Payload {
  integers: readonly [number, number, number, number, number, number, number];
  element(): Element;
  number(): bigint;
}

/** Keyed by the name that the C code passes to its TRACE hook. */
export type Readers = Record<string, (payload: Payload) => Draft | undefined>;
