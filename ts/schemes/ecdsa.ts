// ECDSA and ECDH on a curve, with the interface of noble-curves.
import { asGroup, type Group } from '../backend/group.js';
import { sharedSecret } from '../backend/ecdh.js';
import { checkSec1Length, fromSec1, readSec1, toSec1 } from '../backend/sec1.js';
import { decodePoint } from '../points/point.js';
import {
  blindedWeierstrass,
  type WeierstrassCurve,
  type WeierstrassPoint,
  type WeierstrassPointClass,
} from '../points/weierstrass.js';
import { scalarsOf, type Scalars } from '../points/scalars.js';
import { copyBytes, hexToBytes, type Bytes } from '../runtime/bytes.js';
import { checkBoolean, isBytes } from '../runtime/check.js';
import { refuseOptions } from '../runtime/options.js';
import { dsaAlgorithm } from './dsa-algorithm.js';
import {
  dsaRules,
  ECDSA,
  type CompressionOption,
  type LowSOption,
  type SignatureFormat,
  type SignOptions,
  type VerifyOptions,
} from './dsa-options.js';
import { hardenable } from './harden.js';
import { hashFunction, type HashFunction } from './hash-function.js';
import { recoverMany, recoverOne } from './recovery.js';
import { SecretKeys } from './secret-keys.js';
import { signatureClass, type Signature, type SignatureClass } from './signature.js';
import { Signing } from './signing.js';
import type {
  BatchItem,
  KeyPair,
  SignedMessage,
  Signer,
  SignerOptions,
  Verifier,
  VerifierOptions,
} from './types.js';
import { Verifying } from './verifying.js';

export type EcdsaSignOptions = SignOptions & LowSOption;
export type EcdsaVerifyOptions = VerifyOptions & LowSOption;

/** `format` can only be 'recovered', and `lowS` is `false` by default. */
export type RecoverManyOptions = EcdsaVerifyOptions & CompressionOption;

export interface EcdsaSignature extends Signature {
  /**
   * A copy with this recovery id, from 0 to 3.
   * @example p256.Signature.fromBytes(signature).addRecoveryBit(1).recovery; // 1
   */
  addRecoveryBit(recovery: number): EcdsaSignature & { readonly recovery: number };
  /**
   * The signer's point, from the hash of the message. It needs a recovery id.
   * @example
   * const bytes = p256.sign(message, secretKey, { format: 'recovered' });
   * const signature = p256.Signature.fromBytes(bytes, 'recovered');
   * signature.recoverPublicKey(p256.hash(message)).toBytes(); // publicKey
   */
  recoverPublicKey(digest: Uint8Array): WeierstrassPoint;
}

export interface Ecdsa extends Group<WeierstrassPoint> {
  /**
   * A random key pair, or the one that a seed of `lengths.seed` bytes gives.
   * @example const { secretKey, publicKey } = p256.keygen();
   */
  keygen(seed?: Uint8Array): KeyPair;
  /**
   * The public key as a SEC 1 point, compressed by default.
   * @example const publicKey = p256.getPublicKey(secretKey);
   */
  getPublicKey(secretKey: Uint8Array, isCompressed?: boolean): Bytes;
  /**
   * For each key, what `getPublicKey` gives.
   * @example const publicKeys = p256.getPublicKeys([secretKey, otherSecretKey]);
   */
  getPublicKeys(secretKeys: readonly Uint8Array[], isCompressed?: boolean): Bytes[];
  /**
   * ECDH. Returns the whole point, whose x coordinate starts at byte 1.
   * @example const shared = p256.getSharedSecret(secretKey, otherPublicKey).slice(1);
   */
  getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array, isCompressed?: boolean): Bytes;
  /**
   * Hashes the message and signs it, with the nonce of RFC 6979. By default s is low, and the
   * result is r and s side by side.
   * @example const signature = p256.sign(message, secretKey);
   */
  sign(message: Uint8Array, secretKey: Uint8Array, options?: EcdsaSignOptions): Bytes;
  /**
   * Whether the signature is valid. A wrong type or a wrong length of signature throws. By default a
   * high s is valid on the NIST curves, and not on secp256k1.
   * @example p256.verify(signature, message, publicKey); // true
   */
  verify(
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Uint8Array,
    options?: EcdsaVerifyOptions,
  ): boolean;
  /**
   * Takes a signature in the 'recovered' format, and returns a compressed key.
   * @example
   * const signature = secp256k1.sign(message, secretKey, { format: 'recovered' });
   * secp256k1.recoverPublicKey(signature, message); // publicKey
   */
  recoverPublicKey(signature: Uint8Array, message: Uint8Array, options?: RecoverManyOptions): Bytes;
  /**
   * For each item, what `recoverPublicKey` gives, or `null` where no key can be recovered.
   * @example
   * const signature = secp256k1.sign(message, secretKey, { format: 'recovered' });
   * secp256k1.recoverPublicKeys([{ signature, message }]); // [publicKey]
   */
  recoverPublicKeys(
    items: readonly SignedMessage[],
    options?: RecoverManyOptions,
  ): (Bytes | null)[];
  /**
   * For each item, what `verify` gives, sooner.
   * @example p256.verifyBatch([{ signature, message, publicKey }]); // [true]
   */
  verifyBatch(items: readonly BatchItem[], options?: EcdsaVerifyOptions): boolean[];
  /**
   * Holds a copy of the key for many signatures, until `dispose()` wipes it.
   * @example
   * const signer = p256.createSigner(secretKey);
   * const signature = signer.sign(message);
   */
  createSigner(
    secretKey: Uint8Array,
    options?: SignerOptions & EcdsaSignOptions,
  ): Signer<EcdsaSignOptions>;
  /**
   * Builds a table of one public key, to verify many of its signatures sooner.
   * @example
   * const verifier = p256.createVerifier(publicKey);
   * verifier.verify(signature, message); // true
   */
  createVerifier(
    publicKey: Uint8Array,
    options?: VerifierOptions & EcdsaVerifyOptions,
  ): Verifier<EcdsaVerifyOptions>;
  /**
   * The class of this curve's points.
   * @example p256.Point.fromBytes(publicKey).is0(); // false
   */
  readonly Point: WeierstrassPointClass;
  readonly scalars: Scalars;
  /**
   * The class of signatures as numbers, for converting between formats.
   * @example const der = p256.Signature.fromBytes(signature).toBytes('der');
   */
  readonly Signature: SignatureClass<EcdsaSignature>;
  /**
   * The default hash function.
   * @example p256.hash(message).length; // 32
   */
  readonly hash: HashFunction;
  readonly lengths: Readonly<{
    secretKey: number;
    publicKey: number;
    publicKeyUncompressed: number;
    publicKeyHasPrefix: true;
    signature: number;
    seed: number;
  }>;
  readonly utils: Readonly<{
    /**
     * Whether these are the bytes of a number from 1 to n - 1, as wide as n.
     * @example p256.utils.isValidSecretKey(new Uint8Array(32)); // false
     */
    isValidSecretKey(secretKey: Uint8Array): boolean;
    /**
     * Whether this is a SEC 1 point on the curve, in either form unless one is asked for.
     * @example p256.utils.isValidPublicKey(publicKey); // true
     */
    isValidPublicKey(publicKey: Uint8Array, isCompressed?: boolean): boolean;
    /**
     * A random secret key, or the one that a seed of `lengths.seed` bytes gives.
     * @example const secretKey = p256.utils.randomSecretKey();
     */
    randomSecretKey(seed?: Uint8Array): Bytes;
  }>;
}

function checkCompression(isCompressed: unknown, extra: unknown): boolean {
  const checked = checkBoolean(isCompressed, 'isCompressed', true);
  refuseOptions(extra, 'this call', 'its last argument is isCompressed');
  return checked;
}

function ecdsaSignatureClass(
  { Point, backend }: WeierstrassCurve,
  recover: (signature: Uint8Array, digest: Uint8Array) => Bytes,
): SignatureClass<EcdsaSignature> {
  const Base = signatureClass(backend, ECDSA.formats);
  return Object.freeze(
    class Signature extends Base {
      static override fromBytes(bytes: Uint8Array, format?: SignatureFormat): Signature {
        const { r, s, recovery } = Base.fromBytes(bytes, format);
        return new Signature(r, s, recovery);
      }

      static override fromHex(hex: string, format?: SignatureFormat): Signature {
        return Signature.fromBytes(hexToBytes(hex), format);
      }

      addRecoveryBit(recovery: number): Signature & { readonly recovery: number } {
        return new Signature(this.r, this.s, recovery) as Signature & { recovery: number };
      }

      recoverPublicKey(digest: Uint8Array): WeierstrassPoint {
        return decodePoint(Point, recover(this.toBytes('recovered'), digest));
      }
    },
  );
}

export interface EcdsaDefaults {
  digestBytes: number;
  /** For verifying. FIPS 186-5 accepts any s, but Bitcoin and Ethereum only a low one. */
  requiresLowS: boolean;
}

export function ecdsa(
  plain: WeierstrassCurve,
  { digestBytes, requiresLowS }: EcdsaDefaults,
): Ecdsa {
  const { backend } = plain;
  const keys = new SecretKeys(backend);
  const { size } = keys;
  const algorithm = dsaAlgorithm(backend, keys, (key) => readSec1(backend, key));
  const signingRules = dsaRules(ECDSA, digestBytes, true);
  const recoveryRules = dsaRules({ ...ECDSA, formats: ['recovered'] }, digestBytes, false);
  const verifying = new Verifying(algorithm, dsaRules(ECDSA, digestBytes, requiresLowS));
  const recoverySettings = (options?: RecoverManyOptions) =>
    recoveryRules.read(options, recoveryRules.defaults);

  function schemeOn(curve: WeierstrassCurve, verifiesItself: boolean): Ecdsa {
    const { Point, generator } = curve;
    const signing = new Signing(algorithm, signingRules, generator, verifiesItself);
    const scheme: Omit<Ecdsa, keyof Group<unknown>> = {
      keygen(seed, extra?: unknown) {
        const secretKey = keys.random(seed, extra);
        return { secretKey, publicKey: signing.getPublicKey(secretKey) };
      },
      getPublicKey: (secretKey, isCompressed, extra?: unknown) =>
        signing.getPublicKey(secretKey, checkCompression(isCompressed, extra)),
      getPublicKeys: (secretKeys, isCompressed, extra?: unknown) =>
        signing.getPublicKeys(secretKeys, checkCompression(isCompressed, extra)),
      getSharedSecret: (secretKey, publicKey, isCompressed, extra?: unknown) =>
        sharedSecret(
          backend,
          keys.checkLength(secretKey, 'secretKey'),
          checkSec1Length(backend, publicKey, 'publicKey'),
          { isCompressed: checkCompression(isCompressed, extra), isBlinded: generator.isBlinded },
        ),
      sign: signing.sign.bind(signing),
      createSigner: signing.createSigner.bind(signing),
      verify: verifying.verify.bind(verifying),
      verifyBatch: verifying.verifyBatch.bind(verifying),
      createVerifier(publicKey, options) {
        const bytes = copyBytes(checkSec1Length(backend, publicKey, 'publicKey'));
        return verifying.createVerifier(bytes, fromSec1(backend, bytes, 'publicKey'), options);
      },
      recoverPublicKey(signature, message, options) {
        const settings = recoverySettings(options);
        return toSec1(recoverOne(algorithm, signature, message, settings), settings.isCompressed);
      },
      recoverPublicKeys: (items, options) =>
        recoverMany(algorithm, items, recoverySettings(options)),
      Point,
      scalars: scalarsOf(backend),
      Signature: ecdsaSignatureClass(curve, (signature, digest) =>
        recoverOne(algorithm, signature, digest, recoverySettings({ prehash: false })),
      ),
      hash: hashFunction(backend, digestBytes),
      lengths: Object.freeze({
        secretKey: size,
        publicKey: 1 + size,
        publicKeyUncompressed: 1 + 2 * size,
        publicKeyHasPrefix: true,
        signature: 2 * size,
        seed: keys.seedBytes,
      }),
      utils: Object.freeze({
        isValidSecretKey: keys.isValid,
        isValidPublicKey(publicKey: Uint8Array, isCompressed?: boolean) {
          if (typeof isCompressed !== 'number') checkBoolean(isCompressed, 'isCompressed', true);
          if (!isBytes(publicKey) || isCompressed === (publicKey.length !== 1 + size)) return false;
          return readSec1(backend, publicKey) !== undefined;
        },
        randomSecretKey: keys.random,
      }),
    };
    return hardenable(asGroup(scheme, backend), (verifies) =>
      schemeOn(blindedWeierstrass(curve), verifies),
    );
  }
  return schemeOn(plain, false);
}
