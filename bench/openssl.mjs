// The system's `openssl speed`, which has no JavaScript around it and may be a faster build than
// Node's. Its keys are parsed, and its ECDSA takes a digest; so ours takes a digest too, and
// uncompressed keys. Each of its runs is followed by one of ours.
import { execFileSync } from 'node:child_process';
import { ed25519, x25519 } from 'splitbase/ed25519.js';
import { p256, p384, p521 } from 'splitbase/nist.js';
import { seeded } from '../tests/support/random.js';
import { quantile, race } from './support/race.mjs';
import { figure, printTable } from '../scripts/report.mjs';

const ROUNDS = 3;
const COUNT = 64;
const random = seeded('openssl');
const digests = Array.from({ length: COUNT }, () => random.bytes(20));
const digest = (i) => digests[i % COUNT];

function openssl(...args) {
  try {
    return execFileSync('openssl', args, { encoding: 'utf8', stdio: 'pipe' });
  } catch (cause) {
    throw new Error('This suite needs the `openssl` command of OpenSSL 3 on PATH.', { cause });
  }
}

/** Microseconds for each operation. A result line ends in two rates, or in a rate and a time. */
function speed(algorithm) {
  const output = openssl('speed', '-mr', '-elapsed', '-seconds', '1', algorithm);
  const [line] = /^\+F\d.*/m.exec(output);
  const rates = line.split(':').slice(-2);
  return rates.map((rate) => 1e6 / Number(rate));
}

function keyPair(scheme) {
  const pair = scheme.keygen(random.bytes(scheme.lengths.seed));
  if (!scheme.lengths.publicKeyUncompressed) return pair;
  return { ...pair, publicKey: scheme.getPublicKey(pair.secretKey, false) };
}

function signing(scheme, options) {
  const { secretKey, publicKey } = keyPair(scheme);
  const signer = scheme.createSigner(secretKey);
  const signatures = signer.signBatch(digests, options);
  return {
    'signer.sign': (i) => signer.sign(digest(i), options),
    'verify, a new key': (i) => scheme.verify(signatures[i % COUNT], digest(i), publicKey, options),
  };
}

function agreeing(scheme) {
  const pairs = Array.from({ length: COUNT }, () => keyPair(scheme));
  return {
    getSharedSecret: (i) =>
      scheme.getSharedSecret(pairs[i % COUNT].secretKey, pairs[(i + 1) % COUNT].publicKey),
  };
}

function rowsOf(name, algorithm, calls) {
  const rounds = Array.from({ length: ROUNDS }, () => ({
    theirs: speed(algorithm),
    ours: race(calls, { seconds: 0.4 }),
  }));
  const median = (read) => quantile(rounds.map(read), 0.5);
  return Object.keys(calls).map((call, i) => [
    `${name} ${call}`,
    median(({ ours }) => ours[call]),
    median(({ theirs }) => theirs[i]),
    `${figure(median(({ ours, theirs }) => theirs[i] / ours[call]))}x`,
  ]);
}

printTable(
  ['Call', 'µs', `${/^\S+ \S+/.exec(openssl('version'))}, µs`, 'Ratio'],
  [
    ...Object.entries({ p256, p384, p521 }).flatMap(([name, scheme]) => [
      ...rowsOf(name, `ecdsa${name}`, signing(scheme, { prehash: false })),
      ...rowsOf(name, `ecdh${name}`, agreeing(scheme)),
    ]),
    ...rowsOf('ed25519', 'ed25519', signing(ed25519)),
    ...rowsOf('x25519', 'ecdhx25519', agreeing(x25519)),
  ],
);
