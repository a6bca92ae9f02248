// Groups small enough to walk through: their order, their points, and the chords of a step.
import { pointsOf, run } from 'splitbase/lab.js';
import type { Group, Modp, Point } from 'splitbase/lab.js';
import { chordOf, modulo, multiplesOf, type Chord, type Curve } from './chord.js';
import type { Working } from './working.js';

export interface ToyCurve {
  group: Curve;
  p: number;
  base: Point;
  points: Point[];
  /** Of the base, from O. There are as many as its order. */
  multiples: (Point | null)[];
}

/** A chord, with the multiples of the base that it joins. */
export interface NamedChord extends Chord {
  exponents: [bigint, bigint];
}

const MAX_DRAWN_PRIME = 4096n;
const MAX_WALKED_PRIME = 65536n;

export function toyCurveOf(group: Group): ToyCurve | undefined {
  if (typeof group === 'string' || !('x' in group) || group.p > MAX_DRAWN_PRIME) return undefined;
  const base = { x: group.x!, y: group.y! };
  const multiples = multiplesOf(group, base);
  return { group, p: Number(group.p), base, points: pointsOf(group), multiples };
}

/** The curve's point that is closest to a pair of coordinates, by x and then by y. */
export function nearestPoint({ x = 0n, y = 0n, ...curve }: Curve): Point | undefined {
  if (curve.p > MAX_DRAWN_PRIME) return undefined;
  const distance = (point: Point): number =>
    Math.abs(Number((point.x - x) * curve.p)) + Math.abs(Number(point.y - y));
  return pointsOf(curve).toSorted((a, b) => distance(a) - distance(b))[0];
}

/** None if g shares a factor with p, as its powers then never return to 1. */
function orderOfResidue({ p, g }: Modp): bigint | undefined {
  for (let [order, residue] = [1n, g!]; order < p; order++, residue = (residue * g!) % p) {
    if (residue === 1n) return order;
  }
  return undefined;
}

/** Refuses an order that is wrong, and with `finds`, fills in one that is left out. */
export function withOrder(group: Group, finds: boolean): Group {
  if (typeof group === 'string' || group.kind === 'integers') return group;
  // The lab checks the numbers first. Else a wrong order would be refused as a scalar, and a walk
  // on a wrong curve might never end.
  run({ group, scalar: 0n, bits: 1, method: 'binary' });
  const { result } = run({ group, scalar: group.order ?? 0n, method: 'binary' });
  const isRight = result === (group.kind === 'modp' ? 1n : null);
  if (isRight && (group.order || !finds)) return group;
  let order: bigint | undefined;
  if (group.p <= MAX_WALKED_PRIME) {
    order =
      group.kind === 'modp'
        ? orderOfResidue(group)
        : BigInt(multiplesOf(group, group as Point).length);
  }
  if (isRight) return order ? { ...group, order } : group;
  const advice = order ? `It is ${order}` : 'Correct it, or leave it empty';
  throw new RangeError(`group.order must be the base's order, or a multiple of that. ${advice}`);
}

/** g to any power, negative ones too, if the group is small and its order is known. */
export function residueAt(group: Group, exponent: bigint): bigint | undefined {
  if (typeof group === 'string' || group.kind !== 'modp') return undefined;
  if (!group.order || group.p > MAX_WALKED_PRIME) return undefined;
  let residue = 1n;
  for (const bit of modulo(exponent, group.order).toString(2)) {
    residue = (residue * residue * (bit === '1' ? group.g! : 1n)) % group.p;
  }
  return residue;
}

export function pointAt({ multiples }: ToyCurve, exponent: bigint): Point | null {
  return multiples[Number(modulo(exponent, BigInt(multiples.length)))]!;
}

/** The additions that work a step out by hand: each term by double-and-add, then their sum. */
export function chordsOf(curve: ToyCurve, { terms }: Working): NamedChord[] {
  const chords: NamedChord[] = [];
  function add(left: bigint, right: bigint): bigint {
    const [from, to] = [pointAt(curve, left), pointAt(curve, right)];
    if (from && to) chords.push({ ...chordOf(curve.group, from, to), exponents: [left, right] });
    return left + right;
  }
  let total = 0n;
  for (const { factor, exponent } of terms) {
    const signed = factor < 0n ? -exponent : exponent;
    let product = 0n;
    for (const bit of factor.toString(2).replace('-', '')) {
      product = add(product, product);
      if (bit === '1') product = add(product, signed);
    }
    total = add(total, product);
  }
  return chords;
}
