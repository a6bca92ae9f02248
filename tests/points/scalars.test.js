import { harden } from 'splitbase';
import { dsa } from 'splitbase/dsa.js';
import { ffdhe2048, ffdhe8192, modpGroup } from 'splitbase/modp.js';
import { p256 } from 'splitbase/nist.js';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { dsaParameters, modInverse, seededNumber, TINY } from '../support/groups.js';
import { bitsOf, seeded, toBigint, toBytes } from '../support/random.js';
import { SCHEMES } from '../support/schemes.js';

const withOrder = (q) => modpGroup({ p: (q + 1n) | 1n, q });
const modulo = (name, group) => ({ name, scalars: group.scalars, order: group.q });

describe.each([
  ...SCHEMES.flatMap(({ name, ours, noble }) => [
    { name, scalars: ours.scalars, order: noble.Point.Fn.ORDER },
    { name: `harden(${name})`, scalars: harden(ours).scalars, order: noble.Point.Fn.ORDER },
  ]),
  modulo('a DSA group', dsa(dsaParameters('1024/160')).group),
  modulo('ffdhe2048', ffdhe2048),
  modulo('ffdhe8192', ffdhe8192),
  ...[3n, 255n, 257n, 2n ** 32n - 1n, 2n ** 32n + 1n].map((q) => modulo(`q = ${q}`, withOrder(q))),
  modulo('q = 2^16383 - 1', withOrder(2n ** 16383n - 1n)),
  modulo('a q of 16,384 bits', withOrder(seededNumber('q', 16384) | 1n)),
])('$name', ({ name, scalars, order }) => {
  const random = seeded(name);
  const size = Math.ceil(bitsOf(order) / 8);
  const bytes = (value) => toBytes(((value % order) + order) % order, size);
  const values = [0n, 1n, order - 1n, (order + 1n) / 2n, random.below(order), random.below(order)];

  test('adds, subtracts, multiplies and negates as BigInt does, and spares its operands', () => {
    for (const a of values) {
      const left = bytes(a);
      expect(scalars.negate(left)).toEqual(bytes(-a));
      for (const b of values) {
        const right = Buffer.from(bytes(b));
        const results = [scalars.add, scalars.subtract, scalars.multiply].map((operation) =>
          toBigint(operation(left, right)),
        );
        expect(results).toEqual([a + b, order + a - b, a * b].map((value) => value % order));
        expect([left, right].map(toBigint)).toEqual([a, b]);
      }
    }
  });

  test('inverts just the numbers that share no factor with the order', () => {
    for (const a of [...values.slice(0, -1), 7n % order, 641n % order]) {
      const inverse = modInverse(a, order);
      if (inverse) expect(scalars.invert(bytes(a))).toEqual(bytes(inverse));
      else expect(() => scalars.invert(bytes(a))).toThrow('a must be invertible');
    }
  });

  test('reduces bytes of any width', () => {
    const nearSize = [-4, -1, 0, 1, 4, size - 1, size, size + 1].map((more) => size + more);
    const nearPiece = [0, 1].map((more) => 16384 - size + more);
    for (const length of [
      0,
      1,
      3,
      4,
      5,
      64,
      1000,
      ...nearPiece,
      ...nearSize.filter((n) => n > 0),
    ]) {
      for (const input of [random.bytes(length), new Uint8Array(length).fill(255)])
        expect(scalars.reduce(input)).toEqual(bytes(toBigint(input)));
    }
    expect(scalars.reduce(toBytes(order, size))).toEqual(bytes(0n));
  });

  test('draws scalars from 1 to the order less 1', () => {
    for (let i = 0; i < 20; i++) {
      const scalar = scalars.random();
      expect(scalar).toHaveLength(size);
      expect(toBigint(scalar) > 0n && toBigint(scalar) < order).toBe(true);
    }
  });

  test('names an operand that is out of range, of the wrong length or no bytes', () => {
    const good = bytes(1n);
    for (const [bad, error, text] of [
      [toBytes(order, size), RangeError, 'must be below'],
      [new Uint8Array(size).fill(255), RangeError, 'must be below'],
      [good.subarray(1), RangeError, `must be ${size} bytes`],
      [Uint8Array.of(0, ...good), RangeError, `must be ${size} bytes`],
      [1n, TypeError, 'must be a Uint8Array'],
    ]) {
      for (const operation of ['add', 'subtract', 'multiply', 'negate', 'invert']) {
        expect(() => scalars[operation](bad, good)).toThrow(error);
        expect(() => scalars[operation](bad, good)).toThrow(`a ${text}`);
      }
      expect(() => scalars.multiply(good, bad)).toThrow(`b ${text}`);
    }
  });
});

test('reduce takes 1 MiB, and no more', () => {
  const input = seeded('long').bytes(2 ** 20);
  expect(toBigint(p256.scalars.reduce(input))).toBe(toBigint(input) % p256.Point.Fn.ORDER);
  expect(() => p256.scalars.reduce(new Uint8Array(2 ** 20 + 1))).toThrow('at most 1048576 bytes');
});

test('random reduces 16 bytes more than the order has, and draws again after a zero', () => {
  const draws = [toBytes(TINY.q * 5n, 18), toBytes(2n ** 143n, 18)];
  const source = vi.spyOn(crypto, 'getRandomValues').mockImplementation((target) => {
    target.set(draws.shift());
    return target;
  });
  onTestFinished(() => source.mockRestore());
  expect(toBigint(modpGroup(TINY).scalars.random())).toBe(2n ** 143n % TINY.q);
});

test('groups that take turns keep their own orders', () => {
  const results = [11n, 13n, 11n].map((q) => withOrder(q).scalars.negate(Uint8Array.of(1))[0]);
  expect(results).toEqual([10, 12, 10]);
});

test('a group without q has none', () => {
  expect(modpGroup({ p: 23n }).scalars).toBeUndefined();
});

test.each([1n, 2n, 22n])('with q = %s, every call says why it cannot work', (q) => {
  const one = Uint8Array.of(1);
  const operands = { random: [], reduce: [one] };
  for (const [name, call] of Object.entries(modpGroup({ p: 23n, q }).scalars))
    expect(() => call(...(operands[name] ?? [one, one]))).toThrow('q is odd and at least 3');
});
