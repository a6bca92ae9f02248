// Points of edwards25519, whose cofactor is 8, and their RFC 8032 encoding.
import type { EdwardsBackend } from '../backend/backend.js';
import { invalidElement } from '../backend/invalid.js';
import { curveBackend, type CurveDefinition } from '../backend/curve.js';
import type { EdwardsConstants } from '../backend/curves.js';
import { compress, decompress } from '../backend/ed25519.js';
import { fieldKernels } from '../backend/field.js';
import { isInSubgroup, type Scalar } from '../backend/operations.js';
import { bytesToHexUnsafe, hexToBytes, type Bytes } from '../runtime/bytes.js';
import { checkBoolean, checkBytes } from '../runtime/check.js';
import { refuseOptions } from '../runtime/options.js';
import { blindedGenerator, generatorOf, type GroupGenerator } from '../tables/generator.js';
import { registerCurve, type Curve, type PointClass } from './curve.js';
import { Field } from './field.js';
import { Form, type AffinePoint } from './forms.js';
import {
  checkAffine,
  checkCoordinate,
  curveOf,
  CurvePoint,
  decodePoint,
  encodePoint,
  sumOfMultiples,
} from './point.js';

export interface EdwardsPointClass extends PointClass<EdwardsPoint> {
  new (X: bigint, Y: bigint, Z: bigint, T: bigint): EdwardsPoint;
  /**
   * The curve's constants.
   * @example ed25519.Point.CURVE().h; // 8n
   */
  CURVE(): EdwardsConstants;
  /**
   * Reads the 32 bytes of RFC 8032, and throws unless they are a point. `zip215` also accepts the
   * encodings that are not canonical.
   * @example const point = ed25519.Point.fromBytes(publicKey);
   */
  fromBytes(bytes: Uint8Array, zip215?: boolean): EdwardsPoint;
  /**
   * The same as `fromBytes`, from hex with no 0x.
   * @example ed25519.Point.fromHex(point.toHex()).equals(point); // true
   */
  fromHex(hex: string, zip215?: boolean): EdwardsPoint;
}

/** Code for any curve may ask for the compressed encoding, which here is the only one. */
export function checkCompressed(isCompressed: unknown): void {
  if (isCompressed !== true)
    refuseOptions(isCompressed, 'toBytes', 'this group has one encoding, which is compressed');
}

/**
 * An immutable point of edwards25519.
 * @example const point = ed25519.Point.BASE.multiply(5n);
 */
export abstract class EdwardsPoint extends CurvePoint<EdwardsPoint> {
  get T(): bigint {
    return this.form.given?.T ?? curveOf(this).Point.Fp.mul(this.X, this.Y);
  }

  /**
   * Throws for the identity, and for a point that is not on the curve.
   * @example ed25519.Point.BASE.assertValidity();
   */
  override assertValidity(): void {
    super.assertValidity();
    if (!this.form.given) return;
    const { Fp } = curveOf(this).Point;
    if (Fp.mul(this.X, this.Y) !== Fp.mul(this.Z, this.T)) throw new RangeError('T must be XY/Z');
  }

  /**
   * Whether the point is in the subgroup of prime order.
   * @example ed25519.Point.fromBytes(publicKey).isTorsionFree(); // true
   */
  isTorsionFree(): boolean {
    return isInSubgroup(curveOf(this).backend, this.form.encode());
  }

  /**
   * Whether 8 times the point is the identity.
   * @example ed25519.Point.fromBytes(publicKey).isSmallOrder(); // false
   */
  isSmallOrder(): boolean {
    return this.clearCofactor().is0();
  }

  /**
   * 8 times the point, which is in the subgroup of prime order.
   * @example ed25519.Point.fromBytes(publicKey).clearCofactor().isTorsionFree(); // true
   */
  clearCofactor(): EdwardsPoint {
    return this.double().double().double();
  }

  /**
   * The 32 bytes of RFC 8032.
   * @example ed25519.Point.fromBytes(publicKey).toBytes(); // publicKey
   */
  toBytes(isCompressed?: true): Bytes {
    checkCompressed(isCompressed);
    return compress(this.form.encode());
  }

  /**
   * What `toBytes` gives, as hex.
   * @example ed25519.Point.BASE.toHex().slice(0, 6); // '586666'
   */
  toHex(isCompressed?: true): string {
    return bytesToHexUnsafe(this.toBytes(isCompressed));
  }
}

export type EdwardsCurve = Curve<EdwardsPoint, EdwardsPointClass, EdwardsBackend<EdwardsPoint>>;

function pointsOf(
  constants: EdwardsConstants,
  backend: EdwardsBackend<EdwardsPoint>,
  generator: GroupGenerator,
): EdwardsCurve {
  const Fp = new Field(constants.p, true, fieldKernels(backend, 'p'));

  class Point extends EdwardsPoint {
    static readonly Fp = Fp;
    static readonly Fn = new Field(constants.n, true, fieldKernels(backend, 'n'));
    static readonly BASE = Point.fromAffine({ x: constants.Gx, y: constants.Gy });
    static readonly ZERO = new Point(0n, 1n, 1n, 0n);

    constructor(X: bigint | Form, Y: bigint, Z: bigint, T: bigint) {
      super(
        X instanceof Form
          ? X
          : Form.ofCoordinates(backend, Fp, {
              X: checkCoordinate(Fp, X, 'x'),
              Y: checkCoordinate(Fp, Y, 'y'),
              Z: checkCoordinate(Fp, Z, 'z', 1n),
              T: checkCoordinate(Fp, T, 't'),
            }),
      );
    }

    static CURVE(): EdwardsConstants {
      return constants;
    }

    static fromAffine(point: AffinePoint): Point {
      const { x, y } = checkAffine(point);
      return new Point(x, y, 1n, Fp.mul(checkCoordinate(Fp, x, 'x'), checkCoordinate(Fp, y, 'y')));
    }

    static msmUnsafe(
      points: readonly EdwardsPoint[],
      scalars: readonly Scalar[],
      extra?: unknown,
    ): EdwardsPoint {
      return sumOfMultiples<EdwardsPoint>(Point, points, scalars, extra);
    }

    static fromBytes(bytes: Uint8Array, zip215 = false): EdwardsPoint {
      const encoded = decompress(
        backend,
        checkBytes(bytes, 'bytes', Fp.BYTES),
        checkBoolean(zip215, 'zip215'),
      );
      if (!encoded) throw invalidElement(backend, 'bytes');
      return decodePoint<EdwardsPoint>(Point, encoded);
    }

    static fromHex(hex: string, zip215 = false): EdwardsPoint {
      return Point.fromBytes(hexToBytes(hex), zip215);
    }
  }

  return registerCurve({ Point, backend, generator });
}

export function edwardsCurve(definition: CurveDefinition<EdwardsConstants>): EdwardsCurve {
  const backend: EdwardsBackend<EdwardsPoint> = curveBackend<EdwardsPoint, EdwardsCurve['backend']>(
    definition,
    1,
    {
      encode: (value, name) => encodePoint(curve.Point, value, name),
      decode: (encoded) => decodePoint(curve.Point, encoded),
      serialize: compress,
    },
  );
  const curve: EdwardsCurve = pointsOf(
    Object.freeze(definition.constants),
    backend,
    generatorOf(backend),
  );
  return curve;
}

export function blindedEdwards({ Point, backend }: EdwardsCurve): EdwardsCurve {
  return pointsOf(Point.CURVE(), backend, blindedGenerator(backend));
}
