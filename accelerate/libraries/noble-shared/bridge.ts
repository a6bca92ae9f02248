// Carries points between a library's class and its twin's. The library's stays the only class that
// an app sees, so points from any of its calls mix.
import {
  INVALID_VALUE,
  isRefusal,
  QUIRK,
  UNUSUAL_ARGUMENT,
  type Refusal,
} from '../../runtime/patch.js';
import { isBelow, type Twin } from './twins.js';

export interface Affine {
  x: bigint;
  y: bigint;
}

/** A library's class of points. */
export interface PointContext {
  Point: abstract new (...args: never[]) => object;
  /** X, Y and Z, and on an Edwards curve T. */
  coordinates(point: object): readonly unknown[];
  fromAffine(point: Affine): object;
}

/** What the twins' points have on both kinds of curve. */
export interface TwinPoint {
  toAffine(): Affine;
  is0(): boolean;
  multiply(scalar: bigint): TwinPoint;
  multiplyUnsafe(scalar: bigint): TwinPoint;
  precompute(): TwinPoint;
  isTorsionFree(): boolean;
}

export interface TwinClass {
  readonly BASE: TwinPoint;
  fromAffine(point: Affine): TwinPoint;
  msmUnsafe(points: readonly TwinPoint[], scalars: readonly bigint[]): TwinPoint;
}

export const pointsOf = (twin: Twin): TwinClass => twin.Point as unknown as TwinClass;

export class Bridge {
  readonly #context: PointContext;
  readonly #Fp: Twin['Point']['Fp'];
  readonly #curve: ReturnType<Twin['Point']['CURVE']>;

  constructor(context: PointContext, twin: Twin) {
    this.#context = context;
    this.#Fp = twin.Point.Fp;
    this.#curve = twin.Point.CURVE();
  }

  /** Off the curve, or for a point of small order, a result depends on the library's formulas. */
  toAffine(point: unknown): Affine | Refusal {
    const [Fp, curve] = [this.#Fp, this.#curve];
    if (!(point instanceof this.#context.Point)) return UNUSUAL_ARGUMENT;
    const coordinates = this.#context.coordinates(point);
    if (!coordinates.every((value) => isBelow(value, curve.p))) return UNUSUAL_ARGUMENT;
    const [X, Y, Z, T] = coordinates as [bigint, bigint, bigint, bigint];
    if (Z === 0n) return QUIRK;
    const inverse = Z === 1n ? undefined : Fp.inv(Z);
    const [x, y] = inverse ? [Fp.mul(X, inverse), Fp.mul(Y, inverse)] : [X, Y];
    const [xx, yy] = [x * x, y * y];
    if ('b' in curve)
      return ((xx + curve.a) * x + curve.b - yy) % curve.p ? INVALID_VALUE : { x, y };
    const xy = (x * y) % curve.p;
    if ((yy - xx - 1n - curve.d * xy * xy) % curve.p || (xy * Z - T) % curve.p)
      return INVALID_VALUE;
    // The order divides 4 if xy = 0, and is 8 if doubling gives y = 0.
    return xy && (xx + yy) % curve.p ? { x, y } : QUIRK;
  }

  send(point: unknown, Target: TwinClass): TwinPoint | Refusal {
    const affine = this.toAffine(point);
    if (isRefusal(affine)) return affine;
    const isBase = affine.x === this.#curve.Gx && affine.y === this.#curve.Gy;
    return isBase ? Target.BASE : Target.fromAffine(affine);
  }

  /** The libraries differ over the identity: it may be undefined, an error, or one shared object. */
  receive(point: TwinPoint): object | Refusal {
    const affine = point.toAffine();
    return affine.x === 0n ? QUIRK : this.#context.fromAffine(affine);
  }
}
