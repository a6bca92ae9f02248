// Hashing to secp256k1 (RFC 9380, section 8.7). It embeds no module.
import { curveHasher, type WeierstrassHasher } from '../schemes/hasher.js';
import { secp256k1 } from './secp256k1.js';

export const secp256k1_hasher: WeierstrassHasher = /* @__PURE__ */ curveHasher(
  secp256k1,
  'secp256k1_XMD:SHA-256_SSWU',
  32,
  128,
);
