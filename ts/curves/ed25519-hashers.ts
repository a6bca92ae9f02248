// Hashing to edwards25519 (RFC 9380, section 8.5), and ristretto255 (RFC 9496). It embeds no module.
import { hashingModule } from '../backend/hasher.js';
import type { RistrettoModule } from '../backend/ristretto.js';
import { curveOfClass } from '../points/curve.js';
import type { EdwardsCurve } from '../points/edwards.js';
import { ristrettoOn, type Ristretto255 } from '../points/ristretto.js';
import {
  curveHasher,
  ristrettoHasher,
  type EdwardsHasher,
  type RistrettoHasher,
} from '../schemes/hasher.js';
import { ed25519 } from './ed25519.js';

const edwards = (): EdwardsCurve => curveOfClass(ed25519.Point) as EdwardsCurve;
const defineModule = (): RistrettoModule => hashingModule(edwards().backend, 64);
const module = /* @__PURE__ */ defineModule();

export const ed25519_hasher: EdwardsHasher = /* @__PURE__ */ curveHasher(
  ed25519,
  'edwards25519_XMD:SHA-512_ELL2',
  64,
  128,
  module,
);
export const ristretto255: Ristretto255 = /* @__PURE__ */ ristrettoOn(
  /* @__PURE__ */ edwards(),
  module,
);
export const ristretto255_hasher: RistrettoHasher = /* @__PURE__ */ ristrettoHasher(
  ristretto255,
  module,
);
