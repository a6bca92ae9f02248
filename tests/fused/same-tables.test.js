// A table that one engine stores must suit every other.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { dsaParameters } from '../support/groups.js';
import { CONSTANT_TIME_METHODS } from '../support/methods.js';
import { watchModules } from '../support/modules.js';
import { moduleFile, testsFused, WASM_FOLDER } from '../support/prebuilt.js';

const NAMES = ['p256', 'p384', 'p521', 'secp256k1', 'ed25519', 'modp'];

let wantsPortable = false;
watchModules((bytes) => {
  const name = wantsPortable && NAMES.find((each) => readFileSync(moduleFile(each)).equals(bytes));
  return name ? readFileSync(join(WASM_FOLDER, `${name}.wasm`)) : bytes;
});

/** A copy of the library, whose modules have all started. */
async function libraryOn(kind) {
  vi.resetModules();
  wantsPortable = kind === 'portable';
  const library = await import('splitbase');
  const all = { ...library };
  for (const entry of ['nist', 'secp256k1', 'ed25519', 'modp', 'tables'])
    Object.assign(all, await import(/* @vite-ignore */ `splitbase/${entry}.js`));
  all.modp = all.modpGroup(dsaParameters('1024/160'));
  all.kinds = Object.fromEntries(NAMES.map((name) => [name, all.arithmetic(all[name])]));
  return all;
}

const [fused, portable] = testsFused()
  ? [await libraryOn('fused'), await libraryOn('portable')]
  : [];

test.runIf(testsFused()).each(NAMES)('%s has the same plans, bytes and digests', (name) => {
  const best = moduleFile(name).endsWith('.fused.wasm') ? 'fused' : 'portable';
  expect([fused.kinds[name], portable.kinds[name]]).toEqual([best, 'portable']);

  const plans = (library) =>
    [undefined, 2 ** 14, 2 ** 20].map((maxBytes) => library.plan(library[name], { maxBytes }));
  expect(plans(fused)).toEqual(plans(portable));

  const methods = CONSTANT_TIME_METHODS.filter((m) => name !== 'modp' || m.name !== 'signed-radix');
  for (const method of [undefined, ...methods]) {
    const [ours, theirs] = [fused, portable].map((library) => {
      const table = library.createTable(library[name], method ? { method } : { maxBytes: 2 ** 15 });
      const stored = [table.info, table.digest, Buffer.from(table.toBytes()).toString('hex')];
      table.dispose();
      return stored;
    });
    expect(ours).toEqual(theirs);
  }
});
