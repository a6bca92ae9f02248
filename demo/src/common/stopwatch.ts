// Times tables one after another, so that a busy or a cold machine does not pass for a slow table.
import { lap } from './timing.js';

/** Microseconds for one call: the quartiles of the rounds. */
export interface Timing {
  low: number;
  middle: number;
  high: number;
}

const WARM_UP_MS = 120;
// A round counts its best lap. Laps are short, so that one of them runs uninterrupted.
const [ROUNDS, LAPS, LAP_MS] = [13, 8, 2];
// Two runs of one table can differ by this much even when each of them is steady.
const LEAST_GAP = 1.05;

async function microseconds(call: () => unknown, milliseconds: number): Promise<number> {
  const timed = await lap(milliseconds, () => (call(), 1));
  return (1000 * timed.milliseconds) / timed.count;
}

function quartiles(samples: number[]): Timing {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (quarter: number): number => sorted[Math.round((quarter * (sorted.length - 1)) / 4)]!;
  return { low: at(1), middle: at(2), high: at(3) };
}

/**
 * Large tables do not fit in memory together, so they cannot take turns with each other.
 * Each takes turns with one small table instead, the yardstick, and is timed as a multiple of it.
 */
export class Stopwatch {
  readonly #yardstick: () => unknown;
  readonly #units: number[] = [];
  readonly #ratios = new Map<string, Timing>();

  constructor(yardstick: () => unknown) {
    this.#yardstick = yardstick;
  }

  async time(name: string, call: () => unknown): Promise<void> {
    await microseconds(this.#yardstick, WARM_UP_MS);
    await microseconds(call, WARM_UP_MS);
    const ratios: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      let [unit, own] = [Infinity, Infinity];
      for (let i = 0; i < LAPS; i++) {
        unit = Math.min(unit, await microseconds(this.#yardstick, LAP_MS));
        own = Math.min(own, await microseconds(call, LAP_MS));
      }
      this.#units.push(unit);
      ratios.push(own / unit);
    }
    this.#ratios.set(name, quartiles(ratios));
  }

  get timings(): Record<string, Timing> {
    const unit = quartiles(this.#units).low;
    const scaled = [...this.#ratios].map(([name, { low, middle, high }]) => [
      name,
      { low: low * unit, middle: middle * unit, high: high * unit },
    ]);
    return Object.fromEntries(scaled);
  }
}

/** A table counts as slower only if its middle rounds do not overlap the fastest table's. */
export function comparisonOf(timing: Timing, all: readonly Timing[]): string {
  const fastest = all.reduce((best, other) => (other.middle < best.middle ? other : best));
  const isTied = ({ low }: Timing): boolean => low <= LEAST_GAP * fastest.high;
  if (!isTied(timing)) return `${(timing.middle / fastest.middle).toFixed(1)} × as long`;
  return all.filter(isTied).length > 1 ? 'too close to call' : 'fastest';
}
