// Remembers what importKey has checked, so that publishing the key takes no curve arithmetic.
import { copyBytes, equalBytesUnsafe, type Bytes } from '../runtime/bytes.js';
import type { CheckedKey, Key } from './key.js';
import type { KeyParts } from './parts.js';

// By the key's secret half, or else its public half. The entries hold no secret.
const imported = new WeakMap<Uint8Array, { algorithm: string; publicKey: Bytes; point: Bytes }>();

/** Gives the key its own copy of the secret, for the caller of `importKey` to keep. */
export function handOver({ key, point }: CheckedKey): Key {
  if (key.secretKey) key.secretKey = copyBytes(key.secretKey);
  const { algorithm, publicKey } = key;
  key.publicKey = copyBytes(publicKey);
  // A DSA key is valid only beside its parameters, which could be changed.
  if (algorithm !== 'dsa')
    imported.set(key.secretKey ?? key.publicKey, { algorithm, publicKey, point });
  return key;
}

/** The point of an imported key, if its public half is still the one that was checked. */
export function importedPoint({ algorithm, secretKey, publicKeys }: KeyParts): Bytes | undefined {
  const [publicKey] = publicKeys;
  if (!publicKey) return undefined;
  const known = imported.get(secretKey ?? publicKey);
  const isSame = known?.algorithm === algorithm && equalBytesUnsafe(known.publicKey, publicKey);
  return isSame ? known.point : undefined;
}
