export { field } from '../noble-shared/field.js';
export { eddsa, x25519 } from './edwards.js';
export { hasher, ristretto } from './hashers.js';
export { points, sums } from './points.js';
export { ecdsa, keys, schnorr } from './weierstrass.js';
