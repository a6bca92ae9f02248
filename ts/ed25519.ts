// edwards25519 (RFC 8032).
import ed25519Wasm from '../wasm/prebuilt/ed25519.wasm';
import ed25519HashWasm from '../wasm/prebuilt/ed25519_hash.wasm';
import * as bare from './curves/ed25519.js';
import * as hashers from './curves/ed25519-hashers.js';
import type { Ristretto255 } from './points/ristretto.js';
import { withModule } from './runtime/modules.js';
import type { Eddsa } from './schemes/ed25519.js';
import type { X25519 } from './schemes/x25519.js';
import type { EdwardsHasher, RistrettoHasher } from './schemes/hasher.js';

export type { Ristretto255, RistrettoPoint, RistrettoPointClass } from './points/ristretto.js';
export type { EdwardsHasher, HashOptions, RistrettoHasher } from './schemes/hasher.js';
export type { X25519 };
export type { EdwardsPoint, EdwardsPointClass } from './points/edwards.js';
export type { Scalars } from './points/scalars.js';
export type {
  BatchItem,
  KeyPair,
  Signer,
  SignerOptions,
  Verifier,
  VerifierOptions,
} from './schemes/types.js';
export type { Eddsa, EddsaSignOptions, EddsaVerifyOptions } from './schemes/ed25519.js';

/**
 * Ed25519 signatures.
 * @example
 * const { secretKey, publicKey } = ed25519.keygen();
 * ed25519.verify(ed25519.sign(message, secretKey), message, publicKey); // true
 */
export const ed25519: Eddsa = /* @__PURE__ */ withModule(bare.ed25519, 'ed25519', ed25519Wasm);
/**
 * X25519 key agreement.
 * @example
 * const [alice, bob] = [x25519.keygen(), x25519.keygen()];
 * const shared = x25519.getSharedSecret(alice.secretKey, bob.publicKey);
 */
export const x25519: X25519 = /* @__PURE__ */ withModule(bare.x25519, 'ed25519', ed25519Wasm);
/**
 * Hashing to edwards25519 (RFC 9380).
 * @example const point = ed25519_hasher.hashToCurve(message, { DST: 'my-app-v1' });
 */
export const ed25519_hasher: EdwardsHasher = /* @__PURE__ */ withModule(
  /* @__PURE__ */ withModule(hashers.ed25519_hasher, 'ed25519', ed25519Wasm),
  'ed25519_hash',
  ed25519HashWasm,
);
/**
 * A group of prime order on edwards25519 (RFC 9496).
 * @example const publicKey = ristretto255.Point.BASE.multiply(ristretto255.scalars.random()).toBytes();
 */
export const ristretto255: Ristretto255 = /* @__PURE__ */ withModule(
  /* @__PURE__ */ withModule(hashers.ristretto255, 'ed25519', ed25519Wasm),
  'ed25519_hash',
  ed25519HashWasm,
);
/**
 * Hashing to ristretto255 (RFC 9380).
 * @example const point = ristretto255_hasher.hashToCurve(message, { DST: 'my-app-v1' });
 */
export const ristretto255_hasher: RistrettoHasher = /* @__PURE__ */ withModule(
  /* @__PURE__ */ withModule(hashers.ristretto255_hasher, 'ed25519', ed25519Wasm),
  'ed25519_hash',
  ed25519HashWasm,
);
