// Verifying against the fastest native library: new keys, busy keys and batches. Messages have 32
// bytes unless a row says otherwise.
import assert from 'node:assert/strict';
import crypto from 'node:crypto';
import sodium from 'sodium-native';
import { setKeyCache } from 'splitbase';
import { seeded } from '../tests/support/random.js';
import { keyObjects, SCHEMES } from '../tests/support/schemes.js';
import { addon } from './support/addon.mjs';
import { baselineSchemes, importBaseline } from './support/baseline.mjs';
import { compare, printComparisons } from './support/compare.mjs';

const baseline = await baselineSchemes();
(await importBaseline('index.js'))?.setKeyCache({ maxBytes: 0 });
const koblitz = SCHEMES.find(({ name }) => name === 'secp256k1').ours;

const BATCH = 256;
const CACHE = { maxBytes: 4 * 2 ** 20 };
const random = seeded('verify');
const rows = [];

// On secp256k1 both sides take a digest and a compressed key. The addon has no Schnorr, so its ECDSA
// stands in. node:crypto gets each key already imported, which favours it, and for P-256 also as
// bytes, as we do.
const NATIVE = {
  ed25519: [
    'sodium-native',
    (item) => sodium.crypto_sign_verify_detached(item.signature, item.message, item.publicKey),
  ],
  schnorr: [
    "the addon's ECDSA",
    ({ ecdsa, message }) => addon.ecdsaVerify(ecdsa.signature, message, ecdsa.publicKey),
  ],
  secp256k1: [
    'the addon',
    (item) => addon.ecdsaVerify(item.signature, item.message, item.publicKey),
  ],
};
const nodeVerifier = (hash) => [
  'node:crypto',
  (item) =>
    crypto.verify(
      hash,
      item.message,
      { key: item.node, dsaEncoding: 'ieee-p1363' },
      item.signature,
    ),
];
// A JWK is what node:crypto imports fastest, and spares it the square root of a compressed key.
const importing = (verify) => (item) =>
  verify({ ...item, node: crypto.createPublicKey({ key: item.jwk, format: 'jwk' }) });
const optionsOf = (name) => (name === 'secp256k1' ? { prehash: false } : undefined);

function itemsOf({ name, ours }, count, keys, length = 32) {
  const pairs = Array.from({ length: keys }, () => {
    const pair = ours.keygen(random.bytes(ours.lengths.seed));
    const node = NATIVE[name] ? undefined : keyObjects(name, pair.secretKey).publicKey;
    return { ...pair, node, jwk: node?.export({ format: 'jwk' }) };
  });
  return Array.from({ length: count }, (_, i) => {
    const { secretKey, publicKey, node, jwk } = pairs[i % keys];
    const message = new Uint8Array(crypto.randomBytes(length));
    const ecdsa = name === 'schnorr' && {
      signature: koblitz.sign(message, secretKey, { prehash: false }),
      publicKey: koblitz.getPublicKey(secretKey),
    };
    return {
      signature: ours.sign(message, secretKey, optionsOf(name)),
      message,
      secretKey,
      publicKey,
      node,
      jwk,
      ecdsa,
    };
  });
}

for (const scheme of SCHEMES) {
  const { name, ours, noble, hash } = scheme;
  const [peer, native] = NATIVE[name] ?? nodeVerifier(hash);
  const options = optionsOf(name);
  const by = (library) => (item) =>
    library.verify(item.signature, item.message, item.publicKey, options);
  const each = (items, verify) => (i) => assert(verify(items[i % items.length]));
  const all = (items, verify) => () => items.map(verify);
  const add = (call, mine, ...peers) =>
    rows.push(...compare(`${name} ${call}`, mine, peers.filter(Boolean)));
  const fresh = itemsOf(scheme, BATCH, BATCH);

  // The last row of each scheme turns the cache on.
  setKeyCache({ maxBytes: 0 });
  add(
    'verify, new keys',
    each(fresh, by(ours)),
    [peer, each(fresh, native)],
    name === 'p256' && [`${peer} with its import`, each(fresh, importing(native))],
    ['noble', each(fresh, by(noble))],
    baseline[name] && ['baseline', each(fresh, by(baseline[name]))],
  );
  const batchOf = (items) => () => ours.verifyBatch(items, options);
  const spoil = (isBad) =>
    fresh.map((item, i) => (isBad(i) ? { ...item, message: random.bytes(32) } : item));
  const singly = (items) => ['single calls', all(items, by(ours))];
  assert(batchOf(fresh)().every(Boolean));
  add('verifyBatch of 256 new keys', batchOf(fresh), [peer, all(fresh, native)], singly(fresh));
  const spoilings = [
    ['one', (i) => i === 100],
    ['one in 20', (i) => i % 20 === 10],
    ['all', () => true],
  ];
  // An ECDSA item costs the same whatever the others are.
  for (const [label, isBad] of ours.Signature ? [] : spoilings) {
    add(`verifyBatch, ${label} bad`, batchOf(spoil(isBad)), singly(spoil(isBad)));
  }
  // The worst case: both sums are wasted, and then each item is checked alone.
  for (const count of ours.Signature ? [] : [9, 64]) {
    const items = spoil((i) => i >= count - 2).slice(0, count);
    add(`verifyBatch of ${count}, the last two bad`, batchOf(items), singly(items));
  }
  for (const kibibytes of name === 'ed25519' || name === 'p256' ? [1, 64] : []) {
    const long = itemsOf(scheme, 16, 16, 1024 * kibibytes);
    add(`verify, new keys, ${kibibytes} KiB`, each(long, by(ours)), [peer, each(long, native)]);
  }
  if (ours.recoverPublicKey) {
    const signed = fresh.map(({ message, secretKey }) => ({
      message,
      signature: ours.sign(message, secretKey, { ...options, format: 'recovered' }),
    }));
    const recoverBy = (library) => (item) =>
      library.recoverPublicKey(item.signature, item.message, options);
    const byAddon =
      name === 'secp256k1' &&
      (({ signature, message }) =>
        addon.ecdsaRecover(signature.subarray(1), signature[0], message));
    add(
      'recoverPublicKey',
      each(signed, recoverBy(ours)),
      byAddon ? [peer, each(signed, byAddon)] : ['noble', each(signed, recoverBy(noble))],
      baseline[name] && ['baseline', each(signed, recoverBy(baseline[name]))],
    );
    const recoverAll = () => ours.recoverPublicKeys(signed, options);
    if (byAddon) add('recoverPublicKeys of 256', recoverAll, [peer, all(signed, byAddon)]);
  }

  setKeyCache(CACHE);
  const busy = itemsOf(scheme, BATCH, 16);
  for (let round = 0; round < 20; round++) busy.forEach(by(ours));
  add('verify, 16 keys in rotation, cache on', each(busy, by(ours)), [peer, each(busy, native)]);
}
printComparisons(rows);
