// A point is held in one of several forms, which must all give the same answers.
import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import { harden } from 'splitbase';
import { describe, expect, test } from 'vitest';
import { watchModules } from '../support/modules.js';
import { seeded, toBytes } from '../support/random.js';

const { memories } = watchModules();
const { ED25519, GROUPS } = await import('../support/schemes.js');

describe.each(GROUPS)('$name', ({ name, ours, noble }) => {
  const random = seeded(name);
  const { BASE, ZERO, Fn, Fp } = ours.Point;
  const n = Fn.ORDER;
  const k = random.below(n);
  const reference = (scalar) => noble.Point.BASE.multiplyUnsafe(Fn.create(scalar));
  const given = (scalar) => ours.Point.fromAffine(reference(scalar).toAffine());

  /** One multiple of the generator, made in each way. */
  function forms(scalar) {
    const { X, Y, Z, T } = given(scalar);
    const read = given(scalar - 1n).add(BASE);
    expect(read.x).toBe(given(scalar).x);
    return [
      given(scalar),
      new ours.Point(...[X, Y, Z, T ?? 0n].map((value) => Fp.mul(value, 7n))),
      given(scalar - 5n).add(given(5n)),
      read,
      harden(ours).Point.BASE.subtract(given(1n - scalar)),
      ...(scalar ? [ours.Point.fromBytes(reference(scalar).toBytes())] : []),
    ];
  }

  test('every form meets every other, whether distinct, equal, opposite or the identity', () => {
    for (const [a, b] of [
      [k, 9n],
      [k, k],
      [k, -k],
      [k, 0n],
      [0n, k],
      [0n, 0n],
    ]) {
      const expected = [reference(a + b).toAffine(), reference(a - b).toAffine(), a === b];
      const rights = forms(b);
      for (const left of forms(a)) {
        for (const right of rights) {
          const [sum, difference] = [left.add(right), left.subtract(right)];
          expect([sum.is0(), difference.is0()]).toEqual([a === -b, a === b]);
          expect([sum.toAffine(), difference.toAffine(), left.equals(right)]).toEqual(expected);
        }
      }
    }
  });

  test('every form doubles, negates and multiplies', () => {
    for (const a of [k, 0n]) {
      const expected = [2n * a, -a, 3n * a, 3n * a].map((scalar) => reference(scalar).toAffine());
      for (const point of forms(a)) {
        const results = [
          point.double(),
          point.negate(),
          point.multiply(3n),
          point.multiplyUnsafe(3n),
        ];
        expect(results.map((result) => result.toAffine())).toEqual(expected);
      }
    }
  });

  test('a long walk that reads no coordinate ends where noble does', () => {
    const steps = Array.from({ length: 600 }, () => [
      random.pick(['add', 'add', 'subtract', 'double', 'negate']),
      1 + random.integer(3),
    ]);
    const walk = ({ Point }) => {
      const seen = [Point.ZERO, Point.BASE, Point.BASE];
      for (const [method, back] of steps) seen.push(seen.at(-1)[method](seen.at(-back)));
      return seen.slice(-3).map((point) => point.toAffine());
    };
    expect(walk(ours)).toEqual(walk(noble));
  });

  test('msmUnsafe takes every form, more than once, and scalars as bytes', () => {
    const sums = Array.from({ length: 300 }, (_, i) => (i % 50 ? BASE.double() : ZERO.double()));
    const some = forms(k);
    const points = [...some, ...some, ...forms(0n), ...sums];
    const total = 12n * k + 2n * 294n;
    const scalars = points.map((_, i) => (i % 2 ? k : toBytes(k, Fn.BYTES)));
    expect(ours.Point.msmUnsafe(points, scalars).toAffine()).toEqual(
      reference(total * k).toAffine(),
    );
  });

  test('a result is a frozen value, and its Z is 1', () => {
    const sum = given(k - 1n).add(BASE);
    const { x, y } = reference(k).toAffine();
    const { X, Y, Z, T } = sum;
    expect([X, Y, Z, T]).toEqual([x, y, 1n, 'T' in BASE ? Fp.mul(x, y) : undefined]);
    expect(Object.isFrozen(sum)).toBe(true);
    expect(() => (sum.X = 1n)).toThrow(TypeError);
  });

  test('logs and JSON show the point, and nothing of how it was made', () => {
    const [a, b] = [() => given(k - 1n).add(BASE), () => given(k + 1n).subtract(BASE)];
    expect(inspect(a())).toBe(inspect(reference(k).toAffine()));
    expect(JSON.stringify(a())).toBe(`"${reference(k).toHex()}"`);
    const raw = (point) => inspect(point, { customInspect: false, depth: 9 });
    expect(raw(a())).toBe(raw(b()));
  });

  test('a deep comparison never takes different points for the same', () => {
    const sum = () => given(k - 1n).add(BASE);
    for (const [left, right] of [
      [sum(), sum().double()],
      [sum(), given(k + 1n)],
      [given(k), given(k).negate()],
      [BASE.multiply(2n), BASE.multiply(3n)],
    ]) {
      assert.notDeepStrictEqual(left, right);
      assert.notDeepEqual(left, right);
    }
    assert.deepStrictEqual(BASE.multiply(k), given(k));
  });

  test('a point that is kept holds no memory but its own', () => {
    const { form } = BASE.double().add(BASE);
    for (const bytes of [form.working, form.encode()])
      expect(bytes.buffer.byteLength).toBe(bytes.length);
    expect(form.working.length + form.encode().length).toBeLessThan(512);
    expect([form.coordinates.Z, form.working]).toEqual([1n, undefined]);
  });

  test('no option is ignored', () => {
    const option = { zip215: true };
    for (const call of [
      () => ours.Point.fromBytes(BASE.toBytes(), option),
      () => ours.Point.fromHex(BASE.toHex(), option),
      () => ours.Point.msmUnsafe([BASE], [1n], option),
      () => BASE.multiply(2n, option),
      () => BASE.multiplyUnsafe(2n, BASE),
      () => BASE.toBytes({ compressed: false }),
      () => BASE.toHex({ compressed: false }),
      () => BASE.precompute({ window: 4 }),
      () => Fp.fromBytes(Fp.toBytes(1n), option),
      () => ours.scalars.reduce(new Uint8Array(64), { littleEndian: true }),
      () => ours.scalars.random(new Uint8Array(48)),
      ...(name === 'ed25519' ? [() => BASE.toBytes(false)] : []),
    ])
      expect(call).toThrow(TypeError);
  });

  test('a computed point works through a Proxy', () => {
    const proxy = new Proxy(given(k - 1n).add(BASE), {});
    expect(proxy.toAffine()).toEqual(reference(k).toAffine());
    expect(proxy.add(proxy).toHex()).toBe(reference(k).double().toHex());
  });

  test('bytes that go in or come out are not shared with the point', () => {
    const isCompressed = name === 'ed25519';
    const bytes = reference(k).toBytes(isCompressed);
    const point = ours.Point.fromBytes(bytes);
    for (const array of [bytes, point.toBytes(isCompressed)]) array.fill(0);
    point.toAffine().x = 0n;
    expect(point).toEqual(given(k));
  });

  test('a point off the curve is refused every time, and equals no result', () => {
    const stray = ours.Point.fromAffine({ x: 1n, y: 5n });
    const sum = BASE.double();
    for (const call of [() => sum.add(stray), () => stray.subtract(sum), () => stray.double()])
      expect(call).toThrow(`must be a point on ${name}`);
    const answers = [stray.equals(sum), sum.equals(stray), stray.is0(), stray.equals(stray)];
    expect(answers).toEqual([false, false, false, true]);
    expect(stray.negate().negate()).toEqual(stray);
    for (const call of [() => stray.negate().assertValidity(), () => stray.multiplyUnsafe(1n)])
      expect(call).toThrow(`must be a point on ${name}`);
  });

  test("points hold none of a module's memory", () => {
    const kept = [BASE.double().add(BASE)];
    const before = memories().map((memory) => Buffer.from(memory));
    while (kept.length < 5000) kept.push(kept.at(-1).add(BASE));
    expect(memories().every((memory, i) => memory.equals(before[i]))).toBe(true);
    expect([kept[0].equals(given(3n)), kept.at(-1).equals(given(5002n))]).toEqual([true, true]);
  });

  test.each([
    ['plain', ours],
    ['hardened', harden(ours)],
  ])('%s multiply takes big-endian bytes', (_, { Point }) => {
    const bytes = (value) => toBytes(value, Fn.BYTES);
    const bases = [
      [Point.BASE, 1n],
      [Point.BASE.double(), 2n],
      [Point.BASE.double().precompute(3), 2n],
    ];
    for (const [point, factor] of bases) {
      for (const scalar of [1n, k, n - 1n]) {
        const input = bytes(scalar);
        expect(point.multiply(input).toBytes()).toEqual(reference(factor * scalar).toBytes());
        expect(point.multiplyUnsafe(input).toBytes()).toEqual(reference(factor * scalar).toBytes());
        expect(input).toEqual(bytes(scalar));
      }
      for (const scalar of [0n, n, 256n ** BigInt(Fn.BYTES) - 1n])
        expect(() => point.multiply(bytes(scalar))).toThrow('scalar must be from 1 to n - 1');
      expect(() => point.multiply(Uint8Array.of(1))).toThrow(`must be ${Fn.BYTES} bytes`);
      expect(point.multiplyUnsafe(bytes(0n))).toBe(Point.ZERO);
    }
  });
});

test('on Ed25519, sums of the points of small order are those of noble', async () => {
  const { ED25519_TORSION_SUBGROUP } = await import('@noble/curves/ed25519.js');
  const results = ({ Point }) => {
    const small = ED25519_TORSION_SUBGROUP.map((hex) => Point.fromHex(hex));
    return small.flatMap((a) =>
      small.map((b) => {
        const sum = a.add(b);
        const mixed = sum.add(Point.BASE);
        const answers = [sum.is0(), a.equals(b), sum.isSmallOrder(), mixed.isTorsionFree()];
        return [...answers, sum.toHex(), mixed.clearCofactor().toHex()];
      }),
    );
  };
  expect(results(ED25519.ours)).toEqual(results(ED25519.noble));
});
