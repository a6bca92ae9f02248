// Worker job: the numbers of each lesson's closing problem, none of which the lesson has used.
import { SPLITTING } from '../../common/example.js';
import { range } from '../../common/numbers.js';
import { CHAIN, DECIMAL, onToyCurve, TOY, traced } from './material.js';
import { splitsOf } from './readings.js';

// A prime above any list's length, so that a list is used up before a choice comes again.
const STRIDE = 104_729;

/** `round` counts the problems that the student has been set in a lesson. */
export function drawNumbers({ round }: { round: number }) {
  function pick(choices: number[], ...used: number[]): number {
    const left = choices.filter((choice) => !used.includes(choice));
    return left[((round + 1) * STRIDE) % left.length]!;
  }
  const scalar = (choices: number[], ...used: number[]): bigint => BigInt(pick(choices, ...used));
  const { R, c } = SPLITTING;
  const order = Number(TOY.order);
  const first = pick(range(2, order));
  const lowest = pick(range(c, R), 74);
  const { carry } = splitsOf(traced(BigInt(lowest), SPLITTING))[0]!;
  // In every other scalar, that carry takes the middle digit to 0 or out of range.
  const edges = carry < 0 ? [R + carry, R - 1, R - 2] : [0, 1, carry];
  const digits = [lowest, pick(round % 2 ? edges : range(0, R)), pick(range(1, 65))];
  return {
    // The chord to its negative would be vertical, and its double is asked for.
    points: { first, second: pick(range(2, order), first, order - first, (2 * first) % order) },
    doubling: traced(scalar(range(33, 64), 45, 53), 'binary'),
    signed: traced(
      scalar(
        range(23, 86).filter((k) => k % 2 && k & (k >> 1)),
        31,
      ),
      'naf',
    ),
    tables: {
      radix: traced(
        scalar(
          range(128, 512).filter((k) => !String(k).includes('0')),
          472,
        ),
        DECIMAL,
      ),
      comb: traced(scalar(range(256, 512)), { name: 'comb', w: 3 }),
    },
    splitting: traced(scalar(range(c + 5, R - c - 4), 25, 37, 74), SPLITTING),
    recoding: traced(BigInt(digits.reduceRight((k, digit) => k * R + digit)), SPLITTING, {
      bits: 19,
    }),
    eavesdropper: {
      binary: traced(scalar(range(65, 127)), 'binary'),
      direct: traced(scalar(range(128, 512), 385), DECIMAL),
    },
    cheaper: {
      chain: traced(scalar(range(60, 250).filter((k) => [2, 3, 5, 7].every((base) => k % base))), {
        ...CHAIN,
        bases: [2, 3, 5, 7],
        select: 'unsigned',
      }),
      inversion: pick(range(8, 41), 30),
    },
    signature: {
      key: onToyCurve(scalar(range(2, order), 8, 11)),
      // The x of 7P and of 12P is 0, which makes no signature.
      nonce: onToyCurve(scalar(range(4, order), 5, 7, 12, 13)),
      hash: pick(range(2, order)),
    },
  };
}

export type FreshNumbers = ReturnType<typeof drawNumbers>;
