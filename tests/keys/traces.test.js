// What reading and writing a key leave behind, and what they spend.
import { afterEach, describe, expect, test, vi } from 'vitest';
import { exportKey, importKey } from 'splitbase/keys.js';
import { outcome } from '../support/outcome.js';
import { hex, seeded } from '../support/random.js';
import {
  CURVES,
  dsaKey,
  findDsaParameters,
  pem,
  publicHalf,
  sec1,
  seededKey,
  sshFiles,
  x25519Key,
} from './fixtures.js';

const calls = vi.hoisted(() => []);

// Records the costly steps of checking a DSA key.
vi.mock('splitbase/dsa.js', async (original) => {
  const actual = await original();
  const noted =
    (name, call) =>
    (...values) => {
      calls.push(name);
      return call(...values);
    };
  const wrapped = ({ group, lengths, utils }) => ({
    lengths,
    group: { powBytes: noted('power', group.powBytes.bind(group)) },
    utils: { ...utils, isValidPublicKey: noted('power', utils.isValidPublicKey) },
  });
  return {
    dsa: (params, options) =>
      noted(options?.checkPrime ? 'test of p' : 'parameters', () =>
        wrapped(actual.dsa(params, options)),
      )(),
  };
});

afterEach(() => vi.unstubAllGlobals());

const params = findDsaParameters(1024, 160);
const dsaFixture = dsaKey(params, seeded('traces').below(params.q));

test('eight copies of a DSA key cost what one does, and only a secret key pays for the test of p', () => {
  const { files, key } = dsaFixture;
  const [secret, half] = [files['pkcs8-pem'], files['spki-pem']];
  for (const [file, expected] of [
    [half.repeat(8), publicHalf(key)],
    [secret.repeat(8), key],
    [(half + secret + sshFiles(dsaFixture).secret).repeat(2), key],
  ]) {
    calls.length = 0;
    expect(importKey(file)).toEqual(expected);
    expect(calls).toEqual([expected.secretKey ? 'test of p' : 'parameters', 'power']);
  }
});

test('a DSA public key is read with no source of randomness', () => {
  vi.stubGlobal('crypto', undefined);
  const { files, key } = dsaKey(findDsaParameters(1024, 224), 7n);
  expect(importKey(files['spki-pem'])).toEqual(publicHalf(key));
});

/** The arrays that `call` made and that still hold part of the secret, other than its result. */
function leftBy(call, secretKey) {
  const [Real, made] = [Uint8Array, []];
  const note = (array) => (made.push(array), array);
  const { slice } = Real.prototype;
  vi.stubGlobal(
    'Uint8Array',
    new Proxy(Real, { construct: (_, values) => note(new Real(...values)) }),
  );
  Real.prototype.slice = function (...values) {
    return note(slice.apply(this, values));
  };
  let result;
  try {
    result = outcome(call);
  } finally {
    delete Real.prototype.slice;
    vi.unstubAllGlobals();
  }
  const piece = Buffer.from(secretKey.slice(4, 16));
  return made.filter(
    (array) => array !== result && array !== result.secretKey && Buffer.from(array).includes(piece),
  );
}

test('a copy that is left would be seen', () => {
  const { secretKey } = dsaFixture.key;
  expect(leftBy(() => [new Uint8Array(secretKey), secretKey.slice()], secretKey)).toHaveLength(2);
});

describe.each([
  ...Object.keys(CURVES).map((name) => seededKey(name, 'traces')),
  x25519Key('traces'),
  dsaFixture,
])('no array keeps a copy of a $key.algorithm secret', (fixture) => {
  const { key, files } = fixture;
  const other = seededKey('p384', 'other').files;

  test('after importKey returns or throws', () => {
    const sources = [
      ...Object.values(files),
      hex(files['pkcs8-der']),
      btoa(files['pkcs8-pem']),
      files['pkcs8-pem'].repeat(2),
      files['pkcs8-pem'] + other['spki-pem'],
      pem('PRIVATE KEY', [...files['pkcs8-der'], 1]),
      pem('EC PRIVATE KEY', sec1(key.secretKey, { curve: 'p521', point: '00' })),
      { ...files.jwk, y: 7 },
      hex(key.secretKey),
      new Uint8Array(key.secretKey),
      ...(/^(p\d|ed|dsa)/.test(key.algorithm) ? [sshFiles(fixture).secret] : []),
    ];
    for (const source of sources)
      expect(leftBy(() => importKey(source), key.secretKey)).toEqual([]);
  });

  test('after exportKey returns or throws', () => {
    for (const format of ['pkcs8-pem', 'pkcs8-der', 'sec1-pem', 'sec1-der', 'spki-pem', 'jwk'])
      expect(leftBy(() => exportKey(key, format), key.secretKey)).toEqual([]);
  });
});
