// What each format calls each algorithm. An OID is written as the hex of its DER content.
import { ed25519, x25519 } from '../ed25519.js';
import { p256, p384, p521 } from '../nist.js';
import { secp256k1 } from '../secp256k1.js';

export type EcdsaName = 'p256' | 'p384' | 'p521' | 'secp256k1';
export type SigningCurve = EcdsaName | 'ed25519';
export type CurveName = SigningCurve | 'x25519';

export const EC_OID = '2a8648ce3d0201'; // 1.2.840.10045.2.1
export const PRIME_FIELD_OID = '2a8648ce3d0101'; // 1.2.840.10045.1.1
export const DSA_OID = '2a8648ce380401'; // 1.2.840.10040.4.1

export const CURVES = {
  p256: { scheme: p256, oid: '2a8648ce3d030107', crv: 'P-256', alg: 'ES256' },
  p384: { scheme: p384, oid: '2b81040022', crv: 'P-384', alg: 'ES384' },
  p521: { scheme: p521, oid: '2b81040023', crv: 'P-521', alg: 'ES512' },
  secp256k1: { scheme: secp256k1, oid: '2b8104000a', crv: 'secp256k1', alg: 'ES256K' },
  ed25519: { scheme: ed25519, oid: '2b6570', crv: 'Ed25519', alg: 'EdDSA' },
  x25519: { scheme: x25519, oid: '2b656e', crv: 'X25519' },
} as const;

export const ECDSA_NAMES: readonly EcdsaName[] = ['p256', 'p384', 'p521', 'secp256k1'];
export const SIGNING_CURVES: readonly SigningCurve[] = [...ECDSA_NAMES, 'ed25519'];
export const CURVE_NAMES: readonly CurveName[] = [...SIGNING_CURVES, 'x25519'];

export function isEcdsa(algorithm: string): algorithm is EcdsaName {
  return ECDSA_NAMES.includes(algorithm as EcdsaName);
}

/** `value` is in lower case. */
export function findCurve(by: 'oid' | 'crv', value: string): CurveName | undefined {
  return CURVE_NAMES.find((name) => CURVES[name][by].toLowerCase() === value);
}

/** Before RFC 8410, tools wrote these keys as EC keys with a named curve, or under a draft's OID. */
export const OLD_25519_OIDS: readonly string[] = [
  CURVES.ed25519.oid,
  CURVES.x25519.oid,
  '2b06010401da470f01', // 1.3.6.1.4.1.11591.15.1, GnuPG's Ed25519
  '2b060104019755010501', // 1.3.6.1.4.1.3029.1.5.1, cryptlib's Curve25519
  '2b6564', // 1.3.101.100
];

/** Only for naming in a message. An entry also covers every OID that starts with it. */
export const OTHER_OIDS: Readonly<Record<string, string>> = {
  '2a864886f70d0101': 'RSA',
  '2a864886f70d010301': 'Diffie-Hellman',
  '2a8648ce3e0201': 'Diffie-Hellman',
  '2b656f': 'X448',
  '2b6571': 'Ed448',
  '2a8648ce3d030101': 'the curve P-192',
  '2b81040021': 'the curve P-224',
  '2b2403030208': 'a Brainpool curve',
  '2a811ccf5501822d': 'the curve SM2',
};
