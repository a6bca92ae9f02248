// Key files: PKCS#8, SPKI and SEC 1, as PEM or DER, and JWK. Certificates and OpenSSH keys are only read.
export {
  exportKey,
  type DerFormat,
  type JwkFormat,
  type KeyFormat,
  type PemFormat,
} from './keys/export.js';
export { importKey, type KeySource } from './keys/import.js';
export type { CurveName } from './keys/curves.js';
export type { Jwk } from './keys/jwk.js';
export type { CurveKey, DsaKey, Key, KeyInput } from './keys/key.js';
export type { KeyMetadata } from './keys/metadata.js';
