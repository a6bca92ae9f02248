// Hashing to curves in @noble/curves.
import { sha3_256 } from '@noble/hashes/sha3.js';
import fc from 'fast-check';
import { describe, test } from 'vitest';
import { bytesOf, disguise, flag, mostly, oneOf, optionsOf } from '../support/arguments.js';
import { classOf } from './curves-points.js';
import { expectAnswered, unscaled } from './outcomes.js';

const MESSAGE = Uint8Array.of(1, 2, 3);
const EFFORT = { secp256k1: 1, p256: 0.5, p384: 0.2, p521: 0.15, ed25519: 1, ristretto255: 1 };

const tag = mostly(
  fc.oneof(fc.string({ minLength: 1 }), bytesOf(1, 300)),
  oneOf('', 'é', '\0', new Uint8Array(0), new Uint8Array(65537), undefined, null, 7),
  3,
);
const options = mostly(
  optionsOf({ DST: tag }),
  fc.oneof(
    fc.record({ DST: tag, allowEmptyDST: flag }),
    oneOf({ k: 64 }, { m: 2 }, { p: 101n }, { expand: 'xof' }, { hash: sha3_256 }),
  ),
  4,
);

/** Until 1.9.0 a curve's file exports the functions, which here are made to look like a hasher. */
function pairOf(name, { from, load, pair }) {
  if (from('1.9.3') || (from('1.9.0') && name !== 'ristretto255')) {
    return [pair(), (library) => library[`${name}_hasher`]];
  }
  if (name !== 'ristretto255') return [load(name), (library) => library];
  return [load('ed25519'), (library) => ({ hashToCurve: library.hash_to_ristretto255 })];
}

const seen = (result) =>
  result?.ep ? [result.constructor.name, unscaled(result.ep)] : unscaled(result);

export function testHashers(suite) {
  const { pair, from, effort } = suite;

  describe.each(Object.keys(EFFORT))('%s', (name) => {
    test('it runs on splitbase', async () => {
      const [{ fast }, hasherOf] = pairOf(name, suite);
      const hasher = hasherOf(fast);
      const isExpanded = name === 'ristretto255' && !from('2.3.0');
      const calls = isExpanded ? ['hashToCurve'] : ['hashToCurve', 'encodeToCurve', 'hashToScalar'];
      for (const call of calls.filter((member) => hasher[member])) {
        const run = () => hasher[call](MESSAGE, { DST: 'tag' });
        await expectAnswered(run, isExpanded ? 'deriveToCurve' : call);
      }
    });

    test('it hashes alike', () => {
      const [{ sameForAll }, hasherOf] = pairOf(name, suite);
      const call = oneOf('hashToCurve', 'hashToCurve', 'encodeToCurve', 'hashToScalar');
      return sameForAll(
        { call, message: bytesOf(0, 200), as: disguise, options },
        (library, { call, message, as, options }) =>
          seen(hasherOf(library)[call]?.(as(message), options)),
        20 * effort * EFFORT[name],
      );
    });
  });

  test.runIf(from('1.9.0'))('another map', () =>
    pair().same(({ createHasher, p256, p256_hasher }) => {
      const Point = classOf(p256);
      const hasher = createHasher(Point, () => Point.BASE.toAffine(), p256_hasher.defaults);
      return unscaled(hasher.hashToCurve(MESSAGE));
    }),
  );
}
