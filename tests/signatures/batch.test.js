// verifyBatch and recoverPublicKeys give each item the answer that it gets alone.
import { ED25519_TORSION_SUBGROUP } from '@noble/curves/ed25519.js';
import { createHash } from 'node:crypto';
import { setKeyCache } from 'splitbase';
import { dsa } from 'splitbase/dsa.js';
import { describe, expect, test } from 'vitest';
import { dsaParameters } from '../support/groups.js';
import { flipped } from '../support/outcome.js';
import { fromHex, seeded, toBigint, toBytes } from '../support/random.js';
import { CURVES, ED25519, SCHEMES, SCHNORR } from '../support/schemes.js';

// Or a busy key's table would take its items out of the batch.
setKeyCache({ maxBytes: 0 });
const random = seeded('batch');

function itemsOf(scheme, count, { keys = count, options } = {}) {
  const pairs = Array.from({ length: keys }, () => random.keys(scheme));
  return Array.from({ length: count }, (_, i) => {
    const { secretKey, publicKey } = pairs[i % keys];
    const message = random.bytes(random.integer(40));
    return { signature: scheme.sign(message, secretKey, options), message, publicKey };
  });
}

function spoiled(item) {
  const part = random.pick(['signature', 'signature', 'publicKey', 'message']);
  const bytes = item[part].length
    ? flipped(item[part], random.integer(8 * item[part].length))
    : Uint8Array.of(1);
  return { ...item, [part]: bytes };
}

const alone = (scheme, items, options) =>
  items.map(({ signature, message, publicKey }) =>
    scheme.verify(signature, message, publicKey, options),
  );

describe.each([...SCHEMES, { name: 'dsa', ours: dsa(dsaParameters('1024/160')) }])(
  '$name',
  ({ name, ours, noble }) => {
    const count = ['p384', 'p521', 'dsa'].includes(name) ? 70 : 270;
    const items = itemsOf(ours, count);
    const withBad = (list, isBad) => list.map((item, i) => (isBad(i) ? spoiled(item) : item));

    test('every size, all valid', () => {
      for (const size of [0, 1, 2, 3, 4, 5, 9, 31, 32, 33, 65, 66, count]) {
        expect(ours.verifyBatch(items.slice(0, size))).toEqual(Array(size).fill(true));
      }
    });

    test.each([
      ['the first', (i) => i === 0],
      ['the second', (i) => i === 1],
      ['the second and third', (i) => i === 1 || i === 2],
      ['the last', (i) => i === count - 1],
      ['two in a group', (i) => i === 7 || i === 30],
      ['one in each group', (i) => i % 54 === 9],
      ['every other', (i) => i % 2 === 1],
      ['all but the first', (i) => i > 0],
      ['all', () => true],
    ])('bad items: %s', (_, isBad) => {
      expect(ours.verifyBatch(withBad(items, isBad))).toEqual(items.map((_, i) => !isBad(i)));
    });

    test('a bad item at every place, among keys that repeat', () => {
      const repeating = itemsOf(ours, 12, { keys: 3 });
      for (let bad = 0; bad < 12; bad++) {
        const batch = withBad(repeating, (i) => i === bad);
        expect(ours.verifyBatch(batch)).toEqual(batch.map((_, i) => i !== bad));
        if (noble) expect(alone(noble, batch.slice(bad, bad + 1))).toEqual([false]);
      }
      expect(ours.verifyBatch(Array(40).fill(repeating[0]))).toEqual(Array(40).fill(true));
    });

    test('a long message among short ones', () => {
      const { secretKey, publicKey } = random.keys(ours);
      const message = new Uint8Array(2 ** 18 + 5);
      const long = { signature: ours.sign(message, secretKey), message, publicKey };
      const batch = [
        ...items.slice(0, 5),
        long,
        { ...long, message: message.subarray(1) },
        items[5],
      ];
      expect(ours.verifyBatch(batch)).toEqual(batch.map((_, i) => i !== 6));
    });

    test('names the item for which verify would throw', () => {
      const [good] = items;
      expect(() => ours.verifyBatch(good)).toThrow(/^items must be an array/);
      expect(() => ours.verifyBatch([good, null])).toThrow(/^items\[1\] must be an object/);
      expect(() => ours.verifyBatch([{ ...good, message: 'text' }])).toThrow(/^items\[0\].message/);
      expect(() => ours.verifyBatch([{ ...good, publicKey: undefined }])).toThrow(
        /^items\[0\].publicKey/,
      );
      const short = { ...good, signature: good.signature.subarray(1) };
      expect(() => ours.verifyBatch([good, short])).toThrow(
        /^items\[1\].signature must be \d+ bytes/,
      );
    });
  },
);

describe.each([ED25519, SCHNORR])('$name', ({ ours, noble }) => {
  const { Fn } = noble.Point;
  const shifted = (item, by) => {
    const s = Fn.create(Fn.fromBytes(item.signature.subarray(32)) + by);
    return { ...item, signature: Buffer.concat([item.signature.subarray(0, 32), Fn.toBytes(s)]) };
  };

  // They would cancel in a plain sum, and in one whose weights are the items' places.
  test.each([[[1n, -1n]], [[1n, -2n, 1n]], [[2n, -1n]]])(
    'errors of %s in s do not cancel',
    (errors) => {
      for (const keys of [1, 40]) {
        const items = itemsOf(ours, 40, { keys }).map((item, i) =>
          errors[i - 10] ? shifted(item, errors[i - 10]) : item,
        );
        expect(ours.verifyBatch(items)).toEqual(items.map((_, i) => !errors[i - 10]));
      }
    },
  );

  test('parts at and past the ends of their ranges', () => {
    const [item] = itemsOf(ours, 1);
    const ends = [0n, Fn.ORDER, noble.Point.Fp.ORDER, 2n ** 256n - 1n].map((x) =>
      Fn.isLE ? toBytes(x, 32).reverse() : toBytes(x, 32),
    );
    const odd = ends.flatMap((end) => [
      { ...item, publicKey: end },
      { ...item, signature: Buffer.concat([end, item.signature.subarray(32)]) },
      { ...item, signature: Buffer.concat([item.signature.subarray(0, 32), end]) },
    ]);
    const batch = itemsOf(ours, 12).flatMap((good, i) => [good, odd[i]]);
    expect(ours.verifyBatch(batch)).toEqual(alone(noble, batch));
  });
});

test.each([true, false])('Ed25519 points of small and mixed order, with zip215: %s', (zip215) => {
  const { ours, noble } = ED25519;
  const { BASE, Fn, Fp } = noble.Point;
  const torsion = ED25519_TORSION_SUBGROUP.map((hex) => noble.Point.fromHex(hex));
  // y + p, and a sign on x = 0.
  const unusual = [Fp.ORDER, Fp.ORDER + 1n, 2n ** 255n + 1n].map((y) => toBytes(y, 32).reverse());
  const small = [...ED25519_TORSION_SUBGROUP.map(fromHex), ...unusual];
  const message = random.bytes(5);
  const items = small.flatMap((publicKey) =>
    small.map((R) => ({ signature: Buffer.concat([R], 64), message, publicKey })),
  );
  for (const [i, part] of torsion.entries()) {
    const [a, r] = [1, 2].map(() => 1n + random.below(Fn.ORDER - 1n));
    const [publicKey, R] = [
      BASE.multiply(a).add(part),
      BASE.multiply(r).add(torsion[(3 * i + 1) % 8]),
    ].map((point) => point.toBytes());
    const k = toBigint(
      createHash('sha512').update(R).update(publicKey).update(message).digest().reverse(),
    );
    items.unshift({
      signature: Buffer.concat([R, Fn.toBytes(Fn.create(r + k * a))]),
      message,
      publicKey,
    });
  }
  const expected = alone(noble, items, { zip215 });
  expect(expected.filter(Boolean).length).toBe(zip215 ? items.length : 8);
  expect(ours.verifyBatch(items, { zip215 })).toEqual(expected);
  expect(alone(ours, items, { zip215 })).toEqual(expected);
  const withTables = items
    .slice(0, 30)
    .map(({ signature, publicKey }) =>
      ours.createVerifier(publicKey, { maxBytes: 8192 }).verify(signature, message, { zip215 }),
    );
  expect(withTables).toEqual(expected.slice(0, 30));
});

describe.each(CURVES)('$name', ({ ours, noble }) => {
  const { BASE, Fn } = noble.Point;

  test.each([{ format: 'der' }, { format: 'recovered' }, { prehash: false, lowS: false }])(
    'with %o',
    (options) => {
      const items = itemsOf(ours, 40, { options }).map((item, i) => {
        if (i % 8 === 1) return spoiled(item);
        if (i % 8 === 2)
          return { ...item, publicKey: ours.Point.fromBytes(item.publicKey).toBytes(false) };
        if (i === 3) return { ...item, signature: flipped(item.signature, 0) };
        if (i === 4)
          return {
            ...item,
            publicKey: Buffer.concat([item.publicKey], 2 * item.publicKey.length - 1),
          };
        return i === 5
          ? { ...item, publicKey: Buffer.concat([item.publicKey], 256 + item.publicKey.length) }
          : item;
      });
      expect(ours.verifyBatch(items, options)).toEqual(alone(ours, items, options));
      expect(ours.verifyBatch(items, options).slice(0, 8)).toEqual([
        true,
        false,
        true,
        false,
        false,
        false,
        true,
        true,
      ]);
    },
  );

  // With small multiples of G as keys and small u and v, sums meet equal and opposite operands.
  test('sums that double, cancel or end at the identity', () => {
    const small = [1n, 2n, 3n, Fn.ORDER - 1n, Fn.ORDER - 2n];
    const items = small.flatMap((d) =>
      [0n, ...small].flatMap((u) =>
        small.map((v) => {
          const r = Fn.create(ours.Point.BASE.multiplyUnsafe(Fn.create(u + v * d)).x) || 1n;
          const s = Fn.div(r, v);
          const signature = Buffer.concat([r, s].map((x) => Fn.toBytes(x)));
          const message = toBytes(Fn.mul(u, s) << BigInt(8 * Fn.BYTES - Fn.BITS), Fn.BYTES);
          return {
            signature,
            message,
            publicKey: BASE.multiplyUnsafe(d).toBytes(),
            isValid: Fn.create(u + v * d) !== 0n,
          };
        }),
      ),
    );
    const options = { prehash: false, lowS: false };
    expect(ours.verifyBatch(items, options)).toEqual(items.map(({ isValid }) => isValid));
    expect(alone(ours, items, options)).toEqual(items.map(({ isValid }) => isValid));
  });

  test.each([1, 5, 70])('recovers %i keys, or null', (count) => {
    const items = itemsOf(ours, count, { options: { format: 'recovered' } });
    expect(ours.recoverPublicKeys(items)).toEqual(items.map(({ publicKey }) => publicKey));
    const mixed = items.map((item, i) => {
      const signature = i % 3 ? flipped(item.signature, 8 + i) : item.signature.slice();
      if (i % 10 === 0) signature[0] = 2 + (i % 3);
      if (i === 4) signature.fill(0, 1 + Fn.BYTES);
      return { signature, message: item.message };
    });
    const expected = mixed.map(({ signature, message }) => {
      try {
        return noble.Point.fromBytes(noble.recoverPublicKey(signature, message)).toBytes(false);
      } catch {
        return null;
      }
    });
    expect(expected).toContain(null);
    expect(ours.recoverPublicKeys(mixed, { isCompressed: false })).toEqual(expected);
  });

  test('a key that would be the identity is null', () => {
    const { x, y } = BASE.double();
    const digest = toBytes(2n << BigInt(8 * Fn.BYTES - Fn.BITS), Fn.BYTES);
    const signature = Buffer.concat([Uint8Array.of(Number(y & 1n)), Fn.toBytes(x), Fn.toBytes(1n)]);
    for (const count of [1, 40]) {
      const items = Array(count).fill({ signature, message: digest });
      expect(ours.recoverPublicKeys(items, { prehash: false })).toEqual(items.map(() => null));
    }
  });
});
