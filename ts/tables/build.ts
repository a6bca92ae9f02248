// Drives a module's table builder, which can also check a table.
import type { QuickCheck } from '../backend/table.js';
import { SplitbaseError } from '../runtime/errors.js';
import { withNewTable, type TableData } from './data.js';
import type { Plan } from './plan.js';
import { finish } from './steps.js';

// Short calls let the engine swap in optimised code, and let a caller keep to a time slice.
const NANOSECONDS_PER_CALL = 250_000;

/** Yields the count of finished entries after each short stretch. Leaving early frees the builder. */
export function* buildSteps(
  table: TableData,
  mode: 'build' | 'check',
  quickCheck?: QuickCheck,
): Generator<number, void> {
  const { backend, base, measures } = table.plan;
  const { bucketAddition, nanoseconds } = backend.prices;
  const operations = Math.ceil(NANOSECONDS_PER_CALL / (bucketAddition * nanoseconds));
  if (!(yield* table.memory.build(base, mode, measures.entries, operations, quickCheck))) {
    throw new SplitbaseError(
      'TABLE_CORRUPT',
      'The table has an entry that is not the right multiple of its base.',
    );
  }
}

export function buildPlanned(plan: Plan): TableData {
  return withNewTable(plan, (table) => finish(buildSteps(table, 'build')));
}
