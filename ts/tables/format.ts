// Table files, version 1. docs/table-format.md is the specification.
import type { Backend } from '../backend/backend.js';
import { loadEntries, storeEntries } from '../backend/table.js';
import {
  copyBytes,
  utf8Bytes,
  bigintToBytes,
  byteLength,
  bytesToBigint,
  bytesToHexUnsafe,
  concatBytes,
  equalBytesUnsafe,
  reversed,
  type Bytes,
} from '../runtime/bytes.js';
import { SplitbaseError } from '../runtime/errors.js';
import type { TableData } from './data.js';
import { checkMethod, isComplete } from './method-checks.js';
import { METHODS } from './methods.js';
import { planFor } from './plan-options.js';
import type { Plan } from './plan.js';

const MAGIC = 'SPLITTAB';
const VERSION = 1;
const PREFIX_BYTES = 16;
const MAX_HEADER_BYTES = 32768;
const MAX_SCALE_BITS = 32768;
const RUN_BYTES = 262144;
export const DIGEST_BYTES = 32;

export interface TableFile {
  plan: Plan;
  scaleBits: number;
  /** All that the digest covers. */
  body: Uint8Array;
  entries: Uint8Array;
  digest: Uint8Array;
}

function describeGroup({ name, modulus, order }: Backend): Record<string, string | null> {
  return { group: name, modulus: modulus.toString(16), order: order?.toString(16) ?? null };
}

export function encodeHeader(
  { backend, base, method, scalarBits, measures }: Plan,
  scaleBits = measures.storedScaleBits,
): Bytes {
  const { entries, storedBytes: entryBytes } = measures;
  const fields = {
    ...describeGroup(backend),
    base: bytesToHexUnsafe(base),
    method,
    scalarBits,
    entries,
    entryBytes,
    scaleBits,
  };
  const json = utf8Bytes(JSON.stringify(fields));
  const prefix = new Uint8Array(PREFIX_BYTES);
  prefix.set(utf8Bytes(MAGIC));
  new DataView(prefix.buffer).setUint32(8, VERSION, true);
  new DataView(prefix.buffer).setUint32(12, json.length, true);
  return concatBytes(prefix, json);
}

/** Calls `each` on short runs of entries, yielding after each. */
function* inRuns(
  { measures }: Plan,
  each: (first: number, count: number, size: number) => void,
): Generator<number, void> {
  const most = Math.floor(RUN_BYTES / measures.storedBytes);
  for (let first = 0; first < measures.entries; first += most) {
    const count = Math.min(most, measures.entries - first);
    each(first, count, measures.storedBytes);
    yield first + count;
  }
}

/** Returns the whole file but for its digest, which is left as zeros. */
export function* writeSteps(table: TableData): Generator<number, Bytes> {
  const { measures } = table.plan;
  const header = encodeHeader(table.plan);
  const file = new Uint8Array(
    header.length + measures.entries * measures.storedBytes + DIGEST_BYTES,
  );
  file.set(header);
  const entries = file.subarray(header.length);
  yield* inRuns(table.plan, (first, count, size) =>
    storeEntries(table.memory, entries.subarray(first * size, (first + count) * size), first, size),
  );
  return file;
}

export function corrupt(reason: string, cause?: unknown): SplitbaseError {
  return new SplitbaseError(
    'TABLE_CORRUPT',
    `The table file is damaged: ${reason}.`,
    cause ? { cause } : {},
  );
}

function truncated(length: number, needed: number): SplitbaseError {
  return new SplitbaseError(
    'TABLE_TRUNCATED',
    `The table file is truncated: it has ${length} bytes and needs at least ${needed}.`,
  );
}

export function mismatch(what: string): SplitbaseError {
  return new SplitbaseError('TABLE_MISMATCH', `The table file is for another ${what}.`);
}

// A browser decodes no shared memory, so it gets a copy.
const textOf = (bytes: Uint8Array): string =>
  new TextDecoder('utf-8', { ignoreBOM: true }).decode(copyBytes(bytes));

function readHeader(bytes: Uint8Array): { fields: Record<string, unknown>; length: number } {
  const magic = textOf(bytes.subarray(0, MAGIC.length));
  if (!MAGIC.startsWith(magic))
    throw new SplitbaseError('TABLE_FORMAT', 'This is not a splitbase table file.');
  if (bytes.length < PREFIX_BYTES) throw truncated(bytes.length, PREFIX_BYTES);
  const view = new DataView(bytes.buffer, bytes.byteOffset, PREFIX_BYTES);
  const version = view.getUint32(8, true);
  if (version > VERSION) {
    throw new SplitbaseError(
      'TABLE_VERSION',
      `The table file has the newer format version ${version}; this release reads version ${VERSION}. Update splitbase.`,
    );
  }
  const length = PREFIX_BYTES + view.getUint32(12, true);
  if (length > MAX_HEADER_BYTES) throw corrupt('its header is too long');
  if (length > bytes.length) throw truncated(bytes.length, length);
  try {
    // A sound header is ASCII, and any other fails the comparison with our own.
    const json = textOf(bytes.subarray(PREFIX_BYTES, length));
    return { fields: { ...JSON.parse(json) }, length };
  } catch (cause) {
    throw corrupt('its header is not JSON', cause);
  }
}

/** Checks everything but the digest and the entries. It allocates nothing that the header sizes. */
export function parseFile(
  backend: Backend,
  base: Uint8Array,
  constantTime: boolean,
  bytes: Uint8Array,
): TableFile {
  const { fields, length } = readHeader(bytes);
  if (Object.entries(describeGroup(backend)).some(([key, value]) => fields[key] !== value))
    throw mismatch('group');
  if (fields.base !== bytesToHexUnsafe(base)) throw mismatch('base');

  let plan: Plan;
  try {
    const method = checkMethod(fields.method);
    if (!isComplete(method)) throw new RangeError('a parameter is missing');
    const isScanned = constantTime && !METHODS[method.name].isVariableTime;
    plan = planFor(backend, base, {
      method,
      scalarBits: fields.scalarBits as number,
      constantTime: isScanned,
    });
  } catch (cause) {
    if (cause instanceof SplitbaseError) throw cause;
    throw corrupt(`its header is invalid (${(cause as Error).message})`, cause);
  }
  const scaleBits = Math.min(
    Number.isInteger(fields.scaleBits) ? Math.abs(fields.scaleBits as number) : 0,
    MAX_SCALE_BITS,
  );
  if (!equalBytesUnsafe(encodeHeader(plan, scaleBits), bytes.subarray(0, length))) {
    throw corrupt('its header does not agree with its method');
  }
  const end = length + plan.measures.entries * plan.measures.storedBytes;
  if (bytes.length < end + DIGEST_BYTES) throw truncated(bytes.length, end + DIGEST_BYTES);
  if (bytes.length > end + DIGEST_BYTES) throw corrupt('it has bytes after its end');
  if (plan.constantTime !== constantTime) {
    throw new RangeError(
      `constantTime must be false for this file, as ${plan.method.name} has no constant-time form`,
    );
  }
  return {
    plan,
    scaleBits,
    body: bytes.subarray(0, end),
    entries: bytes.subarray(length, end),
    digest: bytes.subarray(end),
  };
}

/** Returns a function that multiplies each stored number by 2^shift modulo p. */
function rescaler(p: bigint, shift: number): (stored: Uint8Array) => Uint8Array {
  if (!shift) return (stored) => stored;
  let factor = shift > 0 ? (1n << BigInt(shift)) % p : 1n;
  for (let i = shift; i < 0; i++) factor = (factor + (factor & 1n) * p) >> 1n;
  const size = byteLength(p);
  return (stored) => {
    const converted = new Uint8Array(stored.length);
    for (let at = 0; at < stored.length; at += size) {
      const value = bytesToBigint(reversed(stored.subarray(at, at + size)));
      if (value >= p) throw corrupt('an entry is not below p');
      converted.set(reversed(bigintToBytes((value * factor) % p, size)), at);
    }
    return converted;
  };
}

export function readSteps(
  table: TableData,
  { entries, scaleBits }: TableFile,
): Generator<number, void> {
  const { backend, measures } = table.plan;
  const rescale = rescaler(backend.modulus, measures.storedScaleBits - scaleBits);
  return inRuns(table.plan, (first, count, size) => {
    const stored = rescale(entries.subarray(first * size, (first + count) * size));
    if (!loadEntries(table.memory, stored, first, size)) throw corrupt('an entry is not below p');
  });
}
