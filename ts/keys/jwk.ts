// JSON Web Keys: EC (RFC 7518, RFC 8812) and OKP (RFC 8037).
import { concatBytes } from '../runtime/bytes.js';
import { CURVES, findCurve, isEcdsa, type CurveName } from './curves.js';
import { malformed, otherAlgorithm, otherFormat } from './errors.js';
import type { CheckedKey } from './key.js';
import { forPublicHalf, readMetadata, type KeyMetadata } from './metadata.js';
import { toWidth, type CopyReader, type KeyParts } from './parts.js';
import { readDer } from './read-der.js';
import { keyFromBase64, keyToBase64Url } from './digits.js';
import type { Temporary } from './temporaries.js';

export interface Jwk extends KeyMetadata {
  kty: 'EC' | 'OKP';
  crv: string;
  x: string;
  y?: string;
  d?: string;
}

export type Members = Readonly<Record<string, unknown>>;

// Enough for the longest member that is read, which is a certificate.
const MAX_MEMBER_LENGTH = 65_536;

// Only these are named in a message, which must not quote an arbitrary member.
const OTHER_CURVES = ['X448', 'Ed448', 'P-192', 'P-224'];

export function isJwk(value: unknown): value is Members {
  return typeof value === 'object' && value !== null && 'kty' in value;
}

/** Why some JSON is neither a JWK nor a list of them. */
export function notJwk(value: object): Error {
  const { crypto, Crypto, kind, type, crv, keys } = value as Members;
  if (Object(crypto ?? Crypto).ciphertext) return otherFormat('keystore');
  if (kind === 'Secret') return otherFormat('kubernetes');
  if (type === 'Buffer' || typeof (value as Members)[0] === 'number')
    return otherFormat('byteList');
  if (!crv && !Array.isArray(value) && !Array.isArray(keys)) return otherFormat('settings');
  return malformed('it is no JWK or JWK Set, in which every key has a kty');
}

function readMember(value: unknown, name: string): Uint8Array | undefined {
  // Serializers write null for a member that is absent.
  if (value === undefined || value === null) return undefined;
  const isText = typeof value === 'string' && value.length <= MAX_MEMBER_LENGTH;
  const bytes = isText ? keyFromBase64(value) : undefined;
  if (!bytes?.length) throw malformed(`the JWK's ${name} is not a key's bytes in base64url`);
  return bytes;
}

/** Names typed by hand may have stray spaces, or the wrong case. */
function readName(jwk: Members, name: 'kty' | 'crv'): string {
  const value = jwk[name];
  if (typeof value !== 'string' || !value.trim()) throw malformed(`the JWK has no ${name}`);
  return value.slice(0, MAX_MEMBER_LENGTH).trim().toLowerCase();
}

export function curveOfJwk(jwk: Members): CurveName {
  const kty = readName(jwk, 'kty');
  if (kty === 'rsa') throw otherAlgorithm('RSA');
  if (kty === 'oct') throw otherAlgorithm('a symmetric algorithm, such as HMAC');
  if (kty !== 'ec' && kty !== 'okp') throw otherAlgorithm('a kty other than EC and OKP');
  // P-256K is the name from before RFC 8812, which some key vaults still use.
  const crv = readName(jwk, 'crv').replace('p-256k', 'secp256k1');
  const curve = findCurve('crv', crv);
  if (!curve)
    throw otherAlgorithm(
      OTHER_CURVES.find((name) => name.toLowerCase() === crv) ?? 'another curve',
    );
  if ((kty === 'ec') !== isEcdsa(curve)) throw malformed("the JWK's kty does not fit its crv");
  return curve;
}

/** The key alone, without its metadata. */
export function readJwkNumbers(jwk: Members, temporary: Temporary): KeyParts {
  const algorithm = curveOfJwk(jwk);
  const [x, secretKey] = [readMember(jwk.x, 'x'), temporary(readMember(jwk.d, 'd'))];
  if (!x && !secretKey) throw malformed('the JWK has neither x nor d');
  // An OKP key's members are strings of bytes, not numbers, so they have no leading zeros to drop.
  if (!isEcdsa(algorithm)) return { algorithm, secretKey, publicKeys: x ? [x] : [] };
  const y = readMember(jwk.y, 'y');
  if (!x !== !y) throw malformed('the JWK has only one of x and y');
  // With no point to check it against, a short d could as well have lost its end.
  if (!x || !y) return { algorithm, secretKey, publicKeys: [] };
  const size = CURVES[algorithm].scheme.lengths.secretKey;
  const point = concatBytes(Uint8Array.of(4), toWidth(x, size), toWidth(y, size));
  return { algorithm, secretKey, isSecretNumber: true, publicKeys: [point] };
}

/** The JWK's own key, and that of its first certificate, which RFC 7517 requires to be the same. */
export function jwkReaders(jwk: Members): CopyReader[] {
  const readKey: CopyReader = (temporary) =>
    Object.assign(readJwkNumbers(jwk, temporary), { metadata: readMetadata(jwk) });
  const certificate = readMember(Array.isArray(jwk.x5c) ? jwk.x5c[0] : undefined, 'x5c');
  return certificate ? [readKey, () => readDer(certificate)] : [readKey];
}

export function writeJwk({ key, point }: CheckedKey, includesSecret: boolean): Jwk {
  const { algorithm, publicKey, secretKey, metadata } = key;
  if (algorithm === 'dsa')
    throw new RangeError(
      'format must not be jwk for dsa, which has no such form; use pkcs8 or spki',
    );
  const { crv } = CURVES[algorithm];
  const jwk: Jwk = isEcdsa(algorithm)
    ? {
        kty: 'EC',
        crv,
        x: keyToBase64Url(publicKey.slice(1)),
        y: keyToBase64Url(point.slice(publicKey.length)),
      }
    : { kty: 'OKP', crv, x: keyToBase64Url(point) };
  if (secretKey && includesSecret) jwk.d = keyToBase64Url(secretKey);
  return Object.assign(jwk, secretKey && !includesSecret ? forPublicHalf(metadata) : metadata);
}
