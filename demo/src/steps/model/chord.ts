// Adding points of a toy curve as it is done by hand, with the slope and the inverse on show.
import type { MontgomeryCurve, Point, WeierstrassCurve } from 'splitbase/lab.js';

export type Curve = WeierstrassCurve | MontgomeryCurve;

export interface Chord {
  from: Point;
  to: Point;
  isTangent: boolean;
  rise: bigint;
  run: bigint;
  /** Left out for a vertical line, whose sum is the identity. */
  line?: { inverse: bigint; slope: bigint; sum: Point };
}

export function modulo(value: bigint, modulus: bigint): bigint {
  return ((value % modulus) + modulus) % modulus;
}

function inverseOf(value: bigint, p: bigint): bigint {
  let [dividend, divisor, before, coefficient] = [p, value, 0n, 1n];
  while (divisor > 1n) {
    [before, coefficient] = [coefficient, before - (dividend / divisor) * coefficient];
    [dividend, divisor] = [divisor, dividend % divisor];
  }
  return modulo(coefficient, p);
}

/** Both forms are By² = x³ + Ax² + ax + b. */
export function coefficientsOf(curve: Curve): Record<'A' | 'B' | 'a' | 'b', bigint> {
  return curve.kind === 'weierstrass' ? { ...curve, A: 0n, B: 1n } : { ...curve, a: 1n, b: 0n };
}

/** The line through two points, or the tangent if they are equal. */
export function chordOf(curve: Curve, from: Point, to: Point): Chord {
  const { p } = curve;
  const { A, B, a } = coefficientsOf(curve);
  const { x, y } = from;
  const isTangent = x === to.x && y === to.y;
  const rise = modulo(isTangent ? 3n * x * x + 2n * A * x + a : to.y - y, p);
  const run = modulo(isTangent ? 2n * B * y : to.x - x, p);
  const chord = { from, to, isTangent, rise, run };
  if (!run) return chord;
  const inverse = inverseOf(run, p);
  const slope = (rise * inverse) % p;
  const sumX = modulo(B * slope * slope - A - x - to.x, p);
  const sum = { x: sumX, y: modulo(slope * (x - sumX) - y, p) };
  return { ...chord, line: { inverse, slope, sum } };
}

/** O, P, 2P and so on, once round: as many as the order of P. */
export function multiplesOf(curve: Curve, base: Point): (Point | null)[] {
  const multiples: (Point | null)[] = [null];
  for (let point: Point | undefined = base; point; point = chordOf(curve, point, base).line?.sum) {
    multiples.push(point);
  }
  return multiples;
}
