// The `Signature` class: r and s as bigints, for converting between formats.
import type { Backend } from '../backend/backend.js';
import { invalidScalar } from '../backend/invalid.js';
import {
  byteLength,
  bytesToBigint,
  bytesToHexUnsafe,
  concatBytes,
  hexToBytes,
  writeBigint,
  type Bytes,
} from '../runtime/bytes.js';
import { checkBigint, checkBytes, checkChoice, checkInteger } from '../runtime/check.js';
import { compactToDer, derToCompact } from './der.js';
import type { SignatureFormat } from './dsa-options.js';

export interface Signature<Format = SignatureFormat> {
  readonly r: bigint;
  readonly s: bigint;
  readonly recovery?: number;
  /**
   * Whether s is more than half of the order.
   * @example p256.Signature.fromBytes(signature).hasHighS(); // false
   */
  hasHighS(): boolean;
  /**
   * The signature in a format, by default r and s side by side.
   * @example const der = p256.Signature.fromBytes(signature).toBytes('der');
   */
  toBytes(format?: Format): Bytes;
  /**
   * What `toBytes` gives, as hex.
   * @example new p256.Signature(1n, 2n).toHex('der'); // '3006020101020102'
   */
  toHex(format?: Format): string;
}

export interface SignatureClass<S, Format = SignatureFormat> {
  new (r: bigint, s: bigint, recovery?: number): S;
  /**
   * Reads a signature, by default r and s side by side. It throws unless both are in range.
   * @example const { r, s } = p256.Signature.fromBytes(signature);
   */
  fromBytes(bytes: Uint8Array, format?: Format): S;
  /**
   * The same as `fromBytes`, from hex with no 0x.
   * @example p256.Signature.fromHex('3006020101020102', 'der').s; // 2n
   */
  fromHex(hex: string, format?: Format): S;
}

/** `size` is the bytes in r or s. DER has no fixed length. */
export function checkSignatureLength(
  value: unknown,
  name: string,
  size: number,
  format: SignatureFormat,
): Uint8Array {
  return checkBytes(
    value,
    name,
    format === 'der' ? undefined : 2 * size + +(format === 'recovered'),
  );
}

/** A subclass may add methods, but no fields: instances are frozen. */
export function signatureClass(
  backend: Backend,
  formats: readonly SignatureFormat[],
): SignatureClass<Signature> {
  const order = backend.order!;
  const size = byteLength(order);
  const checkFormat = (format: unknown = 'compact'): SignatureFormat =>
    checkChoice(format, 'format', formats);

  function checkPart(value: bigint, name: string): bigint {
    if (checkBigint(value, name) < 1n || value >= order) throw invalidScalar(backend, name);
    return value;
  }

  return class Signature {
    readonly r: bigint;
    readonly s: bigint;
    readonly recovery: number | undefined;

    constructor(r: bigint, s: bigint, recovery?: number) {
      this.r = checkPart(r, 'r');
      this.s = checkPart(s, 's');
      this.recovery =
        recovery === undefined || recovery === null
          ? undefined
          : checkInteger(recovery, 'recovery', 0, 3);
      Object.freeze(this);
    }

    static fromBytes(bytes: Uint8Array, format?: SignatureFormat): Signature {
      const checked = checkSignatureLength(bytes, 'bytes', size, checkFormat(format));
      const compact = format === 'der' ? derToCompact(checked, size) : checked.subarray(-2 * size);
      if (!compact) throw new RangeError('bytes must be a signature in strict DER');
      const [r, s] = [bytesToBigint(compact, 0, size), bytesToBigint(compact, size)];
      return new Signature(r, s, format === 'recovered' ? checked[0] : undefined);
    }

    static fromHex(hex: string, format?: SignatureFormat): Signature {
      return Signature.fromBytes(hexToBytes(hex), format);
    }

    hasHighS(): boolean {
      return this.s > order >> 1n;
    }

    toBytes(format?: SignatureFormat): Bytes {
      const compact = new Uint8Array(2 * size);
      writeBigint(compact, this.r, 0, size);
      writeBigint(compact, this.s, size, 2 * size);
      if (checkFormat(format) === 'compact') return compact;
      if (format === 'der') return compactToDer(compact);
      if (this.recovery === undefined)
        throw new RangeError('the signature must have a recovery id');
      return concatBytes(Uint8Array.of(this.recovery), compact);
    }

    toHex(format?: SignatureFormat): string {
      return bytesToHexUnsafe(this.toBytes(format));
    }
  };
}
