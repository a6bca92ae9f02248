// Reads a student's answer, and says what is wrong with it in the student's own numbers.
import type { Point } from 'splitbase/lab.js';
import { parseInteger, withPlainMinus } from '../../common/numbers.js';
import { messageOf, short } from '../../common/text.js';
import { modulo } from '../model/chord.js';
import type { ToyCurve } from '../model/toy.js';
import type { Trace } from '../model/trace.js';
import { elementText, isModp, multipleText } from '../model/values.js';

export type Answer =
  | { kind: 'numbers'; parts: Readonly<Record<string, number | bigint>> }
  | { kind: 'multiple'; exponent: bigint }
  | { kind: 'residue'; residue: bigint; p: bigint }
  | { kind: 'point'; point: Point | null };

export interface Question {
  /** It holds no answer, as a worksheet prints all the prompts at once. */
  prompt: string;
  /** What Practice adds, as the pictures do not show it. */
  given?: string;
  answer: Answer;
  /** How to get there, with this run's numbers. */
  hint: string;
}

/** In full, as it may be typed. */
export function answerText(trace: Trace, answer: Answer): string {
  switch (answer.kind) {
    case 'numbers':
      return Object.values(answer.parts)
        .map((part) => short(part, Infinity))
        .join(', ');
    case 'multiple':
      return multipleText(trace, answer.exponent, Infinity);
    case 'residue':
      return String(answer.residue);
    case 'point':
      return elementText(answer.point);
  }
}

/** What to type. */
export function answerForm(trace: Trace, answer: Answer): string {
  if (answer.kind === 'numbers') return Object.keys(answer.parts).join(', ');
  if (answer.kind === 'residue') return `a number modulo ${answer.p}`;
  if (answer.kind === 'point') return '(x, y) or O';
  return isModp(trace) ? 'a power, as g^5' : 'a multiple, as 5P';
}

function parseList(typed: string, count: number, form: string): bigint[] {
  const bare = typed.replaceAll(/[()[\]]/g, '').trim();
  const items = count === 1 ? [bare] : bare.replaceAll(/([-+])\s+/g, '$1').split(/\s*[,;]\s*|\s+/);
  if (items.length !== count) throw new RangeError(`Type ${count} numbers: ${form}.`);
  return items.map(parseInteger);
}

const isIdentity = (typed: string): boolean => /^\s*[o0∞]\s*$/i.test(typed);

function parseMultiple(typed: string): bigint {
  if (isIdentity(typed)) return 0n;
  // NFKC lowers a pasted superscript.
  const text = typed.normalize('NFKC').replaceAll(/[\s(){}]/g, '');
  const factor = text.replace(/^g\^?|[·*]?p$/i, '');
  return parseInteger(factor !== text && /^[-+]?$/.test(factor) ? `${factor}1` : factor);
}

function faultOfNumbers(typed: string, parts: Readonly<Record<string, number | bigint>>): string {
  const names = Object.keys(parts);
  const given = parseList(typed, names.length, names.join(', '));
  const wrong = names.flatMap((name, i) => {
    const [value, right] = [given[i]!, BigInt(parts[name]!)];
    if (value === right) return [];
    const label = names.length > 1 ? `For ${name}, ${short(value)}` : short(value);
    return `${label} ${value === -right ? 'has the wrong sign' : 'is not right'}.`;
  });
  return wrong.join(' ');
}

function faultOfMultiple(typed: string, exponent: bigint, trace: Trace): string {
  const given = parseMultiple(typed);
  const { group } = trace.options;
  const order = trace.modulus ?? (typeof group === 'string' ? undefined : group.order);
  const gap = given - exponent;
  if ((order ? gap % order : gap) === 0n) return '';
  const text = multipleText(trace, given);
  if (given === -exponent) return `${text} has the wrong sign.`;
  return `${text} is too ${gap > 0n ? 'large' : 'small'}.`;
}

function faultOfPoint(typed: string, right: Point | null, trace: Trace, curve: ToyCurve): string {
  if (isIdentity(typed)) return right ? 'It is not O, which takes a vertical line.' : '';
  if (/p/i.test(typed)) throw new RangeError('Type the point itself: (x, y) or O.');
  const [x, y] = parseList(typed, 2, 'x, y').map((value) => modulo(value, curve.group.p));
  const isGiven = (point: Point | null): boolean => !!point && point.x === x && point.y === y;
  if (isGiven(right)) return '';
  const text = `(${x}, ${y})`;
  if (!curve.points.some(isGiven)) {
    return `${text} is not on the curve${right?.x === x ? ', though its x is right' : ''}.`;
  }
  if (right?.x === x) return `${text} is the mirror image of the answer: check the sign of y.`;
  const multiple = curve.multiples.findIndex(isGiven);
  return `${text} is ${multiple < 0 ? 'another point of the curve' : multipleText(trace, multiple)}.`;
}

function faultOfResidue(typed: string, residue: bigint, p: bigint): string {
  if (/g/i.test(typed)) throw new RangeError(`Type the number itself, modulo ${p}.`);
  const given = parseInteger(typed);
  if (modulo(given, p) === residue) return '';
  return given === modulo(given, p)
    ? `${given} is not right.`
    : `${short(given)} ≡ ${modulo(given, p)} is not right.`;
}

function compare(typed: string, answer: Answer, trace: Trace): string {
  switch (answer.kind) {
    case 'numbers':
      return faultOfNumbers(typed, answer.parts);
    case 'multiple':
      return faultOfMultiple(typed, answer.exponent, trace);
    case 'residue':
      return faultOfResidue(typed, answer.residue, answer.p);
    case 'point':
      return faultOfPoint(typed, answer.point, trace, trace.toyCurve!);
  }
}

/** '' for a right answer. */
export function faultOf(typed: string, { answer, hint }: Question, trace: Trace): string {
  try {
    const fault = compare(withPlainMinus(typed), answer, trace);
    return fault && `${fault} ${hint}`;
  } catch (error) {
    return messageOf(error);
  }
}
