// Hashing to a curve and to its scalars (RFC 9380), with the interface of noble-curves 2.x.
import {
  hashingModule,
  uniformToPoint,
  uniformToScalar,
  type HashingModule,
  type Uniform,
} from '../backend/hasher.js';
import {
  RISTRETTO_UNIFORM_BYTES,
  uniformToRistretto,
  type RistrettoModule,
} from '../backend/ristretto.js';
import { curveOfClass, type PointClass } from '../points/curve.js';
import type { EdwardsPoint, EdwardsPointClass } from '../points/edwards.js';
import { decodePoint } from '../points/point.js';
import type { Ristretto255, RistrettoPoint, RistrettoPointClass } from '../points/ristretto.js';
import type { WeierstrassPoint, WeierstrassPointClass } from '../points/weierstrass.js';
import { utf8Bytes, bigintToBytes, bytesToBigint, thenWipe, type Bytes } from '../runtime/bytes.js';
import { checkBoolean, checkBytes, isBytes, wrongType } from '../runtime/check.js';
import { checkOptions, refuseOptions } from '../runtime/options.js';
import { hashFunction, type HashFunction } from './hash-function.js';

export interface HashOptions {
  /**
   * The domain separation tag: ASCII text or bytes that name your protocol and this use within it.
   * Hashes under different tags are unrelated.
   */
  DST?: string | Uint8Array;
  /** Takes an empty tag, which RFC 9380 forbids. */
  allowEmptyDST?: boolean;
}

interface GroupHasher<P, Class> {
  /**
   * The class of the points that it gives.
   * @example p256_hasher.Point === p256.Point; // true
   */
  readonly Point: Class;
  /**
   * A point that looks random, and whose logarithm no one knows. The time depends on the message's
   * length alone.
   * @example const point = p256_hasher.hashToCurve(message, { DST: 'my-app-v1-password' });
   */
  hashToCurve(message: Uint8Array, options?: HashOptions): P;
  /**
   * A number from 0 to n - 1 that looks random.
   * @example const challenge = p256_hasher.hashToScalar(message, { DST: 'my-app-v1-challenge' });
   */
  hashToScalar(message: Uint8Array, options?: HashOptions): bigint;
  /**
   * The same number as big-endian bytes, which never pass through a bigint. Use it for a secret.
   * @example const scalar = p256_hasher.hashToScalarBytes(secretKey, { DST: 'my-app-v1-key' });
   */
  hashToScalarBytes(message: Uint8Array, options?: HashOptions): Bytes;
}

/** A suite's parameters, by the names of RFC 9380. */
export interface HasherDefaults {
  readonly DST: string;
  readonly encodeDST: string;
  readonly p: bigint;
  readonly m: 1;
  readonly k: number;
  readonly expand: 'xmd';
  /**
   * The hash that expands a message.
   * @example p384_hasher.defaults.hash.outputLen; // 48
   */
  readonly hash: HashFunction;
}

export interface CurveHasher<P, Class> extends GroupHasher<P, Class> {
  readonly defaults: HasherDefaults;
  /**
   * A little quicker than `hashToCurve`, but it reaches only some of the points. Use it only where
   * a protocol asks for it.
   * @example const point = p256_hasher.encodeToCurve(message, { DST: 'my-app-v1-encode' });
   */
  encodeToCurve(message: Uint8Array, options?: HashOptions): P;
  /**
   * The point for a number modulo p, with the cofactor cleared. It hashes nothing.
   * @example const point = p256_hasher.mapToCurve(5n);
   */
  mapToCurve(u: bigint): P;
}

export type WeierstrassHasher = CurveHasher<WeierstrassPoint, WeierstrassPointClass>;
export type EdwardsHasher = CurveHasher<EdwardsPoint, EdwardsPointClass>;

export interface RistrettoHasher extends GroupHasher<RistrettoPoint, RistrettoPointClass> {
  /**
   * The element for 64 bytes that look random, such as a SHA-512 digest (RFC 9496, section 4.3.4).
   * @example const point = ristretto255_hasher.deriveToCurve(sha512(message));
   */
  deriveToCurve(bytes: Uint8Array): RistrettoPoint;
}

const OPTION_NAMES = ['DST', 'allowEmptyDST'] as const;
const MAX_TAG_LENGTH = 65536;
const SCALAR_TAG = 'HashToScalar-';

function checkTag(tag: unknown, allowsEmpty: boolean): Uint8Array {
  if (typeof tag !== 'string' && !isBytes(tag))
    throw wrongType('DST', 'a string or a Uint8Array', tag);
  if (tag.length > MAX_TAG_LENGTH)
    throw new RangeError(`DST must be at most ${MAX_TAG_LENGTH} bytes, got ${tag.length}`);
  if (typeof tag === 'string' && /[^\p{ASCII}]/u.test(tag))
    throw new RangeError('DST must be ASCII; give any other text as bytes');
  const bytes = typeof tag === 'string' ? utf8Bytes(tag) : checkBytes(tag, 'DST');
  if (!bytes.length && !allowsEmpty) throw new RangeError('DST must not be empty');
  return bytes;
}

/** A call that expands its message to `length` uniform bytes, and gives those to `map`. */
function hashing<T>(usualTag: string, length: number, map: (uniform: Uniform) => T) {
  return (message: Uint8Array, options?: HashOptions): T => {
    const { DST = usualTag, allowEmptyDST } = checkOptions(options, OPTION_NAMES);
    const tag = checkTag(DST, checkBoolean(allowEmptyDST, 'allowEmptyDST', false));
    return map({ message: checkBytes(message, 'message'), tag, length });
  };
}

function scalarHashes(module: HashingModule, length: number, isLittleEndian: boolean) {
  const toBytes = (uniform: Uniform): Bytes => uniformToScalar(module, uniform, isLittleEndian);
  return {
    hashToScalar: hashing(SCALAR_TAG, length, (uniform) =>
      thenWipe(toBytes(uniform), bytesToBigint),
    ),
    hashToScalarBytes: hashing(SCALAR_TAG, length, toBytes),
  };
}

const pointOf = <P>(Point: PointClass<P>, encoded: Bytes): P =>
  thenWipe(encoded, () => decodePoint(Point, encoded));

/** `suite` is the start of its name in RFC 9380, and `k` its security level in bits. */
export function curveHasher<P, Class extends PointClass<P>>(
  { Point }: { readonly Point: Class },
  suite: string,
  digestBytes: number,
  k: number,
  shared?: HashingModule,
): CurveHasher<P, Class> {
  const { backend } = curveOfClass(Point)!;
  const module = shared ?? hashingModule(backend, digestBytes);
  const { Fp, Fn } = Point;
  // Reducing k bits more than the modulus has leaves a bias below 2^-k.
  const [fieldLength, scalarLength] = [Fp, Fn].map(({ BITS }) => Math.ceil((BITS + k) / 8)) as [
    number,
    number,
  ];
  const mapping = (count: 1 | 2) => (uniform: Uniform) =>
    pointOf(Point, uniformToPoint(module, uniform, count));
  const defaults: HasherDefaults = Object.freeze({
    DST: `${suite}_RO_`,
    encodeDST: `${suite}_NU_`,
    p: Fp.ORDER,
    m: 1,
    k,
    expand: 'xmd',
    hash: hashFunction(backend, digestBytes),
  });
  return Object.freeze({
    Point,
    defaults,
    hashToCurve: hashing(defaults.DST, 2 * fieldLength, mapping(2)),
    encodeToCurve: hashing(defaults.encodeDST, fieldLength, mapping(1)),
    mapToCurve(u: bigint, extra?: unknown) {
      refuseOptions(extra, 'mapToCurve', 'it hashes nothing, so it has no tag');
      return thenWipe(bigintToBytes(Fp.create(u), Fp.BYTES), mapping(1));
    },
    ...scalarHashes(module, scalarLength, false),
  });
}

export function ristrettoHasher({ Point }: Ristretto255, module: RistrettoModule): RistrettoHasher {
  const derive = (uniform: Uniform): RistrettoPoint =>
    pointOf(Point, uniformToRistretto(module, uniform));
  return Object.freeze({
    Point,
    hashToCurve: hashing('ristretto255_XMD:SHA-512_R255MAP_RO_', RISTRETTO_UNIFORM_BYTES, derive),
    deriveToCurve(bytes: Uint8Array, extra?: unknown) {
      refuseOptions(extra, 'deriveToCurve', 'it hashes nothing, so it has no tag');
      return derive(checkBytes(bytes, 'bytes', RISTRETTO_UNIFORM_BYTES));
    },
    ...scalarHashes(module, RISTRETTO_UNIFORM_BYTES, true),
  });
}
