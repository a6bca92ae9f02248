// The public table object.
import { checkScalar, type Scalar } from '../backend/operations.js';
import { bytesToHexUnsafe, thenWipe, type Bytes } from '../runtime/bytes.js';
import { checkBoolean, checkEach } from '../runtime/check.js';
import { disposable, type Resource } from '../runtime/lifetime.js';
import { refuseOptions } from '../runtime/options.js';
import type { TableData } from './data.js';
import { sha256 } from './digest.js';
import { DIGEST_BYTES, writeSteps } from './format.js';
import type { Method } from './methods.js';
import type { Plan } from './plan.js';
import { registerTable } from './registry.js';
import { finish } from './steps.js';

export interface TableInfo<Element> {
  readonly method: Readonly<Method>;
  readonly base: Element;
  readonly scalarBits: number;
  /** The WebAssembly memory that the table occupies. */
  readonly bytes: number;
  readonly entries: number;
  readonly constantTime: boolean;
  /** The estimated time of one multiplication or power, in field multiplications. */
  readonly cost: number;
}

/** Options that name one table in every release, whatever the planner would choose. */
export interface TablePin {
  readonly method: Readonly<Method>;
  readonly scalarBits: number;
  readonly digest: string;
}

export interface AnyTable<Element = unknown> extends Resource {
  readonly info: TableInfo<Element>;
  /** The SHA-256 in the table's file, as hex. */
  readonly digest: string;
  /** Keep it in your source, and spread it into the options of `loadTable` or `tableFromBytes`. */
  readonly pin: TablePin;
  /**
   * The table as a file, which `tableFromBytes` opens.
   * @example const copy = tableFromBytes(p256, table.toBytes());
   */
  toBytes(): Bytes;
}

export interface CurveTable<Point> extends AnyTable<Point> {
  /**
   * The multiple of the base by a scalar below 2^scalarBits.
   * @example createTable(p256).multiply(2n).equals(p256.Point.BASE.double()); // true
   */
  multiply(scalar: Scalar): Point;
  /**
   * The point as `toBytes` encodes it, without passing through a bigint.
   * @example createTable(p256).multiplyBytes(secretKey); // publicKey
   */
  multiplyBytes(scalar: Scalar, isCompressed?: boolean): Bytes;
  /**
   * For each scalar, what `multiply` gives.
   * @example const [twice, thrice] = table.multiplyBatch([2n, 3n]);
   */
  multiplyBatch(scalars: readonly Scalar[]): Point[];
}

export interface ModpTable extends AnyTable<bigint> {
  /**
   * The power of the base by an exponent below 2^scalarBits.
   * @example createTable(ffdhe2048, { scalarBits: 8 }).pow(10n); // 1024n
   */
  pow(exponent: Scalar): bigint;
  /**
   * What `pow` gives, as big-endian bytes as wide as p, which never pass through a bigint.
   * @example const share = createTable(ffdhe2048, { scalarBits: 256 }).powBytes(secretKey);
   */
  powBytes(exponent: Scalar): Bytes;
  /**
   * For each exponent, what `pow` gives.
   * @example createTable(ffdhe2048, { scalarBits: 8 }).powBatch([3n, 4n]); // [8n, 16n]
   */
  powBatch(exponents: readonly Scalar[]): bigint[];
  /**
   * For each exponent, what `powBytes` gives.
   * @example
   * const table = createTable(ffdhe2048, { scalarBits: 256 });
   * const shares = table.powBytesBatch([secretKey, otherSecretKey]);
   */
  powBytesBatch(exponents: readonly Scalar[]): Bytes[];
}

export type Table<Element> = Element extends bigint ? ModpTable : CurveTable<Element>;

export function infoOf<Element>({
  backend,
  base,
  method,
  scalarBits,
  measures,
  constantTime,
  cost,
}: Plan): TableInfo<Element> {
  const { bytes, entries } = measures;
  return Object.freeze({
    method,
    base: backend.decode(base) as Element,
    scalarBits,
    bytes,
    entries,
    constantTime,
    cost: Math.round(10 * cost) / 10,
  });
}

const FIXED_OPTIONS = "a table's are fixed when it is made";

function withNoOptions<A, R>(name: string, call: (argument: A) => R): (argument: A) => R {
  return (argument, extra?: unknown) => {
    refuseOptions(extra, name, FIXED_OPTIONS);
    return call(argument);
  };
}

export function publicTable<Element>(data: TableData): Table<Element> {
  const { backend, method, scalarBits, constantTime } = data.plan;
  const noun = backend.isMultiplicative ? 'exponent' : 'scalar';
  const check = (value: unknown, name: string): Uint8Array => checkScalar(value, name, scalarBits);
  const multiply = (scalars: readonly Uint8Array[]): Bytes[] =>
    data.memory.multiply(scalars, constantTime);
  const encodedOne = (scalar: Scalar): Bytes => multiply([check(scalar, noun)])[0]!;
  const encodedMany = (scalars: readonly Scalar[]): Bytes[] =>
    multiply(checkEach(scalars, `${noun}s`, check));
  const decode = (encoded: Bytes): unknown => thenWipe(encoded, backend.decode);
  const one = (scalar: Scalar): unknown => decode(encodedOne(scalar));
  const many = (scalars: readonly Scalar[]): unknown[] => encodedMany(scalars).map(decode);

  function multiplyBytes(scalar: Scalar, isCompressed = true, extra?: unknown): Bytes {
    refuseOptions(extra, 'multiplyBytes', FIXED_OPTIONS);
    checkBoolean(isCompressed, 'isCompressed');
    return thenWipe(encodedOne(scalar), (encoded) => backend.serialize(encoded, isCompressed));
  }

  let digest: string | undefined;
  function toBytes(extra?: unknown): Bytes {
    refuseOptions(extra, 'toBytes');
    const file = finish(writeSteps(data));
    const hash = sha256(backend, file.subarray(0, -DIGEST_BYTES));
    file.set(hash, file.length - DIGEST_BYTES);
    digest = bytesToHexUnsafe(hash);
    return file;
  }

  function getDigest(): string {
    data.lifetime.check();
    if (!digest) toBytes();
    return digest!;
  }

  const calls = backend.isMultiplicative
    ? {
        pow: withNoOptions('pow', one),
        powBytes: withNoOptions('powBytes', encodedOne),
        powBatch: withNoOptions('powBatch', many),
        powBytesBatch: withNoOptions('powBytesBatch', encodedMany),
      }
    : {
        multiply: withNoOptions('multiply', one),
        multiplyBytes,
        multiplyBatch: withNoOptions('multiplyBatch', many),
      };
  const table = {
    info: infoOf(data.plan),
    ...calls,
    toBytes,
    get digest(): string {
      return getDigest();
    },
    get pin(): TablePin {
      return Object.freeze({ method, scalarBits, digest: getDigest() });
    },
  };
  registerTable(table, data);
  return disposable(table, data.lifetime) as unknown as Table<Element>;
}
