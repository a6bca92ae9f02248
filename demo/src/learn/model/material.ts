// Worker job: the lab's runs that the lessons are told from. Only their inputs are written down.
import { countOperations, layoutOf, run, tableOf } from 'splitbase/lab.js';
import type { MethodChoice, Point, RunOptions } from 'splitbase/lab.js';
import { SPLITTING } from '../../common/example.js';
import { range } from '../../common/numbers.js';
import { makeTrace, type Trace } from '../../steps/model/trace.js';
import type { Spot } from './arithmetic.js';

const INTEGERS = { kind: 'integers' } as const;
export const TOY = { kind: 'weierstrass', p: 17n, a: 2n, b: 2n, x: 5n, y: 1n, order: 19n } as const;
export const DECIMAL = { name: 'radix', R: 10 } as const;
const ALWAYS = { name: 'always-multiply', direction: 'left-to-right' } as const;
export const CHAIN = { name: 'multibase', order: 'backwards' } as const;
// 256 bits with no pattern, about half of them set. A power of a chain's base would flatter it.
const FULL_SIZE = 13n ** 69n;

export function traced(
  scalar: bigint,
  method: MethodChoice,
  more: Partial<RunOptions> = {},
): Trace {
  return makeTrace({ group: INTEGERS, scalar, method, ...more });
}

export function onToyCurve(scalar: bigint, method: MethodChoice = 'binary'): Trace {
  return traced(scalar, method, { group: TOY, coordinates: 'affine' });
}

function atFullSize(method: MethodChoice) {
  return countOperations({ group: INTEGERS, scalar: FULL_SIZE, method });
}

function tableAtFullSize(method: MethodChoice) {
  const { rows, entries } = layoutOf({ group: INTEGERS, bits: 256, method });
  const { additions, doublings } = atFullSize(method);
  return { rows: rows.length, entries, operations: additions + doublings };
}

function productsOnP256(method: MethodChoice): number {
  const { M, S } = run({ group: 'p256', scalar: FULL_SIZE, method }).counts;
  return M + S;
}

function toyCurve() {
  const multiples = range(1, Number(TOY.order)).map((k): Spot => {
    const { x, y } = run({ group: TOY, scalar: BigInt(k), method: 'binary' }).result as Point;
    return { x: Number(x), y: Number(y) };
  });
  const [p, a, b, order] = [Number(TOY.p), Number(TOY.a), Number(TOY.b), Number(TOY.order)];
  /** `multiples[k - 1]` is kP. */
  return { p, a, b, order, multiples };
}

// `useJob` takes an input of undefined to mean "stop", so this job is given an empty object.
export function study(_input: object) {
  const doublings = (depth: number): Trace =>
    onToyCurve(16n, { name: 'multidouble', digits: 'binary', depth });
  return {
    toy: toyCurve(),
    points: { sum: onToyCurve(9n), wrapped: onToyCurve(21n) },
    doubling: {
      power: traced(32n, 'binary'),
      binary: traced(45n, 'binary'),
      modular: traced(45n, 'binary', { group: { kind: 'modp', p: 101n, g: 2n } }),
      fullSize: atFullSize('binary'),
    },
    signed: {
      ones: { binary: traced(31n, 'binary'), naf: traced(31n, 'naf') },
      binary: traced(189n, 'binary'),
      naf: traced(189n, 'naf'),
      window: traced(189n, { name: 'wnaf', w: 3 }),
      fullSize: {
        Binary: atFullSize('binary'),
        NAF: atFullSize('naf'),
        'Width 3': atFullSize({ name: 'wnaf', w: 3 }),
        'Width 5': atFullSize({ name: 'wnaf', w: 5 }),
      },
    },
    tables: {
      radix: traced(472n, DECIMAL),
      comb: traced(2669n, { name: 'comb', w: 3 }),
      fullSize: [4, 16, 256].map((R) => ({ R, ...tableAtFullSize({ name: 'radix', R }) })),
      fullSizeComb: { teeth: 8, ...tableAtFullSize({ name: 'comb', w: 8 }) },
    },
    splitting: {
      prime: traced(901644n, SPLITTING),
      largeQuotient: traced(37n, SPLITTING),
      firstRow: tableOf({ group: INTEGERS, bits: 20, method: SPLITTING })[0]!,
    },
    recoding: {
      // One scalar for each case of digit 1 after the carry: below 0, 0, the radix, and above it.
      edges: [13n, 102n, 7452n, 7541n].map((k) => traced(k, SPLITTING, { bits: 13 })),
      carriesOut: traced(2000n, SPLITTING),
      rns: traced(936192n, { name: 'split-rns', m0: 11, m1: 8 }),
      plain: tableAtFullSize({ name: 'radix', R: SPLITTING.R }),
      bounds: [2, 4, 8, 16, 32].map((c) => ({ c, ...tableAtFullSize({ ...SPLITTING, c }) })),
    },
    eavesdropper: {
      binary: traced(53n, 'binary'),
      always: [traced(53n, ALWAYS), traced(34n, ALWAYS)],
      buffered: traced(53n, { name: 'sabm', slots: 3 }),
      direct: traced(385n, DECIMAL),
      scanned: traced(385n, DECIMAL, { constantTime: true }),
    },
    cheaper: {
      oneByOne: doublings(1),
      atOnce: doublings(4),
      chain: traced(87n, { ...CHAIN, bases: [2, 3, 5, 7], select: 'unsigned' }),
      binary: traced(87n, 'binary'),
      fullSize: {
        Binary: productsOnP256('binary'),
        NAF: productsOnP256('naf'),
        'Window, width 5': productsOnP256({ name: 'wnaf', w: 5 }),
        'Bases 2, 3, 5': productsOnP256({ ...CHAIN, bases: [2, 3, 5] }),
      },
    },
    signature: {
      honest: { key: onToyCurve(11n), nonce: onToyCurve(5n), hash: 6 },
      victim: { key: onToyCurve(8n), nonce: onToyCurve(13n), hash: 7 },
    },
  };
}

export type Material = ReturnType<typeof study>;
export type Toy = Material['toy'];
