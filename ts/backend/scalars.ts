// Constant-time arithmetic modulo a group's order, which must be odd and at least 3. Operands are
// big-endian and as wide as the order.
import { MAX_REDUCED_BYTES } from '../runtime/boundary.js';
import type { Bytes } from '../runtime/bytes.js';
import { succeeded } from '../runtime/frame.js';
import type { Backend } from './backend.js';

export function isBelowOrder(backend: Backend, a: Uint8Array): boolean {
  return backend.run((frame) => succeeded(frame.wasm.scalar_check(frame.put(a))));
}

/** Nothing unless both are below the order. */
export function combineScalars(
  backend: Backend,
  operation: 'scalar_add' | 'scalar_subtract' | 'scalar_multiply',
  a: Uint8Array,
  b: Uint8Array,
): Bytes | undefined {
  return backend.run((frame) => {
    const result = frame.put(a);
    const status = frame.wasm[operation](result, frame.put(b));
    return succeeded(status) ? frame.take(result, a.length) : undefined;
  });
}

/** Nothing unless `a` is below the order, and shares no factor with it. */
export function invertScalar(backend: Backend, a: Uint8Array): Bytes | undefined {
  return backend.run((frame) => {
    const result = frame.put(a);
    return succeeded(frame.wasm.scalar_invert(result)) ? frame.take(result, a.length) : undefined;
  });
}

/** To `size` bytes, the order's. It goes in pieces, so that it works in a full heap. */
export function reduceScalar(backend: Backend, bytes: Uint8Array, size: number): Bytes {
  const { length } = bytes;
  const most = MAX_REDUCED_BYTES - size;
  return backend.run((frame) => {
    // What has been reduced so far stands before each later piece, as its high bytes.
    const residue = frame.reserve(size + Math.min(length, most));
    for (let start = 0; start === 0 || start < length; start += most) {
      const count = Math.min(most, length - start);
      const piece = count === length ? bytes : bytes.subarray(start, start + count);
      const input = frame.writeFirst(residue + size, piece, count);
      const high = start ? size : 0;
      succeeded(frame.wasm.scalar_reduce(residue, input - high, high + count));
    }
    return frame.take(residue, size);
  });
}
