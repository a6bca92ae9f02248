// The answers to app/answers.js, from noble-curves, node:crypto and BigInt.
import { getDiffieHellman } from 'node:crypto';
import { schnorr } from '@noble/curves/secp256k1.js';
import { base64url, curveKey, CURVES } from '../keys/fixtures.js';
import { hex, modPow, toBigint, toBytes, utf8 } from '../support/random.js';

function schemeAnswers(noble, signOptions) {
  const secretKey = toBytes(7n, noble.lengths.secretKey);
  return {
    publicKey: hex(noble.getPublicKey(secretKey)),
    signatures: ['m0', 'm0', 'm1'].map((text) =>
      hex(noble.sign(utf8(text), secretKey, signOptions)),
    ),
    verdicts: [true, false, true],
  };
}

const { key, files } = curveKey('p256');
const signed = `${base64url('{"alg":"ES256"}')}.${base64url('m0')}`;

export const WORKS = {
  isSupported: true,
  answers: {
    ...Object.fromEntries(
      Object.entries(CURVES).map(([name, { noble }]) => [name, schemeAnswers(noble)]),
    ),
    schnorr: schemeAnswers(schnorr, new Uint8Array(32)),
    table: hex(key.publicKey),
    power: hex(toBytes(modPow(2n, 2477n, toBigint(getDiffieHellman('modp14').getPrime())), 256)),
    lab: String(toBigint(key.publicKey.slice(1))),
    pem: files['pkcs8-pem'],
    token: `${signed}.${base64url(CURVES.p256.noble.sign(utf8(signed), key.secretKey))}`,
    jwt: { header: { alg: 'ES256' }, claims: { sub: 'é', exp: 4e9 } },
    tweaked: hex(toBytes(14n, 32)),
  },
};
