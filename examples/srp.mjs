// A password login by SRP-6a, in which the server never sees the password. docs/protocols.md
// explains it.
import assert from 'node:assert/strict';
import { modp3072 } from 'splitbase/modp.js';
import { srp } from './srp/protocol.mjs';

// The 3072-bit group of RFC 5054 has the prime of RFC 3526, with another generator.
const { register, startClient, startServer } = srp({ N: modp3072.p, g: 5n, hash: 'sha256' });
const account = register('alice', 'correct horse');

function logIn(password) {
  const server = startServer(account);
  const client = startClient('alice', password, account.salt, server.B);
  const atServer = server.finish(client.A, client.proof);
  const atClient = client.finish(atServer.proof);
  assert.deepEqual(atClient.premasterSecret, atServer.premasterSecret);
}

logIn('correct horse');
assert.throws(() => logIn('wrong horse'), /does not know the password/);
console.log('The right password logs in, and a wrong one does not.');
