import { useEffect, useState } from 'preact/hooks';
import { toJson } from '../common/text.js';
import { Channel } from './channel.js';
import type { InputOf, JobName, OutputOf } from './protocol.js';

export interface Job<Output> {
  /** The newest output, whole or partial. It outlives its input, so the page does not flicker. */
  readonly output?: Output;
  /** Whether `output` belongs to the present input. */
  readonly isCurrent: boolean;
  readonly isBusy: boolean;
  readonly error?: string;
}

interface Progress<Output> {
  output?: Output;
  outputKey?: string;
  finishedKey?: string;
  error?: string;
}

/** Runs a job in a worker whenever its input changes in value. `undefined` stops it. */
export function useJob<Name extends JobName>(
  name: Name,
  input: InputOf<Name> | undefined,
): Job<OutputOf<Name>> {
  const [channel] = useState(() => new Channel());
  const [progress, setProgress] = useState<Progress<OutputOf<Name>>>({});
  const key = input === undefined ? undefined : toJson(input);

  useEffect(() => () => channel.close(), [channel]);
  useEffect(() => {
    setProgress((old) => ({ ...old, finishedKey: undefined }));
    if (key === undefined) return channel.cancel();
    channel.send({ name, input }, (reply) => {
      const finishedKey = reply.isFinal ? key : undefined;
      if ('error' in reply) setProgress((old) => ({ ...old, finishedKey, error: reply.error }));
      else setProgress({ output: reply.output as OutputOf<Name>, outputKey: key, finishedKey });
    });
  }, [channel, name, key]);

  const isFinished = key !== undefined && progress.finishedKey === key;
  return {
    output: progress.output,
    isCurrent: key !== undefined && progress.outputKey === key,
    isBusy: key !== undefined && !isFinished,
    error: isFinished ? progress.error : undefined,
  };
}
