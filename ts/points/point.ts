// What noble-curves' Weierstrass and Edwards points have in common. Points are immutable values.
// Their arithmetic runs in the curve's module, and makes no bigint until a coordinate is read.
import { multiply, sumManyUnsafe, sumUnsafe, type Scalar } from '../backend/operations.js';
import { multiplyGenerator } from '../backend/generator-for-secrets.js';
import { bigintToBytes, copyBytes, type Bytes } from '../runtime/bytes.js';
import {
  checkBigint,
  checkBoolean,
  checkInteger,
  checkObject,
  checkPairs,
  wrongType,
} from '../runtime/check.js';
import { refuseOptions } from '../runtime/options.js';
import { curveOfClass, type Curve, type PointClass } from './curve.js';
import type { Field } from './field.js';
import { Form, type AffinePoint } from './forms.js';
import { checkMultiplier, withSecretMultiplier } from './multipliers.js';
import { precomputed, Precomputation } from './precompute.js';

export function curveOf<P>(point: CurvePoint<P>): Curve<P> {
  return curveOfClass<P>(point.constructor)!;
}

export function checkCoordinate(Fp: Field, value: unknown, name: string, least = 0n): bigint {
  const coordinate = checkBigint(value, name);
  if (coordinate < least || coordinate >= Fp.ORDER) {
    throw new RangeError(`${name} must be from ${least} to p - 1`);
  }
  return coordinate;
}

export function checkAffine(point: AffinePoint): AffinePoint {
  if (point instanceof CurvePoint) throw new TypeError('point must be a plain { x, y }');
  return checkObject(point, 'point');
}

/** `Point` is any class of the curve that `value` must be on. */
export function checkPoint<P>(Point: object, value: unknown, name: string): CurvePoint<P> {
  if (value instanceof CurvePoint && value.constructor === Point) return value;
  const { backend } = curveOfClass(Point)!;
  if (value instanceof CurvePoint && curveOfClass(value.constructor)?.backend === backend)
    return value;
  throw wrongType(name, `a Point of splitbase's ${backend.name} (this copy of it)`, value);
}

/** Each class's constructor takes a form in place of coordinates. */
function pointFrom<P>(Point: object, form: Form): P {
  return new (Point as new (form: Form) => P)(form);
}

/** From x then y, which must be on the curve. */
export function decodePoint<P>(Point: PointClass<P>, encoded: Uint8Array): P {
  return pointFrom(Point, new Form(curveOfClass(Point)!.backend, copyBytes(encoded)));
}

/** The same for a public result, whose identity may be `ZERO` itself. */
export function decodePublicPoint<P>({ Point, backend }: Curve<P>, encoded: Bytes): P {
  return backend.isIdentity(encoded) ? Point.ZERO : pointFrom(Point, new Form(backend, encoded));
}

/** To x then y. */
export function encodePoint(Point: object, value: unknown, name: string): Bytes {
  return copyBytes(checkPoint(Point, value, name).form.encode());
}

export function sumOfMultiples<P>(
  Point: PointClass<P>,
  points: unknown,
  scalars: unknown,
  extra: unknown,
): P {
  refuseOptions(extra, 'msmUnsafe');
  const curve = curveOfClass<P>(Point)!;
  const [bases, factors] = checkPairs(
    points,
    'points',
    (value, name) => checkPoint(Point, value, name).form,
    scalars,
    'scalars',
    (value, name) => checkMultiplier(Point.Fn, value, 0n, name),
  );
  if (!bases.length) return Point.ZERO;
  Form.encodeTogether(curve.backend, bases);
  const sum = sumManyUnsafe(curve.backend, bases.length, (i) => [bases[i]!.encode(), factors[i]!]);
  return decodePublicPoint(curve, sum);
}

function secretMultiple<P>(point: CurvePoint<P>, scalar: Uint8Array): Bytes {
  const { Point, backend, generator } = curveOf(point);
  if ((point as unknown) === Point.BASE)
    return generator.use((base) => multiplyGenerator(backend, base, [scalar]))[0]!;
  // A table is too short for a blinded scalar.
  const fromTable = generator.isBlinded
    ? undefined
    : precomputed.get(point)?.multiply(scalar, true);
  return (
    fromTable ?? multiply(backend, point.form.encode(), scalar, Point.Fn.BITS, generator.isBlinded)
  );
}

function publicMultiple<P>(point: CurvePoint<P>, scalar: bigint): Bytes {
  const { Point, backend, generator } = curveOf(point);
  if ((point as unknown) === Point.BASE)
    return generator.table.get().multiply([bigintToBytes(scalar)], false)[0]!;
  return (
    precomputed.get(point)?.multiply(bigintToBytes(scalar), false) ??
    sumUnsafe(backend, [point.form.encode()], [scalar])
  );
}

export abstract class CurvePoint<P> {
  /** @internal */
  readonly form: Form;

  constructor(form: Form) {
    this.form = form;
    Object.freeze(this);
  }

  abstract toHex(): string;

  get X(): bigint {
    return this.form.coordinates.X;
  }

  get Y(): bigint {
    return this.form.coordinates.Y;
  }

  get Z(): bigint {
    return this.form.coordinates.Z;
  }

  get x(): bigint {
    return this.toAffine().x;
  }

  get y(): bigint {
    return this.toAffine().y;
  }

  /**
   * The coordinates x and y. The identity of a Weierstrass curve is (0, 0).
   * @example const { x, y } = point.toAffine();
   */
  toAffine(invertedZ?: bigint): AffinePoint {
    return this.form.toAffine(curveOf(this).Point.Fp, invertedZ);
  }

  /**
   * Whether both are the same point.
   * @example point.add(point).equals(point.double()); // true
   */
  equals(other: P): boolean {
    return this.form.equals(checkPoint(this.constructor, other, 'other').form);
  }

  /**
   * Whether this is the identity.
   * @example point.subtract(point).is0(); // true
   */
  is0(): boolean {
    return this.form.isIdentity();
  }

  /**
   * Throws for the identity, and for a point that is not on the curve.
   * @example p256.Point.fromAffine({ x: point.x, y: point.y }).assertValidity();
   */
  assertValidity(): void {
    if (this.is0()) throw new RangeError('the point must not be ZERO');
    this.form.checkOnCurve('the point');
  }

  /**
   * Constant time, and right for all points of the curve.
   *
   * @example const total = points.reduce((sum, point) => sum.add(point), p256.Point.ZERO);
   */
  add(other: P): P {
    return sumOf(this, other, false);
  }

  /**
   * The sum of this point and the other's negative.
   * @example point.double().subtract(point).equals(point); // true
   */
  subtract(other: P): P {
    return sumOf(this, other, true);
  }

  /**
   * Twice this point.
   * @example point.double().equals(point.multiply(2n)); // true
   */
  double(): P {
    return pointFrom(this.constructor, this.form.double());
  }

  /**
   * The point that gives the identity when added to this one.
   * @example point.add(point.negate()).is0(); // true
   */
  negate(): P {
    return pointFrom(this.constructor, this.form.negate());
  }

  /**
   * Takes 1 to n - 1. It is constant time for big-endian bytes as wide as n, and for a bigint once
   * the scalar has left it.
   *
   * @example const publicKey = p256.Point.BASE.multiply(p256.scalars.random()).toBytes();
   */
  multiply(scalar: Scalar, extra?: never): P {
    refuseOptions(extra, 'multiply');
    const { Point, backend } = curveOf(this);
    return withSecretMultiplier(backend, Point.Fn, scalar, (bytes) =>
      pointFrom(Point, new Form(backend, secretMultiple(this, bytes))),
    );
  }

  /**
   * The multiple by a public scalar, from 0 to n - 1.
   * @example point.multiplyUnsafe(0n).is0(); // true
   */
  multiplyUnsafe(scalar: Scalar, extra?: never): P {
    refuseOptions(extra, 'multiplyUnsafe');
    const curve = curveOf(this);
    const factor = checkMultiplier(curve.Point.Fn, scalar, 0n);
    if (factor > 1n) return decodePublicPoint(curve, publicMultiple(this, factor));
    this.form.checkOnCurve('the base');
    return factor ? (this as unknown as P) : curve.Point.ZERO;
  }

  /**
   * Gives this point a table, in a bounded cache that may drop and rebuild it. BASE always has one.
   * @example
   * point.precompute();
   * const multiples = [2n, 3n, 5n].map((k) => point.multiply(k));
   */
  precompute(windowSize = 6, isLazy = true): this {
    const { Point, backend, generator } = curveOf(this);
    const window = checkInteger(windowSize, 'windowSize', 1, Point.Fn.BITS);
    checkBoolean(isLazy, 'isLazy');
    if ((this as unknown) === Point.BASE) {
      if (!isLazy) generator.table.get();
    } else if (!generator.isBlinded) {
      precomputed.get(this)?.table.drop();
      precomputed.set(this, new Precomputation(backend, this.form.encode(), window, isLazy));
    }
    return this;
  }

  /**
   * A description, for logs.
   * @example p256.Point.ZERO.toString(); // '<Point ZERO>'
   */
  toString(): string {
    return `<Point ${this.is0() ? 'ZERO' : this.toHex()}>`;
  }

  /**
   * What `toHex` gives, so that `JSON.stringify` loses nothing.
   * @example JSON.stringify(point); // `"${point.toHex()}"`
   */
  toJSON(): string {
    return this.toHex();
  }

  /** What Node prints. */
  [Symbol.for('nodejs.util.inspect.custom')](): AffinePoint {
    return this.toAffine();
  }
}

export abstract class PrimeOrderPoint<P> extends CurvePoint<P> {
  /**
   * Always true, as the group's order is prime.
   * @example point.isTorsionFree(); // true
   */
  isTorsionFree(): boolean {
    return true;
  }

  /**
   * Whether this is the identity, as the group's order is prime.
   * @example point.isSmallOrder(); // false
   */
  isSmallOrder(): boolean {
    return this.is0();
  }

  /**
   * This point itself, as the cofactor is 1.
   * @example point.clearCofactor().equals(point); // true
   */
  clearCofactor(): this {
    return this;
  }
}

function sumOf<P>(a: CurvePoint<P>, b: unknown, subtracts: boolean): P {
  const Point = a.constructor;
  return pointFrom(Point, a.form.add(checkPoint(Point, b, 'other').form, subtracts));
}
