// The planner's cost model. Its unit is one multiplication in the group's field.
import type { Prices } from '../backend/backend.js';
import type { Measures } from '../backend/table.js';
import type { MethodName } from './methods.js';

// In nanoseconds. These and each group's prices are estimates, of which only the ratios matter.
// `npm run bench -- planner` checks their choices.
const STEP = 20;
const SCANNED_STEP = 80;
const DIGIT = 10;
const COMB_BIT = 1.5;
const NAF_BIT = 7;
const SPLIT = 35;
const SPLIT_WORD = 0.15;
const RNS_DIGIT = 55;
// [table size up to, scanning a byte, fetching an entry]
const MEMORY_LEVELS = [
  [768 * 1024, 0.024, 3],
  [16 * 1024 * 1024, 0.038, 42],
  [Infinity, 0.07, 220],
] as const;

function memoryPrices(bytes: number): { scanByte: number; fetch: number } {
  let [scanByte, fetch, below] = [0, 0, 0];
  for (const [size, scanPrice, fetchPrice] of MEMORY_LEVELS) {
    const share = (Math.min(bytes, size) - below) / bytes;
    scanByte += share * scanPrice;
    fetch += share * fetchPrice;
    below = Math.min(bytes, size);
  }
  return { scanByte, fetch };
}

export function estimateCost(
  prices: Prices,
  name: MethodName,
  m: Measures,
  scalarBits: number,
  isScanned: boolean,
): number {
  // The measures count every step that a method can take; these two skip many.
  let additions = m.additions;
  if (name === 'split-rns') additions = m.digits * (1 + 1 / m.buckets) + 1;
  if (name === 'naf-comb') additions = scalarBits / (scalarBits / m.additions + 1);
  // A direct step into an empty bucket is only a copy.
  if (!isScanned && (name === 'split-rns' || name === 'split-prime')) additions -= m.buckets - 1;

  let multiplications =
    additions * prices.addition +
    m.finalAdditions * prices.bucketAddition +
    (m.doublings + m.finalDoublings) * prices.doubling;
  if (m.buckets === 1 && !m.doublings) multiplications -= m.distinctAdditions * prices.chainSaving;
  let nanoseconds = m.additions * STEP + m.digits * (name === 'split-rns' ? RNS_DIGIT : DIGIT);
  if (!m.digits) nanoseconds += scalarBits * (name === 'naf-comb' ? NAF_BIT : COMB_BIT);
  if (m.splitWords) nanoseconds += m.digits * SPLIT;

  const { scanByte, fetch } = memoryPrices(m.bytes);
  if (isScanned) {
    multiplications += (m.additions - m.distinctAdditions + m.finalAdditions) * prices.completion;
    if (m.buckets > 1) multiplications += m.additions * m.buckets * prices.bucketScan;
    nanoseconds += m.additions * SCANNED_STEP;
    nanoseconds +=
      m.scannedEntries * m.entryBytes * scanByte + m.digits * m.splitWords * SPLIT_WORD;
  } else {
    nanoseconds += additions * (fetch + m.entryBytes * scanByte);
  }
  return multiplications + nanoseconds / prices.nanoseconds;
}

/**
 * What a table with a radix costs at least, by its digits and buckets alone. A smaller radix has no
 * fewer digits, but a cover's count wavers, so one digit is left out.
 */
export function leastCost(prices: Prices, m: Measures, isScanned: boolean): number {
  const hasBuckets = m.buckets > 1;
  const scanning = isScanned ? SCANNED_STEP : 0;
  const nanoseconds = STEP + DIGIT + (m.splitWords ? SPLIT : 0) + scanning;
  const step =
    prices.addition +
    nanoseconds / prices.nanoseconds +
    (hasBuckets ? Number(isScanned) * m.buckets * prices.bucketScan : -prices.chainSaving);
  const copies = isScanned ? 0 : m.buckets - 1;
  return (
    (m.digits - 2) * step -
    copies * prices.addition +
    m.finalAdditions * prices.bucketAddition +
    m.finalDoublings * prices.doubling
  );
}

/** The longest row worth scanning. The best costs about a quarter of an addition; this, a half. */
export function longestScannedRow(prices: Prices, entryBytes: number, scalarBits: number): number {
  const TYPICAL_ENTRIES_PER_BIT = 10;
  const { scanByte } = memoryPrices(TYPICAL_ENTRIES_PER_BIT * scalarBits * entryBytes);
  return (prices.addition * prices.nanoseconds) / (2 * entryBytes * scanByte);
}
