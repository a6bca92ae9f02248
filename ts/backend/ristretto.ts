// ristretto255 (RFC 9496). An element is held as any of the four Edwards points that stand for it.
// All is constant time.
import type { Ed25519HashModule } from '../runtime/boundary.js';
import { isZero, type Bytes } from '../runtime/bytes.js';
import { succeeded } from '../runtime/frame.js';
import type { EdwardsBackend } from './backend.js';
import { mapUniform, type HashingModule, type Uniform } from './hasher.js';
import { comparePoints, type Operand } from './points.js';

export type RistrettoModule = HashingModule<Ed25519HashModule>;

export const RISTRETTO_BYTES = 32;
export const RISTRETTO_UNIFORM_BYTES = 64;

function convert(
  { run }: RistrettoModule,
  name: 'ristretto_compress' | 'ristretto_decompress',
  input: Uint8Array,
  size: number,
): Bytes | undefined {
  return run((frame) => {
    const out = frame.reserve(size);
    return succeeded(frame.wasm[name](out, frame.put(input))) ? frame.take(out, size) : undefined;
  });
}

/** From x then y to 32 bytes, if the point stands for an element. */
export function compressRistretto(module: RistrettoModule, encoded: Uint8Array): Bytes | undefined {
  return convert(module, 'ristretto_compress', encoded, RISTRETTO_BYTES);
}

/** From 32 bytes to x then y, if they encode an element. */
export function decompressRistretto(module: RistrettoModule, bytes: Uint8Array): Bytes | undefined {
  return convert(module, 'ristretto_decompress', bytes, 2 * RISTRETTO_BYTES);
}

/** To x then y, from RISTRETTO_UNIFORM_BYTES. */
export function uniformToRistretto(module: RistrettoModule, uniform: Uniform): Bytes {
  return mapUniform(module, uniform, 2 * RISTRETTO_BYTES, (wasm, out, input) =>
    wasm.uniform_to_ristretto(out, input),
  );
}

export function areSameElement({ run }: EdwardsBackend, a: Operand, b: Operand): boolean {
  return comparePoints(run, a, b, (wasm, left, right) => wasm.ristretto_check_equal(left, right));
}

/** The identity's four points are those with x = 0 or y = 0. */
export function isRistrettoIdentity(encoded: Uint8Array): boolean {
  const [noX, noY] = [isZero(encoded, 0, RISTRETTO_BYTES), isZero(encoded, RISTRETTO_BYTES)];
  return Boolean(Number(noX) | Number(noY));
}
