// Where a version of @noble/curves blinds a secret or verifies its signature, so does splitbase.
import { expect, test, vi } from 'vitest';
import { nobleCurves } from '../../accelerate/libraries/noble-curves/index.ts';
import { isFrom } from '../../accelerate/library.ts';
import { describeVersions } from './support/differential.js';

const used = vi.hoisted(() => []);

// Notes each member that is taken from a hardened scheme.
vi.mock('splitbase', async (importOriginal) => {
  const splitbase = await importOriginal();
  function harden(scheme, options) {
    const hardened = splitbase.harden(scheme, options);
    const get = (_, name) => {
      used.push(options.verify ? `${name}, verified` : name);
      return hardened[name];
    };
    return new Proxy({}, { get });
  }
  return { ...splitbase, harden };
});

const KEY = new Uint8Array(32).fill(7);

function hardenedDuring(run) {
  used.length = 0;
  run();
  return used;
}

const versions = Object.keys(nobleCurves.versions).filter(
  (version) => version === '1.2.0' || isFrom(version, '2.3.0'),
);

describeVersions(
  nobleCurves,
  ({ version, load }) => {
    const { schnorr, secp256k1, ed25519, x25519 } = load('secp256k1.js', 'ed25519.js').fast;

    test('a Schnorr signature is verified', () => {
      expect(hardenedDuring(() => schnorr.sign(KEY, KEY))).toContain('sign, verified');
    });

    test.runIf(isFrom(version, '2.3.0')).each([
      ['getPublicKey', () => secp256k1.getPublicKey(KEY)],
      ['getSharedSecret', () => secp256k1.getSharedSecret(KEY, secp256k1.Point.BASE.toBytes())],
      ['sign', () => secp256k1.sign(KEY, KEY)],
      ['Point', () => secp256k1.Point.BASE.double().precompute().multiply(5n)],
      ['getPublicKey', () => schnorr.getPublicKey(KEY)],
      ['getPublicKey', () => ed25519.getPublicKey(KEY)],
      ['sign', () => ed25519.sign(KEY, KEY)],
      ['Point', () => ed25519.Point.BASE.multiply(5n)],
      ['getPublicKey', () => x25519.getPublicKey(KEY)],
    ])('%s is blinded in %s', (member, run) => expect(hardenedDuring(run)).toContain(member));
  },
  versions,
);
