// The search for the fastest method that suits a group, a base and a budget.
import type { Backend } from '../backend/backend.js';
import { withMeasurer, type Layout, type Measures } from '../backend/table.js';
import { MAX_SCALAR_BITS } from '../backend/operations.js';
import { bitLength, equalBytesUnsafe } from '../runtime/bytes.js';
import { checkBoolean, checkInteger, checkSize } from '../runtime/check.js';
import { CANDIDATES, type Room } from './candidates.js';
import { estimateCost, leastCost, longestScannedRow } from './cost.js';
import {
  describeMethod,
  moduleLayout,
  makeMethod,
  MAX_TABLE_BYTES,
  METHOD_NAMES,
  METHODS,
  parametersOf,
  TOO_LARGE,
  type Method,
  type MethodChoice,
  type MethodName,
} from './methods.js';

export interface TableOptions<Element> {
  /** Default: the generator. */
  base?: Element;
  /** Scalars are below 2^scalarBits. Default: the size of the order, or else of the modulus. */
  scalarBits?: number;
  /** Default: 256 KiB on 256-bit curves, 1 MiB on the others and 4 MiB modulo p. */
  maxBytes?: number;
  /** Default: the fastest that fits. Parameters left out are planned. */
  method?: MethodChoice | MethodName;
  /** `false` reads entries directly, for public scalars only. Default: `true`. */
  constantTime?: boolean;
}

/** Everything that decides a table's contents and use. */
export interface Plan {
  readonly backend: Backend;
  readonly base: Uint8Array;
  readonly method: Method;
  readonly scalarBits: number;
  readonly constantTime: boolean;
  readonly layout: Layout;
  readonly measures: Measures;
  readonly cost: number;
}

export interface Question extends Pick<Plan, 'backend' | 'base' | 'scalarBits' | 'constantTime'> {
  readonly useOrder: boolean;
}

export function isGenerator(backend: Backend, base: Uint8Array): boolean {
  return backend.generator !== undefined && equalBytesUnsafe(base, backend.generator);
}

export function checkBudget(maxBytes: unknown, fallback: number): number {
  return Math.min(
    checkSize(maxBytes === undefined ? fallback : maxBytes, 'maxBytes'),
    MAX_TABLE_BYTES,
  );
}

interface Search {
  best?: Plan;
  smallest: number;
  /** The rule to report if none fits: the highest status, as its candidate passed the most checks. */
  rule: number;
}

/** Tries the candidates that suit `roomBytes`, and takes the fastest within the budget. */
function search(
  question: Question,
  choices: readonly MethodChoice[],
  budget: number,
  roomBytes: number,
): Search {
  const { backend, scalarBits, constantTime, useOrder } = question;
  const { elementBytes, prices } = backend;
  const room: Room = {
    scalarBits,
    entries: roomBytes / elementBytes,
    columns: constantTime ? longestScannedRow(prices, elementBytes, scalarBits) : Infinity,
    signs: backend.negatesFreely ? 1 : 2,
  };
  const found: Search = { smallest: Infinity, rule: 0 };
  withMeasurer(backend, (measure) => {
    for (const choice of choices) {
      const { name } = choice;
      const [givenFirst, givenSecond] = parametersOf(choice);
      for (const second of givenSecond === undefined
        ? CANDIDATES[name].seconds(room)
        : [givenSecond]) {
        for (const first of givenFirst === undefined
          ? CANDIDATES[name].firsts(room, second)
          : [givenFirst]) {
          const layout = moduleLayout(name, first, second, scalarBits, useOrder);
          const measures = measure(layout);
          if (typeof measures === 'number') {
            found.rule = Math.max(found.rule, measures);
            continue;
          }
          found.smallest = Math.min(found.smallest, measures.bytes);
          // Smaller radices only have more digits, so none of the rest can win.
          if (found.best && leastCost(prices, measures, constantTime) > found.best.cost) break;
          if (measures.bytes > budget) continue;
          const cost = estimateCost(prices, name, measures, scalarBits, constantTime);
          if (found.best && cost >= found.best.cost) continue;
          const method = makeMethod(name, [first, second]) as Method;
          found.best = { ...question, method, layout, measures, cost };
        }
      }
    }
  });
  return found;
}

/** The error for a search in which the module refused every candidate. */
export type Refuse = (rule: number) => Error;

function searchWidening(
  question: Question,
  choices: readonly MethodChoice[],
  budget: number,
  refuse: Refuse,
): Plan {
  let minimum = Infinity;
  let rule = 0;
  // A search sized for a small budget may skip every candidate, so it then looks further up.
  for (let room = budget; room <= 4 * MAX_TABLE_BYTES; room = 4 * Math.max(room, 1024)) {
    const found = search(question, choices, budget, room);
    if (found.best) return found.best;
    minimum = Math.min(minimum, found.smallest);
    rule = Math.max(rule, found.rule);
    if (minimum <= room) break;
  }
  if (minimum === Infinity) throw refuse(rule);
  const what = choices.length === 1 ? describeMethod(choices[0]!) : 'this group';
  throw new RangeError(
    `maxBytes is too small: the minimum for ${what} is ${minimum} bytes, got ${budget}`,
  );
}

const MAX_REMEMBERED = 64;
const remembered = /* @__PURE__ */ new WeakMap<Backend, Map<string, Plan>>();

/** Searching takes longer than building a small table, and each new verifier asks the same. */
export function fastest(
  question: Question,
  choices: readonly MethodChoice[],
  budget: number,
  refuse: Refuse = () => new RangeError(TOO_LARGE),
): Plan {
  const { backend, base, ...sameForAnyBase } = question;
  const key = JSON.stringify([sameForAnyBase, choices, budget]);
  const plans = remembered.get(backend) ?? new Map<string, Plan>();
  if (plans.size === MAX_REMEMBERED) plans.clear();
  const found = plans.get(key) ?? searchWidening(question, choices, budget, refuse);
  remembered.set(backend, plans.set(key, found));
  return { ...found, base };
}

export function questionOf(
  backend: Backend,
  base: Uint8Array,
  options: TableOptions<unknown>,
): Question {
  const { scalarBits = bitLength(backend.order ?? backend.modulus) } = options;
  return {
    backend,
    base,
    scalarBits: checkInteger(scalarBits, 'scalarBits', 1, MAX_SCALAR_BITS),
    constantTime: checkBoolean(options.constantTime, 'constantTime', true),
    // Finding another base's order would take group arithmetic, so only a named method does that.
    useOrder: backend.order !== undefined && (backend.isPrimeOrder || isGenerator(backend, base)),
  };
}

export function fastestOfAll(question: Question, maxBytes: unknown): Plan {
  const { backend, base } = question;
  const budget = checkBudget(maxBytes, backend.defaultMaxBytes);
  const names = METHOD_NAMES.filter(
    (name) => !(question.constantTime && METHODS[name].isVariableTime),
  );
  const among = (allowed: MethodName[]): Plan =>
    fastest(
      question,
      allowed.map((name) => ({ name })),
      budget,
    );
  const best = among(names);
  if (!METHODS[best.method.name].needsInverse || question.useOrder || backend.isInvertible(base))
    return best;
  return among(names.filter((name) => !METHODS[name].needsInverse));
}

/**
 * For the tables that the library makes by itself. Their methods are known to suit, so a page that
 * only signs carries neither the checks of a method nor the texts of its rules.
 */
export function planOwn(
  backend: Backend,
  base: Uint8Array,
  options: TableOptions<never> & { method?: Method },
): Plan {
  const { maxBytes, method } = options;
  const question = questionOf(backend, base, options);
  return method ? fastest(question, [method], MAX_TABLE_BYTES) : fastestOfAll(question, maxBytes);
}
