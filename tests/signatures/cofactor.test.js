// Ed25519's `cofactor: false`, against OpenSSL, which checks in that way.
import crypto from 'node:crypto';
import { ed25519 as noble } from '@noble/curves/ed25519.js';
import { ed25519 } from 'splitbase/ed25519.js';
import { expect, test } from 'vitest';
import { flipped } from '../support/outcome.js';
import { toBigint, toBytes, utf8 } from '../support/random.js';
import { torsionCases } from '../support/torsion.js';

const LENIENT = { zip215: true, cofactor: false };
const message = utf8('without the cofactor');

function openssl({ signature, message, publicKey }) {
  const key = { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(publicKey).toString('base64url') };
  return crypto.verify(null, message, { key, format: 'jwk' }, signature);
}

/** The verdicts of single calls, having checked that a batch and verifiers give the same. */
function verdicts(items, options) {
  const alone = items.map((it) => ed25519.verify(it.signature, it.message, it.publicKey, options));
  expect(ed25519.verifyBatch(items, options)).toEqual(alone);
  const withTables = items.map(({ signature, message, publicKey }) => {
    const verifier = ed25519.createVerifier(publicKey, { ...options, maxBytes: 8192 });
    const verdict = verifier.verify(signature, message);
    verifier.dispose();
    return verdict;
  });
  expect(withTables).toEqual(alone);
  return alone;
}

/** Which is the same check written out, for the points that later OpenSSLs refuse outright. */
function byTheEquation({ signature, message, publicKey }) {
  const { Point } = noble;
  const [commitment, response] = [signature.slice(0, 32), signature.slice(32)];
  const hash = crypto.createHash('sha512').update(commitment).update(publicKey).update(message);
  const challenge = toBigint(hash.digest().reverse()) % Point.Fn.ORDER;
  const sum = Point.BASE.multiplyUnsafe(toBigint(response.reverse())).subtract(
    Point.fromBytes(publicKey, true).multiplyUnsafe(challenge),
  );
  return Buffer.from(commitment).equals(sum.toBytes());
}

test('a key or an R with a part of small order gets the verdict of OpenSSL', () => {
  const items = torsionCases(2n ** 200n + 7n, 3n ** 150n, message);
  const expected = items.map(openssl);
  expect(expected.filter(Boolean)).toSatisfy(({ length }) => length > 1 && length < 32);
  expect(verdicts(items, { cofactor: false })).toEqual(expected);
  expect(verdicts(items, {})).not.toContain(false);
});

test('zip215 lets a key be of small order and written in any way, but R must be canonical', () => {
  const items = [...torsionCases(0n, 0n, message), ...torsionCases(0n, 5n, message)];
  const expected = items.map(byTheEquation);
  expect(expected).toContain(true);
  expect(verdicts(items, LENIENT)).toEqual(expected);
  expect(verdicts(items, { cofactor: false })).not.toContain(true);
});

test.each([0, 100, 300_000])('a message of %i bytes passes, and nothing altered does', (length) => {
  const { secretKey, publicKey } = noble.keygen(new Uint8Array(32).fill(length));
  const text = new Uint8Array(length).fill(7);
  const signature = noble.sign(text, secretKey);
  const response = toBigint(signature.slice(32).reverse()) + noble.Point.Fn.ORDER;
  const unreduced = Uint8Array.of(...signature.slice(0, 32), ...toBytes(response, 32).reverse());
  const signatures = [signature, flipped(signature, 3), flipped(signature, 300), unreduced];
  const items = signatures.map((each) => ({ signature: each, message: text, publicKey }));
  items.push({ signature, message, publicKey });
  expect(verdicts(items, LENIENT)).toEqual([true, false, false, false, false]);
});

test('the option must be a boolean', () => {
  expect(() => ed25519.verifyBatch([], { cofactor: 8 })).toThrow(/cofactor must be/);
});
