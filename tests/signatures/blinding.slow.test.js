// Each blinding by itself. All the randomness is held still but one part, and the products that the
// module computes must then change throughout. A part that was only read would change very few.
import { describe, expect, test, vi } from 'vitest';
import { dsaParameters } from '../support/groups.js';
import { watchModules } from '../support/modules.js';
import { withProductLog } from '../support/products.js';
import { seeded } from '../support/random.js';

const pool = vi.hoisted(() => ({ lend: undefined }));
vi.mock('../../ts/runtime/random.ts', async (load) => {
  const real = await load();
  return { ...real, withPooledRandom: (...call) => pool.lend(real.withPooledRandom, ...call) };
});
const { instances } = watchModules(withProductLog);
const { harden } = await import('splitbase');
const { dsa } = await import('splitbase/dsa.js');
const { x25519 } = await import('splitbase/ed25519.js');
const { createTable } = await import('splitbase/tables.js');
const { CURVES, ED25519, SCHEMES, SCHNORR } = await import('../support/schemes.js');

const random = seeded('blinding');
const LOG_BYTES = 2 ** 24;

function productsOf(call) {
  const starts = instances.map((wasm) => (wasm.log_at.value = wasm.allocate(LOG_BYTES)));
  call();
  return instances.flatMap((wasm, i) => {
    const length = wasm.log_at.value - starts[i];
    expect(length).toBeLessThan(LOG_BYTES);
    const products = Array.from(new BigUint64Array(wasm.memory.buffer, starts[i], length / 8));
    wasm.log_at.value = 0;
    wasm.release(starts[i], LOG_BYTES);
    return products;
  });
}

/** The parts of `blinding_random` in wasm/scheme/blinding.h. */
const partsOf = (bytes, scalarBytes) => ({
  factor: bytes.subarray(0, scalarBytes),
  rescaling: bytes.subarray(scalarBytes, 2 * scalarBytes),
  steps: bytes.subarray(2 * scalarBytes),
});

/** `prepare` takes a hardened scheme and returns a call. Counts the products that change. */
function changedBy(part, { ours, scalarBytes = 32 }, prepare) {
  const [first, second] = [0, 1].map(() => {
    const still = seeded('held still');
    pool.lend = (_, length, use) => use(still.bytes(length));
    const call = prepare(harden(ours, { verify: false }));
    call();
    pool.lend = (_, length, use) => {
      const bytes = still.bytes(length);
      const changed = partsOf(bytes, scalarBytes)[part];
      changed?.set(random.bytes(changed.length));
      return use(bytes);
    };
    return productsOf(call);
  });
  expect(second.length).toBe(first.length);
  const count = first.filter((product, i) => product !== second[i]).length;
  return { count, share: count / first.length };
}

const [P256, , , SECP256K1] = CURVES;
const DSA = { name: 'dsa', ours: dsa(dsaParameters('1024/160')), scalarBytes: 68 };
const X25519 = { name: 'x25519', ours: x25519 };
const message = random.bytes(32);
const keyOf = ({ utils, lengths }) => utils.randomSecretKey(seeded('key').bytes(lengths.seed));

const deriving = (scheme) => () => scheme.getPublicKey(keyOf(scheme));
const signing = (count, table) => (scheme) => {
  const signer = scheme.createSigner(keyOf(scheme), { table });
  return () => signer.signBatch(Array(count).fill(message), scheme.utils.lift_x && message);
};
const agreeing = (scheme) => {
  const peer = scheme.getPublicKey(keyOf(scheme));
  return () => scheme.getSharedSecret(keyOf(scheme), peer);
};
const multiplying = ({ Point }) => {
  const point = Point.BASE.double();
  return () => point.multiply(5n ** 100n);
};

test('the control: with nothing changed, no product changes', () => {
  expect(changedBy('nothing', P256, signing(1)).share).toBe(0);
});

describe.each([P256, SECP256K1, SCHNORR, ED25519, X25519, DSA])('$name', (subject) => {
  const { ours } = subject;
  const ofGenerator = [['a public key', deriving]];
  if (ours.sign) ofGenerator.push(['a signature', signing(1)], ['a few signatures', signing(3)]);

  test.each(ofGenerator)('the scalar of %s', (_, prepare) => {
    expect(changedBy('steps', subject, prepare).share).toBeGreaterThan(0.5);
  });

  if (subject !== DSA) {
    test.each(ofGenerator)('the coordinates of %s', (_, prepare) => {
      expect(changedBy('rescaling', subject, prepare).share).toBeGreaterThan(0.4);
    });
  }

  const ofOthers = [];
  if (ours.getSharedSecret) ofOthers.push(['a shared secret', agreeing]);
  if (ours.Point) ofOthers.push(["another point's multiple", multiplying]);
  if (ofOthers.length) {
    test.each(ofOthers)('the scalar and the coordinates of %s', (_, prepare) => {
      expect(changedBy('factor', subject, prepare).share).toBeGreaterThan(0.5);
      expect(changedBy('rescaling', subject, prepare).share).toBeGreaterThan(0.5);
    });
  }

  if (ours.Signature) {
    test("the nonce's inverse", () => {
      // More than ten products of scalars, so the inversion itself has changed.
      const words = ours.lengths.secretKey / 4;
      expect(changedBy('factor', subject, signing(1)).count).toBeGreaterThan(10 * 2 * words ** 2);
    });
  }
});

test('the scalars of a batch that is large enough to stay affine', () => {
  expect(changedBy('steps', P256, signing(24)).share).toBeGreaterThan(0.5);
});

test.each(['comb', 'split-prime'])('the coordinates with a table of the method %s', (method) => {
  const table = createTable(P256.ours, { method, maxBytes: 2 ** 15 });
  expect(changedBy('rescaling', P256, signing(1, table)).share).toBeGreaterThan(0.4);
});

test('every word of the randomness is fresh for each call', () => {
  const words = [];
  pool.lend = (real, length, use) =>
    real(
      length,
      (bytes) => (words.push(...new BigUint64Array(bytes.slice(-64).buffer)), use(bytes)),
    );
  const scheme = harden(P256.ours, { verify: false });
  const calls = [deriving, signing(1), agreeing, multiplying].map((prepare) => prepare(scheme));
  words.length = 0;
  for (let i = 0; i < 100; i++) calls.forEach((call) => call()); // more than the pool holds
  expect(new Set(words).size).toBe(100 * calls.length * 8);
});

describe.each([...SCHEMES, DSA, X25519])('$name, with real randomness', ({ ours }) => {
  const key = keyOf(ours);
  const aux = ours.utils.lift_x && message;
  const peer = ours.getSharedSecret && ours.getPublicKey(key);
  const callsOf = (
    scheme,
    signer = scheme.createSigner?.(key),
    point = scheme.Point?.BASE.double(),
  ) =>
    [
      () => scheme.getPublicKey(key),
      signer && (() => scheme.sign(message, key, aux)),
      signer && (() => signer.signBatch([message, key], aux)),
      peer && (() => scheme.getSharedSecret(key, peer)),
      point && (() => scheme.Point.BASE.multiply(77n)),
      point && (() => point.multiply(77n)),
    ].filter(Boolean);

  /** How many of three runs differ, after one that builds the tables. */
  function differentRuns(call) {
    call();
    const checksum = () => productsOf(call).reduce((all, product) => all ^ product);
    return new Set([checksum(), checksum(), checksum()]).size;
  }

  test('works on other values each time, which the plain scheme does not', () => {
    pool.lend = (lend, ...call) => lend(...call);
    expect(new Set(callsOf(ours).map(differentRuns))).toEqual(new Set([1]));
    expect(new Set(callsOf(harden(ours, { verify: false })).map(differentRuns))).toEqual(
      new Set([3]),
    );
  });
});
