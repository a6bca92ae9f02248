// What tables and signatures need from a group. Each public group object has one of these behind it.
import type { Bytes } from '../runtime/bytes.js';
import type {
  DsaExports,
  EcdsaExports,
  Ed25519Module,
  GeneratorExports,
  ModpModule,
  PointExports,
  SchnorrExports,
} from '../runtime/boundary.js';
import type { Runner } from '../runtime/frame.js';

/** What the planner takes a group's operations to cost, in field multiplications. */
export interface Prices {
  /** Adding a table entry, where the operands are known to differ or the time may vary. */
  addition: number;
  /** What such an addition saves in a run with no doubling and one bucket. */
  chainSaving: number;
  /** What the masked fix for equal operands adds to any addition. */
  completion: number;
  /** Adding two buckets. */
  bucketAddition: number;
  doubling: number;
  /** Turning one of many elements into an entry. */
  normalising: number;
  /** Reading one bucket and writing it back under a mask. */
  bucketScan: number;
  /** How long a field multiplication takes, which prices the work that is not arithmetic. */
  nanoseconds: number;
}

export interface Backend<Element = unknown, E extends GeneratorExports = GeneratorExports> {
  /** A curve's name, or 'modp'. With the modulus and the order, it identifies the group. */
  readonly name: string;
  readonly modulus: bigint;
  readonly order: bigint | undefined;
  /** Encoded, like every element below: x then y, or a residue, big-endian. */
  readonly generator: Uint8Array | undefined;
  readonly elementBytes: number;
  /** Whether every element's order divides `order`. */
  readonly isPrimeOrder: boolean;
  /** Whether an element's negative costs nothing, so that a table need not store it. */
  readonly negatesFreely: boolean;
  /** Whether users write g^k and an order q, rather than kP and an order n. */
  readonly isMultiplicative: boolean;
  readonly defaultMaxBytes: number;
  /** The signed radix of the generator's table, which spares the first signature the planner. */
  readonly generatorRadix?: number;
  readonly prices: Prices;
  /** For ts/backend alone. */
  readonly run: Runner<E>;
  /** Checks the type and the range, but not that a point is on its curve. */
  encode(value: unknown, name: string): Bytes;
  decode(encoded: Uint8Array): Element;
  /** To the group's standard bytes, in constant time. SEC 1 has none for the identity. */
  serialize(encoded: Uint8Array, isCompressed: boolean): Bytes;
  /** Constant time. */
  isIdentity(encoded: Uint8Array): boolean;
  isInvertible(encoded: Uint8Array): boolean;
}

/** The modules behind each kind of group, as the layers above may name them. */
export type CurveBackend<Element = unknown> = Backend<Element, GeneratorExports & PointExports>;
export type DsaBackend = Backend<unknown, DsaExports>;
export type SchnorrBackend = Backend<unknown, SchnorrExports>;
export type WeierstrassBackend<Element = unknown> = Backend<Element, EcdsaExports>;
export type Secp256k1Backend<Element = unknown> = Backend<Element, EcdsaExports & SchnorrExports>;
export type EdwardsBackend<Element = unknown> = Backend<Element, Ed25519Module>;
export type ModpBackend = Backend<bigint, ModpModule>;
