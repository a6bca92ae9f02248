// Worker jobs: what the planner makes of each method, and how fast those tables really are.
import { ed25519 } from 'splitbase/ed25519.js';
import { methods } from 'splitbase/lab.js';
import { modp2048, modp3072 } from 'splitbase/modp.js';
import { p256, p384, p521 } from 'splitbase/nist.js';
import { secp256k1 } from 'splitbase/secp256k1.js';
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
import { Stopwatch, type Timing } from './timings.js';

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

const EXPORTS: Readonly<Record<string, Group<unknown>>> = {
  p256,
  p384,
  p521,
  secp256k1,
  ed25519,
  modp2048,
  modp3072,
};
const YARDSTICK: Method = { name: 'comb', w: 6 };
const NAMES = methods.filter(({ base }) => base === 'fixed').map(({ name }) => name as MethodName);

function argumentsFor(
  { group, constantTime }: Setting,
  options: TableOptions<unknown>,
): [Group<unknown>, TableOptions<unknown>] {
  const { from, scalarBits } = TABLE_GROUPS[group];
  return [EXPORTS[from[1]]!, { ...options, scalarBits, constantTime }];
}

function planned(setting: Setting, maxBytes: number, name?: MethodName): Planned {
  const { method, bytes, entries, cost } = plan(
    ...argumentsFor(setting, { maxBytes, method: name }),
  );
  return { method, bytes, entries, cost };
}

function reasonOf(error: unknown): string {
  if (!(error instanceof RangeError)) throw error;
  return messageOf(error).replace(/^.* is refused: /, '');
}

function seriesOf(
  setting: Setting,
  name: MethodName,
  budgets: { from: number; to: number },
): Series {
  const points: Planned[] = [];
  try {
    for (let budget = budgets.from; budget >= budgets.to;) {
      const point = planned(setting, budget, name);
      points.push(point);
      budget = budgetAt(Math.ceil(Math.log2(point.bytes) / BUDGET_STEP - 1) * BUDGET_STEP);
    }
  } catch (error) {
    const refusal = reasonOf(error);
    if (!points.length) return { name, points, refusal };
  }
  return { name, points };
}

export function sweep(setting: Setting, report: Report<Series[]>): Series[] {
  const series: Series[] = [];
  for (const name of NAMES) {
    series.push(seriesOf(setting, name, { from: MAX_BUDGET, to: MIN_BUDGET }));
    report(series);
  }
  return series;
}

export interface Choice {
  setting: Setting;
  budget: number;
  /** The planner's own choice, if any table fits. */
  best?: Planned;
  /** The first table above the budget that beats it, if there is one. */
  faster?: Planned;
  /** Each method's fastest table within the budget. */
  series: Series[];
}

function nextFaster(setting: Setting, budget: number, { cost }: Planned): Planned | undefined {
  if (planned(setting, MAX_BUDGET).cost >= cost) return undefined;
  for (let exponent = Math.log2(budget) + BUDGET_STEP; ; exponent += BUDGET_STEP) {
    const table = planned(setting, Math.min(MAX_BUDGET, budgetAt(exponent)));
    if (table.cost < cost) return table;
  }
}

export function choose({ setting, budget }: { setting: Setting; budget: number }): Choice {
  const series = NAMES.map((name) => seriesOf(setting, name, { from: budget, to: budget }));
  if (!series.some(({ points }) => points.length)) return { setting, budget, series };
  const best = planned(setting, budget);
  return { setting, budget, series, best, faster: nextFaster(setting, budget, best) };
}

export interface Measurement {
  attempt: number;
  /** For one multiplication or power, by method. */
  timings: Record<string, Timing>;
}

function build(setting: Setting, method: Method) {
  const table = createTable(...argumentsFor(setting, { method })) as
    CurveTable<unknown> | ModpTable;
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
  const yardstick = build(setting, YARDSTICK);
  const stopwatch = new Stopwatch(yardstick.call);
  for (const method of tables) {
    const table = build(setting, method);
    await stopwatch.time(method.name, table.call);
    table.dispose();
    report({ attempt, timings: stopwatch.timings });
  }
  yardstick.dispose();
  return { attempt, timings: stopwatch.timings };
}
