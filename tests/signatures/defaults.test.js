// Each scheme's whole path with no options, through every way to verify, and then the ways in
// which options are shared.
import crypto from 'node:crypto';
import { harden } from 'splitbase';
import { dsa } from 'splitbase/dsa.js';
import { describe, expect, test } from 'vitest';
import { callsOf } from '../support/watch.js';
import { dsaParameters } from '../support/groups.js';
import { seeded, toBigint, toBytes } from '../support/random.js';
import { CURVES, ED25519, keyObjects, SCHEMES } from '../support/schemes.js';

const random = seeded('defaults');
const message = random.bytes(20);
const DSA = { name: 'dsa', ours: dsa(dsaParameters('1024/160')) };

/** The one verdict of single calls, batches and verifiers, plain and hardened. */
function verdict(plain, signature, publicKey, options) {
  const verdicts = [plain, harden(plain)].flatMap((scheme) => {
    const item = { signature, message, publicKey };
    const [early, late] = [options, undefined].map((given) =>
      scheme.createVerifier(publicKey, { maxBytes: 16384, ...given }),
    );
    const all = [
      scheme.verify(signature, message, publicKey, options),
      ...[1, 12, 40].flatMap((count) => scheme.verifyBatch(Array(count).fill(item), options)),
      early.verify(signature, message),
      late.verify(signature, message, options),
    ];
    for (const verifier of [early, late]) verifier.dispose();
    return all;
  });
  expect(new Set(verdicts).size).toBe(1);
  return verdicts[0];
}

describe.each(CURVES)('$name', ({ name, ours, noble, hash }) => {
  const { secretKey, publicKey } = random.keys(ours);
  const n = noble.Point.Fn.ORDER;
  const size = secretKey.length;
  const hasHighS = (signature) => toBigint(signature.subarray(size)) > n / 2n;

  test("takes both halves of OpenSSL's signatures, unless it is secp256k1", () => {
    const key = { key: keyObjects(name, secretKey).privateKey, dsaEncoding: 'ieee-p1363' };
    const made = crypto.sign(hash, message, key);
    const otherS = toBytes(n - toBigint(made.subarray(size)), size);
    for (const signature of [made, Uint8Array.of(...made.subarray(0, size), ...otherS)]) {
      const isLow = !hasHighS(signature);
      expect(verdict(ours, signature, publicKey)).toBe(isLow || name !== 'secp256k1');
      for (const lowS of [true, false]) {
        expect(verdict(ours, signature, publicKey, { lowS })).toBe(
          noble.verify(signature, message, publicKey, { lowS }),
        );
      }
    }
  });

  test('one object of options serves all of its calls', () => {
    const options = {
      prehash: false,
      lowS: true,
      format: 'recovered',
      extraEntropy: random.bytes(32),
    };
    const signature = noble.sign(message, secretKey, options);
    expect(ours.sign(message, secretKey, options)).toEqual(signature);
    expect(verdict(ours, signature, publicKey, options)).toBe(true);
    expect(ours.recoverPublicKey(signature, message, options)).toEqual(publicKey);
    const signer = ours.createSigner(secretKey, options);
    const entropy = options.extraEntropy.slice();
    options.extraEntropy.fill(0);
    expect([signer.sign(message), ...signer.signBatch([message])]).toEqual([signature, signature]);
    expect(signer.sign(message, { format: 'der' })).toEqual(
      noble.sign(message, secretKey, { prehash: false, format: 'der', extraEntropy: entropy }),
    );
  });

  test('recovery honours lowS, format and isCompressed', () => {
    const signWith = (byte) =>
      noble.sign(message, secretKey, {
        format: 'recovered',
        lowS: false,
        extraEntropy: Uint8Array.of(byte),
      });
    let [signature, next] = [signWith(0), 1];
    while (!hasHighS(signature.subarray(1))) signature = signWith(next++);
    expect(ours.recoverPublicKey(signature, message, { isCompressed: false })).toEqual(
      noble.getPublicKey(secretKey, false),
    );
    expect(() => ours.recoverPublicKey(signature, message, { lowS: true })).toThrow(/lowS: true/);
    expect(ours.recoverPublicKeys([{ signature, message }], { lowS: true })).toEqual([null]);
    expect(() => ours.recoverPublicKey(signature, message, { format: 'der' })).toThrow(
      "format must be one of 'recovered'",
    );
  });
});

test('no Ed25519 signature is valid without a key, unless ZIP-215 is asked for', () => {
  const [signature, publicKey] = [new Uint8Array(64), new Uint8Array(32)];
  expect(verdict(ED25519.ours, signature, publicKey)).toBe(false);
  expect(verdict(ED25519.ours, signature, publicKey, { zip215: true })).toBe(true);
  expect(ED25519.ours.utils.isValidPublicKey(publicKey)).toBe(false);
  const notCanonical = new Uint8Array(32).fill(255);
  expect(ED25519.ours.utils.isValidPublicKey(notCanonical)).toBe(false);
  expect(ED25519.ours.utils.isValidPublicKey(notCanonical, true)).toBe(true);
});

describe.each([...SCHEMES, DSA])('$name', ({ ours, noble }) => {
  test('signs and verifies with no options', () => {
    const { secretKey, publicKey } = ours.keygen();
    for (const scheme of [ours, harden(ours)]) {
      const signer = scheme.createSigner(secretKey);
      const made = [scheme.sign(message, secretKey), signer.sign(message)];
      for (const signature of [...made, ...signer.signBatch([message])])
        expect((noble ?? ours).verify(signature, message, publicKey)).toBe(true);
      expect(verdict(ours, made[0], publicKey)).toBe(true);
      expect(verdict(ours, made[0], random.keys(ours).publicKey)).toBe(false);
    }
  });

  test("no call leaves a table behind that would show its key in another's time", () => {
    const verifyOften = () => {
      const { secretKey, publicKey } = random.keys(ours);
      const item = { signature: ours.sign(message, secretKey), message, publicKey };
      for (let i = 0; i < 200; i++) ours.verify(item.signature, message, publicKey);
      for (let i = 0; i < 20; i++) ours.verifyBatch([item, item, item]);
    };
    verifyOften(); // builds the generator's table, which is the same for all keys
    expect(callsOf('table_create', verifyOften)).toBe(0);
  });
});
