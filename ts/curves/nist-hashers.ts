// Hashing to the NIST curves (RFC 9380, sections 8.2 to 8.4). It embeds no module.
import { curveHasher, type WeierstrassHasher } from '../schemes/hasher.js';
import { p256 } from './p256.js';
import { p384 } from './p384.js';
import { p521 } from './p521.js';

export const p256_hasher: WeierstrassHasher = /* @__PURE__ */ curveHasher(
  p256,
  'P256_XMD:SHA-256_SSWU',
  32,
  128,
);
export const p384_hasher: WeierstrassHasher = /* @__PURE__ */ curveHasher(
  p384,
  'P384_XMD:SHA-384_SSWU',
  48,
  192,
);
export const p521_hasher: WeierstrassHasher = /* @__PURE__ */ curveHasher(
  p521,
  'P521_XMD:SHA-512_SSWU',
  64,
  256,
);
