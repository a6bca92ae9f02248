// What a set of tables shows: which method is fastest at each size, and where splitting does best.
// It reads the planner's estimates and the benchmark's times alike, so no figure is typed by hand.
import type { MethodName } from 'splitbase/tables.js';
import { range } from '../common/numbers.js';
import { byteSize } from '../common/text.js';
import { titleOf } from './marks.js';

/** `cost` is an estimate or a time. */
export interface Sample {
  name: MethodName;
  bytes: number;
  cost: number;
}

/** The tables that fit a budget: the fastest of each method, fastest first. */
interface Heat {
  budget: number;
  ranking: Sample[];
}

/** From 16 KiB to 16 MiB, which both the benchmark and the chart cover. */
const BUDGETS = range(7, 13).map((i) => 4 ** i);
// Closer than this, a timing could go either way, and an estimate is no better.
const TIE = 0.03;

/** The rows of docs/tradeoff.csv for one group and kind of lookup. */
export function readTimings(csv: string, group: string, lookups: string): Sample[] {
  return csv.split('\n').flatMap((line) => {
    const [rowGroup, rowLookups, method = '', bytes, microseconds] = line.split(',');
    if (rowGroup !== group || rowLookups !== lookups) return [];
    const name = method.split(' ')[0] as MethodName;
    return [{ name, bytes: Number(bytes), cost: Number(microseconds) }];
  });
}

function heatsOf(samples: readonly Sample[]): Heat[] {
  const byCost = samples.toSorted((a, b) => a.cost - b.cost);
  return BUDGETS.flatMap((budget) => {
    const fitting = byCost.filter(({ bytes }) => bytes <= budget);
    const ranking = fitting.filter(
      (sample) => sample === fitting.find(({ name }) => name === sample.name),
    );
    return ranking.length ? [{ budget, ranking }] : [];
  });
}

function winnersText(heats: readonly Heat[]): string {
  const winner = (i: number) => heats[i]?.ranking[0]!.name;
  const runs = heats.flatMap(({ budget }, i) => {
    if (winner(i) === winner(i - 1)) return [];
    let end = i;
    while (winner(end + 1) === winner(i)) end++;
    const span = end > i ? `from ${byteSize(budget)} to` : 'at';
    return [`${titleOf(winner(i)!)} ${span} ${byteSize(heats[end]!.budget)}`];
  });
  return `The fastest is ${runs.join('; then ')}.`;
}

export interface Finding {
  text: string;
  /** The table with which a splitting does best against the other methods. */
  highlight: Sample;
}

const isSplitting = ({ name }: Sample): boolean => name.startsWith('split');

export function findingOf(samples: readonly Sample[]): Finding | undefined {
  const heats = heatsOf(samples);
  const [best] = heats
    .flatMap(({ budget, ranking }) => {
      const own = ranking.find(isSplitting);
      const rival = ranking.find((sample) => !isSplitting(sample));
      return own && rival ? [{ budget, own, rival, excess: own.cost / rival.cost - 1 }] : [];
    })
    .toSorted((a, b) => a.excess - b.excess);
  if (!best) return undefined;
  const { budget, own, rival, excess } = best;
  const margin = `takes ${Math.round(100 * Math.abs(excess))}% ${excess < 0 ? 'less' : 'more'} time than`;
  const verdict = `${Math.abs(excess) < TIE ? 'is level with' : margin} ${titleOf(rival.name)}`;
  return {
    text: `${winnersText(heats)} Splitting does best within ${byteSize(budget)}, where it ${verdict}.`,
    highlight: own,
  };
}
