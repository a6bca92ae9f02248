import { execFileSync } from 'node:child_process';
import { createHmac, sign, verify } from 'node:crypto';
import { CompactSign, compactVerify, jwtVerify } from 'jose';
import { describe, expect, test } from 'vitest';
import { signJws, verifyJws } from 'splitbase/adapters/jws.js';
import { importKey } from 'splitbase/keys.js';
import { p384 } from 'splitbase/nist.js';
import { base64url, curveKey, CURVES, publicHalf, seededKey } from '../keys/fixtures.js';
import { thrownBy } from '../support/outcome.js';
import { hex, seeded, toBytes, utf8 } from '../support/random.js';

const ALGORITHMS = [
  ['ES256', 'p256', 'sha256'],
  ['ES384', 'p384', 'sha384'],
  ['ES512', 'p521', 'sha512'],
  ['ES256K', 'secp256k1', 'sha256'],
  ['EdDSA', 'ed25519', null],
];

const signedPart = (header, payload = 'hello') =>
  `${base64url(JSON.stringify(header))}.${base64url(payload)}`;
const codeOf = (token, key) => thrownBy(() => verifyJws(token, key)).code;

function nobleToken({ algorithm, secretKey }, header, payload, options) {
  const signed = signedPart(header, payload);
  return `${signed}.${base64url(CURVES[algorithm].noble.sign(utf8(signed), secretKey, options))}`;
}

describe.each(ALGORITHMS)('%s', (alg, curve, hash) => {
  const { key, privateKey, files } = seededKey(curve, 'jws');
  const nodeKey = { key: privateKey, dsaEncoding: 'ieee-p1363' };
  const token = nobleToken(key, { alg });

  test("signs noble-curves' bytes, which node:crypto accepts", () => {
    for (const payload of [
      '',
      'héllo',
      `a${'🌱'.repeat(16_384)}`,
      seeded('payload').bytes(40_000),
    ]) {
      const signed = signJws(payload, importKey(files['pkcs8-pem']), { header: { kid: 'é' } });
      expect(signed).toBe(nobleToken(key, { alg, kid: 'é' }, payload));
      const dot = signed.lastIndexOf('.');
      expect(
        verify(
          hash,
          utf8(signed.slice(0, dot)),
          nodeKey,
          Buffer.from(signed.slice(dot + 1), 'base64url'),
        ),
      ).toBe(true);
    }
  });

  test("accepts node:crypto's tokens, of which half have a high s", () => {
    for (let i = 0; i < 16; i++) {
      const signed = signedPart({ alg }, `m${i}`);
      const theirs = `${signed}.${base64url(sign(hash, utf8(signed), nodeKey))}`;
      expect(verifyJws(theirs, importKey(files['spki-pem']))).toEqual({
        header: { alg },
        payload: utf8(`m${i}`),
      });
    }
  });

  // jose has no ES256K.
  if (alg !== 'ES256K') {
    test('jose accepts our JWT, and we accept its token', async () => {
      const jwt = signJws({ sub: 'a', aud: 'api' }, key, { header: { typ: 'JWT' } });
      const { payload } = await jwtVerify(jwt, files['jwk-public'], {
        audience: 'api',
        typ: 'JWT',
      });
      expect(payload).toEqual({ sub: 'a', aud: 'api' });
      await expect(compactVerify(jwt.replace('.eyJ', '.eyK'), files['jwk-public'])).rejects.toThrow(
        'signature verification failed',
      );
      const theirs = await new CompactSign(utf8('hello'))
        .setProtectedHeader({ alg })
        .sign(files.jwk);
      expect(verifyJws(theirs, publicHalf(key)).payload).toEqual(utf8('hello'));
      if (alg === 'EdDSA') expect(signJws('hello', key)).toBe(theirs);
    });
  }

  test('a change to any character is refused', () => {
    for (let i = 0; i < token.length; i++) {
      const altered = token.slice(0, i) + (token[i] === 'A' ? 'B' : 'A') + token.slice(i + 1);
      expect(codeOf(altered, key)).toMatch(/^JWS_/);
    }
  });

  test("another key's signature, or one of another length, is refused", () => {
    expect(codeOf(token, seededKey(curve, 'other').key)).toBe('JWS_SIGNATURE');
    for (const length of [0, 63, CURVES[curve].noble.lengths.signature, 200]) {
      expect(codeOf(`${signedPart({ alg })}.${base64url(new Uint8Array(length))}`, key)).toBe(
        'JWS_SIGNATURE',
      );
    }
  });

  test('the key fixes the algorithm, even when the signature is good', () => {
    const others = ALGORITHMS.map(([name]) => name).filter((name) => name !== alg);
    for (const other of [...others, 'none', 'HS256', alg.toLowerCase()]) {
      expect(codeOf(nobleToken(key, { alg: other }), key)).toBe('JWS_ALGORITHM');
      expect(() => signJws('', key, { header: { alg: other } })).toThrow(RangeError);
    }
    const keyed = signedPart({ alg: 'HS256' });
    const mac = createHmac('sha256', files['spki-pem']).update(keyed).digest('base64url');
    expect(codeOf(`${keyed}.${mac}`, key)).toBe('JWS_ALGORITHM');
    expect(codeOf(`${signedPart({ alg: 'none' })}.`, key)).toBe('JWS_ALGORITHM');
  });

  test("a key in the token's header is not used", () => {
    const other = seededKey(curve, 'other');
    expect(codeOf(nobleToken(other.key, { alg, jwk: other.files['jwk-public'] }), key)).toBe(
      'JWS_SIGNATURE',
    );
  });
});

test('a valid token with a high s is accepted: P-384, key 7', () => {
  const { key } = curveKey('p384');
  const { noble } = CURVES.p384;
  // `m0` is not of the form header.payload, so it goes to the curve, and then into a token.
  const bare = p384.sign(utf8('m0'), key.secretKey, { lowS: false });
  expect(hex(bare.slice(48))).toMatch(/^fc2de07b467ad06a/);
  expect(p384.verify(bare, utf8('m0'), key.publicKey, { lowS: false })).toBe(true);
  const signed = signedPart({ alg: 'ES384' }, 'm0');
  const { r, s } = noble.Signature.fromBytes(noble.sign(utf8(signed), key.secretKey));
  const high = new noble.Signature(r, noble.Point.Fn.ORDER - s);
  expect(high.hasHighS()).toBe(true);
  expect(verifyJws(`${signed}.${base64url(high.toBytes())}`, key).payload).toEqual(utf8('m0'));
});

describe('Ed25519', () => {
  const { key, files } = seededKey('ed25519', 'jws');

  test('has a second name', async () => {
    const theirs = await new CompactSign(utf8('hello'))
      .setProtectedHeader({ alg: 'Ed25519' })
      .sign(files.jwk);
    expect(signJws('hello', key, { header: { alg: 'Ed25519' } })).toBe(theirs);
    expect(signJws('hello', importKey({ ...files.jwk, alg: 'Ed25519' }))).toBe(theirs);
    expect(verifyJws(theirs, key).header).toEqual({ alg: 'Ed25519' });
  });

  test('refuses a key of small order, for which anyone can sign', () => {
    const identity = toBytes(1n, 32).reverse();
    const token = `${signedPart({ alg: 'EdDSA' })}.${base64url([...identity, ...new Uint8Array(32)])}`;
    expect(codeOf(token, { algorithm: 'ed25519', publicKey: identity })).toBe('JWS_SIGNATURE');
  });
});

describe('bad input', () => {
  const { key } = curveKey('p256');
  const token = signJws('hello', key);

  test('a token has one spelling', () => {
    const spareBits =
      token.slice(0, -1) + String.fromCharCode(token.charCodeAt(token.length - 1) + 1);
    for (const bad of [
      '',
      'a.b',
      `${token}.`,
      `${token}==`,
      `${token}\n`,
      `Bearer ${token}`,
      spareBits,
    ]) {
      expect(codeOf(bad, key)).toBe('JWS_MALFORMED');
    }
  });

  test('padding needs the option that the message names', () => {
    const pad = (part) => part + '='.repeat(-part.length & 3);
    const signed = signedPart({ alg: 'ES256', kid: 'ab' }).split('.').map(pad).join('.');
    const padded = `${signed}.${pad(base64url(CURVES.p256.noble.sign(utf8(signed), key.secretKey)))}`;
    expect(padded).toMatch(/=\..*=\..*=$/);
    expect(thrownBy(() => verifyJws(padded, key))).toMatchObject({
      code: 'JWS_MALFORMED',
      message: expect.stringContaining('{ allowPadding: true }'),
    });
    const lenient = (text) => verifyJws(text, key, { allowPadding: true });
    for (const good of [padded, token]) expect(lenient(good).payload).toEqual(utf8('hello'));
    expect(thrownBy(() => lenient(padded.replaceAll('=', ''))).code).toBe('JWS_SIGNATURE');
    for (const bad of [`${padded}=`, padded.slice(0, -1), `${padded}\n`])
      expect(thrownBy(() => lenient(bad)).code).toBe('JWS_MALFORMED');
  });

  test('a payload may be 32 MiB, and no more', () => {
    const payload = Buffer.alloc(2 ** 25, seeded('large').bytes(1001));
    const large = signJws(payload, key);
    expect(large.split('.')[1] === payload.toString('base64url')).toBe(true);
    expect(payload.equals(verifyJws(large, key).payload)).toBe(true);
    for (const tooLong of [
      new Uint8Array(2 ** 28 + 3002),
      'A'.repeat(2 ** 28 + 3002),
      'é'.repeat(2 ** 24 + 1),
    ])
      expect(() => signJws(tooLong, key)).toThrow(new RangeError('payload must be at most 32 MiB'));
    expect(codeOf('A'.repeat(2 ** 28), key)).toBe('JWS_TOO_LARGE');
  });

  test('the largest payload fits a heap of 256 MiB, though every digit is _', () => {
    const program = `
      import { signJws, verifyJws } from 'splitbase/adapters/jws.js';
      import { p256 } from 'splitbase/nist.js';
      const key = { algorithm: 'p256', ...p256.keygen() };
      const { payload } = verifyJws(signJws(Buffer.alloc(2 ** 25, 0xff), key), key);
      process.stdout.write(String(payload.length));`;
    const flags = ['--max-old-space-size=256', '--input-type=module', '-e', program];
    expect(String(execFileSync(process.execPath, flags))).toBe(`${2 ** 25}`);
  });

  test('a header may be 1 MiB, and no more', () => {
    const header = { alg: 'ES256', kid: 'a'.repeat(2 ** 20) };
    expect(() => signJws('', key, { header })).toThrow('header must be at most 1 MiB');
    expect(codeOf(nobleToken(key, header), key)).toBe('JWS_TOO_LARGE');
  });

  test('a detached array is not an empty payload', () => {
    const payload = utf8('hello');
    structuredClone(payload, { transfer: [payload.buffer] });
    expect(() => signJws(payload, key)).toThrow(TypeError);
  });

  test('a header is an object with an alg, and needs no extension', () => {
    for (const header of [null, 'ES256', [], {}, { alg: ['ES256'] }]) {
      expect(codeOf(nobleToken(key, header), key)).toBe('JWS_MALFORMED');
    }
    for (const extension of [{ crit: ['exp'], exp: 1 }, { crit: [] }, { b64: false }]) {
      expect(codeOf(nobleToken(key, { alg: 'ES256', ...extension }), key)).toBe('JWS_UNSUPPORTED');
    }
  });

  test('the payload that comes back owns its buffer', () => {
    expect(verifyJws(token, key).payload.buffer.byteLength).toBe(5);
  });

  test("a part's last digit is accepted only as Buffer writes it", () => {
    for (const start of ['', 'A', 'AA', 'AAA']) {
      for (let code = 0; code < 128; code++) {
        const part = start + String.fromCharCode(code);
        const isCanonical = Buffer.from(part, 'base64url').toString('base64url') === part;
        const altered = token.replace(/\..*\./, () => `.${part}.`);
        expect(codeOf(altered, key), part).toBe(isCanonical ? 'JWS_SIGNATURE' : 'JWS_MALFORMED');
      }
    }
  });

  test.each([
    [() => signJws(undefined, key), TypeError, 'payload'],
    [() => signJws(new ArrayBuffer(1), key), TypeError, 'payload'],
    [() => signJws('', key.secretKey), TypeError, 'key.algorithm'],
    [() => signJws('', publicHalf(key)), TypeError, 'key.secretKey'],
    [() => signJws('', { ...key, algorithm: 'dsa' }), RangeError, 'key.algorithm'],
    [() => signJws('', key, { header: { b64: false } }), RangeError, 'b64'],
    [
      () => signJws('', { algorithm: 'ed25519', secretKey: new Uint8Array(64) }),
      RangeError,
      'first 32 bytes',
    ],
    [() => verifyJws(token, key, { allowPadding: 1 }), TypeError, 'allowPadding'],
    [() => verifyJws(utf8(token), key), TypeError, 'token'],
    [() => verifyJws(token, 'a PEM'), TypeError, 'key'],
    [() => verifyJws(token, { ...key, publicKey: key.secretKey }), RangeError, 'key.publicKey'],
  ])('a wrong argument is named: case %#', (call, type, name) => {
    expect(call).toThrow(type);
    expect(call).toThrow(name);
  });
});
