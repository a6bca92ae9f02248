// X25519 (RFC 7748), with the interface of noble-curves.
import type { EdwardsBackend } from '../backend/backend.js';
import { x25519PublicKey, x25519SharedSecret } from '../backend/ed25519.js';
import type { Bytes } from '../runtime/bytes.js';
import { checkBytes } from '../runtime/check.js';
import { refuseOptions } from '../runtime/options.js';
import { blindedGenerator, type GroupGenerator } from '../tables/generator.js';
import { hardenable } from './harden.js';
import { randomSeedKey } from './secret-keys.js';
import type { KeyPair } from './types.js';

export interface X25519 {
  /**
   * A random key pair, or the one whose secret key is this seed.
   * @example const { secretKey, publicKey } = x25519.keygen();
   */
  keygen(seed?: Uint8Array): KeyPair;
  /**
   * The public key of any 32 bytes.
   * @example const publicKey = x25519.getPublicKey(secretKey);
   */
  getPublicKey(secretKey: Uint8Array): Bytes;
  /**
   * The 32 bytes that both sides agree on. It throws for a public key of small order, with which
   * they would be zero.
   * @example
   * const shared = x25519.getSharedSecret(secretKey, otherPublicKey);
   * x25519.getSharedSecret(otherSecretKey, publicKey); // shared
   */
  getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array): Bytes;
  /**
   * RFC 7748's name for `getPublicKey`.
   * @example x25519.scalarMultBase(secretKey); // publicKey
   */
  scalarMultBase(scalar: Uint8Array): Bytes;
  /**
   * RFC 7748's name for `getSharedSecret`.
   * @example x25519.scalarMult(secretKey, x25519.GuBytes); // publicKey
   */
  scalarMult(scalar: Uint8Array, u: Uint8Array): Bytes;
  /** The generator, u = 9. */
  readonly GuBytes: Bytes;
  readonly lengths: Readonly<{ secretKey: number; publicKey: number; seed: number }>;
  readonly utils: Readonly<{
    /**
     * 32 random bytes, or a copy of the seed.
     * @example const secretKey = x25519.utils.randomSecretKey();
     */
    randomSecretKey(seed?: Uint8Array): Bytes;
  }>;
}

const SIZE = 32;

export function x25519On({
  backend,
  generator,
}: {
  backend: EdwardsBackend;
  generator: GroupGenerator;
}): X25519 {
  function getPublicKey(secretKey: Uint8Array, extra?: unknown): Bytes {
    refuseOptions(extra, 'X25519');
    checkBytes(secretKey, 'secretKey', SIZE);
    return generator.use((base) => x25519PublicKey(backend, base, secretKey));
  }

  function getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array, extra?: unknown): Bytes {
    refuseOptions(extra, 'X25519');
    checkBytes(secretKey, 'secretKey', SIZE);
    checkBytes(publicKey, 'publicKey', SIZE);
    const shared = x25519SharedSecret(backend, secretKey, publicKey, generator.isBlinded);
    if (!shared)
      throw new RangeError('publicKey must not have small order: the secret would be zero');
    return shared;
  }

  const scheme: X25519 = Object.freeze({
    keygen(seed?: Uint8Array, extra?: unknown) {
      const secretKey = randomSeedKey(seed, extra);
      return { secretKey, publicKey: getPublicKey(secretKey) };
    },
    getPublicKey,
    getSharedSecret,
    scalarMultBase: getPublicKey,
    scalarMult: getSharedSecret,
    GuBytes: new Uint8Array(SIZE).fill(9, 0, 1),
    lengths: Object.freeze({ secretKey: SIZE, publicKey: SIZE, seed: SIZE }),
    utils: Object.freeze({ randomSecretKey: randomSeedKey }),
  });
  return hardenable(scheme, () => x25519On({ backend, generator: blindedGenerator(backend) }));
}
