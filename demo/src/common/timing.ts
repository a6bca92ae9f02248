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
