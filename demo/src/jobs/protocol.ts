// What the page and its worker say to each other.

/** Each job by its name. worker.ts fills this in, so that this folder depends on no view. */
export interface Jobs {}

export type JobName = keyof Jobs;
export type InputOf<Name extends JobName> = Parameters<Jobs[Name]>[0];
export type OutputOf<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>>;

/** Shows a job's output so far. */
export type Report<Output> = (partial: Output) => void;

export interface Order {
  name: JobName;
  input: unknown;
}

export type Reply = { isFinal: boolean; output: unknown } | { isFinal: true; error: string };
