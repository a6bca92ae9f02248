// Marks an answer in Practice, and says what is wrong with it in the student's own numbers.
import type { Point } from 'splitbase/lab.js';
import { readAnswer, type Wanted } from '../../common/answers.js';
import { messageOf, short } from '../../common/text.js';
import { modulo } from '../model/chord.js';
import type { Trace } from '../model/trace.js';
import { elementText, isModp, multipleText } from '../model/values.js';

export type Answer =
  | { kind: 'numbers'; parts: Readonly<Record<string, number | bigint>> }
  | { kind: 'multiple'; exponent: bigint }
  | { kind: 'residue'; residue: bigint; p: bigint }
  | { kind: 'point'; point: Point | null };

export interface StepQuestion {
  /** It holds no answer, as a worksheet prints all the prompts at once. */
  prompt: string;
  /** What Practice adds, as the pictures do not show it. */
  given?: string;
  answer: Answer;
  /** How to get there, with this run's numbers. */
  hint: string;
}

/** In full, as it may be typed. */
export function keyText(trace: Trace, answer: Answer): string {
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

function wantedBy(answer: Answer, trace: Trace): Wanted {
  switch (answer.kind) {
    case 'numbers':
      return { kind: 'numbers', names: Object.keys(answer.parts) };
    case 'multiple':
      return { kind: isModp(trace) ? 'power' : 'multiple' };
    case 'residue':
      return { kind: 'numbers', names: [`its value modulo ${answer.p}`], modulus: answer.p };
    case 'point':
      return { kind: 'point', modulus: trace.toyCurve!.group.p };
  }
}

function faultOfNumbers(given: bigint[], parts: Readonly<Record<string, number | bigint>>): string {
  const names = Object.keys(parts);
  const wrong = names.flatMap((name, i) => {
    const [value, right] = [given[i]!, BigInt(parts[name]!)];
    if (value === right) return [];
    const label = names.length > 1 ? `For ${name}, ${short(value)}` : short(value);
    return `${label} ${value === -right ? 'has the wrong sign' : 'is not right'}.`;
  });
  return wrong.join(' ');
}

function faultOfMultiple(given: bigint, exponent: bigint, trace: Trace): string {
  const { group } = trace.options;
  const order = trace.modulus ?? (typeof group === 'string' ? undefined : group.order);
  const nearestToZero = (value: bigint): bigint =>
    order ? modulo(value + order / 2n, order) - order / 2n : value;
  const gap = nearestToZero(given - exponent);
  if (gap === 0n) return '';
  const text = multipleText(trace, given);
  if (nearestToZero(given + exponent) === 0n) return `${text} has the wrong sign.`;
  // Multiples wrap round at the group's order, so only a near miss is called too large or small.
  if (order && 100n * (gap < 0n ? -gap : gap) > order) return `${text} is not right.`;
  return `${text} is too ${gap > 0n ? 'large' : 'small'}.`;
}

function faultOfPoint(given: bigint[], right: Point | null, trace: Trace): string {
  if (!given.length) return right ? 'It is not O.' : '';
  const curve = trace.toyCurve!;
  const [x, y] = given.map((value) => modulo(value, curve.group.p));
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

function faultOfResidue(given: bigint, residue: bigint, p: bigint): string {
  if (modulo(given, p) === residue) return '';
  return given === modulo(given, p)
    ? `${given} is not right.`
    : `${short(given)} ≡ ${modulo(given, p)} is not right.`;
}

function compare(given: bigint[], answer: Answer, trace: Trace): string {
  switch (answer.kind) {
    case 'numbers':
      return faultOfNumbers(given, answer.parts);
    case 'multiple':
      return faultOfMultiple(given[0]!, answer.exponent, trace);
    case 'residue':
      return faultOfResidue(given[0]!, answer.residue, answer.p);
    case 'point':
      return faultOfPoint(given, answer.point, trace);
  }
}

/** '' for a right answer. */
export function faultOf(typed: string, { answer, hint }: StepQuestion, trace: Trace): string {
  try {
    const fault = compare(readAnswer(typed, wantedBy(answer, trace)), answer, trace);
    return fault && `${fault} ${hint}`;
  } catch (error) {
    return messageOf(error);
  }
}
