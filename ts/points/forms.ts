// How a point is held. It starts in one of three forms, and gains the others when asked:
//
//   coordinates  bigints, which only a program gives or reads
//   encoded      the bytes of x then y, which multiplications take and give
//   working      the module's own projective form, which sums take and give
//
// All three are plain JavaScript memory. A computed point keeps its coordinates or its working form,
// whichever was last needed, as all three together would take over 1 KiB on P-521. The working form
// is kept out of logs and copies, as its denominator says something of how the point was made.
import type { CurveBackend } from '../backend/backend.js';
import { invalidElement } from '../backend/invalid.js';
import { isElement } from '../backend/operations.js';
import {
  addPoints,
  arePointsEqual,
  encodePoints,
  isIdentityPoint,
  mapPoint,
  negateEncoded,
  type Operand,
} from '../backend/points.js';
import { bytesToBigint, writeBigint } from '../runtime/bytes.js';
import { checkBigint } from '../runtime/check.js';
import type { Field } from './field.js';

export interface AffinePoint {
  x: bigint;
  y: bigint;
}

/** x = X/Z and y = Y/Z. A program gives T, which is XY/Z, for an Edwards point. */
export interface Coordinates {
  readonly X: bigint;
  readonly Y: bigint;
  readonly Z: bigint;
  readonly T?: bigint;
}

export class Form implements Operand {
  /**
   * Until it is known, a symbol of this point's own. It is the one field that a deep comparison
   * sees, and so such a comparison never takes two different points for the same.
   */
  encoded: Uint8Array | symbol;
  readonly #backend: CurveBackend;
  #working: Uint8Array | undefined;
  #coordinates: Coordinates | undefined;
  /** Set if a program gave the coordinates. */
  #field: Field | undefined;
  #isOnCurve = true;

  /** Keeps one form or the other of a point that is on the curve. */
  constructor(backend: CurveBackend, encoded?: Uint8Array, working?: Uint8Array) {
    this.encoded = encoded ?? Symbol();
    this.#backend = backend;
    this.#working = working;
  }

  /** The coordinates are below p, but may be off the curve. */
  static ofCoordinates(backend: CurveBackend, Fp: Field, coordinates: Coordinates): Form {
    const form = new Form(backend);
    form.#coordinates = coordinates;
    form.#field = Fp;
    form.#isOnCurve = false;
    if (coordinates.Z <= 1n) form.encode();
    return form;
  }

  /** Spares each of these an inversion of its own. */
  static encodeTogether(backend: CurveBackend, forms: readonly Form[]): void {
    const due = [...new Set(forms.filter((form) => form.#isOnlyWorking))];
    const working = due.map((form) => form.#working!);
    encodePoints(backend, working).forEach((bytes, i) => (due[i]!.encoded = bytes));
  }

  get working(): Uint8Array | undefined {
    return this.#working;
  }

  /** The module makes one only of a point that is on the curve. TypeScript 5.0 needs the getter's type. */
  set working(working: Uint8Array | undefined) {
    this.#working = working;
    this.#isOnCurve = true;
    if (!this.#field) this.#coordinates = undefined;
  }

  get #isOnlyWorking(): boolean {
    return typeof this.encoded === 'symbol' && !this.#field;
  }

  /** Encoding given coordinates can take a call of the module, so it comes before any other. */
  get #operand(): Operand {
    if (!this.#working) this.encode();
    return this;
  }

  /** The coordinates, if they came from a program. */
  get given(): Coordinates | undefined {
    return this.#field && this.#coordinates;
  }

  get coordinates(): Coordinates {
    if (this.#coordinates) return this.#coordinates;
    const encoded = this.encode();
    const size = encoded.length / 2;
    const [X, Y] = [bytesToBigint(encoded, 0, size), bytesToBigint(encoded, size)];
    this.#working = undefined;
    // No curve has the point (0, 0), which stands for a Weierstrass curve's identity.
    return (this.#coordinates = X || Y ? { X, Y, Z: 1n } : { X, Y: 1n, Z: 0n });
  }

  toAffine(Fp: Field, invertedZ?: bigint): AffinePoint {
    const { X, Y, Z } = this.coordinates;
    if (Z === 1n) return { x: X, y: Y };
    if (Z === 0n) return { x: 0n, y: 0n };
    if (invertedZ !== undefined && Fp.mul(Z, checkBigint(invertedZ, 'invertedZ')) !== 1n)
      throw new RangeError('invertedZ must be the inverse of Z');
    const inverse = invertedZ ?? Fp.inv(Z);
    return { x: Fp.mul(X, inverse), y: Fp.mul(Y, inverse) };
  }

  encode(): Uint8Array {
    if (typeof this.encoded !== 'symbol') return this.encoded;
    if (!this.#field) return (this.encoded = encodePoints(this.#backend, [this.#working!])[0]!);
    const { x, y } = this.toAffine(this.#field);
    const size = this.#field.BYTES;
    const encoded = new Uint8Array(2 * size);
    writeBigint(encoded, x, 0, size);
    writeBigint(encoded, y, size, 2 * size);
    return (this.encoded = encoded);
  }

  checkOnCurve(name: string): void {
    this.#isOnCurve ||= isElement(this.#backend, this.encode());
    if (!this.#isOnCurve) throw invalidElement(this.#backend, name);
  }

  isIdentity(): boolean {
    const backend = this.#backend;
    return this.#isOnlyWorking ? isIdentityPoint(backend, this) : backend.isIdentity(this.encode());
  }

  equals(other: Form): boolean {
    if (this.#isOnlyWorking || other.#isOnlyWorking)
      return arePointsEqual(this.#backend, this.#operand, other.#operand);
    const [left, right] = [this.encode(), other.encode()];
    let difference = 0;
    for (let i = 0; i < left.length; i++) difference |= left[i]! ^ right[i]!;
    return difference === 0;
  }

  add(other: Form, subtracts: boolean): Form {
    const sum = addPoints(this.#backend, this.#operand, other.#operand, subtracts);
    return new Form(this.#backend, undefined, sum);
  }

  double(): Form {
    const twice = mapPoint(this.#backend, 'point_double', this.#operand);
    return new Form(this.#backend, undefined, twice);
  }

  /** A point whose x and y are known gives another such, which then needs no inversion. */
  negate(): Form {
    const backend = this.#backend;
    if (this.#isOnlyWorking)
      return new Form(backend, undefined, mapPoint(backend, 'point_negate', this));
    const negative = new Form(backend, negateEncoded(backend, this.encode()));
    negative.#isOnCurve = this.#isOnCurve;
    return negative;
  }
}
