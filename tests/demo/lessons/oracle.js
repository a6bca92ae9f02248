// The lessons' answers and named values, worked out with BigInt and without the lab.
import { mod } from '../../support/random.js';

/** By Fermat, so `n` is a prime. */
export const over = (top, bottom, n) => mod(top * mod(bottom, n) ** (n - 2n), n);

const [p, n] = [17n, 19n];
const P = [5n, 1n];

/** On y² = x³ + 2x + 2 modulo 17. `null` is the identity. */
export function add(one, other) {
  if (!one || !other) return one ?? other;
  const [[x1, y1], [x2, y2]] = [one, other];
  if (x1 === x2 && mod(y1 + y2, p) === 0n) return null;
  const m = x1 === x2 ? over(3n * x1 * x1 + 2n, 2n * y1, p) : over(y2 - y1, x2 - x1, p);
  const x = mod(m * m - x1 - x2, p);
  return [x, mod(m * (x1 - x) - y1, p)];
}

export function times(k, point = P) {
  return Array.from({ length: Number(mod(k, n)) }).reduce((sum) => add(sum, point), null);
}

const search = (from, holds) => (holds(from) ? from : search(from + 1n, holds));
const bits = (k) => BigInt(k.toString(2).length);
const ones = (k) => BigInt(k.toString(2).replaceAll('0', '').length);

/** As lesson 5 tells it. Each line is a remainder and its coefficient. */
export function splitDigit(digit) {
  const lines = [
    [89n, 0n],
    [mod(digit, 89n), 1n],
  ];
  while (lines.at(-1)[0] >= 8n) {
    const [[r0, v0], [r1, v1]] = lines.slice(-2);
    lines.push([r0 % r1, v0 - (r0 / r1) * v1]);
  }
  const [remainder, coefficient] = lines.at(-1);
  const sign = coefficient < 0n ? -1n : 1n;
  const [top, bottom] = [sign * remainder, sign * coefficient];
  return { rounds: lines.slice(2), top, bottom, stored: over(1n, bottom, 89n) };
}

/** As lesson 6 tells it. */
export function splitScalar(k, length) {
  let carry = 0n;
  return Array.from({ length }, (_, i) => {
    const digit = (k / 89n ** BigInt(i)) % 89n;
    const adjusted = digit - carry;
    const split = splitDigit(adjusted);
    const used = split.top * split.stored;
    carry = (used - adjusted) / 89n;
    return { ...split, digit, adjusted, used, carry };
  });
}

function ecdsa(d, k, z) {
  const [r] = times(k);
  const s = over(z + r * d, k, n);
  return { d, k, z, r, s, u: over(z, s, n), v: over(r, s, n), P, Q: times(d) };
}
const [alice, carol] = [ecdsa(11n, 5n, 6n), ecdsa(8n, 13n, 7n)];
const Q = times(8n);
const slope = over(Q[1] - P[1], Q[0] - P[0], p);

/** For each lesson, what each screen asks for, or `null`. */
export const ANSWERS = {
  points: [
    search(0n, (y) => y * y === 4n ** 3n + 17n),
    (9n - 5n) / (4n - 2n),
    // The chord is y = 2x + 1, and the curve's third point on it lies left of A.
    ((x) => [x, -(2n * x + 1n)])(search(-9n, (x) => (2n * x + 1n) ** 2n === x ** 3n + 17n)),
    null,
    times(-1n)[1],
    slope,
    add(P, Q),
    null,
    times(21n),
  ],
  doubling: [bits(32n) - 1n, null, 45n >> 2n, bits(45n) + ones(45n) - 2n, 2n ** (45n >> 2n) % 101n],
  signed: [bits(32n) - 1n + 1n, 2n - (47n % 4n), 2n * 24n - 1n, mod(189n + 4n, 8n) - 4n, null],
  tables: [
    4n * 10n ** 2n,
    BigInt('472'.length) - 1n,
    (256n / 8n) * 255n,
    BigInt(`0b${[10n, 6n, 2n].map((bit) => (2669n >> bit) & 1n).join('')}`),
    (2669n & 0b1100_1100_1100n) >> 2n,
  ],
  splitting: [
    over(-1n, 74n, 89n),
    over(3n, 25n, 89n) - 89n,
    over(7n, 37n, 89n),
    [6n, 1n],
    search(0n, (v) => 5n * (v + 1n) >= 89n),
    over(1n, 6n, 89n),
  ],
  recoding: [
    (901644n / 89n ** 2n) % 89n,
    (-3n * over(1n, 7n, 89n) - 25n) / 89n,
    (1n - 90n) / 89n,
    (2000n -
      splitScalar(2000n, 2).reduce((sum, { used }, i) => sum + used * 89n ** BigInt(i), 0n)) /
      89n ** 2n,
    null,
    mod(-7n * 25n, 89n),
    null,
    null,
    over(29n, 29n % 8n, 11n),
  ],
  eavesdropper: [53n, bits(34n) - ones(34n), 53n & ~0b100101n, 385n, 3n * 9n],
  // SS01: a doubling is 2M + 2S + I, and k of them at once are (4k + 1)(M + S) + I.
  cheaper: [4n * (4n + 30n), (2n * 17n - 4n * 4n) / 3n, 28n / 4n, 87n / 3n, null],
  signature: [null, alice.r, alice.s, alice.v, carol.k, carol.d],
};

/** What the letters stand for on a screen. P is 1 where only its multiple matters. */
export function lettersOn(lesson, screen) {
  if (lesson === 'signature') return screen < 4 ? alice : carol;
  if (lesson === 'points') return screen < 4 ? {} : { P, Q, m: slope, O: null };
  return { P: 1n, O: 0n };
}
