// ristretto255 (RFC 9496): a group of prime order, on the arithmetic of edwards25519. A point of
// this class holds any of the four Edwards points that stand for its element.
import type { EdwardsBackend } from '../backend/backend.js';
import { asGroup, type Group } from '../backend/group.js';
import { invalidElement } from '../backend/invalid.js';
import type { Scalar } from '../backend/operations.js';
import {
  areSameElement,
  compressRistretto,
  decompressRistretto,
  isRistrettoIdentity,
  RISTRETTO_BYTES,
  type RistrettoModule,
} from '../backend/ristretto.js';
import { bytesToHexUnsafe, copyBytes, hexToBytes, type Bytes } from '../runtime/bytes.js';
import { checkBytes } from '../runtime/check.js';
import { refuseOptions } from '../runtime/options.js';
import { registerCurve, type PointClass } from './curve.js';
import { checkCompressed, type EdwardsCurve, type EdwardsPoint } from './edwards.js';
import { Form, type AffinePoint } from './forms.js';
import { checkPoint, curveOf, decodePoint, PrimeOrderPoint, sumOfMultiples } from './point.js';
import { scalarsOf, type Scalars } from './scalars.js';

export interface RistrettoPointClass extends PointClass<RistrettoPoint> {
  /** The element for which an Edwards point stands. It throws if there is none. */
  new (point: EdwardsPoint): RistrettoPoint;
  /**
   * The same as the constructor, from an Edwards point's coordinates.
   * @example ristretto255.Point.fromAffine(point.toAffine()).equals(point); // true
   */
  fromAffine(point: AffinePoint): RistrettoPoint;
  /**
   * Reads the 32 bytes of RFC 9496, and throws unless they are an element's one encoding.
   * @example ristretto255.Point.fromBytes(point.toBytes()).equals(point); // true
   */
  fromBytes(bytes: Uint8Array): RistrettoPoint;
  /**
   * The same as `fromBytes`, from hex with no 0x.
   * @example ristretto255.Point.fromHex(point.toHex()).equals(point); // true
   */
  fromHex(hex: string): RistrettoPoint;
}

export interface Ristretto255 extends Group<RistrettoPoint> {
  /**
   * The class of its elements.
   * @example ristretto255.Point.BASE.is0(); // false
   */
  readonly Point: RistrettoPointClass;
  readonly scalars: Scalars;
}

/** The bytes of the points that were checked by encoding or decoding them. */
const knownBytes = /* @__PURE__ */ new WeakMap<Form, Uint8Array>();

/**
 * An immutable element of ristretto255. Equal elements may have different coordinates.
 * @example const point = ristretto255.Point.BASE.multiply(5n);
 */
export abstract class RistrettoPoint extends PrimeOrderPoint<RistrettoPoint> {
  /**
   * Whether both are the same element.
   * @example ristretto255.Point.BASE.multiply(2n).equals(ristretto255.Point.BASE.double()); // true
   */
  override equals(other: RistrettoPoint): boolean {
    const { Point, backend } = curveOf<RistrettoPoint>(this);
    const { form } = checkPoint(Point, other, 'other');
    return areSameElement(backend as EdwardsBackend, this.form, form);
  }

  /**
   * Whether this is the identity.
   * @example ristretto255.Point.ZERO.is0(); // true
   */
  override is0(): boolean {
    return this.equals(curveOf<RistrettoPoint>(this).Point.ZERO);
  }

  /**
   * The 32 bytes of RFC 9496. The identity's are zeros.
   * @example ristretto255.Point.BASE.toBytes().length; // 32
   */
  toBytes(isCompressed?: true): Bytes {
    checkCompressed(isCompressed);
    const known = knownBytes.get(this.form);
    return known ? copyBytes(known) : curveOf(this).backend.serialize(this.form.encode(), true);
  }

  /**
   * What `toBytes` gives, as hex.
   * @example ristretto255.Point.BASE.toHex().slice(0, 8); // 'e2f2ae0a'
   */
  toHex(isCompressed?: true): string {
    return bytesToHexUnsafe(this.toBytes(isCompressed));
  }

  /**
   * The same as `toHex`.
   * @example `${ristretto255.Point.BASE}`.slice(0, 8); // 'e2f2ae0a'
   */
  override toString(): string {
    return this.toHex();
  }
}

export function ristrettoOn(edwards: EdwardsCurve, module: RistrettoModule): Ristretto255 {
  const backend: EdwardsBackend<RistrettoPoint> = {
    ...edwards.backend,
    name: 'ristretto255',
    isPrimeOrder: true,
    // A table is named after its base, so each element must give one point, however it was made.
    encode(value, name) {
      const point = checkPoint(Point, value, name) as RistrettoPoint;
      if (point.equals(Point.BASE)) return copyBytes(backend.generator!);
      return decompressRistretto(module, point.toBytes())!;
    },
    decode: (encoded) => decodePoint<RistrettoPoint>(Point, encoded),
    serialize(encoded) {
      const bytes = compressRistretto(module, encoded);
      if (!bytes) throw invalidElement(backend, 'the point');
      return bytes;
    },
    isIdentity: isRistrettoIdentity,
  };

  function formOf(encoded: Uint8Array, bytes: Uint8Array): Form {
    const form = new Form(backend, encoded);
    knownBytes.set(form, bytes);
    return form;
  }

  function checkEdwards(point: EdwardsPoint): Form {
    const encoded = edwards.backend.encode(point, 'point');
    return formOf(encoded, backend.serialize(encoded, true));
  }

  class Point extends RistrettoPoint {
    static readonly Fp = edwards.Point.Fp;
    static readonly Fn = edwards.Point.Fn;
    static readonly BASE = new Point(new Form(backend, edwards.Point.BASE.form.encode()));
    static readonly ZERO = new Point(new Form(backend, edwards.Point.ZERO.form.encode()));

    constructor(point: EdwardsPoint | Form) {
      super(point instanceof Form ? point : checkEdwards(point));
    }

    static fromAffine(point: AffinePoint): Point {
      return new Point(edwards.Point.fromAffine(point));
    }

    static msmUnsafe(
      points: readonly RistrettoPoint[],
      scalars: readonly Scalar[],
      extra?: unknown,
    ): RistrettoPoint {
      return sumOfMultiples<RistrettoPoint>(Point, points, scalars, extra);
    }

    static fromBytes(bytes: Uint8Array, extra?: unknown): Point {
      refuseOptions(extra, 'fromBytes');
      const own = copyBytes(checkBytes(bytes, 'bytes', RISTRETTO_BYTES));
      const encoded = decompressRistretto(module, own);
      if (!encoded) throw invalidElement(backend, 'bytes');
      return new Point(formOf(encoded, own));
    }

    static fromHex(hex: string, extra?: unknown): Point {
      refuseOptions(extra, 'fromHex');
      return Point.fromBytes(hexToBytes(hex));
    }
  }

  registerCurve({ Point, backend, generator: edwards.generator });
  return asGroup({ Point, scalars: scalarsOf(backend) }, backend);
}
