// Ed25519's verification writes a hash k as a fraction. No message can choose k, so this does.
import { expect, test } from 'vitest';
import { edgeScalars } from '../support/groups.js';
import { bitsOf, seeded, times, toBigint, toBytes } from '../support/random.js';
import { ED25519 } from '../support/schemes.js';
import { MACHINES, Script, zeros } from './machine.js';

const { Fn } = ED25519.noble.Point;
const n = Fn.ORDER;
const random = seeded('half size');
const ofBits = (bits) => (1n << BigInt(bits - 1)) + random.below(1n << BigInt(bits - 1));

/** A scalar for which Euclid's algorithm on n starts with these quotients. */
function withQuotients(quotients) {
  const [top, bottom] = quotients.reduceRight(([a, b], q) => [q * a + b, a], [1n, 0n]);
  return (n * bottom) / top;
}

// Ones make the most steps. A large quotient at each depth meets each limit of a round.
const unusual = [
  ...edgeScalars(n).flatMap((k) => [k, Fn.neg(k)]),
  ...[1n, 2n, 1n << 28n, 1n << 29n].map((q) => withQuotients(Array(400).fill(q))),
  ...[27, 28, 29, 30, 31, 32, 33, 60, 64, 100].flatMap((bits) =>
    times(190, (depth) => withQuotients([...Array(depth).fill(1n), ofBits(bits), ofBits(250)])),
  ),
  ...times(250, (i) => [Fn.div(ofBits(i + 1), ofBits(250 - i)), Fn.inv(ofBits(i + 1))]).flat(),
  ...times(126, (i) => [-1n, 0n, 1n].map((offset) => n / ofBits(2 * i + 2) + offset)).flat(),
];

test.each(MACHINES)('k = u/v for every kind of k, in $machineName', async ({ build }) => {
  const machine = await build('half-size', 'tests/checked/field.c', [
    '-DMODULE="module/ed25519.c"',
  ]);
  const script = new Script();
  const halve = (k, mostBits) =>
    script.call(
      'words_halve',
      [zeros(32), zeros(32), toBytes(k, 32).reverse()],
      (isNegated, ...words) => {
        const [u, v] = words.map((bytes) => toBigint(bytes.reverse()));
        expect([u < n, v > 0n, v < n]).toEqual([true, true, true]);
        expect(Fn.mul(k, v)).toBe(isNegated ? Fn.neg(u) : u);
        expect(bitsOf(u | v)).toBeLessThanOrEqual(mostBits);
      },
    );
  for (const k of unusual) halve(k, Fn.BITS);
  for (let i = 0; i < 1000; i++) halve(random.below(n), 128);
  script.runOn(machine);
});
