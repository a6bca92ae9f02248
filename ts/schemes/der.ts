// The strict DER form of a signature: SEQUENCE { INTEGER r, INTEGER s }, below 256 bytes long.
import { equalBytesUnsafe, type Bytes } from '../runtime/bytes.js';

const SEQUENCE = 0x30;
const INTEGER = 0x02;
const ONE_LENGTH_BYTE = 0x81;

/** Where the number's digits start, and how many bytes DER gives them: a top bit needs a 0 first. */
function measure(compact: Uint8Array, start: number, end: number): [first: number, length: number] {
  let first = start;
  while (first < end - 1 && compact[first] === 0) first++;
  return [first, end - first + (compact[first]! >> 7)];
}

export function compactToDer(compact: Uint8Array): Bytes {
  const size = compact.length / 2;
  const [r, s] = [measure(compact, 0, size), measure(compact, size, 2 * size)];
  const contentBytes = 4 + r[1] + s[1];
  const header =
    contentBytes < 0x80 ? [SEQUENCE, contentBytes] : [SEQUENCE, ONE_LENGTH_BYTE, contentBytes];
  const der = new Uint8Array(header.length + contentBytes);
  let at = 0;
  for (const byte of header) der[at++] = byte;
  for (const [first, length] of [r, s]) {
    der[at++] = INTEGER;
    der[at++] = length;
    const padding = compact[first]! >> 7;
    for (let i = padding; i < length; i++) der[at + i] = compact[first + i - padding]!;
    at += length;
  }
  return der;
}

/** Returns nothing unless this is the one DER form of two numbers of at most `size` bytes. */
export function derToCompact(der: Uint8Array, size: number): Bytes | undefined {
  const compact = new Uint8Array(2 * size);
  let at = der[1] === ONE_LENGTH_BYTE ? 3 : 2;
  for (const end of [size, 2 * size]) {
    const length = der[at + 1] ?? 0;
    const content = der.subarray(at + 2, at + 2 + length);
    const digits = content[0] === 0 ? content.subarray(1) : content;
    if (digits.length > size) return undefined;
    compact.set(digits, end - digits.length);
    at += 2 + length;
  }
  // Reading loosely and comparing with the encoding leaves no rule of DER to forget.
  return equalBytesUnsafe(compactToDer(compact), der) ? compact : undefined;
}
