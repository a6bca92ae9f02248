// What a lesson is made of. In its texts, *stars* mark a term being defined and $signs$ a formula.
import type { ComponentChildren } from 'preact';
import { changed, type Fields, type Place } from '../../common/link.js';
import { fieldsOf } from '../../steps/model/request.js';
import type { Trace } from '../../steps/model/trace.js';
import { operand, short } from '../../common/text.js';
import { mod, type Spot } from './arithmetic.js';
import type { FreshNumbers } from './fresh.js';
import type { Material } from './material.js';

export interface Question {
  prompt: string;
  /** One number, or several by name. Each name gets a box, and x and y make a point. */
  answer: number | Spot | Readonly<Record<string, number>>;
  /** How one number is written, if not in plain decimal: as the k of kP, or as its bits. */
  form?: 'multiple' | 'binary';
  /** Any number that is congruent to the answer is right too. */
  modulus?: number;
  /** Works a wrong answer through, to show where it leads. It gets a number for each box. */
  explain(...given: number[]): string;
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

/** A task on numbers that the lesson has not used, asked one step at a time. */
export interface Problem {
  statement: string;
  /** What the student works from. It shows no answer. */
  picture?: ComponentChildren;
  steps: Question[];
  /** Shown after the last step. */
  closing: string;
}

export interface Onward {
  label: string;
  to: Place;
}

export interface Script {
  screens: Screen[];
  recap: string[];
  /** The first opens the lesson's numbers in Step through. */
  onward: Onward[];
}

export interface Lesson {
  /** In links. */
  id: string;
  /** What its answers are saved under, if not the id. A saved name must never change. */
  savedAs?: string;
  title: string;
  summary: string;
  tell(material: Material): Script;
  pose(numbers: FreshNumbers, material: Material): Problem;
}

type Value = string | number | bigint | Spot;

function written(value: Value): string {
  if (typeof value === 'string') return value;
  if (typeof value !== 'object') return short(value, Infinity);
  return `(${written(value.x)}, ${written(value.y)})`;
}

/** A template with true minus signs, in which a point is written (x, y), and 1P and 0P are P and O. */
export function t(parts: TemplateStringsArray, ...values: Value[]): string {
  const text = String.raw({ raw: parts }, ...values.map(written));
  return text.replaceAll(/\b1P\b/g, 'P').replaceAll(/\b0P\b/g, 'O');
}

export { operand };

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

export const multiple = (k: number): string => t`${k}P`;

/** The names of the boxes, or none for a lone number. */
export const namesOf = ({ answer }: Pick<Question, 'answer'>): string[] =>
  typeof answer === 'number' ? [] : Object.keys(answer);

export const numbersOf = ({ answer }: Pick<Question, 'answer'>): number[] =>
  typeof answer === 'number' ? [answer] : Object.values(answer);

export const isPoint = (question: Question): boolean => namesOf(question).join() === 'x,y';

function numberText(value: number, form: Question['form']): string {
  return form === 'binary' ? value.toString(2) : form ? multiple(value) : written(value);
}

export function answerText(question: Question): string {
  if (isPoint(question)) return written(question.answer as Spot);
  const names = namesOf(question);
  const parts = numbersOf(question).map((value) => numberText(value, question.form));
  return parts.map((part, i) => (names[i] ? `${names[i]} = ${part}` : part)).join(', ');
}

function agrees(given: number, right: number, modulus: number | undefined): boolean {
  return modulus ? (given - right) % modulus === 0 : given === right;
}

export function isRight(question: Question, given: readonly number[]): boolean {
  return numbersOf(question).every((right, i) => agrees(given[i]!, right, question.modulus));
}

/** A step of a problem. A wrong answer is told which of its numbers are wrong, and the hint. */
export function withHint(hint: string, question: Omit<Question, 'explain'>): Question {
  const [names, rights] = [namesOf(question), numbersOf(question)];
  function verdict(given: number, i: number): string {
    const text = `${names[i] ? `For ${names[i]}, ` : ''}${numberText(given, question.form)}`;
    if (agrees(given, rights[i]!, question.modulus)) return `${text} is right.`;
    return `${text} ${given === -rights[i]! ? 'has the wrong sign' : 'is not right'}.`;
  }
  return { ...question, explain: (...given) => `${given.map(verdict).join(' ')} ${hint}` };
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
