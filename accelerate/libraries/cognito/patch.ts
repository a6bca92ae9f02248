// Powers in Cognito's group, which is the one of 3,072 bits from RFC 3526.
import type { ModpGroup } from 'splitbase/modp.js';
import { plan, QUIRK, UNUSUAL_ARGUMENT, type Plan } from '../../runtime/patch.js';

interface BigInteger {
  toString(radix: 16): string;
}

type BigIntegerClass = new (text: string, radix: 16) => BigInteger;

// The time of a power shows this much of its exponent's length. The library's shows all of it.
const WIDTH_STEP = 256;
const MODULUS_BITS = 3072;

function bigintOf(value: BigInteger): bigint {
  const hex = value.toString(16);
  return hex.startsWith('-') ? -BigInt(`0x${hex.slice(1)}`) : BigInt(`0x${hex}`);
}

export const powers = ({ BigInteger }: { BigInteger: BigIntegerClass }): Plan =>
  plan(['modpGroup'], (modpGroup) => {
    let group: ModpGroup | undefined;
    return {
      modPow(...operands: [base: unknown, exponent: unknown, modulus: unknown]) {
        if (!operands.every((value) => value instanceof BigInteger)) return UNUSUAL_ARGUMENT;
        const [base, exponent, p] = operands.map(bigintOf) as [bigint, bigint, bigint];
        // For an exponent of 0 the library never calls back, and it is wrong for an even modulus.
        if (exponent <= 0n || p % 2n === 0n) return QUIRK;
        const bits = WIDTH_STEP * Math.ceil(exponent.toString(2).length / WIDTH_STEP);
        if (p >> BigInt(MODULUS_BITS - 1) !== 1n || bits > MODULUS_BITS) return UNUSUAL_ARGUMENT;
        if (group?.p !== p) group = modpGroup({ p });
        return new BigInteger(group.pow(base, exponent, { bits }).toString(16), 16);
      },
    };
  });
