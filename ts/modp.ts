import modpWasm from '../wasm/prebuilt/modp.wasm';
import * as bare from './points/modp.js';
import { withModule } from './runtime/modules.js';

export type {
  ModpGroup,
  ModpParameters,
  ModpSubgroup,
  PowOptions,
  Residue,
} from './points/modp.js';
export type { DiffieHellman } from './points/diffie-hellman.js';
export type { Scalar } from './backend/operations.js';
export type { Scalars } from './points/scalars.js';
export * from './points/named-groups.js';

/**
 * A group of powers modulo p. With both g and q, it checks that g^q = 1.
 * @example modpGroup({ p: 2039n, g: 4n, q: 1019n }).pow(4n, 1000n); // 1286n
 */
export const modpGroup = /* @__PURE__ */ withModule(bare.modpGroup, 'modp', modpWasm);
