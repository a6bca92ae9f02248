// A call's small input is its sample in the tests. Its large one is that sample with long messages,
// full-width numbers and 64 items to a batch, on a point that has no table. Modulo p the numbers are
// always full, and the small input has a 256-bit p.
import { modpGroup } from 'splitbase/modp.js';
import { createTable } from 'splitbase/tables.js';
import { filled, placesIn } from '../../tests/calls/arguments.js';
import { samplesOf } from '../../tests/calls/samples.js';
import { seeded } from '../../tests/support/random.js';

const LONG_BYTES = 65536;
const ITEMS = 64;
const TABLE_BITS = 252;
const random = seeded('everything');
// The largest safe prime of 256 bits.
const SMALL_P = 2n ** 256n - 36113n;
const SMALL_GROUP = modpGroup({ p: SMALL_P, q: SMALL_P >> 1n, g: 4n });

const UNREPEATABLE =
  /^lab\.|\.(dispose|destroy|hasher\.digest\w*)$|^(load\.load|index\.setKeyCache)$/;
// Their numbers must fit together, or their arrays are not batches.
const FIXED_SHAPE =
  /\.(Point|fromAffine|toAffine|lift_x|modpGroup|dsa)$|^(keys|jws|jwt|viem|tables)\./;

export const keysOf = (scheme) => scheme.keygen(seeded('seed').bytes(scheme.lengths.seed));
const isPoint = (value) => Boolean(value?.is0);
const fullNumber = (root) => 1n + random.below((root.Point?.Fn.ORDER ?? root.q ?? 2n ** 159n) - 1n);
const newPoint = (root) =>
  root.Point.fromBytes(root.Point.BASE.multiply(fullNumber(root)).toBytes());

function remembering(make) {
  const made = new Map();
  return (root) => made.get(root) ?? made.set(root, make(root)).get(root);
}

/** The walk's own are as small as can be, and users' are not. */
const RECEIVERS = {
  table: remembering((root) => createTable(root, root.Point ? {} : { scalarBits: TABLE_BITS })),
  signer: remembering((root) => root.createSigner(keysOf(root).secretKey)),
  verifier: remembering((root) => root.createVerifier(keysOf(root).publicKey)),
};

function receiverOf(found, root, size) {
  const kind = found.name.split('.').at(-2);
  if (kind === 'point' && size === 'large') return newPoint(root);
  if (RECEIVERS[kind] && (root.lengths || root.Point || root.p)) return RECEIVERS[kind](root);
  if (root === SMALL_GROUP) return kind === 'scalars' ? root.scalars : root;
  return found.receiver();
}

/** The sample with large parts, or nothing if it has none that can grow. */
function enlarged(name, root, sample, items) {
  const isBatch = !FIXED_SHAPE.test(name) && filled(sample).some(Array.isArray);
  function larger(value) {
    if (FIXED_SHAPE.test(name)) return value;
    if (Array.isArray(value))
      return Array.from({ length: items }, (_, i) => larger(value[i % value.length]));
    if (isPoint(value)) return newPoint(root);
    if (typeof value !== 'bigint') return value?.bits ? undefined : value;
    const number = fullNumber(root);
    return name.includes('.table.') ? BigInt.asUintN(TABLE_BITS, number) : number;
  }
  const small = filled(sample);
  const values = small.map(larger);
  // A batch is large by its count, so its messages stay short.
  for (const { path, unlimited } of isBatch ? [] : placesIn(sample)) {
    if (unlimited === 'bytes' && path.length === 1) values[path[0]] = random.bytes(LONG_BYTES);
  }
  return name.includes('.point.') || values.some((value, i) => value !== small[i])
    ? values
    : undefined;
}

function inputsOf({ name, root, samples }) {
  const [sample = []] = samples;
  const large = { root, values: enlarged(name, root, sample, ITEMS) };
  if (!root.p) return { small: { root, values: filled(sample) }, large };
  // The walk's secret key is 1, on which BigInt has no work to do.
  if (/\.get(PublicKey|SharedSecret)$/.test(name)) {
    const exchange = (group) => {
      const values = [group.keygen().secretKey, group.keygen().publicKey];
      return { root: group, values: values.slice(0, sample.length) };
    };
    return { small: exchange(SMALL_GROUP), large: exchange(root) };
  }
  const [own = []] = samplesOf({ name, root: SMALL_GROUP });
  return {
    small: { root: SMALL_GROUP, values: enlarged(name, SMALL_GROUP, own, 2) ?? filled(own) },
    large: { root, values: large.values ?? filled(sample) },
  };
}

/** Calls a method or a constructor, or reads a property. */
export function callerOf(receiver, member, values) {
  const found = receiver[member];
  if (typeof found !== 'function') return () => receiver[member];
  if (/^class\b/.test(String(found))) return () => new found(...values);
  return () => receiver[member](...values);
}

const dispose = (made) => made.dispose?.();

function runnerOf(found, receiver, values) {
  const member = found.name.split('.').at(-1);
  const call = receiver ? callerOf(receiver, member, values) : () => found.call(values);
  if (!/^(create\w+|tableFromBytes|loadTable)$/.test(member)) return call;
  return member === 'loadTable' ? () => call().then(dispose) : () => dispose(call());
}

/** `{ size, root, receiver, values, run }` for each input that the call takes. */
export async function casesOf(found) {
  if (UNREPEATABLE.test(found.name)) return [];
  const cases = [];
  for (const [size, { root, values }] of Object.entries(inputsOf(found))) {
    if (!values) continue;
    const receiver = receiverOf(found, root, size);
    const run = runnerOf(found, receiver, values);
    try {
      await run();
      cases.push({ size, root, receiver, values, run });
    } catch (error) {
      // A random number need not be a square, and so on.
      if (!(error instanceof RangeError)) console.error(`${found.name}: ${error.message}`);
    }
  }
  return cases;
}
