// Jobs in the noble libraries. The suite "noble" copies this file into each app that it installs.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { hmac } from '@noble/hashes/hmac.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';

const KEYS = Array.from(
  { length: 64 },
  (_, i) => new Uint8Array(createHash('sha256').update(`${i}`).digest()),
);
const key = (i) => KEYS[i % KEYS.length];
const message = (i) => key(i + 1);
const scalar = (i) => BigInt(`0x${Buffer.from(key(i)).toString('hex')}`) >> 4n;

function signAndVerify({ getPublicKey, sign, verify }) {
  const publicKeys = KEYS.map((secretKey) => getPublicKey(secretKey));
  return (i) => assert(verify(sign(message(i), key(i)), message(i), publicKeys[i % KEYS.length]));
}

// The hashes are those that each library's manual tells an app to set.
function smallEd25519(library) {
  const hash = (...parts) => sha512(concatBytes(...parts));
  if (library.hashes) library.hashes.sha512 = sha512;
  else (library.etc ?? library.utils).sha512Sync = hash;
  return signAndVerify(library.sync ?? library);
}

function smallSecp256k1(library) {
  const mac = (secret, ...parts) => hmac(sha256, secret, concatBytes(...parts));
  if (library.hashes) Object.assign(library.hashes, { sha256, hmacSha256: mac });
  else (library.etc ?? library.utils).hmacSha256Sync = mac;
  return signAndVerify({ ...library, sign: library.signSync ?? library.sign });
}

function voprf({ voprf: protocol }) {
  const { secretKey, publicKey } = protocol.generateKeyPair();
  return (i) => {
    const { blind, blinded } = protocol.blind(message(i));
    const { evaluated, proof } = protocol.blindEvaluate(secretKey, publicKey, blinded);
    return protocol.finalize(message(i), blind, evaluated, blinded, publicKey, proof);
  };
}

/** Two of three sign. */
function frost(protocol) {
  const { public: group, secretShares } = protocol.trustedDealer({ min: 2, max: 3 });
  const shares = Object.values(secretShares).slice(0, 2);
  return (i) => {
    const rounds = shares.map((share) => protocol.commit(share));
    const commitments = rounds.map((round) => round.commitments);
    const parts = shares.map((share, j) => [
      share.identifier,
      protocol.signShare(share, group, rounds[j].nonces, commitments, message(i)),
    ]);
    const signature = protocol.aggregate(group, commitments, message(i), Object.fromEntries(parts));
    assert(protocol.verify(signature, message(i), group.commitments[0]));
  };
}

const hashing = (hasher) => (i) => hasher.hashToCurve(message(i));

function precomputed({ Point }) {
  const point = Point.BASE.double().precompute(8, false);
  return (i) => point.multiply(scalar(i));
}

function shortScalar({ Point }) {
  const point = Point.BASE.double();
  return (i) => point.multiplyUnsafe(32n + BigInt(i % 32));
}

/** By name, a function that sets a job up. */
export async function libraryJobs(versions) {
  const jobs = {};
  for (const [name, job] of [
    ['ed25519', smallEd25519],
    ['secp256k1', smallSecp256k1],
  ]) {
    for (const version of versions[name]) {
      const library = await import(`@noble/${name}-${version}`);
      jobs[`@noble/${name} ${version}: sign and verify`] = () => job(library);
    }
  }
  for (const version of versions.curves) {
    const files = ['ed25519', 'nist', 'secp256k1'];
    const modules = await Promise.all(
      files.map((file) => import(`@noble/curves-${version}/${file}.js`)),
    );
    const curves = Object.assign({}, ...modules);
    const add = (title, job, name) => {
      if (curves[name]) jobs[`@noble/curves ${version}: ${title}`] = () => job(curves[name]);
    };
    for (const name of ['secp256k1', 'p256', 'ed25519'])
      add(`${name}, sign and verify`, signAndVerify, name);
    add('Ed25519, multiply a precomputed point', precomputed, 'ed25519');
    add('Ed25519, multiplyUnsafe by 6 bits', shortScalar, 'ed25519');
    if (version.startsWith('1.')) continue;
    for (const name of ['p256', 'secp256k1', 'ed25519', 'ristretto255'])
      add(`${name}, hashToCurve`, hashing, `${name}_hasher`);
    add('VOPRF on ristretto255', voprf, 'ristretto255_oprf');
    add('VOPRF on P-384', voprf, 'p384_oprf');
    add('FROST on Ed25519', frost, 'ed25519_FROST');
  }
  return jobs;
}
