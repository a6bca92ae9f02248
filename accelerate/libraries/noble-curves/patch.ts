export { field } from '../noble-shared/field.js';
export { eddsa, x25519 } from './edwards.js';
export { hasher } from './hashers.js';
export { points, sums } from './points.js';
export { ristretto, ristrettoHasher } from './ristretto.js';
export { ecdsa, keys, schnorr } from './weierstrass.js';
