// From a caller's options to a plan. The library's own tables need none of these checks.
import type { Backend } from '../backend/backend.js';
import { invalidElement } from '../backend/invalid.js';
import { isElement, isInSubgroup } from '../backend/operations.js';
import { checkOptions } from '../runtime/options.js';
import { checkMethod, isComplete, refusal } from './method-checks.js';
import { MAX_TABLE_BYTES, METHODS, TOO_LARGE, type MethodChoice } from './methods.js';
import {
  checkBudget,
  fastest,
  fastestOfAll,
  questionOf,
  type Plan,
  type Question,
  type Refuse,
  type TableOptions,
} from './plan.js';

export const TABLE_OPTIONS = ['base', 'scalarBits', 'maxBytes', 'method', 'constantTime'] as const;

export function checkBase(backend: Backend, base: unknown): Uint8Array {
  if (base === undefined) {
    if (!backend.generator) throw new TypeError('base must be given, as this group has no g');
    return backend.generator;
  }
  const encoded = backend.encode(base, 'base');
  if (!isElement(backend, encoded)) throw invalidElement(backend, 'base');
  return encoded;
}

function checkSuits(question: Question, choice: MethodChoice): Question {
  const { backend, base, constantTime, useOrder } = question;
  const { isVariableTime, needsInverse } = METHODS[choice.name];
  if (isVariableTime && constantTime) {
    throw refusal(choice, 'it has no constant-time form, so it needs constantTime: false');
  }
  if (needsInverse && !useOrder && !backend.isInvertible(base)) {
    throw refusal(choice, 'it stores negative powers, so the base must be invertible modulo p');
  }
  if (choice.name !== 'split-cover' || useOrder) return question;
  return { ...question, useOrder: isInSubgroup(backend, base) };
}

/** Takes a base that `checkBase` has passed. */
export function planFor(backend: Backend, base: Uint8Array, options: TableOptions<unknown>): Plan {
  const { maxBytes, method } = options;
  const question = questionOf(backend, base, options);
  if (method === undefined) return fastestOfAll(question, maxBytes);
  const choice = checkMethod(method);
  const fallback = isComplete(choice) ? MAX_TABLE_BYTES : backend.defaultMaxBytes;
  const refuse: Refuse = (rule) => refusal(choice, rule || TOO_LARGE);
  return fastest(checkSuits(question, choice), [choice], checkBudget(maxBytes, fallback), refuse);
}

export function planFromOptions(backend: Backend, options?: TableOptions<unknown>): Plan {
  const checked = checkOptions(options, TABLE_OPTIONS);
  return planFor(backend, checkBase(backend, checked.base), checked);
}
