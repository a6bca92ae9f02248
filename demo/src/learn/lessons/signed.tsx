import { counted } from '../../common/text.js';
import type { Trace } from '../../steps/model/trace.js';
import { mod } from '../model/arithmetic.js';
import {
  operand,
  stepThrough,
  sumOf,
  t,
  withHint,
  type Lesson,
  type Problem,
  type Screen,
} from '../model/lesson.js';
import type { Material } from '../model/material.js';
import { Meters, Sheet, upTo, type SheetRow } from '../pictures/charts.js';
import { Rounds } from '../pictures/rounds.js';
import { multipleAt, operationsOf, roundsOf, scalarOf, summandsOf } from '../model/readings.js';

type Runs = Material['signed'];

/** Several ways to write one scalar, one above the other. */
function Spellings({ caption, traces }: { caption: string; traces: Record<string, Trace> }) {
  const digits = Object.values(traces).map((trace) => roundsOf(trace).map(({ digit }) => digit));
  const length = Math.max(...digits.map((row) => row.length));
  const rows = Object.keys(traces).map((label, i): SheetRow => ({
    label,
    role: 'digit',
    cells: [...Array.from<undefined>({ length: length - digits[i]!.length }), ...digits[i]!],
  }));
  const weights = Array.from({ length }, (_, i) => 2 ** (length - 1 - i));
  return <Sheet caption={caption} corner="weight" headings={weights} rows={rows} />;
}

/** The digits in the order that they are found. What is left of k is what the run has by then. */
function findings(trace: Trace) {
  const rounds = roundsOf(trace).toReversed();
  return rounds.map(({ position, digit, ended }) => ({ position, digit, left: multipleAt(ended) }));
}

function Finding({
  trace,
  asked,
  isRevealed,
}: {
  trace: Trace;
  asked: number;
  isRevealed: boolean;
}) {
  const found = findings(trace);
  const lefts = found.map(({ left }) => left);
  return (
    <Sheet
      caption="Work from the right, where the lowest digit is written."
      corner="weight"
      headings={found.map(({ position }) => 2 ** position)}
      now={asked}
      isFromRight
      rows={[
        { label: 'still left', cells: isRevealed ? lefts : lefts.slice(0, asked + 1) },
        {
          label: 'digit',
          role: 'digit',
          cells: upTo(
            asked,
            isRevealed,
            found.map(({ digit }) => digit),
          ),
        },
      ]}
    />
  );
}

const remainderOf = (left: number, digit: number, modulus: number): string =>
  t`$${left} − ${operand(digit)} = ${left - digit}$, which is ${mod(left - digit, modulus) ? 'not ' : ''}divisible by ${modulus}`;

function subtracting({ binary, naf }: Runs['ones']): Screen {
  const k = scalarOf(naf);
  const { doublings, additions } = naf.counts;
  return {
    title: 'Subtracting is as cheap as adding',
    text: [
      t`${k} is ${k.toString(2)} in binary, so double-and-add takes ${binary.counts.doublings} doublings and ${binary.counts.additions} additions.`,
      t`But $${k}P = ${k + 1}P − P$. To subtract $P$, add its mirror image $−P$, which costs nothing to find. So allow the digit −1 as well. Digits that may be negative are *signed digits*.`,
    ],
    picture: () => (
      <Spellings caption={`Both rows add up to ${k}.`} traces={{ binary, signed: naf }} />
    ),
    question: {
      prompt: t`How many operations does $${k + 1}P − P$ take, starting from $P$?`,
      answer: doublings + additions,
      explain: (count) =>
        t`One operation is the subtraction. Your total leaves $${count} − ${additions} = ${count - additions}$ for the doublings that lead from $P$ to $${k + 1}P$. Count them again.`,
      working: t`${doublings} doublings and one subtraction, where binary took ${operationsOf(binary).length} operations.`,
    },
  };
}

function findingTheNaf(naf: Trace): Screen {
  const found = findings(naf);
  const asked = found.findIndex(({ digit }) => digit < 0);
  const [first, { left, digit }] = [found[0]!, found[asked]!];
  return {
    title: 'Choose digits that make zeros',
    text: [
      'Find the digits from the lowest up. If what is left of $k$ is even, the digit is 0. If it is odd, pick 1 or −1, so that subtracting it leaves a number divisible by 4. Then subtract the digit, and halve.',
      t`For $k = ${first.left}$, pick ${first.digit}: ${remainderOf(first.left, first.digit, 4)}, so the next digit is 0. No two nonzero digits are ever neighbours: this is the *non-adjacent form*, or *NAF*.`,
    ],
    picture: (isRevealed) => <Finding trace={naf} asked={asked} isRevealed={isRevealed} />,
    question: {
      prompt: t`Now ${left} is left. Which digit do you pick?`,
      answer: digit,
      explain: (given) =>
        t`Your digit leaves ${remainderOf(left, given, 4)}.${Math.abs(given) > 1 ? ' A NAF has only the digits −1, 0 and 1.' : ''}`,
      working: t`${remainderOf(left, digit, 4)}. In the end, $${first.left} = ${sumOf(summandsOf(naf))}$.`,
    },
  };
}

function runningIt({ naf, binary }: Runs): Screen {
  const rounds = roundsOf(naf);
  const asked = rounds.findLastIndex(({ digit }) => digit < 0);
  const [earlier, answer] = [
    multipleAt(rounds[asked - 1]!.ended),
    multipleAt(rounds[asked]!.ended),
  ];
  return {
    title: 'Double, then add or subtract',
    text: [
      'Now read those digits from the highest down, as double-and-add does. Double for every digit. Then add $P$ for a 1, or subtract $P$ for a −1.',
    ],
    picture: (isRevealed) => (
      <Rounds
        rounds={rounds}
        asked={asked}
        isRevealed={isRevealed}
        labels={['digit', 'doubled', 'sum']}
      />
    ),
    question: {
      prompt: t`The running sum is $${earlier}P$, and the next digit is −1. What does it become?`,
      answer,
      form: 'multiple',
      explain: (given) =>
        t`Doubling gives $${2 * earlier}P$. To reach your $${given}P$ from there, the digit would be $${given} − ${2 * earlier} = ${given - 2 * earlier}$, but it is −1.`,
      working: t`$2·${earlier}P − P = ${answer}P$. The run has ${naf.counts.additions} additions or subtractions, where binary has ${binary.counts.additions}.`,
    },
  };
}

function windows(trace: Trace): Screen {
  const { left, digit } = findings(trace)[0]!;
  return {
    title: 'Larger digits make more zeros',
    text: [
      'Compute $3P$ first, and the digits 3 and −3 also cost one addition each. With −3, −1, 1 and 3 to pick from, an odd number can always be made divisible by 8, so two zeros follow.',
      'One digit then settles three bits at once. Those bits are its *window*, and 3 is the *width* of the window.',
    ],
    picture: (isRevealed) => <Finding trace={trace} asked={0} isRevealed={isRevealed} />,
    question: {
      prompt: t`Start again from ${left}. Which of those four digits do you subtract, to leave a number divisible by 8?`,
      answer: digit,
      explain: (given) =>
        t`Your digit leaves ${remainderOf(left, given, 8)}.${Math.abs(given) > 3 ? ' Only −3, −1, 1 and 3 are on offer.' : ''}`,
      working: t`${remainderOf(left, digit, 8)}. Only ${summandsOf(trace).length} digits are not 0: $${left}P = ${2 ** roundsOf(trace)[0]!.position}·${roundsOf(trace)[0]!.digit}P − ${-digit}P$.`,
    },
  };
}

function atRealSize(counts: Runs['fullSize']): Screen {
  const meters = Object.entries(counts).map(([label, { additions, doublings }]) => ({
    label,
    value: additions,
    note: `${doublings} doublings`,
  }));
  return {
    title: 'What it saves at real size',
    text: [
      'In binary, one digit in 2 needs an addition. In a NAF it is one in 3, and with a width of $w$ it is one in $w + 1$. Wider windows need more multiples computed first, so the gain levels off.',
      'The doublings have not moved: there is still one for every bit. The next lesson removes them.',
    ],
    picture: () => (
      <Meters
        caption="For one scalar of 256 bits, counting the work of making 3P, 5P and so on."
        unit="additions"
        meters={meters}
      />
    ),
  };
}

function findTheNaf(trace: Trace): Problem {
  const [k, found] = [scalarOf(trace), findings(trace)];
  const { doublings, additions } = trace.counts;
  const digitSteps = found.map(({ left, digit }) =>
    withHint(
      t`${left % 2 ? 'It is odd, so pick 1 or −1, to leave a number divisible by 4' : 'It is even, so the digit is 0'}. Subtract the digit, and halve.`,
      {
        prompt: t`${left} is left. Which digit do you pick, and what is left after it?`,
        answer: { digit, left: (left - digit) / 2 },
        working: t`$(${left} − ${operand(digit)})/2 = ${(left - digit) / 2}$.`,
      },
    ),
  );
  return {
    statement: t`Find the NAF of ${k}, from the lowest digit up.`,
    steps: [
      ...digitSteps,
      withHint(
        'After the leading digit, each costs a doubling. Each that is not 0 costs an addition or a subtraction too.',
        {
          prompt: t`How many operations does $${k}P$ take with these digits?`,
          answer: doublings + additions,
          working: `${counted(doublings, 'doubling')}, and ${additions} more for the digits that are not 0.`,
        },
      ),
    ],
    closing: t`As a check, $${sumOf(summandsOf(trace))} = ${k}$.`,
  };
}

export const signed: Lesson = {
  id: 'signed',
  title: 'Signed digits and windows',
  summary: 'Subtract as well as add, and most of the additions disappear.',
  tell({ signed: runs }) {
    const { ones, naf, window, fullSize } = runs;
    return {
      screens: [
        subtracting(ones),
        findingTheNaf(naf),
        runningIt(runs),
        windows(window),
        atRealSize(fullSize),
      ],
      recap: [
        'A zero digit needs no addition, so rewrite $k$ to have many zeros. Rewriting the digits is called *recoding*.',
        'The NAF uses the digits −1, 0 and 1. A window uses larger odd digits, whose multiples of $P$ are computed first.',
      ],
      onward: [
        stepThrough(`the NAF of ${scalarOf(naf)}`, naf),
        stepThrough(`${scalarOf(window)} with a window`, window),
      ],
    };
  },
  pose: ({ signed: trace }) => findTheNaf(trace),
};
