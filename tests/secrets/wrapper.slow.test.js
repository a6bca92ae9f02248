// The library's JavaScript neither branches on a secret nor indexes by one, and wipes its copies.
import { beforeAll, describe, expect, test } from 'vitest';
import { fromHex } from '../support/random.js';
import { SecretSet } from '../support/secret-set.js';
import { loadWithProbes } from './probes.js';

const { SECRET_CALLS, CONTROL, observe, takeBlocks } =
  await loadWithProbes('tests/secrets/calls.js');

/** Writes public keys and signatures as hex. They vary with the secret, but must never hold it. */
const HEX_LOOKUP = /: hexPairs\[/;

/** This deals in lengths alone. It draws on a pool, whose position differs from call to call. */
const isPooling = (place) => place.startsWith('ts/runtime/random.ts');
const isPool = ({ site, value }) => isPooling(site) && value.length >= 2 ** 14;

/** The byte arrays in a result, and the bytes that its hex spells. */
function bytesIn(value) {
  if (value instanceof Uint8Array) return [value];
  if (typeof value === 'string') return [fromHex(value.replace(/^0x/, ''))];
  return value && typeof value === 'object' ? Object.values(value).flatMap(bytesIn) : [];
}

function secretsIn(result, { secretResult }) {
  const { secretKey, head, prefix } = result ?? {};
  return bytesIn(head ? [head, prefix] : secretResult ? result : secretKey);
}

/** A call that keeps a key also works out its public key. */
const isAllSecret = ({ secretResult, keepsKey }) => secretResult && !keepsKey;

async function observeWith(call, secret) {
  const secrets = new SecretSet();
  const seen = await secrets.withRandomness(() => observe(() => call.run(secret)));
  for (const bytes of [secret, ...secretsIn(seen.result, call)]) secrets.add(bytes);
  const isSecret = (bytes) => !secrets.placesIn(Uint8Array.from(bytes)).next().done;

  const returned = bytesIn(seen.result).filter((b) => b.length === b.buffer.byteLength);
  const notCopies = new Set([secret, ...returned].map(({ buffer }) => buffer));
  // A view of a module's memory is no copy either. Unlike a copy, it comes in whole pages.
  const copies = seen.copies
    .filter((copy) => !isPool(copy))
    .filter(
      ({ value: { buffer } }) => !notCopies.has(buffer) && buffer?.byteLength % 2 ** 16 !== 0,
    );
  const hex = seen.indexes.filter(({ site }) => HEX_LOOKUP.test(site)).map(({ value }) => value);
  return {
    bigints: seen.bigints,
    indexes: seen.indexes.filter(
      ({ site }) => !isPooling(site) && (isAllSecret(call) || !HEX_LOOKUP.test(site)),
    ),
    copies,
    secretCopies: copies.filter(({ value }) => isSecret(value)).map(({ site }) => site),
    isSecretInHex: isSecret(hex),
  };
}

/** The sites at which some run saw other values than the first run did. */
function differing(runs, events) {
  const [first, ...others] = runs.map((run) => {
    const bySite = new Map();
    for (const { site, value } of run[events])
      bySite.set(site, `${bySite.get(site)} ${String(value)}`);
    return bySite;
  });
  const sites = new Set([first, ...others].flatMap((bySite) => [...bySite.keys()]));
  return [...sites].filter((site) => others.some((other) => other.get(site) !== first.get(site)));
}

/** What a call did with each of its secrets, and where that differed. */
async function compare(call) {
  const take = () => (call.bigint ? [] : takeBlocks().filter(({ block }) => !isPooling(block)));
  const [first, ...others] = call.secrets;
  await call.run(first); // builds any table that the call needs
  take();
  // Reading the counts is slow, so those of the first secret are set against the sum of the rest.
  const runs = [await observeWith(call, first)];
  const expectedBlocks = take().map(({ block, count }) => `${count * others.length} × ${block}`);
  for (const secret of others) runs.push(await observeWith(call, secret));
  const blocks = take().map(({ block, count }) => `${count} × ${block}`);
  const sites = ['bigints', 'indexes', 'copies'].map((events) => [events, differing(runs, events)]);
  return { ...runs.at(-1), blocks, expectedBlocks, varying: Object.fromEntries(sites) };
}

describe.each(SECRET_CALLS)('$label', (call) => {
  let seen;
  beforeAll(async () => void (seen = await compare(call)));

  test.skipIf(call.bigint)('runs the same blocks, and makes no bigint of a secret', () => {
    expect(seen.blocks).not.toEqual([]);
    expect(seen.blocks).toEqual(seen.expectedBlocks);
    if (!call.publicWork) expect(seen.varying.bigints).toEqual([]);
  });

  test('indexes by no secret', () => {
    expect(seen.varying.indexes).toEqual([]);
    expect(seen.isSecretInHex).toBe(false);
  });

  test('wipes its copies', () => {
    expect(seen.secretCopies.slice(call.keepsKey ? 1 : 0)).toEqual([]);
    // With nothing public to compute, whatever varies with the secret is one, in whatever form.
    if (isAllSecret(call) && !call.bigint) expect(seen.varying.copies).toEqual([]);
  });
});

test('the control is caught: a key passed where a public value belongs', async () => {
  const { blocks, expectedBlocks, varying, secretCopies, isSecretInHex } = await compare(CONTROL);
  expect(blocks).not.toEqual(expectedBlocks);
  for (const sites of [...Object.values(varying), secretCopies]) expect(sites).not.toEqual([]);
  expect(isSecretInHex).toBe(true);
});
