// Replays a trace's variables, to say what each step combined. The lab reports only the outcome.
import type { Method, Step, StepValues } from 'splitbase/lab.js';
import { short } from '../../common/text.js';

/** `factor` times a variable, which held `exponent` times the base. */
export interface Term {
  name: string;
  factor: bigint;
  exponent: bigint;
}

/** The step's value is the sum of the terms, and goes to the variable `target`. */
export interface Working {
  target?: string;
  terms: Term[];
}

export type TraceStep = Step & {
  /** Which multiple of the base the step's value is. */
  exponent?: bigint;
  working?: Working;
  /** It changes nothing, as when it adds the identity. */
  isIdle?: boolean;
};

type Part = readonly [name: string, factor?: number | bigint];
type Assignment = readonly [target: string | undefined, ...parts: Part[]];

/** Where a scanned dummy addition puts its sum. */
export const SPARE = 'spare';

export function accumulatorName({ name }: Method, high: number, low: number): string {
  return name === 'half-exponent' ? `R[${short(high)}, ${short(low)}]` : `R[${short(low)}]`;
}

const addTo = (target: string, ...addend: Part): Assignment => [target, [target], addend];
const scale = (target: string, factor: number | bigint): Assignment => [target, [target, factor]];

class Replay {
  readonly #method: Method;
  readonly #isScanned: boolean;
  /** A variable that is missing holds the identity. */
  readonly #held = new Map([
    ['P', 1n],
    ['P′', 1n],
    ['S', 1n],
  ]);
  /** The sums of the half that is being gathered, by digit. */
  readonly #gathered = new Map<number, string>();

  constructor(method: Method, isScanned: boolean) {
    this.#method = method;
    this.#isScanned = isScanned;
    if (method.name === 'ladder') this.#held.set('R[1]', 1n);
  }

  take(step: TraceStep): TraceStep {
    const { exponent, event } = step;
    const assignment = this.#assignmentOf(step);
    if (exponent === undefined || !assignment) return step;
    const [target, ...parts] = assignment;
    const terms = parts.map(([name, factor = 1]) => ({
      name,
      factor: BigInt(factor),
      exponent: this.#held.get(name) ?? 0n,
    }));
    const before = event === 'lookup' ? 0n : (this.#held.get(target ?? '') ?? 0n);
    const isIdle = before === exponent && event !== 'weigh' && event !== 'join';
    if (target) this.#held.set(target, exponent);
    return { ...step, working: { target, terms }, isIdle };
  }

  #assignmentOf(step: TraceStep): Assignment | undefined {
    const method = this.#method;
    const bucket = (index: number) => (method.name.startsWith('split') ? `Y[${index}]` : 'Y');
    const isAlwaysLeft = method.name === 'always-multiply' && method.direction === 'left-to-right';
    const isBackwards = method.name === 'multibase' && method.order === 'backwards';
    switch (step.event) {
      case 'lookup':
        return ['E'];
      case 'bucket-load':
        return [bucket(step.values.bucket), ['E']];
      case 'bucket-add':
        if (step.values.dummy && this.#isScanned) return [SPARE, [bucket(1)], ['E']];
        return addTo(bucket(step.values.bucket), 'E');
      case 'bucket-double':
        return scale('Y', 2);
      case 'result-double':
        return scale('X', 2);
      case 'result-add':
        return addTo('X', bucket(step.values.bucket));
      case 'multiple':
        return this.#multiple(step.values.multiple);
      case 'double':
        if (method.name === 'joye') return addTo('R', 'R');
        return scale(isAlwaysLeft ? 'R[1]' : 'R', 2);
      case 'multidouble':
        return scale('R', 1n << BigInt(step.values.times));
      case 'add':
        return addTo('R', this.#stored(step.values.digit));
      case 'rung-add':
        return [`R[${step.values.rung}]`, ['R[0]'], ['R[1]']];
      case 'rung-double':
        return scale(`R[${step.values.rung}]`, 2);
      case 'accumulate': {
        const target = accumulatorName(method, step.values.high, step.values.low);
        return isAlwaysLeft ? [target, ['R[1]'], ['P', step.values.sign]] : addTo(target, 'S');
      }
      case 'power-double':
        return scale('S', 2 ** step.values.times);
      case 'push':
        return [`slot ${step.values.slot}`, ['S']];
      case 'pop': {
        const { high, low, slot } = step.values;
        return addTo(accumulatorName(method, high, low), `slot ${slot}`);
      }
      case 'dummy-pop':
        return addTo(accumulatorName(method, 0, 0), 'S');
      case 'gather':
        return this.#gather(step.values);
      case 'weigh':
        return this.#weigh(step.values);
      case 'high-double':
        return scale('H', 2);
      case 'join':
        return [undefined, ['L'], ['H']];
      case 'chain-start':
        return ['Q', ['P']];
      case 'scale':
        return scale(isBackwards ? 'Q' : 'P′', step.values.base);
      case 'chain-add':
        return addTo('Q', isBackwards ? 'P' : 'P′', step.values.digit);
      case 'chain-end':
        return addTo('Q', 'P′');
      default:
        return undefined;
    }
  }

  /** A small multiple of the base is a variable whose name is its value. */
  #stored(multiple: number): string {
    const name = multiple === 1 ? 'P' : `${multiple}P`;
    this.#held.set(name, BigInt(multiple));
    return name;
  }

  /** A NAF stores P, 3P, 5P…, and SS01 stores 6P, 7P…. Each is the one before it plus the gap. */
  #multiple(multiple: number): Assignment {
    const isOdd = this.#method.name !== 'multidouble';
    const [size, sign] = [Math.abs(multiple), Math.sign(multiple)];
    if (size === (isOdd ? 1 : 6)) return [undefined, ['P', multiple]];
    const gap = sign * (isOdd ? 2 : 1);
    return [undefined, [this.#stored(multiple - gap)], ['P', gap]];
  }

  #gather({ digit, high, low }: StepValues['gather']): Assignment {
    const source = accumulatorName(this.#method, high, low);
    const isHalved = this.#method.name === 'half-exponent';
    const sum = isHalved ? `G[${short(digit)}]` : source;
    const isFirst = !this.#gathered.has(digit);
    this.#gathered.set(digit, sum);
    if (!isFirst) return addTo(sum, source);
    return [isHalved ? sum : undefined, [source]];
  }

  #weigh({ half }: StepValues['weigh']): Assignment {
    const parts = [...this.#gathered].map(([digit, name]): Part => [name, digit]);
    const filled = parts.filter(([name]) => this.#held.get(name));
    this.#gathered.clear();
    const target = half === 'high' ? 'H' : 'L';
    return [
      this.#method.name === 'half-exponent' ? target : undefined,
      ...(filled.length ? filled : parts.slice(0, 1)),
    ];
  }
}

/** Gives each step its working, and marks those that change nothing. */
export function withWorkings(
  steps: readonly TraceStep[],
  method: Method,
  isScanned: boolean,
): TraceStep[] {
  const replay = new Replay(method, isScanned);
  // The zeros above the highest digit of k only pad it to the width.
  const highest = new Map(steps.flatMap(({ event, term }, i) => (term ? [[event, i]] : [])));
  return steps.map((step, i) => {
    const isDigit = ['digit', 'radix-digit', 'column'].includes(step.event) && step.term === 0n;
    const isPadding = isDigit && i > (highest.get(step.event) ?? -1);
    return isPadding ? { ...step, isIdle: true } : replay.take(step);
  });
}
