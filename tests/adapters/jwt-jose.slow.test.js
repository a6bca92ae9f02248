// On generated tokens, key sets and options, the verifier accepts what jose accepts, and refuses
// the rest for jose's reason. It is told to take any audience and no expiry, as jose does.
import fc from 'fast-check';
import { createLocalJWKSet, jwtVerify } from 'jose';
import { expect, test } from 'vitest';
import { SplitbaseError } from 'splitbase';
import { createJwtVerifier } from 'splitbase/adapters/jwt.js';
import { base64url } from '../keys/fixtures.js';
import { utf8 } from '../support/random.js';
import { issuerKey } from './jwt-tokens.js';

const SETTINGS = {
  numRuns: Number(process.env.FUZZ_RUNS ?? 1500),
  seed: Number(process.env.FUZZ_SEED ?? 15),
};
const NOW = 1_800_000_000;

const KEYS = ['p256', 'p256', 'ed25519', 'ed25519', 'p384', 'p521'].map((curve, i) =>
  issuerKey(curve, `k${i}`),
);

/** The first value, or one time in `odds` one of the others. */
const usually = (odds, usual, ...others) =>
  fc.noBias(
    fc.oneof(
      { weight: odds - 1, arbitrary: fc.constant(usual) },
      { weight: 1, arbitrary: fc.constantFrom(...others) },
    ),
  );
const anyOf = (...values) => fc.noBias(fc.constantFrom(...values));
const record = (members) => fc.record(members, { noNullPrototype: true });

const OTHER_KEYS = [
  { kty: 'RSA', n: 'AQAB', e: 'AQAB', kid: 'k0' },
  { kty: 'oct', k: 'AAAA', kid: 'k2' },
  { kty: 'OKP', crv: 'X25519', x: KEYS[2].jwk.x, kid: 'k2' },
  { kty: 'AKP', alg: 'ML-DSA-44', pub: 'AAAA' },
  {},
];

const jwkOf = ({ jwk, secretJwk }) =>
  usually(
    4,
    {},
    ...[undefined, 'k0', 'k2', '', 0].map((kid) => ({ kid })),
    ...['sig', 'sig', 'enc', null].map((use) => ({ use })),
    ...['ES256', 'ES384', 'EdDSA', 'Ed25519', 'ECDH-ES', null].map((alg) => ({ alg })),
    ...[
      ['verify'],
      ['verify'],
      ['sign'],
      ['sign', 'verify'],
      ['verify', 'verify'],
      [],
      'verify',
    ].map((key_ops) => ({ key_ops })),
    ...[true, false, 'yes'].map((ext) => ({ ext })),
    { d: secretJwk.d },
    { x: undefined },
    { x: base64url(new Uint8Array(31).fill(9)) },
    { x5c: [], x5t: 'a' },
  ).map((changes) => ({ ...jwk, ...changes }));

const setMember = (key) =>
  fc
    .tuple(
      jwkOf(key),
      usually(30, {}, { kty: 'ec' }, { kty: 'RSA' }, { crv: 'p-256' }, { crv: 'Ed448' }),
    )
    .map(([jwk, changes]) => ({ ...jwk, ...changes }));

const setWith = (key) =>
  fc
    .tuple(
      setMember(key),
      fc.array(fc.oneof(anyOf(...OTHER_KEYS), anyOf(...KEYS).chain(setMember)), { maxLength: 3 }),
    )
    .map(([own, others]) => ({ keys: others.toSpliced(1, 0, own) }));

const headerOf = ({ alg, kid }) =>
  fc
    .tuple(
      record({
        alg: usually(
          8,
          alg,
          'Ed25519',
          'Ed25519',
          'ES256',
          'EdDSA',
          'RS256',
          'HS256',
          'none',
          '',
          7,
          undefined,
        ),
        kid: usually(4, kid, undefined, undefined, undefined, 'k0', 'other', '', 0, null),
        typ: usually(4, 'JWT', undefined, 'jwt', 'application/JWT', 'at+jwt', 'text/jwt', 1),
      }),
      usually(
        12,
        {},
        { crit: [] },
        { crit: 'b64', b64: true },
        { crit: ['exp'], exp: 1 },
        { crit: ['b64'] },
        { crit: ['b64'], b64: true },
        { crit: ['b64'], b64: false },
        { b64: false },
        { crit: null },
        { jwk: KEYS[1].jwk },
      ),
    )
    .map(([header, more]) => ({ ...header, ...more }));

const time = (usual) =>
  usually(
    4,
    usual,
    undefined,
    ...[-61, -60, -6, -5, -1, -0.5, 0, 0.5, 1, 5, 6].map((offset) => NOW + offset),
    0,
    null,
    `${NOW}`,
  );

const claims = record({
  iss: usually(6, 'a', 'b', 'A', '', undefined, null, ['a']),
  aud: usually(4, 'x', 'y', ['y', 'x'], ['x', 1], ['z'], [['x']], [], '', undefined, null),
  sub: usually(4, 'é', undefined, null),
  iat: time(NOW - 10),
  nbf: time(undefined),
  exp: time(NOW + 100),
});

const oddPayload = anyOf(
  ...[
    '',
    'null',
    '[]',
    '"a"',
    '{',
    '\ufeff{}',
    '{"exp":1,"exp":9e9}',
    '{"__proto__":{"iss":"a"}}',
  ].map(utf8),
  Uint8Array.of(...utf8('{"sub":"'), 0xff, ...utf8('"}')),
);

const options = record({
  issuer: anyOf(undefined, 'a', 'a', ['b', 'a'], ['a'], '', []),
  audience: anyOf(undefined, undefined, 'x', 'x', ['w', 'x'], ['x', 'z'], []),
  typ: usually(2, undefined, 'JWT', 'application/jwt', 'AT+JWT'),
  requiredClaims: usually(3, undefined, ['exp'], ['sub', 'iat'], ['toString']),
  maxAge: usually(2, undefined, 0, 55, 60),
  clockTolerance: anyOf(undefined, 0, 0.5, 5),
  now: anyOf(new Date(1000 * NOW), new Date(1000 * NOW + 999)),
});

const damage = usually(
  12,
  (token) => token,
  (token) => token.replace(/\.[^.]*$/, '.'),
  (token) => token.replace(/\.[^.]*\./, '.e30.'),
  (token) => token.replace(/.(?=.{9}$)/, (digit) => (digit === 'A' ? 'B' : 'A')),
  (token) => token.slice(0, -4),
  (token) => `${token}.`,
  (token) => `Bearer ${token}`,
);

const cases = (keysOf) =>
  anyOf(...KEYS).chain((key) =>
    record({
      keys: keysOf(key),
      options,
      token: fc
        .tuple(
          usually(15, key, ...KEYS),
          fc.oneof({ weight: 15, arbitrary: claims }, oddPayload),
          headerOf(key),
          damage,
        )
        .map(([signer, payload, header, change]) => change(signer.mint(payload, header))),
    }),
  );

const CLAIM_CODES = { typ: 'JWT_TYPE', iss: 'JWT_ISSUER', aud: 'JWT_AUDIENCE' };

/** Our code for jose's error, where the two must agree on more than a refusal. */
function codeFor({ code, claim, reason }) {
  if (code === 'ERR_JWT_EXPIRED') return claim === 'exp' ? 'JWT_EXPIRED' : 'JWT_TOO_OLD';
  if (code === 'ERR_JWS_SIGNATURE_VERIFICATION_FAILED')
    return /JWS_(SIGNATURE|MALFORMED|UNSUPPORTED)/;
  if (code === 'ERR_JWKS_MULTIPLE_MATCHING_KEYS')
    return /SEVERAL_KEYS|JWS_(MALFORMED|ALGORITHM|UNSUPPORTED)/;
  if (code !== 'ERR_JWT_CLAIM_VALIDATION_FAILED') return /./;
  if (reason !== 'check_failed')
    return reason === 'missing' ? 'JWT_MISSING_CLAIM' : 'JWT_MALFORMED';
  // jose tests nbf before it sees that exp is no number.
  return CLAIM_CODES[claim] ?? /JWT_(NOT_YET_VALID|MALFORMED)/;
}

async function joseVerdict({ keys, token, options: { maxAge, now, ...rest } }) {
  try {
    const key = keys.keys ? createLocalJWKSet(keys) : { ...keys };
    const result = await jwtVerify(token, key, { ...rest, maxTokenAge: maxAge, currentDate: now });
    return { result: { header: result.protectedHeader, claims: result.payload } };
  } catch (error) {
    return { code: codeFor(error) };
  }
}

function ourVerdict({ keys, token, options }) {
  let verifier;
  try {
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    const asJose = { anyAudience: options.audience === undefined, allowNoExpiry: true };
    verifier = createJwtVerifier(keys, { ...Object.fromEntries(given), ...asJose });
    return { result: verifier.verify(token) };
  } catch (error) {
    if (verifier || keys.keys) expect(error).toBeInstanceOf(SplitbaseError);
    return { code: error.code ?? error.name, isEarly: !verifier };
  } finally {
    verifier?.dispose();
  }
}

const TOKEN_CODES = [
  ...['MALFORMED', 'ALGORITHM', 'UNSUPPORTED', 'SIGNATURE'].map((code) => `JWS_${code}`),
  ...['MALFORMED', 'TYPE', 'MISSING_CLAIM', 'ISSUER', 'AUDIENCE'].map((code) => `JWT_${code}`),
  ...['NOT_YET_VALID', 'EXPIRED', 'TOO_OLD'].map((code) => `JWT_${code}`),
];

test.each([
  ['a JWK Set', setWith, ['JWT_NO_KEY', 'JWT_SEVERAL_KEYS', 'JWT_BAD_KEY']],
  ['one JWK', jwkOf, ['RangeError']],
])('with %s', { timeout: 120_000 + 20 * SETTINGS.numRuns }, async (_, keysOf, keyCodes) => {
  const seen = new Set();
  const property = fc.asyncProperty(cases(keysOf), async (input) => {
    const [ours, theirs] = [ourVerdict(input), await joseVerdict(input)];
    expect(ours.result).toEqual(theirs.result);
    // A set with no usable key is refused before there is a token to find fault with.
    if (theirs.code && !ours.isEarly) expect(ours.code).toMatch(theirs.code);
    seen.add(ours.code ?? 'accepted');
  });
  await fc.assert(property, SETTINGS);
  // The generators reach every verdict.
  expect([...seen]).toEqual(expect.arrayContaining(['accepted', ...TOKEN_CODES, ...keyCodes]));
});
