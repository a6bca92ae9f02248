// Inverses, powers and roots modulo the primes and orders of splitbase's curves.
import {
  INVALID_VALUE,
  isRefusal,
  NOT_LOADED,
  plan,
  TOO_SMALL,
  UNUSUAL_ARGUMENT,
  type Plan,
  type Refusal,
  type Supply,
} from '../../runtime/patch.js';
import { CURVE_NAMES, isBelow, MODULI, type CurveName, type Twin } from './twins.js';

type Field = Twin['Point']['Fp'];

const FIELDS = new Map<unknown, { name: CurveName; member: 'Fp' | 'Fn' }>(
  CURVE_NAMES.flatMap((name) => [
    [MODULI[name].p, { name, member: 'Fp' }],
    [MODULI[name].n, { name, member: 'Fn' }],
  ]),
);

// Euclid's algorithm on a number below this, or a power with such an exponent, takes few steps.
const SHORT = 2n ** 16n;

export function field(_: unknown, supply: Supply): Plan {
  /** Gives `compute` the field of `modulus`, and `value` reduced. */
  function inField<Result>(
    value: unknown,
    modulus: unknown,
    compute: (F: Field, reduced: bigint) => Result | Refusal,
  ): Result | Refusal {
    const known = FIELDS.get(modulus);
    if (!known || typeof value !== 'bigint') return UNUSUAL_ARGUMENT;
    const F = supply(known.name)?.Point[known.member];
    return F ? compute(F, F.create(value)) : NOT_LOADED;
  }

  return plan([], () => ({
    invert: (value: unknown, modulus: unknown) =>
      isBelow(value, SHORT)
        ? TOO_SMALL
        : inField(value, modulus, (F, a) => (a ? F.inv(a) : INVALID_VALUE)),

    pow(value: unknown, exponent: unknown, modulus: unknown) {
      if (isBelow(exponent, SHORT)) return TOO_SMALL;
      return inField(value, modulus, (F, a) => {
        if (!isBelow(exponent, F.ORDER)) return UNUSUAL_ARGUMENT;
        // Fermat's inverse is how noble inverts a secret.
        return a && exponent === F.ORDER - 2n ? F.inv(a) : F.pow(a, exponent);
      });
    },

    /** On secp256k1, where the libraries take the root that is itself a square. */
    sqrt: (value: unknown) =>
      inField(value, MODULI.secp256k1.p, (F, a) => {
        const root = F.pow(a, (F.ORDER + 1n) / 4n);
        return F.sqr(root) === value ? root : INVALID_VALUE;
      }),

    /** The power behind every root on Ed25519, with a by-product of noble's chain. */
    pow_2_252_3(value: unknown) {
      const powers = inField(value, MODULI.ed25519.p, (F, a) => ({
        pow_p_5_8: F.pow(a, 2n ** 252n - 3n),
        b2: F.mul(F.sqr(a), a),
      }));
      // The library's remainders keep the sign.
      return isRefusal(powers) || (value as bigint) >= 0n ? powers : UNUSUAL_ARGUMENT;
    },
  }));
}
