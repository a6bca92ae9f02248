// Pedersen commitments on secp256k1: value G + blinding H. All that goes in and out is bytes.
import { createHash } from 'node:crypto';
import { secp256k1, secp256k1_hasher } from 'splitbase/secp256k1.js';
import { createTable } from 'splitbase/tables.js';

const { Point, scalars } = secp256k1;
const sha256 = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();

/** Whoever knew H as a multiple of G could open a commitment to any value, so H comes from a hash. */
export const H = secp256k1_hasher.hashToCurve(Buffer.from('H'), {
  DST: 'splitbase Pedersen example',
});

// A table takes the scalar 0 like any other, where Point.multiply would throw.
const multiplesOfG = createTable(secp256k1);
const multiplesOfH = createTable(secp256k1, { base: H });

/** Takes two scalars. The blinding must be random, and used once. */
export function commit(value, blinding) {
  return multiplesOfG.multiply(value).add(multiplesOfH.multiply(blinding)).toBytes();
}

const challenge = (context, commitment, announcement) =>
  scalars.reduce(sha256(H.toBytes(), commitment, announcement, Buffer.from(context)));

/** Proves knowledge of what a commitment holds, and reveals none of it. */
export function prove(context, value, blinding) {
  const nonces = [scalars.random(), scalars.random()];
  const announcement = commit(...nonces);
  const c = challenge(context, commit(value, blinding), announcement);
  const responses = [value, blinding].map((x, i) => scalars.add(nonces[i], scalars.multiply(c, x)));
  return { announcement, responses };
}

/** Throws for bytes that are no point or no scalar. */
export function verify(context, commitment, { announcement, responses }) {
  const c = challenge(context, commitment, announcement);
  const points = [Point.BASE, H, Point.fromBytes(commitment)];
  const expected = Point.msmUnsafe(points, [...responses, scalars.negate(c)]);
  return expected.equals(Point.fromBytes(announcement));
}

/** The commitment to the sum of the values, under the sum of the blindings. */
export function addCommitments(commitments) {
  return commitments.reduce((sum, bytes) => sum.add(Point.fromBytes(bytes)), Point.ZERO).toBytes();
}
