import modpWasm from '../wasm/prebuilt/modp.wasm';
import { withModule } from './runtime/modules.js';
import * as bare from './schemes/dsa.js';

export type {
  Dsa,
  DsaFormat,
  DsaOptions,
  DsaParameters,
  DsaSignOptions,
  DsaVerifyOptions,
} from './schemes/dsa.js';
export type {
  BatchItem,
  KeyPair,
  Signer,
  SignerOptions,
  Verifier,
  VerifierOptions,
} from './schemes/types.js';

/**
 * DSA on these domain parameters, which it checks. It tests p before it first uses a secret.
 * @example
 * const scheme = dsa({ p, q, g });
 * scheme.verify(signature, message, publicKey); // true
 */
export const dsa = /* @__PURE__ */ withModule(bare.dsa, 'modp', modpWasm);
