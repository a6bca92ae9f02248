// Schoolbook arithmetic on BigInt, the oracle for small groups, and every variant of every method.
import { methods } from 'splitbase/lab.js';
import { mod, modPow } from '../support/random.js';

export const INTEGERS = { kind: 'integers' };

/** Both forms are By² = x³ + Ax² + ax + b. */
function coefficients(curve) {
  return curve.kind === 'montgomery' ? { a: 1n, b: 0n, ...curve } : { A: 0n, B: 1n, ...curve };
}

export function addPoints(curve, P, Q) {
  if (!P || !Q) return P ?? Q;
  const { p, A, B, a } = coefficients(curve);
  if (P.x === Q.x && (P.y + Q.y) % p === 0n) return null;
  const [rise, run] =
    P.x === Q.x ? [(3n * P.x + 2n * A) * P.x + a, 2n * B * P.y] : [Q.y - P.y, Q.x - P.x];
  const slope = rise * modPow(mod(run, p), p - 2n, p);
  const x = mod(B * slope * slope - A - P.x - Q.x, p);
  return { x, y: mod(slope * (P.x - x) - P.y, p) };
}

export function multiplyPoint(curve, P, k) {
  let product = null;
  for (const bit of k.toString(2)) {
    product = addPoints(curve, addPoints(curve, product, product), bit === '1' ? P : null);
  }
  return product;
}

export function affinePoints(curve) {
  const { p, A, B, a, b } = coefficients(curve);
  const points = [];
  for (let x = 0n; x < p; x++) {
    for (let y = 0n; y < p; y++) {
      if ((B * y * y - ((x + A) * x + a) * x - b) % p === 0n) points.push({ x, y });
    }
  }
  return points;
}

/** Every combination of the listed values. */
function grid(name, lists = {}) {
  return Object.entries(lists).reduce(
    (variants, [key, values]) =>
      variants.flatMap((variant) => values.map((value) => ({ ...variant, [key]: value }))),
    [{ name }],
  );
}

const direction = ['left-to-right', 'right-to-left'];
const schedule = ['padded', 'paper'];
export const HALF_DIGITS = ['binary', 'naf', 'jsf', 'base4', 'base8'];
export const SELECTIONS = ['unsigned', 'min', 'max_nb_div', 'approx', 'min2', 'rnd'];

const VARIABLE_VARIANTS = [
  ...grid('binary', { direction }),
  ...grid('always-multiply', { direction, digits: ['binary', 'naf'] }),
  ...grid('joye', { digits: ['binary', 'naf'] }),
  ...grid('naf', { direction }),
  ...grid('wnaf', { w: [2, 5] }),
  ...grid('ladder'),
  ...grid('multidouble', { digits: ['binary', 'naf', 'window'] }),
  { name: 'multidouble', digits: 'window', depth: 1 },
  { name: 'multidouble', digits: 'naf', depth: 1024, merged: true },
  ...grid('sabm', { digits: ['binary', 'naf'], schedule }),
  ...grid('half-exponent', { digits: HALF_DIGITS, buffered: [false, true] }),
  ...grid('half-exponent', { digits: ['base4'], direct: [true], buffered: [false, true] }),
  ...grid('half-exponent', { digits: ['jsf'], buffered: [true], slots: [1], schedule }),
  ...grid('multibase', { bases: [[2, 3, 5, 7, 11]], select: SELECTIONS }),
  ...grid('multibase', { bases: [[2], [2, 3], [2, 5, 7, 11]], order: ['backwards'] }),
];

export const FIXED_VARIANTS = [
  ...grid('radix', { R: [2, 7] }),
  ...grid('signed-radix', { R: [3, 8] }),
  ...grid('comb', { w: [1, 3] }),
  ...grid('multi-comb', { blocks: [2], teeth: [1, 3] }),
  ...grid('naf-comb', { w: [3], e: [1, 2] }),
  { name: 'split-rns', m0: 5, m1: 3 },
  { name: 'split-prime', R: 13, c: 3 },
  { name: 'split-prime', R: 7, c: 5 },
  { name: 'split-cover', R: 5, h: 2 },
];

export const label = (options) => Object.entries(options).join(' ').replaceAll(',', ':');
export const describeMethod = ({ name }) => methods.find((method) => method.name === name);

/** The ways to run a method: its lookups, or for a variable-base one a single way. */
export function lookupsOf(method) {
  const { base, hasConstantTimeForm } = describeMethod(method);
  if (base === 'variable') return [{}];
  const direct = [{ skipIdentity: false }, { skipIdentity: true }];
  return hasConstantTimeForm ? [...direct, { constantTime: true }] : direct;
}

export const suiting = (kind) =>
  [...FIXED_VARIANTS, ...VARIABLE_VARIANTS].filter((method) =>
    describeMethod(method).groups.includes(kind),
  );

export const valuesOf = (steps, event) =>
  steps.filter((step) => step.event === event).map((step) => step.values);

export const operationsOf = (steps) => steps.flatMap((step) => step.operations).join(' ');
