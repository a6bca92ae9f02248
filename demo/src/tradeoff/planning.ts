// Worker jobs: what the planner makes of each method, and how fast those tables really are.
import { methods } from 'splitbase/lab.js';
import { load } from 'splitbase/load.js';
import { modp2048, modp3072 } from 'splitbase/modp.js';
import { createTable, plan } from 'splitbase/tables.js';
import type {
  CurveTable,
  Group,
  Method,
  MethodName,
  ModpTable,
  TableOptions,
} from 'splitbase/tables.js';
import type { Report } from '../jobs/protocol.js';
import { randomOfBits, range } from '../common/numbers.js';
import { messageOf } from '../common/text.js';

import {
  BUDGET_STEP,
  budgetAt,
  MAX_BUDGET,
  MIN_BUDGET,
  TABLE_GROUPS,
  type Setting,
} from './groups.js';
import { Stopwatch, type Timing } from '../common/stopwatch.js';

export interface Planned {
  method: Method;
  bytes: number;
  entries: number;
  cost: number;
}

/** A method's tables from the largest down, or why it has none. */
export interface Series {
  name: MethodName;
  points: Planned[];
  refusal?: string;
}

const MODP_GROUPS = { modp2048, modp3072 };
const YARDSTICK: Method = { name: 'comb', w: 6 };
const NAMES = methods.filter(({ base }) => base === 'fixed').map(({ name }) => name as MethodName);

/** A setting with its group, on the fastest module that this browser runs. */
interface Loaded {
  group: Group<unknown>;
  options: TableOptions<unknown>;
}

async function loadGroup({ group, constantTime }: Setting): Promise<Loaded> {
  const {
    from: [entry, name],
    scalarBits,
  } = TABLE_GROUPS[group];
  const options = { scalarBits, constantTime };
  if (entry !== 'modp') return { group: await load(name), options };
  // The named groups share the module that this fetches.
  await load('modpGroup');
  return { group: MODP_GROUPS[name], options };
}

function planned({ group, options }: Loaded, maxBytes: number, name?: MethodName): Planned {
  const { method, bytes, entries, cost } = plan(group, { ...options, maxBytes, method: name });
  return { method, bytes, entries, cost };
}

function reasonOf(error: unknown): string {
  if (!(error instanceof RangeError)) throw error;
  return messageOf(error).replace(/^.* is refused: /, '');
}

function seriesOf(loaded: Loaded, name: MethodName, budgets: { from: number; to: number }): Series {
  const points: Planned[] = [];
  try {
    for (let budget = budgets.from; budget >= budgets.to;) {
      const point = planned(loaded, budget, name);
      points.push(point);
      budget = budgetAt(Math.ceil(Math.log2(point.bytes) / BUDGET_STEP - 1) * BUDGET_STEP);
    }
  } catch (error) {
    const refusal = reasonOf(error);
    if (!points.length) return { name, points, refusal };
  }
  return { name, points };
}

export async function sweep(setting: Setting, report: Report<Series[]>): Promise<Series[]> {
  const loaded = await loadGroup(setting);
  const series: Series[] = [];
  for (const name of NAMES) {
    series.push(seriesOf(loaded, name, { from: MAX_BUDGET, to: MIN_BUDGET }));
    report(series);
  }
  return series;
}

export interface Choice {
  setting: Setting;
  budget: number;
  /** The planner's own choice, if any table fits. */
  best?: Planned;
  /** The smallest table above the budget that beats it, if there is one. */
  faster?: Planned;
  /** Each method's fastest table within the budget. */
  series: Series[];
}

/** The planner gives the fastest table that fits, so the smallest is found by lowering the budget. */
function smallestFaster(loaded: Loaded, budget: number, { cost }: Planned): Planned | undefined {
  let table = planned(loaded, MAX_BUDGET);
  if (table.cost >= cost) return undefined;
  // Doubling the budget first skips the many tables that are far larger.
  for (let size = 2 * budget; size < table.bytes; size *= 2) {
    const smaller = planned(loaded, size);
    if (smaller.cost < cost) table = smaller;
  }
  for (let smaller = table; smaller.cost < cost; smaller = planned(loaded, table.bytes - 1)) {
    table = smaller;
  }
  return table;
}

export async function choose({
  setting,
  budget,
}: {
  setting: Setting;
  budget: number;
}): Promise<Choice> {
  const loaded = await loadGroup(setting);
  const series = NAMES.map((name) => seriesOf(loaded, name, { from: budget, to: budget }));
  if (!series.some(({ points }) => points.length)) return { setting, budget, series };
  const best = planned(loaded, budget);
  return { setting, budget, series, best, faster: smallestFaster(loaded, budget, best) };
}

export interface Measurement {
  attempt: number;
  /** For one multiplication or power, by method. */
  timings: Record<string, Timing>;
}

function build({ group, options }: Loaded, method: Method) {
  const table = createTable(group, { ...options, method }) as CurveTable<unknown> | ModpTable;
  const scalars = range(0, 512).map(() => randomOfBits(table.info.scalarBits));
  let calls = 0;
  function call(): unknown {
    const scalar = scalars[calls++ % scalars.length]!;
    return 'pow' in table ? table.pow(scalar) : table.multiply(scalar);
  }
  return { call, dispose: () => table.dispose() };
}

export async function measure(
  { setting, tables, attempt }: { setting: Setting; tables: Method[]; attempt: number },
  report: Report<Measurement>,
): Promise<Measurement> {
  const loaded = await loadGroup(setting);
  const yardstick = build(loaded, YARDSTICK);
  const stopwatch = new Stopwatch(yardstick.call);
  for (const method of tables) {
    const table = build(loaded, method);
    await stopwatch.time(method.name, table.call);
    table.dispose();
    report({ attempt, timings: stopwatch.timings });
  }
  yardstick.dispose();
  return { attempt, timings: stopwatch.timings };
}
