import { readFileSync } from 'node:fs';
import { p256 } from 'splitbase/nist.js';
import { plan } from 'splitbase/tables.js';
import { afterEach, expect, test, vi } from 'vitest';
import { sizeNeeded } from '../../demo/src/common/text.ts';
import { findingOf, readTimings } from '../../demo/src/tradeoff/findings.ts';
import { choose } from '../../demo/src/tradeoff/planning.ts';
import { comparisonOf, Stopwatch } from '../../demo/src/common/stopwatch.ts';

afterEach(() => vi.restoreAllMocks());

test('equal tables tie, though the first runs cold and the machine keeps slowing down', async () => {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  function table(milliseconds) {
    let calls = 0;
    return () => (now += milliseconds * (1 + now / 1000) * (calls++ < 20 ? 10 : 1));
  }
  const stopwatch = new Stopwatch(table(0.3));
  for (const [name, time] of Object.entries({ first: 0.1, slow: 0.2, last: 0.1 })) {
    await stopwatch.time(name, table(time));
  }
  const all = Object.values(stopwatch.timings);
  expect(all.map((timing) => comparisonOf(timing, all))).toEqual([
    'too close to call',
    '2.0 × as long',
    'too close to call',
  ]);
});

test('a table is the fastest only if no other comes near it', () => {
  const steady = { low: 10, middle: 10.1, high: 10.2 };
  expect(comparisonOf(steady, [steady, { low: 12, middle: 13, high: 14 }])).toBe('fastest');
  expect(comparisonOf(steady, [steady, { low: 10, middle: 13, high: 16 }])).toBe(
    'too close to call',
  );
});

test.each([
  [false, 262144],
  [true, 20000],
  [true, 2 ** 26],
])(
  'with constantTime %s and %i bytes, a faster table is named only if one exists',
  async (constantTime, budget) => {
    const { best, faster } = await choose({ setting: { group: 'p256', constantTime }, budget });
    const isBeaten = plan(p256, { maxBytes: 2 ** 26, constantTime }).cost < best.cost;
    expect(faster !== undefined && faster.bytes > budget && faster.cost < best.cost).toBe(isBeaten);
  },
);

test.each([2 ** 14, 2 ** 16, 2 ** 18, 370727, 2 ** 22])(
  'above %i bytes, no table is faster and smaller than the one that is named',
  async (budget) => {
    const { best, faster } = await choose({
      setting: { group: 'p256', constantTime: false },
      budget,
    });
    const costWithin = (maxBytes) => plan(p256, { maxBytes, constantTime: false }).cost;
    for (let i = 1; i <= 8; i++) {
      const size = budget + Math.floor((i * (faster.bytes - 1 - budget)) / 8);
      expect(costWithin(size)).toBeGreaterThanOrEqual(best.cost);
    }
  },
);

test('a size just over a budget does not read as the budget', () => {
  expect([262400, 262145].map(sizeNeeded)).toEqual(['256.25 KiB', '256.01 KiB']);
});

test('a finding names the fastest method at each size, and the best that the splitting does', () => {
  const csv = `group,lookups,method,bytes,microseconds
    |P-256,direct,comb w=8,16000,40
    |P-256,direct,split-prime R=163 c=5,200000,30
    |P-256,direct,radix R=300,4000000,20
    |P-256,scanned,comb w=8,16000,1`.replaceAll(/ +\|/g, '');
  const { text, highlight } = findingOf(readTimings(csv, 'P-256', 'direct'));
  expect(highlight.bytes).toBe(200000);
  expect(text).toBe(
    'The fastest is Comb from 16 KiB to 64 KiB; then Splitting, R prime from 256 KiB to 1 MiB; ' +
      'then Radix R from 4 MiB to 16 MiB. ' +
      'Splitting does best within 256 KiB, where it takes 25% less time than Comb.',
  );
});

test("the benchmark's file has the timings that the presets quote", () => {
  const csv = readFileSync(new URL('../../docs/tradeoff.csv', import.meta.url), 'utf8');
  for (const [group, lookups] of [
    ['P-256', 'scanned'],
    ['P-256', 'direct'],
    ['3072/256', 'direct'],
  ]) {
    expect(findingOf(readTimings(csv, group, lookups)).text).not.toContain('NaN');
  }
});
