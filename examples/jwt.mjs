// A login service mints JWTs, and an API verifies them while the service rotates its key.
import assert from 'node:assert/strict';
import { createLocalJWKSet, jwtVerify } from 'jose';
import { createJwtSigner, createJwtVerifier } from 'splitbase/adapters/jwt.js';
import { exportKey } from 'splitbase/keys.js';
import { p256 } from 'splitbase/nist.js';

const [issuer, audience] = ['https://login.example', 'api'];

function newKey(kid) {
  const key = { algorithm: 'p256', ...p256.keygen() }; // or importKey(the text of your key file)
  return {
    signer: createJwtSigner(key, { expiresIn: 600, header: { typ: 'JWT', kid } }),
    published: { ...exportKey(key, 'jwk-public'), kid, use: 'sig' },
  };
}

const [january, february] = ['2026-01', '2026-02'].map(newKey);
const claims = { iss: issuer, aud: audience, sub: 'user-1' };

const verifier = createJwtVerifier({ keys: [january.published] }, { issuer, audience });
assert.equal(verifier.verify(january.signer.sign(claims)).claims.sub, 'user-1');

// A token that is too old, or is meant for another service, is refused.
const expired = january.signer.sign({ ...claims, iat: Math.floor(Date.now() / 1000) - 3600 });
assert.throws(() => verifier.verify(expired), { code: 'JWT_EXPIRED' });
const forBilling = january.signer.sign({ ...claims, aud: 'billing' });
assert.throws(() => verifier.verify(forBilling), { code: 'JWT_AUDIENCE' });

// An unknown kid is the sign to fetch the issuer's keys again.
const token = february.signer.sign(claims);
assert.throws(() => verifier.verify(token), { code: 'JWT_NO_KEY' });
const jwkSet = { keys: [january.published, february.published] };
verifier.update(jwkSet);

// jose finds the same claims.
const { payload } = await jwtVerify(token, createLocalJWKSet(jwkSet));
assert.deepEqual(verifier.verify(token).claims, payload);
console.log(token);

for (const resource of [verifier, january.signer, february.signer]) resource.dispose();
