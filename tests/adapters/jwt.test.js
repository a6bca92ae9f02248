import { jwtVerify, SignJWT } from 'jose';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { SplitbaseError } from 'splitbase';
import { createJwtSigner, createJwtVerifier } from 'splitbase/adapters/jwt.js';
import { importKey } from 'splitbase/keys.js';
import { base64url, CURVES, publicHalf } from '../keys/fixtures.js';
import { thrownBy } from '../support/outcome.js';
import { toBytes, utf8 } from '../support/random.js';
import { ALGORITHMS, EXP as exp, issuerKey } from './jwt-tokens.js';

const tables = vi.hoisted(() => ({ built: 0, live: 0, used: 0, failure: undefined }));

// Counts the tables that verifiers build for P-256.
vi.mock('splitbase/nist.js', async (original) => {
  const nist = await original();
  function createVerifier(...values) {
    if (tables.failure) throw tables.failure;
    const table = nist.p256.createVerifier(...values);
    tables.built++;
    tables.live++;
    return {
      verify: (...call) => (tables.used++, table.verify(...call)),
      dispose: () => (tables.live--, table.dispose()),
    };
  }
  return { ...nist, p256: { ...nist.p256, createVerifier } };
});

beforeEach(() => void Object.assign(tables, { built: 0, live: 0, used: 0, failure: undefined }));

const [first, second] = ['a', 'b'].map((kid) => issuerKey('p256', kid));
const codeOf = (verifier, token) => thrownBy(() => verifier.verify(token)).code;
const setOf = (...keys) => ({ keys: keys.map(({ jwk }) => jwk) });

const accepts = (verifier, { mint }) => expect(verifier.verify(mint()).claims).toEqual({ exp });

describe.each(Object.keys(ALGORITHMS))('%s', (curve) => {
  const issuer = issuerKey(curve, 'a');
  const { alg, key, jwk, mint } = issuer;

  test("signs noble-curves' bytes", () => {
    const claims = { sub: 'é', exp: 7 };
    const signed = [{ alg, typ: 'JWT' }, claims]
      .map((part) => base64url(JSON.stringify(part)))
      .join('.');
    const signature = CURVES[curve].noble.sign(utf8(signed), key.secretKey);
    expect(createJwtSigner(key, { header: { typ: 'JWT' } }).sign(claims)).toBe(
      `${signed}.${base64url(signature)}`,
    );
  });

  test('gives the same answers with a table, and past the keys that get one', () => {
    const forged = issuerKey(curve, 'other').mint({ exp }, { alg, kid: 'a' });
    const before = Array.from({ length: 16 }, (_, i) => ({ ...second.jwk, kid: `k${i}` }));
    for (const keys of [{ keys: [jwk] }, { keys: [...before, jwk] }, jwk, key, publicHalf(key)]) {
      const verifier = createJwtVerifier(keys);
      // Half of node:crypto's ECDSA signatures have a high s.
      for (let i = 0; i < 12; i++)
        expect(verifier.verify(mint({ i, exp }))).toEqual({
          header: { alg, kid: 'a' },
          claims: { i, exp },
        });
      expect(codeOf(verifier, forged)).toBe('JWS_SIGNATURE');
      expect(codeOf(verifier, mint().replace(/[^.]*$/, 'AAAA'))).toBe('JWS_SIGNATURE');
      verifier.dispose();
    }
  });
});

describe('a signer', () => {
  const edwards = issuerKey('ed25519', 'e');

  test("signs under its JWK's alg and kid, as jose does", async () => {
    const jwk = { ...edwards.secretJwk, alg: 'Ed25519' };
    const token = createJwtSigner(importKey(jwk)).sign({ sub: 'a' });
    const header = { alg: 'Ed25519', kid: 'e' };
    expect(token).toBe(await new SignJWT({ sub: 'a' }).setProtectedHeader(header).sign(jwk));
    expect(() => createJwtSigner(importKey(jwk), { header: { alg: 'EdDSA' } })).toThrow(
      "'Ed25519'",
    );
    const unnamed = createJwtSigner(importKey(jwk), { header: { kid: undefined } }).sign({});
    expect((await jwtVerify(unnamed, edwards.jwk)).protectedHeader).toEqual({ alg: 'Ed25519' });
  });

  test.each([{ use: 'enc' }, { key_ops: ['verify'] }, { alg: 'ES384' }, { alg: 'ECDH-ES' }])(
    'refuses a JWK with %j, as jose does',
    async (members) => {
      const jwk = { ...first.secretJwk, ...members };
      expect(() => createJwtSigner(importKey(jwk))).toThrow('key must be allowed to sign');
      const theirs = new SignJWT({}).setProtectedHeader({ alg: 'ES256' }).sign(jwk);
      await expect(theirs).rejects.toThrow('Invalid key for this operation');
    },
  );

  test.each([
    { crit: [] },
    { crit: ['alg'] },
    { crit: ['kid'], kid: 'a' },
    { crit: ['a'] },
    { crit: ['a'], a: undefined },
    { crit: ['toString'] },
    { crit: ['a', 'a'], a: 1 },
    { crit: [1], 1: 1 },
    { crit: 'a', a: 1 },
    { crit: null },
  ])('refuses the header %j', (header) => {
    expect(() => createJwtSigner(first.key, { header })).toThrow(/^header.crit must/);
  });

  test('writes a crit that RFC 7515 allows', async () => {
    const header = { crit: ['tenant'], tenant: 1 };
    const token = createJwtSigner(first.key, { header }).sign({});
    const { protectedHeader } = await jwtVerify(token, first.jwk, { crit: { tenant: true } });
    expect(protectedHeader).toMatchObject(header);
  });

  test('keeps its own copy of the key and header, until it is disposed of', () => {
    const [secretKey, header] = [first.key.secretKey.slice(), { kid: 'a' }];
    const signer = createJwtSigner({ algorithm: 'p256', secretKey }, { header });
    secretKey.fill(0);
    header.kid = 'b';
    expect(createJwtVerifier(setOf(first)).verify(signer.sign({ exp })).claims).toEqual({ exp });
    signer.dispose();
    expect(thrownBy(() => signer.sign({})).code).toBe('DISPOSED');
  });
});

describe("a verifier's tables", () => {
  test('go to the first 16 usable keys, whatever the traffic, until dispose() frees them', () => {
    const keys = Array.from({ length: 18 }, (_, i) => issuerKey('p256', `k${i}`));
    const unusable = [{ jwk: { kty: 'RSA' } }, { jwk: first.secretJwk }];
    const verifier = createJwtVerifier(setOf(...unusable, ...keys));
    expect(tables).toMatchObject({ built: 16, live: 16 });
    for (let i = 0; i < 40; i++) accepts(verifier, keys[16]);
    expect(tables).toMatchObject({ built: 16, used: 0 });
    for (const key of keys) accepts(verifier, key);
    expect(tables).toMatchObject({ built: 16, used: 16 });
    verifier.dispose();
    expect(tables.live).toBe(0);
    expect(codeOf(verifier, keys[0].mint())).toBe('DISPOSED');
    expect(thrownBy(() => verifier.update(setOf(first))).code).toBe('DISPOSED');
  });

  test('stay with the keys that stay, and go with those that go', () => {
    const verifier = createJwtVerifier(first.key);
    accepts(verifier, first);
    verifier.update(setOf(second, first));
    for (const key of [first, second]) accepts(verifier, key);
    expect(tables).toMatchObject({ built: 2, live: 2 });
    verifier.update(setOf(second));
    expect(tables.live).toBe(1);
    expect(codeOf(verifier, first.mint())).toBe('JWT_NO_KEY');
  });

  test('belong to a key, and not to its kid', () => {
    const verifier = createJwtVerifier(setOf(first));
    accepts(verifier, first);
    verifier.update({ keys: [{ ...second.jwk, kid: 'a' }] });
    expect(codeOf(verifier, first.mint())).toBe('JWS_SIGNATURE');
    expect(verifier.verify(second.mint({ exp }, { alg: 'ES256', kid: 'a' })).claims).toEqual({
      exp,
    });
  });

  test('are done without when memory is full', () => {
    tables.failure = new SplitbaseError('OUT_OF_MEMORY', '');
    accepts(createJwtVerifier(setOf(first)), first);
    expect(tables.built).toBe(0);
  });
});

describe('a verifier', () => {
  test('keeps its keys if an update is bad, or the set is changed under it', () => {
    const set = structuredClone(setOf(first));
    const verifier = createJwtVerifier(set);
    Object.assign(set.keys[0], second.jwk);
    for (const bad of [{ keys: [second.jwk, null] }, { keys: {} }, { error: 'not found' }])
      expect(thrownBy(() => verifier.update(bad)).code).toBe('KEY_MALFORMED');
    expect(verifier.verify(first.mint()).claims).toEqual({ exp });
    expect(codeOf(verifier, second.mint())).toBe('JWT_NO_KEY');
  });

  test('refuses a key of small order, for which anyone can sign', () => {
    const identity = toBytes(1n, 32).reverse();
    const jwk = { kty: 'OKP', crv: 'Ed25519', x: base64url(identity) };
    const token = `${base64url('{"alg":"EdDSA"}')}.e30.${base64url([...identity, ...new Uint8Array(32)])}`;
    const verifier = createJwtVerifier({ keys: [jwk, first.jwk] });
    expect(codeOf(verifier, token)).toBe('JWT_BAD_KEY');
    expect(() => createJwtVerifier(jwk)).toThrow('small order');
  });

  test('honours the purpose of a JWK that went through importKey', () => {
    expect(() => createJwtVerifier(importKey({ ...first.jwk, use: 'enc' }))).toThrow(
      'allowed to verify',
    );
    const { jwk, mint } = issuerKey('ed25519', 'e');
    expect(codeOf(createJwtVerifier(importKey({ ...jwk, alg: 'Ed25519' })), mint())).toBe(
      'JWS_ALGORITHM',
    );
  });

  test('and a signer can be given to map', () => {
    const tokens = [{ i: 0 }, { i: 1 }].map(createJwtSigner(first.key, { expiresIn: 600 }).sign);
    const verified = tokens.map(createJwtVerifier(first.jwk).verify);
    expect(verified.map(({ claims }) => claims.i)).toEqual([0, 1]);
  });

  test('names the true cause for a DER signature, an RSA token and a key with no kid', () => {
    const { verify } = createJwtVerifier(setOf(first));
    const signed = first.mint().replace(/\.[^.]*$/, '');
    const der = CURVES.p256.noble.sign(utf8(signed), first.key.secretKey, { format: 'der' });
    expect(() => verify(`${signed}.${base64url(der)}`)).toThrow(/must be 64 bytes.*DER/);
    expect(() => verify(first.mint({}, { alg: 'RS256', kid: 'a' }))).toThrow(/RSA.*unsupported/);
    const unnamed = createJwtVerifier({ keys: [{ ...first.jwk, kid: undefined }] });
    expect(() => unnamed.verify(first.mint())).toThrow('give each key its kid');
  });

  test('limits the length of a token', () => {
    const token = first.mint({ exp, groups: 'a'.repeat(50_000) });
    const limited = (maxLength) => createJwtVerifier(first.jwk, { maxLength });
    expect(codeOf(limited(undefined), token)).toBe('JWS_TOO_LARGE');
    expect(codeOf(limited(token.length - 1), token)).toBe('JWS_TOO_LARGE');
    expect(limited(token.length).verify(token).claims.groups).toHaveLength(50_000);
  });

  test('takes padding only when told to', () => {
    const token = `${first.mint()}==`;
    expect(codeOf(createJwtVerifier(first.jwk), token)).toBe('JWS_MALFORMED');
    expect(createJwtVerifier(first.jwk, { allowPadding: true }).verify(token).claims).toEqual({
      exp,
    });
  });

  test('reads the clock for each token', () => {
    const exp = Math.floor(Date.now() / 1000) + 3600;
    const token = first.mint({ exp });
    let time = exp - 0.5;
    const [system, given] = [undefined, () => time].map((now) =>
      createJwtVerifier(first.jwk, { now }),
    );
    for (const verifier of [system, given]) expect(verifier.verify(token).claims).toEqual({ exp });
    expect(codeOf(system, first.mint({ exp: exp - 3600 }))).toBe('JWT_EXPIRED');
    time = exp;
    expect(codeOf(given, token)).toBe('JWT_EXPIRED');
    time = NaN;
    expect(() => given.verify(token)).toThrow(RangeError);
  });
});

const withOptions = (options) => () => createJwtVerifier(first.jwk, options);
const signing = (claims) => () => createJwtSigner(first.key).sign(claims);

test.each([
  [() => createJwtSigner(publicHalf(first.key)), TypeError, 'key.secretKey'],
  [() => createJwtSigner({ ...first.key, algorithm: 'dsa' }), RangeError, 'key.algorithm'],
  [() => createJwtSigner(first.key, { kid: 'a' }), RangeError, 'no kid, only header'],
  [() => createJwtSigner(first.key, { header: { alg: 'none' } }), RangeError, 'header.alg'],
  [() => createJwtSigner(first.key, { header: { b64: false } }), RangeError, 'header.b64'],
  ...['{}', [], null, new Map(), { toJSON: () => 1 }].map((claims) => [
    signing(claims),
    TypeError,
    'claims must be',
  ]),
  ...[new Date(0), '1h', null].map((exp) => [signing({ exp }), TypeError, 'claims.exp']),
  [signing({ exp: NaN }), RangeError, 'got NaN'],
  ...[first.secretJwk, 'a PEM', undefined].map((key) => [
    () => createJwtSigner(key),
    TypeError,
    'importKey',
  ]),
  [
    () => createJwtSigner(first.key).sign({}, { expiresIn: 60 }),
    TypeError,
    'give them to createJwtSigner',
  ],
  ...[[{ audience: 'api' }], ['a PEM', { audience: 'api' }]].map((rest) => [
    () => createJwtVerifier(first.jwk).verify(first.mint(), ...rest),
    TypeError,
    'give them to createJwtVerifier',
  ]),
  [() => createJwtVerifier(first.jwk).update(first.jwk, { issuer: 'a' }), TypeError, 'no options'],
  [() => createJwtVerifier(JSON.stringify(setOf(first))), TypeError, 'a parsed JWK Set'],
  [() => createJwtVerifier(first.secretJwk), RangeError, 'must have no d'],
  [() => createJwtVerifier({ kty: 'RSA' }), SplitbaseError, 'RSA'],
  [() => createJwtVerifier({ keys: Array.from({ length: 65_537 }) }), RangeError, '65536 keys'],
  [() => createJwtVerifier(first.jwk).verify(undefined), TypeError, 'token'],
  [withOptions({ maxTokenAge: 60 }), RangeError, 'no maxTokenAge'],
  [withOptions({ issuer: /a/ }), TypeError, 'issuer'],
  [withOptions({ audience: ['a', null] }), TypeError, 'audience[1]'],
  [withOptions({ requiredClaims: 'exp' }), TypeError, 'requiredClaims'],
  [withOptions({ maxAge: '1h' }), TypeError, 'maxAge'],
  [withOptions({ maxAge: NaN }), RangeError, 'maxAge'],
  [withOptions({ clockTolerance: Infinity }), RangeError, 'clockTolerance'],
  [withOptions({ now: Date.now() }), RangeError, 'not milliseconds'],
  [withOptions({ maxLength: 0 }), RangeError, 'maxLength'],
])('a wrong argument is named: case %#', (call, type, words) => {
  expect(call).toThrow(type);
  expect(call).toThrow(words);
});
