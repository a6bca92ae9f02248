// Worker jobs: a traced run, and the companion runs that its pictures need.
import { curves, run, tableOf } from 'splitbase/lab.js';
import type {
  Counts,
  Element,
  Group,
  Integers,
  Layout,
  Run,
  RunOptions,
  Step,
} from 'splitbase/lab.js';
import { short, toJson } from '../../common/text.js';
import { isAffineOnly, kindOf, nameOf } from './groups.js';
import { toyCurveOf, withOrder, type ToyCurve } from './toy.js';
import { withWorkings, type TraceStep } from './working.js';

export type { TraceStep };

export interface TraceOptions extends RunOptions {
  /** Finds the order of a small group that is given without one. */
  findsOrder?: boolean;
}

/** A row's entries are its `labels` times base^exponent times P. */
export interface RowLabels {
  base: number;
  exponent: number;
  labels: string[];
}

export interface InversionCounts {
  /** Inversions in the precomputation and then in each segment: without multidoubling, and with it. */
  plain: number[];
  direct: number[];
  plainCounts: Counts;
  directCounts: Counts;
}

export interface Trace extends Run {
  options: RunOptions;
  steps: TraceStep[];
  /** The order, if the method reduces k by it. The digits then add up to k only modulo this. */
  modulus?: bigint;
  /** Square-and-multiply on the same input. */
  baseline: { result: Element; counts: Counts };
  rowLabels?: RowLabels[];
  inversions?: InversionCounts;
  toyCurve?: ToyCurve;
}

const MAX_LABELLED_ENTRIES = 20_000;

function orderOf(group: Group): bigint | undefined {
  if (typeof group !== 'string') return group.order;
  // Ed25519 is Curve25519 in other coordinates.
  return curves[group === 'ed25519' ? 'curve25519' : group].order;
}

// The same run on the integers names each point or residue as a multiple of the base.
function withExponents(
  { steps, method, bits }: Run,
  options: RunOptions,
  group: Integers,
): TraceStep[] {
  const { scalar, constantTime } = options;
  const onIntegers = run({ group, method, bits, scalar, constantTime, trace: true }).steps;
  if (steps.some((step, i) => step.event !== onIntegers[i]?.event)) return steps;
  return steps.map((step, i) => {
    const { values } = onIntegers[i]!;
    if (!('value' in values)) return step;
    const reduced = values.value as bigint;
    // A negated entry reads better as −3 than as n − 3.
    const isNegated = step.event === 'lookup' && step.values.sign < 0 && reduced > 0n;
    return { ...step, exponent: isNegated ? reduced - (group.order ?? 0n) : reduced };
  });
}

function labelRow(entries: bigint[], row: number, { radix }: Layout): RowLabels {
  const base = radix || 2;
  const union = entries.reduce((bits, entry) => bits | entry, 0n);
  const exponent = radix ? row : (union & -union).toString(2).length - 1;
  const factor = BigInt(base) ** BigInt(exponent);
  const divides = entries.every((entry) => entry % factor === 0n);
  const labels = entries.map((entry) => short(divides ? entry / factor : entry, 7));
  return { base, exponent: divides ? exponent : 0, labels };
}

let lastLabels: { key: string; rows: RowLabels[] } | undefined;

function labelTable({ method, bits, table }: Run, group: Integers): RowLabels[] | undefined {
  if (!table || table.layout.entries > MAX_LABELLED_ENTRIES) return undefined;
  const key = toJson([method, bits, group]);
  if (lastLabels?.key !== key) {
    const entries = tableOf({ group, method, bits }) as bigint[][];
    lastLabels = { key, rows: entries.map((row, i) => labelRow(row, i, table.layout)) };
  }
  return lastLabels.rows;
}

function inversionsBySegment(steps: readonly Step[]): number[] {
  const totals = [0];
  for (const { event, cost } of steps) {
    if (event === 'segment') totals.push(0);
    totals[totals.length - 1]! += cost.I;
  }
  return totals;
}

function compareInversions(
  { method, bits }: Run,
  options: RunOptions,
): InversionCounts | undefined {
  if (method.name !== 'multidouble') return undefined;
  // The integers have no field, so the paper's own curve stands in.
  const group = nameOf(options.group) === 'integers' ? 'ss01' : options.group;
  const atDepth = (depth: number): Run =>
    run({ group, bits, scalar: options.scalar, method: { ...method, depth }, trace: true });
  const [plain, direct] = [atDepth(1), atDepth(method.depth)];
  return {
    plain: inversionsBySegment(plain.steps),
    direct: inversionsBySegment(direct.steps),
    plainCounts: plain.counts,
    directCounts: direct.counts,
  };
}

export function makeTrace({ findsOrder = false, ...given }: TraceOptions): Trace {
  const options = { ...given, group: withOrder(given.group, findsOrder) };
  const traced = run({ ...options, trace: true });
  const { group, scalar, coordinates, constantTime = false } = options;
  const { method, bits } = traced;
  const modulus = method.name === 'split-cover' ? orderOf(group) : undefined;
  const freeNegation = kindOf(nameOf(group)) !== 'modp';
  const integers: Integers = { kind: 'integers', order: modulus, freeNegation };
  const { result, counts } = run({
    group,
    scalar,
    bits,
    method: 'binary',
    coordinates:
      isAffineOnly(method) && kindOf(nameOf(group)) === 'weierstrass' ? 'affine' : coordinates,
  });
  return {
    ...traced,
    options,
    modulus,
    baseline: { result, counts },
    steps: withWorkings(withExponents(traced, options, integers), method, constantTime),
    rowLabels: labelTable(traced, integers),
    inversions: compareInversions(traced, options),
    toyCurve: toyCurveOf(group),
  };
}

/** What each set of options costs, for the introduction. */
export function compareApproaches(
  approaches: RunOptions[],
): { operations: number; entries: number }[] {
  return approaches.map((options) => {
    const { counts, table } = run(options);
    return { operations: counts.additions + counts.doublings, entries: table?.layout.entries ?? 0 };
  });
}
