// BIP-340 Schnorr signatures on secp256k1, with the interface of noble-curves.
import type { Secp256k1Backend } from '../backend/backend.js';
import { asGroup, type Group } from '../backend/group.js';
import { hashParts } from '../backend/hash.js';
import { SCHNORR_KEY_BYTES as SIZE, type SchnorrSettings } from '../backend/schnorr.js';
import { fromSec1, readSec1 } from '../backend/sec1.js';
import { checkCoordinate, decodePoint } from '../points/point.js';
import {
  blindedWeierstrass,
  type WeierstrassCurve,
  type WeierstrassPoint,
  type WeierstrassPointClass,
} from '../points/weierstrass.js';
import { scalarsOf, type Scalars } from '../points/scalars.js';
import { utf8Bytes, concatBytes, copyBytes, type Bytes } from '../runtime/bytes.js';
import { checkBytes, wrongType } from '../runtime/check.js';
import { optionRules, type OptionRules } from './algorithm.js';
import { hardenable } from './harden.js';
import { schnorrAlgorithm } from './schnorr-algorithm.js';
import { SecretKeys } from './secret-keys.js';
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

export interface Schnorr extends Group<WeierstrassPoint> {
  /**
   * A random key pair, or the one that a seed of `lengths.seed` bytes gives.
   * @example const { secretKey, publicKey } = schnorr.keygen();
   */
  keygen(seed?: Uint8Array): KeyPair;
  /**
   * The public key, which is an x coordinate of 32 bytes.
   * @example const publicKey = schnorr.getPublicKey(secretKey);
   */
  getPublicKey(secretKey: Uint8Array): Bytes;
  /**
   * For each key, what `getPublicKey` gives.
   * @example const publicKeys = schnorr.getPublicKeys([secretKey, otherSecretKey]);
   */
  getPublicKeys(secretKeys: readonly Uint8Array[]): Bytes[];
  /**
   * Signs a message of any length. `auxRand` is 32 bytes, random by default.
   * @example const signature = schnorr.sign(message, secretKey);
   */
  sign(message: Uint8Array, secretKey: Uint8Array, auxRand?: Uint8Array): Bytes;
  /**
   * Whether the signature is valid. A wrong type or a wrong length throws.
   * @example schnorr.verify(signature, message, publicKey); // true
   */
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean;
  /**
   * Holds a copy of the key for many signatures, until `dispose()` wipes it. The signer's methods
   * take `auxRand` after the message.
   * @example
   * const signer = schnorr.createSigner(secretKey);
   * const signature = signer.sign(message);
   */
  createSigner(secretKey: Uint8Array, options?: SignerOptions): Signer<Uint8Array>;
  /**
   * For each item, what `verify` gives.
   * @example schnorr.verifyBatch([{ signature, message, publicKey }]); // [true]
   */
  verifyBatch(items: readonly BatchItem[]): boolean[];
  /**
   * Builds a table of one public key, to verify many of its signatures sooner.
   * @example
   * const verifier = schnorr.createVerifier(publicKey);
   * verifier.verify(signature, message); // true
   */
  createVerifier(publicKey: Uint8Array, options?: VerifierOptions): Verifier<never>;
  /**
   * The class of secp256k1's points.
   * @example schnorr.Point.BASE.equals(secp256k1.Point.BASE); // true
   */
  readonly Point: WeierstrassPointClass;
  readonly scalars: Scalars;
  readonly lengths: Readonly<{
    secretKey: number;
    publicKey: number;
    publicKeyHasPrefix: false;
    signature: number;
    seed: number;
  }>;
  readonly utils: Readonly<{
    /**
     * A random secret key, or the one that a seed of `lengths.seed` bytes gives.
     * @example const secretKey = schnorr.utils.randomSecretKey();
     */
    randomSecretKey(seed?: Uint8Array): Bytes;
    /**
     * BIP-340's SHA-256 of the messages, end to end, under an ASCII tag.
     * @example const tweak = schnorr.utils.taggedHash('TapTweak', publicKey);
     */
    taggedHash(tag: string, ...messages: Uint8Array[]): Bytes;
    /**
     * The point with this x and an even y. It throws if there is none.
     * @example schnorr.utils.lift_x(1n).hasEvenY(); // true
     */
    lift_x(x: bigint): WeierstrassPoint;
    /**
     * A point's x coordinate, in 32 bytes.
     * @example schnorr.utils.pointToBytes(schnorr.Point.BASE.multiply(secretKey)); // publicKey
     */
    pointToBytes(point: Pick<WeierstrassPoint, 'toBytes'>): Bytes;
  }>;
}

export type Secp256k1Curve = WeierstrassCurve<Secp256k1Backend<WeierstrassPoint>>;

const MAX_TAG_LENGTH = 65536;

/** An x coordinate alone stands for the point whose y is even. */
const withEvenY = (x: Uint8Array): Bytes => concatBytes(Uint8Array.of(2), x);

function checkTag(tag: unknown): Bytes {
  if (typeof tag !== 'string') throw wrongType('tag', 'a string', tag);
  if (tag.length > MAX_TAG_LENGTH)
    throw new RangeError(`tag must be at most ${MAX_TAG_LENGTH} characters`);
  if (/\P{ASCII}/u.test(tag)) throw new RangeError('tag must be ASCII');
  return utf8Bytes(tag);
}

const DEFAULTS: SchnorrSettings = { auxiliary: 'random', zip215: false };

export function bip340(plain: Secp256k1Curve): Schnorr {
  const { backend } = plain;
  const keys = new SecretKeys(backend);
  const algorithm = schnorrAlgorithm(backend, {
    checkSecretKey: keys.checkLength,
    checkSecretKeyAndRange: keys.check,
    decodePublicKey: (key) => readSec1(backend, withEvenY(key)),
  });
  const noOptions = optionRules<object, SchnorrSettings>([], DEFAULTS, () => DEFAULTS);
  // Signing takes `auxRand` where the other schemes take options.
  const signingRules: OptionRules<Uint8Array, SchnorrSettings> = {
    ...noOptions,
    read: (auxRand) =>
      auxRand === undefined
        ? DEFAULTS
        : { auxiliary: checkBytes(auxRand, 'auxRand', SIZE), zip215: false },
  };
  const verifying = new Verifying(algorithm, noOptions);

  function schemeOn(curve: Secp256k1Curve, verifiesItself: boolean): Schnorr {
    const { Point, generator } = curve;
    const signing = new Signing(algorithm, signingRules, generator, verifiesItself);
    const scheme: Omit<Schnorr, keyof Group<unknown>> = {
      ...sharedCalls(signing, verifying, keys.random),
      createVerifier(publicKey, options) {
        const bytes = copyBytes(checkBytes(publicKey, 'publicKey', SIZE));
        const base = fromSec1(backend, withEvenY(bytes), 'publicKey');
        return verifying.createVerifier(bytes, base, options);
      },
      Point,
      scalars: scalarsOf(backend),
      lengths: Object.freeze({
        secretKey: SIZE,
        publicKey: SIZE,
        publicKeyHasPrefix: false,
        signature: 2 * SIZE,
        seed: keys.seedBytes,
      }),
      utils: Object.freeze({
        randomSecretKey: keys.random,
        taggedHash(tag: string, ...messages: Uint8Array[]) {
          const tagHash = hashParts(backend, SIZE, [checkTag(tag)]);
          return hashParts(backend, SIZE, [
            tagHash,
            tagHash,
            ...messages.map((message) => checkBytes(message, 'message')),
          ]);
        },
        lift_x(x: bigint) {
          const bytes = Point.Fp.toBytes(checkCoordinate(Point.Fp, x, 'x', 1n));
          return decodePoint(Point, fromSec1(backend, withEvenY(bytes), 'x'));
        },
        pointToBytes(point: Pick<WeierstrassPoint, 'toBytes'>) {
          if (typeof point?.toBytes !== 'function') throw wrongType('point', 'a Point', point);
          return point.toBytes(true).slice(1);
        },
      }),
    };
    return hardenable(asGroup(scheme, backend), (verifies) =>
      schemeOn(blindedWeierstrass(curve), verifies),
    );
  }
  return schemeOn(plain, false);
}
