// Builds a table, signs, verifies, and compares the bytes and the speed with noble-curves.
import assert from 'node:assert/strict';
import { p256 as noble } from '@noble/curves/nist.js';
import { arithmetic } from 'splitbase';
import { p256 } from 'splitbase/nist.js';
import { createTable } from 'splitbase/tables.js';

console.log(`P-256 runs on the ${arithmetic(p256)} arithmetic here.`);

const table = createTable(p256, { maxBytes: 256 * 1024 });
console.log(`Built a P-256 table of ${table.info.bytes} bytes:`, table.info.method);

const { secretKey, publicKey } = p256.keygen();
const signer = p256.createSigner(secretKey, { table });
const messages = Array.from({ length: 64 }, (_, i) => new TextEncoder().encode(`message ${i}`));

for (const message of messages) {
  const signature = signer.sign(message);
  assert(p256.verify(signature, message, publicKey));
  assert.deepEqual(signature, noble.sign(message, secretKey));
}
console.log(`Signed and verified ${messages.length} messages. Every byte equals noble-curves'.`);

/** Microseconds for one signature. */
function timeOf(sign) {
  const start = performance.now();
  for (const message of messages) sign(message);
  return (1000 * (performance.now() - start)) / messages.length;
}

// The two take turns, and each keeps its best, as the engine needs a while to optimise them.
const times = { ours: Infinity, noble: Infinity };
for (let round = 0; round < 20; round++) {
  times.ours = Math.min(
    times.ours,
    timeOf((message) => signer.sign(message)),
  );
  times.noble = Math.min(
    times.noble,
    timeOf((message) => noble.sign(message, secretKey)),
  );
}
console.log(
  `A signature takes ${times.ours.toFixed(1)} µs against ${times.noble.toFixed(0)} µs: ` +
    `${(times.noble / times.ours).toFixed(1)}x the speed of noble-curves.`,
);

signer.dispose();
table.dispose();
