import { getDiffieHellman } from 'node:crypto';
import fc from 'fast-check';
import * as modp from 'splitbase/modp.js';
import { createTable } from 'splitbase/tables.js';
import { describe, expect, test } from 'vitest';
import { dsaParameters, modInverse, seededNumber, TINY } from '../support/groups.js';
import { testsFused } from '../support/prebuilt.js';
import { bitsOf, modPow, seeded, toBigint, toBytes } from '../support/random.js';

const { modpGroup, modp2048 } = modp;

// The papers' sizes, and both sides of a change in the count of limbs, of blocks and of limb width.
const SIZES = [
  2, 3, 21, 22, 31, 32, 33, 64, 96, 128, 129, 255, 1024, 1034, 1102, 1103, 2048, 3072, 4096,
];
const LARGE_SIZES = [4207, 4208, 6144, 7680, 15360, 16383, 16384];

/** Numbers whose limbs are all at an extreme, for each limb width. */
function extremeLimbs(bits) {
  const fusedWidth = 50 - [398, 880, 1822, 3758, 7542, 14848].filter((most) => bits > most).length;
  return (testsFused() ? [fusedWidth] : [22, 23]).flatMap((width) =>
    ['1'.padEnd(width, '0'), '0'.padEnd(width, '1')].map((limb) =>
      BigInt(`0b${limb.repeat(Math.ceil(bits / width)).slice(-bits)}`),
    ),
  );
}

describe.each([...SIZES, ...LARGE_SIZES])('%i bits', (bits) => {
  const random = seeded(bits);
  const top = 1n << BigInt(bits - 1);
  const moduli = [seededNumber(bits, bits), 2n * top - 1n, top, ...extremeLimbs(bits)].map(
    (p) => p | top | 1n,
  );

  test('products agree with BigInt, at the extremes too', () => {
    for (const p of moduli) {
      const group = modpGroup({ p });
      const values = [0n, 1n, p - 1n, p >> 1n, random.below(p), ...extremeLimbs(bits)];
      for (const a of values) {
        for (const b of [a, p - 1n, random.pick(values)]) {
          expect(toBigint(group.multiplyBytes(a, b))).toBe((a * b) % p);
          expect(group.multiply(a, -b)).toBe((p - ((a * b) % p)) % p);
        }
        expect(group.pow(a, 5n, { bits: 3 })).toBe(a ** 5n % p);
      }
    }
  });

  test('powers and inverses agree with BigInt', () => {
    const [p] = moduli;
    const group = modpGroup({ p });
    const [a, b, x, y] = [p, p, 2n ** 130n, 2n ** 40n].map(random.below);
    expect(group.pow(a, x, { bits: 130 })).toBe(modPow(a, x, p));
    for (const exponent of [0n, 1n, 65537n, x])
      expect(group.powUnsafe(a, exponent)).toBe(modPow(a, exponent, p));
    expect(group.pow2Unsafe(a, x, b, y)).toBe((modPow(a, x, p) * modPow(b, y, p)) % p);
    for (const value of [1n, 2n, p - 1n, a, b]) {
      const inverse = modInverse(value, p);
      expect(group.isMember(value)).toBe(inverse !== undefined);
      if (inverse === undefined) expect(() => group.invert(value)).toThrow(/must be invertible/);
      else expect(group.invert(value)).toBe(inverse);
    }
  });
});

test('any odd modulus, base and exponent agree with BigInt, with groups interleaved', () => {
  const number = (bits) => fc.bigInt(0n, (1n << BigInt(bits)) - 1n);
  const property = fc.property(number(700), number(800), number(600), (half, base, exponent) => {
    const p = 2n * half + 3n;
    const group = modpGroup({ p });
    const expected = modPow(base, exponent, p);
    expect(group.pow(base, exponent, { bits: 600 })).toBe(expected);
    expect(modp2048.multiply(modp2048.toBytes(base), base)).toBe(base * base);
    expect(toBigint(group.powBytes(group.toBytes(base % p), toBytes(exponent, 75)))).toBe(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('every base and exponent of small moduli, prime and composite', () => {
  for (const p of [3n, 9n, 15n, 23n, 45n]) {
    const group = modpGroup({ p });
    for (let base = -2n; base <= p; base++) {
      for (let exponent = 0n; exponent < 64n; exponent++) {
        expect(group.pow(base, exponent, { bits: 6 })).toBe(modPow(base + p, exponent, p));
      }
    }
  }
});

test("an exponent's width is that of its bytes, of q or of p, unless it is a wider bigint", () => {
  const [withQ, withoutQ] = [modpGroup(TINY), modpGroup({ p: TINY.p })];
  expect(withQ.pow(7n, 1023n)).toBe(modPow(7n, 1023n, TINY.p));
  expect(withoutQ.pow(7n, 2047n)).toBe(modPow(7n, 2047n, TINY.p));
  for (const exponent of [1024n, 2048n, 2n ** 64n - 1n, 2n ** 64n, 2n ** 32768n - 1n])
    for (const group of [withQ, withoutQ])
      expect(group.pow(7n, exponent)).toBe(modPow(7n, exponent, TINY.p));
  expect(modpGroup({ p: 101n }).pow(3n, 1003n)).toBe(27n);
  expect(() => withQ.pow(7n, 2n ** 32768n)).toThrow('below 2^32768');
  expect(() => withQ.pow(7n, 1024n, { bits: 10 })).toThrow('below 2^10');
  expect(() => withQ.pow(7n, 5n, { width: 8 })).toThrow('must have no width');
  expect(() => withQ.powUnsafe(7n, 5n, { bits: 8 })).toThrow('takes no options');
  expect(withQ.pow(7n, new Uint8Array(0))).toBe(1n);
  expect(withQ.pow(7n, toBytes(5n, 9), { bits: 3 })).toBe(7n ** 5n % TINY.p);
  expect(() => withQ.pow(7n, toBytes(8n, 9), { bits: 3 })).toThrow(RangeError);
  expect(() => withQ.pow(7n, -1n)).toThrow(RangeError);
  const widest = new Uint8Array(4096).fill(255);
  expect(withQ.pow(7n, widest)).toBe(modPow(7n, toBigint(widest), TINY.p));
  expect(() => withQ.pow(7n, new Uint8Array(4097))).toThrow(/from 1 to 32768/);
});

test('isMember tests for the subgroup', () => {
  const group = modpGroup(TINY);
  for (let a = -1n; a <= TINY.p + 1n; a++) {
    expect(group.isMember(a)).toBe(a > 0n && a < TINY.p && modPow(a, TINY.q, TINY.p) === 1n);
  }
});

describe.each(Object.keys(modp).filter((name) => /\d$/.test(name)))('%s.isMember', (name) => {
  const group = modp[name];
  const { p, q } = group;
  const random = seeded(name);

  test("agrees with Euler's criterion", () => {
    for (const a of [1n, 2n, 3n, 5n, 7n, q, p - 1n, random.below(p)].slice(p >> 4096n ? -2 : 0)) {
      expect(group.isMember(a)).toBe(modPow(a, q, p) === 1n);
    }
  });

  // As p is 7 modulo 8, 2 is a square and -1 is not.
  test('accepts squares and refuses their negatives, with long runs of equal bits too', () => {
    const bits = bitsOf(p);
    for (let i = 0; i < 40; i++) {
      const root = random.below(2n ** BigInt(1 + Math.floor((i * bits) / 40))) + 1n;
      for (const square of [root ** 2n % p, 2n ** BigInt(32 * i), ((root ** 2n) << 128n) % p]) {
        expect([group.isMember(square), group.isMember(p - square)]).toEqual([true, false]);
      }
    }
  });

  test('refuses what is out of range, however long, and ignores leading zeros', () => {
    const size = bitsOf(p) / 8;
    const long = new Uint8Array(1e6);
    long[long.length - 1] = 4;
    const refused = [0n, -4n, p, p + 4n, 4n ** 100_000n, toBytes(p + 4n, size), long.with(0, 1)];
    for (const a of [...refused, new Uint8Array(0)]) expect(group.isMember(a)).toBe(false);
    for (const a of [Uint8Array.of(4), toBytes(4n, size + 1), long])
      expect(group.isMember(a)).toBe(true);
  });
});

test('a modulus of the form 2q + 1 is not taken for a prime', () => {
  const group = modpGroup({ p: 15n, q: 7n });
  expect([1n, 2n, 4n, 8n].map(group.isMember)).toEqual([true, false, false, false]);
});

// A row of up to 255 columns is scanned once for the whole batch.
test.each([
  [{ name: 'radix', R: 128 }, '1024/160'],
  [{ name: 'radix', R: 256 }, '1024/160'],
  [{ name: 'radix', R: 257 }, '1024/160'],
  [{ name: 'split-prime', R: 89, c: 4 }, '2048/224'],
  [{ name: 'split-cover', R: 73, h: 3 }, '3072/256'],
  [{ name: 'multi-comb', blocks: 3, teeth: 4 }, '3072/256'],
])('batches of any size agree with BigInt, with %o at %s', (method, size) => {
  const { p, q, g } = dsaParameters(size);
  const random = seeded(size);
  const table = createTable(modpGroup({ p, q, g }), { method });
  const exponents = [0n, q - 1n, ...Array.from({ length: 31 }, () => random.below(q))];
  const expected = exponents.map((k) => modPow(g, k, p));
  for (const count of [2, 7, 8, 15, 16, 17, 33]) {
    expect(table.powBatch(exponents.slice(0, count))).toEqual(expected.slice(0, count));
  }
  table.dispose();
});

test('bad parameters and operands are refused by name', () => {
  const { p, q } = dsaParameters('1024/160');
  const group = modpGroup({ p });
  for (const [call, type, message] of [
    [() => modpGroup(), TypeError, /^parameters/],
    [() => modpGroup({ p: 23 }), TypeError, /^p must be a bigint/],
    [() => modpGroup({ p: 1n }), RangeError, /^p must be odd/],
    [() => modpGroup({ p: 24n }), RangeError, /^p must be odd/],
    [() => modpGroup({ p: 2n ** 16384n + 1n }), RangeError, /at most 16384 bits/],
    [() => modpGroup({ p, g: 0n }), RangeError, /^g must be/],
    [() => modpGroup({ p, q: p }), RangeError, /^q must be/],
    [() => modpGroup({ p, q, g: 2n }), RangeError, /g\^q = 1/],
    [() => group.pow(2, 1n), TypeError, /^base must be/],
    [() => group.pow(2n, 1), TypeError, /^exponent must be/],
    [() => group.pow(toBytes(p, 128), 1n), RangeError, /below p/],
    [() => group.pow2Unsafe(2n, -1n, 2n, 1n), RangeError, /^x must be/],
    [() => group.toBytes(p), RangeError, /^a must be/],
    [() => group.fromBytes(toBytes(p, 128)), RangeError, /^bytes must be/],
    [() => group.fromBytes(new Uint8Array(129)), RangeError, /at most 128 bytes/],
  ]) {
    expect(call).toThrow(type);
    expect(call).toThrow(message);
  }
  expect(group.fromBytes(Uint8Array.of(1, 0))).toBe(256n);
});

test.each([
  ['modp1536', 'modp5'],
  ['modp2048', 'modp14'],
  ['modp3072', 'modp15'],
  ['modp4096', 'modp16'],
  ['modp6144', 'modp17'],
  ['modp8192', 'modp18'],
])("%s is node:crypto's %s", (name, nodeName) => {
  const p = toBigint(getDiffieHellman(nodeName).getPrime());
  expect(modp[name]).toMatchObject({ p, g: 2n, q: (p - 1n) / 2n });
});

test.each([
  [2048n, 560316n],
  [3072n, 2625351n],
  [4096n, 5736041n],
  [6144n, 15705020n],
  [8192n, 10965728n],
])('ffdhe%i follows the formula of RFC 7919', (bits, offset) => {
  let scaledE = 0n; // e * 2^(bits - 130), with 64 guard bits
  for (let term = 2n ** (bits - 66n), i = 1n; term; term /= i++) scaledE += term;
  const p = 2n ** bits - 2n ** (bits - 64n) + ((scaledE >> 64n) + offset) * 2n ** 64n - 1n;
  const group = modp[`ffdhe${bits}`];
  expect(group).toMatchObject({ p, g: 2n, q: (p - 1n) / 2n });
  expect(group.isMember(2n)).toBe(true);
});
