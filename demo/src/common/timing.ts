export interface Lap {
  count: number;
  milliseconds: number;
}

/** Repeats `work`, which says how many items it did, for about this long. */
export async function lap(
  milliseconds: number,
  work: () => number | Promise<number>,
): Promise<Lap> {
  const start = performance.now();
  let count = 0;
  do {
    const items = work();
    // Awaiting a plain number would add the cost of a microtask to synchronous work.
    count += typeof items === 'number' ? items : await items;
  } while (performance.now() - start < milliseconds);
  return { count, milliseconds: performance.now() - start };
}

/** The best of a few laps, as the first runs cold and any may be interrupted. */
export async function microsecondsPerCall<Input>(
  inputs: readonly Input[],
  call: (input: Input) => unknown,
): Promise<number> {
  let [next, best] = [0, Infinity];
  for (let round = 0; round < 4; round++) {
    const { count, milliseconds } = await lap(60, () => {
      call(inputs[next++ % inputs.length]!);
      return 1;
    });
    best = Math.min(best, (1000 * milliseconds) / count);
  }
  return best;
}
