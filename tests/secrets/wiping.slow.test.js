import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { nonceCandidates } from '../support/dsa.js';
import { modInverse } from '../support/groups.js';
import { watchModules } from '../support/modules.js';
import { outcome } from '../support/outcome.js';
import { bitsOf, seeded, toBigint, toBytes } from '../support/random.js';

const { memories } = watchModules();
const { SECRET_CALLS } = await import('./calls.js');
const { CURVES, ED25519, SCHNORR } = await import('../support/schemes.js');

// This catches a remnant in any form: were one left, it would differ from secret to secret.
test.each(SECRET_CALLS)(
  'after $label, memory is the same whatever the secret',
  async ({ run, secrets }) => {
    await run(secrets[0]);
    await run(secrets[0]);
    const first = memories().map((memory) => Buffer.from(memory));
    for (const secret of secrets.slice(-2)) {
      await run(secret);
      expect(memories().map((memory, i) => memory.compare(first[i]))).toEqual(first.map(() => 0));
    }
  },
);

/** A few neighbouring bytes or limbs of the number, in each form that a module uses. */
function fragments(value, order) {
  const words = Math.ceil(bitsOf(order) / 32);
  return [value, (value << BigInt(32 * words)) % order].flatMap((x) => [
    toBytes(x, 4 * words).subarray(8, 16),
    ...[28, 29, 30, 32].map((width) => {
      const limbs = [1, 2].map((i) => Number(BigInt.asUintN(width, x >> BigInt(i * width))));
      return new Uint8Array(Uint32Array.from(limbs).buffer);
    }),
  ]);
}

const isInMemory = (patterns) =>
  patterns.some((pattern) => memories().some((memory) => memory.includes(pattern)));

const random = seeded('wiping');
const message = random.bytes(32);
const sha = (hash, ...parts) => createHash(hash).update(Buffer.concat(parts)).digest();
const fromLittleEndian = (bytes) => toBigint(bytes.toReversed());

function ecdsaSecrets({ hash, noble }, key) {
  const n = noble.Point.Fn.ORDER;
  const [nonce] = nonceCandidates(n, hash, key, sha(hash, message));
  return { keys: [toBigint(key)], nonces: [nonce, modInverse(nonce, n)] };
}

function schnorrSecrets({ noble }, key) {
  const { Fn } = noble.Point;
  const signature = noble.sign(message, key, message);
  const parts = [signature.subarray(0, 32), noble.getPublicKey(key), message];
  const e = toBigint(noble.utils.taggedHash('BIP0340/challenge', ...parts));
  const keys = [toBigint(key), Fn.neg(toBigint(key))];
  const nonces = keys.map((d) => Fn.sub(toBigint(signature.subarray(32)), e * d));
  return { keys, nonces: [...nonces, ...nonces.map((k) => Fn.neg(k))] };
}

function ed25519Secrets({ noble }, key) {
  const { head, prefix, scalar } = noble.utils.getExtendedPublicKey(key);
  const nonce = noble.Point.Fn.create(fromLittleEndian(sha('sha512', prefix, message)));
  return {
    keys: [toBigint(key), fromLittleEndian(head), toBigint(prefix), scalar],
    nonces: [nonce],
  };
}

describe.each([
  ...CURVES.map((curve) => ({ ...curve, secretsOf: ecdsaSecrets })),
  { ...SCHNORR, secretsOf: schnorrSecrets, extra: message },
  { ...ED25519, secretsOf: ed25519Secrets },
])('a search of the memory of $name', (scheme) => {
  const { ours, extra } = scheme;
  const { secretKey } = random.keys(scheme.noble);
  const [keys, nonces] = Object.values(scheme.secretsOf(scheme, secretKey)).map((values) =>
    values.flatMap((value) => fragments(value, ours.Point.Fn.ORDER)),
  );
  const found = () => ({ key: isInMemory(keys), nonce: isInMemory(nonces) });

  test('finds nothing after a call, even one that throws', () => {
    for (const call of [
      () => ours.sign(message, secretKey, extra),
      () => ours.getPublicKeys([secretKey, new Uint8Array(secretKey.length)]),
      () => ours.getSharedSecret(secretKey, new Uint8Array(1 + secretKey.length)),
    ]) {
      outcome(call);
      expect(found()).toEqual({ key: false, nonce: false });
    }
  });

  test("finds a signer's key until it is disposed, and never a nonce", () => {
    const signer = ours.createSigner(secretKey);
    signer.sign(message, extra);
    expect(found()).toEqual({ key: true, nonce: false });
    signer.signBatch(Array(300).fill(message), extra);
    expect(found()).toEqual({ key: true, nonce: false });
    signer.dispose();
    expect(found()).toEqual({ key: false, nonce: false });
  });
});
