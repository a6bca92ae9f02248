// The oblivious pseudorandom function of RFC 9497, on ristretto255. A client learns a keyed hash of
// its password, and the server that holds the key learns nothing. All secrets stay in bytes.
import { createHash } from 'node:crypto';
import { ristretto255, ristretto255_hasher } from 'splitbase/ed25519.js';

const { Point, scalars } = ristretto255;
const DST = 'HashToGroup-OPRFV1-\x00-ristretto255-SHA512';

/** Whatever the other side sends must be an element, and not the identity. */
function received(bytes) {
  const point = Point.fromBytes(bytes);
  point.assertValidity();
  return point;
}

function withLength(bytes) {
  const length = Buffer.alloc(2);
  length.writeUInt16BE(bytes.length);
  return Buffer.concat([length, bytes]);
}

/** The client hides its password behind a random factor, which it keeps. */
export function blind(password) {
  const factor = scalars.random();
  const point = ristretto255_hasher.hashToCurve(password, { DST });
  return { factor, request: point.multiply(factor).toBytes() };
}

/** The server applies its key, which is a scalar. */
export function evaluate(key, request) {
  return received(request).multiply(key).toBytes();
}

/** The client takes the factor out again. */
export function finish(password, factor, response) {
  const keyed = received(response).multiply(scalars.invert(factor)).toBytes();
  const hash = createHash('sha512').update(withLength(password)).update(withLength(keyed));
  return hash.update('Finalize').digest();
}
