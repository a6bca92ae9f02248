// The mod-p module with its assertions on: limbs at their bounds, then whole operations.
import { beforeAll, describe, expect, test } from 'vitest';
import { DSA_SIGNING_KEY_BYTES } from '../../ts/runtime/boundary.js';
import { referenceSign } from '../support/dsa.js';
import { dsaParameters, modInverse, seededNumber } from '../support/groups.js';
import { MODP_FORMS } from '../support/methods.js';
import { testsFused } from '../support/prebuilt.js';
import { bitsOf, hex, modPow, seeded, toBigint, toBytes } from '../support/random.js';
import { MACHINES, messagesOf, Script, withTable, zeros } from './machine.js';

const bytesOf = (value) => toBytes(value, Math.ceil(bitsOf(value) / 8));
const expectBytes = (expected) => (status, out) =>
  expect([status, hex(out)]).toEqual([0, hex(expected)]);

// The largest modulus for each width of the fused limbs, from 50 bits down.
const FUSED_LIMITS = [398, 880, 1822, 3758, 7542, 14848, 16384];
// The fewest limbs, the most of each width, and the papers' sizes.
const SIZES = testsFused()
  ? [2, 5, 54, 55, 98, 99, 198, 256, 298, 399, 2048, 3072, 14849, ...FUSED_LIMITS]
  : [2, 21, 22, 1024, 2048, 3072, 4096, 4207, 4208, 7680, 15360, 16384];

// Equal signs make the largest columns. The last three make the largest forms (karatsuba.h).
const WORST_SIGNS = ['++++++', '------', '+-+-+-', '+--++-', '+-+--+', '+--+-+'].map(
  (block) => (i) => (block[i % 6] === '+' ? 1 : -1),
);

/** The limbs' width, their count and their bound, as wasm/field/wide states them. */
function shapeAt(bits) {
  if (!testsFused()) {
    const width = bits <= 4207 ? 23 : 22;
    return [width, Math.ceil((bits + 2) / width), 2 ** (width - 1) + 2 ** (53 - 2 * width) + 1];
  }
  const width = 50 - FUSED_LIMITS.findIndex((most) => bits <= most);
  const count = 2 * Math.ceil((bits + 2) / (2 * width));
  return [width, count, 2 ** (width - 1) + count + 2];
}

function scriptFor(p, q, script = new Script()) {
  const numbers = [p, (1n << BigInt(2 * bitsOf(p) + 64)) / p, q].map((x) => x && bytesOf(x));
  script.call(
    'context_init',
    numbers.flatMap((bytes) => [bytes ?? 0, bytes?.length ?? 0]),
  );
  return script;
}

describe.each(MACHINES)('$machineName', ({ build }) => {
  const random = seeded('wide');
  let machine;
  beforeAll(async () => void (machine = await build('wide', 'tests/checked/wide.c', [])));

  test.each(SIZES)('products of limbs at their bounds, %i bits', (bits) => {
    const [width, count, bound] = shapeAt(bits);
    const valueOf = ({ buffer }) =>
      [...new Float64Array(buffer, 0, count)].reduceRight(
        (x, limb) => (x << BigInt(width)) + BigInt(limb),
        0n,
      );
    const top = 1n << BigInt(bits - 1);
    const halves = BigInt(`0b${'0'.padEnd(width, '1').repeat(count)}`) % top;
    const crossing = WORST_SIGNS[3];
    const crossed = valueOf(
      Float64Array.from({ length: count }, (_, i) => crossing(i) * (2 ** (width - 1) - 1)),
    );
    const lows = [-1n, 1n, halves, crossed, seededNumber(bits, bits)];
    for (const p of lows.map((low) => top | BigInt.asUintN(bits, low) | 1n)) {
      const last = Math.min(count - 1, Math.floor((bits - 1) / width));
      const highest = Math.max(0, Number(p >> BigInt(last * width)) - 1);
      const signs = [...WORST_SIGNS, () => random.pick([-1, 1])];
      const operands = signs
        .map((sign) =>
          Float64Array.from({ length: count + 6 }, (_, i) =>
            i <= last ? sign(i) * (i < last ? bound : highest) : 0,
          ),
        )
        .filter((a) => valueOf(a) < p && -valueOf(a) < p);
      const script = scriptFor(p);
      const values = new Map(operands.map((a) => [a, valueOf(a)]));
      const expectProduct = (a, b) => (_, r) => {
        const value = valueOf(r);
        expect((value - values.get(a) * values.get(b)) % p).toBe(0n);
        expect(25n * value ** 2n < 9n * p * p).toBe(true); // within 0.6 p
      };
      for (const a of operands) {
        script.call('limbs_square', [zeros(8 * (count + 6)), a], expectProduct(a, a));
        for (const b of [a, random.pick(operands)]) {
          script.call('limbs_multiply', [zeros(8 * (count + 6)), a, b], expectProduct(a, b));
        }
      }
      const size = Math.ceil(bits / 8);
      const power = [zeros(size), toBytes(p - 2n, size), Uint8Array.of(203), 8];
      script.call('multiply', power, expectBytes(toBytes(modPow(p - 2n, 203n, p), size)));
      script.call('invert', power.slice(0, 2), expectBytes(toBytes(modInverse(-2n, p), size)));
      script.runOn(machine);
    }
  });

  // Each count of limbs ends differently in a block, and each count of blocks in a tile.
  test('powers at every count of limbs up to 2,500 bits', () => {
    const script = new Script();
    for (let bits = 21; bits < 110 * 23; bits += bits < 400 && testsFused() ? 1 : 23) {
      const [p, size] = [seededNumber(bits, bits) | 1n, Math.ceil(bits / 8)];
      const base = random.below(p);
      scriptFor(p, undefined, script);
      const power = [zeros(size), toBytes(base, size), Uint8Array.of(203), 8];
      script.call('multiply', power, expectBytes(toBytes(modPow(base, 203n, p), size)));
    }
    script.runOn(machine);
  });

  test("the Jacobi symbol is the product of each prime factor's Legendre symbol", () => {
    const script = new Script();
    const legendre = (a, p) => Number((modPow(a, p >> 1n, p) + 1n) % p) - 1;
    const [m61, m127, m521] = [61n, 127n, 521n].map((bits) => 2n ** bits - 1n);
    const small = [[3n], [5n], [17n], [3n, 3n], [3n, 5n], [3n, 5n, 7n]];
    const large = [[2n ** 64n + 13n], [2n ** 255n - 19n], [m61, m127], [m521, m127, 5n]];
    for (const factors of [...small, ...large]) {
      const n = factors.reduce((product, factor) => product * factor);
      const values = Array.from({ length: 105 }, (_, i) => BigInt(i)).flatMap((i) =>
        n < 128n ? i : [i, n - 2n ** (8n * i), factors[0] * i, random.below(n)],
      );
      scriptFor(n, undefined, script);
      for (const a of values.filter((value) => value >= 0n && value < n)) {
        const symbol = factors.reduce((product, p) => product * legendre(a, p), 1);
        const encoded = toBytes(a, bytesOf(n).length);
        script.call('jacobi', [encoded], (result) => expect(result).toBe(symbol + 1));
      }
    }
    script.runOn(machine);
  });

  test.each([
    [4099, 4096],
    [65537, 4096],
    [65537, 25],
  ])('split-prime with R = %i and c = %i builds in a few operations an entry', (R, c) => {
    const SPLIT_PRIME = 6;
    const { p, q, g } = dsaParameters('1024/160');
    const script = scriptFor(p, q);
    const table = script.call('table_create', [SPLIT_PRIME, R, c, 32, 1]);
    const builder = script.call('build_start', [table, toBytes(g, 128), 0]);
    const entries = 2 * (Math.ceil(32 / Math.log2(R)) * Math.floor((R - 1) / c) + 1);
    script.call('build_run', [builder, 48 * entries], (done) => expect(done).toBe(entries));
    script.call('build_free', [builder]);
    script.call('table_free', [table, 64]);
    script.runOn(machine);
  });

  test.each([
    [2n ** 127n - 1n, true],
    [(2n ** 127n - 1n) * 65521n, false],
    [2n ** 16384n - 1n, false],
  ])('the search for small factors, and a Lucas sequence: %#', (p, hasNone) => {
    const script = scriptFor(p);
    const { length } = bytesOf(p);
    script.call('check_no_small_factor_vartime', [], (status) => expect(!status).toBe(hasNone));
    // The sequence starts 2, 3, 7, 18, 47, 123, 322.
    const terms = Buffer.concat([123n, 322n].map((term) => toBytes(term, length)));
    script.call('lucas_vartime', [zeros(2 * length), 3, toBytes(5n, length)], (_, out) =>
      expect(Buffer.compare(out, terms)).toBe(0),
    );
    script.runOn(machine);
  });

  test('every method, and DSA on each that is constant time', () => {
    const { p, q, g } = dsaParameters('1024/160');
    const script = scriptFor(p, q);
    for (const { options } of MODP_FORMS) {
      withTable(script, options.method, 160, toBytes(g, 128), (table) => {
        for (const isOneEquation of [0, 1]) {
          const builder = script.call('build_start', [table, toBytes(g, 128), 1]);
          script.call('build_check_vartime', [builder, 2 ** 30, random.bytes(2048), isOneEquation]);
          script.call('build_run', [builder, 0], (done) => expect(done).toBeGreaterThan(0));
          script.call('build_free', [builder]);
        }
        for (const k of [0n, 1n, q - 1n, 2n ** 160n - 1n, random.below(q)]) {
          const given = [table, zeros(128), toBytes(k, 20), 160, 1, Number(options.constantTime)];
          script.call('table_apply', given, expectBytes(toBytes(modPow(g, k, p), 128)));
        }
        if (!options.constantTime) return;
        const batch = Array.from({ length: 9 }, () => random.below(q));
        const join = (values, size) => Buffer.concat(values.map((x) => toBytes(x, size)));
        const powers = batch.map((k) => modPow(g, k, p));
        const batched = [table, zeros(9 * 128), join(batch, 20), 160, 9, 1];
        script.call('table_apply', batched, expectBytes(join(powers, 128)));
        const [key, message] = [toBytes(random.below(q), 20), random.bytes(9)];
        const signature = new Uint8Array([
          0,
          ...referenceSign({ p, q, g }, 'sha256', key, message),
        ]);
        const input = [messagesOf(message), Uint32Array.of(32, 1, 0, 0)];
        const expanded = script.call('allocate', [DSA_SIGNING_KEY_BYTES]);
        script.call('dsa_key_expand', [expanded, key]);
        script.call(
          'dsa_sign_messages',
          [table, 0, zeros(41), expanded, ...input, zeros(8)],
          expectBytes(signature),
        );
        script.call('release', [expanded, DSA_SIGNING_KEY_BYTES]);
        const signed = [0, toBytes(modPow(g, toBigint(key), p), 128), 128, signature, ...input];
        const expectValid = (status) => expect(status).toBe(0);
        script.call('dsa_verify_message', [table, ...signed], expectValid);
        script.call('context_set_generator', [toBytes(g, 128)]);
        script.call('dsa_verify_message', [0, ...signed], expectValid);
      });
    }
    script.runOn(machine);
  });
});
