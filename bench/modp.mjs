// Powers of a full-size base, in constant time and with the default table, against BigInt and
// node:crypto, and against another build if SPLITBASE_BASELINE names one. Exponents and results are
// bigints.
import assert from 'node:assert/strict';
import { ffdhe3072, modpGroup } from 'splitbase/modp.js';
import { createTable } from 'splitbase/tables.js';
import { dsaParameters } from '../tests/support/groups.js';
import { bitsOf, modPow, seeded, toBigint, toBytes } from '../tests/support/random.js';
import { importBaseline } from './support/baseline.mjs';
import { compare, printComparisons } from './support/compare.mjs';
import { nodePower } from './support/node-power.mjs';

const COUNT = 64;
const OPENSSL_MAX_BITS = 10_000;
const NAIVE = 'BigInt square-and-multiply';
const TABLED = 'BigInt radix-256 table';
const CALLS = ['table.pow', 'group.pow', `powBatch of ${COUNT}`, 'isMember'];
const earlier = { ...(await importBaseline('modp.js')), ...(await importBaseline('tables.js')) };

/** Takes big-endian bytes, and reads its table directly. */
function bigintTable(base, p, bits) {
  const rows = [];
  for (let anchor = base; rows.length < bits / 8; anchor = (rows[0][255] * anchor) % p) {
    const row = [1n];
    while (row.length < 256) row.push((row.at(-1) * anchor) % p);
    rows.unshift(row);
  }
  return (bytes) => {
    let power = rows[0][bytes[0]];
    for (let i = 1; i < bytes.length; i++) power = (power * rows[i][bytes[i]]) % p;
    return power;
  };
}

/** One build's calls, in the order of CALLS, each checked once. */
function callsOf(makeTable, group, base, bits, exponents) {
  const table = makeTable(group, { base, scalarBits: bits });
  const members = table.powBatch(exponents);
  const expected = modPow(base, exponents[0], group.p);
  const calls = [
    (i) => table.pow(exponents[i % COUNT]),
    (i) => group.pow(base, exponents[i % COUNT], { bits }),
    () => table.powBatch(exponents)[0],
    (i) => group.isMember(members[i % COUNT]),
  ];
  assert.deepEqual(
    calls.map((call) => call(0)),
    [expected, expected, expected, true],
  );
  return calls;
}

/** `groupIn` makes the group from a build's exports. */
function measure(label, groupIn, bits) {
  const names = CALLS.map((call) => `${label} ${call}`);
  if (!names.some((name) => new RegExp(process.env.ONLY ?? '').test(name))) return [];
  const group = groupIn({ ffdhe3072, modpGroup });
  const { p } = group;
  const base = modPow(group.g, 3n ** 99n, p);
  const random = seeded(label);
  const exponents = Array.from({ length: COUNT }, () => random.below(group.q) % 2n ** BigInt(bits));
  const bytes = exponents.map((k) => toBytes(k, bits / 8));
  const ours = callsOf(createTable, group, base, bits, exponents);
  const baseline =
    earlier.createTable && callsOf(earlier.createTable, groupIn(earlier), base, bits, exponents);
  const tabled = bigintTable(base, p, bits);
  const viaNode = bitsOf(p) <= OPENSSL_MAX_BITS && nodePower(group, base);
  assert.equal(tabled(bytes[0]), ours[0](0));
  if (viaNode) assert.equal(toBigint(viaNode(bytes[0])), ours[0](0));

  const naive = [NAIVE, (i) => modPow(base, exponents[i % COUNT], p)];
  const node = viaNode ? [['node:crypto', (i) => viaNode(bytes[i % COUNT])]] : [];
  const peers = [
    [naive, ...node, [TABLED, (i) => tabled(bytes[i % COUNT])]],
    [naive, ...node],
    [[`${COUNT} table.pow`, () => exponents.map((_, i) => ours[0](i))]],
    [['one group.pow', ours[1]]],
  ];
  return names.flatMap((name, i) =>
    compare(name, ours[i], [...peers[i], ...(baseline ? [['baseline', baseline[i]]] : [])]),
  );
}

printComparisons([
  ...['1024/160', '2048/224', '3072/256', '4096/256', '7680/384', '15360/512'].flatMap((size) => {
    const parameters = dsaParameters(size);
    return measure(size, (build) => build.modpGroup(parameters), bitsOf(parameters.q));
  }),
  ...measure('ffdhe3072, 256 bits', (build) => build.ffdhe3072, 256),
]);
