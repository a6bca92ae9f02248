// Each curve's module with its assertions on: limbs at their bounds, then whole operations.
import { beforeAll, describe, expect, test } from 'vitest';
import { DSA_SIGNING_KEY_BYTES } from '../../ts/runtime/boundary.js';
import { LAMBDA } from '../support/endomorphism.js';
import { edgeScalars, modInverse } from '../support/groups.js';
import { CURVE_FORMS } from '../support/methods.js';
import { testsFused } from '../support/prebuilt.js';
import { hex, seeded, toBigint, toBytes } from '../support/random.js';
import { GROUPS, SCHNORR } from '../support/schemes.js';
import { fusedLimbs } from './limbs/fused.js';
import { sparseLimbs } from './limbs/sparse.js';
import { MACHINES, messagesOf, Script, withTable, zeros } from './machine.js';

const cases = MACHINES.flatMap((machine) => GROUPS.map((group) => ({ ...machine, ...group })));

describe.each(cases)('$name, $machineName', ({ name, noble, hash, build }) => {
  const { BASE, Fp, Fn } = noble.Point;
  const random = seeded(name);
  const limbs = (testsFused() ? fusedLimbs : sparseLimbs)(name, Fp, random);
  const { bytes, scale, valueOf, nearMultiples, squarable } = limbs;
  const unscale = modInverse(scale, Fp.ORDER);
  const wordBytes = 4 * Math.ceil(Fp.BITS / 32);
  let machine;
  beforeAll(async () => {
    machine = await build(name, 'tests/checked/field.c', [`-DMODULE="module/${name}.c"`]);
  });

  const expectResidue = (expected) => (_, r) =>
    expect(Fp.create(valueOf(r))).toBe(Fp.create(expected));

  test('products of limbs at their bounds', () => {
    const script = new Script();
    const product = (call, factors, expected) =>
      script.call(call, [zeros(bytes), ...factors], expectResidue(expected * unscale));
    for (const a of squarable) product('limbs_square', [a], valueOf(a) ** 2n);
    for (const [lefts, rights] of limbs.factors) {
      for (const [a, b] of lefts.flatMap((left) => rights.map((right) => [left, right]))) {
        product('limbs_multiply', [a, b], valueOf(a) * valueOf(b));
        product('limbs_multiply', [b, a], valueOf(a) * valueOf(b));
      }
    }
    script.runOn(machine);
  });

  test.runIf(name === 'ed25519')('products with a small factor', () => {
    const script = new Script();
    for (const factor of [0, 1, 121665, 2 ** 20 - 1]) {
      for (const a of squarable) {
        const expected = expectResidue(valueOf(a) * BigInt(factor));
        script.call('limbs_multiply_small', [zeros(bytes), a, factor], expected);
      }
    }
    script.runOn(machine);
  });

  test('pairs of products at their bounds', () => {
    const script = new Script();
    const pairsOf = (list) => list.map((a, i) => [a, list.at(-1 - i)]);
    const joined = ([a, b]) => a.constructor.of(...a, ...b);
    const expectProducts = (left, right) => (_, r) =>
      left.forEach((a, i) =>
        expectResidue(valueOf(a) * valueOf(right[i]) * unscale)(
          _,
          new Uint8Array(r.subarray(bytes * i)),
        ),
      );
    for (const pair of pairsOf(squarable))
      script.call('limbs_square_two', [zeros(2 * bytes), joined(pair)], expectProducts(pair, pair));
    for (const [lefts, rights] of limbs.pairedFactors) {
      for (const left of pairsOf(lefts)) {
        for (const right of pairsOf(rights)) {
          const given = [zeros(2 * bytes), joined(left), joined(right)];
          script.call('limbs_multiply_two', given, expectProducts(left, right));
        }
      }
    }
    script.runOn(machine);
  });

  test('unpacking, and centred sums', () => {
    const script = new Script();
    const ones = (1n << BigInt(Fp.BITS)) - 1n;
    const powers = Array.from({ length: Fp.BITS }, (_, i) => 1n << BigInt(i));
    for (const value of [0n, ones, Fp.ORDER, ...powers, ...powers.map((power) => ones - power)]) {
      const given = [zeros(bytes), toBytes(value, wordBytes).reverse()];
      script.call('limbs_unpack', given, expectResidue(value));
    }
    for (const a of limbs.sums)
      script.call('limbs_double_centred', [zeros(bytes), a], expectResidue(2n * valueOf(a)));
    script.runOn(machine);
  });

  test('carrying, packing and inverting at the bounds', () => {
    const script = new Script();
    for (const a of [...limbs.sums, ...nearMultiples]) {
      const value = Fp.create(valueOf(a));
      script.call('limbs_carry', [zeros(bytes), a], expectResidue(value));
      script.call('limbs_pack', [zeros(wordBytes), a], (_, words) =>
        expect(toBigint(words.reverse())).toBe(value),
      );
      const inverse = (modInverse(value, Fp.ORDER) ?? 0n) * scale * scale;
      script.call('limbs_invert', [zeros(bytes), a], expectResidue(inverse));
    }
    for (const a of nearMultiples) {
      script.call('limbs_are_zero', [a], (is) =>
        expect(is).toBe(Number(valueOf(a) % Fp.ORDER === 0n)),
      );
    }
    for (const k of edgeScalars(Fn.ORDER).filter(Boolean)) {
      const words = toBytes(k, wordBytes).reverse();
      script.call('words_invert', [words], (_, r) =>
        expect(Fn.mul(toBigint(r.reverse()), k)).toBe(1n),
      );
      script.call('words_square', [words], (_, r) => expect(toBigint(r.reverse())).toBe(Fn.sqr(k)));
    }
    script.runOn(machine);
  });

  // No inversion that we know of comes near these bounds.
  test("one round of the inversion keeps its cofactors' range, from the extremes", () => {
    const script = new Script();
    const [n, unit] = [Fn.ORDER, 2n ** 30n];
    const places = Array.from({ length: Math.ceil((32 * Math.ceil(Fp.BITS / 32) + 2) / 30) });
    const split = (value) =>
      places.map((_, i) =>
        Number((value >> BigInt(30 * i)) & (i < places.length - 1 ? unit - 1n : -1n)),
      );
    const inLane = (words, lane) =>
      places.reduce((sum, _, i) => sum + (BigInt(words[4 * i + lane]) << BigInt(30 * i)), 0n);
    const cofactors = [1n - 2n * n, -n, -1n, 0n, n - 1n];
    const rows = [0n, 1n, unit / 2n, unit - 1n, unit].flatMap((size) =>
      [1n, -1n].flatMap((a) => [1n, -1n].map((b) => [a * size, b * (unit - size)])),
    );
    for (const [d, e] of cofactors.flatMap((first) => cofactors.map((other) => [first, other]))) {
      const [dLimbs, eLimbs] = [d, e].map(split);
      const numbers = [
        ...places.flatMap((_, i) => [0, 0, dLimbs[i], eLimbs[i]]),
        ...split(n),
        0,
        0,
        0,
      ];
      for (const matrix of rows.map((row, i) => [row, rows.at(-1 - i)])) {
        const given = [Int32Array.from(numbers), BigInt64Array.from(matrix.flat())];
        script.call('words_gcd_update', given, (_, { buffer }) =>
          matrix.forEach(([a, b], row) => {
            const result = inLane(new Int32Array(buffer), 2 + row);
            expect([(result * unit - a * d - b * e) % n, -2n * n < result && result < n]).toEqual([
              0n,
              true,
            ]);
          }),
        );
      }
    }
    script.runOn(machine);
  });

  test('the control is caught: a limb that breaks its rules traps', () => {
    for (const a of limbs.unsquarable) {
      const script = new Script();
      script.call('limbs_square', [zeros(bytes), a]);
      expect(() => script.runOn(machine)).toThrow(/unreachable|Command failed/);
    }
  });

  const scalar = (value) => toBytes(value, Fn.BYTES);
  const encode = ({ x, y }) => Buffer.concat([x, y].map((value) => toBytes(value, Fp.BYTES)));
  const expectBytes = (expected) => (status, out) =>
    expect([status, hex(out)]).toEqual([0, hex(expected)]);

  test('every method, alone and in a batch', () => {
    const script = new Script();
    const scalars = [...edgeScalars(Fn.ORDER, 12).slice(0, 26), random.below(Fn.ORDER)];
    const points = scalars.map((k) => encode(BASE.multiplyUnsafe(k)));
    for (const { options } of CURVE_FORMS) {
      withTable(script, options.method, Fn.BITS, encode(BASE), (table) => {
        for (const length of [2, scalars.length]) {
          const [input, expected] = [scalars.map(scalar), points].map((x) =>
            Buffer.concat(x.slice(-length)),
          );
          const given = [
            table,
            zeros(expected.length),
            input,
            Fn.BITS,
            length,
            Number(options.constantTime),
          ];
          script.call('table_apply', given, expectBytes(expected));
        }
      });
    }
    scalars.forEach((k, i) => {
      const given = [zeros(2 * Fp.BYTES), encode(BASE), scalar(k), Fn.BITS];
      script.call('multiply', given, expectBytes(points[i]));
      script.call('sum_vartime', [...given, 1], expectBytes(points[i]));
    });
    script.runOn(machine);
  });

  // A sum meets its addend when the scalar so far, less or plus twice the digit, is a multiple of
  // the order. The blinding factor 2^(5i) moves that from the last window to the i-th from last.
  test.skipIf(name === 'ed25519')('any point, by scalars whose additions meet', () => {
    const script = new Script();
    const point = BASE.multiply(random.below(Fn.ORDER));
    const multiply = (base, k, blinding) =>
      script.call(
        'multiply',
        [zeros(2 * Fp.BYTES), encode(base), scalar(k), Fn.BITS, blinding],
        expectBytes(encode(base.multiplyUnsafe(Fn.create(k)).toAffine())),
      );
    const doubledDigits = Array.from({ length: 33 }, (_, i) => BigInt(2 * i - 32));
    for (const k of doubledDigits) multiply(point, Fn.ORDER + k, 0);
    multiply(point, (1n << BigInt(Fn.BITS)) - 1n, 0);
    multiply(noble.Point.ZERO, random.below(Fn.ORDER), 0);
    // On secp256k1 each 64 bits of the factor multiply one vector of the lattice.
    const [units, starts] =
      name === 'secp256k1'
        ? [
            [1n, LAMBDA],
            [0n, 64n],
          ]
        : [[1n], [0n]];
    for (const shift of [0n, 5n, 60n]) {
      for (const start of starts) {
        const blinding = zeros(1024);
        blinding.set(toBytes(1n << (start + shift), 16).reverse());
        for (const k of units.flatMap((unit) => doubledDigits.map((twice) => twice * unit)))
          multiply(point, Fn.create(k << shift), blinding);
      }
    }
    script.runOn(machine);
  });

  test('signing and verifying', () => {
    const script = new Script();
    const expectValid = (status) => expect(status).toBe(0);
    // The key is expanded by one call and used by another, so it stays in the module's memory.
    const signingKey = script.call('allocate', [DSA_SIGNING_KEY_BYTES]);

    function schnorr(table, scheme, secretKey, message, aux) {
      const [publicKey, signature] = [
        scheme.getPublicKey(secretKey),
        scheme.sign(message, secretKey, aux),
      ];
      const input = messagesOf(message);
      script.call('schnorr_keys_expand', [table, 0, signingKey, secretKey, 1], expectValid);
      script.call(
        'schnorr_sign_messages',
        [table, 0, zeros(64), signingKey, input, aux ?? 0, 0],
        expectBytes(signature),
      );
      script.call(
        'schnorr_verify_message',
        [table, 0, publicKey, signature, input, message.length % 2],
        expectValid,
      );
    }

    function ecdsa(table, secretKey, message) {
      const publicKey = noble.getPublicKey(secretKey, message.length % 4 < 2);
      const point = encode(noble.Point.fromBytes(publicKey));
      const signature = noble.sign(message, secretKey, { format: 'recovered' });
      const options = Uint32Array.of(Number(hash.slice(3)) / 8, 1, 1, message.length % 2);
      const input = [messagesOf(message), options];
      script.call('dsa_key_expand', [signingKey, secretKey], expectValid);
      script.call(
        'dsa_sign_messages',
        [table, 0, zeros(signature.length), signingKey, ...input, zeros(8)],
        expectBytes(signature),
      );
      script.call(
        'dsa_verify_message',
        [table, 0, publicKey, publicKey.length, signature, ...input],
        expectValid,
      );
      script.call(
        'ecdsa_recover',
        [table, zeros(1), zeros(point.length), signature, ...input],
        (status, _, key) => expectBytes(point)(status, key),
      );
    }

    withTable(script, { name: 'signed-radix', R: 30 }, Fn.BITS, encode(BASE), (table) => {
      for (let i = 0; i < 8; i++) {
        const { secretKey } = noble.keygen(random.bytes(noble.lengths.seed));
        const message = random.bytes(37 * i);
        if (name === 'ed25519') schnorr(table, noble, secretKey, message);
        else ecdsa(table, secretKey, message);
        if (name === 'secp256k1')
          schnorr(table, SCHNORR.noble, secretKey, message, random.bytes(32));
      }
    });
    script.call('release', [signingKey, DSA_SIGNING_KEY_BYTES]);
    script.runOn(machine);
  });

  test('batches with a bad item, and a sum of many multiples', () => {
    const script = new Script();
    const COUNT = 36;
    const texts = Array.from({ length: COUNT }, (_, i) => random.bytes(i));
    const pairs = [0, 1, 2].map(() => noble.keygen(random.bytes(noble.lengths.seed)));
    const secretKeys = texts.map((_, i) => pairs[i % 3].secretKey);
    const signedBy = (scheme, options) =>
      Buffer.concat(
        texts.map((text, i) => scheme.sign(i === 20 ? texts[0] : text, secretKeys[i], options)),
      );
    const expectVerdicts = (_, statuses) =>
      expect([...statuses].map((status) => !status)).toEqual(texts.map((_, i) => i !== 20));
    const schnorr = { ed25519: noble, secp256k1: SCHNORR.noble }[name];
    withTable(
      script,
      { name: 'multi-comb', blocks: 2, teeth: 4 },
      Fn.BITS,
      encode(BASE),
      (table) => {
        if (schnorr) {
          const keys = Buffer.concat(secretKeys.map((key) => schnorr.getPublicKey(key)));
          script.call(
            'schnorr_verify_messages',
            [table, zeros(COUNT), keys, signedBy(schnorr), messagesOf(...texts), 1],
            expectVerdicts,
          );
        }
        if (name === 'ed25519') return;
        const slot = (key) => Buffer.concat([Uint8Array.of(key.length), key], 2 + 2 * Fp.BYTES);
        const keys = Buffer.concat(texts.map((_, i) => slot(pairs[i % 3].publicKey)));
        const options = Uint32Array.of(Number(hash.slice(3)) / 8, 1, 1, 1);
        script.call(
          'ecdsa_verify_messages',
          [
            table,
            zeros(COUNT),
            keys,
            signedBy(noble, { format: 'recovered' }),
            messagesOf(...texts),
            options,
          ],
          expectVerdicts,
        );
      },
    );
    const scalars = Array.from({ length: 150 }, () => random.below(Fn.ORDER));
    const given = [
      zeros(2 * Fp.BYTES),
      Buffer.concat(scalars.map(() => encode(BASE))),
      Buffer.concat(scalars.map(scalar)),
    ];
    const total = scalars.reduce((sum, k) => Fn.add(sum, k));
    script.call(
      'sum_vartime',
      [...given, Fn.BITS, scalars.length],
      expectBytes(encode(BASE.multiply(total))),
    );
    script.runOn(machine);
  });

  test('blinded multiples of the generator, and of any point', () => {
    const script = new Script();
    const scalars = [1n, Fn.ORDER - 1n, random.below(Fn.ORDER)];
    const points = scalars.map((k) => encode(BASE.multiply(k)));
    const ROOM = 1024; // for a blinding, and for its random bytes
    const [blinding, fresh] = [0, 1].map(() => script.call('allocate', [ROOM]));
    script.call('hash_start', [fresh, 64]); // any bytes will do, and these stay in place
    withTable(script, { name: 'signed-radix', R: 30 }, Fn.BITS, encode(BASE), (table) =>
      withTable(script, { name: 'signed-radix', R: 98 }, 32, encode(BASE), (steps) => {
        script.call('blinding_create', [blinding, table, random.bytes(ROOM)]);
        script.call('blinding_begin', [blinding, steps, fresh]);
        const given = [table, blinding, zeros(6 * Fp.BYTES), Buffer.concat(scalars.map(scalar)), 3];
        script.call('generator_multiply', given, expectBytes(Buffer.concat(points)));
      }),
    );
    for (const blind of [zeros(ROOM), zeros(ROOM).fill(255), random.bytes(ROOM)]) {
      scalars.forEach((k, i) =>
        script.call(
          'multiply',
          [zeros(2 * Fp.BYTES), encode(BASE), scalar(k), Fn.BITS, blind],
          expectBytes(points[i]),
        ),
      );
    }
    for (const memory of [blinding, fresh]) script.call('release', [memory, ROOM]);
    script.runOn(machine);
  });
});
