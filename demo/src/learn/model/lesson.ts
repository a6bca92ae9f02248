// What a lesson is made of. In its texts, *stars* mark a term being defined and $signs$ a formula.
import type { ComponentChildren } from 'preact';
import { changed, type Fields, type Place } from '../../common/link.js';
import { fieldsOf } from '../../steps/model/request.js';
import type { Trace } from '../../steps/model/trace.js';
import { short } from '../../common/text.js';
import { mod, type Spot } from './arithmetic.js';
import type { Material } from './material.js';

export interface Question {
  prompt: string;
  /** One number, or a point's two. */
  answer: number | Spot;
  /** The answer is a multiple of P. */
  isMultiple?: boolean;
  /** Any number that is congruent to the answer is right too. */
  modulus?: number;
  /** Works a wrong answer through, to show where it leads. A point comes as x and y. */
  explain(given: number, y: number): string;
  /** Shown with the right answer. */
  working: string;
}

export interface Screen {
  title: string;
  text: string[];
  /** Until it is revealed, it must not show the answer. */
  picture(isRevealed: boolean): ComponentChildren;
  question?: Question;
}

export interface Onward {
  label: string;
  to: Place;
}

export interface Telling {
  screens: Screen[];
  recap: string[];
  /** The first opens the lesson's numbers in Step through. */
  onward: Onward[];
}

export interface Lesson {
  /** In links and in saved progress. */
  id: string;
  title: string;
  summary: string;
  tell(material: Material): Telling;
}

type Value = string | number | bigint | Spot;

function written(value: Value): string {
  if (typeof value === 'string') return value;
  if (typeof value !== 'object') return short(value, Infinity);
  return `(${written(value.x)}, ${written(value.y)})`;
}

/** A template with true minus signs, in which a point is written (x, y). */
export function t(parts: TemplateStringsArray, ...values: Value[]): string {
  return String.raw({ raw: parts }, ...values.map(written));
}

/** A number that follows an operator, so bracketed if it is negative. */
export function operand(value: number): string {
  return value < 0 ? t`(${value})` : t`${value}`;
}

/** The formula "expression = value ≡ residue (mod n)", with no middle step if it would repeat. */
export function reduced(expression: string, value: number, modulus: number): string {
  const residue = mod(value, modulus);
  return t`$${expression}${residue === value ? '' : t` = ${value}`} ≡ ${residue} (mod ${modulus})$`;
}

/** A sum in which negative terms are subtracted. `write` gets each term's size. */
export function sumOf(
  terms: number[],
  write: (size: number, i: number) => string = String,
): string {
  const signOf = (term: number, i: number): string =>
    i ? (term < 0 ? ' − ' : ' + ') : term < 0 ? '−' : '';
  return terms.map((term, i) => signOf(term, i) + write(Math.abs(term), i)).join('');
}

export function multiple(k: number): string {
  return { 0: 'O', 1: 'P', '-1': '−P' }[k] ?? t`${k}P`;
}

export function answerText({ answer, isMultiple }: Question): string {
  return typeof answer === 'number' && isMultiple ? multiple(answer) : written(answer);
}

export function isRight({ answer, modulus }: Question, given: readonly number[]): boolean {
  const wanted = typeof answer === 'number' ? [answer] : [answer.x, answer.y];
  return wanted.every((value, i) => !(modulus ? (value - given[i]!) % modulus : value - given[i]!));
}

/** A link to the same run in Step through. */
export function stepThrough(label: string, { options }: Trace): Onward {
  const fields: Fields = {
    ...fieldsOf(options),
    ...(options.constantTime && { lookups: 'scanned' }),
    ...(options.coordinates && { coordinates: options.coordinates }),
  };
  // The page finds a toy group's order, and one in the link would outlive a change of curve.
  const to: Place = {
    view: 'steps',
    fields: fields.n ? changed(fields, { n: undefined }) : fields,
  };
  return { label: `Step through ${label}`, to };
}
