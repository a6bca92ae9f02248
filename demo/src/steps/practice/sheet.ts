// A worksheet: scalars drawn from a seed, and each one's questions with their answers.
import type { Fields } from '../../common/link.js';
import { changed } from '../../common/link.js';
import { range } from '../../common/numbers.js';
import { isNamedCurve } from '../model/groups.js';
import { is } from '../model/moment.js';
import { narrate, plainText } from '../narration/index.js';
import { blame, readRequest } from '../model/request.js';
import { makeTrace, type Trace, type TraceStep } from '../model/trace.js';
import { valueText } from '../model/values.js';
import { answerForm, keyText } from './marking.js';
import { questionAt } from './questions.js';

export interface SheetOptions {
  /** Those of Step through, for the method and the group. */
  fields: Fields;
  seed: number;
  problems: number;
  bits: number;
}

export interface Item {
  prompt: string;
  /** Both are left out where the prompt only gives a fact. */
  form?: string;
  answer?: string;
}

export interface SheetProblem {
  trace: Trace;
  items: Item[];
  result: string;
}

/**
 * Different scalars of exactly `bits` bits, which is from 5 to 32. Printed sheets quote their seed,
 * so this generator, Knuth's for MMIX, must never change.
 */
export function scalarsOf(seed: number, count: number, bits: number): bigint[] {
  const scalars = new Set<bigint>();
  for (let state = BigInt(seed); scalars.size < count;) {
    for (const _ of range(0, 2)) {
      state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    }
    scalars.add((state >> BigInt(65 - bits)) | (1n << BigInt(bits - 1)));
  }
  return [...scalars];
}

/** What later questions need from a step that asks nothing. */
function givenBy(trace: Trace, index: number): Item[] {
  const [step, following] = trace.steps.slice(index) as [TraceStep, TraceStep?];
  // A lookup of the identity is idle, but the addition after it need not be, and it reads E.
  const isRead = is(step, 'lookup') && !following?.isIdle;
  if (step.isIdle && !isRead) return [];
  const { target, terms } = step.working ?? {};
  // The narration of a copy would give an earlier answer away.
  if (target && is(step, 'gather', 'weigh'))
    return [{ prompt: `Copy ${target} ← ${terms![0]!.name}.` }];
  if (!is(step, 'offset', 'column', 'lookup')) return [];
  return [{ prompt: plainText(narrate(trace, index).sentence) }];
}

function itemsOf(trace: Trace): Item[] {
  const digits: string[] = [];
  return trace.steps.flatMap((step, i): Item[] => {
    const question = questionAt(trace, i);
    if (!question) return givenBy(trace, i);
    const answer = keyText(trace, question.answer);
    const isHalved = trace.method.name === 'half-exponent';
    if (isHalved || !is(step, 'digit', 'radix-digit', 'column')) {
      return [{ prompt: question.prompt, form: answerForm(trace, question.answer), answer }];
    }
    // On paper, all the digits share a line.
    digits.unshift(answer);
    const following = trace.steps[i + 1]!;
    if (following.event === step.event && !following.isIdle) return [];
    const prompt = `What are the digits, by line ${step.line} of the algorithm?`;
    return [{ prompt, form: 'highest first', answer: digits.join(', ') }];
  });
}

function traceOf(fields: Fields): Trace {
  const request = readRequest(fields);
  try {
    if (request.options) return makeTrace(request.options);
  } catch (error) {
    blame(request, (error as Error).message);
  }
  throw new RangeError([...request.reader.errors.values()].join(' '));
}

/** Worker job. */
export function makeSheet({ fields, seed, problems, bits }: SheetOptions): SheetProblem[] {
  // Nobody adds full-size points by hand.
  const group = isNamedCurve(fields.group ?? '') ? { group: undefined, n: undefined } : {};
  // A cover's table is as wide as the group's order.
  const width = fields.method === 'split-cover' ? undefined : String(bits);
  return scalarsOf(seed, problems, bits).map((k) => {
    const trace = traceOf(changed(fields, { ...group, k: String(k), bits: width }));
    return { trace, items: itemsOf(trace), result: valueText(trace, trace.steps.at(-1)!) };
  });
}
