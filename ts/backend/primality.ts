// Tests of public numbers for being prime, which must hold against someone who chose the number.
import type { ModpBackend } from './backend.js';
import { hashParts } from './hash.js';
import { isSquare, lucasTerms, modpBackend } from './modp.js';
import { sumUnsafe } from './operations.js';
import {
  bigintToBytes,
  bitLength,
  bytesToBigint,
  concatBytes,
  fitsBits,
} from '../runtime/bytes.js';

const DIGEST_BYTES = 64;
// Rounds of Miller and Rabin's test on top of Baillie-PSW, each of which costs a power. A composite
// passes a round for at most a quarter of the bases, so 64 give a proven bound of 2^-128. They are
// affordable only for a short number.
const FEW_ROUNDS = 1;
const MANY_ROUNDS = 64;
const SHORT_BITS = 512;

/** The groups whose p and q are a standard's primes, or have passed `requirePrimes`. */
export const primeGroups = /* @__PURE__ */ new WeakSet<ModpBackend>();

/** An even number as [odd, twos], where it is odd * 2^twos. */
function withoutTwos(even: bigint): [odd: bigint, twos: number] {
  const twos = bitLength(even & -even) - 1;
  return [even >> BigInt(twos), twos];
}

/** A base that the number's maker cannot choose, and that needs no random source. */
function hashedBase(backend: ModpBackend, round: number): bigint {
  const bytes = bigintToBytes(backend.modulus);
  // Longer than the number by enough to be uniform modulo it.
  const blocks = Array.from({ length: Math.ceil((bytes.length + 8) / DIGEST_BYTES) }, (_, block) =>
    hashParts(backend, DIGEST_BYTES, [Uint8Array.of(round, block), bytes]),
  );
  return 2n + (bytesToBigint(concatBytes(...blocks)) % (backend.modulus - 3n));
}

function passesMillerRabin(backend: ModpBackend, base: bigint): boolean {
  const n = backend.modulus;
  const [odd, twos] = withoutTwos(n - 1n);
  let power = bytesToBigint(sumUnsafe(backend, [backend.encode(base, 'base')], [odd]));
  if (power === 1n) return true;
  for (let i = 1; i < twos && power !== n - 1n; i++) power = (power * power) % n;
  return power === n - 1n;
}

/**
 * The extra strong Lucas test (Grantham, "Frobenius pseudoprimes"), with Q = 1 and the least P for
 * which P^2 - 4 has the Jacobi symbol -1. A square has no such P, so it must have been refused.
 */
function passesLucas(backend: ModpBackend): boolean {
  const n = backend.modulus;
  let P = 3n;
  while (isSquare(backend, backend.encode(P * P - 4n, 'D'))) P++;
  // The symbol is 0 if n shares a factor with P + 2, and it has none with a smaller number.
  if (n % (P + 2n) === 0n) return n === P + 2n;
  const [odd, twos] = withoutTwos(n + 1n);
  const [first, next] = lucasTerms(backend, Number(P), odd);
  // U(k) is 0 exactly if P V(k) = 2 V(k + 1).
  if ((first === 2n || first === n - 2n) && (P * first - 2n * next) % n === 0n) return true;
  for (let i = 1, term = first; i < twos; i++, term = (term * term + n - 2n) % n)
    if (term === 0n) return true;
  return false;
}

/**
 * Baillie-PSW is Miller and Rabin's test to the base 2, and a Lucas test. No composite is known to
 * pass it, and none below 2^64 does. A square m^2 passes a hashed round about once in m tries.
 */
function hasPrimeModulus(backend: ModpBackend, rounds: number): boolean {
  const n = backend.modulus;
  if (n % 3n === 0n) return n === 3n;
  if (!passesMillerRabin(backend, 2n)) return false;
  for (let round = 0; round < rounds; round++)
    if (!passesMillerRabin(backend, hashedBase(backend, round))) return false;
  return passesLucas(backend);
}

/** For a number of at most 16,384 bits. */
export function isProbablePrime(n: bigint, rounds = FEW_ROUNDS): boolean {
  if (n < 3n || n % 2n === 0n) return n === 2n;
  return hasPrimeModulus(modpBackend(n, undefined, undefined), rounds);
}

const roundsFor = (n: bigint): number => (fitsBits(n, SHORT_BITS) ? MANY_ROUNDS : FEW_ROUNDS);

/**
 * Comes before a group with a q is given a secret. If p or q has factors, whoever chose them can
 * take logarithms modulo each. A group that passes is not tested again.
 */
export function requirePrimes(backend: ModpBackend): void {
  if (primeGroups.has(backend)) return;
  const [p, q] = [backend.modulus, backend.order!];
  if (q === 2n || !isProbablePrime(q, roundsFor(q))) throw new RangeError('q must be an odd prime');
  if (!hasPrimeModulus(backend, roundsFor(p))) throw new RangeError('p must be prime');
  primeGroups.add(backend);
}

/**
 * Whether every prime factor of p is known to be above 2^64, without a test of p, which is slow.
 * If q is prime and g - 1 is invertible, then g has order q modulo each factor, so each exceeds q.
 */
export function hasOnlyLargeFactors(backend: ModpBackend): boolean {
  const { modulus: p, order: q, generator } = backend;
  if (primeGroups.has(backend)) return !fitsBits(p, 64);
  if (!generator || !q || fitsBits(q, 64) || !fitsBits(q, SHORT_BITS)) return false;
  const belowGenerator = backend.encode(bytesToBigint(generator) - 1n, 'g');
  return backend.isInvertible(belowGenerator) && isProbablePrime(q);
}
