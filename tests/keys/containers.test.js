// Keys inside certificates, OpenSSH's files, and files that spell out their curve.
import { createPublicKey, generateKeyPairSync, X509Certificate } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { exportKey, importKey } from 'splitbase/keys.js';
import { newNodeKeyPair } from '../support/node-keys.js';
import {
  certificateOf,
  curveKey,
  CURVES,
  der,
  dsaKey,
  findDsaParameters,
  ECDSA_NAMES,
  explicitAlgorithm,
  pem,
  publicHalf,
  seededKey,
  spki,
  sshFiles,
} from './fixtures.js';
import { expectRefusal } from './refusal.js';

const FIXTURES = [
  ...Object.keys(CURVES).map((name) => seededKey(name, 'containers')),
  dsaKey(findDsaParameters(1024, 160), 7n),
].map((fixture) => [fixture.key.algorithm, fixture]);
const mine = seededKey('p256', 'mine');
const theirs = seededKey('ed25519', 'theirs');

describe('a certificate', () => {
  const pemOf = (spkiDer) => pem('CERTIFICATE', certificateOf(spkiDer));
  const rsa = generateKeyPairSync('rsa', { modulusLength: 512 }).publicKey;
  const [own, other] = [mine, theirs].map(({ files }) => pemOf(files['spki-der']));
  const ofRsa = pemOf(rsa.export({ type: 'spki', format: 'der' }));

  test.each(FIXTURES)('for %s gives the key that node:crypto finds', (_, { key, files }) => {
    // Version 3, and version 1 with the serial number 0, which starts as a request does.
    for (const bytes of [undefined, '020100'].map((start) =>
      certificateOf(files['spki-der'], start),
    )) {
      const found = new X509Certificate(bytes).publicKey.export({ type: 'spki', format: 'pem' });
      const trusted = pem('TRUSTED CERTIFICATE', [...bytes, ...der(0x30)]);
      for (const source of [
        bytes,
        pem('CERTIFICATE', bytes),
        pem('X509 CERTIFICATE', bytes),
        trusted,
      ]) {
        expect(importKey(source)).toStrictEqual(publicHalf(key));
        expect(exportKey(importKey(source), 'spki-pem')).toBe(found);
      }
    }
  });

  test("in a secret key's chain need not be that key's, as long as one is", () => {
    const { files, key } = mine;
    for (const file of [files['pkcs8-pem'], sshFiles(mine).secret]) {
      expect(importKey(own + other + file)).toEqual(key);
      expect(importKey(`${file}\n${ofRsa}${own}`)).toEqual(key);
      for (const chain of [other, ofRsa])
        expectRefusal(file + chain, 'KEY_AMBIGUOUS', 'only the one');
    }
    expect(importKey(files['spki-pem'] + own)).toEqual(publicHalf(key));
    expectRefusal(files['spki-pem'] + own + other, 'KEY_AMBIGUOUS', 'only the one');
  });

  test('does not stand in for a key that is damaged or encrypted', () => {
    const text = mine.files['pkcs8-pem'];
    expectRefusal(other + text.replace(/.*\n/, ''), 'KEY_MALFORMED', 'no BEGIN line');
    expectRefusal(other + text.slice(0, 100), 'KEY_MALFORMED', 'no END line');
    expectRefusal(other + JSON.stringify(mine.files.jwk).slice(0, -9), 'KEY_AMBIGUOUS', 'several');
    expectRefusal(other + text.replaceAll('PRIVATE', 'ENCRYPTED PRIVATE'), 'KEY_ENCRYPTED', 'pkey');
  });

  test('in a chain is not guessed at', () => {
    for (const chain of [own + other, own + ofRsa, ofRsa + own])
      expectRefusal(chain, 'KEY_AMBIGUOUS', 'openssl x509');
    expect(importKey(own + own)).toEqual(publicHalf(mine.key));
    expectRefusal(ofRsa + ofRsa, 'KEY_UNSUPPORTED', 'RSA');
  });

  test('cut at any length is refused', () => {
    const whole = certificateOf(mine.files['spki-der']);
    for (let length = 0; length < whole.length; length++)
      expect(() => importKey(whole.slice(0, length))).toThrow('cannot be read');
  });
});

describe('OpenSSH', () => {
  test.each(FIXTURES.filter(([name]) => name !== 'secp256k1'))('%s', (_, fixture) => {
    const files = sshFiles(fixture);
    expect(importKey(files.secret)).toStrictEqual(fixture.key);
    expect(importKey(files.secret + files.public)).toStrictEqual(fixture.key);
    for (const start of ['', 'example.com ', 'no-pty,command="echo #1" '])
      expect(importKey(start + files.public)).toStrictEqual(publicHalf(fixture.key));
  });

  test('a secret that is shorter than its curve, or has a sign byte', () => {
    for (const secret of [7n, 2n ** 255n]) {
      const fixture = curveKey('p256', secret);
      expect(importKey(sshFiles(fixture).secret)).toEqual(fixture.key);
    }
  });

  test("another's secret, or another's public half after the seed", () => {
    const { secretKey, publicKey } = theirs.key;
    const stranger = seededKey('ed25519', 'stranger').key;
    for (const file of [
      sshFiles(mine, { secret: secretKey }),
      sshFiles(theirs, { secret: [...stranger.secretKey, ...publicKey] }),
      sshFiles(theirs, { secret: [...secretKey, ...stranger.publicKey] }),
    ])
      expectRefusal(file.secret, 'KEY_MISMATCH', 'does not match');
  });

  test('a damaged file', () => {
    const { bytes, public: line } = sshFiles(theirs);
    const label = 'OPENSSH PRIVATE KEY';
    expectRefusal(sshFiles(theirs, { check: '00000000' }).secret, 'KEY_MALFORMED', 'damaged');
    expectRefusal(pem(label, [...bytes, 0]), 'KEY_MALFORMED', 'damaged');
    expectRefusal(line.slice(0, 60), 'KEY_MALFORMED', 'cut short');
    for (let length = 15; length < bytes.length; length++)
      expectRefusal(pem(label, bytes.subarray(0, length)), 'KEY_MALFORMED', 'cut short');
  });
});

describe.each(ECDSA_NAMES)('%s with explicit parameters', (curve) => {
  const { key, point } = seededKey(curve, 'explicit');
  const { Point } = CURVES[curve].noble;

  test('as node:crypto writes them', async () => {
    const options = { namedCurve: CURVES[curve].crv, paramEncoding: 'explicit' };
    const { privateKey, publicKey } = await newNodeKeyPair('ec', options);
    const expected = importKey(privateKey.export({ format: 'jwk' }));
    for (const type of ['sec1', 'pkcs8'])
      expect(importKey(privateKey.export({ type, format: 'pem' }))).toStrictEqual(expected);
    const file = publicKey.export({ type: 'spki', format: 'der' });
    expect(importKey(file)).toStrictEqual(publicHalf(expected));
    expect(importKey(certificateOf(file))).toStrictEqual(publicHalf(expected));
  });

  test('with a compressed generator, or no cofactor', () => {
    for (const changes of [{}, { G: Point.BASE.toBytes(true) }, { h: undefined }]) {
      const file = spki(explicitAlgorithm(curve, changes), point);
      expect(createPublicKey({ key: file, format: 'der', type: 'spki' }).type).toBe('public');
      expect(importKey(file)).toEqual(publicHalf(key));
    }
  });

  test('of which any one differs', () => {
    const constants = Point.CURVE();
    for (const changes of [
      ...['p', 'a', 'b', 'n', 'h'].map((name) => ({ [name]: constants[name] + 2n })),
      { G: point },
      { G: Point.BASE.negate().toBytes(true) },
      { G: Point.BASE.negate().toBytes(false) },
      { p: 1n << 8000n },
      { field: '2a8648ce3d0102' },
    ])
      expectRefusal(spki(explicitAlgorithm(curve, changes), point), 'KEY_UNSUPPORTED', 'explicit');
  });
});
