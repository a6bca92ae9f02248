// Answers a run's questions in turn from printed text alone: the setting, the facts and the prompts.
// A number that the text does not give is missing here too, and so the answer goes wrong.
import assert from 'node:assert/strict';
import { mod } from '../../support/random.js';
import { fromProse } from '../reading/algebra.js';
import { bit, count, follow, groupOf, inverse, multipleOf, nafOf, numbersIn } from './pencil.js';
import { calculate, rnsSplitOf, segmentOf, splitOf, total } from './pencil.js';

function teethAt(s, block = 0n, j) {
  const [, place] = /rests on position (.*?)\. /.exec(s.text);
  const top = /top tooth, on position (\d+)/.exec(s.text)?.[1];
  return count(s.given('teeth|w')).map((t) => {
    const m = calculate(place.replaceAll(/[btj]/g, (name) => ({ b: block, t, j })[name]));
    const tooth = top ? (m === BigInt(top) || bit(s.k, m + 1n) ? 1n : -1n) : bit(s.k, m);
    return { counts: tooth << t, worth: tooth << m };
  });
}

function windowAt(s, i) {
  const w = s.given('w');
  const place = count(w).find((place) => s.digit(i * w + place));
  return [s.digit(i * w + place), place];
}

function columnDigit(s, position) {
  const isPaired = s.text.includes('plus twice the one above');
  return s.digit(position) + (isPaired ? 2n * s.digit(position + 1n) : 0n);
}

function divide(s, base, how) {
  do s.rest /= base;
  while (how !== 'once' && s.rest % base === 0n);
  return [s.rest];
}

function euclidRound(s) {
  const [[r0, v0], [r1, v1]] = s.lines;
  s.lines = [s.lines[1], [r0 % r1, v0 - (r0 / r1) * v1]];
  return s.lines[1];
}

function adjust(s, i) {
  s.d = s.digit(i) + (s.isCover ? s.C : -s.C);
  s.lines = [
    [s.R, 0n],
    [mod(s.d, s.R), 1n],
  ];
  return [s.d];
}

/** Records a digit's stored multiple and its carry, which is the answer's last number. */
function recoded(s, i, stored, answer) {
  s.stored.set(i, stored);
  s.C = answer.at(-1);
  return answer;
}

const RECODING = [
  [/^What are the digits, by line/, (s) => s.digits().toReversed()],
  [/^What is (?:digit|the digit at position) (\d+)/, (s, i) => [s.digit(i)]],
  [
    /^Centre digit (\d+)/,
    (s, i) => {
      const carry = 2n * (s.digit(i) + s.C) > s.R ? 1n : 0n;
      const digit = s.digit(i) + s.C - carry * s.R;
      return recoded(s, i, digit, [digit, carry]);
    },
  ],
  [
    /^Which column do the teeth(?: of comb (\d+))? pick at j = (\d+)/,
    (s, block, j) => [total(teethAt(s, block, j).map(({ counts }) => counts))],
  ],
  [
    /^What are the teeth(?: of comb (\d+))? worth at j = (\d+)/,
    (s, block, j) => [total(teethAt(s, block, j).map(({ worth }) => worth))],
  ],
  [/^What is the correction/, (s) => [(s.k % 2n) - 1n]],
  [/^Which digit of window (\d+)/, windowAt],
  [
    /^Split digit (\d+)\. What are the bucket, u/,
    (s, i) => {
      const answer = rnsSplitOf(s.digit(i) - s.C, s.given('m1'), s.R);
      return recoded(s, i, answer[1], answer);
    },
  ],
  [/^What is d, digit (\d+)/, adjust],
  [/^Do a round of Euclid/, euclidRound],
  [
    /^Split digit (\d+)\. What are the bucket with/,
    (s, i) => {
      assert.ok(s.lines[1][0] < s.given('c'));
      const answer = splitOf(...s.lines[1], s.d, s.R);
      return recoded(s, i, (answer[0] < 0n ? -1n : 1n) * inverse(answer[1], s.R), answer);
    },
  ],
  [/^Digit (\d+) is now ≡ 0/, (s, i) => recoded(s, i, 0n, [(s.isCover ? s.d : -s.d) / s.R])],
  [
    /^For digit (\d+), the cover offers (-?)2\^\((\d+)\)\*(\d+)/,
    (s, i, minus, j, b) => {
      const stored = minus ? -b : b;
      return recoded(s, i, stored, [(s.d - (stored << j)) / s.R]);
    },
  ],
  [/^What is the last coefficient/, (s) => [-s.C]],
  [/^What is K/, (s) => [(s.K = (s.k + s.A) % s.given('n'))]],
  [/^What is q/, (s) => [(s.q = s.K / s.R ** s.given('L') + s.C + 2n ** (s.given('h') - 1n))]],
  [
    /^What is the seed of bucket (\d+)/,
    (s, j) => [((s.q / s.Q ** j) % s.Q) - (s.text.includes('Negation is free') ? s.Q / 2n : 0n)],
  ],
  [/^Only the high half .* position (\d+)/, (s, position) => [columnDigit(s, position)]],
  [
    /^What are the digits of column .* positions (\d+) and (\d+)/,
    (s, high, low) => [columnDigit(s, high), columnDigit(s, low)],
  ],
  [
    /^How many digits are taken next/,
    (s) => {
      s.left ??= s.digits().toReversed();
      const answer = segmentOf(s.left, s.text.includes('or else four digits') ? 4 : 1);
      s.left.splice(0, Number(answer[0]));
      return answer;
    },
  ],
  [/^The digit (-?\d+) is selected/, (s, digit) => [(s.rest -= digit)]],
  [/^Divide by (\d+) (once|as often)/, divide],
];

const ENTRIES = [
  [/^the -1 of digit (\d+)/, (s, i) => -(s.R ** i)],
  [/^digit (\d+)/, (s, i) => (s.stored.get(i) ?? s.digit(i)) * s.R ** i],
  [/^the last coefficient/, (s) => (s.C > 0n ? -1n : 1n) * s.R ** s.given('ℓ')],
  [/^the correction/, () => -1n],
  [
    /^the teeth(?: of comb (\d+))? at j = (\d+)/,
    (s, block, j) => total(teethAt(s, block, j).map(({ worth }) => worth)) >> j,
  ],
  [
    /^window (\d+)/,
    (s, i) => {
      const [[digit, place], e] = [windowAt(s, i), s.given('e')];
      return digit << (place + e * s.given('w') * (i / e));
    },
  ],
];

const GIVENS = [
  [/offset A = (\d+).* Q = (\d+)/, (s, A, Q) => Object.assign(s, { A, Q })],
  [/: E = (\S+?)(?: =.*)?\.(?: |$)/, (s, entry) => s.assign('E', String(entry))],
  [/^Copy (.*) ← (.*)\.$/, (s, target, source) => s.assign(target, source)],
  [/(?:starts|half:) (G\[.*?\]|[LH])(?::| =) (\S+?)(?: =.*)?\.$/, (s, to, of) => s.assign(to, of)],
  [/./, () => {}],
];

export class Solver {
  C = 0n;
  stored = new Map();
  held = new Map();

  /** `text` is all that is printed above the questions, and `group` its line about the group. */
  constructor(text, group, k) {
    Object.assign(this, { text: fromProse(text), group: groupOf(group), k, rest: k });
    this.isCover = text.includes('perfect cover');
    if (/\bm0 = /.test(text)) this.R = this.given('m0') * this.given('m1');
    else if (/\bR = \d/.test(text)) this.R = this.given('R');
    for (const [, name] of this.text.matchAll(/(S|P'|R\[1\]) ← P(?![\w'])/g))
      this.held.set(name, 1n);
  }

  given(name) {
    const [, value] = new RegExp(`(?<!\\w)(?:${name}) = (\\d+)`).exec(this.text) ?? [];
    return value ? BigInt(value) : assert.fail(`${name} is not given`);
  }

  /** Lowest first. */
  digits() {
    const { R, k, K, text } = this;
    if (this.isCover) return count(this.given('L')).map((i) => (K / R ** i) % R);
    if (R) return count(64).flatMap((i) => (R ** i > k ? [] : [(k / R ** i) % R]));
    const [, form] = /write k(?: as .*?low,)? in (binary|non-adjacent|width-w)/.exec(text);
    return nafOf(k, form === 'width-w' ? this.given('w') : form === 'binary' ? 1n : 2n);
  }

  digit = (i) => (this.known ??= this.digits())[i] ?? 0n;

  assign(target, expression) {
    const value = multipleOf(expression, this.group, this.held);
    this.held.set(target.replace(/slot (\d+)/, 'slot[$1]'), value);
    return value;
  }

  /** Takes note of a line that gives something and asks nothing. */
  read(text) {
    follow(GIVENS, text, this);
  }

  /** `form` is the text that says what to write. */
  answer(prompt, form) {
    const { write, isPowers } = this.group;
    const asMultiple = (k) => (isPowers ? `g^${k}` : `${k}P`);
    const plain = fromProse(prompt);
    const [, purpose, shown] =
      /is E, the entry for (.*)\?(?: Its value is (.*)\.)?/.exec(plain) ?? [];
    if (purpose) {
      const entry = follow(ENTRIES, purpose, this);
      if (write) assert.equal(shown, write(entry));
      this.held.set('E', entry);
      return asMultiple(entry);
    }
    if (/^What is (?:d,|digit|the|K|q)|^(?!What is|What does)/.test(plain)) {
      return follow(RECODING, prompt, this).join(', ');
    }
    const [, target = '', sum, values = ''] = /^What (?:does .* after (.*) ←|is) (.*)\?(.*)/.exec(
      plain,
    );
    for (const [, name, value] of values.matchAll(/(?:Here|and) (.*?) is (\(.*?\)|\w+)/g)) {
      assert.equal(value, write(multipleOf(name, this.group, this.held)), prompt);
    }
    const k = this.assign(target, sum);
    return /multiple|power/.test(form) ? asMultiple(k) : write(k);
  }

  /** Whether an answer is the one that a key prints. */
  agrees(answer, key) {
    const printed = fromProse(key);
    if (!/[Pg]/.test(answer)) return answer === printed;
    const [own] = numbersIn(answer);
    const gap = own - multipleOf(printed, this.group);
    return (this.isCover ? gap % this.given('n') : gap) === 0n;
  }
}
