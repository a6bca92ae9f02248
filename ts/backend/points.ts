// Sums of a curve's points in the module's working form, with no inversion. All is constant time.
import type { PointExports, Pointer, Status } from '../runtime/boundary.js';
import type { Bytes } from '../runtime/bytes.js';
import { succeeded, type Frame, type Runner } from '../runtime/frame.js';
import type { CurveBackend } from './backend.js';
import { invalidElement } from './invalid.js';
import { inChunks } from './chunks.js';

/** A point that gains its working form the first time that it is needed. */
export interface Operand {
  working: Uint8Array | undefined;
  /** To x then y. It is called only while there is no working form. */
  encode(): Uint8Array;
}

/** Gives 0 for a point that is not on the curve. */
function tryPut(frame: Frame<PointExports>, operand: Operand): Pointer {
  if (operand.working) return frame.put(operand.working);
  const size = frame.wasm.point_bytes();
  const pointer = frame.reserve(size);
  if (!succeeded(frame.wasm.point_decode(pointer, frame.put(operand.encode())))) return 0;
  operand.working = frame.take(pointer, size);
  return pointer;
}

function put(backend: CurveBackend, frame: Frame<PointExports>, operand: Operand): Pointer {
  const pointer = tryPut(frame, operand);
  if (!pointer) throw invalidElement(backend, 'each operand');
  return pointer;
}

/** a + b, or a - b. */
export function addPoints(
  backend: CurveBackend,
  a: Operand,
  b: Operand,
  subtracts: boolean,
): Uint8Array {
  return backend.run((frame) => {
    const sum = put(backend, frame, a);
    const addend = put(backend, frame, b);
    if (subtracts) frame.wasm.point_negate(addend);
    frame.wasm.point_add(sum, addend);
    return frame.take(sum, a.working!.length);
  });
}

export function mapPoint(
  backend: CurveBackend,
  operation: 'point_double' | 'point_negate',
  a: Operand,
): Uint8Array {
  return backend.run((frame) => {
    const result = put(backend, frame, a);
    frame.wasm[operation](result);
    return frame.take(result, a.working!.length);
  });
}

/** From x then y to those of the negative, whether or not they are on the curve. */
export function negateEncoded(backend: CurveBackend, encoded: Uint8Array): Bytes {
  return backend.run((frame) => {
    const point = frame.put(encoded);
    frame.wasm.encoded_negate(point);
    return frame.take(point, encoded.length);
  });
}

type Comparison<E> = (wasm: E, a: Pointer, b: Pointer) => Status;

/** False if either is not on the curve. */
export function comparePoints<E extends PointExports>(
  run: Runner<E>,
  a: Operand,
  b: Operand,
  compare: Comparison<E>,
): boolean {
  return run((frame) => {
    const [left, right] = [tryPut(frame, a), tryPut(frame, b)];
    return left !== 0 && right !== 0 && succeeded(compare(frame.wasm, left, right));
  });
}

export function arePointsEqual({ run }: CurveBackend, a: Operand, b: Operand): boolean {
  return comparePoints(run, a, b, (wasm, left, right) => wasm.point_check_equal(left, right));
}

export function isIdentityPoint(backend: CurveBackend, a: Operand): boolean {
  return backend.run((frame) => succeeded(frame.wasm.point_check_identity(put(backend, frame, a))));
}

/** From working forms to x then y. Each piece shares one inversion. */
export function encodePoints(backend: CurveBackend, points: readonly Uint8Array[]): Bytes[] {
  return inChunks(points, (chunk) =>
    backend.run((frame) => {
      const out = frame.reserve(chunk.length * backend.elementBytes);
      succeeded(frame.wasm.points_encode(out, frame.putAll(chunk, chunk[0]!.length), chunk.length));
      return frame.takeAll(out, chunk.length, backend.elementBytes);
    }),
  );
}
