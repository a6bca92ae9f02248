// elliptic, and the copy of it inside ethers 5.
import { p256 } from '@noble/curves/nist.js';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { elliptic } from '../../accelerate/libraries/elliptic/index.ts';
import { bytesOf as bytesOfNumber } from '../../accelerate/libraries/elliptic/numbers.ts';
import { ethers5 } from '../../accelerate/libraries/ethers-5/index.ts';
import { hex, toBytes } from '../support/random.js';
import { bytesOf, disguise, flag, mostly, oneOf } from './support/arguments.js';
import { callsDuring, describeVersions, withFault } from './support/differential.js';

const NOBLE = { secp256k1, p256 };

/** Without a BN's stale words, or the scratch of a point's curve. */
function plain(value) {
  if (Array.isArray(value)) return value.map(plain);
  if (value?.words) return [value.negative, value.words.slice(0, value.length), Boolean(value.red)];
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.entries(value).filter(([name]) => name !== 'curve');
  return [value.constructor.name, fields.map(([name, field]) => [name, plain(field)])];
}

// bn.js reads any text and any array, and makes malformed numbers of some. With those, stock
// elliptic can loop for ever, so only a message takes them.
const SAFE_FORMS = {
  bytes: (bytes) => bytes,
  array: (bytes) => [...bytes],
  hex,
  short: (bytes) => bytes.slice(1),
  long: (bytes) => Uint8Array.of(1, ...bytes),
};
const form = mostly(oneOf('bytes', 'hex', 'array'), oneOf('short', 'long'));

function suite(name, exportsOf, runs) {
  const noble = NOBLE[name];
  const { p, n } = noble.Point.CURVE();
  const edges = [0n, 1n, 2n, n - 1n, n, n + 1n, p - 1n, p, p + 1n, 2n ** 255n, 2n ** 256n - 1n];
  const number = mostly(bytesOf(32), oneOf(...edges.map((edge) => toBytes(edge, 32))), 3);
  const secretKey = fc.bigInt(1n, n - 1n).map((key) => toBytes(key, 32));
  const digest = mostly(number, bytesOf(0, 66), 4);
  const publicKeyOf = (key, isCompressed) => noble.getPublicKey(key, isCompressed);

  const schemes = new Map();
  function schemeIn(library) {
    const EC = library.EC ?? library.ec;
    if (!schemes.has(EC)) schemes.set(EC, new EC(name));
    return schemes.get(EC);
  }
  const sameForAll = (model, call, share = 1) =>
    exportsOf().sameForAll(model, (lib, input) => plain(call(schemeIn(lib), input)), runs * share);

  const POINTS = {
    usual: (ec, key) => ec.keyFromPublic(publicKeyOf(key, false)).getPublic(),
    generator: (ec) => ec.g,
    negatedGenerator: (ec) => ec.g.neg(),
    infinity: (ec) => ec.curve.point(null, null),
    offTheCurve: (ec, key) => ec.curve.point(key, publicKeyOf(key).slice(1)),
    withWrongTable: (ec, key) =>
      Object.assign(POINTS.usual(ec, key), { precomputed: ec.g.precomputed }),
  };
  const point = fc.tuple(mostly(oneOf('usual'), oneOf(...Object.keys(POINTS)), 1), secretKey);
  const pointIn = (ec, [kind, key]) => POINTS[kind](ec, key);
  const numberIn = (ec, bytes, isNegative) => {
    const value = new ec.n.constructor(bytes);
    return isNegative ? value.neg() : value;
  };
  const rarely = mostly(fc.constant(false), fc.constant(true));

  test('valid calls reach splitbase, and only once each', () => {
    const ec = schemeIn(exportsOf().fast);
    const message = new Uint8Array(32).fill(5);
    const calls = callsDuring(() => {
      const key = ec.keyFromPrivate(message);
      const signature = key.sign(message);
      const peer = ec.keyFromPublic(key.getPublic(true, 'array'));
      expect(peer.verify(message, signature)).toBe(true);
      ec.recoverPubKey(message, signature, signature.recoveryParam);
      key.derive(peer.getPublic().add(ec.g));
      expect(peer.validate().result).toBe(true);
      ec.g.mulAdd(signature.r, peer.getPublic(), signature.s);
    });
    expect(calls.join(' ')).toBe('sign mul fromX verify recover add mul mul mulAdd');
  });

  test('a fault is thrown, even where the library would try the next candidate', async () => {
    const ec = schemeIn(exportsOf().fast);
    const { r, s } = ec.sign([1], '07');
    const find = () => ec.getKeyRecoveryParam([1], { r, s }, ec.g.mul('07'));
    await expect(withFault('recover', new Error('a fault'), find)).rejects.toThrow('a fault');
  });

  test('sign', () => {
    const options = fc.record(
      {
        canonical: flag,
        pers: mostly(fc.constant(undefined), oneOf('', 'text', [1, 2])),
        msgBitLength: mostly(fc.constant(undefined), oneOf(0, 250, 256, 260)),
        k: rarely,
      },
      { requiredKeys: [] },
    );
    return sameForAll(
      { digest, digestAs: disguise, key: number, form, options },
      (ec, { digest, digestAs, key, form, options }) => {
        const given = SAFE_FORMS[form](key);
        // With a key of 0 and a digest of 0, the library tries nonces for ever.
        const message = ec.keyFromPrivate(given).priv.isZero() ? [255] : digestAs(digest);
        const k = options.k && ((tries) => numberIn(ec, [2 + tries]));
        return ec.sign(message, given, { ...options, k });
      },
      2,
    );
  });

  test('sign, with a message that bn.js misreads', async () => {
    for (const message of ['xyz', '-1', `0x${'ab'.repeat(31)}`, [300, 1], [-1], 1.5, -7]) {
      await exportsOf().same((lib) => plain(schemeIn(lib).sign(message, '07')), String(message));
    }
  });

  const signed = (digest, key, changes) => {
    const bytes = noble.sign(digest, key, { prehash: false, lowS: false, format: 'recovered' });
    return { r: bytes.slice(1, 33), s: bytes.slice(33), recoveryParam: bytes[0], ...changes };
  };
  const changes = mostly(
    fc.constant({}),
    fc.record({ r: number, s: number }, { requiredKeys: [] }),
    3,
  );

  test('verify', () =>
    sameForAll(
      { digest, form, point, changes },
      (ec, { digest, form, point, changes }) =>
        ec.verify(SAFE_FORMS[form](digest), signed(digest, point[1], changes), pointIn(ec, point)),
      2,
    ));

  test('recoverPubKey', () =>
    sameForAll(
      { digest, key: secretKey, changes, recovery: oneOf(0, 1, 0, 1, 2, 3, 4) },
      (ec, { digest, key, changes, recovery }) =>
        ec.recoverPubKey(digest, signed(digest, key, changes), recovery),
      2,
    ));

  test('recoverPubKey, where the key is infinity or R is past n', () =>
    exportsOf().same((lib) => {
      const ec = schemeIn(lib);
      const r = ec.g.getX();
      const small = [1, 2, 3, 4, 5, 6, 7].map((x) => ({ r: [x], s: [1] }));
      const attempt = (call) => {
        try {
          return plain(call());
        } catch (error) {
          return error.message;
        }
      };
      return [
        ...[0, 1].map((j) => attempt(() => ec.recoverPubKey([5], { r, s: [5] }, j))),
        ...small.map((signature) => attempt(() => ec.recoverPubKey([5], signature, 2))),
      ];
    }));

  test('keys', () =>
    sameForAll({ key: number, form, entropy: bytesOf(24) }, (ec, { key, form, entropy }) => [
      ec.genKeyPair({ entropy }).getPublic('hex'),
      ec.keyFromPrivate(SAFE_FORMS[form](key)).getPublic(),
    ]));

  test('pointFromX', () =>
    sameForAll({ x: number, form, isOdd: flag }, (ec, { x, form, isOdd }) =>
      ec.curve.pointFromX(SAFE_FORMS[form](x), isOdd),
    ));

  test('derive and validate', () =>
    sameForAll({ key: secretKey, point }, (ec, { key, point }) => [
      ec.keyFromPublic(pointIn(ec, point)).validate(),
      ec.keyFromPrivate(key).derive(pointIn(ec, point)),
    ]));

  test('mul', () =>
    sameForAll(
      { point, k: mostly(number, bytesOf(0, 40)), isNegative: rarely },
      (ec, { point, k, isNegative }) => pointIn(ec, point).mul(numberIn(ec, k, isNegative)),
      2,
    ));

  test('add and mulAdd', () =>
    sameForAll(
      { a: point, b: point, u: number, v: number, isSame: rarely },
      (ec, { a, b, u, v, isSame }) => {
        const [left, right] = [pointIn(ec, a), pointIn(ec, isSame ? a : b)];
        const [j, k] = [numberIn(ec, u), numberIn(ec, v)];
        return [left.add(right), left.mulAdd(j, right, k), left.mulAdd(j, left.neg(), j)].map(
          (sum) => [sum.x, sum.y, sum.inf],
        );
      },
    ));

  test('a scheme with another hash or generator', () =>
    exportsOf().same((lib) => {
      const usual = schemeIn(lib);
      // SHA-256 from another starting state.
      function hash() {
        return Object.assign(new usual.hash(), { h: [1, 2, 3, 4, 5, 6, 7, 8] });
      }
      Object.assign(hash, usual.hash);
      return [{ hash }, { g: usual.g.dbl() }].map((change) => {
        const ec = Object.assign(Object.create(usual), change);
        const signature = ec.sign([1], '07');
        return plain([
          signature,
          ec.verify([1], signature, ec.g.mul('07')),
          ec.recoverPubKey([1], signature, 0),
        ]);
      });
    }));
}

describeVersions(elliptic, ({ load }) => {
  const exportsOf = () => load('lib/elliptic.js');
  describe('secp256k1', () => suite('secp256k1', exportsOf, 10));
  describe('p256', () => suite('p256', exportsOf, 4));

  test('other curves are left alone', () => {
    const { ec: EC } = exportsOf().fast;
    expect(callsDuring(() => new EC('p224').sign([1], '07'))).toEqual([]);
  });
});

// ethers 5 uses no other curve.
describeVersions(ethers5, ({ load }) => suite('secp256k1', () => load('lib.esm/elliptic.js'), 3));

test('a number is read from its words only if they are well formed, and it fits', () => {
  const read = (words, more) => bytesOfNumber({ words, length: words.length, ...more });
  const wordsOf = (value) =>
    value >> 26n ? [Number(value % 2n ** 26n), ...wordsOf(value >> 26n)] : [Number(value)];
  const property = fc.property(fc.bigInt(0n, 2n ** 257n), (value) => {
    expect(read(wordsOf(value))).toEqual(value >> 256n ? undefined : toBytes(value, 32));
  });
  fc.assert(property, { seed: 1 });
  for (const words of [[2 ** 26, 1], [-1, 1], [1.5], [NaN], [1, 0]]) {
    expect(read(words), String(words)).toBeUndefined();
  }
  expect([read([1], { negative: 1 }), read([1], { red: {} })]).toEqual([undefined, undefined]);
});
