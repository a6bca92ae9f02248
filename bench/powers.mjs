// Calls modulo p that have no table, against BigInt and node:crypto, and against another build if
// SPLITBASE_BASELINE names one.
import assert from 'node:assert/strict';
import { createPublicKey, verify } from 'node:crypto';
import { dsa } from 'splitbase/dsa.js';
import { exportKey, importKey } from 'splitbase/keys.js';
import { ffdhe2048, ffdhe3072, modpGroup } from 'splitbase/modp.js';
import { dsaParameters, seededNumber } from '../tests/support/groups.js';
import { modPow, seeded, toBigint, toBytes } from '../tests/support/random.js';
import { importBaseline } from './support/baseline.mjs';
import { compare, printComparisons } from './support/compare.mjs';
import { nodePower } from './support/node-power.mjs';

const COUNT = 16;
const BRIEFLY = { seconds: 0.3 };
const random = seeded('powers');
const earlier = { ...(await importBaseline('dsa.js')), ...(await importBaseline('keys.js')) };
const several = (make) => Array.from({ length: COUNT }, make);

/** A group of this size, with bases and exponents as wide as its p. */
function workload(bits) {
  const named = { 2048: ffdhe2048, 3072: ffdhe3072 }[bits];
  const p = bits === 1024 ? dsaParameters('1024/160').p : seededNumber('p', bits) | 1n;
  const group = named ?? modpGroup({ p });
  const [bases, exponents] = [0, 1].map(() => several(() => random.below(group.p >> 1n)));
  return { group, a: (i) => bases[i % COUNT], b: (i) => exponents[i % COUNT] };
}

function fullPower(bits) {
  const { group, a, b } = workload(bits);
  const ours = (i) => group.pow(a(0), b(i));
  const peers = [['BigInt', (i) => modPow(a(0), b(i), group.p)]];
  assert.equal(ours(0), peers[0][1](0));
  if (bits >= 2048) {
    const [viaNode, bytes] = [nodePower(group, a(0)), several((_, i) => toBytes(b(i), bits / 8))];
    assert.equal(toBigint(viaNode(bytes[0])), ours(0));
    peers.push(['node:crypto', (i) => viaNode(bytes[i % COUNT])]);
  }
  return compare(`pow, ${bits} bits`, ours, peers, BRIEFLY);
}

function shortCalls(bits) {
  const { group, a, b } = workload(bits);
  const { p } = group;
  return [
    ['powUnsafe(a, 65537n)', (i) => group.powUnsafe(a(i), 65537n), (i) => modPow(a(i), 65537n, p)],
    ['multiply', (i) => group.multiply(a(i), b(i)), (i) => (a(i) * b(i)) % p],
  ].flatMap(([call, ours, theirs]) => {
    assert.equal(ours(0), theirs(0));
    return compare(`${call}, ${bits} bits`, ours, [['BigInt', theirs]], BRIEFLY);
  });
}

function verifying(size) {
  const params = dsaParameters(size);
  const scheme = dsa(params);
  const message = random.bytes(32);
  const signed = several(() => {
    const { secretKey, publicKey } = scheme.keygen(random.bytes(scheme.lengths.seed));
    const pem = exportKey({ algorithm: 'dsa', params, publicKey }, 'spki-pem');
    return {
      publicKey,
      pem,
      key: createPublicKey(pem),
      signature: scheme.sign(message, secretKey),
    };
  });
  const byNode = (key, signature) =>
    verify('sha256', message, { key, dsaEncoding: 'ieee-p1363' }, signature);
  const importing = (build) => (i) => {
    const key = build.importKey(signed[i % COUNT].pem);
    return build.dsa(key.params).verify(signed[i % COUNT].signature, message, key.publicKey);
  };
  const each = (call) => (i) => call(signed[i % COUNT]);
  return [
    [
      'verify, a new key',
      each(({ signature, publicKey }) => scheme.verify(signature, message, publicKey)),
      [['node:crypto', each(({ key, signature }) => byNode(key, signature))]],
    ],
    [
      'import a key and verify once',
      importing({ importKey, dsa }),
      [
        ['node:crypto', each(({ pem, signature }) => byNode(pem, signature))],
        ...(earlier.dsa ? [['baseline', importing(earlier)]] : []),
      ],
    ],
  ].flatMap(([call, ours, peers]) => {
    assert([ours, ...peers.map(([, theirs]) => theirs)].every((accepts) => accepts(0)));
    return compare(`DSA ${size} ${call}`, ours, peers, BRIEFLY);
  });
}

printComparisons([
  ...[64, 128, 256, 384, 512, 768, 1024, 2048, 3072].flatMap(fullPower),
  ...[256, 2048].flatMap(shortCalls),
  ...['2048/256', '3072/256'].flatMap(verifying),
]);
