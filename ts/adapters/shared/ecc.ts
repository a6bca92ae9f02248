// The functions of tiny-secp256k1, with its argument order and defaults. Unlike splitbase's own,
// they take a digest, allow a high s and a zero tweak, and give null for the point at infinity.
import { add, multiply } from '../../backend/operations.js';
import { withoutHybridPrefix } from '../../keys/hybrid.js';
import {
  bigintToBytes,
  bytesToBigint,
  concatBytes,
  equalBytesUnsafe,
  isZero,
  type Bytes,
} from '../../runtime/bytes.js';
import { checkBytes, checkInteger, isBytes } from '../../runtime/check.js';
import { refuseOptions } from '../../runtime/options.js';
import { schnorr, secp256k1 } from '../../secp256k1.js';
import {
  addTweak,
  backend,
  checkBelowOrder,
  checkPrivate,
  readPoint,
  writePoint,
  readFlag,
  SIZE,
  withEvenY,
} from './points.js';

export type Parity = 0 | 1;
export type RecoveryId = 0 | 1 | 2 | 3;

export interface TweakedPoint {
  parity: Parity;
  xOnlyPubkey: Bytes;
}

export interface RecoverableSignature {
  signature: Bytes;
  recoveryId: RecoveryId;
}

const checkHash = (hash: unknown): Uint8Array => checkBytes(hash, 'hash', SIZE);

function checkSignature(signature: Uint8Array): Uint8Array {
  checkBytes(signature, 'signature', 2 * SIZE);
  checkBelowOrder(signature.subarray(0, SIZE), "the signature's r");
  checkBelowOrder(signature.subarray(SIZE), "the signature's s");
  return signature;
}

/**
 * Whether this is a point on secp256k1, compressed or not.
 * @example ecc.isPoint(publicKey); // true
 */
export function isPoint(point: Uint8Array): boolean {
  refuseOptions(arguments[1], 'isPoint');
  return isBytes(point) && secp256k1.utils.isValidPublicKey(withoutHybridPrefix(point));
}

/**
 * Whether this is a point on secp256k1, in 33 bytes.
 * @example ecc.isPointCompressed(publicKey); // true
 */
export function isPointCompressed(point: Uint8Array): boolean {
  refuseOptions(arguments[1], 'isPointCompressed');
  return secp256k1.utils.isValidPublicKey(point, true);
}

/**
 * Whether this is the x coordinate of a point, in 32 bytes.
 * @example ecc.isXOnlyPoint(publicKey.slice(1)); // true
 */
export function isXOnlyPoint(point: Uint8Array): boolean {
  refuseOptions(arguments[1], 'isXOnlyPoint');
  return isBytes(point) && point.length === SIZE && isPointCompressed(withEvenY(point));
}

/**
 * Whether this is a number from 1 to n - 1, in 32 bytes.
 * @example ecc.isPrivate(secretKey); // true
 */
export function isPrivate(privateKey: Uint8Array): boolean {
  refuseOptions(arguments[1], 'isPrivate');
  return secp256k1.utils.isValidSecretKey(privateKey);
}

/**
 * a + b, or null for the point at infinity. By default it has the form of a.
 * @example const sum = ecc.pointAdd(publicKey, otherPublicKey);
 */
export function pointAdd(a: Uint8Array, b: Uint8Array, compressed?: boolean): Bytes | null {
  refuseOptions(arguments[3], 'pointAdd');
  return writePoint(add(backend, readPoint(a, 'a'), readPoint(b, 'b')), compressed, a);
}

/**
 * point + tweak * G, or null for the point at infinity.
 * @example const child = ecc.pointAddScalar(publicKey, tweak);
 */
export function pointAddScalar(
  point: Uint8Array,
  tweak: Uint8Array,
  compressed?: boolean,
): Bytes | null {
  refuseOptions(arguments[3], 'pointAddScalar');
  return writePoint(addTweak(readPoint(point), tweak), compressed, point);
}

/**
 * The same point in the form that is asked for.
 * @example ecc.pointCompress(publicKey, false).length; // 65
 */
export function pointCompress(point: Uint8Array, compressed?: boolean): Bytes {
  refuseOptions(arguments[2], 'pointCompress');
  return writePoint(readPoint(point), compressed, point)!;
}

/**
 * The public key, compressed by default.
 * @example ecc.pointFromScalar(secretKey); // publicKey
 */
export function pointFromScalar(privateKey: Uint8Array, compressed = true): Bytes {
  refuseOptions(arguments[2], 'pointFromScalar');
  return secp256k1.getPublicKey(checkPrivate(privateKey), readFlag(compressed, 'compressed'));
}

/**
 * tweak * point, or null for the point at infinity. It is constant time in the tweak, so it serves
 * for ECDH.
 * @example const shared = ecc.pointMultiply(otherPublicKey, secretKey);
 */
export function pointMultiply(
  point: Uint8Array,
  tweak: Uint8Array,
  compressed?: boolean,
): Bytes | null {
  refuseOptions(arguments[3], 'pointMultiply');
  const product = multiply(backend, readPoint(point), checkBelowOrder(tweak, 'tweak'), 8 * SIZE);
  return writePoint(product, compressed, point);
}

/**
 * The x coordinate of the public key.
 * @example ecc.xOnlyPointFromScalar(secretKey); // publicKey.slice(1)
 */
export function xOnlyPointFromScalar(privateKey: Uint8Array): Bytes {
  refuseOptions(arguments[1], 'xOnlyPointFromScalar');
  return pointFromScalar(privateKey).slice(1);
}

/**
 * The x coordinate of a point.
 * @example ecc.xOnlyPointFromPoint(publicKey); // publicKey.slice(1)
 */
export function xOnlyPointFromPoint(point: Uint8Array): Bytes {
  refuseOptions(arguments[1], 'xOnlyPointFromPoint');
  return readPoint(point).slice(0, SIZE);
}

/**
 * point + tweak * G, as an x and the parity of its y, or null for the point at infinity.
 * @example const output = ecc.xOnlyPointAddTweak(publicKey.slice(1), tweak);
 */
export function xOnlyPointAddTweak(point: Uint8Array, tweak: Uint8Array): TweakedPoint | null {
  refuseOptions(arguments[2], 'xOnlyPointAddTweak');
  const sum = pointAddScalar(withEvenY(point), tweak);
  return sum && { parity: (sum[0]! & 1) as Parity, xOnlyPubkey: sum.slice(1) };
}

/**
 * Whether `xOnlyPointAddTweak` gives this result, and this parity if one is given.
 * @example
 * const { xOnlyPubkey, parity } = ecc.xOnlyPointAddTweak(publicKey.slice(1), tweak)!;
 * ecc.xOnlyPointAddTweakCheck(publicKey.slice(1), tweak, xOnlyPubkey, parity); // true
 */
export function xOnlyPointAddTweakCheck(
  point: Uint8Array,
  tweak: Uint8Array,
  result: Uint8Array,
  parity?: Parity,
): boolean {
  refuseOptions(arguments[4], 'xOnlyPointAddTweakCheck');
  checkBytes(result, 'result', SIZE);
  if (parity !== undefined) checkInteger(parity, 'parity', 0, 1);
  const sum = xOnlyPointAddTweak(point, tweak);
  return (
    sum !== null &&
    equalBytesUnsafe(sum.xOnlyPubkey, result) &&
    (parity ?? sum.parity) === sum.parity
  );
}

const unlessZero = (key: Bytes): Bytes | null => (isZero(key) ? null : key);

/**
 * The sum modulo n, or null if that is 0.
 * @example const child = ecc.privateAdd(secretKey, tweak);
 */
export function privateAdd(privateKey: Uint8Array, tweak: Uint8Array): Bytes | null {
  refuseOptions(arguments[2], 'privateAdd');
  return unlessZero(
    secp256k1.scalars.add(checkPrivate(privateKey), checkBelowOrder(tweak, 'tweak')),
  );
}

/**
 * The difference modulo n, or null if that is 0.
 * @example ecc.privateSub(secretKey, secretKey); // null
 */
export function privateSub(privateKey: Uint8Array, tweak: Uint8Array): Bytes | null {
  refuseOptions(arguments[2], 'privateSub');
  const subtrahend = checkBelowOrder(tweak, 'tweak');
  return unlessZero(secp256k1.scalars.subtract(checkPrivate(privateKey), subtrahend));
}

/**
 * n less the key.
 * @example ecc.privateAdd(secretKey, ecc.privateNegate(secretKey)); // null
 */
export function privateNegate(privateKey: Uint8Array): Bytes {
  refuseOptions(arguments[1], 'privateNegate');
  return secp256k1.scalars.negate(checkPrivate(privateKey));
}

/**
 * What `sign` gives, and its recovery id.
 * @example const { signature, recoveryId } = ecc.signRecoverable(digest, secretKey);
 */
export function signRecoverable(
  hash: Uint8Array,
  privateKey: Uint8Array,
  extraData?: Uint8Array,
): RecoverableSignature {
  refuseOptions(arguments[3], 'signRecoverable');
  const recovered = secp256k1.sign(checkHash(hash), checkPrivate(privateKey), {
    prehash: false,
    format: 'recovered',
    extraEntropy: extraData !== undefined && checkBytes(extraData, 'extraData', SIZE),
  });
  return { signature: recovered.slice(1), recoveryId: recovered[0] as RecoveryId };
}

/**
 * The ECDSA signature of a 32-byte hash: r and a low s, side by side.
 * @example const signature = ecc.sign(digest, secretKey);
 */
export function sign(hash: Uint8Array, privateKey: Uint8Array, extraData?: Uint8Array): Bytes {
  refuseOptions(arguments[3], 'sign');
  return signRecoverable(hash, privateKey, extraData).signature;
}

/**
 * The BIP-340 signature of a 32-byte hash. Without `auxRand` it uses zeros, and so is
 * deterministic.
 * @example const signature = ecc.signSchnorr(digest, secretKey);
 */
export function signSchnorr(
  hash: Uint8Array,
  privateKey: Uint8Array,
  auxRand: Uint8Array = new Uint8Array(SIZE),
): Bytes {
  refuseOptions(arguments[3], 'signSchnorr');
  return schnorr.sign(checkHash(hash), checkPrivate(privateKey), auxRand);
}

/**
 * Whether an ECDSA signature is valid. Only `strict` refuses a high s.
 * @example ecc.verify(digest, publicKey, ecc.sign(digest, secretKey)); // true
 */
export function verify(
  hash: Uint8Array,
  publicKey: Uint8Array,
  signature: Uint8Array,
  strict = false,
): boolean {
  refuseOptions(arguments[4], 'verify');
  const key = withoutHybridPrefix(checkBytes(publicKey, 'publicKey'));
  const options = { prehash: false, lowS: readFlag(strict, 'strict') && strict === true };
  if (secp256k1.verify(checkSignature(signature), checkHash(hash), key, options)) return true;
  // A key off the curve must throw. Asking only now saves good signatures a square root.
  readPoint(publicKey, 'publicKey');
  return false;
}

/**
 * Whether a BIP-340 signature is valid.
 * @example
 * ecc.verifySchnorr(digest, publicKey.slice(1), ecc.signSchnorr(digest, secretKey)); // true
 */
export function verifySchnorr(
  hash: Uint8Array,
  publicKey: Uint8Array,
  signature: Uint8Array,
): boolean {
  refuseOptions(arguments[3], 'verifySchnorr');
  if (schnorr.verify(checkSignature(signature), checkHash(hash), publicKey)) return true;
  // A key off the curve must throw. Asking only now saves good signatures a square root.
  readPoint(withEvenY(publicKey), 'publicKey');
  return false;
}

/**
 * The signer's key, uncompressed by default, or null if it would be the point at infinity.
 * @example
 * const { signature, recoveryId } = ecc.signRecoverable(digest, secretKey);
 * ecc.recover(digest, signature, recoveryId, true); // publicKey
 */
export function recover(
  hash: Uint8Array,
  signature: Uint8Array,
  recoveryId: RecoveryId,
  compressed = false,
): Bytes | null {
  refuseOptions(arguments[4], 'recover');
  checkHash(hash);
  checkInteger(recoveryId, 'recoveryId', 0, 3);
  const [r, s] = [checkSignature(signature).subarray(0, SIZE), signature.subarray(SIZE)];
  if (isZero(r) || isZero(s)) throw new RangeError("the signature's r and s must not be zero");
  const item = { signature: concatBytes(Uint8Array.of(recoveryId), signature), message: hash };
  const [key] = secp256k1.recoverPublicKeys([item], {
    prehash: false,
    isCompressed: readFlag(compressed, 'compressed'),
  });
  if (key) return key;
  const x = bytesToBigint(r) + (recoveryId & 2 ? backend.order! : 0n);
  if (x >= backend.modulus || !isXOnlyPoint(bigintToBytes(x, SIZE))) {
    throw new RangeError("the signature's r and recoveryId must give a point on secp256k1");
  }
  return null; // the key would be the point at infinity
}
