// DSA (FIPS 186-4) with deterministic nonces (RFC 6979). FIPS 186-5 keeps it only for verifying.
import type { ModpBackend } from '../backend/backend.js';
import { asGroup, backendOf, type Group } from '../backend/group.js';
import { type ModpGroup, type ModpSubgroup } from '../points/modp.js';
import { requirePrimes } from '../backend/primality.js';
import { bitLength, bytesToBigint, copyBytes, type Bytes } from '../runtime/bytes.js';
import { checkBoolean, checkBytes, isBytes } from '../runtime/check.js';
import { checkOptions } from '../runtime/options.js';
import { blindedGenerator, generatorOf, type GroupGenerator } from '../tables/generator.js';
import { dsaAlgorithm } from './dsa-algorithm.js';
import { DSA, dsaRules, type SignOptions, type VerifyOptions } from './dsa-options.js';
import { dsaGroup, type DsaParameters } from './dsa-parameters.js';
import { hardenable } from './harden.js';
import { hashFunction, type HashFunction } from './hash-function.js';
import { SecretKeys } from './secret-keys.js';
import { sharedCalls } from './shared-calls.js';
import { signatureClass, type Signature, type SignatureClass } from './signature.js';
import { Signing } from './signing.js';
import type {
  BatchItem,
  KeyPair,
  Signer,
  SignerOptions,
  Verifier,
  VerifierOptions,
} from './types.js';
import { Verifying } from './verifying.js';

export type DsaFormat = 'compact' | 'der';
export type DsaSignOptions = SignOptions<DsaFormat>;
export type DsaVerifyOptions = VerifyOptions<DsaFormat>;

export type { DsaParameters };

export interface DsaOptions {
  /** Tests that p is prime at once, and not only when a secret is first used. Default: `false`. */
  checkPrime?: boolean;
}

export interface Dsa extends Group<bigint> {
  /**
   * A random key pair, or the one that a seed of `lengths.seed` bytes gives.
   * @example const { secretKey, publicKey } = scheme.keygen();
   */
  keygen(seed?: Uint8Array): KeyPair;
  /**
   * g^x modulo p, big-endian and as wide as p.
   * @example const publicKey = scheme.getPublicKey(secretKey);
   */
  getPublicKey(secretKey: Uint8Array): Bytes;
  /**
   * For each key, what `getPublicKey` gives.
   * @example const publicKeys = scheme.getPublicKeys([secretKey, otherSecretKey]);
   */
  getPublicKeys(secretKeys: readonly Uint8Array[]): Bytes[];
  /**
   * Hashes the message and signs it, with the nonce of RFC 6979.
   * @example const signature = scheme.sign(message, secretKey);
   */
  sign(message: Uint8Array, secretKey: Uint8Array, options?: DsaSignOptions): Bytes;
  /**
   * Whether the signature is valid. A wrong type or a wrong length of signature throws.
   * @example scheme.verify(signature, message, publicKey); // true
   */
  verify(
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Uint8Array,
    options?: DsaVerifyOptions,
  ): boolean;
  /**
   * Holds a copy of the key for many signatures, until `dispose()` wipes it.
   * @example
   * const signer = scheme.createSigner(secretKey);
   * const signature = signer.sign(message);
   */
  createSigner(
    secretKey: Uint8Array,
    options?: SignerOptions & DsaSignOptions,
  ): Signer<DsaSignOptions>;
  /**
   * For each item, what `verify` gives.
   * @example scheme.verifyBatch([{ signature, message, publicKey }]); // [true]
   */
  verifyBatch(items: readonly BatchItem[], options?: DsaVerifyOptions): boolean[];
  /**
   * Builds a table of one public key, to verify many of its signatures sooner.
   * @example
   * const verifier = scheme.createVerifier(publicKey);
   * verifier.verify(signature, message); // true
   */
  createVerifier(
    publicKey: Uint8Array,
    options?: VerifierOptions & DsaVerifyOptions,
  ): Verifier<DsaVerifyOptions>;
  readonly group: ModpSubgroup;
  /**
   * The class of signatures as numbers, for converting between formats.
   * @example const der = scheme.Signature.fromBytes(signature).toBytes('der');
   */
  readonly Signature: SignatureClass<Signature<DsaFormat>, DsaFormat>;
  /**
   * The default hash function, which depends on the size of q.
   * @example const digest = scheme.hash(message);
   */
  readonly hash: HashFunction;
  readonly lengths: Readonly<{
    secretKey: number;
    publicKey: number;
    signature: number;
    seed: number;
  }>;
  readonly utils: Readonly<{
    /**
     * Whether these are the bytes of a number from 1 to q - 1, as wide as q.
     * @example scheme.utils.isValidSecretKey(secretKey); // true
     */
    isValidSecretKey(secretKey: Uint8Array): boolean;
    /**
     * Whether these are the bytes, as wide as p, of a y with 1 < y < p and y^q = 1.
     * @example scheme.utils.isValidPublicKey(publicKey); // true
     */
    isValidPublicKey(publicKey: Uint8Array): boolean;
    /**
     * A random secret key, or the one that a seed of `lengths.seed` bytes gives.
     * @example const secretKey = scheme.utils.randomSecretKey();
     */
    randomSecretKey(seed?: Uint8Array): Bytes;
  }>;
}

function isPublicKey(group: ModpGroup, key: unknown): boolean {
  if (!isBytes(key) || key.length !== backendOf(group).elementBytes) return false;
  return bytesToBigint(key) > 1n && group.isMember(key);
}

/**
 * DSA on these domain parameters, which it checks.
 * @example
 * const scheme = dsa({ p, q, g });
 * scheme.verify(signature, message, publicKey); // true
 */
export function dsa(parameters: DsaParameters, options?: DsaOptions): Dsa {
  const checkPrime = checkBoolean(
    checkOptions(options, ['checkPrime']).checkPrime,
    'checkPrime',
    false,
  );
  const group = dsaGroup(parameters);
  const backend = backendOf(group) as ModpBackend;
  if (checkPrime) requirePrimes(backend);
  const orderBits = bitLength(group.q);
  const digestBytes = orderBits <= 256 ? 32 : orderBits <= 384 ? 48 : 64;
  const keys = new SecretKeys(backend);
  const core = dsaAlgorithm(backend, keys, (key) => (isPublicKey(group, key) ? key : undefined));
  // Every secret key passes one of these two checks before it is used.
  const afterPrimes =
    (check: typeof core.checkSecretKey) =>
    (key: unknown, name: string): Uint8Array => {
      requirePrimes(backend);
      return check(key, name);
    };
  const algorithm = {
    ...core,
    checkSecretKey: afterPrimes(core.checkSecretKey),
    checkSecretKeyAndRange: afterPrimes(core.checkSecretKeyAndRange),
  };
  const rules = dsaRules(DSA, digestBytes, false);
  const verifying = new Verifying(algorithm, rules);

  function schemeOn(generator: GroupGenerator, verifiesItself: boolean): Dsa {
    const signing = new Signing(algorithm, rules, generator, verifiesItself);
    const scheme: Omit<Dsa, keyof Group<unknown>> = {
      ...sharedCalls(signing, verifying, keys.random),
      createVerifier(publicKey, verifierOptions) {
        const key = copyBytes(checkBytes(publicKey, 'publicKey', backend.elementBytes));
        if (!isPublicKey(group, key))
          throw new RangeError('publicKey must be a number y with 1 < y < p and y^q = 1');
        return verifying.createVerifier(key, key, verifierOptions);
      },
      group,
      Signature: Object.freeze(signatureClass(backend, DSA.formats)),
      hash: hashFunction(backend, digestBytes),
      lengths: Object.freeze({
        secretKey: keys.size,
        publicKey: backend.elementBytes,
        signature: 2 * keys.size,
        seed: keys.seedBytes,
      }),
      utils: Object.freeze({
        isValidSecretKey: keys.isValid,
        isValidPublicKey: (publicKey: Uint8Array) => isPublicKey(group, publicKey),
        randomSecretKey: keys.random,
      }),
    };
    return hardenable(asGroup(scheme, backend), (verifies) =>
      schemeOn(blindedGenerator(backend), verifies),
    );
  }
  return schemeOn(generatorOf(backend), false);
}
