// Points of a prime-order Weierstrass curve, and their SEC 1 encodings.
import type { Prices, WeierstrassBackend } from '../backend/backend.js';
import { curveBackend, type CurveDefinition } from '../backend/curve.js';
import type { WeierstrassConstants } from '../backend/curves.js';
import { fieldKernels } from '../backend/field.js';
import { sumUnsafe, type Scalar } from '../backend/operations.js';
import { fromSec1, toSec1 } from '../backend/sec1.js';
import { bytesToHexUnsafe, hexToBytes, type Bytes } from '../runtime/bytes.js';
import { checkBoolean } from '../runtime/check.js';
import { refuseOptions } from '../runtime/options.js';
import { blindedGenerator, generatorOf, type GroupGenerator } from '../tables/generator.js';
import { registerCurve, type Curve, type PointClass } from './curve.js';
import { Field } from './field.js';
import { Form, type AffinePoint } from './forms.js';
import { checkMultiplier } from './multipliers.js';
import {
  checkAffine,
  checkCoordinate,
  curveOf,
  decodePoint,
  decodePublicPoint,
  encodePoint,
  PrimeOrderPoint,
  sumOfMultiples,
} from './point.js';

export interface WeierstrassPointClass extends PointClass<WeierstrassPoint> {
  new (X: bigint, Y: bigint, Z: bigint): WeierstrassPoint;
  /**
   * The curve's constants.
   * @example p256.Point.CURVE().n; // p256.Point.Fn.ORDER
   */
  CURVE(): WeierstrassConstants;
  /**
   * Reads a SEC 1 point, compressed or not, and throws unless it is on the curve.
   * @example const point = p256.Point.fromBytes(publicKey);
   */
  fromBytes(bytes: Uint8Array): WeierstrassPoint;
  /**
   * The same as `fromBytes`, from hex with no 0x.
   * @example p256.Point.fromHex(point.toHex()).equals(point); // true
   */
  fromHex(hex: string): WeierstrassPoint;
}

/**
 * An immutable point of P-256, P-384, P-521 or secp256k1.
 * @example const point = p256.Point.BASE.multiply(5n);
 */
export abstract class WeierstrassPoint extends PrimeOrderPoint<WeierstrassPoint> {
  /**
   * a * this + b * other, for public scalars.
   * @example point.mulAddUnsafe(2n, point, 3n).equals(point.multiply(5n)); // true
   */
  mulAddUnsafe(a: Scalar, other: WeierstrassPoint, b: Scalar): WeierstrassPoint {
    const curve = curveOf<WeierstrassPoint>(this);
    const { Point, backend } = curve;
    const bases = [backend.encode(this, 'this'), backend.encode(other, 'other')];
    const scalars = [checkMultiplier(Point.Fn, a, 0n, 'a'), checkMultiplier(Point.Fn, b, 0n, 'b')];
    return decodePublicPoint(curve, sumUnsafe(backend, bases, scalars));
  }

  /**
   * Whether the affine y is even.
   * @example secp256k1.Point.BASE.hasEvenY(); // true
   */
  hasEvenY(): boolean {
    return (this.form.encode().at(-1)! & 1) === 0;
  }

  /**
   * The SEC 1 encoding, compressed by default. It throws for the identity.
   * @example p256.Point.BASE.toBytes(false).length; // 65
   */
  toBytes(isCompressed = true): Bytes {
    checkBoolean(isCompressed, 'isCompressed');
    const encoded = this.form.encode();
    this.assertValidity();
    return toSec1(encoded, isCompressed);
  }

  /**
   * What `toBytes` gives, as hex.
   * @example p256.Point.BASE.toHex().slice(0, 10); // '036b17d1f2'
   */
  toHex(isCompressed = true): string {
    return bytesToHexUnsafe(this.toBytes(isCompressed));
  }
}

export type WeierstrassCurve<
  B extends WeierstrassBackend<WeierstrassPoint> = WeierstrassBackend<WeierstrassPoint>,
> = Curve<WeierstrassPoint, WeierstrassPointClass, B>;

/** The curves share their formulas, so only the time of a field product differs. */
export function weierstrassPrices(nanoseconds: number): Prices {
  return {
    addition: 9.6,
    chainSaving: 1.2,
    completion: 4,
    bucketAddition: 14,
    doubling: 6.2,
    normalising: 9,
    bucketScan: 0.2,
    nanoseconds,
  };
}

function pointsOf<B extends WeierstrassBackend<WeierstrassPoint>>(
  constants: WeierstrassConstants,
  backend: B,
  generator: GroupGenerator,
): WeierstrassCurve<B> {
  const Fp = new Field(constants.p, false, fieldKernels(backend, 'p'));

  class Point extends WeierstrassPoint {
    static readonly Fp = Fp;
    static readonly Fn = new Field(constants.n, false, fieldKernels(backend, 'n'));
    static readonly BASE = new Point(constants.Gx, constants.Gy, 1n);
    static readonly ZERO = new Point(0n, 1n, 0n);

    constructor(X: bigint | Form, Y: bigint, Z: bigint) {
      super(
        X instanceof Form
          ? X
          : Form.ofCoordinates(backend, Fp, {
              X: checkCoordinate(Fp, X, 'x'),
              Y: checkCoordinate(Fp, Y, 'y', 1n),
              Z: checkCoordinate(Fp, Z, 'z'),
            }),
      );
    }

    static CURVE(): WeierstrassConstants {
      return constants;
    }

    static fromAffine(point: AffinePoint): Point {
      const { x, y } = checkAffine(point);
      return x === 0n && y === 0n ? Point.ZERO : new Point(x, y, 1n);
    }

    static msmUnsafe(
      points: readonly WeierstrassPoint[],
      scalars: readonly Scalar[],
      extra?: unknown,
    ): WeierstrassPoint {
      return sumOfMultiples<WeierstrassPoint>(Point, points, scalars, extra);
    }

    static fromBytes(bytes: Uint8Array, extra?: unknown): WeierstrassPoint {
      refuseOptions(extra, 'fromBytes');
      return decodePoint<WeierstrassPoint>(Point, fromSec1(backend, bytes, 'bytes'));
    }

    static fromHex(hex: string, extra?: unknown): WeierstrassPoint {
      refuseOptions(extra, 'fromHex');
      return Point.fromBytes(hexToBytes(hex));
    }
  }

  return registerCurve({ Point, backend, generator });
}

export function weierstrassCurve<B extends WeierstrassBackend<WeierstrassPoint>>(
  definition: CurveDefinition<WeierstrassConstants>,
): WeierstrassCurve<B> {
  const backend: B = curveBackend<WeierstrassPoint, B>(definition, 0, {
    encode: (value, name) => encodePoint(curve.Point, value, name),
    decode: (encoded) => decodePoint(curve.Point, encoded),
    serialize(encoded, isCompressed) {
      if (backend.isIdentity(encoded)) throw new RangeError('the point must not be ZERO');
      return toSec1(encoded, isCompressed);
    },
  });
  const curve: WeierstrassCurve<B> = pointsOf(
    Object.freeze(definition.constants),
    backend,
    generatorOf(backend),
  );
  return curve;
}

export function blindedWeierstrass<B extends WeierstrassBackend<WeierstrassPoint>>({
  Point,
  backend,
}: WeierstrassCurve<B>): WeierstrassCurve<B> {
  return pointsOf(Point.CURVE(), backend, blindedGenerator(backend));
}
