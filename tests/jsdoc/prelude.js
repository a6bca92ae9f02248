// The names that an example may use without declaring them: every export, and what a program would
// have at hand. Keys and signatures belong to the first scheme that the example names.
import { setNostrWasm } from 'nostr-tools/wasm';
import * as index from 'splitbase';
import { ecc } from 'splitbase/adapters/bitcoinjs.js';
import * as ethers from 'splitbase/adapters/ethers.js';
import * as jws from 'splitbase/adapters/jws.js';
import * as jwt from 'splitbase/adapters/jwt.js';
import * as nostr from 'splitbase/adapters/nostr.js';
import * as viem from 'splitbase/adapters/viem.js';
import { dsa } from 'splitbase/dsa.js';
import * as edwards from 'splitbase/ed25519.js';
import * as keys from 'splitbase/keys.js';
import * as lab from 'splitbase/lab.js';
import { load } from 'splitbase/load.js';
import * as modp from 'splitbase/modp.js';
import * as nist from 'splitbase/nist.js';
import { fileStore } from 'splitbase/node.js';
import * as koblitz from 'splitbase/secp256k1.js';
import * as tables from 'splitbase/tables.js';
import { dsaParameters } from '../support/groups.js';
import { seeded, utf8 } from '../support/random.js';

const PARAMETERS = dsaParameters('1024/160');
const CURVE_EXPORTS = { ...nist, ...koblitz, ...edwards, scheme: dsa(PARAMETERS) };
const SCHEMES = Object.fromEntries(
  Object.entries(CURVE_EXPORTS).filter(([, value]) => value.keygen),
);
const EXPORTS = {
  ...Object.assign({}, index, modp, tables, keys, lab, jws, jwt, viem, ethers, CURVE_EXPORTS),
  dsa,
  ecc,
  load,
  nostr,
  nostrWasm: nostr.nostrWasm,
  setNostrWasm,
};

function schemeOf(example) {
  const names = new RegExp(`\\b(${Object.keys(SCHEMES).join('|')}|ecc)\\b`);
  const [name = 'p256'] = names.exec(example) ?? [];
  return SCHEMES[name === 'ecc' ? 'secp256k1' : name];
}

/** An object for `with`. Its getters make only what an example uses, and each thing once. */
export function preludeOf(example, { isForTokens, folder }) {
  const scheme = schemeOf(example);
  const random = seeded('examples');
  const keygen = () => scheme.keygen(random.bytes(scheme.lengths.seed));
  const [own, other] = [keygen(), keygen()];
  const key = { algorithm: 'p256', ...own };
  const claims = { iss: 'https://login.example', aud: 'api', exp: 4e9 };
  const message = utf8('message');
  const makers = {
    signature: () => scheme.sign(message, own.secretKey),
    signer: () => (isForTokens ? jwt.createJwtSigner(key) : scheme.createSigner(own.secretKey)),
    verifier: () =>
      isForTokens
        ? jwt.createJwtVerifier(key, { audience: 'api' })
        : scheme.createVerifier(own.publicKey),
    point: () =>
      example.includes('ristretto255')
        ? edwards.ristretto255.Point.BASE.multiply(5n)
        : scheme.Point.fromBytes(own.publicKey),
    points: () => [names.point, names.point.double()],
    Fp: () => scheme.Point.Fp,
    ...Object.fromEntries(
      ['a', 'b', 'nonce', 'challenge', 'secret'].map((name) => [
        name,
        () => scheme.scalars.random(),
      ]),
    ),
    table: () => tables.createTable(scheme, { maxBytes: 4096 }),
    store: () => tables.memoryStore(),
    event: () =>
      nostr.finalizeEvent({ kind: 1, created_at: 0, tags: [], content: '' }, own.secretKey),
    token: () => jws.signJws(claims, key),
    privatePem: () => keys.exportKey(key, 'pkcs8-pem'),
    publicPem: () => keys.exportKey(key, 'spki-pem'),
    jwkSet: () => ({ keys: [keys.exportKey(key, 'jwk-public')] }),
  };
  const names = {
    ...EXPORTS,
    ...PARAMETERS,
    ...own,
    otherSecretKey: other.secretKey,
    otherPublicKey: other.publicKey,
    key,
    message,
    otherMessage: utf8('another'),
    digest: random.bytes(32),
    tweak: random.bytes(32),
    group: modp.ffdhe2048,
    transcript: message,
    sha512: nist.p521.hash,
    // No example reaches the network, or a file outside the test's folder.
    jwksUrl: 'https://login.example/keys',
    fetch: async () => Response.json(names.jwkSet),
    readFileSync: () => Buffer.from(names.privatePem),
    fileStore: (name) => fileStore(`${folder}/${name}`),
  };
  for (const [name, make] of Object.entries(makers)) {
    let made;
    Object.defineProperty(names, name, { get: () => (made ??= make()) });
  }
  return names;
}
