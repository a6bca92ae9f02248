// What the lessons read from a trace.
import type { Operation, StepValues } from 'splitbase/lab.js';
import { short } from '../../common/text.js';
import { all, momentAt, type Moment } from '../../steps/model/moment.js';
import type { Trace, TraceStep } from '../../steps/model/trace.js';

export const scalarOf = ({ options }: Trace): number => Number(options.scalar);

export const operationsOf = ({ steps }: Trace): Operation[] =>
  steps.flatMap(({ operations }) => operations);

/** Which multiple of P the step produced. */
export const multipleAt = ({ exponent }: TraceStep): number => Number(exponent);

export function after(trace: Trace, step: TraceStep): Moment {
  return momentAt(trace, trace.steps.indexOf(step) + 1);
}

/** One digit of a left-to-right run, and the steps that it causes. */
export interface Round {
  position: number;
  digit: number;
  doubled?: TraceStep;
  /** The addition, or the doubling if the digit is 0. */
  ended: TraceStep;
}

/** From the leading digit down. */
export function roundsOf({ steps }: Trace): Round[] {
  const rounds = all(steps, 'digit').flatMap(({ values: { i: position, digit } }) => {
    const own = all(steps, 'double', 'add').filter(({ values }) => values.i === position);
    const ended = own.at(-1);
    return ended ? [{ position, digit, doubled: all(own, 'double')[0], ended }] : [];
  });
  return rounds.toReversed();
}

/** The nonzero digits times their weights, largest first. */
export function summandsOf(trace: Trace): number[] {
  return roundsOf(trace).flatMap(({ position, digit }) => (digit ? [digit * 2 ** position] : []));
}

/** One digit of a run of split-prime, with all its working. */
export type Split = StepValues['split'] & {
  /** Before the carry. */
  digit: number;
  rounds: StepValues['euclid-round'][];
  numerator: number;
  /** The numerator times what the column holds. */
  used: number;
};

/** From the lowest digit up. */
export function splitsOf({ steps }: Trace): Split[] {
  const starts = all(steps, 'adjusted-digit');
  return all(steps, 'split').map((step, i) => {
    const { sign, bucket, multiple } = step.values;
    const own = steps.slice(steps.indexOf(starts[i]!), steps.indexOf(step));
    const rounds = all(own, 'euclid-round').map(({ values }) => values);
    const numerator = sign * bucket || 0;
    return {
      ...step.values,
      digit: starts[i]!.values.digit,
      rounds,
      numerator,
      used: numerator * multiple,
    };
  });
}

/** The lab gives the digit 0 no column, as it needs no entry. */
export const fractionOf = ({ numerator, column }: Split): string =>
  `${short(numerator)}/${column || 1}`;
