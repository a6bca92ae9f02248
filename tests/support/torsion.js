// Ed25519 signatures whose key or R lies outside the subgroup, on which verifiers disagree.
import { createHash } from 'node:crypto';
import { ed25519, ED25519_TORSION_SUBGROUP } from '@noble/curves/ed25519.js';
import { littleEndian, toBigint } from './random.js';

const { Point } = ed25519;
const { p, n } = Point.CURVE();
const TORSION = ED25519_TORSION_SUBGROUP.map((encoded) => Point.fromHex(encoded));

/** Each way to write a point: its own, with y + p, and with a sign on x = 0. */
function encodings(point) {
  const { x, y } = point.toAffine();
  const signs = x ? [x & 1n] : [0n, 1n];
  const ys = y + p < 2n ** 255n ? [y, y + p] : [y];
  return ys.flatMap((written) => signs.map((sign) => littleEndian(written | (sign << 255n))));
}

/** All are valid by ZIP-215. With `secret` or `nonce` 0, the key or R has small order. */
export function torsionCases(secret, nonce, message) {
  const around = (scalar) =>
    TORSION.flatMap((point) => encodings(Point.BASE.multiplyUnsafe(scalar).add(point)));
  const commitments = around(nonce);
  return around(secret).flatMap((publicKey) =>
    commitments.map((commitment) => {
      const hash = createHash('sha512').update(commitment).update(publicKey).update(message);
      const response = (nonce + toBigint(hash.digest().reverse()) * secret) % n;
      const signature = Uint8Array.of(...commitment, ...littleEndian(response));
      return { signature, message, publicKey };
    }),
  );
}
