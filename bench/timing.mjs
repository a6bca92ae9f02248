// SECONDS_EACH=20 npm run bench -- timing: a fixed secret against random ones, in random order, compared by
// Welch's t. It fails if a call shows a difference, or if a leaky control shows none. It
// covers the modules that this Node chooses, so run it in Node 20 and in a current one.
import { randomBytes } from 'node:crypto';
import { arithmetic } from 'splitbase';
import { ed25519, x25519 } from 'splitbase/ed25519.js';
import { ffdhe2048 } from 'splitbase/modp.js';
import { p256, p384, p521 } from 'splitbase/nist.js';
import { schnorr, secp256k1 } from 'splitbase/secp256k1.js';
import { createTable } from 'splitbase/tables.js';
import { bareLoop } from './support/bare-loop.mjs';
import { quantile } from './support/race.mjs';
import { FINISHED_WITH_FINDING, printTable } from '../scripts/report.mjs';

const SECONDS = Number(process.env.SECONDS_EACH ?? 20);
const THRESHOLD = 4.5;
// Interrupts give the times a long tail, so the test is repeated on these shares of the fastest.
const CROPS = [0.5, 0.75, 0.9, 0.99, 1];
const BLOCK = 256;

const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function welch(first, second) {
  const [a, b] = [first, second].map((values) => {
    const mean = meanOf(values);
    const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
    return { mean, error: squares / (values.length - 1) / values.length };
  });
  // A crop that leaves nothing of one class has told them apart.
  return Math.abs(a.mean - b.mean) / Math.sqrt(a.error + b.error) || Infinity;
}

/** Both classes are laid out beforehand in one array, so that only the secret's value differs. */
function sample(call, fixed, seconds) {
  const classes = [[], []];
  const secret = new Uint8Array(fixed.length);
  for (const end = performance.now() + 1000 * seconds; performance.now() < end;) {
    const [secrets, coins] = [randomBytes(BLOCK * fixed.length), randomBytes(BLOCK)];
    for (let i = 0; i < BLOCK; i++) {
      if (coins[i] & 1) secrets.set(fixed, i * fixed.length);
      else if (fixed.length === 66) secrets[i * 66] &= 1; // below P-521's order
    }
    const times = Array.from(coins, (_, i) => {
      secret.set(secrets.subarray(i * fixed.length, (i + 1) * fixed.length));
      const start = performance.now();
      call(secret);
      return performance.now() - start;
    });
    times.forEach((time, i) => classes[coins[i] & 1].push(time));
  }
  return classes;
}

/** `allowed` lists the findings that pass: true for a difference, and false for none. */
function measure(label, call, fixed, allowed = [false]) {
  sample(call, fixed, 1);
  const classes = sample(call, fixed, SECONDS);
  const all = classes.flat();
  const fastest = (share) => {
    const limit = quantile(all, share);
    return classes.map((times) => times.filter((time) => time <= limit));
  };
  const t = Math.max(...CROPS.map((share) => welch(...fastest(share))));
  if (!allowed.includes(t > THRESHOLD)) process.exitCode = FINISHED_WITH_FINDING;
  const [withFixed, withRandom] = fastest(0.9).map(meanOf);
  const gap = (1e6 * (withFixed - withRandom)).toFixed(1);
  const verdict = t > THRESHOLD ? 'Differs' : 'No difference found';
  return [label, all.length.toLocaleString('en-US'), 1e3 * withRandom, gap, t, verdict];
}

// Nearly every digit of this scalar is zero.
const one = (length) => new Uint8Array(length).fill(1, -1);
const message = randomBytes(32);
const peer = p256.getPublicKey(p256.keygen().secretKey, false);
const montgomery = x25519.keygen().publicKey;
const powers = (constantTime) => createTable(ffdhe2048, { scalarBits: 256, constantTime }).powBytes;
const multiples = (constantTime) => createTable(p256, { constantTime }).multiply;

const modules = arithmetic(ffdhe2048);
console.log(
  `On the ${modules} modules. The gap is the fixed secret's mean time less the random ones',`,
  'without the slowest tenth of the samples.\n',
);
printTable(
  ['Call', 'Samples', 'µs', 'Gap, ns', 'Largest t', `Against ${THRESHOLD}`],
  [
    ...Object.entries({ p256, p384, p521, secp256k1, ed25519 }).map(([name, scheme]) =>
      measure(`${name} sign`, (key) => scheme.sign(message, key), one(scheme.lengths.secretKey)),
    ),
    measure('schnorr sign', (key) => schnorr.sign(message, key, message), one(32)),
    measure('p256 getPublicKey', (key) => p256.getPublicKey(key), one(32)),
    measure('p256 getPublicKeys of 32', (key) => p256.getPublicKeys(Array(32).fill(key)), one(32)),
    measure('p256 getSharedSecret', (key) => p256.getSharedSecret(key, peer), one(32)),
    measure('x25519 getSharedSecret', (key) => x25519.getSharedSecret(key, montgomery), one(32)),
    measure('ffdhe2048 table.powBytes', powers(true), one(32)),
    measure('ffdhe2048 group.powBytes', (k) => ffdhe2048.powBytes(ffdhe2048.g, k), one(32)),
    measure('The processor: a bare loop', bareLoop(modules === 'fused'), one(32), [false, true]),
    // With an ordinary fixed scalar, these differ in little but what they find in the cache.
    measure('Control: p256, direct lookups', multiples(false), message, [true]),
    measure('Control: ffdhe2048, direct lookups', powers(false), message, [true]),
  ],
);
