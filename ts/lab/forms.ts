// Conversion between a curve's Montgomery and Weierstrass forms (SS01 section 2.2), by
// x = Bu + AB/3 and y = B²v; and the points of a toy curve.
import { Field } from '../points/field.js';
import { rootsOf } from './cubic.js';
import type { CurveName } from './model/curves.js';
import {
  checkGroup,
  checkOnCurve,
  equationAt,
  type CheckedGroup,
  type GroupKind,
} from './model/groups.js';
import type { MontgomeryCurve, Point, WeierstrassCurve } from './model/descriptions.js';

const MAX_TOY_PRIME = 65536n;

function checkForm(curve: unknown, ...kinds: GroupKind[]): [CheckedGroup, Field] {
  const group = checkGroup(curve);
  if (kinds.includes(group.kind)) return [group, new Field(group.p, false)];
  throw new RangeError(`curve must be of kind ${kinds.join(' or ')}, got ${group.kind}`);
}

function weierstrassForm(group: CheckedGroup, field: Field): CheckedGroup {
  const { a: A, b: B } = group;
  const a = field.div(B * B * (3n - A * A), 3n);
  const b = field.div(A * B ** 3n * (2n * A * A - 9n), 27n);
  return { ...group, kind: 'weierstrass', a, b };
}

/**
 * The image of a point of this Montgomery curve on `toWeierstrass(curve)`.
 *
 * @example
 * const curve = { kind: 'montgomery', p: 101n, A: 5n, B: 7n } as const;
 * pointToWeierstrass(curve, { x: 1n, y: 1n }); // { x: 86n, y: 49n }
 */
export function pointToWeierstrass(
  curve: MontgomeryCurve | CurveName,
  point: Point | null,
): Point | null {
  const [group, field] = checkForm(curve, 'montgomery');
  const { a: A, b: B } = group;
  const checked = checkOnCurve(group, point, 'point');
  return checked && { x: field.div(B * (3n * checked.x + A), 3n), y: field.mul(B * B, checked.y) };
}

/**
 * The point of this Montgomery curve that corresponds to one on `toWeierstrass(curve)`.
 *
 * @example
 * const curve = { kind: 'montgomery', p: 101n, A: 5n, B: 7n } as const;
 * pointToMontgomery(curve, { x: 86n, y: 49n }); // { x: 1n, y: 1n }
 */
export function pointToMontgomery(
  curve: MontgomeryCurve | CurveName,
  point: Point | null,
): Point | null {
  const [group, field] = checkForm(curve, 'montgomery');
  const { a: A, b: B } = group;
  const checked = checkOnCurve(weierstrassForm(group, field), point, 'point');
  return (
    checked && { x: field.div(3n * checked.x - A * B, 3n * B), y: field.div(checked.y, B * B) }
  );
}

/**
 * The same curve, generator and order in Weierstrass form, which always exists.
 *
 * @example
 * toWeierstrass('curve25519').kind; // 'weierstrass'
 */
export function toWeierstrass(curve: MontgomeryCurve | CurveName): WeierstrassCurve {
  const [group, field] = checkForm(curve, 'montgomery');
  const { p, a, b, order, generator } = weierstrassForm(group, field);
  const point = generator ? pointToWeierstrass(curve, generator as Point) : null;
  return { kind: 'weierstrass', p, a, b, ...point, ...(order && { order }) };
}

/**
 * A Montgomery form of the curve, generator and order. It exists if x³ + ax + b has a root z for
 * which 3z² + a is a square; that square's root is B, and A = 3z/B. The paper's formulas for A and
 * B are misprinted.
 *
 * @example
 * toMontgomery(toWeierstrass('curve25519')).A; // 486662n
 */
export function toMontgomery(curve: WeierstrassCurve | CurveName): MontgomeryCurve {
  const [{ p, a, b, order, generator }, field] = checkForm(curve, 'weierstrass');
  const roots = rootsOf(field, [b, a, 0n, 1n]);
  const z = roots.find((root) => field.pow(3n * root * root + a, p >> 1n) === 1n);
  if (z === undefined) {
    const reason = roots.length
      ? '3z² + a is not a square for any root z of x³ + ax + b'
      : 'it has no point of order 2, like every curve of odd order';
    throw new RangeError(`curve has no Montgomery form: ${reason}`);
  }
  const root = field.sqrt(field.create(3n * z * z + a));
  const B = root < p - root ? root : p - root;
  const form = { kind: 'montgomery', p, A: field.div(3n * z, B), B } as const;
  const point = generator ? pointToMontgomery(form, generator as Point) : null;
  return { ...form, ...point, ...(order && { order }) };
}

/**
 * Every point but the identity, by x and then y, of a curve with p below 65,536.
 *
 * @example
 * pointsOf({ kind: 'weierstrass', p: 17n, a: 2n, b: 2n }).length; // 18
 */
export function pointsOf(curve: WeierstrassCurve | MontgomeryCurve): Point[] {
  const [group] = checkForm(curve, 'weierstrass', 'montgomery');
  if (group.p > MAX_TOY_PRIME) throw new RangeError(`curve must have p below ${MAX_TOY_PRIME}`);
  const residues = Array.from({ length: Number(group.p) }, (_, i) => BigInt(i));
  const ysByLeftSide = new Map<bigint, bigint[]>();
  for (const y of residues) {
    const [left] = equationAt(group, { x: 0n, y });
    ysByLeftSide.set(left, [...(ysByLeftSide.get(left) ?? []), y]);
  }
  return residues.flatMap((x) =>
    (ysByLeftSide.get(equationAt(group, { x, y: 0n })[1]) ?? []).map((y) => ({ x, y })),
  );
}
