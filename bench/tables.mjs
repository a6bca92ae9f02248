// Planning, building and loading tables.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ed25519 } from 'splitbase/ed25519.js';
import { ffdhe2048, ffdhe3072, ffdhe4096, ffdhe8192, modpGroup } from 'splitbase/modp.js';
import { p256, p384, p521 } from 'splitbase/nist.js';
import { fileStore } from 'splitbase/node.js';
import { secp256k1 } from 'splitbase/secp256k1.js';
import { createTable, loadTable, memoryStore, plan, tableFromBytes } from 'splitbase/tables.js';
import { dsaParameters } from '../tests/support/groups.js';
import { seeded } from '../tests/support/random.js';
import { quantile, race, raceAwaiting } from './support/race.mjs';
import { figure, methodLabel, printTable, size } from '../scripts/report.mjs';

const MIB = 2 ** 20;
const modp = (name) => modpGroup(dsaParameters(name));

async function milliseconds(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

async function planning() {
  const rows = [];
  for (const [name, group] of Object.entries({
    p256,
    p521,
    '3072/256': modp('3072/256'),
    ffdhe8192,
  })) {
    const times = [];
    for (let maxBytes = 8192; maxBytes <= 2 ** 30; maxBytes *= 2) {
      for (const constantTime of [true, false]) {
        times.push(await milliseconds(() => plan(group, { maxBytes, constantTime })));
      }
    }
    rows.push([name, times[0], quantile(times, 0.5), quantile(times, 1)]);
  }
  printTable(['plan, 8 KiB to 1 GiB', 'First call, ms', 'Median, ms', 'Slowest, ms'], rows);
}

// A group of the caller's own is made afresh for each call, so that nothing about it is remembered.
const CACHED = [
  ['p256', () => p256],
  ['p521', () => p521],
  ['ffdhe2048, 256 bits', () => ffdhe2048, 256],
  ['ffdhe2048, 336 bits', () => ffdhe2048, 336],
  ['ffdhe2048', () => ffdhe2048],
  ['ffdhe3072, 280 bits', () => ffdhe3072, 280],
  ['ffdhe3072', () => ffdhe3072],
  ['ffdhe4096, 336 bits', () => ffdhe4096, 336],
  ['ffdhe4096', () => ffdhe4096],
  ['ffdhe8192, 400 bits', () => ffdhe8192, 400],
  ['2048/256', () => modp('2048/256')],
  ['3072/256', () => modp('3072/256')],
  ['2048 bits, no q, 256 bits', () => modpGroup({ p: ffdhe2048.p, g: 3n }), 256],
  ['2048 bits, no q, 336 bits', () => modpGroup({ p: ffdhe2048.p, g: 3n }), 336],
];

async function caching() {
  const folder = mkdtempSync(join(tmpdir(), 'splitbase-'));
  const store = fileStore(folder);
  const rows = [];
  for (const [name, groupOf, scalarBits] of CACHED) {
    const { info, pin, dispose } = await loadTable(groupOf(), { scalarBits, store });
    dispose();
    // With the method given, no contender pays for planning.
    const options = { scalarBits, method: info.method };
    const load = (more) => async () =>
      (await loadTable(groupOf(), { ...more, store, onWarning: assert.fail })).dispose();
    const times = await raceAwaiting(
      {
        group: groupOf,
        build: () => createTable(groupOf(), options).dispose(),
        checked: load(options),
        pinned: load(pin),
      },
      { seconds: 0.12 },
    );
    const [build, ...loads] = ['build', 'checked', 'pinned'].map(
      (lane) => (times[lane] - times.group) / 1000,
    );
    const cells = loads.flatMap((time) => [time, `${figure(build / time)}x`]);
    rows.push([name, methodLabel(info.method), size(info.bytes), build, ...cells]);
  }
  rmSync(folder, { recursive: true });
  const loads = ['Load and check, ms', 'Ratio', 'Load by digest, ms', 'Ratio'];
  printTable(['Group', 'Method', 'Size', 'Build, ms', ...loads], rows);
}

/** Every call of a table's file and of a store. A table's powers are in the suite `modp`. */
async function filesAndStores() {
  const folder = mkdtempSync(join(tmpdir(), 'splitbase-'));
  const tables = [createTable(p256), createTable(ffdhe3072, { scalarBits: 280 })];
  const columns = [];
  for (const [table, group] of [
    [tables[0], p256],
    [tables[1], ffdhe3072],
  ]) {
    const [bytes, { pin }] = [table.toBytes(), table];
    const calls = {
      'plan, asked before': () => plan(group, { scalarBits: pin.scalarBits }),
      toBytes: () => table.toBytes(),
      tableFromBytes: () => tableFromBytes(group, bytes).dispose(),
      'tableFromBytes, by digest': () => tableFromBytes(group, bytes, pin).dispose(),
    };
    for (const [name, store] of Object.entries({
      memoryStore: memoryStore(),
      fileStore: fileStore(folder),
    })) {
      calls[`${name} set`] = () => store.set('key', bytes);
      calls[`${name} get`] = () => store.get('key');
      calls[`${name} list`] = () => store.list();
    }
    columns.push(await raceAwaiting(calls, { seconds: 0.06 }));
  }
  rmSync(folder, { recursive: true });
  printTable(
    ['µs', `p256, ${size(tables[0].info.bytes)}`, `ffdhe3072, ${size(tables[1].info.bytes)}`],
    Object.keys(columns[0]).map((call) => [call, ...columns.map((times) => times[call])]),
  );
}

// In a new process, as a module's memory never shrinks.
function scaling() {
  const ROWS = 16;
  const rows = [
    ['p256', 'nist', 64],
    ['modp3072', 'modp', 384],
  ].flatMap(([name, entry, entryBytes]) =>
    [10, 100].map((mebibytes) => {
      const script = `
        import { ${name} as group } from 'splitbase/${entry}.js';
        import { loadTable } from 'splitbase/tables.js';
        const method = { name: 'radix', R: ${Math.ceil((mebibytes * MIB) / entryBytes / ROWS) + 1} };
        const options = { method, scalarBits: Math.floor(${ROWS} * Math.log2(method.R)), constantTime: false };
        (await loadTable(group, { ...options, method: { name: 'comb', w: 10 } })).dispose();
        const [gaps, before, start] = [[], process.memoryUsage.rss(), performance.now()];
        let [last, peak] = [start, 0];
        function onProgress() {
          gaps.push(performance.now() - last);
          peak = Math.max(peak, process.memoryUsage.rss() - before);
          last = performance.now();
        }
        const { bytes } = (await loadTable(group, { ...options, onProgress })).info;
        console.log(JSON.stringify({ bytes, peak, gaps, time: performance.now() - start }));`;
      const output = execFileSync(process.execPath, ['--input-type=module', '-e', script]);
      const { bytes, peak, gaps, time } = JSON.parse(output);
      return [name, size(bytes), time, time / (bytes / MIB), size(peak), quantile(gaps, 0.95)];
    }),
  );
  printTable(['loadTable', 'Size', 'ms', 'ms a MiB', 'Peak memory added', 'Slice p95, ms'], rows);
}

function verifiers() {
  const rows = Object.entries({ p256, p384, p521, secp256k1, ed25519 }).map(([name, scheme]) => {
    const random = seeded(name);
    const { secretKey, publicKey } = scheme.keygen(random.bytes(scheme.lengths.seed));
    const messages = Array.from({ length: 64 }, () => random.bytes(32));
    const signatures = scheme.createSigner(secretKey).signBatch(messages);
    const verifier = scheme.createVerifier(publicKey);
    const { create, plain, tabled } = race({
      create: () => scheme.createVerifier(publicKey).dispose(),
      plain: (i) => scheme.verify(signatures[i % 64], messages[i % 64], publicKey),
      tabled: (i) => verifier.verify(signatures[i % 64], messages[i % 64]),
    });
    return [name, create / 1000, plain, tabled, Math.ceil(create / (plain - tabled))];
  });
  const headings = ['createVerifier, ms', 'verify, µs', 'verifier.verify, µs', 'Break-even count'];
  printTable(['Curve', ...headings], rows);
}

// ONLY=caching runs one part.
for (const part of [planning, caching, filesAndStores, scaling, verifiers])
  if (new RegExp(process.env.ONLY ?? '').test(part.name)) await part();
