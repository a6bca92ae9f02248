// Conversions between bytes, hex and bigint.
import { wrongType } from './check.js';
import { decodeHex } from './decode-hex.js';

/** What the library returns: a fresh array that owns its buffer. */
export type Bytes = Uint8Array<ArrayBuffer>;

let hexPairs: string[] | undefined;

/** For public bytes only: each indexes a table. Node 20 and 22 have no `toHex`. */
export function bytesToHexUnsafe(bytes: Uint8Array): string {
  hexPairs ??= Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));
  let hex = '';
  for (let i = 0; i < bytes.length; i++) hex += hexPairs[bytes[i]!];
  return hex;
}

// Far more than any point, signature or digest has.
const MAX_HEX_DIGITS = 1024;

export function hexToBytes(hex: unknown, name = 'hex'): Bytes {
  if (typeof hex !== 'string') throw wrongType(name, 'a string', hex);
  if (hex.length > MAX_HEX_DIGITS)
    throw new RangeError(`${name} must be at most ${MAX_HEX_DIGITS} digits, got ${hex.length}`);
  if (hex.length % 2 || /[^0-9a-f]/i.test(hex)) {
    throw new RangeError(`${name} must be an even number of hex digits, with no 0x`);
  }
  return decodeHex(hex);
}

// Bigints are read and written eight bytes at a time, through this.
const pieceBuffer = /* @__PURE__ */ new ArrayBuffer(8);
const pieceBytes = /* @__PURE__ */ new Uint8Array(pieceBuffer);
const piece = /* @__PURE__ */ new DataView(pieceBuffer);

// Each piece copies the rest of the number, so one of more bytes than this is halved first.
const MAX_UNHALVED_BYTES = 128;
const middleOf = (start: number, end: number): number => end - 8 * Math.ceil((end - start) / 16);

/** Big-endian. It neither branches on a byte nor indexes by one, though the engine's bigints may. */
export function bytesToBigint(bytes: Uint8Array, start = 0, end = bytes.length): bigint {
  if (end - start > MAX_UNHALVED_BYTES) {
    const middle = middleOf(start, end);
    const high = bytesToBigint(bytes, start, middle) << BigInt(8 * (end - middle));
    return high | bytesToBigint(bytes, middle, end);
  }
  let value = 0n;
  for (let stop = start + ((end - start) % 8 || 8); stop <= end; start = stop, stop += 8) {
    for (let i = start; i < stop; i++) pieceBytes[8 - stop + i] = bytes[i]!;
    value = (value << 64n) | piece.getBigUint64(0);
  }
  piece.setFloat64(0, 0);
  return value;
}

/** Writes the number's low bytes from `start` to `end`, big-endian. */
export function writeBigint(bytes: Uint8Array, value: bigint, start: number, end: number): void {
  if (end - start > MAX_UNHALVED_BYTES) {
    const middle = middleOf(start, end);
    writeBigint(bytes, value >> BigInt(8 * (end - middle)), start, middle);
    writeBigint(bytes, BigInt.asUintN(8 * (end - middle), value), middle, end);
    return;
  }
  for (; end > start; end -= 8, value >>= 64n) {
    piece.setBigUint64(0, value);
    for (let i = Math.max(start, end - 8); i < end; i++) bytes[i] = pieceBytes[8 - end + i]!;
  }
  piece.setFloat64(0, 0);
}

export function utf8Bytes(text: string): Bytes {
  return new TextEncoder().encode(text);
}

/** Big-endian, in `length` bytes or else as few as will do. */
export function bigintToBytes(value: bigint, length?: number): Bytes {
  if (length !== undefined && !fitsBits(value, 8 * length))
    throw new RangeError(`the number must be at least 0 and fit in ${length} bytes`);
  const bytes = new Uint8Array(length ?? Math.max(1, byteLength(value)));
  writeBigint(bytes, value, 0, bytes.length);
  return bytes;
}

export function bitLength(value: bigint): number {
  const hex = value.toString(16);
  return 4 * (hex.length - 1) + 32 - Math.clz32(Number.parseInt(hex[0]!, 16));
}

/** Whether 0 <= value < 2^bits, in a time that does not grow with a longer value. */
export function fitsBits(value: bigint, bits: number): boolean {
  return value >= 0n && BigInt.asUintN(bits, value) === value;
}

export function byteLength(value: bigint): number {
  return Math.ceil(bitLength(value) / 8);
}

/** A copy, which `slice` is not for a Buffer. */
export function copyBytes(bytes: Uint8Array): Bytes {
  return new Uint8Array(bytes);
}

export function reversed(bytes: Uint8Array): Bytes {
  return copyBytes(bytes).reverse();
}

export function concatBytes(...parts: readonly Uint8Array[]): Bytes {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** For public bytes only: it stops at the first difference. */
export function equalBytesUnsafe(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

/** Reads every byte, so it may be given a secret. */
export function isZero(bytes: Uint8Array, start = 0, end = bytes.length): boolean {
  let bits = 0;
  for (let i = start; i < end; i++) bits |= bytes[i]!;
  return bits === 0;
}

/** Runs `use` on a copy of a secret, and then wipes that copy. */
export function thenWipe<B extends Uint8Array, T>(secret: B, use: (secret: B) => T): T {
  try {
    return use(secret);
  } finally {
    secret.fill(0);
  }
}
