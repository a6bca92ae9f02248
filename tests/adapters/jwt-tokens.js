// Tokens made with node:crypto alone, so that any header and payload can be signed.
import { sign } from 'node:crypto';
import { base64url, seededKey } from '../keys/fixtures.js';

export const ALGORITHMS = {
  p256: ['ES256', 'sha256'],
  p384: ['ES384', 'sha384'],
  p521: ['ES512', 'sha512'],
  secp256k1: ['ES256K', 'sha256'],
  ed25519: ['EdDSA', null],
};

/** In the year 2096. */
export const EXP = 4e9;

export function issuerKey(curve, kid) {
  const { key, privateKey, files } = seededKey(curve, `jwt ${kid}`);
  const [alg, hash] = ALGORITHMS[curve];
  /** `claims` is a value to write as JSON, or the payload's bytes. */
  function mint(claims = { exp: EXP }, header = { alg, kid }) {
    const payload = claims instanceof Uint8Array ? claims : JSON.stringify(claims);
    const signed = `${base64url(JSON.stringify(header))}.${base64url(payload)}`;
    const signature = sign(hash, Buffer.from(signed), {
      key: privateKey,
      dsaEncoding: 'ieee-p1363',
    });
    return `${signed}.${base64url(signature)}`;
  }
  return {
    alg,
    kid,
    key,
    mint,
    jwk: { ...files['jwk-public'], kid },
    secretJwk: { ...files.jwk, kid },
  };
}
