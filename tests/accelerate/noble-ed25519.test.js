import fc from 'fast-check';
import { ed25519 } from 'splitbase/ed25519.js';
import { beforeAll, describe, test } from 'vitest';
import { nobleEd25519 } from '../../accelerate/libraries/noble-ed25519/index.ts';
import { isFrom } from '../../accelerate/library.ts';
import { hashOf, withMember } from './noble/hashes.js';
import { coordinatesOf, ed25519Signed, scalarOf, x25519Coordinate } from './noble/inputs.js';
import { expectAnswered, unscaled } from './noble/outcomes.js';
import { bytesOf, disguise, flag, mostly, optionsOf } from './support/arguments.js';
import { describeVersions } from './support/differential.js';

const KEY = new Uint8Array(32).fill(7);
const as = fc.tuple(disguise, disguise, disguise);

function callsOf(library, isAsync) {
  if (library.sync) return isAsync ? library : library.sync;
  const { getPublicKeyAsync: getPublicKey, signAsync: sign, verifyAsync: verify } = library;
  return isAsync ? { getPublicKey, sign, verify } : library;
}

async function roundTrip(library, isAsync) {
  const { getPublicKey, sign, verify } = callsOf(library, isAsync);
  const signature = await sign(KEY, KEY);
  return [signature, await verify(signature, KEY, await getPublicKey(KEY))];
}

describeVersions(nobleEd25519, ({ version, load }) => {
  const major = Number(version[0]);
  const [holder, sync, async] = [
    ['utils', 'sha512Sync', 'sha512'],
    ['etc', 'sha512Sync', 'sha512Async'],
    ['hashes', 'sha512', 'sha512Async'],
  ][major - 1];

  describe.each(major === 1 ? ['lib/esm/index.js', 'lib/index.js'] : ['index.js'])('%s', (file) => {
    const { stock, fast, same, sameForAll } = load(file);
    const classOf = (library) => library.ExtendedPoint ?? library.Point;

    // Until 2.3.0 the hash can be set only once, so its absence is compared here.
    beforeAll(async () => {
      await same((library) => roundTrip(library, false));
      for (const library of [stock, fast]) library[holder][sync] = hashOf('sha512');
    });

    test('it runs on splitbase', async () => {
      await expectAnswered(() => roundTrip(fast, false), 'getPublicKey', 'sign', 'verify');
      await expectAnswered(() => roundTrip(fast, true), 'sign', 'verify');
      const P = classOf(fast).BASE.double();
      await expectAnswered(
        () =>
          P.multiply(2n ** 200n)
            .add(P)
            .toAffine(),
        'multiply',
        'invert',
      );
      const { fromHex } = fast.Point ?? fast.ExtendedPoint;
      await expectAnswered(() => fromHex(ed25519.Point.BASE.toHex()), 'pow_2_252_3');
    });

    test('sign', () =>
      sameForAll(
        { key: bytesOf(32), message: bytesOf(0, 70), as, isAsync: fc.boolean() },
        async (library, { key, message, as, isAsync }) => [
          await callsOf(library, isAsync).sign(as[0](message), as[1](key)),
          await callsOf(library, isAsync).getPublicKey(as[2](key)),
        ],
        30,
      ));

    test('verify', () =>
      sameForAll(
        {
          signed: ed25519Signed,
          as: mostly(fc.constant([]), as, 1),
          options: optionsOf({ zip215: flag }),
          isAsync: fc.boolean(),
        },
        (library, { signed, as, options, isAsync }) => {
          const given = Object.values(signed).map((bytes, i) => (as[i] ? as[i](bytes) : bytes));
          return callsOf(library, isAsync).verify(...given, options);
        },
        50,
      ));

    test('points', () =>
      sameForAll(
        { point: coordinatesOf(ed25519), scalar: scalarOf(ed25519), isSecret: fc.boolean() },
        (library, { point, scalar, isSecret }) => {
          const P = new (classOf(library))(...point);
          const multiplyUnsafe =
            P.multiplyUnsafe ?? ((k) => (P.mul ?? P.multiply).call(P, k, false));
          return unscaled((isSecret ? P.multiply : multiplyUnsafe).call(P, scalar));
        },
        20,
      ));

    test.runIf(major === 1)('curve25519', async () => {
      const { scalarMult, scalarMultBase } = fast.curve25519;
      await expectAnswered(
        () => scalarMult(KEY, scalarMultBase(KEY)),
        'scalarMult',
        'scalarMultBase',
      );
      await sameForAll(
        { key: bytesOf(32), u: x25519Coordinate, as },
        ({ curve25519 }, { key, u, as }) => curve25519.scalarMult(as[0](key), as[1](u)),
        20,
      );
    });

    test.each([
      ['another function', hashOf('sha3-512')],
      ['one that drops all parts but the first', (first) => hashOf('sha512')(first)],
      ['one that throws', () => JSON.parse('')],
    ])('the hash is %s', async (_, hash) => {
      const later = async (...parts) => hash(...parts);
      // Twice, as an asynchronous function is judged only after its first use.
      for (let i = 0; i < 2; i++) {
        await same((library) =>
          withMember(library[holder], async, later, () => roundTrip(library, true)),
        );
      }
      if (!isFrom(version, '2.3.0')) return;
      await same((library) =>
        withMember(library[holder], sync, hash, () => roundTrip(library, false)),
      );
    });
  });
});
