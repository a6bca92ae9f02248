// Groups for tests and benchmarks. Their numbers come from seeds, so only the search's end is kept.
import { bitsOf, mod, modPow, seeded } from './random.js';

// How many steps lead from the seeded start to the first prime q, and then to the first prime p.
const STEPS_TO_PRIMES = {
  '1024/160': [15, 100],
  '2048/224': [4, 77],
  '2048/256': [69, 825],
  '3072/256': [99, 4650],
  '4096/256': [162, 389],
  '7680/384': [62, 2668],
  '15360/512': [11, 8314],
};

export function seededNumber(label, bits) {
  const top = 1n << BigInt(bits - 1);
  return top + seeded(label).below(top);
}

const known = new Map();

/** `{ p, q, g }` for a size such as '3072/256', with a g as large as p. */
export function dsaParameters(size) {
  if (known.has(size)) return known.get(size);
  const [pBits, qBits] = size.split('/').map(Number);
  const [qSteps, pSteps] = STEPS_TO_PRIMES[size].map(BigInt);
  const q = (seededNumber(`q ${size}`, qBits) | 1n) + 2n * qSteps;
  const p = (seededNumber(`p ${size}`, pBits) / (2n * q) + pSteps) * 2n * q + 1n;
  known.set(size, { p, q, g: modPow(2n, (p - 1n) / q, p) });
  return known.get(size);
}

/** Small enough to try every exponent. */
export const TINY = { p: 2039n, q: 1019n, g: 4n };

/** Scalars within `reach` of 0 and of the order, and every power of two and its predecessor. */
export function edgeScalars(order, reach = 64) {
  const near = Array.from({ length: reach + 1 }, (_, i) => [BigInt(i), order - 1n - BigInt(i)]);
  const powers = Array.from({ length: bitsOf(order) }, (_, i) => 1n << BigInt(i));
  return [...near.flat(), ...powers, ...powers.map((power) => power - 1n), order >> 1n];
}

/** Euclid's algorithm on BigInt: the oracle for inverses. Gives nothing if there is none. */
export function modInverse(value, modulus) {
  let [a, b, x, y] = [modulus, mod(value, modulus), 0n, 1n];
  while (b) [a, b, x, y] = [b, a % b, y, x - (a / b) * y];
  return a === 1n ? (x + modulus) % modulus : undefined;
}
