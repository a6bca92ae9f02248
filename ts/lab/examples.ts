// The papers' worked examples, as options for `run`. MH11's one exponent also serves the methods
// that it describes without an example.
import type { RunOptions } from './run.js';
import type { StepEvent } from './model/step.js';

/** A place where the paper's print differs from the correct value. */
export interface Erratum {
  readonly text: string;
  /** It concerns the steps with this event and these values. */
  readonly event: StepEvent;
  readonly values?: Readonly<Record<string, number | string>>;
}

export interface Example {
  readonly id: string;
  readonly title: string;
  readonly source: string;
  readonly options: RunOptions;
  readonly errata: readonly Erratum[];
}

/**
 * The papers' worked examples, each with the misprints that concern its steps.
 *
 * @example
 * run(examples[0]!.options).result; // 901644n
 */
export const examples: readonly Example[] = [
  {
    id: 'rnp19-prime',
    title: 'Splitting 901644 with the prime radix 89',
    source: 'RNP19 Examples 3 and 4, Tables IV and V',
    options: {
      group: { kind: 'integers' },
      scalar: 901644n,
      bits: 20,
      method: { name: 'split-prime', R: 89, c: 8 },
    },
    errata: [
      {
        text: 'Table IV gives the last coefficient as C. It is -C, which makes no difference here.',
        event: 'last-carry',
      },
      {
        text: 'Table V prints 59969536, which is 88^4. The entry is 89^4 = 62742241.',
        event: 'bucket-add',
        values: { bucket: 0 },
      },
    ],
  },
  {
    id: 'rnp19-rns',
    title: 'Splitting 936192 with the radix 88 = 11 · 8',
    source: 'RNP19 Examples 1 and 2, Table I; PR16 sections 3.2 and 4.2',
    options: {
      group: { kind: 'integers' },
      scalar: 936192n,
      bits: 20,
      method: { name: 'split-rns', m0: 11, m1: 8 },
    },
    errata: [
      {
        text: 'PR16 lists 21 and 41 as the multiples in columns 4 and 5. They are 81 and 49.',
        event: 'rns-split',
        values: { column: 5 },
      },
      {
        text: "Table I calls the last carry's bucket T_2. It is Y_2.",
        event: 'bucket-add',
        values: { bucket: 2 },
      },
    ],
  },
  {
    id: 'ss01-window',
    title: 'Multidoubling over the windows of 887',
    source: 'SS01 section 4.1',
    options: {
      group: { kind: 'integers' },
      scalar: 887n,
      bits: 10,
      method: { name: 'multidouble', digits: 'window' },
    },
    errata: [
      {
        text: "The paper's NAF ends in 1, which makes 889. The last digit is -1.",
        event: 'digit',
        values: { i: 0 },
      },
    ],
  },
  {
    id: 'mh11-base4',
    title: 'The half-exponents of 23432, a NAF of 16 digits, in base 4',
    source: 'MH11 section 4.1',
    options: {
      group: { kind: 'integers' },
      scalar: 23432n,
      bits: 15,
      method: { name: 'half-exponent', digits: 'base4' },
    },
    errata: [
      {
        text: 'The paper names the accumulator (-5, 0). It is (-2, 0).',
        event: 'accumulate',
        values: { high: -2, low: 0 },
      },
      {
        text: 'The paper names the accumulator (-2, 2). It is (2, -2).',
        event: 'accumulate',
        values: { high: 2, low: -2 },
      },
      {
        text: 'Figure 5 names wrong accumulators in three of these sums. Each takes those with its digit.',
        event: 'weigh',
      },
    ],
  },
  {
    id: 'mh11-direct',
    title: 'The half-exponents of 23432, with 4P computed directly',
    source: 'MH11 section 4.1',
    options: {
      group: { kind: 'integers' },
      scalar: 23432n,
      method: { name: 'half-exponent', digits: 'base4', direct: true },
    },
    errata: [],
  },
  {
    id: 'mh11-always-naf',
    title: 'Always multiplying, over the NAF of 23432',
    source: 'MH11 section 2.3',
    options: {
      group: { kind: 'integers' },
      scalar: 23432n,
      method: { name: 'always-multiply', digits: 'naf' },
    },
    errata: [],
  },
  {
    id: 'mh11-joye',
    title: "Joye's method on 23432, with additions alone",
    source: 'MH11 section 2.3',
    options: { group: { kind: 'integers' }, scalar: 23432n, method: { name: 'joye' } },
    errata: [],
  },
  {
    id: 'ct13-87',
    title: 'The multi-base chain of 87',
    source: 'CT13 Figure 10',
    options: {
      group: { kind: 'integers' },
      scalar: 87n,
      method: { name: 'multibase', bases: [2, 3, 5, 7], select: 'unsigned' },
    },
    errata: [],
  },
];
