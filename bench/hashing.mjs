// Hashing to curves against noble-curves, and ristretto255 against it and libsodium's WebAssembly.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import sodium from 'libsodium-wrappers-sumo';
import { ristretto255, ristretto255_hasher } from 'splitbase/ed25519.js';
import { CURVE_HASHERS, RISTRETTO_HASHER } from '../tests/support/hashers.js';
import { seeded, toBigint } from '../tests/support/random.js';
import { compare, printComparisons } from './support/compare.mjs';

await sodium.ready;
const COUNT = 64;
const OPTIONS = { DST: 'splitbase-benchmark' };
const random = seeded('hashing');
const cycle = (make) => {
  const items = Array.from({ length: COUNT }, make);
  return (i) => items[i % COUNT];
};
const message = cycle(() => random.bytes(32));

function row(call, ours, peers) {
  for (const [, peer] of peers) assert.deepEqual(ours(1), peer(1));
  return compare(call, ours, peers);
}

function curveRow({ name, ours, noble }) {
  const hashing = (hasher) => (i) => hasher.hashToCurve(message(i), OPTIONS).toBytes();
  return row(`${name}.hashToCurve, to bytes`, hashing(ours), [['noble', hashing(noble)]]);
}

function ristrettoRows() {
  const { Point, scalars } = ristretto255;
  const scalar = cycle(() => scalars.reduce(random.bytes(64)));
  const littleEndian = cycle((_, i) => scalar(i).toReversed());
  // libsodium's JavaScript has no expand_message_xmd, so each side takes SHA-512 from Node.
  const digest = (i) => createHash('sha512').update(message(i)).digest();
  const element = cycle((_, i) => sodium.crypto_core_ristretto255_from_hash(digest(i)));
  const bySodium = (call) => [['libsodium-wrappers', call]];
  const blinding = (hasher, factor) => (i) =>
    hasher.hashToCurve(message(i), OPTIONS).multiply(factor(i)).toBytes();
  return [
    ...row(
      'ristretto255 hash, multiply and encode',
      (i) => ristretto255_hasher.deriveToCurve(digest(i)).multiply(scalar(i)).toBytes(),
      bySodium((i) =>
        sodium.crypto_scalarmult_ristretto255(
          littleEndian(i),
          sodium.crypto_core_ristretto255_from_hash(digest(i)),
        ),
      ),
    ),
    ...row('the same, by hashToCurve', blinding(ristretto255_hasher, scalar), [
      ['noble', blinding(RISTRETTO_HASHER.noble, (i) => toBigint(scalar(i)))],
    ]),
    ...row(
      'ristretto255 hash and encode',
      (i) => ristretto255_hasher.deriveToCurve(digest(i)).toBytes(),
      bySodium((i) => sodium.crypto_core_ristretto255_from_hash(digest(i))),
    ),
    ...row(
      'ristretto255 decode, multiply and encode',
      (i) => Point.fromBytes(element(i)).multiply(scalar(i)).toBytes(),
      bySodium((i) => sodium.crypto_scalarmult_ristretto255(littleEndian(i), element(i))),
    ),
    ...row(
      'ristretto255 k·G, to bytes',
      (i) => Point.BASE.multiply(scalar(i)).toBytes(),
      bySodium((i) => sodium.crypto_scalarmult_ristretto255_base(littleEndian(i))),
    ),
  ];
}

printComparisons([...CURVE_HASHERS.flatMap(curveRow), ...ristrettoRows()]);
