// Ed25519 (RFC 8032), with the interface of noble-curves.
import { asGroup, type Group } from '../backend/group.js';
import { invalidElement } from '../backend/invalid.js';
import { decompress, secretKeyHalves, verifyWithoutCofactor } from '../backend/ed25519.js';
import { SCHNORR_KEY_BYTES as SIZE, type SchnorrSettings } from '../backend/schnorr.js';
import {
  blindedEdwards,
  type EdwardsCurve,
  type EdwardsPoint,
  type EdwardsPointClass,
} from '../points/edwards.js';
import { scalarsOf, type Scalars } from '../points/scalars.js';
import { bytesToBigint, copyBytes, reversed, thenWipe, type Bytes } from '../runtime/bytes.js';
import { checkBoolean, checkBytes, isBytes } from '../runtime/check.js';
import { optionRules, type Algorithm } from './algorithm.js';
import { hardenable } from './harden.js';
import { schnorrAlgorithm } from './schnorr-algorithm.js';
import { randomSeedKey } from './secret-keys.js';
import { sharedCalls } from './shared-calls.js';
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

export interface EddsaSignOptions {
  /** Must be empty: Ed25519ctx is another scheme. */
  context?: Uint8Array;
}

export interface EddsaVerifyOptions extends EddsaSignOptions {
  /**
   * `true` accepts encodings that are not canonical, and keys of small order, under which anyone can
   * sign. It is for networks whose nodes must agree with ZIP-215. Default: `false`.
   */
  zip215?: boolean;
  /**
   * `false` checks the equation without the factor of 8, as OpenSSL and tweetnacl do. That refuses a
   * few signatures that no honest signer makes, and gains nothing from a batch or a verifier's table.
   * Default: `true`.
   */
  cofactor?: boolean;
}

export interface ExtendedPublicKey {
  head: Bytes;
  prefix: Bytes;
  scalar: bigint;
  point: EdwardsPoint;
  pointBytes: Bytes;
}

export interface Eddsa extends Group<EdwardsPoint> {
  /**
   * A random key pair, or the one that a seed of `lengths.seed` bytes gives.
   * @example const { secretKey, publicKey } = ed25519.keygen();
   */
  keygen(seed?: Uint8Array): KeyPair;
  /**
   * The public key of a 32-byte secret key, which is a seed.
   * @example const publicKey = ed25519.getPublicKey(secretKey);
   */
  getPublicKey(secretKey: Uint8Array): Bytes;
  /**
   * For each key, what `getPublicKey` gives.
   * @example const publicKeys = ed25519.getPublicKeys([secretKey, otherSecretKey]);
   */
  getPublicKeys(secretKeys: readonly Uint8Array[]): Bytes[];
  /**
   * Signs a message of any length. One key and message always give the same 64 bytes.
   * @example const signature = ed25519.sign(message, secretKey);
   */
  sign(message: Uint8Array, secretKey: Uint8Array, options?: EddsaSignOptions): Bytes;
  /**
   * Whether the signature is valid. A wrong type or a wrong length throws.
   * @example ed25519.verify(signature, message, publicKey); // true
   */
  verify(
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Uint8Array,
    options?: EddsaVerifyOptions,
  ): boolean;
  /**
   * Holds a copy of the key for many signatures, until `dispose()` wipes it.
   * @example
   * const signer = ed25519.createSigner(secretKey);
   * const signature = signer.sign(message);
   */
  createSigner(
    secretKey: Uint8Array,
    options?: SignerOptions & EddsaSignOptions,
  ): Signer<EddsaSignOptions>;
  /**
   * For each item, what `verify` gives.
   * @example ed25519.verifyBatch([{ signature, message, publicKey }]); // [true]
   */
  verifyBatch(items: readonly BatchItem[], options?: EddsaVerifyOptions): boolean[];
  /**
   * Builds a table of one public key, to verify many of its signatures sooner.
   * @example
   * const verifier = ed25519.createVerifier(publicKey);
   * verifier.verify(signature, message); // true
   */
  createVerifier(
    publicKey: Uint8Array,
    options?: VerifierOptions & EddsaVerifyOptions,
  ): Verifier<EddsaVerifyOptions>;
  /**
   * The class of edwards25519's points.
   * @example ed25519.Point.fromBytes(publicKey).isTorsionFree(); // true
   */
  readonly Point: EdwardsPointClass;
  readonly scalars: Scalars;
  readonly lengths: Readonly<{
    secretKey: number;
    publicKey: number;
    signature: number;
    seed: number;
  }>;
  readonly utils: Readonly<{
    /**
     * What RFC 8032 derives from a secret key. `head`, `prefix` and `scalar` are secrets.
     * @example ed25519.utils.getExtendedPublicKey(secretKey).pointBytes; // publicKey
     */
    getExtendedPublicKey(secretKey: Uint8Array): ExtendedPublicKey;
    /**
     * A random secret key, or the one that a seed of `lengths.seed` bytes gives.
     * @example const secretKey = ed25519.utils.randomSecretKey();
     */
    randomSecretKey(seed?: Uint8Array): Bytes;
    /**
     * Whether this is 32 bytes, as any such are a key.
     * @example ed25519.utils.isValidSecretKey(secretKey); // true
     */
    isValidSecretKey(secretKey: Uint8Array): boolean;
    /**
     * Whether `verify` can accept a signature under this key. With `zip215`, as in noble-curves,
     * whether it encodes a point at all, and for `false` does so canonically.
     * @example ed25519.utils.isValidPublicKey(publicKey); // true
     */
    isValidPublicKey(publicKey: Uint8Array, zip215?: boolean): boolean;
    /**
     * The X25519 public key that matches an Ed25519 one.
     * @example const exchangeKey = ed25519.utils.toMontgomery(publicKey);
     */
    toMontgomery(publicKey: Uint8Array): Bytes;
    /**
     * The X25519 secret key that matches an Ed25519 one.
     * @example
     * const secret = ed25519.utils.toMontgomerySecret(secretKey);
     * x25519.getPublicKey(secret); // ed25519.utils.toMontgomery(publicKey)
     */
    toMontgomerySecret(secretKey: Uint8Array): Bytes;
  }>;
}

function checkSecretKey(secretKey: unknown, name: string): Uint8Array {
  if (isBytes(secretKey) && secretKey.length === 2 * SIZE) {
    throw new RangeError(
      `${name} must be 32 bytes, got 64. If this is a seed and then its public key, as libsodium and ` +
        'Solana keep them, pass the first 32 bytes',
    );
  }
  return checkBytes(secretKey, name, SIZE);
}

interface Settings extends SchnorrSettings {
  readonly cofactor: boolean;
}

function readOptions(
  { context, zip215, cofactor }: EddsaVerifyOptions,
  defaults: Settings,
): Settings {
  if (context !== undefined && checkBytes(context, 'context').length)
    throw new RangeError('context must be empty: Ed25519ctx and Ed25519ph are not supported');
  return {
    auxiliary: undefined,
    zip215: checkBoolean(zip215, 'zip215', defaults.zip215),
    cofactor: checkBoolean(cofactor, 'cofactor', defaults.cofactor),
  };
}

/** The key as x then y, if it is valid without ZIP-215 too. */
function strictKey({ backend }: EdwardsCurve, key: Uint8Array): Bytes | undefined {
  const encoded = decompress(backend, key, false);
  return encoded && !backend.decode(encoded).isSmallOrder() ? encoded : undefined;
}

/** Tables and merged sums both work modulo the order, so they serve only with the cofactor. */
function algorithmOn(curve: EdwardsCurve): Algorithm<Settings> {
  const { backend } = curve;
  const usual = schnorrAlgorithm(backend, {
    checkSecretKey,
    checkSecretKeyAndRange: checkSecretKey,
    decodePublicKey: (key) => strictKey(curve, key),
  });
  return {
    ...usual,
    verify: (generator, key, signed, settings) =>
      settings.cofactor
        ? usual.verify(generator, key, signed, settings)
        : verifyWithoutCofactor(
            backend,
            generator,
            { ...signed, publicKey: key.bytes },
            settings.zip215,
          ),
    verifyTogether: (generator, items, settings) =>
      settings.cofactor
        ? usual.verifyTogether(generator, items, settings)
        : items.map((item) => verifyWithoutCofactor(backend, generator, item, settings.zip215)),
  };
}

export function eddsa(plain: EdwardsCurve): Eddsa {
  const { backend } = plain;
  const algorithm = algorithmOn(plain);
  const rules = optionRules<EddsaVerifyOptions, Settings>(
    ['context', 'zip215', 'cofactor'],
    { auxiliary: undefined, zip215: false, cofactor: true },
    readOptions,
  );
  const verifying = new Verifying(algorithm, rules);

  function schemeOn(curve: EdwardsCurve, verifiesItself: boolean): Eddsa {
    const { Point, generator } = curve;
    const signing = new Signing(algorithm, rules, generator, verifiesItself);
    const scheme: Omit<Eddsa, keyof Group<unknown>> = {
      ...sharedCalls(signing, verifying, randomSeedKey),
      createVerifier(publicKey, options) {
        const bytes = copyBytes(checkBytes(publicKey, 'publicKey', SIZE));
        const base = strictKey(plain, bytes);
        if (!base && !decompress(backend, bytes, true)) throw invalidElement(backend, 'publicKey');
        return verifying.createVerifier(bytes, base, options);
      },
      Point,
      scalars: scalarsOf(backend),
      lengths: Object.freeze({ secretKey: SIZE, publicKey: SIZE, signature: 2 * SIZE, seed: SIZE }),
      utils: Object.freeze({
        getExtendedPublicKey(secretKey: Uint8Array): ExtendedPublicKey {
          const pointBytes = signing.getPublicKey(secretKey);
          const [head, prefix] = secretKeyHalves(backend, secretKey, 2) as [Bytes, Bytes];
          const scalar = thenWipe(reversed(head), bytesToBigint) % Point.Fn.ORDER;
          return { head, prefix, scalar, point: Point.fromBytes(pointBytes), pointBytes };
        },
        randomSecretKey: randomSeedKey,
        isValidSecretKey: (key: Uint8Array) => isBytes(key) && key.length === SIZE,
        isValidPublicKey(publicKey: Uint8Array, zip215?: boolean) {
          // `Array.filter` passes an index.
          const isAsked = zip215 !== undefined && typeof zip215 !== 'number';
          if (isAsked) checkBoolean(zip215, 'zip215');
          if (!isBytes(publicKey) || publicKey.length !== SIZE) return false;
          return Boolean(
            isAsked ? decompress(backend, publicKey, zip215) : strictKey(plain, publicKey),
          );
        },
        toMontgomery(publicKey: Uint8Array): Bytes {
          const { y } = Point.fromBytes(publicKey);
          if (y === 1n) throw new RangeError('publicKey must not be the identity');
          return Point.Fp.toBytes(Point.Fp.div(1n + y, 1n - y));
        },
        toMontgomerySecret: (secretKey: Uint8Array) =>
          secretKeyHalves(backend, checkSecretKey(secretKey, 'secretKey'), 1)[0]!,
      }),
    };
    return hardenable(asGroup(scheme, backend), (verifies) =>
      schemeOn(blindedEdwards(curve), verifies),
    );
  }
  return schemeOn(plain, false);
}
