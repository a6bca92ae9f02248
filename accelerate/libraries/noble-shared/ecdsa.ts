// ECDSA, entered after the library has read its arguments. So each version keeps its own formats,
// defaults and errors, and only the arithmetic and the nonce's derivation are splitbase's.
import type { Ecdsa } from 'splitbase/secp256k1.js';
import { INVALID_VALUE, isBytes, type Refusal } from '../../runtime/patch.js';
import type { Affine } from './bridge.js';

export interface Signed {
  r: bigint;
  s: bigint;
  recovery: number;
}

/** The numbers side by side after a prefix, each as wide as the curve's. */
function pack({ Point: { Fp } }: Ecdsa, prefix: number[], ...numbers: bigint[]): Uint8Array {
  const bytes = new Uint8Array(prefix.length + numbers.length * Fp.BYTES);
  bytes.set(prefix);
  numbers.forEach((number, i) => bytes.set(Fp.toBytes(number), prefix.length + i * Fp.BYTES));
  return bytes;
}

function unpack({ Point: { Fp } }: Ecdsa, prefixed: Uint8Array): [bigint, bigint] {
  const numberAt = (start: number): bigint =>
    Fp.fromBytes(prefixed.subarray(start, start + Fp.BYTES));
  return [numberAt(1), numberAt(1 + Fp.BYTES)];
}

/** A digest whose leftmost bits are `h`. Only on P-521 are there others. */
function digestOf({ Point: { Fn } }: Ecdsa, h: bigint): Uint8Array {
  const spareBits = 8 * Fn.BYTES - Fn.BITS;
  if (!spareBits) return Fn.toBytes(h);
  const bytes = Fn.toBytes(h);
  return bytes.map((byte, i) => (byte << spareBits) | ((bytes[i + 1] ?? 0) >> (8 - spareBits)));
}

/** `seed` is that of RFC 6979: the key, the reduced digest, and any extra entropy. */
export function signFromSeed(twin: Ecdsa, seed: Uint8Array, lowS: unknown): Signed {
  const { Fn } = twin.Point;
  const [key, h, extra] = [0, 1, 2].map((i) =>
    seed.subarray(i * Fn.BYTES, i < 2 ? (i + 1) * Fn.BYTES : undefined),
  ) as [Uint8Array, Uint8Array, Uint8Array];
  const signature = twin.sign(Fn.BITS % 8 ? digestOf(twin, Fn.fromBytes(h)) : h, key, {
    prehash: false,
    lowS: Boolean(lowS),
    format: 'recovered',
    extraEntropy: extra.length > 0 && extra,
  });
  const [r, s] = unpack(twin, signature);
  return { r, s, recovery: signature[0]! };
}

/** The library has checked the ranges of r and s, that the key is on the curve, and for a high s. */
export function verifyParsed(twin: Ecdsa, r: bigint, s: bigint, h: bigint, key: Affine): boolean {
  const publicKey = pack(twin, [4], key.x, key.y);
  const options = { prehash: false, lowS: false };
  return twin.verify(pack(twin, [], r, s), digestOf(twin, h), publicKey, options);
}

export function recoverParsed(twin: Ecdsa, signed: Signed, h: bigint): Affine | Refusal {
  const signature = pack(twin, [signed.recovery], signed.r, signed.s);
  const [key] = twin.recoverPublicKeys([{ signature, message: digestOf(twin, h) }], {
    prehash: false,
    isCompressed: false,
  });
  if (!isBytes(key)) return INVALID_VALUE;
  const [x, y] = unpack(twin, key);
  return { x, y };
}
