// The arithmetic that a student does on paper, with BigInt and none of the project's code.
import { mod, modPow } from '../../support/random.js';
import { evaluate, fromProse, searchMultiples } from '../reading/algebra.js';

export const bit = (k, position) => (k >> position) & 1n;
export const count = (length) => Array.from({ length: Number(length) }, (_, i) => BigInt(i));
export const total = (terms) => terms.reduce((sum, term) => sum + term, 0n);
export const numbersIn = (text) => text.match(/-?\d+/g).map(BigInt);
export const inverse = (value, prime) => modPow(value, prime - 2n, prime);
export const calculate = (text, options) => evaluate(text, () => undefined, options);

export function nafDigit(rest, width) {
  if (rest % 2n === 0n) return 0n;
  const half = 1n << (width - 1n);
  return width === 1n ? 1n : mod(rest + half, 2n * half) - half;
}

/** Lowest first. A width of 1 is binary. */
export function nafOf(k, width) {
  const digits = [];
  for (let rest = k; rest; rest = (rest - digits.at(-1)) / 2n) digits.push(nafDigit(rest, width));
  return digits;
}

/** From the top: one digit if too few are left, else a run of zeros, or else a window. */
export function segmentOf(digits, window) {
  const zeros = [...digits, 1n].findIndex(Boolean);
  const length = digits.length < window ? 1 : zeros || window;
  return [BigInt(length), digits.slice(0, length).reduce((sum, digit) => 2n * sum + digit, 0n)];
}

/** [±bucket, column, carry] from Euclid's last line, for the digit d. */
export function splitOf(remainder, coefficient, d, R) {
  const sign = coefficient < 0n ? -1n : 1n;
  const [top, column] = [sign * remainder, sign * coefficient];
  return [top, column, (top * inverse(column, R) - d) / R];
}

/** [bucket, u, carry] */
export function rnsSplitOf(difference, m1, R) {
  const bucket = mod(difference, m1);
  const used = (u) => (bucket ? bucket * u : u - 1n);
  const u = count(R).find((u) => u % m1 === 1n && mod(used(u) - difference, R) === 0n);
  return [bucket, u, (used(u) - difference) / R];
}

/** Rules are [pattern, action]. The first that matches is given its captures, numbers as bigints. */
export function follow(rules, text, ...context) {
  const plain = fromProse(text);
  for (const [pattern, action] of rules) {
    const found = pattern.exec(plain)?.slice(1);
    if (found) return action(...context, ...found.map((x) => (/^-?\d+$/.test(x) ? BigInt(x) : x)));
  }
  throw new Error(`Nothing printed says how to do this: ${text}`);
}

const curves = new Map();

/** The group that a printed line describes. `write` gives k times its base, as an answer. */
export function groupOf(text) {
  const plain = fromProse(text);
  const numbers = Object.fromEntries(
    [...plain.matchAll(/\b(\w) = (-?\d+)/g)].map(([, name, value]) => [name, BigInt(value)]),
  );
  const { p, g, n } = numbers;
  if (g) return { n, p, isPowers: true, write: (k) => String(modPow(g, mod(k, n), p)) };
  if (!p) return { n };
  const [x, y] = numbersIn(/P = \(.*?\)/.exec(plain)[0]);
  const kind = plain.includes('Montgomery') ? 'montgomery' : 'weierstrass';
  if (!curves.has(plain)) curves.set(plain, searchMultiples({ ...numbers, kind, x, y }));
  const pointAt = (k) => curves.get(plain)[Number(mod(k, n))];
  return { n, p, pointAt, write: (k) => (pointAt(k) ? `(${pointAt(k).join(', ')})` : 'O') };
}

/** Which multiple of the base an expression is. `held` gives those of its variables. */
export function multipleOf(text, { isPowers }, held = new Map()) {
  const lookUp = (name) => ({ of: /^[Pg]$/.test(name) ? 1n : (held.get(name) ?? 0n) });
  return evaluate(text.replaceAll(/slot (\d+)/g, 'slot[$1]'), lookUp, { isPowers }).of;
}
