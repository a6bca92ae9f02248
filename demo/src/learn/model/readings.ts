// What the lessons read from a trace.
import type { Operation } from 'splitbase/lab.js';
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

export function before(trace: Trace, step: TraceStep): Moment {
  return momentAt(trace, trace.steps.indexOf(step));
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
export function termsOf(trace: Trace): number[] {
  return roundsOf(trace).flatMap(({ position, digit }) => (digit ? [digit * 2 ** position] : []));
}
