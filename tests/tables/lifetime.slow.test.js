import { execFileSync } from 'node:child_process';
import { modpGroup } from 'splitbase/modp.js';
import { p256, p384 } from 'splitbase/nist.js';
import { createTable } from 'splitbase/tables.js';
import { expect, test } from 'vitest';
import { TINY } from '../support/groups.js';
import { thrownBy } from '../support/outcome.js';
import { hex, modPow, seeded, toBytes } from '../support/random.js';
import { CURVES } from '../support/schemes.js';
import { collectGarbage, modules } from '../support/watch.js';

async function collect() {
  collectGarbage();
  await new Promise((resolve) => setTimeout(resolve, 5));
}

test('use after dispose throws', () => {
  const table = createTable(p256, { maxBytes: 4096 });
  table[Symbol.dispose]();
  table.dispose();
  for (const use of [
    () => table.multiply(1n),
    () => table.multiplyBatch([]),
    () => table.toBytes(),
    () => table.digest,
    () => p256.createSigner(toBytes(7n, 32), { table }),
  ]) {
    expect(thrownBy(use).code).toBe('DISPOSED');
  }
});

test('10,000 cycles of mixed sizes leave memory flat', () => {
  const random = seeded('cycles');
  const group = modpGroup(TINY);
  const live = [];
  let early;
  for (let cycle = 0; cycle < 10_000; cycle++) {
    const at = random.integer(8);
    if (live[at]) expect(live[at].pow(777n)).toBe(modPow(TINY.g, 777n, TINY.p));
    live[at]?.dispose();
    live[at] = createTable(group, { method: { name: 'radix', R: 2 + random.integer(1000) } });
    if (cycle === 1000) early = modules.totalBytes();
  }
  // Without reuse it would grow by 600 MB.
  expect(modules.totalBytes() - early).toBeLessThanOrEqual(2 ** 18);
});

test('forgotten tables, signers and verifiers are freed, but not those in use', async () => {
  const { noble } = CURVES[1];
  const key = toBytes(7n, 48);
  const method = { name: 'comb', w: 10 };
  const { sign } = p384.createSigner(key, { table: createTable(p384, { method }) });
  const { multiply } = createTable(p384, { method });
  const forget = () => {
    const signer = p384.createSigner(key, {
      table: createTable(p384, { method, scalarBits: 385 }),
    });
    p384.createVerifier(signer.publicKey, { maxBytes: 100_000 });
  };
  forget();
  const before = modules.totalBytes();
  for (let i = 0; i < 40; i++) {
    await collect();
    forget();
  }
  expect(modules.totalBytes() - before).toBeLessThan(2 ** 20); // of 8 MB made
  expect(sign(key)).toEqual(noble.sign(key, key));
  expect(multiply(2n ** 383n).toHex()).toBe(noble.Point.BASE.multiply(2n ** 383n).toHex());
});

test('running out of memory is a clear error that harms no other table', () => {
  const script = `
    import { p256 } from 'splitbase/nist.js';
    import { createTable, loadTable } from 'splitbase/tables.js';
    const key = new Uint8Array(32).fill(7);
    const signer = p256.createSigner(key);
    const [tables, codes] = [[], []];
    for (const w of [14, 10, 4]) {
      try {
        for (;;) tables.push(createTable(p256, { method: { name: 'comb', w } }));
      } catch (error) {
        codes.push(error.code);
      }
    }
    codes.push(await loadTable(p256).catch((error) => error.code));
    const points = new Set(tables.map((table) => table.multiply(2n ** 255n - 1n).toHex()));
    const signature = Buffer.from(signer.sign(key)).toString('hex');
    tables.shift().dispose();
    points.add(createTable(p256).multiply(2n ** 255n - 1n).toHex());
    console.log(JSON.stringify({ codes, points: [...points], signature }));`;
  const flags = ['--wasm-max-mem-pages=64', '--input-type=module'];
  const { noble } = CURVES[0];
  const key = new Uint8Array(32).fill(7);
  expect(JSON.parse(execFileSync(process.execPath, [...flags, '-e', script]))).toEqual({
    codes: Array(4).fill('OUT_OF_MEMORY'),
    points: [noble.Point.BASE.multiply(2n ** 255n - 1n).toHex()],
    signature: hex(noble.sign(key, key)),
  });
});
