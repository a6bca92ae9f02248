import { keyFromHex } from '../../keys/digits.js';
import { copyBytes, type Bytes } from '../../runtime/bytes.js';
import { checkBytes, isBytes, wrongType } from '../../runtime/check.js';
import { secp256k1 } from '../../secp256k1.js';

/** 32 bytes, or their hex with or without 0x. */
export type SecretKey = string | Uint8Array;

/** A checked copy of a secp256k1 key, so the caller may wipe its own. */
export function readSecretKey(key: SecretKey, name: string): Bytes {
  if (typeof key !== 'string' && !isBytes(key))
    throw wrongType(name, 'a hex string or a Uint8Array', key);
  const bytes =
    typeof key === 'string'
      ? keyFromHex(key)
      : checkBytes(key, name).length === 32
        ? copyBytes(key)
        : undefined;
  if (bytes && secp256k1.utils.isValidSecretKey(bytes)) return bytes;
  bytes?.fill(0);
  const rule = bytes?.length === 32 ? 'a number from 1 to n - 1' : '32 bytes, or 64 hex digits';
  throw new RangeError(`${name} must be ${rule}`);
}
