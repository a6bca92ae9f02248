// Diffie-Hellman in a subgroup of prime order q, with the checks of NIST SP 800-56A.
import type { ModpBackend } from '../backend/backend.js';
import { invalidScalar } from '../backend/invalid.js';
import { multiply } from '../backend/operations.js';
import { requirePrimes } from '../backend/primality.js';
import { isBelowOrder } from '../backend/scalars.js';
import { bitLength, byteLength, isZero, type Bytes } from '../runtime/bytes.js';
import { checkBytes } from '../runtime/check.js';
import { hasCode } from '../runtime/errors.js';
import { refuseOptions } from '../runtime/options.js';
import { randomBytes } from '../runtime/random.js';
import { CachedTable, hiddenTables } from '../tables/cache.js';
import { planOwn } from '../tables/plan.js';
import { scalarsOf } from './scalars.js';

/** It needs g and q. The first call on a group of your own tests that p and q are prime. */
export interface DiffieHellman {
  /**
   * A random key pair. If p = 2q + 1 the secret key is short, as RFC 7919 allows.
   * @example const { secretKey, publicKey } = ffdhe2048.keygen();
   */
  keygen(): { secretKey: Bytes; publicKey: Bytes };
  /**
   * g^x, big-endian and as wide as p. The secret key x is big-endian, from 1 to q - 1.
   * @example ffdhe2048.getPublicKey(Uint8Array.of(10)); // ffdhe2048.toBytes(1024n)
   */
  getPublicKey(secretKey: Uint8Array): Bytes;
  /**
   * The peer's key to the power of ours, as wide as p. It throws unless the peer's key has order q.
   * Derive keys from the result with a KDF, such as HKDF.
   * @example
   * const [ours, theirs] = [ffdhe2048.keygen(), ffdhe2048.keygen()];
   * const shared = ffdhe2048.getSharedSecret(ours.secretKey, theirs.publicKey);
   */
  getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array): Bytes;
}

// [bits of p up to, bits of a secret], from RFC 7919, appendix A. The last is twice the strength
// that NIST SP 800-57 gives 15,360 bits.
const SHORT_SECRETS = [
  [2048, 225],
  [3072, 275],
  [4096, 325],
  [6144, 375],
  [8192, 400],
  [Infinity, 512],
] as const;

/** The length of a new secret key. */
function secretBytesOf(p: bigint, q: bigint): number {
  const [, bits] = SHORT_SECRETS.find(([size]) => bitLength(p) <= size)!;
  return Math.min(byteLength(q), p === 2n * q + 1n ? Math.ceil(bits / 8) : Infinity);
}

class Exchange {
  readonly #backend: ModpBackend;
  readonly #generator: Uint8Array;
  readonly #orderBits: number;
  readonly #orderBytes: number;
  readonly #secretBytes: number;
  /** The generator's, by the width of the secrets that they serve. */
  readonly #tables = new Map<number, CachedTable>();

  constructor(backend: ModpBackend) {
    const { modulus, order, generator } = backend;
    if (!order || !generator || backend.isIdentity(generator))
      throw new RangeError('Diffie-Hellman needs a group with q, and with a g other than 1');
    requirePrimes(backend);
    this.#backend = backend;
    this.#generator = generator;
    this.#orderBits = bitLength(order);
    this.#orderBytes = byteLength(order);
    this.#secretBytes = secretBytesOf(modulus, order);
  }

  /** A short key is 0 less than once in 2^232, and `publicKey` would then refuse it. */
  randomSecretKey(): Bytes {
    const isShort = this.#secretBytes < this.#orderBytes;
    return isShort ? randomBytes(this.#secretBytes) : scalarsOf(this.#backend).random();
  }

  /**
   * Checks a secret key, and returns the width that its powers take. That is never less than a new
   * key's, so a key that has lost its leading zeros does not show it.
   */
  #checkedWidth(secretKey: Uint8Array): number {
    const { length } = checkBytes(secretKey, 'secretKey');
    if (length > this.#orderBytes)
      throw new RangeError(`secretKey must be at most ${this.#orderBytes} bytes, got ${length}`);
    const isInRange = length < this.#orderBytes || isBelowOrder(this.#backend, secretKey);
    if (!isInRange || isZero(secretKey)) throw invalidScalar(this.#backend, 'secretKey');
    return Math.min(this.#orderBits, 8 * Math.max(length, this.#secretBytes));
  }

  #tableFor(scalarBits: number): CachedTable {
    const table =
      this.#tables.get(scalarBits) ??
      new CachedTable(hiddenTables, () => planOwn(this.#backend, this.#generator, { scalarBits }));
    this.#tables.set(scalarBits, table);
    return table;
  }

  publicKey(secretKey: Uint8Array): Bytes {
    const bits = this.#checkedWidth(secretKey);
    const table = this.#tableFor(bits);
    try {
      const fromTable = table.getIfEarned()?.multiply([secretKey], true)[0];
      return fromTable ?? multiply(this.#backend, this.#generator, secretKey, bits);
    } catch (error) {
      if (hasCode(error, 'MEMORY_FAULT')) table.drop();
      throw error;
    }
  }

  /** The subgroup's order is prime, so each of its members but 1 generates it. */
  sharedSecret(
    secretKey: Uint8Array,
    publicKey: Uint8Array,
    isMember: (encoded: Uint8Array) => boolean,
  ): Bytes {
    const bits = this.#checkedWidth(secretKey);
    // A copy, so that what is checked is what is used.
    const peer = this.#backend.encode(checkBytes(publicKey, 'publicKey'), 'publicKey');
    if (this.#backend.isIdentity(peer) || !isMember(peer))
      throw new RangeError('publicKey must be a number y with 1 < y < p and y^q = 1');
    return multiply(this.#backend, peer, secretKey, bits);
  }
}

/** It does no work until one of its calls is made. */
export function diffieHellman(
  backend: ModpBackend,
  isMember: (encoded: Uint8Array) => boolean,
): DiffieHellman {
  let exchange: Exchange | undefined;
  const checked = (): Exchange => (exchange ??= new Exchange(backend));
  return {
    keygen(extra?: unknown) {
      refuseOptions(extra, 'keygen', 'for a secret key of your own, call getPublicKey');
      const secretKey = checked().randomSecretKey();
      return { secretKey, publicKey: checked().publicKey(secretKey) };
    },
    getPublicKey(secretKey, extra?: unknown) {
      refuseOptions(extra, 'getPublicKey');
      return checked().publicKey(secretKey);
    },
    getSharedSecret(secretKey, publicKey, extra?: unknown) {
      refuseOptions(extra, 'getSharedSecret');
      return checked().sharedSecret(secretKey, publicKey, isMember);
    },
  };
}
