// secp256k1 (SEC 2).
import secp256k1Wasm from '../wasm/prebuilt/secp256k1.wasm';
import secp256k1HashWasm from '../wasm/prebuilt/secp256k1_hash.wasm';
import * as bare from './curves/secp256k1.js';
import * as hashers from './curves/secp256k1-hasher.js';
import { withModule } from './runtime/modules.js';
import type { Schnorr } from './schemes/bip340.js';
import type { Ecdsa } from './schemes/ecdsa.js';
import type { WeierstrassHasher } from './schemes/hasher.js';

export type { HashOptions, WeierstrassHasher } from './schemes/hasher.js';
export type { WeierstrassPoint, WeierstrassPointClass } from './points/weierstrass.js';
export type { Scalars } from './points/scalars.js';
export type {
  BatchItem,
  KeyPair,
  SignedMessage,
  Signer,
  SignerOptions,
  Verifier,
  VerifierOptions,
} from './schemes/types.js';
export type {
  Ecdsa,
  EcdsaSignature,
  EcdsaSignOptions,
  EcdsaVerifyOptions,
  RecoverManyOptions,
} from './schemes/ecdsa.js';
export type { Schnorr };

/**
 * ECDSA and ECDH on secp256k1, with SHA-256.
 * @example
 * const { secretKey, publicKey } = secp256k1.keygen();
 * secp256k1.verify(secp256k1.sign(message, secretKey), message, publicKey); // true
 */
export const secp256k1: Ecdsa = /* @__PURE__ */ withModule(
  bare.secp256k1,
  'secp256k1',
  secp256k1Wasm,
);
/**
 * BIP-340 signatures.
 * @example
 * const { secretKey, publicKey } = schnorr.keygen();
 * schnorr.verify(schnorr.sign(message, secretKey), message, publicKey); // true
 */
export const schnorr: Schnorr = /* @__PURE__ */ withModule(
  bare.schnorr,
  'secp256k1',
  secp256k1Wasm,
);
/**
 * Hashing to secp256k1 (RFC 9380).
 * @example const point = secp256k1_hasher.hashToCurve(message, { DST: 'my-app-v1' });
 */
export const secp256k1_hasher: WeierstrassHasher = /* @__PURE__ */ withModule(
  /* @__PURE__ */ withModule(hashers.secp256k1_hasher, 'secp256k1', secp256k1Wasm),
  'secp256k1_hash',
  secp256k1HashWasm,
);
