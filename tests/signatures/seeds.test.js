// A seed becomes the key seed mod (n - 1) + 1. The division estimates each quotient, so the seeds
// put its remainders at both ends of their range.
import { dsa } from 'splitbase/dsa.js';
import { expect, test } from 'vitest';
import { dsaParameters, TINY } from '../support/groups.js';
import { seeded, toBigint, toBytes } from '../support/random.js';
import { CURVES } from '../support/schemes.js';

const random = seeded('seeds');
const GROUPS = [
  TINY,
  { p: 23n, q: 11n, g: 4n },
  { p: 7n, q: 3n, g: 2n },
  dsaParameters('1024/160'),
];
// Orders of 16 and 17 bits, on each side of where the estimate starts to drop bits.
GROUPS.push({ p: 65543n, q: 32771n, g: 4n }, { p: 131267n, q: 65633n, g: 4n });

test.each([
  ...CURVES.map(({ name, ours }) => [name, ours, ours.Point.Fn.ORDER]),
  ...GROUPS.map((group) => [`DSA with q = ${group.q}`, dsa(group), group.q]),
])('%s', (_, scheme, order) => {
  const [length, d] = [scheme.lengths.seed, order - 1n];
  const end = 1n << BigInt(8 * length);
  const seeds = [0n, end - 1n];
  for (let dropped = 0n; end >> dropped > d; dropped += 8n) {
    for (const quotient of [1n, random.below((end >> dropped) / d), (end >> dropped) / d - 1n]) {
      const edge = (quotient * d) << dropped;
      seeds.push(edge, edge + 1n, (edge + end - 1n) % end, random.below(end));
    }
  }
  const keys = seeds.map((seed) => toBigint(scheme.utils.randomSecretKey(toBytes(seed, length))));
  expect(keys).toEqual(seeds.map((seed) => (seed % d) + 1n));
});
