// A JWT gateway's job against fast-jwt, with its cache of verified tokens off: verify a token, check
// its claims, and mint another. Each call gets a different token.
import assert from 'node:assert/strict';
import * as fastJwt from 'fast-jwt';
import { signJws, verifyJws } from 'splitbase/adapters/jws.js';
import { createJwtSigner, createJwtVerifier } from 'splitbase/adapters/jwt.js';
import { importKey } from 'splitbase/keys.js';
import { newNodeKeyPair } from '../tests/support/node-keys.js';
import { hex, seeded } from '../tests/support/random.js';
import { compare, printComparisons } from './support/compare.mjs';

const COUNT = 256;
const [ISSUER, AUDIENCE, KID] = ['https://login.example', 'api', '2026-01'];
const random = seeded('jwt');
const iat = Math.floor(Date.now() / 1000);
const CLAIMS = Array.from({ length: COUNT }, (_, i) => ({
  iss: ISSUER,
  aud: AUDIENCE,
  sub: `user-${i}`,
  scope: 'orders:read orders:write',
  jti: hex(random.bytes(16)),
  iat,
  exp: iat + 3600,
}));

/** Claims that fill a token of about this many characters, as a long list of groups does. */
function largeClaims(length, word) {
  const count = (0.75 * length - 280) / (Buffer.byteLength(word) + 20);
  const groups = () => Array.from({ length: count }, () => `${word}/${hex(random.bytes(8))}`);
  return CLAIMS.slice(0, 16).map((claims) => ({ ...claims, groups: groups() }));
}
const LARGE = {
  '4 kB': largeClaims(4000, 'engineering'),
  '40 kB': largeClaims(40_000, 'engineering'),
  '40 kB, not ASCII': largeClaims(40_000, 'ingénierie'),
};

async function keyPair(type, options) {
  const { privateKey, publicKey } = await newNodeKeyPair(type, options);
  return {
    secretPem: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    publicPem: publicKey.export({ type: 'spki', format: 'pem' }),
    jwk: publicKey.export({ format: 'jwk' }),
  };
}

async function rowsFor(alg, ...keyType) {
  const [issuer, gateway, spare] = await Promise.all([1, 2, 3].map(() => keyPair(...keyType)));
  const header = { typ: 'JWT', kid: KID };
  const issue = fastJwt.createSigner({ key: issuer.secretPem, algorithm: alg, kid: KID });
  const tokens = CLAIMS.map((claims) => issue(claims));

  const theirs = {
    sign: fastJwt.createSigner({ key: gateway.secretPem, algorithm: alg, kid: KID }),
    verify: fastJwt.createVerifier({
      key: issuer.publicPem,
      algorithms: [alg],
      allowedIss: ISSUER,
      allowedAud: AUDIENCE,
      cache: false,
    }),
  };
  const keys = [
    { ...spare.jwk, kid: '2025-12' },
    { ...issuer.jwk, kid: KID },
  ];
  const verifier = createJwtVerifier({ keys }, { issuer: ISSUER, audience: AUDIENCE });
  const [secretKey, publicKey] = [gateway.secretPem, issuer.publicPem].map(importKey);
  const jwt = {
    sign: createJwtSigner(secretKey, { header }).sign,
    verify: (token) => verifier.verify(token).claims,
  };
  const decoder = new TextDecoder();
  const jws = {
    sign: (claims) => signJws(claims, secretKey, { header }),
    verify: (token) => JSON.parse(decoder.decode(verifyJws(token, publicKey).payload)),
  };

  const readMinted = fastJwt.createVerifier({ key: gateway.publicPem });
  for (const { sign, verify } of [theirs, jwt, jws])
    assert.deepEqual(readMinted(sign(verify(tokens[0]))), CLAIMS[0]);

  const row = (name, inputs, job, ours = jwt) => {
    const calling = (library) => (i) => job(library, inputs[i % inputs.length]);
    return compare(`${alg} ${name}`, calling(ours), [['fast-jwt', calling(theirs)]]);
  };
  const both = ({ sign, verify }, token) => sign(verify(token));
  const verifying = ({ verify }, token) => verify(token);
  const minting = ({ sign }, claims) => sign(claims);
  return [
    ...row('verify and mint', tokens, both),
    ...row('verify', tokens, verifying),
    ...row('mint', CLAIMS, minting),
    ...row('verifyJws and signJws, no claim checks', tokens, both, jws),
    ...Object.entries(LARGE).flatMap(([size, claims]) => [
      ...row(
        `verify, ${size}`,
        claims.map((each) => issue(each)),
        verifying,
      ),
      ...row(`mint, ${size}`, claims, minting),
    ]),
  ];
}

printComparisons([
  ...(await rowsFor('ES256', 'ec', { namedCurve: 'P-256' })),
  ...(await rowsFor('EdDSA', 'ed25519')),
]);
