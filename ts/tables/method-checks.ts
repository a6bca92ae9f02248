// Checks a method that a caller names, and words the rules that a module may refuse it by.
import { LayoutStatus } from '../backend/table.js';
import { checkChoice, checkInteger, checkObject } from '../runtime/check.js';
import { checkOptions } from '../runtime/options.js';
import {
  describeMethod,
  makeMethod,
  METHOD_NAMES,
  METHODS,
  parametersOf,
  TOO_LARGE,
  type Method,
  type MethodChoice,
} from './methods.js';

type Rule = Exclude<LayoutStatus, LayoutStatus.LAYOUT_OK>;

const RULES: Readonly<Record<Rule, string>> = {
  [LayoutStatus.NO_SUCH_LAYOUT]: 'scalarBits must be from 1 to 32768',
  [LayoutStatus.RADIX_OUT_OF_RANGE]: 'the radix must be from 2 to 2^24',
  [LayoutStatus.RADIX_NOT_PRIME]: 'R must be an odd prime',
  [LayoutStatus.NEEDS_FREE_NEGATION]:
    'it needs a group where negation is free, so a curve; use radix instead',
  [LayoutStatus.TEETH_OUT_OF_RANGE]: 'a comb must have from 1 to 30 teeth',
  [LayoutStatus.BLOCKS_OUT_OF_RANGE]: 'blocks must be from 1 to scalarBits',
  [LayoutStatus.WINDOW_OUT_OF_RANGE]: 'w must be from 2 to 24',
  [LayoutStatus.GROUPING_OUT_OF_RANGE]:
    'e must be from 1 to the number of windows, ceil((scalarBits + 1) / w)',
  [LayoutStatus.M1_OUT_OF_RANGE]: 'm1 must be from 2 to 4096',
  [LayoutStatus.M0_SHARES_FACTOR]:
    'm0 must be above m1 and coprime to all of 1 to m1, as a prime above m1 is',
  [LayoutStatus.BOUND_OUT_OF_RANGE]: 'c must be at least 2, below R, and at most 4096',
  [LayoutStatus.SPLIT_TOO_WIDE]:
    "a digit's column, bucket and carry must fit in 32 bits; lower R or the second parameter",
  [LayoutStatus.COVER_DEPTH_OUT_OF_RANGE]: 'h must be from 1 to 12, with 2^(h-1) below R',
  [LayoutStatus.COVER_DOES_NOT_TILE]:
    'h must divide the order of 2 modulo R (up to sign on a curve), or the multipliers do not cover the digits',
  [LayoutStatus.NEEDS_ODD_ORDER]:
    "it needs a base whose order divides the group's order, which must be known and odd",
  [LayoutStatus.SEEDS_DO_NOT_FIT]:
    'its seed rows cannot fit: it reduces modulo the order, so scalarBits must be about as large as the order',
  [LayoutStatus.TABLE_TOO_LARGE]: TOO_LARGE,
};

/** Why a module refused a layout with this status. */
export function ruleText(status: number): string {
  return RULES[status as Rule];
}

export function refusal(method: MethodChoice, rule: number | string): RangeError {
  const reason = typeof rule === 'number' ? ruleText(rule) : rule;
  return new RangeError(`method ${describeMethod(method)} is refused: ${reason}`);
}

export function isComplete(method: MethodChoice): method is Method {
  return !parametersOf(method).includes(undefined);
}

/** Whether a method has the name of a choice, and each parameter that the choice gives. */
export function isAllowedBy(choice: MethodChoice, method: Method): boolean {
  const values = parametersOf(method);
  return (
    choice.name === method.name &&
    parametersOf(choice).every((value, i) => value === undefined || value === values[i])
  );
}

/** Checks the names and types, and returns a frozen copy. The module checks the rules. */
export function checkMethod(value: unknown): MethodChoice {
  const given = (
    typeof value === 'string' ? { name: value } : checkObject(value, 'method')
  ) as Record<string, unknown>;
  const name = checkChoice(given.name, 'method.name', METHOD_NAMES);
  const { parameters } = METHODS[name];
  checkOptions(given, ['name', ...parameters], `method ${name}`);
  const read = (key: string): number | undefined =>
    given[key] === undefined
      ? undefined
      : checkInteger(given[key], `method.${key}`, 0, 2 ** 31 - 1);
  return makeMethod(name, parameters.map(read));
}
