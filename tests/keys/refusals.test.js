import { subtle } from 'node:crypto';
import { ED25519_TORSION_SUBGROUP } from '@noble/curves/ed25519.js';
import { describe, expect, test } from 'vitest';
import { SplitbaseError } from 'splitbase';
import { exportKey, importKey } from 'splitbase/keys.js';
import { newNodeKeyPair } from '../support/node-keys.js';
import { thrownBy } from '../support/outcome.js';
import { modPow, toBytes } from '../support/random.js';
import {
  algorithmOf,
  base64url,
  CURVES,
  der,
  derInteger,
  dsaAlgorithm,
  dsaKey,
  findDsaParameters,
  ECDSA_NAMES,
  pem,
  pkcs8,
  publicHalf,
  sec1,
  seededKey,
  spki,
  sshFiles,
} from './fixtures.js';
import { expectRefusal } from './refusal.js';

const { key, point, files, privateKey } = seededKey('p256', 'first');
const other = seededKey('p256', 'second');
const edwards = seededKey('ed25519', 'first');
const params = findDsaParameters(1024, 160);
const dsa = dsaKey(params, 7n);

describe('encrypted keys', () => {
  const locked = { cipher: 'aes-128-cbc', passphrase: 'correct horse' };

  test.each([
    ['pkcs8', 'pem'],
    ['pkcs8', 'der'],
    ['sec1', 'pem'],
  ])('%s as %s', (type, format) => {
    expectRefusal(privateKey.export({ type, format, ...locked }), 'KEY_ENCRYPTED', 'openssl pkey');
  });

  test('PKCS#12, and an Ethereum keystore', () => {
    expectRefusal(
      der(0x30, '020103', der(0x30, '06092a864886f70d010701')),
      'KEY_ENCRYPTED',
      'openssl pkcs12',
    );
    expectRefusal('{"version":3,"Crypto":{"ciphertext":"00"}}', 'KEY_ENCRYPTED', 'keystore');
  });
});

describe('other algorithms', () => {
  test.each([
    ['RSA', 'rsa', { modulusLength: 512 }, ['pkcs1', 'jwk']],
    ['RSA', 'rsa-pss', { modulusLength: 512 }, []],
    ['X448', 'x448', {}, ['jwk']],
    ['Ed448', 'ed448', {}, ['jwk']],
    ['Diffie-Hellman', 'dh', { group: 'modp14' }, []],
    ['P-192', 'ec', { namedCurve: 'prime192v1' }, []],
    ['P-224', 'ec', { namedCurve: 'secp224r1' }, []],
    ['Brainpool', 'ec', { namedCurve: 'brainpoolP256r1' }, []],
    ['another curve', 'ec', { namedCurve: 'secp192k1' }, []],
  ])('%s (%s)', async (name, type, options, moreTypes) => {
    for (const half of Object.values(await newNodeKeyPair(type, options))) {
      for (const type of [half.type === 'public' ? 'spki' : 'pkcs8', ...moreTypes]) {
        for (const format of type === 'jwk' ? ['jwk'] : ['pem', 'der']) {
          expectRefusal(half.export({ type, format }), 'KEY_UNSUPPORTED', name);
        }
      }
    }
  });

  test.each(['2b06010401da470f01', '2b6570'])('Ed25519 as an EC key on the curve %s', (oid) => {
    const algorithm = der(0x30, '06072a8648ce3d0201', der(0x06, oid));
    for (const file of [spki(algorithm, edwards.point), pkcs8(algorithm, sec1(key.secretKey))])
      expectRefusal(file, 'KEY_UNSUPPORTED', 'old encoding');
  });

  test('a JWK of another kind, whose members are not quoted back', () => {
    expectRefusal({ kty: 'oct', k: files.jwk.d }, 'KEY_UNSUPPORTED', 'HMAC');
    expectRefusal({ ...files.jwk, crv: files.jwk.d }, 'KEY_UNSUPPORTED', 'another curve');
    expectRefusal({ ...files.jwk, kty: files.jwk.d }, 'KEY_UNSUPPORTED', 'kty');
  });
});

describe('several different keys', () => {
  const sameY = { ...params, g: params.g ** 2n % params.p };

  test.each([
    ['two secret keys', files['pkcs8-pem'] + other.files['sec1-pem']],
    ["a secret key and another's public half", files['pkcs8-pem'] + other.files['spki-pem']],
    ['two algorithms', files['spki-pem'] + edwards.files['spki-pem']],
    ['a JWK Set', { keys: [files['jwk-public'], other.files['jwk-public']] }],
    ['a PEM and a JWK', files['pkcs8-pem'] + JSON.stringify(other.files.jwk)],
    [
      'one y in two DSA groups',
      dsa.files['spki-pem'] + pem('PUBLIC KEY', spki(dsaAlgorithm(sameY), derInteger(dsa.y))),
    ],
    [
      'two secret keys with no public halves',
      [7, 8].map((d) => pem('EC PRIVATE KEY', sec1(Uint8Array.of(d), { curve: 'p256' }))).join(''),
    ],
    ['two DSA secrets', dsa.files['pkcs8-pem'] + dsaKey(params, 8n).files['pkcs8-pem']],
    [
      'a JWK Set of an RSA and an EC key',
      { keys: [{ kty: 'RSA', n: 'AQAB' }, files['jwk-public']] },
    ],
    ['two SSH lines', sshFiles({ key, point }).public + sshFiles(edwards).public],
    ['thousands of blocks', files['spki-pem'].repeat(5000)],
  ])('%s', (_, source) => expectRefusal(source, 'KEY_AMBIGUOUS', 'only the one'));
});

describe('a public half that does not match', () => {
  test.each(ECDSA_NAMES)('%s', (curve) => {
    const [mine, theirs] = [seededKey(curve, 1), seededKey(curve, 2)];
    const { secretKey, publicKey } = mine.key;
    const negated = Uint8Array.of(publicKey[0] ^ 1, ...publicKey.slice(1));
    const sources = [
      sec1(secretKey, { curve, point: theirs.point }),
      sec1(secretKey, { curve, point: negated }),
      pkcs8(algorithmOf(curve), sec1(secretKey, { point: theirs.point })),
      pkcs8(
        algorithmOf(curve),
        sec1(secretKey, { point: mine.point }),
        der(0x81, '00', theirs.point),
      ),
      { ...theirs.files.jwk, d: mine.files.jwk.d },
    ];
    for (const source of sources) expectRefusal(source, 'KEY_MISMATCH', 'does not match');
  });

  test.each([files, edwards.files])('an imported key that is then changed: case %#', (own) => {
    const changes = [
      (imported) => (imported.publicKey[1] ^= 1),
      (imported) => (imported.secretKey = other.key.secretKey),
      (imported) => (imported.algorithm = 'secp256k1'),
    ];
    for (const change of changes) {
      const imported = importKey(own.jwk);
      change(imported);
      for (const format of ['jwk-public', 'spki-pem', 'jwk'])
        expect(() => exportKey(imported, format)).toThrow('does not match');
    }
    const imported = importKey(own.jwk);
    imported.secretKey[1] ^= 1;
    for (const format of ['jwk', 'pkcs8-pem'])
      expect(() => exportKey(imported, format)).toThrow('does not match');
    const half = importKey(own['jwk-public']);
    half.publicKey.fill(0);
    expect(() => exportKey(half, 'jwk')).toThrow('publicKey must be');
  });

  test('Ed25519 and DSA', () => {
    const theirs = seededKey('ed25519', 2);
    const sources = [
      { ...theirs.files.jwk, d: edwards.files.jwk.d },
      pkcs8(
        algorithmOf('ed25519'),
        der(0x04, edwards.key.secretKey),
        der(0x81, '00', theirs.point),
      ),
      der(0x30, ...[0n, params.p, params.q, params.g, dsa.y, 8n].map(derInteger)),
    ];
    for (const source of sources) expectRefusal(source, 'KEY_MISMATCH', 'does not match');
  });
});

describe('numbers that are no key', () => {
  test.each(ECDSA_NAMES)('%s', (curve) => {
    const { ORDER, BYTES } = CURVES[curve].noble.Point.Fn;
    for (const scalar of [
      '',
      '00',
      toBytes(ORDER, BYTES),
      toBytes(1n << BigInt(8 * BYTES), BYTES + 1),
    ]) {
      expectRefusal(sec1(scalar, { curve }), 'KEY_INVALID', 'secretKey must be');
    }
    const good = seededKey(curve, 1).point;
    const offCurve = good.with(-1, good.at(-1) ^ 2);
    const wrongParity = good.with(0, 7 - (good.at(-1) & 1));
    for (const bad of [
      offCurve,
      wrongParity,
      good.slice(0, -1),
      '00',
      '',
      new Uint8Array(good.length).with(0, 4),
    ]) {
      expectRefusal(spki(algorithmOf(curve), bad), 'KEY_INVALID', 'publicKey must be');
    }
  });

  test('a short d, with no point that could show it to be right', () => {
    const d = base64url(key.secretKey.slice(0, -1));
    expectRefusal({ kty: 'EC', crv: 'P-256', d }, 'KEY_INVALID', '32 bytes');
    expectRefusal({ ...files.jwk, d }, 'KEY_MISMATCH', 'does not match');
  });

  test('Ed25519', () => {
    const withY = (y) => spki(algorithmOf('ed25519'), toBytes(y, 32).reverse());
    const { ORDER } = CURVES.ed25519.noble.Point.Fp;
    // The identity, a point of order 4, no point at all, and a y that is not reduced.
    for (const y of [1n, 0n, 2n, ORDER + 3n]) expectRefusal(withY(y), 'KEY_INVALID', 'small order');
    for (const small of ED25519_TORSION_SUBGROUP)
      expectRefusal(spki(algorithmOf('ed25519'), small), 'KEY_INVALID', 'small order');
    const short = base64url(edwards.key.secretKey.slice(1));
    expectRefusal({ ...edwards.files.jwk, d: short }, 'KEY_INVALID', '32 bytes');
  });

  test('DSA', () => {
    const { p, q } = params;
    for (const x of [0n, q])
      expectRefusal(pkcs8(dsaAlgorithm(params), derInteger(x)), 'KEY_INVALID', 'secretKey');
    for (const y of [1n, p - 1n, p])
      expectRefusal(spki(dsaAlgorithm(params), derInteger(y)), 'KEY_INVALID', 'publicKey');
    for (const [name, value] of [
      ['p', p + 1n],
      ['p', (1n << 16384n) + 1n],
      ['q', q * 3n],
      ['g', 1n],
    ]) {
      const source = pkcs8(dsaAlgorithm({ ...params, [name]: value }), derInteger(7n));
      expectRefusal(source, 'KEY_INVALID', `${name} must`);
    }
  });

  test.each([
    [{ p: 23n, q: 11n, g: 4n }, 'p must have at least 1024 bits'],
    [findDsaParameters(1023, 160), 'p must have at least 1024 bits'],
    [findDsaParameters(1024, 159), 'q must have at least 160 bits'],
  ])('DSA that is too small: case %#', (small, words) => {
    const algorithm = dsaAlgorithm(small);
    for (const file of [pkcs8(algorithm, derInteger(1n)), spki(algorithm, derInteger(small.g))])
      expectRefusal(file, 'KEY_INVALID', words);
    const input = { algorithm: 'dsa', params: small, secretKey: toBytes(1n, 20) };
    expect(() => exportKey(input, 'pkcs8-pem')).toThrow(words);
  });

  test('a DSA secret key whose p is composite', () => {
    // g has order q modulo p squared too, so only the test of p can tell.
    const composite = {
      ...params,
      p: params.p ** 2n,
      g: modPow(params.g, params.p, params.p ** 2n),
    };
    expectRefusal(pkcs8(dsaAlgorithm(composite), derInteger(7n)), 'KEY_INVALID', 'p must be prime');
    const input = { algorithm: 'dsa', params: composite, secretKey: toBytes(7n, 20) };
    expect(() => exportKey(input, 'pkcs8-pem')).toThrow('p must be prime');
  });
});

describe('damaged files', () => {
  const text = files['pkcs8-pem'];
  const lines = text.split('\n');
  const json = JSON.stringify(files.jwk);

  test.each([
    ['nothing', '', 'empty'],
    ['no bytes', new Uint8Array(0), 'empty'],
    ['white space', '\ufeff \r\n', 'empty'],
    ['prose', 'This is no key!', 'not PEM, DER or JWK'],
    ['a path', './keys/signing.pem', "file's contents"],
    ['the first line alone', lines[0], 'no END line'],
    ['no first line', lines.slice(1).join('\n'), 'no BEGIN line'],
    ['a lost line', lines.toSpliced(2, 1).join('\n'), 'cut short'],
    ['a stray character', text.replace('MIG', 'MI*G'), 'not base64'],
    [
      'parameters alone',
      pem('EC PARAMETERS', der(0x06, CURVES.p256.oid)),
      'parameters, but no key',
    ],
    ['another kind of block', pem('SSL SESSION', point), 'no PEM block'],
    ['DER read as text', Buffer.from(files['pkcs8-der']).toString(), 'as bytes'],
    ['two DER keys', Buffer.concat([files['spki-der'], files['spki-der']]), 'more data'],
    [
      'an indefinite length',
      Uint8Array.of(0x30, 0x80, ...files['sec1-der'].slice(2), 0, 0),
      'damaged',
    ],
    ['no curve', sec1(key.secretKey), 'name its curve'],
    [
      'two curves',
      pkcs8(algorithmOf('p256'), sec1(key.secretKey, { curve: 'secp256k1' })),
      'two different',
    ],
    [
      'DSA with no parameters',
      spki(der(0x30, der(0x06, '2a8648ce380401')), derInteger(dsa.y)),
      'p, q and g',
    ],
    ['JSON cut short', json.slice(0, -9), 'not valid JSON'],
    ['JSON with a stray character', json.replace('"d":', '"d":x'), 'not valid JSON'],
    ...['2b6570', '2b656e'].flatMap((oid) => {
      const algorithm = der(0x30, der(0x06, oid), '0500');
      return [
        [`SPKI with parameters for ${oid}`, spki(algorithm, edwards.point), 'RFC 8410 forbids'],
        [
          `PKCS#8 with parameters for ${oid}`,
          pkcs8(algorithm, der(0x04, key.secretKey)),
          'RFC 8410 forbids',
        ],
      ];
    }),
    ['JSON with no kty', JSON.stringify({ ...files.jwk, kty: undefined }), 'has a kty'],
    ['an empty kty', { ...files.jwk, kty: '' }, 'no kty'],
    ['an empty set', { keys: [] }, 'no JWK'],
    ['no crv', { ...files.jwk, crv: undefined }, 'no crv'],
    ['the wrong kty', { ...files.jwk, kty: 'OKP' }, 'does not fit'],
    ['no y', { ...files['jwk-public'], y: undefined }, 'only one of x and y'],
    ['no numbers', { kty: 'EC', crv: 'P-256' }, 'neither x nor d'],
    ['a d that is a number', { ...files.jwk, d: 7 }, "JWK's d"],
  ])('%s', (_, source, words) => expectRefusal(source, 'KEY_MALFORMED', words));

  test('DER cut at any length', () => {
    for (const whole of [files['pkcs8-der'], files['spki-der'], edwards.files['pkcs8-der']]) {
      for (let length = 0; length < whole.length; length++) {
        expect(thrownBy(() => importKey(whole.slice(0, length))).code).toBe('KEY_MALFORMED');
      }
    }
  });
});

describe('arguments', () => {
  test('importKey takes a string, bytes or an object', async () => {
    const handle = await subtle.importKey(
      'jwk',
      files.jwk,
      { name: 'ECDSA', namedCurve: 'P-256' },
      true,
      ['sign'],
    );
    for (const source of [undefined, null, 7, 7n, new Uint16Array(4), Promise.resolve('')]) {
      expect(thrownBy(() => importKey(source))).toMatchObject({
        name: 'TypeError',
        message: expect.stringMatching(/^source must be/),
      });
    }
    for (const source of [privateKey, handle])
      expect(() => importKey(source)).toThrow(/export this key as PKCS#8 or SPKI/);
    for (const exported of [
      privateKey.export({ type: 'pkcs8', format: 'pem' }),
      await subtle.exportKey('pkcs8', handle),
    ])
      expect(importKey(exported)).toStrictEqual(key);
  });

  test('an object or a member that is too large is refused at once', () => {
    expectRefusal(Array(2 ** 19).fill(files.jwk), 'KEY_AMBIGUOUS', 'several');
    expectRefusal({ ...files.jwk, x: 'A'.repeat(2 ** 24) }, 'KEY_MALFORMED', "JWK's x");
  });

  test('a detached array is not an empty file', () => {
    const bytes = new Uint8Array(files['spki-der']);
    structuredClone(bytes, { transfer: [bytes.buffer] });
    expect(() => importKey(bytes)).toThrow(TypeError);
  });

  test('a file may be 1 MiB, and no more', () => {
    const full = files['pkcs8-pem'].padEnd(2 ** 20);
    expect(importKey(full)).toEqual(key);
    expect(importKey(Buffer.from(full))).toEqual(key);
    for (const source of [`${full} `, Buffer.from(`${full} `), new ArrayBuffer(2 ** 20 + 1)]) {
      expect(() => importKey(source)).toThrow(new RangeError('source must be at most 1 MiB'));
    }
  });

  test.each([
    [null, 'jwk', TypeError, 'key must be'],
    [key, undefined, TypeError, 'format must be'],
    [key, 'pem', RangeError, "'pkcs8-pem'"],
    [{ ...key, algorithm: 'P-256' }, 'jwk', RangeError, 'key.algorithm'],
    [{ algorithm: 'p256' }, 'jwk', RangeError, 'a secretKey or a publicKey'],
    [{ ...key, secretKey: '07' }, 'jwk', TypeError, 'key.secretKey'],
    [{ ...key, secretKey: new Uint8Array(32) }, 'jwk', RangeError, 'secretKey must be'],
    [{ ...key, algorithm: 'p384' }, 'jwk', RangeError, '48 bytes'],
    [{ ...key, publicKey: other.point }, 'spki-pem', SplitbaseError, 'does not match'],
    [{ ...edwards.key, secretKey: new Uint8Array(64) }, 'jwk', RangeError, 'first 32 bytes'],
    [publicHalf(key), 'pkcs8-pem', RangeError, 'must have a secretKey'],
    [edwards.key, 'sec1-pem', RangeError, 'use pkcs8'],
    [dsa.key, 'sec1-der', RangeError, 'use pkcs8'],
    [dsa.key, 'jwk', RangeError, 'use pkcs8 or spki'],
    [{ ...dsa.key, params: undefined }, 'spki-pem', TypeError, 'key.params'],
  ])('exportKey refuses case %#', (input, format, type, words) => {
    expect(() => exportKey(input, format)).toThrow(type);
    expect(() => exportKey(input, format)).toThrow(words);
  });
});
