import { bytesToHexUnsafe } from '../../runtime/bytes.js';
import { secp256k1 } from '../../secp256k1.js';

type Hex = `0x${string}`;

export function toHex(bytes: Uint8Array): Hex {
  return `0x${bytesToHexUnsafe(bytes)}`;
}

export function signDigest(
  digest: Uint8Array,
  secretKey: Uint8Array,
): { r: Hex; s: Hex; yParity: 0 | 1 } {
  const signature = secp256k1.sign(digest, secretKey, { prehash: false, format: 'recovered' });
  return {
    r: toHex(signature.subarray(1, 33)),
    s: toHex(signature.subarray(33)),
    yParity: (signature[0]! & 1) as 0 | 1,
  };
}
