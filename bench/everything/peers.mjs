// The obvious alternative to each public call: noble-curves, BigInt, node:crypto, or the library
// that an adapter serves.
import crypto from 'node:crypto';
import { pippenger } from '@noble/curves/abstract/curve.js';
import * as nobleEdwards from '@noble/curves/ed25519.js';
import * as nobleNist from '@noble/curves/nist.js';
import * as nobleKoblitz from '@noble/curves/secp256k1.js';
import { SigningKey, Wallet } from 'ethers';
import * as fastJwt from 'fast-jwt';
import * as nostr from 'nostr-tools/pure';
import { exportKey } from 'splitbase/keys.js';
import { p256 } from 'splitbase/nist.js';
import * as tiny from 'tiny-secp256k1';
import { privateKeyToAccount } from 'viem/accounts';
import { modInverse } from '../../tests/support/groups.js';
import { hex, modPow, toBigint, toBytes } from '../../tests/support/random.js';
import { callerOf, keysOf } from './cases.mjs';

const NOBLE = { ...nobleNist, ...nobleKoblitz, ...nobleEdwards };
const KEY = toBytes(7n, 32);
const numberOf = (value) => (value instanceof Uint8Array ? toBigint(value) : value);

function noblePoint(noble, point) {
  if (point.is0()) return noble.Point.ZERO;
  const theirs = noble.Point.fromBytes(point.toBytes());
  return theirs.equals(noble.Point.BASE) ? noble.Point.BASE : theirs;
}

function translated(noble, value) {
  if (Array.isArray(value)) return value.map((item) => translated(noble, item));
  return value?.is0 ? noblePoint(noble, value) : value;
}

const FIELD_NAMES = { add: 'add', subtract: 'sub', multiply: 'mul', negate: 'neg', invert: 'inv' };

/** What noble has under another name, or only for one item at a time. */
function nobleStandIn(noble, path, root, [first, second]) {
  const { secretKey, publicKey } = root.keygen ? keysOf(root) : {};
  const { Point } = noble;
  const each = (call) => () => first.map((item) => call(item));
  const [kind, member] = path.split('.');
  if (kind === 'scalars' && member in FIELD_NAMES) {
    const [a, b] = [first, second].map(numberOf);
    return () => Point.Fn[FIELD_NAMES[member]](a, b);
  }
  return {
    getPublicKeys: each((key) => noble.getPublicKey(key)),
    verifyBatch: each((item) => noble.verify(item.signature, item.message, item.publicKey)),
    recoverPublicKeys: each((item) => noble.recoverPublicKey(item.signature, item.message)),
    'signer.sign': () => noble.sign(first, secretKey),
    'signer.signBatch': each((message) => noble.sign(message, secretKey)),
    'verifier.verify': () => noble.verify(first, second, publicKey),
    'scalars.reduce': () => Point.Fn.create(toBigint(first)),
    'Point.msmUnsafe': () => pippenger(Point, first, second),
    'table.multiply': () => Point.BASE.multiply(first),
    'table.multiplyBytes': () => Point.BASE.multiply(first).toBytes(),
    'table.multiplyBatch': each((k) => Point.BASE.multiply(numberOf(k))),
  }[path];
}

function noblePeer({ name, root }, { receiver, values }) {
  const [rootName, ...parts] = name
    .replace(/^harden\((\w+)\)/, '$1')
    .replace(/^\w+\.(?=\w+_hasher|ristretto255)/, '')
    .split('.');
  const noble = NOBLE[rootName];
  if (!noble) return undefined;
  // noble refuses the names that only we take.
  const given = translated(noble, values).map((value) =>
    value?.hash === 'sha256' ? { ...value, hash: undefined } : value,
  );
  const standIn = nobleStandIn(noble, parts.join('.'), root, given);
  if (standIn) return standIn;
  const member = parts.pop();
  const owner =
    {
      point: () => noblePoint(noble, receiver),
      signature: () => new noble.Signature(receiver.r, receiver.s, receiver.recovery),
      hasher: () => noble.hash.create(),
    }[parts[0]]?.() ?? parts.reduce((object, key) => object?.[key], noble);
  return owner && member in owner ? callerOf(owner, member, given) : undefined;
}

function bigintPeer({ name }, { root: { p, g }, values }) {
  const [a, b, c, d] = values.map((value) =>
    Array.isArray(value) ? value.map(numberOf) : numberOf(value),
  );
  const width = p.toString(16).length / 2;
  const power = (base, exponent) => modPow(base, exponent, p);
  return {
    pow: () => power(a, b),
    powUnsafe: () => power(a, b),
    powBytes: () => toBytes(power(a, b), width),
    pow2Unsafe: () => (power(a, b) * power(c, d)) % p,
    powProductUnsafe: () => a.reduce((all, base, i) => (all * power(base, b[i])) % p, 1n),
    multiply: () => (a * b) % p,
    multiplyBytes: () => toBytes((a * b) % p, width),
    getPublicKey: () => toBytes(power(g, a), width),
    getSharedSecret: () => toBytes(power(b, a), width),
    invert: () => modInverse(a, p),
    isMember: () => power(a, p >> 1n) === 1n,
    toBytes: () => toBytes(a, width),
    fromBytes: () => toBigint(values[0]),
    'table.pow': () => power(g, a),
    'table.powBytes': () => toBytes(power(g, a), width),
    'table.powBatch': () => a.map((k) => power(g, k)),
    'table.powBytesBatch': () => a.map((k) => toBytes(power(g, k), width)),
  }[name.slice('modp.'.length)];
}

function dsaPeer({ name, root }, { values: [first, second] }) {
  const { p, q, g } = root.group;
  const key = { algorithm: 'dsa', params: { p, q, g }, ...keysOf(root) };
  const secret = crypto.createPrivateKey(exportKey(key, 'pkcs8-pem'));
  const options = { key: crypto.createPublicKey(secret), dsaEncoding: 'ieee-p1363' };
  const sign = (message) => crypto.sign('sha256', message, secret);
  const verify = (signature, message) => crypto.verify('sha256', message, options, signature);
  return {
    sign: () => sign(first),
    'signer.sign': () => sign(first),
    'signer.signBatch': () => first.map(sign),
    verify: () => verify(first, second),
    'verifier.verify': () => verify(first, second),
    verifyBatch: () => first.map((item) => verify(item.signature, item.message)),
  }[name.slice('dsa.'.length)];
}

function keysPeer({ name }, { values: [first, format] }) {
  if (name === 'keys.importKey') return () => crypto.createPrivateKey(first);
  const key = crypto.createPrivateKey(exportKey(first, 'pkcs8-pem'));
  return format === 'jwk' ? () => key.export({ format }) : undefined;
}

function tokenPeer({ name }, { values: [first] }) {
  const key = { algorithm: 'p256', ...keysOf(p256) };
  const [secret, published] = ['pkcs8-pem', 'spki-pem'].map((format) => exportKey(key, format));
  const createSigner = () => fastJwt.createSigner({ key: secret, algorithm: 'ES256' });
  const createVerifier = () => fastJwt.createVerifier({ key: published, cache: false });
  const [sign, verify] = [createSigner(), createVerifier()];
  return {
    'jwt.createJwtSigner': createSigner,
    'jwt.createJwtVerifier': createVerifier,
    'jwt.signer.sign': () => sign(first),
    'jws.signJws': () => sign(first),
    'jwt.verifier.verify': () => verify(first),
  }[name];
}

/** The same call on the same arguments, in another library. */
const sameIn =
  (library) =>
  ({ name }, { values }) => {
    const member = name.split('.').at(-1);
    return member in library ? callerOf(library, member, values) : undefined;
  };

const HEX_KEY = `0x${hex(KEY)}`;
const PEERS = [
  [/^modp\.(?!modpGroup)/, 'BigInt', bigintPeer],
  [/^dsa\.(?!dsa)/, 'node:crypto', dsaPeer],
  [/^keys\./, 'node:crypto', keysPeer],
  [/^jw[st]\./, 'fast-jwt', tokenPeer],
  [/^bitcoinjs\./, 'tiny-secp256k1', sameIn(tiny)],
  [/^nostr\.(getPublicKey|generateSecretKey|finalizeEvent)$/, 'nostr-tools', sameIn(nostr)],
  // nostr-tools remembers its verdict on an event, so it gets a new one each time.
  [
    /^nostr\.verifyEvent$/,
    'nostr-tools',
    (_, { values }) =>
      () =>
        nostr.verifyEvent(structuredClone(values[0])),
  ],
  [/^viem\.account\./, 'viem', sameIn(privateKeyToAccount(HEX_KEY))],
  [/^viem\./, 'viem', () => () => privateKeyToAccount(HEX_KEY)],
  [/^ethers\.signingKey\./, 'ethers', sameIn(new SigningKey(HEX_KEY))],
  [/^ethers\./, 'ethers', () => () => new Wallet(HEX_KEY)],
  [/./, 'noble', noblePeer],
];

/** The alternative's name and its call, or nothing if there is none that takes this input. */
export function peerOf(found, input) {
  const [, name, make] = PEERS.find(([pattern]) => pattern.test(found.name));
  try {
    const call = make(found, input);
    call?.();
    return call && [name, call];
  } catch {
    return undefined;
  }
}
