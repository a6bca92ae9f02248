// A hardened scheme gives the bytes of the plain one. blinding.slow.test.js checks that it blinds.
import { harden } from 'splitbase';
import { dsa } from 'splitbase/dsa.js';
import { createTable } from 'splitbase/tables.js';
import { describe, expect, test, vi } from 'vitest';
import { referenceSign } from '../support/dsa.js';
import { dsaParameters, edgeScalars } from '../support/groups.js';
import { CONSTANT_TIME_METHODS } from '../support/methods.js';
import { modPow, seeded, toBigint, toBytes } from '../support/random.js';
import { CURVES, GROUPS, SCHEMES } from '../support/schemes.js';

const random = seeded('harden');
const messages = Array.from({ length: 30 }, (_, i) => random.bytes(i));
const parameters = dsaParameters('1024/160');
const DSA = {
  name: 'dsa',
  ours: dsa(parameters),
  noble: {
    getPublicKey: (key) => toBytes(modPow(parameters.g, toBigint(key), parameters.p), 128),
    sign: (message, key) => referenceSign(parameters, 'sha256', key, message),
  },
};

describe.each([...SCHEMES, DSA])('$name', ({ name, ours, noble }) => {
  const aux = name === 'schnorr' ? random.bytes(32) : undefined;
  const secretKey = ours.utils.randomSecretKey(random.bytes(ours.lengths.seed));
  const publicKey = noble.getPublicKey(secretKey);
  const expected = messages.map((message) => noble.sign(message, secretKey, aux));

  test.each([true, false])('gives the same bytes, with verify: %s', (verify) => {
    const hardened = harden(ours, { verify });
    expect(Object.keys(hardened)).toEqual(Object.keys(ours));
    expect(hardened.getPublicKeys(Array(30).fill(secretKey))).toEqual(Array(30).fill(publicKey));
    expect(hardened.sign(messages[5], secretKey, aux)).toEqual(expected[5]);
    const signer = hardened.createSigner(secretKey);
    expect(signer.publicKey).toEqual(publicKey);
    signer.publicKey.fill(0);
    expect(signer.signBatch(messages, aux)).toEqual(expected);
    expect(hardened.verify(expected[1], messages[1], publicKey)).toBe(true);
    const long = new Uint8Array(2 ** 18 + 1);
    expect(signer.sign(long, aux)).toEqual(noble.sign(long, secretKey, aux));
  });

  test('signs with a table of every method', () => {
    const hardened = harden(ours, { verify: false });
    for (const method of CONSTANT_TIME_METHODS.filter(
      (m) => ours.Point || m.name !== 'signed-radix',
    )) {
      const table = createTable(hardened, { method });
      const signer = hardened.createSigner(secretKey, { table });
      expect([signer.sign(messages[0], aux), ...signer.signBatch(messages.slice(1), aux)]).toEqual(
        expected,
      );
      for (const held of [signer, table]) held.dispose();
    }
  });
});

describe.each(GROUPS)('the points of $name', ({ name, ours, noble }) => {
  const { Point } = harden(ours);

  test('multiply by every edge scalar, and mix with plain points', () => {
    // On Ed25519 the second has a part of order 4, which a multiple of n alone would not cancel.
    const other =
      name === 'ed25519'
        ? noble.Point.BASE.add(noble.Point.fromBytes(new Uint8Array(32)))
        : noble.Point.BASE.double();
    for (const [point, twin] of [
      [Point.BASE, noble.Point.BASE],
      [Point.fromBytes(other.toBytes()).precompute(), other],
    ]) {
      for (const k of edgeScalars(Point.Fn.ORDER, 4).filter(Boolean)) {
        expect(point.multiply(k).toHex()).toBe(twin.multiplyUnsafe(k).toHex());
      }
    }
    expect(Point.BASE.add(ours.Point.BASE)).toBeInstanceOf(Point);
    expect(ours.Point.BASE.add(Point.BASE).equals(Point.BASE.double())).toBe(true);
  });
});

test.each(CURVES)('ECDH and the other formats on $name', ({ ours, noble }) => {
  const hardened = harden(ours);
  const [a, b] = [1, 2].map(() => noble.keygen(random.bytes(ours.lengths.seed)));
  expect(hardened.getSharedSecret(a.secretKey, b.publicKey)).toEqual(
    noble.getSharedSecret(b.secretKey, a.publicKey),
  );
  for (const options of [
    { format: 'der', lowS: false },
    { format: 'recovered', prehash: false },
  ]) {
    expect(hardened.sign(messages[20], a.secretKey, options)).toEqual(
      noble.sign(messages[20], a.secretKey, options),
    );
  }
});

// A broken random source must cost only the blinding. The pool is larger than these calls use.
test.each([0, 255])('is right when every random byte is %i', async (byte) => {
  vi.resetModules();
  const spy = vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.fill(byte));
  const [fresh, { p256 }] = [await import('splitbase'), await import('splitbase/nist.js')];
  const { noble } = CURVES[0];
  for (const key of [1n, 2n, noble.Point.Fn.ORDER - 1n].map((k) => toBytes(k, 32))) {
    expect(fresh.harden(p256).sign(messages[1], key)).toEqual(noble.sign(messages[1], key));
  }
  expect(spy).toHaveBeenCalled();
  spy.mockRestore();
});

test('names a bad argument', () => {
  expect(() => harden(CURVES[0].noble)).toThrow(/^scheme must be a scheme from splitbase/);
  expect(() => harden(CURVES[0].ours, { verify: 'no' })).toThrow(/^verify must be true or false/);
});
