// Seeded randomness, so that a failure repeats, and the conversions and arithmetic that tests share.
import { createHash } from 'node:crypto';

export const hex = (bytes) => Buffer.from(bytes).toString('hex');
export const fromHex = (text) => new Uint8Array(Buffer.from(text, 'hex'));
export const utf8 = (text) => new TextEncoder().encode(text);
export const toBigint = (bytes) => BigInt(`0x0${hex(bytes)}`);
export const toBytes = (value, length) => fromHex(value.toString(16).padStart(2 * length, '0'));
/** In 32 bytes, as Ed25519 and X25519 write numbers. */
export const littleEndian = (value) => toBytes(value, 32).reverse();
export const base64 = (data) => Buffer.from(data).toString('base64');
export const mod = (value, modulus) => ((value % modulus) + modulus) % modulus;
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const bitsOf = (value) => value.toString(2).length;

export function seeded(seed) {
  let counter = 0;
  const bytes = (length) =>
    new Uint8Array(
      createHash('shake128', { outputLength: length }).update(`${seed}/${counter++}`).digest(),
    );
  const below = (bound) => toBigint(bytes(Math.ceil(bitsOf(bound) / 8) + 8)) % bound;
  const integer = (bound) => Number(below(BigInt(bound)));
  const keys = (scheme) => scheme.keygen(bytes(scheme.lengths.seed));
  return { bytes, below, integer, keys, pick: (items) => items[integer(items.length)] };
}

/** Square-and-multiply on BigInt: the oracle for powers. */
export function modPow(base, exponent, modulus) {
  let power = 1n;
  for (const bit of exponent.toString(2)) {
    power = (power * power) % modulus;
    if (bit === '1') power = (power * base) % modulus;
  }
  return power;
}
