// Picks the module's formulas for a group, and the size of its numbers.
import { bitLength } from '../runtime/bytes.js';
import { checkChoice } from '../runtime/check.js';
import { quadruplesDirectly } from './model/catalogue.js';
import type { Element } from './model/descriptions.js';
import type { CheckedGroup } from './model/groups.js';
import { INTEGER_MAX_WORDS } from './module/boundary.js';
import { wordsFor, type Arithmetic } from './bridge/elements.js';
import type { Setting } from './options.js';

export type Coordinates = 'jacobian' | 'affine';

/** Runs a method without computing anything, so that a table of any size takes no memory. */
export function dryArithmetic(group: CheckedGroup): Arithmetic {
  return { group, formulas: 'integers', words: 0 };
}

// A value can pass the scalar by a row's worth of bits, and a signed comb by its padding too.
function integerWords({ method, bits }: Setting, base: bigint): number {
  const padding = method.name === 'multi-comb' ? method.blocks * method.teeth : 0;
  const needed = bits + padding + 128 + bitLength(base < 0n ? -base : base);
  if (needed <= 32 * INTEGER_MAX_WORDS) return Math.ceil(needed / 32);
  throw new RangeError(
    `base and method must keep the integers within ${32 * INTEGER_MAX_WORDS} bits, but these need ${needed}`,
  );
}

export function chooseArithmetic(setting: Setting, base: Element, wanted: unknown): Arithmetic {
  const { group, method } = setting;
  const { kind, order, p } = group;
  const isAffine = kind === 'montgomery' || method.name === 'multidouble';
  const usual = isAffine || quadruplesDirectly(method) ? 'affine' : 'jacobian';
  const coordinates =
    wanted === undefined ? usual : checkChoice(wanted, 'coordinates', ['jacobian', 'affine']);
  if (wanted !== undefined && kind !== 'weierstrass' && kind !== 'montgomery') {
    throw new RangeError(
      'coordinates must be left out, except on a Weierstrass or Montgomery curve',
    );
  }
  if (isAffine && coordinates !== usual) {
    throw new RangeError("coordinates must be 'affine' for multidouble and on a Montgomery curve");
  }
  if (kind !== 'integers') {
    const isJacobian = kind === 'weierstrass' && coordinates === 'jacobian';
    return { group, formulas: isJacobian ? 'jacobian' : kind, words: wordsFor(p) };
  }
  if (order) return { group, formulas: 'cyclic', words: wordsFor(order) };
  return { group, formulas: kind, words: integerWords(setting, base as bigint) };
}
