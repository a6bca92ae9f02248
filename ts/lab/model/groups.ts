// The groups that the lab runs on, and the checks that a description or a base must pass.
// Nothing in the lab is secret, so its messages may quote values.
import { ED25519 } from '../../backend/curves.js';
import modpWasm from '../../../wasm/prebuilt/modp.wasm';
import { isProbablePrime } from '../../backend/primality.js';
import {
  checkBigint,
  checkBoolean,
  checkChoice,
  checkObject,
  wrongType,
} from '../../runtime/check.js';
import { withModule } from '../../runtime/modules.js';
import { checkOptions } from '../../runtime/options.js';
import { curveNames, curves, type CurveName } from './curves.js';
import type {
  Element,
  Integers,
  Modp,
  MontgomeryCurve,
  Point,
  WeierstrassCurve,
} from './descriptions.js';
import { CURVE_MAX_WORDS } from '../module/boundary.js';

export type Group = CurveName | Integers | Modp | WeierstrassCurve | MontgomeryCurve;
export type GroupKind = Exclude<Group, string>['kind'] | 'edwards';

/** `a` and `b` are a curve's two coefficients, reduced. The integers have p = 0. */
export interface CheckedGroup {
  readonly kind: GroupKind;
  readonly p: bigint;
  readonly a: bigint;
  readonly b: bigint;
  readonly order: bigint | undefined;
  readonly negates: boolean;
  readonly generator: Element | undefined;
}

const MAX_NUMBER_BITS = 65536;
const MAX_MODULUS_BITS = 16384;

export function modulo(value: bigint, modulus: bigint): bigint {
  const rest = value % modulus;
  return rest < 0n ? rest + modulus : rest;
}

export function isCurve({ kind }: CheckedGroup): boolean {
  return kind !== 'integers' && kind !== 'modp';
}

/** Comparing with the limit takes no longer for a huge value, as counting its bits would. */
export function fitsIn(bits: number, value: bigint): boolean {
  const limit = 1n << BigInt(bits);
  return value < limit && value > -limit;
}

/** A number of either sign that is yet to be reduced. */
export function checkUnreduced(value: unknown, name: string): bigint {
  const number = checkBigint(value, name);
  if (fitsIn(MAX_NUMBER_BITS, number)) return number;
  throw new RangeError(`${name} must have at most ${MAX_NUMBER_BITS} bits`);
}

function checkWidth(value: unknown, name: string, least: bigint, bits: number): bigint {
  const number = checkBigint(value, name);
  if (number < least || !fitsIn(bits, number)) {
    throw new RangeError(`${name} must be at least ${least} and have at most ${bits} bits`);
  }
  return number;
}

const isPrime = /* @__PURE__ */ withModule(isProbablePrime, 'modp', modpWasm);

// A page runs one curve again at each keystroke, and testing p is slower than a run.
const knownPrimes = /* @__PURE__ */ new Set<bigint>();

function checkField(value: unknown): bigint {
  const p = checkWidth(value, 'group.p', 5n, 32 * CURVE_MAX_WORDS);
  if (knownPrimes.has(p)) return p;
  if (!isPrime(p)) {
    let factor = 2n;
    while (factor < 1000n && p % factor) factor++;
    const why = p % factor ? 'it is composite' : `it is divisible by ${factor}`;
    throw new RangeError(
      `group.p must be a prime, so that every slope can be computed, but ${why}`,
    );
  }
  if (knownPrimes.size >= 64) knownPrimes.clear();
  knownPrimes.add(p);
  return p;
}

/** The two sides of the curve's equation at a point, and how that equation is written. */
export function equationAt(
  { kind, p, a, b }: CheckedGroup,
  { x, y }: Point,
): [left: bigint, right: bigint, text: string] {
  const [xx, yy] = [x * x, y * y];
  if (kind === 'weierstrass') return [yy % p, ((xx + a) * x + b) % p, 'y² = x³ + ax + b'];
  if (kind === 'montgomery') return [(b * yy) % p, ((x + a) * xx + x) % p, 'By² = x³ + Ax² + x'];
  return [modulo(yy - xx, p), (1n + b * xx * yy) % p, '-x² + y² = 1 + dx²y²'];
}

function checkResidue(value: unknown, name: string, p: bigint): bigint {
  const residue = checkBigint(value, name);
  if (residue < 0n || residue >= p) throw new RangeError(`${name} must be from 0 to p - 1`);
  return residue;
}

export function checkOnCurve(group: CheckedGroup, value: unknown, name: string): Point | null {
  if (value === null) return null;
  if (typeof value !== 'object') throw wrongType(name, 'a point { x, y } or null', value);
  const { x, y } = value as Record<string, unknown>;
  const point = {
    x: checkResidue(x, `${name}.x`, group.p),
    y: checkResidue(y, `${name}.y`, group.p),
  };
  const [left, right, equation] = equationAt(group, point);
  if (left !== right) {
    throw new RangeError(
      `${name}.x and ${name}.y must lie on the curve, but this point is not on it: ` +
        `${equation} gives ${left} on the left and ${right} on the right, modulo p`,
    );
  }
  return group.kind === 'edwards' && point.x === 0n && point.y === 1n ? null : point;
}

function checkCoefficients(given: Record<string, unknown>, kind: GroupKind, p: bigint): bigint[] {
  const names = kind === 'weierstrass' ? ['a', 'b'] : ['A', 'B'];
  const [a = 0n, b = 0n] = names.map((key) =>
    modulo(checkUnreduced(given[key], `group.${key}`), p),
  );
  const [discriminant, formula] =
    kind === 'weierstrass'
      ? [4n * a ** 3n + 27n * b * b, '4a³ + 27b²']
      : [b * (a * a - 4n), 'B(A² - 4)'];
  if (discriminant % p === 0n) {
    throw new RangeError(
      `group is a singular curve, whose points form no group: ${formula} is 0 modulo p. ` +
        `Change ${names[0]} or ${names[1]}`,
    );
  }
  return [a, b];
}

const FIELDS_OF_KIND = {
  integers: ['freeNegation'],
  modp: ['p', 'g'],
  weierstrass: ['p', 'a', 'b', 'x', 'y'],
  montgomery: ['p', 'A', 'B', 'x', 'y'],
} as const;

function checkDescription(value: object, isNamed: boolean): CheckedGroup {
  const given = value as Record<string, unknown>;
  const kinds = ['integers', 'modp', 'weierstrass', 'montgomery'] as const;
  const kind = checkChoice(given.kind, 'group.kind', kinds);
  checkOptions(given, ['kind', ...FIELDS_OF_KIND[kind], 'order'], 'group');
  const order =
    given.order === undefined
      ? undefined
      : checkWidth(given.order, 'group.order', kind === 'integers' ? 2n : 1n, MAX_MODULUS_BITS);
  if (kind === 'integers') {
    const negates = checkBoolean(given.freeNegation, 'group.freeNegation', true);
    return { kind, p: 0n, a: 0n, b: 0n, order, negates, generator: 1n };
  }
  if (kind === 'modp') {
    const p = checkWidth(given.p, 'group.p', 3n, MAX_MODULUS_BITS);
    if (p % 2n === 0n) throw new RangeError('group.p must be odd');
    const generator = given.g === undefined ? undefined : checkResidue(given.g, 'group.g', p);
    return { kind, p, a: 0n, b: 0n, order, negates: false, generator };
  }
  const p = isNamed ? (given.p as bigint) : checkField(given.p);
  const [a = 0n, b = 0n] = checkCoefficients(given, kind, p);
  const curve = { kind, p, a, b, order, negates: true, generator: undefined };
  if (given.x === undefined && given.y === undefined) return curve;
  return { ...curve, generator: checkOnCurve(curve, given, 'group') };
}

export function checkGroup(value: unknown): CheckedGroup {
  if (typeof value !== 'string') {
    if (value === undefined) throw wrongType('group', "a curve's name or a description", value);
    return checkDescription(checkObject(value, 'group'), false);
  }
  const name = checkChoice(value, 'group', curveNames);
  if (name !== 'ed25519') return checkDescription(curves[name], true);
  // Users name this curve, and cannot describe other Edwards curves.
  const { p, a, d, Gx: x, Gy: y, n: order } = ED25519;
  return { kind: 'edwards', p, a, b: d, order, negates: true, generator: { x, y } };
}

export function resolveBase(group: CheckedGroup, value: unknown): Element {
  if (value === undefined) {
    if (group.generator !== undefined) return group.generator;
    throw new TypeError(`base must be given, as group has no ${isCurve(group) ? 'x and y' : 'g'}`);
  }
  if (isCurve(group)) return checkOnCurve(group, value, 'base');
  if (group.kind === 'modp') return checkResidue(value, 'base', group.p);
  const integer = checkUnreduced(value, 'base');
  return group.order ? modulo(integer, group.order) : integer;
}

let lastInvertible: readonly [bigint, bigint] | undefined;

/** The factor that a residue shares with the modulus, which is 1 if it is invertible. */
export function sharedFactor(residue: bigint, modulus: bigint): bigint {
  if (lastInvertible?.[0] === residue && lastInvertible[1] === modulus) return 1n;
  let [factor, rest] = [modulus, residue];
  while (rest) [factor, rest] = [rest, factor % rest];
  if (factor === 1n) lastInvertible = [residue, modulus];
  return factor;
}
