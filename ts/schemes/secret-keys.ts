// Secret keys that are numbers from 1 to the order less 1, as in ECDSA, DSA and BIP-340.
import type { DsaBackend } from '../backend/backend.js';
import { invalidScalar } from '../backend/invalid.js';
import { isSecretKey, secretKeyFromSeed } from '../backend/dsa.js';
import { byteLength, copyBytes, type Bytes } from '../runtime/bytes.js';
import { checkBytes, isBytes } from '../runtime/check.js';
import { refuseOptions } from '../runtime/options.js';
import { withSeed } from '../runtime/random.js';

export class SecretKeys {
  /** The bytes in a key, which r and s share. */
  readonly size: number;
  readonly seedBytes: number;
  readonly #backend: DsaBackend;

  constructor(backend: DsaBackend) {
    this.#backend = backend;
    this.size = byteLength(backend.order!);
    this.seedBytes = Math.max(16, Math.ceil(1.5 * this.size));
  }

  readonly isValid = (key: unknown): boolean =>
    isBytes(key) && key.length === this.size && isSecretKey(this.#backend, key);

  readonly checkLength = (key: unknown, name: string): Uint8Array =>
    checkBytes(key, name, this.size);

  readonly check = (key: unknown, name: string): Uint8Array => {
    const checked = this.checkLength(key, name);
    if (!isSecretKey(this.#backend, checked)) throw invalidScalar(this.#backend, name);
    return checked;
  };

  readonly random = (seed?: Uint8Array, extra?: unknown): Bytes => {
    refuseOptions(extra, 'making a key');
    return withSeed(seed, this.seedBytes, (bytes) => secretKeyFromSeed(this.#backend, bytes));
  };
}

/** For Ed25519 and X25519, where any 32 bytes are a key. */
export function randomSeedKey(seed?: Uint8Array, extra?: unknown): Bytes {
  refuseOptions(extra, 'making a key');
  return withSeed(seed, 32, copyBytes);
}
