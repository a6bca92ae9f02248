import { modp2048, modpGroup } from 'splitbase/modp.js';
import { p256 } from 'splitbase/nist.js';
import { createTable, plan } from 'splitbase/tables.js';
import { describe, expect, test } from 'vitest';
import { dsaParameters } from '../support/groups.js';
import { labelOf } from '../support/methods.js';
import { thrownBy } from '../support/outcome.js';
import { modPow, seeded } from '../support/random.js';
import { CURVES } from '../support/schemes.js';

// The parameters of Tables IX to XII in Robert, Negre and Plantard, "Efficient Fixed Base
// Exponentiation and Scalar Multiplication based on a Multiplicative Splitting Exponent Recoding".
const PRINTED = {
  '2048/224': {
    comb: '9 11 12 13 14 17 18 21',
    radix: '31 61 91 163 179 677 1223 5417',
    'split-rns': '11,9 31,7 89,6 127,7 877,7 5417,6 13441,5',
    'split-prime': '97,7 179,5 257,3 347,3 1223,3 3719,2 6211,2',
  },
  '3072/256': {
    comb: '10 12 14 15 18 22',
    radix: '47 91 97 163 257 571 937 8467',
    'split-rns': '17,11 47,7 79,6 211,6 1223,6 1721,7 37579,5',
    'split-prime': '97,5 223,5 307,5 307,3 409,3 1699,3 1699,2 12007,2',
  },
  '7680/384': {
    comb: '11 14 17 18 20 23 26 29',
    radix: '53 67 163 191 677 1223 2381 8467 37579 74699',
    'split-rns': '19,11 23,10 101,11 113,10 541,6 1031,7 2381,6 13441,5 165397,5',
    'split-prime': '127,6 433,5 937,3 1381,3 3191,3 13441,3 43973,2',
  },
  '15360/512': {
    comb: '11 13 16 18 19 22 25',
    radix: '59 91 127 163 409 937 1223 1699 6211 30347',
    'split-rns': '13,11 41,10 179,11 257,11 677,7 1381,7 1489,10 5417,7 37579,7',
    'split-prime': '163,9 241,6 257,7 641,5 739,5 1223,3 1699,3 2381,3 6211,2 47269,3',
  },
  p256: {
    comb: '10 11 12 14 17 19 20 24',
    radix: '19 59 89 283 641 937 4751 19727',
    'split-prime': '71,5 163,5 127,3 257,3 571,3 1699,2 2381,3 8929,2 66467,3',
  },
  p384: {
    comb: '11 12 14 18 19 22 25',
    radix: '41 59 97 307 433 491 1699 9491 29231',
    'split-prime': '79,5 149,6 233,3 491,3 997,3 1699,3 2729,3 13441,2 43973,2',
  },
  p521: {
    comb: '10 11 14 18 19 22 25',
    radix: '41 53 157 283 937 1889 8467 31223',
    'split-prime': '97,7 157,7 433,5 739,5 2897,3 3191,3 13441,2 57709,2',
  },
};
const KEYS = { comb: ['w'], radix: ['R'], 'split-rns': ['m0', 'm1'], 'split-prime': ['R', 'c'] };

/** The paper's count of stored elements, for a digit count that is right to within one. */
function paperEntries({ name, w, R, c, m0, m1 }, bits, signs) {
  const digits = Math.ceil(bits / Math.log2(R ?? m0 * m1));
  if (name === 'comb') return 2 ** w;
  if (name === 'radix') return digits * R;
  return digits * (name === 'split-rns' ? m0 + 1 : signs * (R / c + 1));
}

function subject(name) {
  const curve = CURVES.find((entry) => entry.name === name);
  if (curve) {
    const { BASE, Fn } = curve.noble.Point;
    const check = (table, k) => expect(table.multiply(k).toHex()).toBe(BASE.multiply(k).toHex());
    return { group: curve.ours, order: Fn.ORDER, entryBytes: 8 * Math.ceil(Fn.BITS / 32), check };
  }
  const { p, q, g } = dsaParameters(name);
  const check = (table, k) => expect(table.pow(k)).toBe(modPow(g, k, p));
  return { group: modpGroup({ p, q, g }), order: q, entryBytes: parseInt(name) / 8, check };
}

describe.each(Object.entries(PRINTED))('the printed parameters for %s', (name, printed) => {
  const { group, order, entryBytes, check } = subject(name);
  const random = seeded(name);

  test.each(Object.entries(printed))('%s', (methodName, list) => {
    const buildable = [];
    for (const values of list.split(' ').map((pair) => pair.split(',').map(Number))) {
      const parameters = KEYS[methodName].map((key, i) => [key, values[i]]);
      const method = { name: methodName, ...Object.fromEntries(parameters) };
      const options = { method, constantTime: methodName !== 'split-rns' };
      const entries = paperEntries(method, order.toString(2).length, group.Point ? 1 : 2);
      if (entries * entryBytes >= 2 ** 30) {
        expect(() => plan(group, options), labelOf(method)).toThrow(/limit of 1 GiB/);
        continue;
      }
      const info = plan(group, options);
      expect(Math.abs(info.entries / entries - 1), labelOf(method)).toBeLessThan(0.16);
      if (info.bytes < 16 * 2 ** 20) buildable.push(options);
    }
    for (const options of new Set([buildable[0], buildable.at(-1)])) {
      const table = createTable(group, options);
      for (const k of [order - 1n, random.below(order)]) check(table, k);
      table.dispose();
    }
  });
});

test.each([
  [{ name: 'radix', R: 1 }, /radix must be from 2/],
  [{ name: 'radix', R: 2 ** 24 }, /limit of 1 GiB/],
  [{ name: 'comb', w: 0 }, /from 1 to 30 teeth/],
  [{ name: 'multi-comb', blocks: 0, teeth: 4 }, /blocks must be from 1/],
  [{ name: 'naf-comb', w: 1, e: 1 }, /w must be from 2/],
  [{ name: 'naf-comb', w: 4, e: 66 }, /e must be from 1/],
  [{ name: 'split-prime', R: 91, c: 3 }, /R must be an odd prime/],
  [{ name: 'split-prime', R: 89, c: 1 }, /c must be at least 2/],
  [{ name: 'split-prime', R: 89, c: 89 }, /below R/],
  [{ name: 'split-rns', m0: 11, m1: 1 }, /m1 must be from 2/],
  [{ name: 'split-rns', m0: 15, m1: 4 }, /coprime to all of 1 to m1/],
  [{ name: 'split-rns', m0: 7, m1: 8 }, /m0 must be above m1/],
  [{ name: 'split-cover', R: 257, h: 3 }, /h must divide the order of 2/],
  [{ name: 'split-cover', R: 257, h: 0 }, /h must be from 1/],
  [{ name: 'split-cover', R: 255, h: 2 }, /R must be an odd prime/],
  [{ name: 'split-prime', R: 91 }, /R must be an odd prime/],
  [{ name: 'comb', R: 4 }, /must have no R, only name, w/],
  [{ name: 'comb', w: 2.5 }, /method.w must be an integer/],
  [{ name: 'ladder' }, /method.name must be one of/],
])('%o is refused', (method, rule) => {
  const error = thrownBy(() => createTable(p256, { method, constantTime: false }));
  expect(error).toBeInstanceOf(RangeError);
  expect(error.message).toMatch(rule);
});

test('a refusal blames what was given, and not a parameter left to the planner', () => {
  for (const method of [
    { name: 'naf-comb', w: 24 },
    { name: 'split-cover', R: 16777213 },
  ]) {
    expect(() => plan(p256, { method, constantTime: false })).toThrow(/limit of 1 GiB/);
  }
});

test('a method that does not suit the group or the lookups is refused', () => {
  expect(() => plan(modp2048, { method: 'signed-radix' })).toThrow(/negation is free/);
  for (const method of ['split-cover', { name: 'split-cover', R: 257, h: 4 }]) {
    expect(() => plan(modp2048, { method, scalarBits: 256 })).toThrow(/seed rows cannot fit/);
  }
  for (const method of ['split-rns', 'naf-comb']) {
    expect(() => plan(p256, { method })).toThrow(/needs constantTime: false/);
  }
});
