// Flips bits in the modules' memory. No call may then release a wrong result.
import { describe, expect, test, vi } from 'vitest';
import { referenceSign } from '../support/dsa.js';
import { dsaParameters } from '../support/groups.js';
import { CONSTANT_TIME_METHODS, labelOf } from '../support/methods.js';
import { createMeasuredTable, watchModules } from '../support/modules.js';
import { hex, modPow, seeded, toBigint, toBytes } from '../support/random.js';

// The newest table and held key, as the stretch of memory that each takes.
const newest = {};
watchModules(undefined, (wasm) => {
  const stretch = (start, length) => () => new Uint8Array(wasm.memory.buffer, start, length);
  function table_create(...layout) {
    const { table, bytes } = createMeasuredTable(wasm, layout);
    if (layout[3] > 32) newest.table = stretch(table, bytes); // not a blinding's short table
    return table;
  }
  function allocate_lasting(bytes) {
    const key = wasm.allocate_lasting(bytes);
    newest.key = stretch(key, bytes);
    return key;
  }
  return { ...wasm, table_create, allocate_lasting };
});
const { harden } = await import('splitbase');
const { dsa } = await import('splitbase/dsa.js');
const { modpGroup } = await import('splitbase/modp.js');
const { createTable, tableFromBytes } = await import('splitbase/tables.js');
const { CURVES, GROUPS, SCHEMES } = await import('../support/schemes.js');

const random = seeded('faults');
const messages = Array.from({ length: 32 }, () => random.bytes(32));
const HEADER_BYTES = 192;

/** Flips bits at random between two offsets, and returns the function that flips them back. */
function flip(memory, count, from = 0, to = memory().length) {
  const bits = Array.from({ length: count }, () => 8 * from + random.integer(8 * (to - from)));
  const toggle = () => bits.forEach((bit) => (memory()[bit >> 3] ^= 1 << (bit & 7)));
  toggle();
  return toggle;
}

/** Runs calls that must each give their right answer or MEMORY_FAULT, and counts the faults. */
function faultsIn(calls) {
  let faults = 0;
  for (const [call, expected] of calls) {
    let result;
    try {
      result = call();
    } catch (error) {
      expect(error.code).toBe('MEMORY_FAULT');
      faults++;
      continue;
    }
    expect(result).toEqual(expected);
  }
  return faults;
}

describe.each(SCHEMES)('$name', ({ name, ours, noble }) => {
  const aux = name === 'schnorr' ? random.bytes(32) : undefined;
  const { secretKey, publicKey } = random.keys(noble);
  const signatures = messages.map((message) => noble.sign(message, secretKey, aux));
  const signing = (signer) => [
    ...messages.slice(0, 8).map((message, i) => [() => signer.sign(message, aux), signatures[i]]),
    [() => signer.signBatch(messages, aux), signatures],
  ];

  test('its own table is rebuilt after a fault, for live signers too', async () => {
    // In a new copy of the library, the scheme's own table is the newest, whatever ran before.
    vi.resetModules();
    const fresh = { ...(await import('splitbase')), ...(await import('splitbase/ed25519.js')) };
    const { SCHEMES: freshSchemes } = await import('../support/schemes.js');
    const scheme = freshSchemes.find((each) => each.name === name).ours;
    const signer = scheme.createSigner(secretKey);
    const calls = [
      [() => scheme.sign(messages[0], secretKey, aux), signatures[0]],
      [() => scheme.getPublicKey(secretKey), publicKey],
      [() => scheme.getPublicKeys([secretKey, secretKey]), [publicKey, publicKey]],
      [
        () => scheme.Point.BASE.multiply(5n ** 100n).toHex(),
        noble.Point.BASE.multiply(5n ** 100n).toHex(),
      ],
      [
        () => fresh.harden(scheme, { verify: false }).sign(messages[0], secretKey, aux),
        signatures[0],
      ],
      ...signing(signer).slice(-2),
    ];
    if (name === 'ed25519')
      calls.push([
        () => fresh.x25519.getPublicKey(secretKey),
        fresh.x25519.getPublicKey(secretKey),
      ]);
    for (const call of calls) {
      flip(newest.table, newest.table().length / 64, HEADER_BYTES);
      expect([faultsIn([call]), faultsIn([call])]).toEqual([1, 0]);
    }
    flip(newest.table, 60);
    expect(faultsIn(Array(20).fill(signing(signer)).flat())).toBe(1);
  });

  test("a flipped bit in a signer's key", () => {
    const signer = ours.createSigner(secretKey);
    for (let i = 0; i < 40; i++) {
      const undo = flip(newest.key, 1, 0, 72);
      expect(() => signer.sign(messages[0], aux)).toThrow(/withheld/);
      undo();
    }
    expect(faultsIn(signing(signer))).toBe(0);
  });
});

describe.each(GROUPS)('$name', ({ name, ours, noble }) => {
  const { secretKey } = random.keys(noble);
  const signatures = messages.map((message) => noble.sign(message, secretKey));
  const k = 1n + random.below(ours.Point.Fn.ORDER - 1n);
  const product = noble.Point.BASE.multiply(k).toHex();

  test.each(CONSTANT_TIME_METHODS.map((method) => [labelOf(method), method]))('%s', (_, method) => {
    const table = createTable(ours, { method });
    const memory = newest.table;
    const signer = ours.createSigner(secretKey, { table });
    const calls = [
      [() => signer.sign(messages[0]), signatures[0]],
      [() => hex(table.multiplyBytes(k)), product],
    ];
    const batch = [() => signer.signBatch(messages), signatures];
    // The header and a method's splits come first. Damage there leaves results on the curve.
    for (const [flips, from, to] of [
      [1, 0, HEADER_BYTES],
      [1, HEADER_BYTES, HEADER_BYTES + 64],
      [60, 0],
    ]) {
      let faults = 0;
      for (let round = 0; round < (name === 'p256' ? 12 : 3); round++) {
        const undo = flip(memory, flips, from, to);
        faults += faultsIn(round ? calls : [...calls, batch]);
        undo();
      }
      if (flips > 1) expect(faults).toBeGreaterThan(0);
    }
    expect(faultsIn([...calls, batch])).toBe(0);
    // Memory that has been filled must neither read as the identity nor cancel itself out.
    const whole = memory().slice();
    for (const fill of [0, 0xff]) {
      for (let round = 0; round < 6; round++) {
        const start = random.integer(whole.length);
        memory().fill(fill, start, start + (256 << round));
        faultsIn([...calls, batch]);
        memory().set(whole);
      }
      memory().fill(fill, whole.length / 2);
      expect(faultsIn([...calls, batch])).toBe(3);
      memory().set(whole);
    }
    for (const held of [signer, table]) held.dispose();
  });
});

test("a point's table is rebuilt after a fault", () => {
  const { ours, noble } = CURVES[0];
  const point = ours.Point.BASE.double().precompute(4, false);
  const call = [
    () => point.multiply(3n ** 150n).toHex(),
    noble.Point.BASE.double()
      .multiply(3n ** 150n)
      .toHex(),
  ];
  flip(newest.table, 2000, HEADER_BYTES);
  expect([faultsIn([call]), faultsIn(Array(50).fill(call))]).toEqual([1, 0]);
});

// Modulo p there is no equation to fail, so the rows have checksums.
describe('modulo p', () => {
  const parameters = dsaParameters('1024/160');
  const { p, q, g } = parameters;
  const secretKey = toBytes(1n + random.below(q - 1n), 20);
  const publicKey = toBytes(modPow(g, toBigint(secretKey), p), 128);
  const signatures = messages.map((m) => referenceSign(parameters, 'sha256', secretKey, m));

  test.each([
    ['DSA', (scheme) => scheme],
    ['hardened DSA', harden],
  ])('%s notices one flipped bit, and rebuilds its table', (_, variant) => {
    const scheme = variant(dsa({ ...parameters }));
    const signer = scheme.createSigner(secretKey);
    for (const call of [
      [() => scheme.sign(messages[0], secretKey), signatures[0]],
      [() => scheme.getPublicKey(secretKey), publicKey],
      [() => scheme.getPublicKeys([secretKey]), [publicKey]],
      [() => scheme.createSigner(secretKey).publicKey, publicKey],
      [() => signer.sign(messages[0]), signatures[0]],
      [() => signer.signBatch(messages), signatures],
    ]) {
      flip(newest.table, 1, newest.table().length / 2);
      expect([faultsIn([call]), faultsIn([call])]).toEqual([1, 0]);
    }
  });

  test('so does Diffie-Hellman', () => {
    const group = modpGroup(parameters);
    const call = [() => group.getPublicKey(secretKey), publicKey];
    expect(faultsIn(Array(200).fill(call))).toBe(0);
    flip(newest.table, 1, newest.table().length / 2);
    expect([faultsIn([call]), faultsIn([call])]).toEqual([1, 0]);
  });

  const methods = CONSTANT_TIME_METHODS.filter(({ name }) => name !== 'signed-radix');
  test.each(methods.map((method) => [labelOf(method), method]))('%s', (_, method) => {
    const built = createTable(modpGroup(parameters), { method });
    const table = tableFromBytes(modpGroup(parameters), built.toBytes(), built.pin);
    const memory = newest.table;
    const whole = memory().slice();
    const calls = [
      [() => table.powBytes(secretKey), publicKey],
      // Enough to share their scans.
      [() => table.powBytesBatch(Array(8).fill(secretKey)), Array(8).fill(publicKey)],
    ];
    const entryAt = (index) => whole.length - 128 * (table.info.entries - index);
    const anyEntry = () => entryAt(random.integer(table.info.entries - 1));
    const damages = [
      () => flip(memory, 1, entryAt(0)),
      () => flip(memory, 2, entryAt(0)),
      (at = anyEntry()) => memory().copyWithin(at, at + 128, at + 256),
      (at = anyEntry()) => memory().fill(0, at, at + 128),
    ];
    for (let round = 0; round < 40; round++) {
      damages[round % damages.length]();
      expect(faultsIn(calls)).toBe(2);
      memory().set(whole);
    }
    for (let round = 0; round < 10; round++) {
      flip(memory, 1, 0, entryAt(0));
      faultsIn(calls);
      memory().set(whole);
    }
    expect(faultsIn(calls)).toBe(0);
  });
});

// Swapped entries are all on the curve, so only verifying can tell.
test('harden catches an entry that is another valid point', () => {
  const { ours, noble } = CURVES[0];
  const { secretKey } = random.keys(noble);
  const table = createTable(ours, { method: { name: 'radix', R: 16 } });
  const memory = newest.table;
  const signer = harden(ours).createSigner(secretKey, { table });
  memory().copyWithin(HEADER_BYTES, HEADER_BYTES + 64, HEADER_BYTES + 64 * 200);
  expect(() => signer.sign(messages[0])).toThrow(/withheld/);
});
