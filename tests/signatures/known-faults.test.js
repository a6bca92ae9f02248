// Kinds of fault that other signers have shipped. The values are noble-curves', for the secret key 7.
import { runInNewContext } from 'node:vm';
import { modp2048 } from 'splitbase/modp.js';
import { p256, p384, p521 } from 'splitbase/nist.js';
import { secp256k1 } from 'splitbase/secp256k1.js';
import { createTable } from 'splitbase/tables.js';
import { describe, expect, test } from 'vitest';
import { watchModules } from '../support/modules.js';
import { fromHex, hex, modPow, toBytes, utf8 } from '../support/random.js';
import { CURVES, SCHEMES } from '../support/schemes.js';

const modules = watchModules();
const seven = ({ lengths }) => toBytes(7n, lengths.secretKey);
const AUX = new Uint8Array(32);

describe.each(SCHEMES)('$name', ({ name, ours, noble }) => {
  const extra = name === 'schnorr' ? AUX : undefined;
  const message = utf8('message');
  const expected = noble.sign(message, seven(ours), extra);

  test('results and signers outlive memory growth', () => {
    const publicKey = ours.getPublicKey(seven(ours));
    const signer = ours.createSigner(seven(ours));
    const before = modules.totalBytes();
    // Another test may have freed enough memory for the first few.
    const tables = [];
    while (modules.totalBytes() === before && tables.length < 8)
      tables.push(createTable(ours, { method: { name: 'comb', w: 14 }, constantTime: false }));
    expect(modules.totalBytes()).toBeGreaterThan(before);
    expect(publicKey).toEqual(noble.getPublicKey(seven(ours)));
    expect(publicKey.buffer.byteLength).toBe(publicKey.length);
    expect(signer.sign(message, extra)).toEqual(expected);
    for (const table of tables) expect(table.multiply(1n).equals(ours.Point.BASE)).toBe(true);
  });

  test.each([
    ['another realm', (bytes) => runInNewContext('Uint8Array').from(bytes)],
    ['a Buffer', (bytes) => Buffer.from(bytes)],
    ['a subarray', (bytes) => new Uint8Array([9, 9, 9, ...bytes, 9]).subarray(3, -1)],
    [
      'shared memory',
      (bytes) => Object.assign(new Uint8Array(new SharedArrayBuffer(bytes.length)), bytes),
    ],
  ])('takes bytes from %s, and leaves them alone', (_, wrap) => {
    const [key, text] = [wrap(seven(ours)), wrap(message)];
    const publicKey = ours.getPublicKey(key);
    expect(publicKey).toEqual(noble.getPublicKey(seven(ours)));
    expect(ours.sign(text, key, extra)).toEqual(expected);
    expect(ours.createSigner(key).signBatch([text], extra)).toEqual([expected]);
    expect(ours.verify(wrap(expected), text, wrap(publicKey))).toBe(true);
    expect([hex(key), hex(text)]).toEqual([hex(seven(ours)), hex(message)]);
  });

  test('a long message streams through fixed memory', () => {
    const long = new Uint8Array(3 * 2 ** 20 + 1).fill(1);
    const publicKey = ours.getPublicKey(seven(ours));
    const before = modules.totalBytes();
    const signature = ours.sign(long, seven(ours), extra);
    expect(signature).toEqual(noble.sign(long, seven(ours), extra));
    expect(ours.verify(signature, long, publicKey)).toBe(true);
    expect(modules.totalBytes()).toBe(before);
  });
});

test('a short r keeps its width in compact form and loses it in DER', () => {
  expect(hex(p256.sign(utf8('m141'), seven(p256)))).toMatch(/^0041f266d55d10be.{112}$/);
  const der = p256.sign(utf8('m141'), seven(p256), { format: 'der' });
  expect(hex(der)).toMatch(/^3043021f41f266.{124}$/);
});

test.each(CURVES)('$name refuses loose DER', ({ ours }) => {
  const publicKey = ours.getPublicKey(seven(ours));
  for (const der of [
    '300702020001020101',
    '308106020101020101',
    '300602010102010100',
    '3006020180020101',
    '30800201010201010000',
    '30050200020101',
    '3106020101020101',
    '3006030101020101',
    '300702810101020101',
    '3003020101',
    '',
  ]) {
    expect(() => ours.Signature.fromHex(der, 'der'), der).toThrow(RangeError);
    expect(ours.verify(fromHex(der), utf8('m0'), publicKey, { format: 'der' })).toBe(false);
  }
  expect(ours.Signature.fromHex('3006020101020101', 'der')).toMatchObject({ r: 1n, s: 1n });
});

test('a high s is made only with lowS: false, and refused only with lowS: true', () => {
  const signature = p384.sign(utf8('m0'), seven(p384), { lowS: false });
  expect(hex(signature.subarray(48))).toMatch(/^fc2de07b467ad06a/);
  const publicKey = p384.getPublicKey(seven(p384));
  expect(p384.verify(signature, utf8('m0'), publicKey)).toBe(true);
  expect(p384.verify(signature, utf8('m0'), publicKey, { lowS: true })).toBe(false);
});

test('521 bits take 66 bytes', () => {
  expect(hex(p521.sign(utf8('m0'), seven(p521)))).toMatch(/^01852af2.{124}0000cf96.{124}$/);
  const der = p521.sign(utf8('m0'), seven(p521), { format: 'der' });
  expect(hex(der)).toMatch(/^308187024201.{264}$/);
  expect(() => p521.getPublicKey(toBytes(7n, 65))).toThrow('secretKey must be 66 bytes, got 65');
});

test('a digest above n is reduced before it seeds the nonce', () => {
  for (const digest of [5n, secp256k1.Point.Fn.ORDER + 5n]) {
    const signature = secp256k1.sign(toBytes(digest, 32), seven(secp256k1), { prehash: false });
    expect(hex(signature)).toMatch(/^f8ef17ff40bd09f1/);
  }
});

test('a power keeps its leading zero byte', () => {
  const expected = toBytes(modPow(2n, 2477n, modp2048.p), 256);
  expect(hex(expected)).toMatch(/^003c7a9005f71a65.*3f812075$/);
  expect(modp2048.powBytes(2n, 2477n)).toEqual(expected);
  expect(createTable(modp2048, { scalarBits: 12 }).powBytes(2477n)).toEqual(expected);
  expect(modp2048.toBytes(modp2048.pow(2n, 2477n))).toEqual(expected);
});
