// Checks a caller's options, and that the method suits the group and the base.
import { MAX_SCALAR_BITS } from '../runtime/boundary.js';
import { bitLength } from '../runtime/bytes.js';
import {
  checkBigint,
  checkBoolean,
  checkChoice,
  checkEach,
  checkInteger,
  checkObject,
  wrongType,
} from '../runtime/check.js';
import { checkOptions } from '../runtime/options.js';
import { METHODS, type Method as FixedMethod } from '../tables/methods.js';
import { methods, type Method, type MethodDescription, type Parameter } from './model/catalogue.js';
import type { Element } from './model/descriptions.js';
import { checkGroup, fitsIn, sharedFactor, type CheckedGroup } from './model/groups.js';

/** What decides a table or a recoding's shape. */
export interface Setting<M extends Method = Method> {
  readonly group: CheckedGroup;
  readonly method: M;
  readonly bits: number;
}

export interface CheckedRun<M extends Method = Method> extends Setting<M> {
  readonly scalar: bigint;
  readonly isScanned: boolean;
  readonly skipsIdentity: boolean;
  readonly isTraced: boolean;
}

type Options = Readonly<Record<string, unknown>>;

export function isFixed(method: Method): method is FixedMethod {
  return method.name in METHODS;
}

function descriptionOf(name: string): MethodDescription {
  return methods.find((description) => description.name === name)!;
}

function checkParameter(value: unknown, parameter: Parameter): unknown {
  const name = `method.${parameter.name}`;
  if (parameter.type === 'integer') return checkInteger(value, name, parameter.min, parameter.max);
  if (parameter.type === 'boolean') return checkBoolean(value, name);
  if (parameter.type === 'choice') return checkChoice(value, name, parameter.choices);
  const { choices, required } = parameter;
  if (!Array.isArray(value)) throw wrongType(name, 'an array', value);
  // One more than there are choices is enough to be refused.
  const given = checkEach(value.slice(0, choices.length + 1), name, (item, label) =>
    checkInteger(item, label, 0, 2 ** 31),
  );
  const chosen = choices.filter((item) => given.includes(item));
  if (chosen.length !== given.length || !chosen.includes(required)) {
    throw new RangeError(
      `${name} must be taken from ${choices.join(', ')}, each at most once, and include ${required}`,
    );
  }
  return chosen;
}

/** Returns a copy with the defaults filled in. */
export function resolveMethod(value: unknown): Method {
  const given = (
    typeof value === 'string' ? { name: value } : checkObject(value, 'method')
  ) as Options;
  const names = methods.map(({ name }) => name);
  const { name, parameters } = descriptionOf(checkChoice(given.name, 'method.name', names));
  checkOptions(given, ['name', ...parameters.map((parameter) => parameter.name)], `method ${name}`);
  const method: Record<string, unknown> = { name };
  for (const parameter of parameters) {
    const chosen = given[parameter.name] === undefined ? parameter.default : given[parameter.name];
    if (chosen !== undefined) method[parameter.name] = checkParameter(chosen, parameter);
  }
  return method as Method;
}

function checkSuits(group: CheckedGroup, { name }: Method): void {
  const { groups } = descriptionOf(name);
  if (groups.includes(group.kind) && (group.negates || groups.includes('modp'))) return;
  const reason =
    name === 'multidouble'
      ? 'it saves the inversions of affine doublings, so it needs a Weierstrass or Montgomery ' +
        "curve; try 'p256', or the method naf"
      : 'it needs negation to be free, as on a curve; try the method radix';
  throw new RangeError(`method ${name} does not suit this group: ${reason}`);
}

export function checkSetting(options: Options, scalarBits = 0): Setting {
  const group = checkGroup(options.group);
  const method = resolveMethod(options.method);
  checkSuits(group, method);
  const { bits = Math.max(bitLength(group.order ?? 0n), scalarBits) || undefined } = options;
  return { group, method, bits: checkInteger(bits, 'bits', 1, MAX_SCALAR_BITS) };
}

function checkLookups(options: Options, method: Method): [isScanned: boolean, skips: boolean] {
  const { hasConstantTimeForm } = descriptionOf(method.name);
  const isScanned = checkBoolean(options.constantTime, 'constantTime', false);
  if (isScanned && !hasConstantTimeForm) {
    throw new RangeError(`constantTime must be false: ${method.name} has no constant-time form`);
  }
  if (options.skipIdentity !== undefined && !isFixed(method)) {
    throw new RangeError(
      `skipIdentity must be left out: ${method.name} is not a fixed-base method`,
    );
  }
  const skips = checkBoolean(options.skipIdentity, 'skipIdentity', !hasConstantTimeForm);
  if (skips && isScanned)
    throw new RangeError('skipIdentity must be false when constantTime is true');
  return [isScanned, skips];
}

export function checkRun(options: Options): CheckedRun {
  const scalar = checkBigint(options.scalar, 'scalar');
  if (scalar < 0n || !fitsIn(MAX_SCALAR_BITS, scalar)) {
    throw new RangeError(`scalar must be at least 0 and have at most ${MAX_SCALAR_BITS} bits`);
  }
  const scalarBits = Math.max(1, bitLength(scalar));
  const { group, method, bits } = checkSetting(options, scalarBits);
  if (scalarBits > bits) {
    throw new RangeError(
      `scalar must be below 2^bits, but it has ${scalarBits} bits and bits is ${bits}`,
    );
  }
  const [isScanned, skipsIdentity] = checkLookups(options, method);
  const isTraced = checkBoolean(options.trace, 'trace', false);
  return { group, method, bits, scalar, isScanned, skipsIdentity, isTraced };
}

function usesNegativeDigits(method: Method): boolean {
  if (isFixed(method)) return METHODS[method.name].needsInverse === true;
  if ('digits' in method) return method.digits !== 'binary';
  if (method.name === 'multibase') return method.select !== 'unsigned';
  return method.name === 'naf' || method.name === 'wnaf';
}

export function checkInvertible({ group, method }: Setting, base: Element): void {
  if (group.kind !== 'modp' || !usesNegativeDigits(method)) return;
  const factor = sharedFactor(base as bigint, group.p);
  if (factor === 1n) return;
  throw new RangeError(
    `base must be invertible, as ${method.name} uses negative powers here, but it shares the ` +
      `factor ${factor} with p. Choose another base, or unsigned digits such as binary`,
  );
}
