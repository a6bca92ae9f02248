// Worker job: a large table, built once and then read from IndexedDB.
import { createTable, indexedDbStore, loadTable } from 'splitbase/tables.js';
import type { CurveTable, LoadStage, Method } from 'splitbase/tables.js';
import type { Report } from '../jobs/protocol.js';
import { randomOfBits, range } from '../common/numbers.js';
import { Stopwatch, type Timing } from '../common/stopwatch.js';
import { librariesFor, type Encodable } from './libraries.js';
import { DATABASE, SIZES, type SchemeName } from './schemes.js';
import { countStoredTables, explainStorage, isFull, type Remedies } from './storage.js';

export interface Timed {
  bytes: number;
  timing: Timing;
}

export interface Loading {
  fraction: number;
  stage: LoadStage;
  warnings: string[];
  loaded?: {
    method: Method;
    entries: number;
    milliseconds: number;
    large: Timed;
    usual: Timed;
    checked: number;
    wrong: number;
  };
}

const SAMPLES = 8;

export async function loadLargeTable(
  { scheme, maxBytes }: { scheme: SchemeName; maxBytes: number; attempt: number },
  report: Report<Loading>,
): Promise<Loading> {
  const { splitbase, noble } = await librariesFor(scheme);
  const loading: Loading = { fraction: 0, stage: 'read', warnings: [] };
  const warnings: unknown[] = [];
  const start = performance.now();
  const table = await loadTable(splitbase, {
    maxBytes,
    // Scanning rows this long would be slower than the default table.
    constantTime: false,
    store: indexedDbStore({ name: DATABASE }),
    onProgress: (fraction, stage) => report(Object.assign(loading, { fraction, stage })),
    onWarning: (warning) => warnings.push(warning),
  });
  const milliseconds = performance.now() - start;
  const remedies: Remedies = {
    canDelete: warnings.some(isFull) && (await countStoredTables()) > 0,
    canShrink: maxBytes > Math.min(...SIZES) * 2 ** 20,
  };
  loading.warnings = warnings.map((warning) => explainStorage(warning, remedies));

  const { method, entries, scalarBits } = table.info;
  // One bit short, so that they are below the order, as noble requires.
  const scalars = range(0, 512).map(() => randomOfBits(scalarBits - 1));
  const wrong = scalars
    .slice(0, SAMPLES)
    .filter((k) => table.multiply(k).toHex() !== noble.Point.BASE.multiply(k).toHex()).length;
  const small = createTable(splitbase);
  let calls = 0;
  const callOf = (timed: CurveTable<Encodable>) => () =>
    timed.multiply(scalars[calls++ % scalars.length]!);
  // Each takes turns with the small table, so that a change in the machine's load cancels out.
  const stopwatch = new Stopwatch(callOf(small));
  await stopwatch.time('usual', callOf(small));
  await stopwatch.time('large', callOf(table));
  const usual = { bytes: small.info.bytes, timing: stopwatch.timings.usual! };
  const large = { bytes: table.info.bytes, timing: stopwatch.timings.large! };
  small.dispose();
  table.dispose();
  return {
    ...loading,
    loaded: { method, entries, milliseconds, large, usual, checked: SAMPLES, wrong },
  };
}
