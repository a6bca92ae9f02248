// A JWK's name and restrictions stay with its key.
import { subtle } from 'node:crypto';
import { expect, test } from 'vitest';
import { signJws, verifyJws } from 'splitbase/adapters/jws.js';
import { createJwtSigner, createJwtVerifier } from 'splitbase/adapters/jwt.js';
import { exportKey, importKey } from 'splitbase/keys.js';
import { seededKey } from './fixtures.js';
import { expectRefusal } from './refusal.js';

const { key, files } = seededKey('p256', 'metadata');
const metadata = { kid: 'clé\u200d•', alg: 'ES256', use: 'sig', key_ops: ['sign'] };
const jwk = { ...files.jwk, ...metadata };

test('through import, copying and export', () => {
  for (const source of [jwk, JSON.stringify(jwk), Buffer.from(JSON.stringify(jwk))]) {
    const imported = importKey(source);
    for (const copy of [imported, { ...imported }, structuredClone(imported)]) {
      expect(copy).toEqual({ ...key, metadata });
      expect(exportKey(copy, 'jwk')).toStrictEqual(jwk);
    }
  }
});

test('as copies, which a later change to the JWK does not reach', () => {
  const source = structuredClone(jwk);
  const imported = importKey(source);
  source.key_ops.push('deriveBits');
  exportKey(imported, 'jwk').key_ops.pop();
  expect(imported.metadata).toEqual(metadata);
});

test("the public half gets the operations of WebCrypto's public half", async () => {
  const algorithm = { name: 'ECDSA', namedCurve: 'P-256' };
  const published = exportKey(importKey(jwk), 'jwk-public');
  expect(published).toStrictEqual({ ...files['jwk-public'], ...metadata, key_ops: ['verify'] });
  expect((await subtle.importKey('jwk', published, algorithm, true, ['verify'])).type).toBe(
    'public',
  );
  const publicOps = (source) => exportKey(importKey(source), 'jwk-public').key_ops;
  expect(publicOps({ ...jwk, key_ops: ['sign', 'verify'] })).toEqual(['verify']);
  expect(publicOps({ ...jwk, key_ops: ['deriveBits'] })).toEqual(['deriveBits']);
  expect(publicOps({ ...jwk, d: undefined })).toEqual(['sign']);
});

test('a restriction on any copy of the key binds it', () => {
  const half = { ...files['jwk-public'], use: 'enc', key_ops: ['encrypt'] };
  expect(importKey([files.jwk, half]).metadata).toEqual({ use: 'enc' });
  expect(importKey([files['jwk-public'], half]).metadata).toEqual({
    use: 'enc',
    key_ops: ['encrypt'],
  });
  expectRefusal([jwk, half], 'KEY_AMBIGUOUS', 'differ in their use');
});

test('null is no restriction, a numbered kid is text, and a malformed restriction is refused', () => {
  expect(importKey({ ...files.jwk, alg: null, use: null })).toStrictEqual(key);
  expect(importKey({ ...files.jwk, kid: 7 }).metadata).toEqual({ kid: '7' });
  for (const members of [{ use: ['enc'] }, { key_ops: 'deriveBits' }, { key_ops: [1] }])
    expectRefusal({ ...files.jwk, ...members }, 'KEY_INVALID', `${Object.keys(members)} must be`);
  expect(() => exportKey({ ...key, metadata: { keyOps: [] } }, 'jwk')).toThrow('no keyOps');
});

test.each(['é', '中', '一'])('a kid of %s is not garbled by another encoding', (kid) => {
  const text = JSON.stringify({ ...files.jwk, kid });
  const utf16 = () => Buffer.from(`\ufeff${text}`, 'utf16le');
  for (const file of [
    utf16(),
    utf16().swap16(),
    ...(kid === 'é' ? [Buffer.from(text, 'latin1')] : []),
  ])
    expectRefusal(file, 'KEY_MALFORMED', 'UTF-8');
});

test.each(['kid', 'use', 'passphrase', 'privateKey'])("a key's own %s is not ignored", (name) => {
  const token = signJws('hello', key);
  for (const use of [
    (given) => exportKey(given, 'jwk'),
    (given) => exportKey(given, 'pkcs8-pem'),
    (given) => signJws('hello', given),
    (given) => verifyJws(token, given),
    createJwtSigner,
    createJwtVerifier,
  ])
    expect(() => use({ ...key, [name]: 'enc' })).toThrow(`key must have no ${name}, only`);
});
