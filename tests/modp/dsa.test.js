import crypto from 'node:crypto';
import { DER } from '@noble/curves/abstract/weierstrass.js';
import { dsa } from 'splitbase/dsa.js';
import { describe, expect, test } from 'vitest';
import { referenceSign } from '../support/dsa.js';
import { dsaParameters, TINY } from '../support/groups.js';
import { flipped } from '../support/outcome.js';
import { fromHex, modPow, seeded, toBigint, toBytes, utf8 } from '../support/random.js';

/** node:crypto's key pair, by way of PKCS#8. */
function keyObjects({ p, q, g }, secretKey) {
  const wrap = (tag, ...parts) => DER._tlv.encode(tag, parts.join(''));
  const integer = (value) => wrap(2, DER._int.encode(value));
  const algorithm = wrap(0x30, wrap(6, '2a8648ce380401'), wrap(0x30, ...[p, q, g].map(integer)));
  const key = fromHex(wrap(0x30, integer(0n), algorithm, wrap(4, integer(toBigint(secretKey)))));
  const privateKey = crypto.createPrivateKey({ key, format: 'der', type: 'pkcs8' });
  return { privateKey, publicKey: crypto.createPublicKey(privateKey) };
}

describe.each([
  ['1024/160', 'sha256', true],
  ['2048/224', 'sha256', true],
  ['2048/256', 'sha256', true],
  ['3072/256', 'sha256', true],
  ['7680/384', 'sha384', false],
  ['15360/512', 'sha512', false],
])('%s', (size, hash, isFipsSize) => {
  const random = seeded(size);
  const parameters = dsaParameters(size);
  const { p, q, g } = parameters;
  const scheme = dsa(parameters);
  const { secretKey, publicKey } = random.keys(scheme);

  test('keys and signatures agree with BigInt and RFC 6979', () => {
    expect(publicKey).toEqual(toBytes(modPow(g, toBigint(secretKey), p), publicKey.length));
    expect([publicKey.length * 8, secretKey.length * 8].join('/')).toBe(size);
    for (let i = 0; i < (isFipsSize ? 12 : 2); i++) {
      const message = random.bytes(11 * i);
      const signature = scheme.sign(message, secretKey);
      expect(signature).toEqual(referenceSign(parameters, hash, secretKey, message));
      expect(scheme.verify(signature, message, publicKey)).toBe(true);
      expect(scheme.verify(flipped(signature, 77 * i), message, publicKey)).toBe(false);
      const der = scheme.sign(message, secretKey, { format: 'der' });
      expect(der).toEqual(fromHex(DER.hexFromSig(scheme.Signature.fromBytes(signature))));
    }
  });

  test.runIf(isFipsSize)('interoperates with node:crypto both ways, under each hash', () => {
    const keys = keyObjects(parameters, secretKey);
    for (const other of ['sha224', 'sha256', 'sha384', 'sha512']) {
      for (const [format, dsaEncoding] of [
        ['der', 'der'],
        ['compact', 'ieee-p1363'],
      ]) {
        const message = random.bytes(50);
        const ours = scheme.sign(message, secretKey, { hash: other, format });
        expect(crypto.verify(other, message, { key: keys.publicKey, dsaEncoding }, ours)).toBe(
          true,
        );
        const theirs = crypto.sign(other, message, { key: keys.privateKey, dsaEncoding });
        expect(scheme.verify(theirs, message, publicKey, { hash: other, format })).toBe(true);
      }
    }
  });

  // Half of these signatures satisfy the equation under -y, as its exponent is even.
  test('refuses the negative of the key that signed', () => {
    const negative = toBytes(p - toBigint(publicKey), publicKey.length);
    for (const message of Array.from({ length: 12 }, (_, i) => Uint8Array.of(i)))
      expect(scheme.verify(scheme.sign(message, secretKey), message, negative)).toBe(false);
  });

  test('refuses keys outside the subgroup, and r or s out of range', () => {
    const signature = scheme.sign(utf8('m'), secretKey);
    for (const y of [0n, 1n, 2n, p - 1n, p, p - toBigint(publicKey)]) {
      const key = toBytes(y, publicKey.length);
      expect(scheme.utils.isValidPublicKey(key)).toBe(false);
      expect(scheme.verify(signature, utf8('m'), key)).toBe(false);
      expect(() => scheme.createVerifier(key)).toThrow(/^publicKey must be/);
    }
    for (const value of [0n, q].map((bound) => toBytes(bound, secretKey.length))) {
      expect(() => scheme.getPublicKey(value)).toThrow('from 1 to q - 1');
      for (const start of [0, value.length]) {
        const altered = new Uint8Array(signature);
        altered.set(value, start);
        expect(scheme.verify(altered, utf8('m'), publicKey)).toBe(false);
      }
    }
  });
});

// In groups this small, nonces are often rejected, and r and s are often zero.
test.each([{ p: 59n, q: 29n, g: 4n }, { p: 1543n, q: 257n, g: 64n }, TINY])(
  'every key of the group modulo $p signs as RFC 6979 says',
  (parameters) => {
    const scheme = dsa(parameters);
    const messages = ['a', 'b', 'c'].map(utf8);
    for (let x = 1n; x < parameters.q; x++) {
      const key = toBytes(x, scheme.lengths.secretKey);
      const signer = scheme.createSigner(key);
      const signatures = signer.signBatch(messages);
      expect(signatures).toEqual(messages.map((m) => referenceSign(parameters, 'sha256', key, m)));
      expect(scheme.verify(signatures[0], messages[0], signer.publicKey)).toBe(true);
      signer.dispose();
    }
  },
);

test('parameters are refused with the rule that they break', () => {
  const { p, q, g } = dsaParameters('1024/160');
  for (const [parameters, message] of [
    [{ p, g }, /^q must be a bigint/],
    [{ p: p + 1n, q, g }, /^p must be odd/],
    [{ p, q: 3n * q, g }, /^q must be an odd prime/],
    [{ p: 1123n, q: 561n, g: 4n }, /^q must be an odd prime/], // a Carmichael number
    [{ p, q: 2n ** 521n - 1n, g }, /at most 512 bits/],
    [{ p, q: 2n ** 127n - 1n, g }, /^q must divide p - 1/],
    [{ p, q, g: 1n }, /^g must be from 2/],
    [{ p, q, g: p }, /^g must be from 2/],
    [{ p, q, g: p - g }, /^g must have order q/],
  ]) {
    expect(() => dsa(parameters)).toThrow(message);
  }
  const composite = { p: 23n * 67n, q: 11n, g: 64n };
  expect(dsa(composite).group.p).toBe(1541n);
  expect(() => dsa(composite, { checkPrime: true })).toThrow('p must be prime');
  expect(dsa({ p, q, g }, { checkPrime: true }).group.q).toBe(q);
});

test('has no recovery format', () => {
  const sign = () => dsa(TINY).sign(utf8('m'), toBytes(7n, 2), { format: 'recovered' });
  expect(sign).toThrow("format must be one of 'compact', 'der'");
});
