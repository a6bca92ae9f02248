// npm run check -- soak [CALLS]: mixed calls on every scheme. It fails on a wrong result, or if memory
// grows in the second half of the run.
import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import { printTable } from '../../scripts/report.mjs';
import { watchModules } from '../support/modules.js';

const total = Number(process.argv[2] ?? 1_000_000);
assert(Number.isInteger(total) && total >= 10, 'CALLS must be a whole number, at least 10');
const modules = watchModules();
const { floodEveryModule, growMemory, randomCall, resetCaches } = await import('./actions.mjs');

async function collect() {
  globalThis.gc();
  await setImmediate(); // finalizers run between tasks
}

/** A leak shows here long before it makes a memory grow. wasm/base/allocator.h has the layout. */
function blocksInUse() {
  let count = 0;
  for (const memory of modules.memories()) {
    for (let at = memory.length - 8, before; (before = memory.readUInt32LE(at));)
      count += Number(memory.readInt32LE((at -= before) + 4) > 0);
  }
  return count;
}

const rows = [];
for (let calls = 0, tenth = 1; tenth <= 10; tenth++) {
  if (tenth === 2 || tenth === 4) growMemory(tenth);
  if (tenth === 3) floodEveryModule();
  while (calls < (tenth * total) / 10) {
    await randomCall();
    if (++calls % 10_000 === 0) await collect();
  }
  resetCaches();
  await collect();
  const { heapUsed, rss } = process.memoryUsage();
  const sizes = [modules.totalBytes(), heapUsed, rss].map((bytes) => bytes / 2 ** 20);
  rows.push([calls.toLocaleString('en-US'), ...sizes, blocksInUse()]);
}
printTable(['Calls', 'WebAssembly, MiB', 'JavaScript heap, MiB', 'Resident, MiB', 'Blocks'], rows);

const growth = (column) => rows[9][column] - rows[4][column];
assert.equal(growth(1), 0, 'WebAssembly memory grew');
assert(growth(2) < 2, 'the JavaScript heap grew');
// A signer may keep a table that has been replaced, and some default tables are built late.
assert(growth(4) < 15, 'blocks of WebAssembly memory were lost');
