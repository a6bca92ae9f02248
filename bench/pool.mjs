// How the pool of examples/worker-pool scales, against signBatch on the main thread.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { p256 } from 'splitbase/nist.js';
import { createSigningPool } from '../examples/worker-pool/pool.mjs';
import { seeded } from '../tests/support/random.js';
import { quantile } from './support/race.mjs';
import { figure, printTable } from '../scripts/report.mjs';

const random = seeded('pool');
const messages = Array.from({ length: 32768 }, () => random.bytes(32));
const { secretKey } = p256.keygen();
const folder = mkdtempSync(join(tmpdir(), 'splitbase-'));

const signers = [{ label: 'Main thread', sign: p256.createSigner(secretKey).signBatch }];
for (let threads = 1; threads <= availableParallelism(); threads *= 2) {
  const pool = await createSigningPool({ secretKey, folder, threads });
  signers.push({ label: `Pool of ${threads}`, ...pool });
}
const rates = signers.map(() => []);
for (let round = 0; round < 7; round++) {
  for (const [i, { sign }] of signers.entries()) {
    const start = performance.now();
    await sign(messages);
    rates[i].push((1000 * messages.length) / (performance.now() - start));
  }
}
await Promise.all(signers.map(({ close }) => close?.()));
rmSync(folder, { recursive: true });

const medians = rates.map((values) => quantile(values, 0.5));
printTable(
  ['P-256', 'Signatures a second', 'Ratio'],
  signers.map(({ label }, i) => [label, medians[i], `${figure(medians[i] / medians[0])}x`]),
);
