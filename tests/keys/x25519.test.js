import { ed25519, ED25519_TORSION_SUBGROUP } from '@noble/curves/ed25519.js';
import { expect, test } from 'vitest';
import { signJws, verifyJws } from 'splitbase/adapters/jws.js';
import { createJwtSigner, createJwtVerifier } from 'splitbase/adapters/jwt.js';
import { exportKey, importKey } from 'splitbase/keys.js';
import { thrownBy } from '../support/outcome.js';
import { toBytes } from '../support/random.js';
import { base64url, certificateOf, keyIn, publicHalf, seededKey, x25519Key } from './fixtures.js';
import { expectRefusal } from './refusal.js';

const { key, files } = x25519Key('first');

test('every format is read and written as node:crypto does', () => {
  for (let seed = 0; seed < 12; seed++) {
    const { key, files } = x25519Key(seed);
    for (const [format, file] of Object.entries(files)) {
      expect(importKey(file), format).toStrictEqual(keyIn(format, key));
      expect(exportKey(keyIn(format, key), format), format).toEqual(file);
      expect(exportKey({ ...key, publicKey: undefined }, format), format).toEqual(file);
    }
  }
  expect(importKey(certificateOf(files['spki-der']))).toStrictEqual(publicHalf(key));
});

test('a bad key is refused', () => {
  const withX = (x) => ({ ...files['jwk-public'], x: base64url(x) });
  const p = 2n ** 255n - 19n;
  // The u of each point of small order on the Edwards curve, and of the twist's point of order 4.
  const { Fp } = ed25519.Point;
  const ys = ED25519_TORSION_SUBGROUP.map((point) => ed25519.Point.fromHex(point).y);
  const us = [p - 1n, ...ys.filter((y) => y !== 1n).map((y) => Fp.div(1n + y, Fp.sub(1n, y)))];
  for (const u of [...us, p, p + 1n].flatMap((u) => [u, u + 2n ** 255n]))
    expectRefusal(withX(toBytes(u, 32).reverse()), 'KEY_INVALID', 'small order');
  expectRefusal(withX(key.publicKey.slice(1)), 'KEY_INVALID', '32 bytes');
  expectRefusal({ ...files.jwk, x: x25519Key('second').files.jwk.x }, 'KEY_MISMATCH', 'not match');
  expectRefusal({ ...files.jwk, crv: 'Ed25519' }, expect.stringMatching(/INVALID|MISMATCH/), 'key');
  expectRefusal({ ...files.jwk, kty: 'EC' }, 'KEY_MALFORMED', 'does not fit');
  expect(() => exportKey(key, 'sec1-pem')).toThrow('use pkcs8');
});

test('it neither signs nor verifies a token, and is skipped in a JWK Set', () => {
  const signing = seededKey('ed25519', 'first');
  const token = signJws({ exp: 4e9 }, signing.key);
  for (const call of [
    () => signJws({}, key),
    () => verifyJws(token, key),
    () => createJwtSigner(key),
    () => createJwtVerifier(key),
    () => createJwtVerifier(files['jwk-public']),
  ])
    expect(call).toThrow(/(algorithm|curve) must be one of/);
  const verify = (...keys) => createJwtVerifier({ keys }).verify(token);
  expect(verify(files['jwk-public'], signing.files['jwk-public']).claims).toEqual({ exp: 4e9 });
  expect(thrownBy(() => verify(files['jwk-public'])).code).toBe('JWT_NO_KEY');
});
