// Inverses and powers modulo a curve's p or n, for public bigints.
import { bigintToBytes, bytesToBigint } from '../runtime/bytes.js';
import type { CurveBackend } from './backend.js';

/** The long operations of a field, for a number and an exponent from 1 to its order less one. */
export interface FieldKernels {
  invert(a: bigint): bigint;
  power(a: bigint, exponent: bigint): bigint;
}

export function fieldKernels(backend: CurveBackend, modulus: 'p' | 'n'): FieldKernels {
  const size = backend.elementBytes / 2;
  const isScalar = Number(modulus === 'n');
  const compute = (a: bigint, exponent?: bigint): bigint =>
    backend.run((frame) => {
      const value = frame.put(bigintToBytes(a, size));
      if (exponent === undefined) frame.wasm.field_invert(isScalar, value);
      else
        frame.wasm.field_power_vartime(isScalar, value, frame.put(bigintToBytes(exponent, size)));
      return bytesToBigint(frame.take(value, size));
    });
  return { invert: compute, power: compute };
}
