// Base64 and hex for keys. These are our own because a key may be secret: a digit's value comes from
// arithmetic, where the platform would use a table or a branch.
import type { Bytes } from '../runtime/bytes.js';

const MAX_HEX_LENGTH = 2 ** 20; // that of a key file

/** All ones if least <= value <= most, and else zero. */
function within(value: number, least: number, most: number): number {
  return ((least - 1 - value) & (value - most - 1)) >> 31;
}

/** -1 for a character in neither base64 alphabet. */
function base64Value(code: number): number {
  return (
    (within(code, 0x41, 0x5a) & (code - 0x40)) + // A to Z
    (within(code, 0x61, 0x7a) & (code - 0x46)) + // a to z
    (within(code, 0x30, 0x39) & (code + 5)) + // 0 to 9
    ((within(code, 0x2b, 0x2b) | within(code, 0x2d, 0x2d)) & 63) + // + or -
    ((within(code, 0x2f, 0x2f) | within(code, 0x5f, 0x5f)) & 64) - // / or _
    1
  );
}

/** -1 for a character that is not a hex digit. */
function hexValue(code: number): number {
  const lower = code | 0x20;
  return (
    (within(code, 0x30, 0x39) & (code - 0x2f)) + (within(lower, 0x61, 0x66) & (lower - 0x56)) - 1
  );
}

function decode(
  text: string,
  digitBits: number,
  valueOf: (code: number) => number,
): Bytes | undefined {
  const bytes = new Uint8Array((text.length * digitBits) >> 3);
  let [length, pending, pendingBits] = [0, 0, 0];
  let isPadding = false;
  for (let i = 0; i < text.length; i++) {
    const value = valueOf(text.charCodeAt(i));
    // This branch shows only where the digits are, which is public.
    if (value >= 0 && !isPadding) {
      pending = ((pending << digitBits) | value) & 0xffff;
      pendingBits += digitBits;
      if (pendingBits >= 8) bytes[length++] = pending >> (pendingBits -= 8);
    } else if (text[i] === '=' && digitBits === 6) {
      isPadding = true;
    } else if (text[i]!.trim()) {
      pendingBits = digitBits;
      break;
    }
  }
  // A whole digit left over means that one is missing or that a stray character was met.
  const result = pendingBits < digitBits ? bytes.slice(0, length) : undefined;
  bytes.fill(0);
  return result;
}

function encode(bytes: Uint8Array, digitBits: number, codeOf: (value: number) => number): string {
  const codes = new Uint8Array(Math.ceil((8 * bytes.length) / digitBits));
  for (let i = 0, bit = 0; i < codes.length; i++, bit += digitBits) {
    const pair = (bytes[bit >> 3]! << 8) | (bytes[(bit >> 3) + 1] ?? 0);
    codes[i] = codeOf((pair >> (16 - digitBits - (bit & 7))) & ((1 << digitBits) - 1));
  }
  const text: string = Reflect.apply(String.fromCharCode, undefined, codes);
  codes.fill(0);
  return text;
}

function base64Code(value: number, code62: number, code63: number): number {
  return (
    (within(value, 0, 25) & (value + 0x41)) |
    (within(value, 26, 51) & (value + 0x47)) |
    (within(value, 52, 61) & (value - 4)) |
    (within(value, 62, 62) & code62) |
    (within(value, 63, 63) & code63)
  );
}

/** Takes either alphabet, with or without padding, and skips white space. */
export function keyFromBase64(text: string): Bytes | undefined {
  return decode(text, 6, base64Value);
}

/** Takes either case, with or without 0x, and skips white space. */
export function keyFromHex(text: string): Bytes | undefined {
  if (text.length > MAX_HEX_LENGTH) return undefined;
  return decode(text.replace(/^\s*0x/i, ''), 4, hexValue);
}

export function keyToBase64(bytes: Uint8Array): string {
  const digits = encode(bytes, 6, (value) => base64Code(value, 0x2b, 0x2f));
  return digits + '='.repeat(-digits.length & 3);
}

export function keyToBase64Url(bytes: Uint8Array): string {
  return encode(bytes, 6, (value) => base64Code(value, 0x2d, 0x5f));
}

export function keyToHex(bytes: Uint8Array): string {
  return encode(bytes, 4, (value) => value + 0x30 + (within(value, 10, 15) & 0x27));
}
