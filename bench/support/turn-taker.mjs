// Runs in a process of its own. For each line that names a curve and a call, it makes that call
// CALLS times, and answers with a line.
import assert from 'node:assert/strict';
import { createInterface } from 'node:readline';
import { ed25519, x25519 } from 'splitbase/ed25519.js';
import { p256, p384, p521 } from 'splitbase/nist.js';
import { schnorr, secp256k1 } from 'splitbase/secp256k1.js';

const SCHEMES = { p256, p384, p521, secp256k1, schnorr, ed25519, x25519 };
const CALLS = Number(process.argv[2]);

function prepare(name, call) {
  const scheme = SCHEMES[name];
  const pairs = Array.from({ length: CALLS }, () => scheme.keygen());
  return pairs.map(({ secretKey, publicKey }, i) => {
    const peer = pairs.at(i - 1).publicKey;
    if (call === 'getSharedSecret') return () => scheme.getSharedSecret(secretKey, peer);
    const signature = scheme.sign(peer, secretKey);
    return () => scheme.verify(signature, peer, publicKey);
  });
}

const prepared = {};
for await (const line of createInterface({ input: process.stdin })) {
  for (const call of (prepared[line] ??= prepare(...line.split(' ')))) assert(call());
  console.log();
}
