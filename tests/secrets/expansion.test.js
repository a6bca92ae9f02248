// A hardened Schnorr scheme verifies under the public key that it has just derived. So a fault that
// changed the secret before then would pass, and on Ed25519 would reuse a nonce under another key.
import { expect, test } from 'vitest';
import { watchModules } from '../support/modules.js';
import { thrownBy } from '../support/outcome.js';
import { toBytes } from '../support/random.js';

let isFaulty = false;
watchModules(undefined, (wasm) => ({
  ...wasm,
  // The secret key is put where its public key will go, so a second reading finds other bytes.
  schnorr_keys_expand(table, blinding, keys, secretKeys, count) {
    if (isFaulty) new Uint8Array(wasm.memory.buffer).copyWithin(keys, secretKeys, secretKeys + 32);
    return wasm.schnorr_keys_expand(table, blinding, keys, isFaulty ? keys : secretKeys, count);
  },
}));
const { harden } = await import('splitbase');
const { ED25519, SCHNORR } = await import('../support/schemes.js');

test.each([ED25519, SCHNORR])('$name, hardened, derives a key twice', ({ ours, noble }) => {
  const [key, hardened] = [toBytes(7n, 32), harden(ours)];
  isFaulty = true;
  const errors = [() => hardened.sign(key, key), () => hardened.createSigner(key)].map(thrownBy);
  isFaulty = false;
  expect(errors.map(({ code }) => code)).toEqual(['MEMORY_FAULT', 'MEMORY_FAULT']);
  expect(noble.verify(hardened.sign(key, key), key, noble.getPublicKey(key))).toBe(true);
});
