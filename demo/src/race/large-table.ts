// Worker job: a large table, built once and then read from IndexedDB.
import { createTable, indexedDbStore, loadTable } from 'splitbase/tables.js';
import type { CurveTable, LoadStage, Method } from 'splitbase/tables.js';
import type { Report } from '../jobs/protocol.js';
import { randomOfBits, range } from '../common/numbers.js';
import { microsecondsPerCall } from '../common/timing.js';
import { LIBRARIES, type Encodable } from './libraries.js';
import { DATABASE, type SchemeName } from './schemes.js';
import { explainStorage } from './storage.js';

export interface Timed {
  bytes: number;
  microseconds: number;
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
  const { splitbase, noble } = LIBRARIES[scheme];
  const loading: Loading = { fraction: 0, stage: 'read', warnings: [] };
  const start = performance.now();
  const table = await loadTable(splitbase, {
    maxBytes,
    // Scanning rows this long would be slower than the default table.
    constantTime: false,
    store: indexedDbStore({ name: DATABASE }),
    onProgress: (fraction, stage) => report(Object.assign(loading, { fraction, stage })),
    onWarning: (warning) => loading.warnings.push(explainStorage(warning)),
  });
  const milliseconds = performance.now() - start;

  const { method, entries, scalarBits } = table.info;
  // One bit short, so that they are below the order, as noble requires.
  const scalars = range(0, 512).map(() => randomOfBits(scalarBits - 1));
  const wrong = scalars
    .slice(0, SAMPLES)
    .filter((k) => table.multiply(k).toHex() !== noble.Point.BASE.multiply(k).toHex()).length;
  async function timeAndDispose(timed: CurveTable<Encodable>): Promise<Timed> {
    const microseconds = await microsecondsPerCall(scalars, (k) => timed.multiply(k));
    timed.dispose();
    return { bytes: timed.info.bytes, microseconds };
  }
  const usual = await timeAndDispose(createTable(splitbase));
  const large = await timeAndDispose(table);
  return {
    ...loading,
    loaded: { method, entries, milliseconds, large, usual, checked: SAMPLES, wrong },
  };
}
