// Table-free operations on encoded elements, for every group.
import { bigintToBytes, bitLength, fitsBits, type Bytes } from '../runtime/bytes.js';
import { checkAttached, isBytes, wrongType } from '../runtime/check.js';
import {
  MAX_SCALAR_BITS,
  MAX_SUM_TERMS,
  type GeneratorExports,
  type Pointer,
  type Status,
} from '../runtime/boundary.js';
import { succeeded, type Frame } from '../runtime/frame.js';
import type { Backend } from './backend.js';
import { invalidElement } from './invalid.js';
import { eachPiece } from './chunks.js';
import { putBlindingRandom } from './blinding-random.js';

export { MAX_SCALAR_BITS };

/** A bigint, or big-endian bytes. Only bytes are handled in constant time. */
export type Scalar = bigint | Uint8Array;

/** Checks that a scalar is below 2^bits. Bytes come back as a view, never as a copy. */
export function checkScalar(value: unknown, name: string, bits: number): Uint8Array {
  const size = Math.ceil(bits / 8);
  if (typeof value === 'bigint') {
    if (fitsBits(value, bits)) return bigintToBytes(value, size);
  } else if (isBytes(value)) {
    const extra = checkAttached(value, name).length - size;
    if (extra < 0) return value;
    let overflow = bits % 8 && value[extra]! >> (bits % 8);
    for (let i = 0; i < extra; i++) {
      overflow |= value[i]!;
      // Only bytes that are longer than any scalar are refused before their end.
      if (i >= MAX_SCALAR_BITS / 8 && overflow) break;
    }
    if (!overflow) return extra ? value.subarray(extra) : value;
  } else {
    throw wrongType(name, 'a bigint or a Uint8Array', value);
  }
  throw new RangeError(`${name} must be at least 0 and below 2^${bits}`);
}

/** Lays checked scalars end to end, each padded to the width of `bits`. */
export function putScalars(
  frame: Frame<GeneratorExports>,
  scalars: readonly Uint8Array[],
  bits: number,
): Pointer {
  const size = Math.ceil(bits / 8);
  const start = frame.reserve(size * scalars.length);
  scalars.forEach((scalar, i) => {
    const padding = size - scalar.length;
    if (padding) frame.write(start + i * size, new Uint8Array(padding));
    frame.write(start + i * size + padding, scalar);
  });
  return start;
}

function compute(
  backend: Backend,
  name: string,
  body: (frame: Frame<GeneratorExports>, out: Pointer) => Status,
): Bytes {
  return backend.run((frame) => {
    const out = frame.reserve(backend.elementBytes);
    if (!succeeded(body(frame, out))) throw invalidElement(backend, name);
    return frame.take(out, backend.elementBytes);
  });
}

export function isElement(backend: Backend, a: Uint8Array): boolean {
  return backend.run((frame) => succeeded(frame.wasm.element_check(frame.put(a))));
}

/** Constant time. */
export function add(backend: Backend, a: Uint8Array, b: Uint8Array): Bytes {
  return compute(backend, 'each operand', (frame, out) =>
    frame.wasm.add(out, frame.put(a), frame.put(b)),
  );
}

/** Constant time in a checked scalar. Blinding needs a curve, and a scalar as wide as its order. */
export function multiply(
  backend: Backend,
  base: Uint8Array,
  scalar: Uint8Array,
  bits: number,
  isBlinded = false,
): Bytes {
  return compute(backend, 'the base', (frame, out) =>
    frame.wasm.multiply(
      out,
      frame.put(base),
      putScalars(frame, [scalar], bits),
      bits,
      isBlinded ? putBlindingRandom(frame, 0) : 0,
    ),
  );
}

/** The sum of at most MAX_SUM_TERMS multiples, for scalars that are public and not negative. */
export function sumUnsafe(
  backend: Backend,
  bases: readonly Uint8Array[],
  scalars: readonly bigint[],
): Bytes {
  const bits = Math.max(
    1,
    bitLength(scalars.reduce((most, scalar) => (scalar > most ? scalar : most))),
  );
  const encoded = scalars.map((scalar) => bigintToBytes(scalar, Math.ceil(bits / 8)));
  return compute(backend, bases.length > 2 ? 'each base' : 'the base', (frame, out) => {
    const elements = frame.putAll(bases, backend.elementBytes);
    return frame.wasm.sum_vartime(
      out,
      elements,
      putScalars(frame, encoded, bits),
      bits,
      bases.length,
    );
  });
}

// Modulo p an element takes kilobytes, and so may an exponent.
const MAX_TERMS_MODULO_P = 512;

/** The same for one term or more, without limit. It asks for each term when its piece is due. */
export function sumManyUnsafe(
  backend: Backend,
  count: number,
  termAt: (index: number) => readonly [base: Uint8Array, scalar: bigint],
): Bytes {
  let total: Bytes | undefined;
  const most = backend.isMultiplicative ? MAX_TERMS_MODULO_P : MAX_SUM_TERMS;
  eachPiece(count, most, (start, end) => {
    const terms = Array.from({ length: end - start }, (_, i) => termAt(start + i));
    const sum = sumUnsafe(
      backend,
      terms.map(([base]) => base),
      terms.map(([, scalar]) => scalar),
    );
    total = total ? add(backend, total, sum) : sum;
  });
  return total!;
}

/** Whether the element's order divides the group's. */
export function isInSubgroup(backend: Backend, a: Uint8Array): boolean {
  if (backend.isPrimeOrder) return true;
  return (
    backend.order !== undefined && backend.isIdentity(sumUnsafe(backend, [a], [backend.order]))
  );
}
