// Does just what a hint says, knowing nothing of the run but k and the group.
import assert from 'node:assert/strict';
import { mod, modPow } from '../../support/random.js';
import { bit, calculate, follow, multipleOf, nafDigit, nafOf, numbersIn } from './pencil.js';
import { rnsSplitOf, segmentOf, splitOf, total } from './pencil.js';

function workOutPoint({ group }, sum, slope) {
  const { pointAt, p, write } = group;
  const k = multipleOf(sum, group);
  // A lone slope must be that of the line that leads to the answer's mirror image.
  if (slope && pointAt(k)) {
    const [x, y] = pointAt(k);
    const [first] = sum.replace(/^(-?)2\*/, '$1').split(' ');
    const [x1, y1] = pointAt(multipleOf(first, group)) ?? pointAt(k / 2n);
    assert.equal(mod(calculate(slope, { modulus: p }) * (x1 - x) - y1 - y, p), 0n);
  }
  return write(k);
}

const RULES = [
  [/remainder of (\d+) on division by (\d+)/, (_, rest, R) => rest % R],
  [/at this position is (\d+)\. An even number gives 0, and an odd one 1\./, (_, k) => k % 2n],
  [
    /at this position is (\d+)\..* leaves a multiple of (\d+)/,
    (_, rest, modulus) => nafDigit(rest, BigInt(Math.log2(Number(modulus)))),
  ],
  [
    /Start from (\d+) \+ (\d+)\. If that is more than half of (\d+)/,
    (_, d, C, R) => (2n * (d + C) > R ? [d + C - R, 1] : [d + C, 0]),
  ],
  [
    /bits of k at positions (.*) as one binary/,
    ({ k }, places) => numbersIn(String(places)).reduce((sum, m) => 2n * sum + bit(k, m), 0n),
  ],
  [
    /rest on positions (.*?)\. .* if not\.(?: But the top tooth of all, on position (\d+))?/,
    ({ k }, places, top) =>
      total(numbersIn(String(places)).map((m) => (m === top || bit(k, m + 1n) ? 1n : -1n) << m)),
  ],
  [/It is -1 for an even k, and 0 for an odd/, ({ k }) => (k % 2n) - 1n],
  [
    /The window holds (.*?)\. Places count from 0, on the right/,
    (_, list) => {
      const digits = numbersIn(String(list)).toReversed();
      return [digits.find(Boolean), digits.findIndex(Boolean)];
    },
  ],
  [
    /the difference (.*), modulo (\d+)\..* a multiple of (\d+)\. The carry/,
    (_, difference, m1, R) => rnsSplitOf(calculate(difference), m1, R),
  ],
  [
    /Divide (\d+) by (\d+)\. With the quotient q, the coefficient is (.*)\./,
    (_, a, b, formula) => [a % b, calculate(formula.replace('q', a / b))],
  ],
  [
    /is (\d+)\/\(?(-?\d+)\)?\. Write that as .* - \(?(-?\d+)\)?\)\/(\d+), where u/,
    (_, remainder, coefficient, d, R) => splitOf(remainder, coefficient, d, R),
  ],
  [
    /The carry makes (.*) = (?:(.*) \+ )?carry\*(\d+) true/,
    (_, left, right = 0n, R) => (calculate(String(left)) - calculate(String(right))) / R,
  ],
  [/Negate the last carry, (-?\d+)/, (_, C) => -C],
  [/Add (\d+) to (\d+), modulo (\d+)/, (_, A, k, n) => (A + k) % n],
  [/Add up .*: (.*)\./, (_, sum) => calculate(sum)],
  [
    /digit (\d+) of q = (\d+) in radix (\d+), less (\d+)/,
    (_, j, q, Q, centre) => ((q / Q ** j) % Q) - centre,
  ],
  [/Row \d+ gives the (?:factor|exponent) (.*)\./, (_, sum) => calculate(String(sum))],
  [
    /Write all of k in (binary|NAF), and read .*?\.( To each digit, add twice)?/,
    ({ k, prompt }, form, isPaired) => {
      const digit = (i) => nafOf(k, form === 'NAF' ? 2n : 1n)[i] ?? 0n;
      const places = numbersIn(prompt.split('position')[1]);
      return places.map((i) => digit(i) + (isPaired ? 2n * digit(i + 1n) : 0n));
    },
  ],
  [
    /The next digits are (.*?)\. .*?\b(four|one)\b/,
    (_, list, size) => segmentOf(numbersIn(String(list)), size === 'four' ? 4 : 1),
  ],
  [
    /Start from (\d+)(, and go on while it is even)?\./,
    ({ prompt }, start, goesOn) => start / (goesOn ? start & -start : numbersIn(prompt)[0]),
  ],
  [/Work out (.*?)\. (?:The slope is (.*) modulo|That takes)/, workOutPoint],
  [
    /Work out (.*) modulo (\d+)\./,
    (_, product, p) =>
      [...String(product).matchAll(/(\d+)(?:\^\((-?\d+)\))?/g)].reduce(
        (all, [, base, times = 1]) => all * modPow(BigInt(base), mod(BigInt(times), p - 1n), p),
        1n,
      ),
  ],
  [/Work out (.*[PgO].*|[PgO])\.$/, ({ group }, sum) => multipleOf(sum, group)],
  [/Work out (.*)\.$/, (_, sum) => calculate(sum)],
];

/** `run` has `k`, `group` and the question's `prompt`. */
export const followHint = (hint, run) => [follow(RULES, hint, run)].flat().join(', ');
