// P-256 (SP 800-186). It embeds no module: see runtime/modules.ts.
import { P256 } from '../backend/constants/p256.js';
import { weierstrassCurve, weierstrassPrices } from '../points/weierstrass.js';
import { ecdsa, type Ecdsa } from '../schemes/ecdsa.js';

function defineP256(): Ecdsa {
  const curve = weierstrassCurve({
    name: 'p256',
    constants: P256,
    generatorRadix: 189,
    prices: weierstrassPrices(35),
  });
  return ecdsa(curve, { digestBytes: 32, requiresLowS: false });
}

export const p256: Ecdsa = /* @__PURE__ */ defineP256();
