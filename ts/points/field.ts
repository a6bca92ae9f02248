// `Point.Fp` and `Point.Fn`: noble-curves' field interface on bigint, for the programs that use
// it. It is variable time, and the library keeps secrets out of it.
import type { FieldKernels } from '../backend/field.js';
import { bigintToBytes, bitLength, bytesToBigint, reversed, type Bytes } from '../runtime/bytes.js';
import { checkBigint, checkBoolean, checkBytes, checkEach } from '../runtime/check.js';

const operand = (a: bigint): bigint => checkBigint(a, 'a field element');

/** For a prime that has no module, as in the lab. */
function bigintKernels(prime: bigint): FieldKernels {
  function power(a: bigint, exponent: bigint): bigint {
    let result = 1n;
    for (const bit of exponent.toString(2))
      result = (result ** 2n * (bit === '1' ? a : 1n)) % prime;
    return result;
  }
  return { power, invert: (a) => power(a, prime - 2n) };
}

export class Field {
  readonly ORDER: bigint;
  readonly BITS: number;
  readonly BYTES: number;
  readonly isLE: boolean;
  readonly ZERO: bigint = 0n;
  readonly ONE: bigint = 1n;
  readonly #kernels: FieldKernels;
  #rootOfUnity: bigint | undefined;

  constructor(order: bigint, isLE: boolean, kernels = bigintKernels(order)) {
    this.#kernels = kernels;
    this.ORDER = order;
    this.BITS = bitLength(order);
    this.BYTES = Math.ceil(this.BITS / 8);
    this.isLE = isLE;
    Object.freeze(this);
  }

  /**
   * The number reduced modulo `ORDER`.
   * @example Fp.create(-1n); // Fp.ORDER - 1n
   */
  create(a: bigint): bigint {
    const rest = operand(a) % this.ORDER;
    return rest < 0n ? rest + this.ORDER : rest;
  }

  /**
   * Whether 0 <= a < `ORDER`.
   * @example Fp.isValid(Fp.ORDER); // false
   */
  isValid(a: bigint): boolean {
    return operand(a) >= 0n && a < this.ORDER;
  }
  /**
   * Whether 0 < a < `ORDER`.
   * @example Fp.isValidNot0(0n); // false
   */
  isValidNot0(a: bigint): boolean {
    return this.isValid(a) && a !== 0n;
  }
  /**
   * Whether a reduced number is 0.
   * @example Fp.is0(0n); // true
   */
  is0(a: bigint): boolean {
    return a === 0n;
  }
  /**
   * Whether a reduced number is odd.
   * @example Fp.isOdd(3n); // true
   */
  isOdd(a: bigint): boolean {
    return (operand(a) & 1n) === 1n;
  }
  /**
   * Whether two reduced numbers are equal.
   * @example Fp.eql(3n, 3n); // true
   */
  eql(a: bigint, b: bigint): boolean {
    return a === b;
  }
  /**
   * b if `takeB`, and otherwise a. It is not constant time.
   * @example Fp.cmov(1n, 2n, true); // 2n
   */
  cmov(a: bigint, b: bigint, takeB: boolean): bigint {
    return checkBoolean(takeB, 'condition') ? b : a;
  }

  /**
   * -a, reduced.
   * @example Fp.neg(1n); // Fp.ORDER - 1n
   */
  neg(a: bigint): bigint {
    return this.create(-operand(a));
  }
  /**
   * a + b, reduced.
   * @example Fp.add(Fp.ORDER - 1n, 3n); // 2n
   */
  add(a: bigint, b: bigint): bigint {
    return this.create(this.addN(a, b));
  }
  /**
   * a - b, reduced.
   * @example Fp.sub(2n, 3n); // Fp.ORDER - 1n
   */
  sub(a: bigint, b: bigint): bigint {
    return this.create(this.subN(a, b));
  }
  /**
   * a b, reduced.
   * @example Fp.mul(2n, 3n); // 6n
   */
  mul(a: bigint, b: bigint): bigint {
    return this.create(this.mulN(a, b));
  }
  /**
   * a^2, reduced.
   * @example Fp.sqr(Fp.ORDER - 3n); // 9n
   */
  sqr(a: bigint): bigint {
    return this.mul(a, a);
  }
  /**
   * a times the inverse of b.
   * @example Fp.div(6n, 3n); // 2n
   */
  div(a: bigint, b: bigint): bigint {
    return this.mul(a, this.inv(b));
  }

  /**
   * a + b, not reduced.
   * @example Fp.addN(Fp.ORDER, 1n); // Fp.ORDER + 1n
   */
  addN(a: bigint, b: bigint): bigint {
    return operand(a) + operand(b);
  }
  /**
   * a - b, not reduced.
   * @example Fp.subN(2n, 3n); // -1n
   */
  subN(a: bigint, b: bigint): bigint {
    return operand(a) - operand(b);
  }
  /**
   * a b, not reduced.
   * @example Fp.mulN(Fp.ORDER, 2n); // 2n * Fp.ORDER
   */
  mulN(a: bigint, b: bigint): bigint {
    return operand(a) * operand(b);
  }
  /**
   * a^2, not reduced.
   * @example Fp.sqrN(Fp.ORDER); // Fp.ORDER ** 2n
   */
  sqrN(a: bigint): bigint {
    return this.mulN(a, a);
  }

  /**
   * a^exponent, reduced. The exponent must not be negative.
   * @example Fp.pow(2n, 10n); // 1024n
   */
  pow(a: bigint, exponent: bigint): bigint {
    if (operand(exponent) < 0n) throw new RangeError('the exponent must not be negative');
    const base = this.create(a);
    if (exponent === 0n) return 1n;
    if (exponent === 1n || base === 0n) return base;
    // A product or two take less time than a call of the module.
    if (exponent < 4n) return this.create(base ** exponent);
    // By Fermat's little theorem.
    const short = exponent < this.ORDER ? exponent : ((exponent - 1n) % (this.ORDER - 1n)) + 1n;
    return this.#kernels.power(base, short);
  }

  /**
   * The inverse. It throws for 0.
   * @example Fp.mul(Fp.inv(7n), 7n); // 1n
   */
  inv(a: bigint): bigint {
    const reduced = this.create(a);
    if (reduced === 0n) throw new RangeError('0 has no inverse');
    return this.#kernels.invert(reduced);
  }

  /**
   * Each inverse, for the price of one and a few products each. Zeros stay zero.
   * @example Fp.invertBatch([2n, 0n]); // [Fp.inv(2n), 0n]
   */
  invertBatch(values: readonly bigint[]): bigint[] {
    const before: bigint[] = [];
    let product = 1n;
    for (const value of checkEach(values, 'values', checkBigint)) {
      before.push(product);
      product = this.mul(product, value || 1n);
    }
    let inverse = this.inv(product);
    for (let i = values.length; i--;) {
      before[i] = values[i] ? this.mul(inverse, before[i]!) : 0n;
      inverse = this.mul(inverse, values[i] || 1n);
    }
    return before;
  }

  /**
   * One of the square roots, by Tonelli and Shanks. It throws if there is none.
   * @example Fp.sqr(Fp.sqrt(4n)); // 4n
   */
  sqrt(a: bigint): bigint {
    const square = this.create(a);
    if (square === 0n) return 0n;
    let odd = this.ORDER - 1n;
    let twos = 0;
    for (; !this.isOdd(odd); odd >>= 1n) twos++;
    // Throughout, root^2 = square error, and the error's order is a power of two.
    const partial = this.pow(square, odd >> 1n);
    let root = this.mul(partial, square);
    let error = this.mul(partial, root);
    for (let fix = 0n; error !== 1n; twos--) {
      if (twos === 1) throw new RangeError('the number has no square root');
      fix = fix ? this.sqr(fix) : (this.#rootOfUnity ??= this.pow(this.#leastNonSquare(), odd));
      // The order of `fix` is 2^twos. For a square, the error's is at most half of that.
      let sign = error;
      for (let i = 2; i < twos; i++) sign = this.sqr(sign);
      if (sign === 1n) continue;
      root = this.mul(root, fix);
      error = this.mul(error, this.sqr(fix));
    }
    return root;
  }

  #leastNonSquare(): bigint {
    let candidate = 2n;
    while (this.pow(candidate, this.ORDER >> 1n) === 1n) candidate++;
    return candidate;
  }

  /**
   * The number in `BYTES` bytes, little-endian if `isLE`.
   * @example p256.Point.Fp.toBytes(5n).at(-1); // 5
   */
  toBytes(a: bigint): Bytes {
    const bytes = bigintToBytes(operand(a), this.BYTES);
    return this.isLE ? bytes.reverse() : bytes;
  }

  /**
   * Reads what `toBytes` writes. It throws from `ORDER` up, unless told to skip that.
   * @example Fp.fromBytes(Fp.toBytes(5n)); // 5n
   */
  fromBytes(bytes: Uint8Array, skipValidation = false): bigint {
    checkBytes(bytes, 'bytes', this.BYTES);
    const value = bytesToBigint(this.isLE ? reversed(bytes) : bytes);
    if (!checkBoolean(skipValidation, 'skipValidation') && !this.isValid(value)) {
      throw new RangeError("bytes must encode a number below the field's order");
    }
    return value;
  }
}
