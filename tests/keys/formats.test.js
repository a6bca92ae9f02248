import { verify } from 'node:crypto';
import { runInNewContext } from 'node:vm';
import { describe, expect, test } from 'vitest';
import { dsa } from 'splitbase/dsa.js';
import { exportKey, importKey } from 'splitbase/keys.js';
import { bitsOf, modPow, seeded, toBytes, utf8 } from '../support/random.js';
import {
  algorithmOf,
  base64url,
  curveKey,
  CURVES,
  der,
  derInteger,
  dsaAlgorithm,
  dsaKey,
  findDsaParameters,
  ECDSA_NAMES,
  keyIn,
  pem,
  pkcs8,
  publicHalf,
  sec1,
  seededKey,
  spki,
} from './fixtures.js';

function expectSameAsNode({ key, files }) {
  for (const [format, file] of Object.entries(files)) {
    expect(importKey(file), format).toStrictEqual(keyIn(format, key));
    expect(exportKey(key, format), format).toEqual(file);
    expect(exportKey(keyIn(format, key), format), format).toEqual(file);
    expect(exportKey({ ...key, publicKey: undefined }, format), format).toEqual(file);
  }
}

describe.each(Object.keys(CURVES))('%s', (name) => {
  test('every format is read and written as node:crypto does', () => {
    for (let seed = 0; seed < 12; seed++) expectSameAsNode(seededKey(name, seed));
  });

  test('so are the smallest and largest keys', () => {
    const n = CURVES[name].noble.Point.Fn.ORDER;
    for (const secret of [1n, 7n, 0x80n, n - 1n]) expectSameAsNode(curveKey(name, secret));
  });

  test("WebCrypto's and hand-written JWKs", () => {
    const { key, files } = seededKey(name, 'jwk');
    const { kty, crv, d } = files.jwk;
    const standard = Object.fromEntries(
      ['x', 'y', 'd']
        .filter((member) => files.jwk[member])
        .map((member) => [member, Buffer.from(files.jwk[member], 'base64url').toString('base64')]),
    );
    expect(importKey({ ...files.jwk, ext: true })).toEqual(key);
    expect(importKey({ kty, crv, ...standard })).toEqual(key);
    expect(importKey({ kty, crv, d })).toEqual(key);
    expect(importKey({ ...files.jwk, d: null })).toEqual(publicHalf(key));
    expect(importKey({ keys: [files.jwk] })).toEqual(key);
    expect(importKey([files['jwk-public'], files.jwk])).toEqual(key);
  });
});

describe.each(ECDSA_NAMES)('%s, as other programs write it', (curve) => {
  const { key, point, files } = curveKey(curve);
  const algorithm = algorithmOf(curve);
  const hybrid = Uint8Array.of(6 + (point.at(-1) & 1), ...point.slice(1));

  test.each([
    ['compressed', key.publicKey],
    ['uncompressed', point],
    ['hybrid', hybrid],
  ])('a %s point', (_, form) => {
    expect(importKey(spki(algorithm, form))).toEqual(publicHalf(key));
    expect(importKey(sec1(key.secretKey, { curve, point: form }))).toEqual(key);
    expect(exportKey({ algorithm: curve, publicKey: form }, 'spki-pem')).toBe(files['spki-pem']);
  });

  test('no public half, or one in each place that PKCS#8 has for it', () => {
    expect(importKey(sec1(key.secretKey, { curve }))).toEqual(key);
    expect(importKey(pkcs8(algorithm, sec1(key.secretKey)))).toEqual(key);
    const both = pkcs8(algorithm, sec1(key.secretKey, { curve, point }), der(0x81, '00', point));
    expect(importKey(both)).toEqual(key);
  });

  test('a secret with its leading zeros dropped, or with a sign byte', () => {
    for (const scalar of [
      Uint8Array.of(7),
      key.secretKey.slice(1),
      Uint8Array.of(0, ...key.secretKey),
    ]) {
      expect(importKey(sec1(scalar, { curve, point }))).toEqual(key);
      expect(importKey(pkcs8(algorithm, sec1(scalar)))).toEqual(key);
      expect(importKey({ ...files.jwk, d: base64url(scalar) })).toEqual(key);
    }
  });

  test.each(['x', 'y'])('a JWK whose %s lost its leading zero', (member) => {
    const { Point } = CURVES[curve].noble;
    let [secret, multiple] = [1n, Point.BASE];
    while (multiple[member] >> BigInt(8 * Point.Fp.BYTES - 8)) {
      [secret, multiple] = [secret + 1n, multiple.add(Point.BASE)];
    }
    const found = curveKey(curve, secret);
    const short = base64url(Buffer.from(found.files.jwk[member], 'base64url').subarray(1));
    expect(importKey({ ...found.files['jwk-public'], [member]: short })).toEqual(
      publicHalf(found.key),
    );
    expectSameAsNode(found);
  });
});

test('secp256k1 under its earlier JWK name', () => {
  const { key, files } = curveKey('secp256k1');
  expect(importKey({ ...files.jwk, crv: 'P-256K' })).toEqual(key);
});

test('Ed25519 in version 2 of PKCS#8, with attributes and either tagging of its public half', () => {
  const { key } = seededKey('ed25519', 2);
  const start = [algorithmOf('ed25519'), der(0x04, key.secretKey)];
  const implicit = der(0x81, '00', key.publicKey);
  expect(importKey(pkcs8(...start, implicit))).toEqual(key);
  expect(importKey(pkcs8(...start, der(0xa0), implicit))).toEqual(key);
  expect(importKey(pkcs8(...start, der(0xa1, der(0x03, '00', key.publicKey))))).toEqual(key);
});

test('a length written in more bytes than it needs', () => {
  const { key, files } = curveKey('p256');
  const [, length, ...content] = files['sec1-der'];
  expect(importKey(Uint8Array.of(0x30, 0x82, 0, length, ...content))).toEqual(key);
});

describe.each([
  [1024, 160],
  [2048, 256],
])('DSA %i/%i', (pBits, qBits) => {
  const params = findDsaParameters(pBits, qBits);
  const { p, q, g } = params;

  test('PKCS#8 and SPKI are read and written as node:crypto does', () => {
    for (const x of [1n, 0x80n, seeded('x').below(q), q - 1n]) expectSameAsNode(dsaKey(params, x));
  });

  test('a public key with a leading zero keeps its width', () => {
    let [x, y] = [1n, g];
    while (bitsOf(y) > pBits - 9) [x, y] = [x + 1n, (y * g) % p];
    expectSameAsNode(dsaKey(params, x));
  });

  test("OpenSSL's own form, and version 2 of PKCS#8", () => {
    const { key, y } = dsaKey(params, 7n);
    const traditional = der(0x30, ...[0n, p, q, g, y, 7n].map(derInteger));
    expect(importKey(pem('DSA PRIVATE KEY', traditional))).toEqual(key);
    const both = pkcs8(dsaAlgorithm(params), derInteger(7n), der(0x81, '00', derInteger(y)));
    expect(importKey(both)).toEqual(key);
  });

  test('an imported key signs', () => {
    const { privateKey, files } = dsaKey(params, 7n);
    const key = importKey(files['pkcs8-pem']);
    const signature = dsa(key.params).sign(utf8('m'), key.secretKey, { format: 'der' });
    expect(key.publicKey).toEqual(toBytes(modPow(g, 7n, p), pBits / 8));
    expect(verify('sha256', utf8('m'), privateKey, signature)).toBe(true);
  });
});

describe('bytes', () => {
  const { key, files } = curveKey('p256');

  test.each(['pkcs8-der', 'pkcs8-pem'])('%s in every kind of array', (format) => {
    const bytes = new Uint8Array(Buffer.from(files[format]));
    const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
    shared.set(bytes);
    const foreign = runInNewContext('Uint8Array.from(list)', { list: [...bytes] });
    const inside = Uint8Array.of(1, ...bytes, 2).subarray(1, -1);
    for (const source of [
      Buffer.from(bytes),
      bytes.buffer,
      shared,
      foreign,
      foreign.buffer,
      inside,
    ]) {
      expect(importKey(source)).toStrictEqual(key);
    }
  });

  test('the file is left as it was, and the key does not share its memory', () => {
    const file = Buffer.from(files['sec1-der']);
    const imported = importKey(file);
    expect(new Uint8Array(file)).toEqual(files['sec1-der']);
    file.fill(0);
    expect(imported).toEqual(key);
    expect(imported.secretKey.buffer.byteLength).toBe(32);
  });
});
