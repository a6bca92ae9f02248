// `scalars`: the numbers modulo a group's order, as bytes.
import type { Backend } from '../backend/backend.js';
import { combineScalars, invertScalar, isBelowOrder, reduceScalar } from '../backend/scalars.js';
import { byteLength, isZero, thenWipe, type Bytes } from '../runtime/bytes.js';
import { checkBytes } from '../runtime/check.js';
import { refuseOptions } from '../runtime/options.js';
import { randomBytes } from '../runtime/random.js';

/**
 * Constant-time arithmetic modulo the group's order. A scalar is big-endian on every curve, exactly
 * as wide as the order, and below it. Each call returns a fresh array.
 *
 * @example
 * const { add, multiply } = p256.scalars;
 * const response = add(nonce, multiply(challenge, secret));
 */
export interface Scalars {
  /**
   * a + b, modulo the order.
   *
   * @example const sum = p256.scalars.add(a, b);
   */
  add(a: Uint8Array, b: Uint8Array): Bytes;
  /**
   * a - b, modulo the order.
   *
   * @example const difference = p256.scalars.subtract(a, b);
   */
  subtract(a: Uint8Array, b: Uint8Array): Bytes;
  /**
   * a b, modulo the order.
   *
   * @example const product = p256.scalars.multiply(a, b);
   */
  multiply(a: Uint8Array, b: Uint8Array): Bytes;
  /**
   * -a, modulo the order.
   *
   * @example const opposite = p256.scalars.negate(a);
   */
  negate(a: Uint8Array): Bytes;
  /**
   * Throws for 0, and for any other number that shares a factor with the order.
   *
   * @example const inverse = p256.scalars.invert(a);
   */
  invert(a: Uint8Array): Bytes;
  /**
   * Makes a scalar from a big-endian number of 0 bytes to 1 MiB. Its time depends on the length.
   *
   * @example const challenge = p256.scalars.reduce(sha512(transcript));
   */
  reduce(bytes: Uint8Array): Bytes;
  /**
   * A uniform scalar other than 0, from `crypto.getRandomValues`.
   *
   * @example const nonce = p256.scalars.random();
   */
  random(): Bytes;
}

// Reducing this many bytes more than the order has leaves a bias below 2^-128.
const SPARE_RANDOM_BYTES = 16;
const MAX_REDUCED_BYTES = 2 ** 20;

/** For a group that has an order. */
export function scalarsOf(backend: Backend): Scalars {
  const order = backend.order!;
  const size = byteLength(order);
  const isSupported = order > 1n && order % 2n === 1n;

  function check(value: unknown, name: string, length?: number): Uint8Array {
    if (!isSupported) throw new RangeError('scalars needs a group whose q is odd and at least 3');
    return checkBytes(value, name, length);
  }

  function refuse(name: string): never {
    const bound = backend.isMultiplicative ? 'q' : 'n';
    throw new RangeError(`${name} must be below ${bound}; scalars.reduce takes any number`);
  }

  const binary =
    (operation: Parameters<typeof combineScalars>[1]) =>
    (a: Uint8Array, b: Uint8Array): Bytes =>
      combineScalars(backend, operation, check(a, 'a', size), check(b, 'b', size)) ??
      refuse(isBelowOrder(backend, a) ? 'b' : 'a');
  const zero = new Uint8Array(size);

  function reduce(bytes: Uint8Array, extra?: unknown): Bytes {
    refuseOptions(extra, 'scalars.reduce', 'its bytes are big-endian');
    if (check(bytes, 'bytes').length > MAX_REDUCED_BYTES) {
      throw new RangeError(`bytes must be at most ${MAX_REDUCED_BYTES} bytes, got ${bytes.length}`);
    }
    return reduceScalar(backend, bytes, size);
  }

  return Object.freeze({
    add: binary('scalar_add'),
    subtract: binary('scalar_subtract'),
    multiply: binary('scalar_multiply'),
    negate: (a) =>
      combineScalars(backend, 'scalar_subtract', zero, check(a, 'a', size)) ?? refuse('a'),
    invert(a) {
      const inverse = invertScalar(backend, check(a, 'a', size));
      if (inverse) return inverse;
      if (!isBelowOrder(backend, a)) refuse('a');
      throw new RangeError('a must be invertible: not 0, and with no factor of the order');
    },
    reduce,
    random(extra?: unknown) {
      refuseOptions(extra, 'scalars.random');
      // A draw that is thrown away says nothing of the next. Only a toy group ever draws twice.
      for (;;) {
        const scalar = thenWipe(randomBytes(size + SPARE_RANDOM_BYTES), reduce);
        if (!isZero(scalar)) return scalar;
      }
    },
  } satisfies Scalars);
}
