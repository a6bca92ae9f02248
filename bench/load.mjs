// What a call costs in a process that has been running for long, beside one that has just started.
// Each state lives in a worker, with its own memory and collector, and the workers take turns.
import { once } from 'node:events';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { p256 } from 'splitbase/nist.js';
import { seeded } from '../tests/support/random.js';
import { quantile } from './support/race.mjs';
import { figure, printTable } from '../scripts/report.mjs';

const ROUNDS = 60;
const STATES = [
  { label: 'None' },
  { label: '10,000 verifiers, half disposed of', verifiers: 10_000 },
  { label: '100,000 signers, half disposed of', signers: 100_000 },
  { label: '75 MiB of objects', objects: 75 },
  { label: 'All three', verifiers: 10_000, signers: 100_000, objects: 75 },
];

/** Makes so many, and disposes of every other one, which leaves the most holes. */
function everyOther(count = 0, make) {
  const all = Array.from({ length: count }, (_, i) => make(i));
  return all.filter((made, i) => i % 2 || made.dispose());
}

function smallObjects(mebibytes = 0) {
  const objects = [];
  const goal = process.memoryUsage().heapUsed + mebibytes * 2 ** 20;
  while (process.memoryUsage().heapUsed < goal)
    objects.push(Array.from({ length: 10_000 }, (_, id) => ({ id, next: { id } })));
  return objects;
}

function serve({ verifiers, signers, objects }) {
  const random = seeded('load');
  const keys = Array.from({ length: 64 }, () => p256.keygen(random.bytes(p256.lengths.seed)));
  const messages = keys.map(() => random.bytes(32));
  const newVerifier = (i) => p256.createVerifier(keys[i % 64].publicKey, { maxBytes: 2 ** 16 });
  const newSigner = (i) => p256.createSigner(keys[i % 64].secretKey);
  const live = [
    smallObjects(objects),
    everyOther(verifiers, newVerifier),
    everyOther(signers, newSigner),
  ];
  const signer = newSigner(0);
  // [label, calls in a turn, call]. Verifiers are kept, so that memory has to grow.
  const calls = [
    ['createVerifier, 64 KiB', 8, (i) => live.push(newVerifier(i))],
    ['createVerifier, default', 8, (i) => live.push(p256.createVerifier(keys[i].publicKey))],
    ['createSigner', 64, (i) => live.push(newSigner(i))],
    ['signer.sign', 64, (i) => signer.sign(messages[i])],
    ['sign', 64, (i) => p256.sign(messages[i], keys[i].secretKey)],
  ];
  parentPort.on('message', (index) => {
    const [, count, call] = calls[index];
    const start = performance.now();
    for (let i = 0; i < count; i++) call(i);
    // oxlint-disable-next-line require-post-message-target-origin
    parentPort.postMessage((1000 * (performance.now() - start)) / count);
  });
  // A worker that has made nothing must be as warm as the others.
  for (let i = 0; i < 2000; i++) signer.sign(messages[0]);
  for (let i = 0; i < 2000; i++) newSigner(i).dispose();
  for (let i = 0; i < 200; i++) newVerifier(i).dispose();
  parentPort.postMessage(calls.map(([label]) => label));
}

async function main() {
  const workers = STATES.map(
    (state) => new Worker(new URL(import.meta.url), { workerData: state }),
  );
  const [[labels]] = await Promise.all(workers.map((worker) => once(worker, 'message')));
  const order = seeded('turns');
  const rows = [];
  for (const [index, label] of labels.entries()) {
    const times = workers.map(() => []);
    for (let round = 0; round < ROUNDS; round++) {
      // In a fixed order, one worker can fall in step with another process's use of the core.
      for (const left = [...workers.keys()]; left.length;) {
        const [i] = left.splice(order.integer(left.length), 1);
        workers[i].postMessage(index);
        times[i].push(...(await once(workers[i], 'message')));
      }
    }
    // A mean, as a median would hide the pauses that growth causes.
    const means = times.map((turns) => turns.reduce((a, b) => a + b) / ROUNDS);
    const medians = times.map((turns) => quantile(turns, 0.5));
    for (const [i, state] of STATES.entries()) {
      const ratio = i ? `${figure(means[i] / means[0])}x` : '';
      rows.push([i ? '' : label, state.label, medians[i], means[i], ratio]);
    }
  }
  await Promise.all(workers.map((worker) => worker.terminate()));
  printTable(['P-256 call', 'Live', 'Median µs', 'Mean µs', 'Ratio of means'], rows);
}

if (isMainThread) await main();
else serve(workerData);
