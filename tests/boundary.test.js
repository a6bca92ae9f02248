// The boundary between TypeScript and the modules: its one definition, its checks and its cost.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { boundaryFiles } from '../scripts/boundary.mjs';
import { MODULES } from '../scripts/compile.mjs';
import { MAX_BATCH, MAX_SCALAR_BITS, MAX_SUM_TERMS, Status } from '../ts/runtime/boundary.js';
import { seeded } from './support/random.js';
import { SCHEMES } from './support/schemes.js';
import { ANY_EXPORT, callsOf } from './support/watch.js';

const moduleOf = (name) =>
  new WebAssembly.Module(readFileSync(new URL(`../wasm/prebuilt/${name}.wasm`, import.meta.url)));
const generated = await boundaryFiles();

test('the generated side is up to date', () => {
  for (const [path, text] of generated) expect(readFileSync(path, 'utf8')).toBe(text);
});

test('it declares exactly the functions that the modules export', () => {
  const declared = generated.flatMap(([, text]) => text.match(/(?<=^  )\w+(?=\()/gm));
  const exported = Object.keys(MODULES)
    .filter((name) => name !== 'probe')
    .flatMap((name) => WebAssembly.Module.exports(moduleOf(name)))
    .filter(({ name, kind }) => kind === 'function' && !/^(_|emscripten_|declassify)/.test(name));
  expect(new Set(exported.map(({ name }) => name))).toEqual(new Set(declared));
});

test('exports refuse counts and sizes that are out of range', () => {
  const wasm = new WebAssembly.Instance(moduleOf('secp256k1')).exports;
  wasm._initialize();
  const [at, table] = [wasm.scratch(), wasm.table_create(0, 4, 0, 8, 1)];
  const withCount = (count) => {
    new Uint32Array(wasm.memory.buffer, at, 3).set([count, 0, 0]);
    return at;
  };
  const options = at + 64;
  new Uint32Array(wasm.memory.buffer, options, 4).set([32, 1, 1, 0]);
  const statuses = [
    ...[0, MAX_BATCH + 1, -1].flatMap((count) => [
      wasm.table_apply(table, at, at, 8, count, 1),
      wasm.generator_multiply(table, 0, at, at, count),
      wasm.schnorr_verify_messages(table, at, at, at, withCount(count), 0),
      wasm.ecdsa_verify_messages(table, at, at, at, withCount(count), options),
      wasm.ecdsa_recover(table, at, at, at, withCount(count), options),
      wasm.schnorr_keys_expand(table, 0, at, at, count),
      wasm.schnorr_sign_messages(table, 0, at, at, withCount(count), at, 0),
      wasm.dsa_sign_messages(table, 0, at, at, withCount(count), options, at),
    ]),
    ...[0, MAX_SCALAR_BITS + 1].map((bits) => wasm.multiply(at, at, at, bits, 0)),
    ...[0, MAX_SUM_TERMS + 1, -1].map((count) => wasm.sum_vartime(at, at, at, 8, count)),
    wasm.schnorr_verify_message(table, 0, at, at, withCount(2), 0),
    wasm.table_load(table, at, 12, 1),
    wasm.table_store(table, at, 1, -1),
    wasm.hash_start(at, 65),
  ];
  expect(statuses).toEqual(statuses.map(() => Status.BAD_ARGUMENT));
  expect(wasm.table_create(8, 4, 0, 8, 1)).toBe(0);
});

describe.each(SCHEMES)('$name', ({ name, ours, noble }) => {
  const random = seeded(`boundary ${name}`);
  const { secretKey, publicKey } = random.keys(noble);
  const extra = name === 'schnorr' ? random.bytes(32) : undefined;

  test('a short message crosses at most three times, the wipe included', () => {
    const message = random.bytes(4096);
    const [signer, verifier] = [ours.createSigner(secretKey), ours.createVerifier(publicKey)];
    const signature = ours.sign(message, secretKey);
    for (const call of [
      () => ours.sign(message, secretKey),
      () => signer.sign(message),
      () => ours.verify(signature, message, publicKey),
      () => verifier.verify(signature, message),
    ]) {
      for (let i = 0; i < 2; i++) call(); // the first calls plan and build tables
      const crossings = callsOf(ANY_EXPORT, () => expect(call()).toBeTruthy());
      expect([2, 3]).toContain(crossings);
    }
  });

  test('messages on both sides of the length that is streamed, alone and mixed in a batch', () => {
    const long = new Uint8Array(2 ** 18 + 1).map((_, i) => i % 251);
    const messages = [
      long.subarray(1),
      long,
      new Uint8Array(0),
      long.subarray(2 ** 17),
      long.subarray(9, 99),
    ];
    const expected = messages.map((message) => noble.sign(message, secretKey, extra));
    expect(messages.map((message) => ours.sign(message, secretKey, extra))).toEqual(expected);
    expect(ours.createSigner(secretKey).signBatch(messages, extra)).toEqual(expected);
    const verdicts = messages.map((message) => ours.verify(expected[1], message, publicKey));
    expect(verdicts).toEqual([false, true, false, false, false]);
  });
});
