// What the reader of each format finds, before anything is checked.
import type { DsaParameters } from '../dsa.js';
import { byteLength, bytesToBigint, isZero } from '../runtime/bytes.js';
import type { CurveName } from './curves.js';
import type { KeyMetadata } from './metadata.js';
import type { Temporary } from './temporaries.js';

export interface KeyParts {
  algorithm: CurveName | 'dsa';
  params?: DsaParameters | undefined;
  /** Every public half that the file gives: PKCS#8 has room for two. */
  publicKeys: Uint8Array[];
  /** A view of the file's bytes, so that wiping those wipes it. */
  secretKey?: Uint8Array | undefined;
  /** Whether `secretKey` was written as a number, and so may need `toWidth`. */
  isSecretNumber?: boolean;
  metadata?: KeyMetadata | undefined;
}

/** Reads one copy of a key from a file, and marks for wiping whatever it decodes. */
export type CopyReader = (temporary: Temporary) => KeyParts;

/**
 * Pads a big-endian number whose writer dropped its leading zeros, or trims one given a sign byte.
 * A number too large is left as it is, for the check of its length to refuse. The result is a copy.
 */
export function toWidth(value: Uint8Array, width: number): Uint8Array {
  const extra = Math.max(0, value.length - width);
  const digits = isZero(value, 0, extra) ? value.subarray(extra) : value;
  const padded = new Uint8Array(Math.max(width, digits.length));
  padded.set(digits, padded.length - digits.length);
  return padded;
}

export function dsaParameters(p: Uint8Array, q: Uint8Array, g: Uint8Array): DsaParameters {
  return { p: bytesToBigint(p), q: bytesToBigint(q), g: bytesToBigint(g) };
}

export function dsaParts(p: Uint8Array, q: Uint8Array, g: Uint8Array, y: Uint8Array): KeyParts {
  const params = dsaParameters(p, q, g);
  return { algorithm: 'dsa', params, publicKeys: [toWidth(y, byteLength(params.p))] };
}
