// A client derives a key from its password with a server's help, and the server never sees the
// password. docs/protocols.md explains it.
import assert from 'node:assert/strict';
import { ristretto255 } from 'splitbase/ed25519.js';
import { blind, evaluate, finish } from './oprf/protocol.mjs';

const serverKey = ristretto255.scalars.random();

function logIn(text) {
  const password = Buffer.from(text.normalize());
  const { factor, request } = blind(password);
  return { request, key: finish(password, factor, evaluate(serverKey, request)) };
}

const [first, again, wrong] = ['correct horse', 'correct horse', 'wrong horse'].map(logIn);
assert.deepEqual(first.key, again.key);
assert.notDeepEqual(first.key, wrong.key);
assert.notDeepEqual(first.request, again.request);
console.log('One password gave one key twice, through requests that the server cannot link.');
