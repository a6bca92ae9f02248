// Signs a document with a PEM key, and checks it here and with jose. For claims that expire or name
// an audience, see jwt.mjs.
import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { compactVerify } from 'jose';
import { signJws, verifyJws } from 'splitbase/adapters/jws.js';
import { exportKey, importKey } from 'splitbase/keys.js';

// Stands in for the contents of your key file.
const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
const key = importKey(privateKey.export({ type: 'pkcs8', format: 'pem' }));

const receipt = 'Order 1042: paid in full';
const token = signJws(receipt, key);

const published = exportKey(key, 'jwk-public');
const { payload } = verifyJws(token, importKey(published));
assert.equal(new TextDecoder().decode(payload), receipt);
assert.deepEqual((await compactVerify(token, published)).payload, payload);
console.log(token);
