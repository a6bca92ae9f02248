// edwards25519 (RFC 8032).
import ed25519Wasm from '../wasm/prebuilt/ed25519.wasm';
import * as bare from './curves/ed25519.js';
import { withModule } from './runtime/modules.js';
import type { Eddsa } from './schemes/ed25519.js';
import type { X25519 } from './schemes/x25519.js';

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
