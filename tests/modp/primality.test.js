import { checkPrimeSync } from 'node:crypto';
import { dsa } from 'splitbase/dsa.js';
import { harden } from 'splitbase';
import { expect, onTestFinished, test, vi } from 'vitest';
import { isProbablePrime } from '../../ts/backend/primality.js';
import { listenTo } from '../support/watch.js';
import { referenceSign } from '../support/dsa.js';
import { dsaParameters, seededNumber } from '../support/groups.js';
import { modPow, toBytes, utf8 } from '../support/random.js';

// With no hashed rounds, only Baillie-PSW is left.
const passes = (n) => isProbablePrime(n, 0);

test('it agrees with node:crypto on small numbers, and on runs of large ones', () => {
  const starts = [0n, 2n ** 32n - 200n, 2n ** 64n - 200n, seededNumber('primes', 200)];
  for (const start of starts) {
    for (let n = start; n < start + (start ? 400n : 3000n); n++)
      expect([n, passes(n), isProbablePrime(n)]).toEqual([n, ...Array(2).fill(checkPrimeSync(n))]);
  }
  for (const bits of [127n, 521n]) expect(passes(2n ** bits - 1n)).toBe(true);
});

test('the Lucas test refuses composites that pass to the base 2', () => {
  // So does every Fermat number, and 2^k - 1 for a prime k.
  const made = [2n ** 32n + 1n, 2n ** 128n + 1n, ...[11n, 67n, 257n].map((k) => 2n ** k - 1n)];
  for (const n of [...made, 1093n ** 2n, 3511n ** 2n, 3215031751n]) {
    expect(modPow(2n, n - 1n, n)).toBe(1n);
    expect([n, passes(n)]).toEqual([n, false]);
  }
});

// If f and 2f - 1 are prime and f is 3 modulo 4, a quarter of all bases pass for their product.
test('composites with the most false witnesses are refused', () => {
  for (let f = seededNumber('liars', 40) | 3n, found = 0; found < 60; f += 4n) {
    if (!checkPrimeSync(f) || !checkPrimeSync(2n * f - 1n)) continue;
    expect(isProbablePrime(f * (2n * f - 1n))).toBe(false);
    found++;
  }
});

const MESSAGE = utf8('message');
const KEY = toBytes(7n, 20);
const USES_OF_A_SECRET = [
  (scheme) => scheme.keygen(),
  (scheme) => scheme.getPublicKey(KEY),
  (scheme) => scheme.getPublicKeys([KEY]),
  (scheme) => scheme.sign(MESSAGE, KEY),
  (scheme) => scheme.createSigner(KEY),
  (scheme) => harden(scheme).sign(MESSAGE, KEY),
  (scheme) => scheme.group.getPublicKey(KEY),
];

test('DSA uses no secret with a composite p, however often it is asked', () => {
  const { p, q, g } = dsaParameters('1024/160');
  // g^p has order q modulo p^2 as well.
  const scheme = dsa({ p: p * p, q, g: modPow(g, p, p * p) });
  for (const use of [...USES_OF_A_SECRET, ...USES_OF_A_SECRET])
    expect(() => use(scheme)).toThrow(new RangeError('p must be prime'));
});

test('p is tested once, and never for verifying', () => {
  const parameters = { ...dsaParameters('1024/160') };
  const { p, g } = parameters;
  const scheme = dsa(parameters);
  const onTest = vi.fn();
  onTestFinished(listenTo('lucas_vartime', onTest));
  const publicKey = toBytes(modPow(g, 7n, p), 128);
  const signature = referenceSign(parameters, 'sha256', KEY, MESSAGE);
  expect(scheme.verify(signature, MESSAGE, publicKey)).toBe(true);
  expect(scheme.verifyBatch([{ signature, message: MESSAGE, publicKey }])).toEqual([true]);
  expect(scheme.createVerifier(publicKey).verify(signature, MESSAGE)).toBe(true);
  expect(onTest).not.toHaveBeenCalled();
  for (const use of USES_OF_A_SECRET) use(dsa(parameters));
  expect(onTest).toHaveBeenCalledTimes(2); // q and p

  parameters.g = 2n;
  expect(() => dsa(parameters)).toThrow(/^g must have order q/);
});
