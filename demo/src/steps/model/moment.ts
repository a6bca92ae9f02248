// A trace, paused after some of its steps.
import type { StepEvent } from 'splitbase/lab.js';
import type { Trace, TraceStep } from './trace.js';

export type StepWith<Event extends StepEvent> = Extract<TraceStep, { event: Event }>;

export interface Moment {
  readonly trace: Trace;
  /** The steps taken so far. */
  readonly done: readonly TraceStep[];
  /** The last of them. */
  readonly step: TraceStep | undefined;
}

export function momentAt(trace: Trace, cursor: number): Moment {
  return { trace, done: trace.steps.slice(0, cursor), step: trace.steps[cursor - 1] };
}

/** The cursor one step on or back, passing over the steps that change nothing. */
export function pastIdle({ steps }: Trace, cursor: number, direction: 1 | -1): number {
  let target = cursor + direction;
  while (steps[target - 1]?.isIdle) target += direction;
  return target;
}

export function is<Event extends StepEvent>(
  step: TraceStep | undefined,
  ...events: Event[]
): step is StepWith<Event> {
  return step !== undefined && events.includes(step.event as Event);
}

export function all<Event extends StepEvent>(
  steps: readonly TraceStep[],
  ...events: Event[]
): StepWith<Event>[] {
  return steps.filter((step) => is(step, ...events));
}

export function last<Event extends StepEvent>(
  steps: readonly TraceStep[],
  ...events: Event[]
): StepWith<Event> | undefined {
  return steps.findLast((step) => is(step, ...events));
}
