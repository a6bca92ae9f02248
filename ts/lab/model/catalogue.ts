// Every method and its parameters, as data from which a form can be built.
import type { Method as FixedMethod } from '../../tables/methods.js';
import type { GroupKind } from './groups.js';
import { MAX_BUFFER_SLOTS, MAX_DIRECT_DOUBLINGS, MAX_WNAF_WIDTH } from '../module/boundary.js';

const DIGIT_SYSTEMS = ['binary', 'naf', 'jsf', 'base4', 'base8'] as const;
const SELECTIONS = ['unsigned', 'min', 'max_nb_div', 'approx', 'min2', 'rnd'] as const;
export const BASES = [2, 3, 5, 7, 11] as const;

export type Direction = 'left-to-right' | 'right-to-left';

interface Buffering {
  /** Left out, it is sized so that a random scalar almost never overflows. */
  slots?: number;
  schedule: 'padded' | 'paper';
}

export type VariableMethod =
  | { name: 'binary'; direction: Direction }
  | { name: 'always-multiply'; direction: Direction; digits: 'binary' | 'naf' }
  | { name: 'joye'; digits: 'binary' | 'naf' }
  | { name: 'naf'; direction: Direction }
  | { name: 'wnaf'; w: number }
  | { name: 'ladder' }
  | { name: 'multidouble'; digits: 'binary' | 'naf' | 'window'; depth: number; merged: boolean }
  | ({ name: 'sabm'; digits: 'binary' | 'naf' } & Buffering)
  | ({
      name: 'half-exponent';
      digits: (typeof DIGIT_SYSTEMS)[number];
      buffered: boolean;
      /** Without a buffer, sends each zero column to a dummy, as Sun et al. do. */
      always: boolean;
      /** In base 4, moves from column to column by one direct 4P instead of two doublings. */
      direct: boolean;
    } & Buffering)
  | {
      name: 'multibase';
      bases: readonly number[];
      select: (typeof SELECTIONS)[number];
      seed: number;
      order: 'paper' | 'backwards';
    };

export type Method = FixedMethod | VariableMethod;
export type MethodName = Method['name'];

/** A method whose missing parameters take their defaults. */
export type MethodChoice<Name extends MethodName = MethodName> =
  | Name
  | (Method extends infer M ? (M extends Method ? { name: Name } & Partial<M> : never) : never);

export type Parameter = {
  readonly name: string;
  readonly label: string;
  /** It has an effect only while another parameter has this value. */
  readonly when?: readonly [name: string, value: string | boolean];
} & (
  | { type: 'integer'; min: number; max: number; default?: number }
  | { type: 'boolean'; default: boolean }
  | { type: 'choice'; choices: readonly string[]; default: string }
  | { type: 'set'; choices: readonly number[]; required: number; default: readonly number[] }
);

export interface MethodDescription {
  readonly name: MethodName;
  readonly title: string;
  readonly base: 'fixed' | 'variable';
  readonly source: string;
  readonly summary: string;
  readonly parameters: readonly Parameter[];
  /** The kinds of group that it runs on. `ed25519` is of kind 'edwards'. */
  readonly groups: readonly GroupKind[];
  /** Whether `constantTime: true` is allowed. */
  readonly hasConstantTimeForm: boolean;
}

export function quadruplesDirectly(method: Method): boolean {
  return method.name === 'half-exponent' && method.digits === 'base4' && method.direct;
}

function integer(name: string, label: string, min: number, max: number, usual?: number): Parameter {
  return { name, label, type: 'integer', min, max, ...(usual !== undefined && { default: usual }) };
}

function choice(name: string, label: string, choices: readonly string[], usual: string): Parameter {
  return { name, label, type: 'choice', choices, default: usual };
}

function flag(name: string, label: string): Parameter {
  return { name, label, type: 'boolean', default: false };
}

type Entry = Pick<MethodDescription, 'title' | 'source' | 'summary' | 'parameters'> &
  Partial<MethodDescription>;

function fixedBase(): Record<FixedMethod['name'], Entry> {
  const radix = (label: string, usual: number): Parameter => integer('R', label, 2, 2 ** 24, usual);
  return {
    radix: {
      title: 'Radix R',
      source: 'RNP19 Algorithm 2',
      summary: 'Stores every multiple of every power of R, and adds one entry for each digit.',
      parameters: [radix('Radix', 16)],
    },
    'signed-radix': {
      title: 'Signed radix R',
      source: 'baseline',
      summary: 'Centres the digits on 0, which halves the table where negation is free.',
      parameters: [radix('Radix', 16)],
      groups: ['integers', 'weierstrass', 'montgomery', 'edwards'],
    },
    comb: {
      title: 'Comb',
      source: 'RNP19 Algorithm 3',
      summary: 'Reads w evenly spaced bits at a time from one row of subset sums.',
      parameters: [integer('w', 'Teeth', 1, 30, 4)],
    },
    'multi-comb': {
      title: 'Multi-comb',
      source: 'baseline',
      summary: 'Runs several combs side by side, which share their doublings.',
      parameters: [integer('blocks', 'Combs', 1, 32768, 2), integer('teeth', 'Teeth', 1, 30, 3)],
    },
    'naf-comb': {
      title: 'NAF comb',
      source: 'RNP19 Algorithm 4',
      summary: 'Cuts the width-w NAF into windows, and reads them in e passes.',
      parameters: [integer('w', 'Window width', 2, 24, 3), integer('e', 'Passes', 1, 16385, 1)],
      hasConstantTimeForm: false,
    },
    'split-rns': {
      title: 'Splitting, R = m0 m1',
      source: 'PR16; RNP19 Algorithms 5 and 6',
      summary: 'Splits each digit by its residues: one picks a column and the other a bucket.',
      parameters: [
        integer('m0', 'Columns, a prime above m1', 3, 2 ** 23, 11),
        integer('m1', 'Buckets', 2, 4096, 8),
      ],
      hasConstantTimeForm: false,
    },
    'split-prime': {
      title: 'Splitting, R prime',
      source: 'RNP19 Algorithms 7 to 10',
      summary: 'Writes each digit as ±bucket/column modulo R, so a row is c times shorter.',
      parameters: [radix('Radix, a prime', 89), integer('c', 'Buckets, below R', 2, 4096, 8)],
    },
    'split-cover': {
      title: 'Splitting by a perfect cover',
      source: 'splitbase',
      summary: 'Writes each digit as ±2^j times a stored multiple. It needs an odd group.order.',
      parameters: [radix('Radix, an odd prime', 17), integer('h', 'Buckets', 1, 12, 2)],
    },
  };
}

function variableBase(): Record<VariableMethod['name'], Entry> {
  const direction = (usual: Direction): Parameter =>
    choice('direction', 'Direction', ['left-to-right', 'right-to-left'], usual);
  const binaryOrNaf = choice('digits', 'Digits', ['binary', 'naf'], 'binary');
  const buffering = [
    integer('slots', 'Buffer slots', 1, MAX_BUFFER_SLOTS),
    choice('schedule', 'Schedule', ['padded', 'paper'], 'padded'),
  ];
  return {
    binary: {
      title: 'Square-and-multiply',
      source: 'RNP19 Algorithm 1; MH11 Figure 1',
      summary: 'Doubles for every bit, and adds for every 1.',
      parameters: [direction('left-to-right')],
    },
    'always-multiply': {
      title: 'Square-and-always-multiply',
      source: 'MH11 Figure 3',
      summary: 'Adds for every digit, and throws the sum away for a 0.',
      parameters: [direction('right-to-left'), binaryOrNaf],
    },
    joye: {
      title: "Joye's method",
      source: 'Joye 2002; MH11 section 2.3',
      summary: 'Doubles by adding the sum to itself, so that every operation is an addition.',
      parameters: [binaryOrNaf],
    },
    naf: {
      title: 'Non-adjacent form',
      source: 'MH11 Figure 2',
      summary: 'Allows the digit -1, so that only a third of the digits need an addition.',
      parameters: [direction('left-to-right')],
    },
    wnaf: {
      title: 'Width-w NAF',
      source: 'baseline of CT13',
      summary: 'Computes small odd multiples first, and then adds once in w + 1 digits.',
      parameters: [integer('w', 'Window width', 2, MAX_WNAF_WIDTH, 4)],
    },
    ladder: {
      title: 'Montgomery ladder',
      source: 'SS01 section 2.3',
      summary: 'Keeps two multiples that differ by the base. A Montgomery curve needs only x.',
      parameters: [],
    },
    multidouble: {
      title: 'Multidoubling',
      source: 'SS01 Algorithms 1 to 3',
      summary: 'Does a run of affine doublings with one inversion.',
      parameters: [
        choice('digits', 'Digits', ['binary', 'naf', 'window'], 'window'),
        integer('depth', 'Most doublings at once', 1, MAX_DIRECT_DOUBLINGS, 4),
        flag('merged', "Merge zeros with the next digit's doublings"),
      ],
      groups: ['integers', 'weierstrass', 'montgomery'],
    },
    sabm: {
      title: 'Square-and-buffered-multiply',
      source: 'MH11 section 5',
      summary: 'Queues the additions and does them at a fixed rate, so their order shows nothing.',
      parameters: [binaryOrNaf, ...buffering],
    },
    'half-exponent': {
      title: 'Half-exponents',
      source: 'MH11 Figures 4 to 6',
      summary: 'Reads both halves of the scalar at once, with an accumulator for each digit pair.',
      parameters: [
        choice('digits', 'Digits', DIGIT_SYSTEMS, 'naf'),
        flag('buffered', 'Buffer the additions'),
        { ...flag('always', 'Add for zero columns too'), when: ['buffered', false] },
        ...buffering.map((parameter): Parameter => ({ ...parameter, when: ['buffered', true] })),
        { ...flag('direct', 'Compute 4P directly'), when: ['digits', 'base4'] },
      ],
    },
    multibase: {
      title: 'Multi-base recoding',
      source: 'CT13 Figures 3, 4 and 11',
      summary: 'Divides the scalar by small primes, and adds or subtracts 1 when none divides it.',
      parameters: [
        {
          name: 'bases',
          label: 'Bases',
          type: 'set',
          choices: BASES,
          required: 2,
          default: [2, 3, 5, 7],
        },
        choice('select', 'Selection function', SELECTIONS, 'min'),
        { ...integer('seed', 'Seed', 0, 2 ** 32 - 1, 0), when: ['select', 'rnd'] },
        choice('order', 'Order of the terms', ['paper', 'backwards'], 'paper'),
      ],
    },
  };
}

function describeAll(): MethodDescription[] {
  const describe = (entries: Record<string, Entry>, base: MethodDescription['base']) =>
    Object.entries(entries).map(([name, entry]): MethodDescription => ({
      name: name as MethodName,
      base,
      groups: ['integers', 'modp', 'weierstrass', 'montgomery', 'edwards'],
      hasConstantTimeForm: base === 'fixed',
      ...entry,
    }));
  return [...describe(fixedBase(), 'fixed'), ...describe(variableBase(), 'variable')];
}

/**
 * Every method, with its parameters and their defaults.
 *
 * @example
 * methods.find(({ name }) => name === 'comb')?.base; // 'fixed'
 */
export const methods: readonly MethodDescription[] = /* @__PURE__ */ describeAll();
