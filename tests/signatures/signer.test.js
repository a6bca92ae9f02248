// Signers, verifiers and batches, which every scheme has.
import { SplitbaseError } from 'splitbase';
import { dsa } from 'splitbase/dsa.js';
import { createTable, plan } from 'splitbase/tables.js';
import { describe, expect, test } from 'vitest';
import { dsaParameters } from '../support/groups.js';
import { CONSTANT_TIME_METHODS } from '../support/methods.js';
import { watchModules } from '../support/modules.js';
import { flipped, thrownBy } from '../support/outcome.js';
import { seeded } from '../support/random.js';
import { SCHEMES } from '../support/schemes.js';

const modules = watchModules();
const DSA = { name: 'dsa', ours: dsa(dsaParameters('1024/160')) };

// DSA's single calls are checked against node:crypto and BigInt beside the other mod-p tests.
describe.each([...SCHEMES, DSA])('$name', ({ name, ours, noble = ours }) => {
  const random = seeded(name);
  const freshKey = () => ours.utils.randomSecretKey(random.bytes(ours.lengths.seed));
  const secretKey = freshKey();
  const publicKey = noble.getPublicKey(secretKey);
  const extra = name === 'schnorr' ? random.bytes(32) : undefined;
  const messages = Array.from({ length: 600 }, (_, i) => random.bytes(i % 70));
  const expected = messages.map((message) => ours.sign(message, secretKey, extra));

  test('a signer has its own copy of the key, and derives the public one', () => {
    const key = new Uint8Array(secretKey);
    const signer = ours.createSigner(key);
    key.fill(0);
    expect(signer.publicKey).toEqual(publicKey);
    signer.publicKey.fill(1);
    expect(signer.sign(messages[5], extra)).toEqual(noble.sign(messages[5], secretKey, extra));
  });

  test.each([0, 1, 2, 23, 24, 25, 256, 257, 600])('a batch of %i equals single calls', (count) => {
    const signer = ours.createSigner(secretKey);
    expect(signer.signBatch(messages.slice(0, count), extra)).toEqual(expected.slice(0, count));
    const keys = Array.from({ length: count }, freshKey);
    expect(ours.getPublicKeys(keys)).toEqual(keys.map((key) => ours.getPublicKey(key)));
  });

  test.runIf(ours.Signature)('a batch takes the options of a single call', () => {
    const options = { format: 'der', prehash: false, extraEntropy: messages[9] };
    if (name !== 'dsa') options.lowS = false;
    const some = [...messages.slice(0, 40), messages[3]];
    expect(ours.createSigner(secretKey).signBatch(some, options)).toEqual(
      some.map((message) => noble.sign(message, secretKey, options)),
    );
  });

  test('a bad item is named by its index', () => {
    const signer = ours.createSigner(secretKey);
    expect(() => signer.signBatch(messages.with(599, 'text'))).toThrow(/^messages\[599\] must be/);
    expect(() => signer.signBatch(Array(2))).toThrow(/^messages\[0\] must be/);
    expect(() => signer.signBatch(messages[0])).toThrow(/^messages must be an array/);
    expect(() => ours.getPublicKeys([secretKey, secretKey.slice(1)])).toThrow(/^secretKeys\[1\]/);
    if (name === 'ed25519') return;
    const zero = new Uint8Array(secretKey.length);
    expect(() => ours.getPublicKeys([secretKey, secretKey, zero])).toThrow(/^secretKeys\[2\]/);
    expect(() => ours.createSigner(zero)).toThrow(RangeError);
  });

  test('a longer batch needs no more working memory', () => {
    const signer = ours.createSigner(secretKey);
    signer.signBatch(messages.slice(0, 256), extra);
    const before = modules.totalBytes();
    const signatures = signer.signBatch(Array(5).fill(messages).flat(), extra);
    expect(modules.totalBytes()).toBe(before);
    expect(signatures.slice(-600)).toEqual(expected);
  });

  test('any constant-time table gives the same signatures, even once it is disposed', () => {
    for (const method of CONSTANT_TIME_METHODS) {
      if (name === 'dsa' && method.name === 'signed-radix') continue;
      const table = createTable(ours, { method });
      const signer = ours.createSigner(secretKey, { table });
      table.dispose();
      createTable(ours, { method, scalarBits: table.info.scalarBits + 1 }).dispose();
      expect(signer.sign(messages[7], extra)).toEqual(expected[7]);
      expect(signer.signBatch(messages.slice(0, 30), extra)).toEqual(expected.slice(0, 30));
      signer.dispose();
    }
  });

  // Whatever a wider table read beyond the nonce would make r and s disagree, and leak the key.
  test.each([1, 64, 700])('a table %i bits wider gives them too, on a used heap', (excess) => {
    for (const method of CONSTANT_TIME_METHODS) {
      if (name === 'dsa' && method.name === 'signed-radix') continue;
      const table = createTable(ours, { method, scalarBits: plan(ours).scalarBits + excess });
      const signer = ours.createSigner(secretKey, { table });
      ours.createVerifier(publicKey, { maxBytes: 2 ** 16 }).dispose();
      expect(signer.sign(messages[7], extra)).toEqual(expected[7]);
      expect(signer.signBatch(messages.slice(0, 30), extra)).toEqual(expected.slice(0, 30));
      for (const resource of [signer, table]) resource.dispose();
    }
  });

  test('a signer refuses a table that could leak its key', () => {
    const method = { name: 'comb', w: 3 };
    const { scalarBits } = createTable(ours, { method }).info;
    const other = name === 'p256' ? SCHEMES[3].ours : SCHEMES[0].ours;
    const base = ours.Point?.BASE.double() ?? ours.group.g ** 2n;
    for (const [table, reason] of [
      [createTable(other, { method }), 'another group'],
      [createTable(ours, { method, base }), 'not the generator'],
      [createTable(ours, { method, scalarBits: scalarBits - 1 }), 'scalarBits'],
      [createTable(ours, { method, constantTime: false }), 'constantTime: false'],
    ]) {
      const error = thrownBy(() => ours.createSigner(secretKey, { table }));
      expect(error).toBeInstanceOf(SplitbaseError);
      expect(error).toMatchObject({
        code: 'TABLE_UNSUITABLE',
        message: expect.stringContaining(reason),
      });
    }
    const lookAlike = { ...createTable(ours, { method }) };
    expect(() => ours.createSigner(secretKey, { table: lookAlike })).toThrow(TypeError);
  });

  test.each([undefined, 4096])('a verifier with maxBytes %s answers as verify does', (maxBytes) => {
    const verifier = ours.createVerifier(publicKey, { maxBytes });
    for (const [i, signature] of expected.slice(0, 60).entries()) {
      expect(verifier.verify(signature, messages[i])).toBe(true);
      expect(verifier.verify(signature, messages[i + 1])).toBe(false);
      expect(verifier.verify(flipped(signature, 17 * i), messages[i])).toBe(false);
    }
    expect(() => verifier.verify(expected[0].slice(1), messages[0])).toThrow(RangeError);
  });

  test('use after dispose throws, and a second dispose does nothing', () => {
    const [signer, verifier] = [ours.createSigner(secretKey), ours.createVerifier(publicKey)];
    for (const resource of [signer, verifier]) {
      resource[Symbol.dispose]();
      resource.dispose();
    }
    for (const call of [
      () => signer.sign(messages[0]),
      () => signer.signBatch([]),
      () => verifier.verify(expected[0], messages[0]),
    ]) {
      expect(thrownBy(call).code).toBe('DISPOSED');
    }
  });
});
