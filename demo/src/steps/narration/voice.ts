// What a narrator has to work with: coloured phrases for sentences, and TeX in either notation.
import type { StepEvent, StepValues } from 'splitbase/lab.js';
import { short } from '../../common/text.js';
import type { Trace, TraceStep } from '../model/trace.js';
import { concreteText, isModp, multipleText, termsText, valueText } from '../model/values.js';
import type { Term } from '../model/working.js';

/** Each has one colour throughout the page. */
export type Role = 'digit' | 'carry' | 'stored' | 'sum';
export type Phrase = string | { role: Role; text: string };
export type Notation = 'multiples' | 'powers';

export interface Narration {
  sentence: Phrase[];
  /** TeX, for the trace table. */
  formula: string;
}

/** A narrator that gives only a sentence leaves the formula to the step's working. */
export type Telling = Narration | Phrase[];

export type Narrators<Event extends StepEvent> = {
  [Name in Event]: (values: StepValues[Name], voice: Voice) => Telling;
};

type Spoken = string | number | bigint;

function plain(value: Spoken): string {
  return typeof value === 'string' ? value : short(value);
}

const inRole = (role: Role) => (value: Spoken) => ({ role, text: plain(value) });
export const asDigit = inRole('digit');
export const asCarry = inRole('carry');
export const asStored = inRole('stored');
export const asSum = inRole('sum');

export function say(
  texts: TemplateStringsArray,
  ...values: (Spoken | Phrase | Phrase[])[]
): Phrase[] {
  return texts
    .flatMap((text, i) => {
      const value = values[i] ?? '';
      return [text, typeof value === 'object' ? value : plain(value)].flat();
    })
    .filter(Boolean);
}

function toTex(text: string): string {
  return text.replaceAll('−', '-').replaceAll('…', '{\\ldots}').replaceAll('±', '\\pm ');
}

export function tex(texts: TemplateStringsArray, ...values: Spoken[]): string {
  return String.raw(texts, ...values.map((value) => toTex(plain(value))));
}

function symbolOf(name: string): string {
  return toTex(name)
    .replace(/^[a-z]+/, '\\text{$&}')
    .replace(/\[(.*)\]| (\d+)$/, '_{$1$2}')
    .replace('′', "'");
}

const ADDITIVE = { add: 'add', subtract: 'subtract', to: 'to', double: 'double', base: 'P' };
const MULTIPLICATIVE = {
  add: 'multiply',
  subtract: 'divide out',
  to: 'into',
  double: 'square',
  base: 'g',
};

export class Voice {
  readonly trace: Trace;
  readonly #index: number;
  readonly #isPowers: boolean;

  constructor(trace: Trace, index: number, notation: Notation) {
    this.trace = trace;
    this.#index = index;
    this.#isPowers = notation === 'powers';
  }

  get step(): TraceStep {
    return this.trace.steps[this.#index]!;
  }

  get previous(): TraceStep | undefined {
    return this.trace.steps[this.#index - 1];
  }

  get radix(): number {
    return this.trace.table?.layout.radix ?? 2;
  }

  /** Modulo p, sentences speak of products and squares. */
  get words(): typeof ADDITIVE {
    return isModp(this.trace) ? MULTIPLICATIVE : ADDITIVE;
  }

  /** "multiply Q by 3", or modulo p, "raise Q to the power 3". */
  scale(name: string, factor: number): string {
    return isModp(this.trace)
      ? `raise ${name} to the power ${factor}`
      : `multiply ${name} by ${factor}`;
  }

  /** The step's value, in words. */
  get value(): string {
    return valueText(this.trace, this.step);
  }

  /** The variable that the step writes. */
  get target(): Phrase {
    return asSum(this.step.working?.target ?? '');
  }

  /** What the step combined, and its value: "4P + P = 5P". */
  get worked(): Phrase[] {
    const { trace, step } = this;
    const terms = step.working?.terms ?? [];
    const value = asSum(this.value);
    const start = termsText(trace, terms);
    if (!start || start === multipleText(trace, step.exponent!)) return [value];
    const sum = terms.reduce((total, { factor, exponent }) => total + factor * exponent, 0n);
    const { modulus } = trace;
    if (!modulus || sum === step.exponent) return say`${start} = ${value}`;
    return say`${start} = ${value}, as ${multipleText(trace, modulus)} = ${isModp(trace) ? 1 : 'O'}`;
  }

  /** Says so if an addition was skipped. */
  get freeOfCharge(): string {
    return this.step.operations.length ? '' : ' One side is the identity, so this costs nothing.';
  }

  get base(): string {
    return this.#isPowers ? 'g' : 'P';
  }

  times(factor: Spoken, element: string): string {
    const text = tex`${factor}`;
    if (text === '1') return element;
    if (this.#isPowers) return `{${element}}^{${text}}`;
    return text === '-1' ? `-${element}` : `${text}\\,${element}`;
  }

  #termTex({ name, factor, exponent }: Term): string {
    if (name.endsWith('P')) return this.times(factor * exponent, this.base);
    return this.times(factor, symbolOf(name));
  }

  /** The step's working, by the names of its variables. */
  get formula(): string {
    const { target, terms = [] } = this.step.working ?? {};
    const sum = terms
      .map((term) => this.#termTex(term))
      .join(this.#isPowers ? ' \\times ' : ' + ')
      .replaceAll('+ -', '- ');
    return target ? this.assign(symbolOf(target), sum) : this.equals(sum);
  }

  /** `start` = the step's value. */
  equals(start: string): string {
    const { exponent } = this.step;
    const identity = this.#isPowers ? '1' : '\\mathcal{O}';
    const multiple =
      exponent === undefined ? '' : exponent ? this.times(exponent, this.base) : identity;
    const concrete = toTex(concreteText(this.trace, this.step)).replace('O', '\\mathcal{O}');
    return [...new Set([start, multiple, concrete])].filter(Boolean).join(' = ');
  }

  assign(target: string, expression: string): string {
    return `${target} \\gets ${this.equals(expression)}`;
  }
}
