// With no option given, a token must be for this service, and must expire.
import { decodeJwt, jwtVerify } from 'jose';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { signJws, verifyJws } from 'splitbase/adapters/jws.js';
import { createJwtSigner, createJwtVerifier } from 'splitbase/adapters/jwt.js';
import { importKey } from 'splitbase/keys.js';
import { thrownBy } from '../support/outcome.js';
import { utf8 } from '../support/random.js';
import { EXP as exp, issuerKey } from './jwt-tokens.js';

const { key, jwk, secretJwk, mint } = issuerKey('p256', 'a');
const NOW = 1_800_000_000;

function verdict(claims, options) {
  const verifier = createJwtVerifier(jwk, options);
  try {
    return verifier.verify(mint(claims)) && 'accepted';
  } catch ({ code }) {
    return code;
  } finally {
    verifier.dispose();
  }
}

afterEach(() => vi.useRealTimers());

describe('a verifier', () => {
  test.each(['other', ['other'], [], '', null])('refuses the aud %j unless it takes any', (aud) => {
    for (const options of [
      undefined,
      { audience: 'api' },
      { anyAudience: false },
      { allowNoExpiry: true },
    ])
      expect(verdict({ aud, exp }, options)).toBe('JWT_AUDIENCE');
    expect(verdict({ aud, exp }, { anyAudience: true })).toBe('accepted');
  });

  test('refuses a token that never expires, unless maxAge bounds it or it is told to', () => {
    expect(verdict({ exp })).toBe('accepted');
    for (const options of [
      undefined,
      { anyAudience: true },
      { allowNoExpiry: false },
      { requiredClaims: [] },
    ])
      expect(verdict({ iat: NOW }, options)).toBe('JWT_MISSING_CLAIM');
    expect(verdict({}, { allowNoExpiry: true })).toBe('accepted');
    expect(verdict({ exp: 1 }, { allowNoExpiry: true })).toBe('JWT_EXPIRED');
    expect(verdict({ iat: NOW - 60 }, { maxAge: 60, now: NOW })).toBe('accepted');
    expect(verdict({ iat: NOW - 61 }, { maxAge: 60, now: NOW })).toBe('JWT_TOO_OLD');
  });

  test('refuses times in milliseconds, whatever its options', () => {
    const late = 1000 * (NOW - 3600);
    for (const claims of [
      { exp: late },
      { exp, iat: late },
      { exp, nbf: late },
      utf8('{"exp":1e999}'),
    ])
      expect(verdict(claims, { allowNoExpiry: true, now: NOW })).toBe('JWT_MALFORMED');
    expect(verdict({ exp: NOW - 599 }, { clockTolerance: 600, now: NOW })).toBe('accepted');
    for (const options of [
      { clockTolerance: 601 },
      { clockTolerance: 5000 },
      { maxAge: 30 * 864e5 },
    ])
      expect(() => createJwtVerifier(jwk, options)).toThrow('not milliseconds');
  });

  test.each(['issuer', 'audience', 'typ', 'requiredClaims', 'maxAge'])(
    'refuses a check whose %s is undefined',
    (name) => {
      expect(() => createJwtVerifier(jwk, { [name]: undefined })).toThrow(
        new TypeError(`${name} must not be undefined: give it a value, or leave it out`),
      );
    },
  );

  test('refuses two answers on the audience, and a way out that is not true or false', () => {
    expect(() => createJwtVerifier(jwk, { audience: 'a', anyAudience: true })).toThrow(RangeError);
    for (const name of ['anyAudience', 'allowNoExpiry'])
      expect(() => createJwtVerifier(jwk, { [name]: 'false' })).toThrow(TypeError);
  });

  test.each([
    [[], 'JWT_NO_KEY', 'no usable key'],
    [[{ kty: 'RSA', n: 'AQAB', e: 'AQAB' }], 'JWT_NO_KEY', 'RSA'],
    [[{ ...jwk, use: 'enc' }], 'JWT_NO_KEY', 'use'],
    [[key], 'JWT_NO_KEY', 'needs a JWK'],
    [[secretJwk], 'JWT_BAD_KEY', 'must have no d'],
    [[{ ...jwk, y: jwk.x }], 'JWT_BAD_KEY', 'a point on p256'],
  ])('fails at once on a set with no usable key: case %#', (keys, code, words) => {
    const verifier = createJwtVerifier(jwk);
    for (const call of [createJwtVerifier, verifier.update])
      expect(thrownBy(() => call({ keys }))).toMatchObject({
        code,
        message: expect.stringContaining(words),
      });
    expect(verifier.verify(mint()).claims).toEqual({ exp });
  });
});

describe('a signer', () => {
  const { sign } = createJwtSigner(key);

  test('writes iat and exp for expiresIn, by the clock at each token', async () => {
    const signer = createJwtSigner(key, { expiresIn: 600 });
    const claims = Object.freeze({ sub: 'a' });
    for (const now of [NOW, NOW + 7]) {
      vi.setSystemTime(1000 * now + 999);
      const token = signer.sign(claims);
      expect((await jwtVerify(token, jwk)).payload).toEqual({ sub: 'a', iat: now, exp: now + 600 });
      expect(createJwtVerifier(jwk).verify(token).claims.sub).toBe('a');
    }
    expect(decodeJwt(signer.sign({ iat: 5, exp: undefined }))).toEqual({ iat: 5, exp: 605 });
    expect(() => signer.sign({ exp })).toThrow('must have no exp');
  });

  test.each([undefined, '1h', -1, NaN, NOW + 600, 30 * 864e5])(
    'refuses expiresIn: %s',
    (expiresIn) => {
      expect(() => createJwtSigner(key, { expiresIn })).toThrow(/^expiresIn must/);
    },
  );

  test.each(['exp', 'iat', 'nbf'])('refuses %s in milliseconds', (name) => {
    expect(() => sign({ [name]: 1000 * NOW })).toThrow(`claims.${name} must be seconds`);
  });

  test('refuses an exp or an aud that JSON would leave out', () => {
    class Session {
      get exp() {
        return exp;
      }
    }
    for (const claims of [
      { exp: undefined },
      Object.create({ exp }),
      Object.create({ aud: 'api' }),
      Object.defineProperty({}, 'exp', { value: exp }),
      new Session(),
    ])
      expect(() => sign(claims)).toThrow(/^claims\.(exp|aud) must/);
  });

  test('writes the exp that it checked', () => {
    const answers = [exp, undefined];
    const claims = Object.defineProperty({}, 'exp', {
      enumerable: true,
      get: () => answers.shift(),
    });
    expect(decodeJwt(sign(claims))).toEqual({ exp });
  });
});

test.each([{ use: 'enc' }, { key_ops: ['deriveBits'] }, { alg: 'ECDH-ES' }, { alg: 'ES384' }])(
  'a key whose JWK has %j makes and checks no token, however it is copied',
  (members) => {
    const imported = importKey({ ...secretJwk, ...members });
    for (const copy of [imported, { ...imported }, structuredClone(imported)]) {
      expect(() => signJws('', copy)).toThrow('allowed to sign');
      expect(() => createJwtSigner(copy)).toThrow('allowed to sign');
      expect(() => verifyJws(mint(), copy)).toThrow('allowed to verify');
      expect(() => createJwtVerifier(copy)).toThrow('allowed to verify');
    }
  },
);

test("a JWK's alg picks between Ed25519's two names for JWS too", () => {
  const edwards = issuerKey('ed25519', 'e');
  const named = importKey({ ...edwards.secretJwk, alg: 'Ed25519' });
  expect(() => signJws('', named, { header: { alg: 'EdDSA' } })).toThrow("'Ed25519'");
  expect(thrownBy(() => verifyJws(edwards.mint(), named)).code).toBe('JWS_ALGORITHM');
});
