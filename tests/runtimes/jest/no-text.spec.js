// All that works on bytes, which under jsdom must do without TextEncoder and TextDecoder.
import { harden } from 'splitbase';
import { ecc } from 'splitbase/adapters/bitcoinjs.js';
import { ed25519 } from 'splitbase/ed25519.js';
import { run } from 'splitbase/lab.js';
import { modp2048 } from 'splitbase/modp.js';
import { p256 } from 'splitbase/nist.js';
import { schnorr, secp256k1 } from 'splitbase/secp256k1.js';

// Node's own arrays are from another realm than a test's.
const bytes = Buffer.alloc(32, 7);
const hardened = harden(p256);

test.each(Object.entries({ p256, secp256k1, schnorr, ed25519, hardened }))(
  '%s signs',
  (_, scheme) => {
    const { secretKey, publicKey } = scheme.keygen();
    expect(scheme.verify(scheme.sign(bytes, secretKey), bytes, publicKey)).toBe(true);
  },
);

test('the other calls on bytes and numbers work', () => {
  expect(ecc.signSchnorr(bytes, bytes)).toHaveLength(64);
  expect(String(modp2048.pow(2n, 10n))).toBe('1024');
  const { result } = run({ group: 'p256', scalar: 1n, method: { name: 'ladder' } });
  expect(result.x === p256.Point.BASE.x).toBe(true);
});
