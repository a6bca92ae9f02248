// secp256k1 (SEC 2). It embeds no module: see runtime/modules.ts.
import { SECP256K1 } from '../backend/constants/secp256k1.js';
import { weierstrassCurve, weierstrassPrices } from '../points/weierstrass.js';
import { ecdsa, type Ecdsa } from '../schemes/ecdsa.js';
import { bip340, type Schnorr, type Secp256k1Curve } from '../schemes/bip340.js';

function defineCurve(): Secp256k1Curve {
  return weierstrassCurve({
    name: 'secp256k1',
    constants: SECP256K1,
    generatorRadix: 163,
    prices: weierstrassPrices(32),
  });
}

const curve = /* @__PURE__ */ defineCurve();

export const secp256k1: Ecdsa = /* @__PURE__ */ ecdsa(curve, {
  digestBytes: 32,
  requiresLowS: true,
});
export const schnorr: Schnorr = /* @__PURE__ */ bip340(curve);
