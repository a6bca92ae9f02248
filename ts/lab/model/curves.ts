// The curves that the lab knows by name, written as a user would describe their own.
import {
  ED25519,
  P256,
  P384,
  P521,
  SECP256K1,
  type WeierstrassConstants,
} from '../../backend/curves.js';
import type { MontgomeryCurve, WeierstrassCurve } from './descriptions.js';

export interface NamedCurves {
  readonly p256: Required<WeierstrassCurve>;
  readonly p384: Required<WeierstrassCurve>;
  readonly p521: Required<WeierstrassCurve>;
  readonly secp256k1: Required<WeierstrassCurve>;
  readonly curve25519: Required<MontgomeryCurve>;
  /** The 160-bit curve of Sakai and Sakurai. It is not secure. */
  readonly ss01: Required<MontgomeryCurve>;
}

/** The coefficient a of P-256 reads better as -3 than as p - 3. */
function described({ p, a, b, Gx, Gy, n }: WeierstrassConstants): Required<WeierstrassCurve> {
  return { kind: 'weierstrass', p, a: a && a - p, b, x: Gx, y: Gy, order: n };
}

/**
 * Each named curve but `ed25519`, as a description that `run` also takes.
 *
 * @example
 * curves.secp256k1.b; // 7n
 */
export const curves: NamedCurves = {
  p256: /* @__PURE__ */ described(P256),
  p384: /* @__PURE__ */ described(P384),
  p521: /* @__PURE__ */ described(P521),
  secp256k1: /* @__PURE__ */ described(SECP256K1),
  curve25519: {
    kind: 'montgomery',
    p: ED25519.p,
    A: 486662n,
    B: 1n,
    x: 9n,
    y: 0x20ae19a1b8a086b4e01edd2c7748d14c923d4d7e6d7c61b229e9c5a27eced3d9n,
    order: ED25519.n,
  },
  ss01: {
    kind: 'montgomery',
    p: 0x800000000000000000000000000000000000012bn,
    A: 0x49cb474d172aadfd987191a490ae0671674fe5a9n,
    B: 0x17240aee6e1c8c00a7ec1df1b8721d3f90437803n,
    x: 0x31c0186c5389ec1c81d85f4e1449390c954f7f39n,
    y: 0x534a718a33d4e2c2089ac68e48c8f6eb101ec46dn,
    order: 0x400000000000000000002da619939719eff165cen, // half the number of points
  },
};

export type CurveName = keyof NamedCurves | 'ed25519';

/**
 * The names that stand for a group.
 *
 * @example
 * curveNames.includes('ed25519'); // true
 */
export const curveNames: readonly CurveName[] = [
  'p256',
  'p384',
  'p521',
  'secp256k1',
  'ed25519',
  'curve25519',
  'ss01',
];
