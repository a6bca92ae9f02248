// A checked key. Every format is read into parts, and the parts are checked here alone.
import { dsa, type DsaParameters } from '../dsa.js';
import { ed25519 } from '../ed25519.js';
import {
  bytesToBigint,
  copyBytes,
  equalBytesUnsafe,
  fitsBits,
  reversed,
  type Bytes,
} from '../runtime/bytes.js';
import { checkBytes } from '../runtime/check.js';
import { SplitbaseError } from '../runtime/errors.js';
import { checkOptions } from '../runtime/options.js';
import { CURVES, isEcdsa, type CurveName } from './curves.js';
import { withoutHybridPrefix } from './hybrid.js';
import type { KeyMetadata } from './metadata.js';
import type { KeyParts } from './parts.js';

export interface CurveKey {
  algorithm: CurveName;
  /** As the curve's `getPublicKey` gives it, so compressed. */
  publicKey: Bytes;
  secretKey?: Bytes;
  params?: undefined;
  /** What the key's JWK said of its name and purpose, if anything. */
  metadata?: KeyMetadata;
}

export interface DsaKey {
  algorithm: 'dsa';
  publicKey: Bytes;
  secretKey?: Bytes;
  params: DsaParameters;
  metadata?: undefined;
}

export type Key = CurveKey | DsaKey;

/** A key with at least one of its halves. An ECDSA public key may be compressed or not. */
export interface KeyInput {
  algorithm: Key['algorithm'];
  publicKey?: Uint8Array | undefined;
  secretKey?: Uint8Array | undefined;
  params?: DsaParameters | undefined;
  metadata?: KeyMetadata | undefined;
}

/** Any other would be lost unseen, such as a `privateKey`, a `passphrase` or a stray `use`. */
export function checkKeyMembers(key: KeyInput): void {
  checkOptions(key, ['algorithm', 'publicKey', 'secretKey', 'params', 'metadata'], 'key');
}

export interface CheckedKey {
  key: Key;
  /** The public key as files hold it, which for ECDSA is uncompressed. */
  point: Bytes;
}

// FIPS 186-4's smallest sizes.
const MIN_DSA_BITS = { p: 1024, q: 160 };

const P25519 = 2n ** 255n - 19n;
const ORDER_8_Y = 2707385501144840649318225287225658788936804267575313519463743609750303402022n;
/** Every point whose order divides 8: by its y on Ed25519, and its u on Curve25519 or its twist. */
const SMALL_ORDER = {
  ed25519: [0n, 1n, P25519 - 1n, ORDER_8_Y, P25519 - ORDER_8_Y],
  x25519: [
    0n,
    1n,
    P25519 - 1n,
    325606250916557431795983626356110631294008115727848805560023387167927233504n,
    39382357235489614581723060781553021112529911719440698176882885853963445705823n,
  ],
};

/** Gives a copy of the public key as files hold it, or throws a RangeError. */
export function checkedPoint(curve: CurveName, publicKey: Uint8Array): Bytes {
  if (isEcdsa(curve)) {
    const { lengths, Point } = CURVES[curve].scheme;
    try {
      return Point.fromBytes(withoutHybridPrefix(publicKey)).toBytes(false);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw new RangeError(
        `publicKey must be a point on ${curve}, in ${lengths.publicKey} or ${lengths.publicKeyUncompressed} bytes`,
      );
    }
  }
  const point = copyBytes(checkBytes(publicKey, 'publicKey', 32));
  const coordinate = BigInt.asUintN(255, bytesToBigint(reversed(point))) % P25519;
  // RFC 7748 takes any 32 bytes as a point.
  const isPoint = curve === 'x25519' || ed25519.utils.isValidPublicKey(point, false);
  // With a point of small order, anyone can forge a signature or work out the shared secret.
  if (isPoint && !SMALL_ORDER[curve].includes(coordinate)) return point;
  throw new RangeError(`publicKey must be a point on ${curve}, and not of small order`);
}

function curvePoint(curve: CurveName, { secretKey, publicKeys }: KeyParts): Bytes {
  if (!secretKey) return checkedPoint(curve, publicKeys[0]!);
  return isEcdsa(curve)
    ? CURVES[curve].scheme.getPublicKey(secretKey, false)
    : CURVES[curve].scheme.getPublicKey(secretKey);
}

function dsaPoint(params: DsaParameters, { secretKey, publicKeys }: KeyParts): Bytes {
  // A composite p can give a secret away, but cannot harm a public key, and its test is slow.
  const { group, lengths, utils } = dsa(params, secretKey && { checkPrime: true });
  for (const name of ['p', 'q'] as const) {
    if (fitsBits(params[name], MIN_DSA_BITS[name] - 1))
      throw new RangeError(`${name} must have at least ${MIN_DSA_BITS[name]} bits`);
  }
  if (!secretKey) {
    const point = copyBytes(checkBytes(publicKeys[0], 'publicKey', lengths.publicKey));
    if (utils.isValidPublicKey(point)) return point;
    throw new RangeError('publicKey must be a number y with 1 < y < p and y^q = 1');
  }
  if (!utils.isValidSecretKey(checkBytes(secretKey, 'secretKey', lengths.secretKey)))
    throw new RangeError('secretKey must be a number from 1 to q - 1');
  // getPublicKey would build a table of several megabytes for this one power.
  return group.powBytes(params.g, secretKey);
}

/** From uncompressed SEC 1 to compressed. */
function compressed(point: Bytes): Bytes {
  return point.slice(0, (point.length + 1) / 2).fill(2 + (point.at(-1)! & 1), 0, 1);
}

/** Whether some bytes are this key's public half, in any of its forms. */
export function hasPublicKey({ key, point }: CheckedKey, bytes: Uint8Array): boolean {
  if (equalBytesUnsafe(bytes, key.publicKey)) return true;
  return isEcdsa(key.algorithm) && equalBytesUnsafe(withoutHybridPrefix(bytes), point);
}

/** `secretKey` must have its full width. The result refers to it, and has no copy. */
export function checkedKey(parts: KeyParts, knownPoint?: Bytes): CheckedKey {
  const { algorithm, secretKey, publicKeys, params, metadata } = parts;
  if (!secretKey && !publicKeys[0])
    throw new RangeError('key must have a secretKey or a publicKey');
  const point =
    knownPoint ?? (algorithm === 'dsa' ? dsaPoint(params!, parts) : curvePoint(algorithm, parts));
  const key = { algorithm, publicKey: isEcdsa(algorithm) ? compressed(point) : point } as Key;
  if (!publicKeys.every((bytes) => hasPublicKey({ key, point }, bytes))) {
    throw new SplitbaseError(
      'KEY_MISMATCH',
      'The public half of this key does not match its secret half: it is damaged, or made of two keys.',
    );
  }
  if (secretKey) key.secretKey = secretKey as Bytes;
  if (params) key.params = params;
  if (metadata) key.metadata = metadata;
  return { key, point };
}
