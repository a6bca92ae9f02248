// tiny-secp256k1's arguments, and arithmetic on them that uses no bigint.
import type { Secp256k1Backend } from '../../backend/backend.js';
import { backendOf } from '../../backend/group.js';
import { add } from '../../backend/operations.js';
import { fromSec1, toSec1 } from '../../backend/sec1.js';
import { withoutHybridPrefix } from '../../keys/hybrid.js';
import { concatBytes, isZero, thenWipe, type Bytes } from '../../runtime/bytes.js';
import { checkBytes, wrongType } from '../../runtime/check.js';
import { secp256k1 } from '../../secp256k1.js';
import { generatorOf } from '../../tables/generator.js';

export const SIZE = 32;

export const backend = /* @__PURE__ */ backendOf(secp256k1) as Secp256k1Backend;

export function checkPrivate(value: unknown): Uint8Array {
  const key = checkBytes(value, 'privateKey', SIZE);
  if (!secp256k1.utils.isValidSecretKey(key))
    throw new RangeError('privateKey must be a number from 1 to n - 1');
  return key;
}

export function checkBelowOrder(value: unknown, name: string): Uint8Array {
  const scalar = checkBytes(value, name, SIZE);
  if (!secp256k1.utils.isValidSecretKey(scalar) && !isZero(scalar)) {
    throw new RangeError(`${name} must be a number from 0 to n - 1`);
  }
  return scalar;
}

/** tiny-secp256k1 takes any value as a flag. An object, though, is options that would be ignored. */
export function readFlag(value: unknown, name: string): boolean {
  if (typeof value === 'object' && value) throw wrongType(name, 'true or false', value);
  return Boolean(value);
}

/** An x coordinate alone stands for the point whose y is even. */
export function withEvenY(x: unknown, name = 'point'): Bytes {
  return concatBytes(Uint8Array.of(2), checkBytes(x, name, SIZE));
}

/** Checks a point in SEC 1, and gives its x then y. */
export function readPoint(value: unknown, name = 'point'): Bytes {
  return fromSec1(backend, withoutHybridPrefix(checkBytes(value, name)), name);
}

/**
 * Writes x then y in SEC 1, and wipes them. The identity gives null. If `compressed` is not given,
 * the result is compressed when `like` is.
 */
export function writePoint(
  point: Uint8Array,
  compressed: boolean | undefined,
  like: Uint8Array,
): Bytes | null {
  const isCompressed =
    compressed === undefined ? like.length === 1 + SIZE : readFlag(compressed, 'compressed');
  return thenWipe(point, () => (backend.isIdentity(point) ? null : toSec1(point, isCompressed)));
}

/** point + tweak * G, in constant time. */
export function addTweak(point: Uint8Array, tweak: unknown): Bytes {
  const scalars = [checkBelowOrder(tweak, 'tweak')];
  const [multiple] = generatorOf(backend).use(({ table }) => table.multiply(scalars, true));
  return thenWipe(multiple!, (addend) => add(backend, point, addend));
}
