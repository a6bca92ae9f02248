// The whole calls of Ed25519 and X25519, on the inputs where all versions agree.
import type { Exports } from '../../runtime/exports.js';
import {
  INVALID_VALUE,
  isBytes,
  QUIRK,
  UNUSUAL_ARGUMENT,
  type Refusal,
} from '../../runtime/patch.js';

type Ed25519 = Exports['ed25519'];

const SIZE = 32;

// How the two coordinates of the points of order 8 start: y on Ed25519, and u on X25519.
const ORDER_EIGHT = { y: [0x26e8958f, 0xc7176a70], u: [0xe0eb7a7c, 0x5f9c95bc] };

/** True of 0, 1, p - 1 and all that is p or more, in a time that suits a secret. */
function isNearZero(bytes: Uint8Array): boolean {
  let [anySet, allSet] = [0, 255];
  for (let i = 1; i < SIZE - 1; i++) [anySet, allSet] = [anySet | bytes[i]!, allSet & bytes[i]!];
  return anySet === 0 || allSet === 255;
}

/** Versions differ over points of small order, and over encodings that are not canonical. */
function isDisputed(point: Uint8Array, coordinate: 'y' | 'u'): boolean {
  const start = ((point[0]! << 24) | (point[1]! << 16) | (point[2]! << 8) | point[3]!) >>> 0;
  return isNearZero(point) || ORDER_EIGHT[coordinate].includes(start);
}

export const getPublicKey = (twin: Ed25519, secretKey: unknown): Uint8Array | Refusal =>
  isBytes(secretKey, SIZE) ? twin.getPublicKey(secretKey) : UNUSUAL_ARGUMENT;

export const sign = (twin: Ed25519, message: unknown, secretKey: unknown): Uint8Array | Refusal =>
  isBytes(message) && isBytes(secretKey, SIZE) ? twin.sign(message, secretKey) : UNUSUAL_ARGUMENT;

/** On undisputed points each version checks the equation with the cofactor, strict or not. */
export function verify(
  twin: Ed25519,
  signature: unknown,
  message: unknown,
  publicKey: unknown,
): boolean | Refusal {
  if (!isBytes(signature, 2 * SIZE) || !isBytes(message) || !isBytes(publicKey, SIZE)) {
    return UNUSUAL_ARGUMENT;
  }
  if (isDisputed(signature, 'y') || isDisputed(publicKey, 'y')) return QUIRK;
  if (twin.verify(signature, message, publicKey, { zip215: true })) return true;
  // Some versions throw for what they cannot parse.
  const { Point, utils } = twin;
  const isWellFormed =
    Point.Fn.isValid(Point.Fn.fromBytes(signature.subarray(SIZE), true)) &&
    utils.isValidPublicKey(signature.subarray(0, SIZE), true) &&
    utils.isValidPublicKey(publicKey, true);
  return isWellFormed ? false : INVALID_VALUE;
}

/** Without `u`, the base point. Old versions throw for a clamped scalar that is p or more. */
export function scalarMult(
  twin: Exports['x25519'],
  scalar: unknown,
  ...u: [unknown] | []
): Uint8Array | Refusal {
  if (!isBytes(scalar, SIZE)) return UNUSUAL_ARGUMENT;
  if (isNearZero(scalar)) return QUIRK;
  if (!u.length) return twin.getPublicKey(scalar);
  if (!isBytes(u[0], SIZE)) return UNUSUAL_ARGUMENT;
  return isDisputed(u[0], 'u') ? QUIRK : twin.getSharedSecret(scalar, u[0]);
}
