// How a user describes a group and its elements.

export interface Point {
  readonly x: bigint;
  readonly y: bigint;
}

/** An exponent, a residue, a point, or `null` for a curve's identity. */
export type Element = bigint | Point | null;

/** The integers under addition: exponents of g. With an order, they are reduced modulo it. */
export interface Integers {
  readonly kind: 'integers';
  readonly order?: bigint;
  /** `false` behaves as a mod-p group does, with negative powers stored. Default: `true`. */
  readonly freeNegation?: boolean;
}

/** Multiplication modulo an odd p, which need not be prime. */
export interface Modp {
  readonly kind: 'modp';
  readonly p: bigint;
  readonly g?: bigint;
  readonly order?: bigint;
}

interface Curve extends Partial<Point> {
  readonly p: bigint;
  /** Of the point (x, y), or any multiple of that. */
  readonly order?: bigint;
}

/** y² = x³ + ax + b */
export interface WeierstrassCurve extends Curve {
  readonly kind: 'weierstrass';
  readonly a: bigint;
  readonly b: bigint;
}

/** By² = x³ + Ax² + x */
export interface MontgomeryCurve extends Curve {
  readonly kind: 'montgomery';
  readonly A: bigint;
  readonly B: bigint;
}
