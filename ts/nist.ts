// The NIST curves (SP 800-186). Each is one pure call, so a bundler drops those that go unused.
import p256Wasm from '../wasm/prebuilt/p256.wasm';
import p256HashWasm from '../wasm/prebuilt/p256_hash.wasm';
import p384Wasm from '../wasm/prebuilt/p384.wasm';
import p384HashWasm from '../wasm/prebuilt/p384_hash.wasm';
import p521Wasm from '../wasm/prebuilt/p521.wasm';
import p521HashWasm from '../wasm/prebuilt/p521_hash.wasm';
import { p256 as bareP256 } from './curves/p256.js';
import { p384 as bareP384 } from './curves/p384.js';
import { p521 as bareP521 } from './curves/p521.js';
import * as hashers from './curves/nist-hashers.js';
import { withModule } from './runtime/modules.js';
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

/**
 * ECDSA and ECDH on P-256, with SHA-256.
 * @example
 * const { secretKey, publicKey } = p256.keygen();
 * p256.verify(p256.sign(message, secretKey), message, publicKey); // true
 */
export const p256: Ecdsa = /* @__PURE__ */ withModule(bareP256, 'p256', p256Wasm);
/**
 * ECDSA and ECDH on P-384, with SHA-384.
 * @example
 * const { secretKey, publicKey } = p384.keygen();
 * p384.verify(p384.sign(message, secretKey), message, publicKey); // true
 */
export const p384: Ecdsa = /* @__PURE__ */ withModule(bareP384, 'p384', p384Wasm);
/**
 * ECDSA and ECDH on P-521, with SHA-512.
 * @example
 * const { secretKey, publicKey } = p521.keygen();
 * p521.verify(p521.sign(message, secretKey), message, publicKey); // true
 */
export const p521: Ecdsa = /* @__PURE__ */ withModule(bareP521, 'p521', p521Wasm);
/**
 * Hashing to P-256 (RFC 9380).
 * @example const point = p256_hasher.hashToCurve(message, { DST: 'my-app-v1' });
 */
export const p256_hasher: WeierstrassHasher = /* @__PURE__ */ withModule(
  /* @__PURE__ */ withModule(hashers.p256_hasher, 'p256', p256Wasm),
  'p256_hash',
  p256HashWasm,
);
/**
 * Hashing to P-384 (RFC 9380).
 * @example const point = p384_hasher.hashToCurve(message, { DST: 'my-app-v1' });
 */
export const p384_hasher: WeierstrassHasher = /* @__PURE__ */ withModule(
  /* @__PURE__ */ withModule(hashers.p384_hasher, 'p384', p384Wasm),
  'p384_hash',
  p384HashWasm,
);
/**
 * Hashing to P-521 (RFC 9380).
 * @example const point = p521_hasher.hashToCurve(message, { DST: 'my-app-v1' });
 */
export const p521_hasher: WeierstrassHasher = /* @__PURE__ */ withModule(
  /* @__PURE__ */ withModule(hashers.p521_hasher, 'p521', p521Wasm),
  'p521_hash',
  p521HashWasm,
);
