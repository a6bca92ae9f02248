import { getDiffieHellman } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cognito } from '../../accelerate/libraries/cognito/index.ts';
import { mostly, oneOf } from './support/arguments.js';
import { callsDuring, describeVersions } from './support/differential.js';

const N = BigInt(`0x${getDiffieHellman('modp15').getPrime('hex')}`);

/** What `modPow` returns, and what it calls back with. */
function modPow({ default: BigInteger }, ...operands) {
  const [base, exponent, modulus] = operands.map((value) => new BigInteger(value.toString(16), 16));
  const digits = (value) => [value.s, Array.from({ length: value.t }, (_, i) => value[i])];
  const heard = [];
  const result = base.modPow(exponent, modulus, (error, power) => heard.push([error, power]));
  return [digits(result), heard.map(([error, power]) => [error, power === result])];
}

describeVersions(cognito, ({ version, load }) => {
  describe.each(['lib/BigInteger.js', 'es/BigInteger.js'])('%s', (file) => {
    test('a power in the group of a login reaches splitbase', () => {
      expect(callsDuring(() => modPow(load(file).fast, 2n, 5n, N))).toEqual(['modPow']);
    });

    // A login's base is B - k g^x, which is negative and longer than N.
    test('any base and exponent', () =>
      load(file).sameForAll(
        {
          base: mostly(fc.bigInt(-N << 256n, N << 256n), oneOf(0n, 1n, 2n, -1n, N, -N, N - 1n), 2),
          exponent: mostly(fc.bigInt(1n, 2n ** 40n), oneOf(0n, 1n, 2n ** 256n), 3),
        },
        (library, { base, exponent }) => modPow(library, base, exponent, N),
        6,
      ));

    // The exponent is small, as with some of these the library's numbers grow without bound.
    test('other moduli', () =>
      load(file).same((library) =>
        [N + 1n, N - 2n, -N, 101n, 2n * N + 1n].map((p) => modPow(library, N / 3n, 3n, p)),
      ));
  });

  // The library takes a tenth of a second over this, and most versions have the same file.
  test.runIf(version === Object.keys(cognito.versions).at(-1))('a whole login', () =>
    load('lib/AuthenticationHelper.js').same(({ default: Helper }) => {
      Helper.prototype.generateRandomSmallA = function () {
        return new this.N.constructor('c5'.repeat(128), 16);
      };
      const helper = new Helper('pool');
      const [serverB, salt] = [N / 3n, 77n].map(
        (x) => new helper.N.constructor(x.toString(16), 16),
      );
      return new Promise((resolve, reject) =>
        helper.getPasswordAuthenticationKey('user', 'password', serverB, salt, (error, key) =>
          error ? reject(error) : resolve([helper.largeAValue.toString(16), key]),
        ),
      );
    }),
  );
});
