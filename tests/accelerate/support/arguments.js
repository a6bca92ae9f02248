// Generators of arguments: mostly right, in every form that some library takes, and often wrong.
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { detached, flipped } from '../../support/outcome.js';
import { hex, toBigint } from '../../support/random.js';

export const bytesOf = (minLength, maxLength = minLength) =>
  fc.uint8Array({ minLength, maxLength, size: 'max' });

export const oneOf = (...values) => fc.constantFrom(...values);

export const mostly = (usual, rare, weight = 7) => fc.oneof({ weight, arbitrary: usual }, rare);

const foreign = runInNewContext('(bytes) => Uint8Array.from(bytes)');

/** Each turns the right bytes into another argument. */
const DISGUISES = {
  buffer: (bytes) => Buffer.from(bytes),
  view: (bytes) => Uint8Array.of(1, ...bytes, 2).subarray(1, -1),
  foreign,
  detached,
  hex,
  upperHex: (bytes) => hex(bytes).toUpperCase(),
  prefixedHex: (bytes) => `0x${hex(bytes)}`,
  oddHex: (bytes) => hex(bytes).slice(1),
  bigint: toBigint,
  negative: (bytes) => -toBigint(bytes),
  wideBigint: (bytes) => toBigint(bytes) << 16n,
  array: (bytes) => [...bytes],
  arrayBuffer: (bytes) => Uint8Array.from(bytes).buffer,
  signed: (bytes) => new Int8Array(bytes),
  clamped: (bytes) => new Uint8ClampedArray(bytes),
  empty: () => new Uint8Array(0),
  short: (bytes) => bytes.slice(1),
  padded: (bytes) => Uint8Array.of(0, ...bytes),
  trailing: (bytes) => Uint8Array.of(...bytes, 0),
  huge: () => new Uint8Array(8193).fill(1),
  zeros: (bytes) => new Uint8Array(bytes.length),
  ones: (bytes) => new Uint8Array(bytes.length).fill(255),
  undefined: () => undefined,
  null: () => null,
  number: () => 7,
  object: () => ({}),
};

const named = (name, change) => Object.assign(change, { [fc.toStringMethod]: () => name });
const flip = (bit) => named(`flip ${bit}`, (bytes) => flipped(bytes, bit));
const asIs = named('as is', (bytes) => Uint8Array.from(bytes));

/** A function from the right bytes to an argument. */
export const disguise = fc.oneof(
  { weight: 8, arbitrary: fc.constant(asIs) },
  { weight: 1, arbitrary: fc.constant(named('hex', (bytes) => hex(bytes))) },
  { weight: 1, arbitrary: fc.nat(1100).map(flip) },
  oneOf(...Object.entries(DISGUISES).map(([name, change]) => named(name, (b) => change(b)))),
);

export const flag = mostly(oneOf(true, false, undefined), oneOf(null, 0, 1, 'true'), 15);

/** Options with some of the model's names, or none, or a value that is no plain object. */
export function optionsOf(model, rare = []) {
  const plain = fc.record(model, { requiredKeys: [], noNullPrototype: true });
  return mostly(
    mostly(plain, fc.constant(undefined), 4),
    fc.oneof(
      plain.map((options) => Object.create(options)),
      oneOf(null, 7, 'der', [], new Map(), new Uint8Array(1), ...rare),
    ),
    12,
  );
}
