// For any wrong argument, we throw where noble-curves throws and answer where it answers. The last
// test of each scheme has the exceptions, which docs/migrating.md lists.
import { p256 } from 'splitbase/nist.js';
import { describe, expect, test } from 'vitest';
import { outcome, thrownBy } from '../support/outcome.js';
import { hex, seeded, toBytes, utf8 } from '../support/random.js';
import { SCHEMES } from '../support/schemes.js';

const wrongValues = (bytes) => [
  undefined,
  null,
  7,
  7n,
  hex(bytes),
  [...bytes],
  bytes.buffer,
  new Uint16Array(bytes),
  new Int8Array(bytes),
  {},
  new Uint8Array(0),
  bytes.subarray(1),
  new Uint8Array([0, ...bytes]),
  new Uint8Array(2 * bytes.length),
  new Uint8Array(bytes.length),
  new Uint8Array(bytes.length).fill(255),
];

const isOtherLength = (value, bytes) =>
  value instanceof Uint8Array && value.length !== bytes.length;

describe.each(SCHEMES)('$name', ({ name, ours, noble }) => {
  const seed = seeded(name).bytes(noble.lengths.seed);
  const { secretKey, publicKey } = noble.keygen(seed);
  const message = utf8('message');
  const aux = name === 'schnorr' ? [new Uint8Array(32)] : [];
  const signature = noble.sign(message, secretKey, ...aux);
  const isEcdsa = 'Signature' in noble;

  const calls = [
    ['keygen', [seed]],
    ['getPublicKey', [secretKey]],
    ['sign', [message, secretKey, ...aux]],
    ['verify', [signature, message, publicKey]],
    ['utils.isValidSecretKey', [secretKey]],
    ['utils.isValidPublicKey', [publicKey]],
    ['utils.toMontgomery', [publicKey]],
    ['utils.toMontgomerySecret', [secretKey]],
    ['getSharedSecret', [secretKey, publicKey]],
    [
      'recoverPublicKey',
      [isEcdsa && noble.sign(message, secretKey, { format: 'recovered' }), message],
    ],
  ];
  const lookUp = (scheme, path) => path.split('.').reduce((object, key) => object[key], scheme);

  function expectAlike(path, given) {
    // Our defaults are stricter than noble's.
    const strictness = { 'utils.isValidPublicKey': [false], verify: [{ zip215: false }] };
    if (name === 'ed25519') given = [...given, ...(strictness[path] ?? [])];
    const result = outcome(() => lookUp(ours, path)(...given));
    expect(result, `${path}(${given.map(String)})`).toEqual(
      outcome(() => lookUp(noble, path)(...given)),
    );
    if (result !== 'throws') return;
    const error = thrownBy(() => lookUp(ours, path)(...given));
    expect([TypeError, RangeError]).toContain(error.constructor);
    expect(error.message).toMatch(/^[\w ]+ must /);
    expect(error.message).not.toContain(hex(secretKey).slice(8, 24));
  }

  test.each(calls.filter(([path]) => lookUp(noble, path)))('%s', (path, valid) => {
    valid.forEach((argument, position) => {
      for (const value of wrongValues(argument)) {
        const isRandom = value === undefined && (argument === seed || argument === aux[0]);
        const isMisfitKey =
          isEcdsa && path === 'verify' && argument === publicKey && isOtherLength(value, argument);
        if (!isRandom && !isMisfitKey) expectAlike(path, valid.with(position, value));
      }
    });
    expect(lookUp(ours, path)(...valid)).toEqual(lookUp(noble, path)(...valid));
  });

  test.runIf(isEcdsa)('options, and keys at the order', () => {
    for (const options of [
      null,
      7,
      'der',
      { format: 'raw' },
      { format: null },
      { lowS: 1 },
      { prehash: 'no' },
      { lowS: undefined, prehash: undefined, format: undefined, extraEntropy: undefined },
    ]) {
      expectAlike('sign', [message, secretKey, options]);
      expectAlike('verify', [signature, message, publicKey, options]);
    }
    expectAlike('sign', [message, secretKey, { extraEntropy: 'ab' }]);
    expectAlike('verify', [noble.Signature.fromBytes(signature), message, publicKey]);
    expectAlike('sign', [new Uint8Array(8193), secretKey, { prehash: false }]);
    for (const key of [0n, 1n].map((more) => noble.Point.Fn.ORDER + more)) {
      expectAlike('sign', [message, toBytes(key, secretKey.length)]);
      expectAlike('getPublicKey', [toBytes(key, secretKey.length)]);
    }
    for (const isCompressed of [true, false]) {
      expectAlike('utils.isValidPublicKey', [publicKey, isCompressed]);
    }
  });

  test.runIf(isEcdsa)('answers for a key of the wrong length and for null entropy', () => {
    for (const key of wrongValues(publicKey).filter((value) => isOtherLength(value, publicKey))) {
      expect(() => noble.verify(signature, message, key)).toThrow(RangeError);
      expect(ours.verify(signature, message, key)).toBe(false);
    }
    expect(() => noble.sign(message, secretKey, { extraEntropy: null })).toThrow(TypeError);
    expect(ours.sign(message, secretKey, { extraEntropy: null })).toEqual(signature);
  });
});

test('a wrong type is a TypeError, and a wrong value a RangeError', () => {
  const key = toBytes(7n, 32);
  for (const [call, error] of [
    [() => p256.sign('hi', key), new TypeError('message must be a Uint8Array, got string')],
    [() => p256.sign(key, key.slice(1)), new RangeError('secretKey must be 32 bytes, got 31')],
    [
      () => p256.sign(key, new Uint8Array(32)),
      new RangeError('secretKey must be a number from 1 to n - 1'),
    ],
    [
      () => p256.sign(key, key, { hash: 'md5' }),
      new RangeError("hash must be one of 'sha224', 'sha256', 'sha384', 'sha512'"),
    ],
  ]) {
    expect(thrownBy(call)).toStrictEqual(error);
  }
});

test('an option that calls back into the library is harmless', () => {
  const key = toBytes(7n, 32);
  const options = {
    get lowS() {
      return p256.sign(utf8('other'), toBytes(8n, 32)).length > 0;
    },
  };
  expect(p256.sign(key, key, options)).toEqual(SCHEMES[0].noble.sign(key, key));
});
