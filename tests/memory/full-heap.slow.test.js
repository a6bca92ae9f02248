// With a module's memory full, nothing new can be made, and all that exists keeps working.
import { harden } from 'splitbase';
import { dsa } from 'splitbase/dsa.js';
import { x25519 } from 'splitbase/ed25519.js';
import { ffdhe8192, modpGroup } from 'splitbase/modp.js';
import { createTable } from 'splitbase/tables.js';
import { describe, expect, test } from 'vitest';
import { referenceSign } from '../support/dsa.js';
import { dsaParameters, seededNumber, TINY } from '../support/groups.js';
import { flipped, thrownBy } from '../support/outcome.js';
import { hex, modPow, seeded, toBigint, toBytes } from '../support/random.js';
import { GROUPS, SCHEMES } from '../support/schemes.js';
import { callsOf, capMemory } from '../support/watch.js';

const CAP = 6;
capMemory(CAP);
const random = seeded('full heap');
const PARAMETERS = dsaParameters('1024/160');
const { p, g } = PARAMETERS;
const DSA = {
  name: 'dsa',
  ours: dsa({ ...PARAMETERS }),
  noble: {
    getPublicKey: (key) => toBytes(modPow(g, toBigint(key), p), 128),
    sign: (message, key) => referenceSign(PARAMETERS, 'sha256', key, message),
  },
};

/** A whole piece of a batch, from a few values whose results are known. */
const batchOf = (values, length = 256) =>
  Array.from({ length }, (_, i) => values[i % values.length]);
const three = (make) => [0, 1, 2].map(make);

/** Runs `work` once not even the smallest table fits. */
function whenFull(group, work) {
  const tables = [];
  for (const w of [10, 6, 1]) {
    const fill = () => {
      for (let i = 0; i < CAP * 2 ** 14; i++)
        tables.push(createTable(group, { method: { name: 'comb', w }, scalarBits: w }));
    };
    expect(thrownBy(fill).code).toBe('OUT_OF_MEMORY');
  }
  try {
    return work();
  } finally {
    for (const table of tables) table.dispose();
  }
}

describe.each([...SCHEMES, DSA])('$name', ({ name, ours, noble }) => {
  const aux = name === 'schnorr' ? random.bytes(32) : undefined;
  const keys = three(() => ours.utils.randomSecretKey(random.bytes(ours.lengths.seed)));
  const publicKeys = keys.map((key) => noble.getPublicKey(key));
  // A piece of these is as long as a piece can be.
  const messages = three(() => random.bytes(1024));
  const signatures = messages.map((message) => noble.sign(message, keys[0], aux));
  const items = three((i) => ({
    signature: noble.sign(messages[i], keys[i], aux),
    message: messages[i],
    publicKey: publicKeys[i],
  }));

  test.each([
    ['plain', ours],
    ['hardened', harden(ours)],
  ])('signs, %s', (_, scheme) => {
    const signer = scheme.createSigner(keys[0]);
    const signAll = () =>
      expect(signer.signBatch(batchOf(messages), aux).map(hex)).toEqual(
        batchOf(signatures).map(hex),
      );
    whenFull(ours, () => {
      signAll();
      expect(scheme.getPublicKeys(batchOf(keys)).map(hex)).toEqual(batchOf(publicKeys).map(hex));
      for (const length of [2 ** 18, 2 ** 18 + 1]) {
        const long = random.bytes(length);
        expect(scheme.sign(long, keys[0], aux)).toEqual(noble.sign(long, keys[0], aux));
      }
      if (!scheme.getSharedSecret) return;
      const pair = [keys[0], publicKeys[1]];
      expect(scheme.getSharedSecret(...pair)).toEqual(noble.getSharedSecret(...pair));
    });
  });

  test('verifies, though no key and no generator can get a table', () => {
    const verifier = ours.createVerifier(publicKeys[0], { maxBytes: 16384 });
    const batch = batchOf(items).with(77, { ...items[0], message: flipped(messages[0], 0) });
    const long = random.bytes(2 ** 18);
    const longSignature = noble.sign(long, keys[0], aux);
    whenFull(ours, () => {
      expect(thrownBy(() => ours.createVerifier(publicKeys[0])).code).toBe('OUT_OF_MEMORY');
      expect(ours.verifyBatch(batch)).toEqual(batch.map((_, i) => i !== 77));
      expect(verifier.verify(longSignature, long)).toBe(true);
      expect(ours.verify(longSignature, long, publicKeys[0])).toBe(true);
      if (!ours.recoverPublicKeys) return;
      const recoverable = three((i) => ({
        signature: noble.sign(messages[i], keys[i], { format: 'recovered' }),
        message: messages[i],
      }));
      expect(ours.recoverPublicKeys(batchOf(recoverable))).toEqual(batchOf(publicKeys));
    });
  });
});

test.each([GROUPS[0], GROUPS[2]])('reduces 1 MiB to a scalar of $name', ({ ours }) => {
  const bytes = random.bytes(2 ** 20);
  const scalar = whenFull(ours, () => ours.scalars.reduce(bytes));
  expect(toBigint(scalar)).toBe(toBigint(bytes) % ours.Point.Fn.ORDER);
});

test.each(GROUPS)('multiplies on $name', ({ ours, noble }) => {
  const { BASE, Fn } = ours.Point;
  const scalars = three(() => 1n + random.below(Fn.ORDER - 1n));
  const multiple = (k) => noble.Point.BASE.multiply(k % Fn.ORDER).toHex();
  const methods = [undefined, 'split-prime'];
  const tables = methods.map((method) => createTable(ours, { method, maxBytes: 2 ** 18 }));
  const sum = () => ours.Point.msmUnsafe(batchOf([BASE.double()], 3000), batchOf(scalars, 3000));
  const pieces = whenFull(ours, () => {
    for (const table of tables) {
      const points = table.multiplyBatch(batchOf(scalars));
      expect(points.map((point) => point.toHex())).toEqual(batchOf(scalars.map(multiple)));
    }
    const precomputed = BASE.double().precompute(8, false);
    expect(precomputed.multiply(scalars[0]).toHex()).toBe(multiple(2n * scalars[0]));
    const total = 2000n * scalars.reduce((a, b) => a + b);
    return callsOf('sum_vartime', () => expect(sum().toHex()).toBe(multiple(total)));
  });
  expect(pieces).toBeGreaterThan(1);
});

test('X25519 agrees on a secret', () => {
  const [a, b] = [x25519.keygen(), x25519.keygen()];
  const shared = x25519.getSharedSecret(b.secretKey, a.publicKey);
  whenFull(GROUPS.at(-1).ours, () => {
    expect(x25519.getPublicKey(a.secretKey)).toEqual(a.publicKey);
    expect(x25519.getSharedSecret(a.secretKey, b.publicKey)).toEqual(shared);
  });
});

test.each([
  [8192, ffdhe8192],
  [16384, modpGroup({ p: seededNumber('full', 16384) | 1n })],
])('takes powers at %i bits', (_, group) => {
  const table = createTable(group, { base: 3n, scalarBits: 8, maxBytes: 2 ** 16 });
  const long = 2n ** 1100n - 1n;
  const power = modPow(3n, long, group.p);
  whenFull(DSA.ours, () => {
    const exponents = batchOf([5n, 255n]);
    let powers;
    const pieces = callsOf('table_apply', () => (powers = table.powBatch(exponents)));
    expect(powers).toEqual(exponents.map((e) => 3n ** e));
    expect(pieces).toBeGreaterThan(1);
    expect(group.powProductUnsafe(batchOf([3n]), batchOf([7n]))).toBe(3n ** (7n * 256n));
    expect(group.pow(3n, long, { bits: 1100 })).toBe(power);
    expect(group.pow2Unsafe(3n, long, 3n, long)).toBe(power ** 2n % group.p);
  });
});

test('takes powers with the longest exponents', () => {
  const group = modpGroup(TINY);
  const longest = 2n ** 32768n - 1n;
  const power = (count) => modPow(3n, count * longest, TINY.p);
  whenFull(group, () => {
    expect(group.pow(3n, longest, { bits: 32768 })).toBe(power(1n));
    expect(group.pow2Unsafe(3n, longest, 3n, longest)).toBe(power(2n));
    expect(group.powProductUnsafe(batchOf([3n], 9), batchOf([longest], 9))).toBe(power(9n));
  });
});

test('one item that cannot fit is a clear error, and the next call works', () => {
  const [{ ours, noble }] = SCHEMES;
  const key = toBytes(7n, 32);
  const signer = ours.createSigner(key);
  const extraEntropy = new Uint8Array(CAP * 2 ** 20);
  expect(thrownBy(() => signer.signBatch([key, key, key], { extraEntropy })).code).toBe(
    'OUT_OF_MEMORY',
  );
  expect(signer.sign(key)).toEqual(noble.sign(key, key));
});

describe('in a memory smaller than the cache of tables', () => {
  test('a hardened scheme signs without room for its second table', () => {
    const key = toBytes(7n, 20);
    const scheme = dsa({ ...PARAMETERS });
    // Asking for a table that cannot fit drops all others.
    whenFull(DSA.ours, () => thrownBy(() => dsa(dsaParameters('7680/384')).keygen()));
    scheme.sign(key, key);
    whenFull(modpGroup(TINY), () => {
      expect(harden(scheme).sign(key, key)).toEqual(DSA.noble.sign(key, key));
      expect(scheme.sign(key, key)).toEqual(DSA.noble.sign(key, key));
    });
  });

  test.each([
    ['plain', (scheme) => scheme],
    ['hardened', harden],
  ])('a %s DSA scheme takes the room of older ones', (_, wrap) => {
    const key = toBytes(7n, 20);
    const signer = wrap(dsa({ ...PARAMETERS })).createSigner(key);
    const signature = DSA.noble.sign(key, key);
    const dropped = callsOf('table_free', () => {
      for (let i = 0; i < 40; i++)
        expect(wrap(dsa({ ...PARAMETERS })).sign(key, key)).toEqual(signature);
    });
    expect(dropped).toBeGreaterThan(0);
    expect(signer.sign(key)).toEqual(signature);
  });
});
