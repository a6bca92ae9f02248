// edwards25519 (RFC 8032). It embeds no module: see runtime/modules.ts.
import { ED25519 } from '../backend/constants/ed25519.js';
import { edwardsCurve, type EdwardsCurve } from '../points/edwards.js';
import { eddsa, type Eddsa } from '../schemes/ed25519.js';
import { x25519On, type X25519 } from '../schemes/x25519.js';

function defineCurve(): EdwardsCurve {
  return edwardsCurve({
    name: 'ed25519',
    constants: ED25519,
    generatorRadix: 67,
    prices: {
      addition: 7,
      chainSaving: 0,
      completion: 0,
      bucketAddition: 12,
      doubling: 6.5,
      normalising: 11,
      bucketScan: 0.2,
      nanoseconds: 26,
    },
  });
}

const curve = /* @__PURE__ */ defineCurve();

export const ed25519: Eddsa = /* @__PURE__ */ eddsa(curve);
export const x25519: X25519 = /* @__PURE__ */ x25519On(curve);
