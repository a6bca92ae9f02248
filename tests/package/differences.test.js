// docs/migrating.md promises every difference. So each call is made on both libraries with one
// odd argument at a time, and where they disagree, the guide must have a row for it.
import { readFileSync } from 'node:fs';
import * as nobleEd25519 from '@noble/curves/ed25519.js';
import * as nobleNist from '@noble/curves/nist.js';
import * as nobleSecp256k1 from '@noble/curves/secp256k1.js';
import { expect, test } from 'vitest';
import { ed25519 } from 'splitbase/ed25519.js';
import { p256 } from 'splitbase/nist.js';
import { schnorr, secp256k1 } from 'splitbase/secp256k1.js';
import { hex, utf8 } from '../support/random.js';

const guide = readFileSync(new URL('../../docs/migrating.md', import.meta.url), 'utf8');

// The start of each row, and the "call argument value: noble's outcome" that it covers.
const ROWS = {
  "A `Point`'s scalar, as bytes": /^point\.mul\w+ \d bytes32: throws/,
  'An unknown option': /^(sign 2|verify 3|recoverPublicKey 2) (inherited )?\w+=.*: returns/,
  'An argument that a call has no use for':
    /^(getPublicKey 1|Point.from(Bytes|Hex) 1|point.toBytes 0) .*: returns/,
  'An option that the object inherits':
    /^(sign 2|verify 3|recoverPublicKey 2) inherited .*: throws/,
  '`extraEntropy: null`': /^sign 2 extraEntropy=null: throws/,
  "ECDSA's `verify` with a key of the wrong length": /^verify 2 bytes\d+: throws/,
  '`isValidPublicKey` with a number': /^utils.isValidPublicKey 1 [01]: throws/,
  "Ed25519's `keygen(seed)`": /^(keygen|utils.randomSecretKey) 0 Buffer: returns/,
  '`Fp.toBytes`, `Fn.toBytes`': /^field.toBytes 0 [01]: returns/,
  "`sqrt` in Ed25519's `Fp`": /^field.sqrt /,
};

const filled = (length) => new Uint8Array(length).fill(1);
const labelled = (values, label) => values.map((value) => [label(value), value]);
const ODD = [
  ...labelled([undefined, null, 0, 1, false, true, ''], String),
  ...labelled([0n, -1n, 1n << 600n], (value) => `${value}n`),
  ...labelled([0, 32, 64, 9000].map(filled), ({ length }) => `bytes${length}`),
  ...Object.entries({ array: [], object: {}, map: new Map(), instance: new (class {})() }),
];
const ODD_OPTIONS = ['prehash', 'lowS', 'format', 'extraEntropy', 'zip215', 'context'].flatMap(
  (name) =>
    [undefined, null, 1, false, 'der', filled(0)].flatMap((value) => [
      [`${name}=${value}`, { [name]: value }],
      [`inherited ${name}=${value}`, Object.create({ [name]: value })],
    ]),
);

const OPTIONS = {};
const POINT = Symbol("a point of the library's own");

/** Each call, with arguments that suit it. */
function callsOf(noble) {
  const [key, message, base] = [filled(32), filled(32), noble.Point.BASE];
  const publicKey = noble.getPublicKey(key);
  const last = noble.utils.taggedHash ? message : OPTIONS;
  const signature = noble.sign(message, key, last);
  const recovered = noble.Signature && noble.sign(message, key, { format: 'recovered' });
  return {
    keygen: [filled(noble.lengths.seed)],
    getPublicKey: [key, noble.Signature && true],
    sign: [message, key, last],
    verify: [signature, message, publicKey, ...(last === OPTIONS ? [OPTIONS] : [])],
    getSharedSecret: [key, publicKey, true],
    recoverPublicKey: [recovered, message, OPTIONS],
    hash: [message],
    'utils.randomSecretKey': [filled(noble.lengths.seed)],
    'utils.isValidSecretKey': [key],
    'utils.isValidPublicKey': [publicKey, true],
    'utils.toMontgomery': [publicKey],
    'utils.toMontgomerySecret': [key],
    'utils.getExtendedPublicKey': [key],
    'utils.taggedHash': ['m0', utf8('m1')],
    'utils.lift_x': [1n],
    'utils.pointToBytes': [POINT],
    'Point.fromBytes': [base.toBytes(), undefined],
    'Point.fromHex': [base.toHex(), undefined],
    'Point.fromAffine': [base.toAffine()],
    'point.add': [POINT],
    'point.equals': [POINT],
    'point.multiply': [5n],
    'point.multiplyUnsafe': [5n],
    'point.mulAddUnsafe': [2n, POINT, 3n],
    'point.precompute': [4, true],
    'point.toBytes': [true],
    'Signature.fromBytes': [signature, 'compact'],
    'signature.toBytes': ['der'],
    'signature.addRecoveryBit': [1],
    'signature.recoverPublicKey': [message],
    'field.fromBytes': [key, false],
    'field.toBytes': [5n],
    'field.pow': [5n, 3n],
    'field.inv': [5n],
    'field.sqrt': [4n],
    'field.isValid': [5n],
    'field.invertBatch': [[1n, 0n, 2n]],
    'field.cmov': [1n, 2n, true],
  };
}

function methodOf(scheme, path) {
  const { Point, Signature } = scheme;
  const signature = Signature && new Signature(Point.BASE.x, 1n, 0);
  const owners = { ...scheme, scheme, signature, point: Point.BASE.double(), field: Point.Fn };
  const [name, owner = 'scheme'] = path.split('.').reverse();
  return owners[owner]?.[name]?.bind(owners[owner]);
}

function describeValue(value) {
  if (value instanceof Uint8Array) return [value.constructor.name, hex(value)];
  if (typeof value !== 'object') return [typeof value, String(value)];
  const fields = 'toAffine' in value ? value.toAffine() : value;
  return Object.keys(fields)
    .sort()
    .map((name) => [name, describeValue(fields[name])]);
}

function outcomeOf(scheme, path, parameters) {
  try {
    const own = parameters.map((value) => (value === POINT ? scheme.Point.BASE : value));
    return `returns ${describeValue(methodOf(scheme, path)(...own))}`;
  } catch {
    return 'throws';
  }
}

function* differences(noble, ours) {
  for (const [path, parameters] of Object.entries(callsOf(noble))) {
    if (!methodOf(noble, path)) continue;
    for (const [i, usual] of parameters.entries()) {
      const asBuffer = usual instanceof Uint8Array ? [['Buffer', Buffer.from(usual)]] : [];
      const values = [['usual', usual], ...asBuffer, ...ODD];
      for (const [label, value] of usual === OPTIONS ? [...values, ...ODD_OPTIONS] : values) {
        const on = (scheme) => outcomeOf(scheme, path, parameters.with(i, value));
        const theirs = on(noble);
        const isRandom = () => theirs !== on(noble) && on(ours) !== 'throws';
        if (theirs !== on(ours) && !isRandom()) yield `${path} ${i} ${label}: ${theirs}`;
      }
    }
  }
}

const FOUND = Object.entries({
  p256: [nobleNist.p256, p256],
  secp256k1: [nobleSecp256k1.secp256k1, secp256k1],
  schnorr: [nobleSecp256k1.schnorr, schnorr],
  ed25519: [nobleEd25519.ed25519, ed25519],
}).map(([name, [noble, ours]]) => [name, [...differences(noble, ours)]]);

test.each(FOUND)('the guide has a row for each difference of %s', (_, found) => {
  const patterns = Object.values(ROWS);
  expect(found.filter((line) => !patterns.some((covers) => covers.test(line)))).toEqual([]);
});

test.each(Object.entries(ROWS))('the row "%s" is in the guide, and still true', (start, covers) => {
  expect(guide).toContain(`| ${start}`);
  expect(FOUND.flatMap(([, found]) => found)).toContainEqual(expect.stringMatching(covers));
});
