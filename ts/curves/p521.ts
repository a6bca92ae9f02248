// P-521 (SP 800-186). It embeds no module: see runtime/modules.ts.
import { P521 } from '../backend/constants/p521.js';
import { weierstrassCurve, weierstrassPrices } from '../points/weierstrass.js';
import { ecdsa, type Ecdsa } from '../schemes/ecdsa.js';

function defineP521(): Ecdsa {
  const curve = weierstrassCurve({
    name: 'p521',
    constants: P521,
    generatorRadix: 133,
    prices: weierstrassPrices(103),
  });
  return ecdsa(curve, { digestBytes: 64, requiresLowS: false });
}

export const p521: Ecdsa = /* @__PURE__ */ defineP521();
