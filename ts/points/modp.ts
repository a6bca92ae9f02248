// The integers modulo an odd p under multiplication.
import { asGroup, type Group } from '../backend/group.js';
import { invalidElement } from '../backend/invalid.js';
import { invert, isSquare, modpBackend, reduced } from '../backend/modp.js';
import {
  add,
  checkScalar,
  isInSubgroup,
  MAX_SCALAR_BITS,
  multiply,
  sumManyUnsafe,
  sumUnsafe,
  type Scalar,
} from '../backend/operations.js';
import { primeGroups } from '../backend/primality.js';
import {
  bigintToBytes,
  bitLength,
  bytesToBigint,
  fitsBits,
  thenWipe,
  type Bytes,
} from '../runtime/bytes.js';
import {
  checkBigint,
  checkBytes,
  checkInteger,
  checkObject,
  checkPairs,
  isBytes,
  wrongType,
} from '../runtime/check.js';
import { checkOptions, refuseOptions } from '../runtime/options.js';
import { diffieHellman, type DiffieHellman } from './diffie-hellman.js';
import { scalarsOf, type Scalars } from './scalars.js';

export const MAX_MODULUS_BITS = 16384;

export interface ModpParameters {
  /** Odd, from 3 up to 16,384 bits. It need not be prime. */
  p: bigint;
  /** The default base of tables. */
  g?: bigint;
  /** The order of the subgroup, so that g^q = 1. */
  q?: bigint;
}

/** A bigint, which is reduced modulo p, or the big-endian bytes of a number below p. */
export type Residue = bigint | Uint8Array;

export interface PowOptions {
  /**
   * The exponent's public width. Default: that of its bytes. For a bigint it is that of q, or else
   * of p; a wider bigint sets its own, and so its length is public.
   */
  bits?: number;
}

export interface ModpGroup extends Group<bigint> {
  readonly p: bigint;
  readonly g: bigint | undefined;
  readonly q: bigint | undefined;
  /** Arithmetic modulo q, if there is one. Its calls throw unless q is odd and at least 3. */
  readonly scalars: Scalars | undefined;
  /**
   * base^exponent modulo p. The time depends on the exponent's width, but on neither its value nor
   * the base.
   * @example ffdhe2048.pow(3n, 4n, { bits: 8 }); // 81n
   */
  pow(base: Residue, exponent: Scalar, options?: PowOptions): bigint;
  /**
   * What `pow` gives, as big-endian bytes as wide as p, which never pass through a bigint.
   * @example const share = ffdhe2048.powBytes(2n, crypto.getRandomValues(new Uint8Array(32)));
   */
  powBytes(base: Residue, exponent: Scalar, options?: PowOptions): Bytes;
  /**
   * base^exponent for a public exponent, in a time that follows its length.
   * @example ffdhe2048.powUnsafe(3n, 4n); // 81n
   */
  powUnsafe(base: Residue, exponent: Scalar): bigint;
  /**
   * a^x b^y, for public exponents.
   * @example ffdhe2048.pow2Unsafe(2n, 3n, 5n, 2n); // 200n
   */
  pow2Unsafe(a: Residue, x: Scalar, b: Residue, y: Scalar): bigint;
  /**
   * The product of bases[i]^exponents[i], for public exponents.
   * @example ffdhe2048.powProductUnsafe([2n, 3n, 5n], [3n, 1n, 2n]); // 600n
   */
  powProductUnsafe(bases: readonly Residue[], exponents: readonly Scalar[]): bigint;
  /**
   * The product modulo p. Two bigints are multiplied by the engine, in a time that depends on them.
   * @example modpGroup({ p: 23n }).multiply(5n, 6n); // 7n
   */
  multiply(a: Residue, b: Residue): bigint;
  /**
   * The product as big-endian bytes, in constant time if both factors are bytes.
   *
   * @example const hidden = group.multiplyBytes(message, group.powBytes(publicKey, nonce));
   */
  multiplyBytes(a: Residue, b: Residue): Bytes;
  /**
   * The inverse modulo p. It throws unless a is coprime to p.
   * @example modpGroup({ p: 23n }).invert(5n); // 14n
   */
  invert(a: Residue): bigint;
  /**
   * Whether 0 < a < p and a^q = 1. Without q, whether a is invertible. For public values.
   * @example modpGroup({ p: 23n, q: 11n }).isMember(5n); // false
   */
  isMember(a: Residue): boolean;
  /**
   * A number from 0 to p - 1, big-endian and as wide as p.
   * @example ffdhe2048.toBytes(2n).length; // 256
   */
  toBytes(a: bigint): Bytes;
  /**
   * Reads a big-endian number, and throws unless it is below p.
   * @example ffdhe2048.fromBytes(Uint8Array.of(1, 0)); // 256n
   */
  fromBytes(bytes: Uint8Array): bigint;
}

function checkResidue(value: unknown, name: string): Residue {
  if (typeof value === 'bigint' || isBytes(value)) return value;
  throw wrongType(name, 'a bigint or a Uint8Array', value);
}

/** A group that was given its q. */
export interface ModpSubgroup extends ModpGroup, DiffieHellman {
  readonly q: bigint;
  readonly scalars: Scalars;
}

/** A bigint that is wider than the default shows its length, in the words that engines hold it in. */
function widthOf(exponent: unknown, defaultBits: number): number {
  if (isBytes(exponent)) return Math.max(1, 8 * exponent.length);
  if (typeof exponent !== 'bigint' || fitsBits(exponent, defaultBits)) return defaultBits;
  if (!fitsBits(exponent, MAX_SCALAR_BITS)) return MAX_SCALAR_BITS; // for the error to name
  return 64 * Math.ceil(bitLength(exponent) / 64);
}

function publicExponent(value: unknown, name: string): bigint {
  if (typeof value === 'bigint' && fitsBits(value, MAX_SCALAR_BITS)) return value;
  return bytesToBigint(checkScalar(value, name, MAX_SCALAR_BITS));
}

/** The number, or 0 if it needs more than `size` bytes. Leading zeros are not counted. */
function numberWithin(bytes: Uint8Array, size: number): bigint {
  const extra = Math.max(0, bytes.length - size);
  for (let i = 0; i < extra; i++) if (bytes[i]) return 0n;
  return bytesToBigint(bytes, extra);
}

/**
 * Takes parameters that are known to be valid, and does no arithmetic until it is used.
 * `isSafePrime` promises that q and p = 2q + 1 are prime.
 */
export function trustedGroup(parameters: ModpParameters, isSafePrime = false): ModpGroup {
  const { p, g, q } = parameters;
  const backend = modpBackend(p, g, q);
  const defaultBits = bitLength(q ?? p);
  if (isSafePrime) primeGroups.add(backend);

  function powBytes(base: Residue, exponent: Scalar, options?: PowOptions): Bytes {
    const { bits = widthOf(exponent, defaultBits) } = checkOptions(options, ['bits']);
    checkInteger(bits, "the exponent's width in bits", 1, MAX_SCALAR_BITS);
    return thenWipe(backend.encode(base, 'base'), (encoded) =>
      multiply(backend, encoded, checkScalar(exponent, 'exponent', bits), bits),
    );
  }

  const multiplyBytes = (a: Residue, b: Residue): Bytes =>
    thenWipe(backend.encode(a, 'a'), (left) =>
      thenWipe(backend.encode(b, 'b'), (right) => add(backend, left, right)),
    );

  function belowP(value: bigint, name: string): bigint {
    if (value < 0n || value >= p) throw new RangeError(`${name} must be from 0 to p - 1`);
    return value;
  }

  function isMember(a: Residue): boolean {
    const given = checkResidue(a, 'a');
    const value = isBytes(given) ? numberWithin(given, backend.elementBytes) : given;
    if (value <= 0n || value >= p) return false;
    const encoded = backend.encode(value, 'a');
    if (q === undefined) return backend.isInvertible(encoded);
    // Modulo a safe prime the subgroup is that of the squares, which are quicker to tell.
    const isSquares = primeGroups.has(backend) && p === 2n * q + 1n;
    return isSquares ? isSquare(backend, encoded) : isInSubgroup(backend, encoded);
  }

  const group: Omit<ModpGroup, keyof Group<unknown>> = {
    ...diffieHellman(backend, isMember),
    p,
    g,
    q,
    scalars: q === undefined ? undefined : scalarsOf(backend),
    pow: (base, exponent, options) => thenWipe(powBytes(base, exponent, options), bytesToBigint),
    powBytes,
    powUnsafe(base, exponent, extra?: unknown) {
      refuseOptions(extra, 'powUnsafe');
      const encoded = backend.encode(base, 'base');
      return bytesToBigint(sumUnsafe(backend, [encoded], [publicExponent(exponent, 'exponent')]));
    },
    pow2Unsafe(a, x, b, y, extra?: unknown) {
      refuseOptions(extra, 'pow2Unsafe');
      const bases = [backend.encode(a, 'a'), backend.encode(b, 'b')];
      return bytesToBigint(
        sumUnsafe(backend, bases, [publicExponent(x, 'x'), publicExponent(y, 'y')]),
      );
    },
    powProductUnsafe(bases, exponents, extra?: unknown) {
      refuseOptions(extra, 'powProductUnsafe');
      const [residues, powers] = checkPairs(
        bases,
        'bases',
        checkResidue,
        exponents,
        'exponents',
        publicExponent,
      );
      if (!residues.length) return 1n;
      return bytesToBigint(
        sumManyUnsafe(backend, residues.length, (i) => [
          backend.encode(residues[i], `bases[${i}]`),
          powers[i]!,
        ]),
      );
    },
    multiply(a, b) {
      if (typeof a !== 'bigint' || typeof b !== 'bigint')
        return thenWipe(multiplyBytes(a, b), bytesToBigint);
      // Turning three bigints into bytes or back costs more than the engine's product does.
      return (reduced(a, p) * reduced(b, p)) % p;
    },
    multiplyBytes,
    invert(a) {
      const encoded = backend.encode(a, 'a');
      const inverse = invert(backend, encoded);
      if (inverse) return bytesToBigint(inverse);
      if (bytesToBigint(encoded) >= p) throw invalidElement(backend, 'a');
      throw new RangeError('a must be invertible, so coprime to p');
    },
    isMember,
    toBytes: (a) => bigintToBytes(belowP(checkBigint(a, 'a'), 'a'), backend.elementBytes),
    fromBytes: (bytes) =>
      belowP(bytesToBigint(backend.encode(checkBytes(bytes, 'bytes'), 'bytes')), 'bytes'),
  };
  return asGroup(group, backend);
}

export function checkModulus(p: bigint): void {
  if (checkBigint(p, 'p') < 3n || !fitsBits(p, MAX_MODULUS_BITS) || p % 2n === 0n) {
    throw new RangeError(`p must be odd, at least 3 and at most ${MAX_MODULUS_BITS} bits`);
  }
}

/**
 * A group of powers modulo p. With both g and q, it checks that g^q = 1.
 * @example modpGroup({ p: 2039n, g: 4n, q: 1019n }).pow(4n, 1000n); // 1286n
 */
export function modpGroup(parameters: ModpParameters & { q: bigint }): ModpSubgroup;
export function modpGroup(parameters: ModpParameters): ModpGroup;
export function modpGroup(parameters: ModpParameters, extra?: unknown): ModpGroup {
  refuseOptions(extra, 'modpGroup');
  checkOptions(checkObject(parameters, 'parameters'), ['p', 'g', 'q'], 'parameters');
  const { p, g, q } = parameters;
  checkModulus(p);
  if (g !== undefined && (checkBigint(g, 'g') < 1n || g >= p))
    throw new RangeError('g must be from 1 to p - 1');
  if (q !== undefined && (checkBigint(q, 'q') < 1n || q >= p))
    throw new RangeError('q must be from 1 to p - 1');
  const group = trustedGroup({ p, g, q });
  if (g !== undefined && q !== undefined && !group.isMember(g)) {
    throw new RangeError('g must satisfy g^q = 1 modulo p; leave q out if g has another order');
  }
  return group;
}
