// What a message advises works when it is followed, and no call asks for what it does not need.
import { createHash, createPrivateKey, createPublicKey, sign } from 'node:crypto';
import sodium from 'libsodium-wrappers';
import { harden } from 'splitbase';
import { dsa } from 'splitbase/dsa.js';
import { ed25519 } from 'splitbase/ed25519.js';
import { exportKey, importKey } from 'splitbase/keys.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { referenceSign } from '../support/dsa.js';
import { dsaParameters } from '../support/groups.js';
import { flipped, thrownBy } from '../support/outcome.js';
import { modPow, seeded, toBytes, utf8 } from '../support/random.js';
import { CURVES } from '../support/schemes.js';

const MESSAGE = utf8('message');
const PARAMETERS = dsaParameters('1024/160');

test("libsodium's 64-byte Ed25519 key works once it is cut to its first 32 bytes", async () => {
  await sodium.ready;
  const { privateKey, publicKey } = sodium.crypto_sign_seed_keypair(seeded('seed').bytes(32));
  const signature = sodium.crypto_sign_detached(MESSAGE, privateKey);
  const uses = [ed25519, harden(ed25519)].flatMap((scheme) => [
    [(key) => scheme.sign(MESSAGE, key), signature],
    [(key) => scheme.createSigner(key).sign(MESSAGE), signature],
    [(key) => scheme.getPublicKey(key), publicKey],
    [(key) => scheme.getPublicKeys([key])[0], publicKey],
    [(key) => scheme.utils.getExtendedPublicKey(key).pointBytes, publicKey],
    [scheme.utils.toMontgomerySecret, sodium.crypto_sign_ed25519_sk_to_curve25519(privateKey)],
  ]);
  for (const [use, expected] of uses) {
    expect(() => use(privateKey)).toThrow(/pass the first 32 bytes/);
    expect(use(privateKey.subarray(0, 32))).toEqual(expected);
  }
  expect(() => importKey(privateKey)).toThrow(/first 32 bytes/);
});

test.each([...CURVES.map(({ name, ours }) => [name, ours]), ['dsa', dsa(PARAMETERS)]])(
  "OpenSSL's SHA-1 signature verifies with prehash: false, on %s",
  (algorithm, scheme) => {
    const keys = scheme.keygen(seeded(algorithm).bytes(scheme.lengths.seed));
    const key = createPrivateKey(
      exportKey({ algorithm, params: PARAMETERS, ...keys }, 'pkcs8-pem'),
    );
    const signature = sign('sha1', MESSAGE, key);
    const options = { format: 'der', ...(algorithm === 'secp256k1' && { lowS: false }) };
    const verifier = scheme.createVerifier(keys.publicKey, { maxBytes: 2 ** 14 });
    const ways = [
      (message, more) => scheme.verify(signature, message, keys.publicKey, more),
      (message, more) => verifier.verify(signature, message, more),
      (message, more) => scheme.verifyBatch([{ signature, message, ...keys }], more)[0],
    ];
    const digest = createHash('sha1').update(MESSAGE).digest();
    for (const verify of ways) {
      expect(() => verify(MESSAGE, { ...options, hash: 'sha1' })).toThrow(/prehash: false/);
      expect(verify(digest, { ...options, prehash: false })).toBe(true);
      expect(verify(flipped(digest, 0), { ...options, prehash: false })).toBe(false);
    }
  },
);

test('DSA needs randomness only to make a key', () => {
  const secretKey = toBytes(7n, 20);
  const publicKey = toBytes(modPow(PARAMETERS.g, 7n, PARAMETERS.p), 128);
  const pem = exportKey({ algorithm: 'dsa', params: PARAMETERS, publicKey }, 'spki-pem');
  expect(createPublicKey(pem).asymmetricKeyType).toBe('dsa');
  vi.stubGlobal('crypto', undefined);
  onTestFinished(() => vi.unstubAllGlobals());

  const key = importKey(pem);
  const scheme = dsa(key.params, { checkPrime: true });
  const signature = referenceSign(PARAMETERS, 'sha256', secretKey, MESSAGE);
  expect(scheme.sign(MESSAGE, secretKey)).toEqual(signature);
  expect(scheme.verify(signature, MESSAGE, key.publicKey)).toBe(true);
  expect(scheme.verifyBatch([{ signature, message: MESSAGE, publicKey }])).toEqual([true]);
  expect(thrownBy(() => scheme.keygen()).code).toBe('NO_RANDOMNESS');
});
