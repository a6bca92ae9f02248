import { concatBytes, thenWipe, type Bytes } from '../runtime/bytes.js';
import { checkBytes, checkChoice, checkObject } from '../runtime/check.js';
import { refuseOptions } from '../runtime/options.js';
import type { Pieces } from './asn1.js';
import { CURVE_NAMES, isEcdsa } from './curves.js';
import { importedPoint } from './imported.js';
import { writeJwk, type Jwk } from './jwk.js';
import { checkedKey, checkKeyMembers, type CheckedKey, type KeyInput } from './key.js';
import { checkMetadata } from './metadata.js';
import type { KeyParts } from './parts.js';
import { writePem } from './pem.js';
import { writePkcs8, writeSec1, writeSpki } from './write-der.js';

type Structure = 'pkcs8' | 'spki' | 'sec1';
export type PemFormat = `${Structure}-pem`;
export type DerFormat = `${Structure}-der`;
/** 'jwk' includes the secret half if the key has one; 'jwk-public' never does. */
export type JwkFormat = 'jwk' | 'jwk-public';
export type KeyFormat = PemFormat | DerFormat | JwkFormat;

const FORMATS: readonly KeyFormat[] = [
  'pkcs8-pem',
  'pkcs8-der',
  'spki-pem',
  'spki-der',
  'sec1-pem',
  'sec1-der',
  'jwk',
  'jwk-public',
];

const LABELS = { pkcs8: 'PRIVATE KEY', spki: 'PUBLIC KEY', sec1: 'EC PRIVATE KEY' };

function partsOf(key: KeyInput): KeyParts {
  const { algorithm, secretKey, publicKey, params, metadata } = checkObject(key, 'key');
  checkChoice(algorithm, 'key.algorithm', [...CURVE_NAMES, 'dsa']);
  checkKeyMembers(key);
  return {
    algorithm,
    secretKey: secretKey === undefined ? undefined : checkBytes(secretKey, 'key.secretKey'),
    publicKeys: publicKey === undefined ? [] : [checkBytes(publicKey, 'key.publicKey')],
    params: algorithm === 'dsa' ? checkObject(params, 'key.params') : undefined,
    metadata: checkMetadata(metadata),
  };
}

function writeDer(checked: CheckedKey, structure: Structure): Pieces {
  const { algorithm, secretKey } = checked.key;
  if (structure === 'spki') return writeSpki(checked);
  if (!secretKey) {
    throw new RangeError(
      `key must have a secretKey for ${structure}; a public key is written as spki`,
    );
  }
  if (structure === 'pkcs8') return writePkcs8(checked, secretKey);
  if (isEcdsa(algorithm)) return writeSec1(checked, secretKey, algorithm);
  throw new RangeError(
    `format must not be sec1 for ${algorithm}, which has no such form; use pkcs8`,
  );
}

/**
 * Checks a key and writes it. The public half is derived if it is left out. A JWK also gets
 * `key.metadata`, for which PEM and DER have no place.
 * @example
 * const pem = exportKey({ algorithm: 'p256', ...p256.keygen() }, 'pkcs8-pem');
 * const jwk = exportKey(importKey(pem), 'jwk-public');
 */
export function exportKey(key: KeyInput, format: PemFormat): string;
export function exportKey(key: KeyInput, format: DerFormat): Bytes;
export function exportKey(key: KeyInput, format: JwkFormat): Jwk;
export function exportKey(key: KeyInput, format: KeyFormat): string | Bytes | Jwk;
export function exportKey(key: KeyInput, format: KeyFormat): string | Bytes | Jwk {
  refuseOptions(
    arguments[2],
    'exportKey',
    'it cannot encrypt a key, and a kid goes in key.metadata',
  );
  checkChoice(format, 'format', FORMATS);
  const parts = partsOf(key);
  // A secret is checked each time it is written. A server may write a public key for every request.
  const isPublic = format === 'jwk-public' || format.startsWith('spki') || !parts.secretKey;
  const checked = checkedKey(parts, isPublic ? importedPoint(parts) : undefined);
  if (format.startsWith('jwk')) return writeJwk(checked, !isPublic);
  const structure = format.slice(0, -4) as Structure;
  const der = concatBytes(...writeDer(checked, structure));
  return format.endsWith('der') ? der : thenWipe(der, () => writePem(LABELS[structure], der));
}
