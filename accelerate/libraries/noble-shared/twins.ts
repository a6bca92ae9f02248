// A library's curve has a twin if splitbase has a curve with the same parameters.
import type { Exports } from '../../runtime/exports.js';

export type WeierstrassName = 'secp256k1' | 'p256' | 'p384' | 'p521';
export type CurveName = WeierstrassName | 'ed25519';
export type Twin = Exports[CurveName];

/** A curve that an app has defined may have anything in these. */
export type Parameters = Partial<Record<'p' | 'n' | 'h' | 'a' | 'b' | 'd' | 'Gx' | 'Gy', unknown>>;

/** Each curve's prime and order, by which it is known before its module is loaded. */
export const MODULI: Readonly<Record<CurveName, { p: bigint; n: bigint }>> = {
  secp256k1: {
    p: 2n ** 256n - 2n ** 32n - 977n,
    n: 2n ** 256n - 0x14551231950b75fc4402da1732fc9bebfn,
  },
  p256: {
    p: 2n ** 256n - 2n ** 224n + 2n ** 192n + 2n ** 96n - 1n,
    n: 2n ** 256n - 2n ** 224n + 2n ** 192n - 0x4319055258e8617b0c46353d039cdaafn,
  },
  p384: {
    p: 2n ** 384n - 2n ** 128n - 2n ** 96n + 2n ** 32n - 1n,
    n: 2n ** 384n - 0x389cb27e0bc8d220a7e5f24db74f58851313e695333ad68dn,
  },
  p521: {
    p: 2n ** 521n - 1n,
    n: 2n ** 521n - 0x5ae79787c40d069948033feb708f65a2fc44a36477663b851449048e16ec79bf7n,
  },
  ed25519: {
    p: 2n ** 255n - 19n,
    n: 2n ** 252n + 0x14def9dea2f79cd65812631a5cf5d3edn,
  },
};

export const CURVE_NAMES = Object.keys(MODULI) as CurveName[];

/** The only curve that can be the twin. `isTwin` decides. */
export const candidateFor = (curve: Parameters | undefined): CurveName | undefined =>
  CURVE_NAMES.find((name) => MODULI[name].p === curve?.p && MODULI[name].n === curve.n);

/** Some versions write a as a negative number. */
export function isTwin(twin: Twin, curve: Parameters): boolean {
  const ours: Parameters = twin.Point.CURVE();
  const { Fp } = twin.Point;
  return (['h', 'a', 'b', 'd', 'Gx', 'Gy'] as const).every((name) => {
    const [value, expected] = [curve[name], ours[name]];
    if (typeof expected !== 'bigint') return true;
    return typeof value === 'bigint' && Fp.create(value - expected) === 0n;
  });
}

export const isBelow = (value: unknown, bound: bigint): value is bigint =>
  typeof value === 'bigint' && value >= 0n && value < bound;
