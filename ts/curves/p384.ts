// P-384 (SP 800-186). It embeds no module: see runtime/modules.ts.
import { P384 } from '../backend/constants/p384.js';
import { weierstrassCurve, weierstrassPrices } from '../points/weierstrass.js';
import { ecdsa, type Ecdsa } from '../schemes/ecdsa.js';

function defineP384(): Ecdsa {
  const curve = weierstrassCurve({
    name: 'p384',
    constants: P384,
    generatorRadix: 118,
    prices: weierstrassPrices(76),
  });
  return ecdsa(curve, { digestBytes: 48, requiresLowS: false });
}

export const p384: Ecdsa = /* @__PURE__ */ defineP384();
