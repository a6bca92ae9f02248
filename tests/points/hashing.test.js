// Hashing to curves and to scalars (RFC 9380), against noble-curves and libsodium.
import fc from 'fast-check';
import sodium from 'libsodium-wrappers-sumo';
import { ed25519_hasher } from 'splitbase/ed25519.js';
import { describe, expect, test } from 'vitest';
import { CURVE_HASHERS, HASHERS } from '../support/hashers.js';
import { outcome } from '../support/outcome.js';
import { seeded, toBytes, utf8 } from '../support/random.js';

await sodium.ready;
const MESSAGE = utf8('message');

describe.each(HASHERS)('$name', ({ name, ours, noble }) => {
  const random = seeded(name);
  const { Fn } = noble.Point;

  function expectAlike(message, options) {
    for (const call of ['hashToCurve', 'encodeToCurve'].filter((key) => noble[key]))
      expect(ours[call](message, options).toAffine()).toEqual(
        noble[call](message, options).toAffine(),
      );
    const scalar = noble.hashToScalar(message, options);
    expect(ours.hashToScalar(message, options)).toBe(scalar);
    expect(ours.hashToScalarBytes(message, options)).toEqual(toBytes(scalar, Fn.BYTES));
  }

  test('hashes generated messages and tags as noble does', () => {
    const tags = [fc.uint8Array({ minLength: 1, maxLength: 300 }), fc.string({ minLength: 1 })];
    const alike = fc.property(
      fc.uint8Array({ maxLength: 300 }),
      fc.oneof(...tags),
      (message, DST) => expectAlike(message, { DST }),
    );
    fc.assert(alike, { seed: 9380, numRuns: 30 });
  });

  test('has the default tags, and takes messages that fill a block or are streamed', () => {
    for (const length of [0, 55, 64, 111, 128, 16384, 16385, 100_000])
      expectAlike(random.bytes(length));
    expectAlike(MESSAGE, {});
  });

  test('hashes a tag of over 255 bytes first, and refuses one past the limit', () => {
    for (const length of [254, 255, 256, 65536])
      expectAlike(MESSAGE, { DST: random.bytes(length) });
    expectAlike(MESSAGE, { DST: 'x'.repeat(256) });
    for (const DST of ['x'.repeat(65537), new Uint8Array(65537)])
      expect(() => ours.hashToCurve(MESSAGE, { DST })).toThrow('DST must be at most 65536 bytes');
  });

  test('takes an empty tag only when told to', () => {
    for (const DST of ['', new Uint8Array(0)]) {
      expect(() => ours.hashToCurve(MESSAGE, { DST })).toThrow('DST must not be empty');
      expectAlike(MESSAGE, { DST, allowEmptyDST: true });
    }
  });

  test('names the cause of bad input, and ignores no option', () => {
    const calls = ['hashToCurve', 'encodeToCurve', 'hashToScalar', 'hashToScalarBytes'];
    for (const hash of calls.map((key) => ours[key]).filter(Boolean)) {
      expect(() => hash('text')).toThrow('message must be a Uint8Array');
      expect(() => hash(MESSAGE, 'tag')).toThrow('options must be an object');
      expect(() => hash(MESSAGE, { dst: 'tag' })).toThrow('must have no dst');
      expect(() => hash(MESSAGE, { DST: 'tag', k: 64 })).toThrow('must have no k');
      expect(() => hash(MESSAGE, { DST: null })).toThrow('DST must be a string or a Uint8Array');
      expect(() => hash(MESSAGE, { DST: 'café' })).toThrow('DST must be ASCII');
      expect(() => hash(MESSAGE, { allowEmptyDST: 1 })).toThrow('allowEmptyDST must be true or');
    }
    const unhashed = ours.mapToCurve
      ? [ours.mapToCurve, 1n]
      : [ours.deriveToCurve, new Uint8Array(64)];
    expect(() => unhashed[0](unhashed[1], { DST: 'tag' })).toThrow('takes no options');
  });

  test("gives points of the curve's own class", () => {
    const [own, theirs] = [ours, noble].map(({ hashToCurve, Point }) =>
      hashToCurve(MESSAGE).multiply(7n).add(Point.BASE).toBytes(),
    );
    expect(own).toEqual(theirs);
  });
});

/** The Z of each map. */
const Z = { p256: -10n, p384: -12n, p521: -4n, secp256k1: -11n, ed25519: 2n };

/** The numbers at which a map would divide by 0, but for 0 itself. */
function exceptionalValues(name, Fp) {
  const z = Fp.create(Z[name.replace('_hasher', '')]);
  // On Ed25519, the candidate -A / (1 + Z u^2), or the other one, is the Montgomery x of -1 or 1.
  const zuu = z === 2n ? [486661n, -486663n].flatMap((t) => [t, Fp.inv(Fp.create(t))]) : [-1n];
  return zuu
    .map((t) => outcome(() => Fp.sqrt(Fp.div(Fp.create(t), z))))
    .filter((u) => u !== 'throws')
    .flatMap((u) => [u, Fp.neg(u)]);
}

describe.each(CURVE_HASHERS)('$name', ({ name, ours, noble }) => {
  const { Fp } = noble.Point;

  test('maps the exceptional values, and those at the edges, as noble does', () => {
    const p = Fp.ORDER;
    const exceptional = exceptionalValues(name, Fp);
    expect(exceptional.length).toBeGreaterThan(0);
    const small = Array.from({ length: 12 }, (_, i) => BigInt(i));
    for (const u of [...exceptional, ...small, p - 1n, p - 2n, p >> 1n, p, p + 1n, -1n, 1n << 600n])
      expect(ours.mapToCurve(u).toAffine()).toEqual(noble.mapToCurve(Fp.create(u)).toAffine());
    expect(() => ours.mapToCurve([1n])).toThrow(TypeError);
  });

  test("has noble's defaults", () => {
    const plain = ({ hash, ...rest }) => ({ ...rest, digest: hash(MESSAGE) });
    expect(plain(ours.defaults)).toEqual(plain(noble.defaults));
  });
});

// libsodium has no expansion here, and chooses the sign of x in its own way.
test("Ed25519's map is libsodium's, up to the sign", () => {
  const random = seeded('sodium');
  const { Fp } = ed25519_hasher.Point;
  for (const u of [
    1n,
    Fp.ORDER - 1n,
    ...Array.from({ length: 30 }, () => random.below(Fp.ORDER)),
  ]) {
    const theirs = ed25519_hasher.Point.fromBytes(
      sodium.crypto_core_ed25519_from_uniform(Fp.toBytes(u)),
    );
    expect(ed25519_hasher.mapToCurve(u).y).toBe(theirs.y);
  }
});
