// The named curves' constants. Each has a file of its own, so that `load` fetches only one.
export type * from './constants/types.js';
export { P256 } from './constants/p256.js';
export { P384 } from './constants/p384.js';
export { P521 } from './constants/p521.js';
export { SECP256K1 } from './constants/secp256k1.js';
export { ED25519 } from './constants/ed25519.js';
