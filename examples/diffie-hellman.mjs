// A Diffie-Hellman exchange with node:crypto, in the 3072-bit group of RFC 3526.
import assert from 'node:assert/strict';
import { getDiffieHellman, hkdfSync } from 'node:crypto';
import { modp3072 as group } from 'splitbase/modp.js';

const peer = getDiffieHellman('modp15');
const theirKey = peer.generateKeys();

const { secretKey, publicKey } = group.keygen();
const shared = group.getSharedSecret(secretKey, theirKey);
assert.deepEqual(Buffer.from(shared), peer.computeSecret(publicKey));

// A peer that sends 1 would know the result whatever our secret is.
assert.throws(() => group.getSharedSecret(secretKey, Uint8Array.of(1)), RangeError);

// The shared secret is a number, not a key. A real protocol must also authenticate the peer.
const transcript = Buffer.concat([publicKey, theirKey]);
const key = hkdfSync('sha256', shared, transcript, 'splitbase example', 32);
console.log(`Both sides hold the same ${shared.length} bytes, and derive ${key.byteLength}.`);
