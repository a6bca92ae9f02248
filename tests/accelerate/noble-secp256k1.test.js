import fc from 'fast-check';
import { schnorr, secp256k1 } from 'splitbase/secp256k1.js';
import { beforeAll, describe, test } from 'vitest';
import { nobleSecp256k1 } from '../../accelerate/libraries/noble-secp256k1/index.ts';
import { hashOf, hmacOf, withMember } from './noble/hashes.js';
import { coordinatesOf, digestOf, scalarOf, secretKeyOf } from './noble/inputs.js';
import { expectAnswered, unscaled } from './noble/outcomes.js';
import { bytesOf, disguise, flag, mostly, oneOf, optionsOf } from './support/arguments.js';
import { describeVersions } from './support/differential.js';

const KEY = new Uint8Array(32).fill(7);
const [key, digest, scalar] = [secretKeyOf, digestOf, scalarOf].map((of) => of(secp256k1));
const as = fc.tuple(disguise, disguise, disguise);
const extraEntropy = mostly(
  fc.oneof(oneOf(undefined), bytesOf(32)),
  fc.oneof(bytesOf(0, 70), oneOf(false, null, 'ab')),
  2,
);

const OPTIONS = [
  { canonical: flag, der: flag, recovered: flag, strict: flag, extraEntropy },
  { lowS: flag, extraEntropy },
  {
    lowS: flag,
    prehash: flag,
    format: oneOf('compact', 'recovered', 'recovered', 'der', undefined),
    extraEntropy,
  },
];

const signerOf = (library, isAsync) =>
  library.signSync
    ? isAsync
      ? library.sign
      : library.signSync
    : isAsync
      ? library.signAsync
      : library.sign;

describeVersions(nobleSecp256k1, ({ version, load }) => {
  const major = Number(version[0]);
  const options = optionsOf(OPTIONS[major - 1], [{ der: true }, { strict: true }]);
  const [holder, sync, async, sha256] = [
    ['utils', 'hmacSha256Sync', 'hmacSha256', 'sha256Sync'],
    ['etc', 'hmacSha256Sync', 'hmacSha256Async'],
    ['hashes', 'hmacSha256', 'hmacSha256Async', 'sha256'],
  ][major - 1];
  const classOf = (library) => library.Point ?? library.ProjectivePoint;

  function recover(library, r, s, id, message) {
    if (major === 1) return library.recoverPublicKey(message, new library.Signature(r, s), id);
    const signature = new library.Signature(r, s, id);
    if (major === 2) return unscaled(signature.recoverPublicKey(message));
    return library.recoverPublicKey(signature.toBytes('recovered'), message, { prehash: false });
  }

  describe.each(major === 1 ? ['lib/esm/index.js', 'lib/index.js'] : ['index.js'])('%s', (file) => {
    const { stock, fast, same, sameForAll } = load(file);

    // Until 2.3.0 a hash can be set only once, so its absence is compared here.
    beforeAll(async () => {
      await same((library) => signerOf(library, false)(KEY, KEY));
      for (const library of [stock, fast]) {
        library[holder][sync] = hmacOf('sha256');
        if (sha256) library[holder][sha256] = hashOf('sha256');
      }
    });

    test('it runs on splitbase', async () => {
      const publicKey = secp256k1.getPublicKey(KEY);
      const signature = signerOf(fast, false)(KEY, KEY);
      const { x } = secp256k1.Point.BASE;
      await expectAnswered(() => fast.getPublicKey(KEY), 'multiply');
      await expectAnswered(() => signerOf(fast, false)(KEY, KEY), 'sign');
      await expectAnswered(() => signerOf(fast, true)(KEY, KEY), 'sign');
      await expectAnswered(() => fast.verify(signature, KEY, publicKey), 'verify', 'sqrt');
      await expectAnswered(() => recover(fast, x, x, 0, KEY), 'sum', 'invert');
    });

    test('keys', () =>
      sameForAll(
        { key, peer: key, as, isCompressed: flag, isShort: fc.boolean() },
        (library, { key, peer, as, isCompressed, isShort }) => [
          library.getPublicKey(as[0](key), isCompressed),
          library.getSharedSecret(key, as[1](secp256k1.getPublicKey(peer, isShort)), isCompressed),
        ],
        10,
      ));

    test('sign', () =>
      sameForAll(
        { key, digest, as, options, isAsync: fc.boolean() },
        (library, { key, digest, as, options, isAsync }) =>
          signerOf(library, isAsync)(as[0](digest), as[1](key), options),
        50,
      ));

    test('verify', () =>
      sameForAll(
        {
          key,
          digest,
          as,
          options,
          isShort: fc.boolean(),
          isDer: mostly(oneOf(false), oneOf(true)),
        },
        (library, { key, digest, as, options, isShort, isDer }) => {
          const { prehash = major === 3, format } = options ?? {};
          const signature = secp256k1.sign(digest, key, {
            prehash: Boolean(prehash),
            lowS: false,
            format: isDer ? 'der' : (format ?? 'compact'),
          });
          return library.verify(
            as[0](signature),
            as[1](digest),
            as[2](secp256k1.getPublicKey(key, isShort)),
            options,
          );
        },
        36,
      ));

    test('recovery', () =>
      sameForAll(
        { r: scalar, s: scalar, id: mostly(oneOf(0, 1), oneOf(2, 3, 4), 3), digest, as },
        (library, { r, s, id, digest, as }) => recover(library, r, s, id, as[0](digest)),
        20,
      ));

    test('points', () =>
      sameForAll(
        { point: coordinatesOf(secp256k1), scalar, isSecret: fc.boolean() },
        (library, { point, scalar, isSecret }) => {
          const P = new (classOf(library))(...point);
          return unscaled((P.mul ?? P.multiply).call(P, scalar, isSecret));
        },
        16,
      ));

    test.runIf(major !== 2)('schnorr', () =>
      sameForAll(
        { key, message: bytesOf(32), as },
        (library, { key, message, as }) => {
          const { signSync, sign, verifySync, verify } = library.schnorr;
          const publicKey = schnorr.getPublicKey(key);
          const signature = (signSync ?? sign)(as[0](message), key, KEY);
          return [signature, (verifySync ?? verify)(as[1](signature), message, as[2](publicKey))];
        },
        5,
      ),
    );

    test.each([
      ['another function', hmacOf('sha3-256')],
      [
        'one that drops all parts but the first',
        (secret, first) => hmacOf('sha256')(secret, first),
      ],
      ['one that throws', () => JSON.parse('')],
    ])('the HMAC is %s', async (_, hmac) => {
      const signWith = (name, value, isAsync) => (library) =>
        withMember(library[holder], name, value, () => signerOf(library, isAsync)(KEY, KEY));
      const later = async (...parts) => hmac(...parts);
      // Twice, as an asynchronous function is judged only after its first use.
      for (let i = 0; i < 2; i++) await same(signWith(async, later, true));
      await same(signWith(sync, hmac, false));
    });
  });
});
