// RNP19's splitting of one digit. recoding.tsx goes on to a whole scalar.
import { SPLITTING } from '../../common/example.js';
import { range } from '../../common/numbers.js';
import type { Trace } from '../../steps/model/trace.js';
import { centred, mod } from '../model/arithmetic.js';
import { operand, reduced, stepThrough, t, withHint } from '../model/lesson.js';
import type { Lesson, Problem, Question, Screen } from '../model/lesson.js';
import { fractionOf, splitsOf, type Split } from '../model/readings.js';
import { Sheet, upTo } from '../pictures/charts.js';
import { FirstRow } from '../pictures/first-row.js';

const { R, c } = SPLITTING;
const COLUMNS = Math.floor((R - 1) / c);

/** Euclid's lines, from the two that it starts with. */
function linesOf({ adjusted, rounds }: Split) {
  const start = [
    { remainder: R, coefficient: 0 },
    { remainder: mod(adjusted, R), coefficient: 1 },
  ];
  return [...start.map((line) => ({ ...line, quotient: undefined })), ...rounds];
}

/** Until it is revealed, the last coefficient is asked for. */
function EuclidsLines({ split, isRevealed }: { split: Split; isRevealed: boolean }) {
  const lines = linesOf(split);
  const coefficients = lines.map(({ coefficient }) => coefficient);
  return (
    <Sheet
      caption={`In each column, the remainder equals the coefficient times ${split.adjusted}, modulo ${R}.`}
      corner="round"
      headings={lines.map((_, i) => (i < 2 ? 'start' : i - 1))}
      now={lines.length - 1}
      rows={[
        { label: 'quotient', cells: lines.map(({ quotient }) => quotient) },
        { label: 'remainder', role: 'sum', cells: lines.map(({ remainder }) => remainder) },
        {
          label: 'coefficient',
          role: 'stored',
          cells: upTo(lines.length - 1, isRevealed, coefficients),
        },
      ]}
    />
  );
}

function divisionIn({ rounds }: Split, round: number): string {
  const { dividend, divisor, quotient, remainder } = rounds[round]!;
  return t`$${dividend} = ${quotient}·${divisor} + ${remainder}$`;
}

function coefficientIn(split: Split, round: number): string {
  const [older, newer, line] = linesOf(split).slice(round);
  return t`$${older!.coefficient} − ${line!.quotient!}·${operand(newer!.coefficient)} = ${line!.coefficient}$`;
}

function askLastCoefficient(split: Split): Question {
  const { adjusted: d, rounds } = split;
  const last = rounds.length - 1;
  const { remainder, coefficient, quotient } = rounds[last]!;
  const [older, newer] = linesOf(split).slice(last);
  return {
    prompt: t`Round ${last + 1} is ${divisionIn(split, last)}. What is the coefficient of ${remainder}?`,
    answer: coefficient,
    explain: (given) =>
      mod(given - coefficient, R)
        ? t`Yours gives ${reduced(t`${given}·${d}`, given * d, R)}, not ${remainder}. From the coefficient ${older!.coefficient}, subtract ${quotient} times the coefficient ${newer!.coefficient}.`
        : t`${given} is right modulo ${R}, but we want the small number that the rule gives.`,
    working: t`${coefficientIn(split, last)}. So $${remainder} ≡ ${coefficient}·${d} (mod ${R})$, and $${d} ≡ ${fractionOf(split)} (mod ${R})$.`,
  };
}

function aSmallFraction(split: Split): Screen {
  const { adjusted: digit, column, numerator } = split;
  const tried = range(1, column + 2);
  const residues = tried.map((v) => centred(digit * v, R));
  return {
    title: 'A digit is a small fraction',
    text: [
      t`In radix ${R} the digits run from 0 to ${R - 1}, so each row of the table has ${R - 1} entries. Robert, Negre and Plantard (RNP19) shorten the rows, starting from this fact: modulo the prime ${R}, every digit equals a fraction of two small numbers, its *numerator* over its *denominator*. Finding it is *splitting* the digit.`,
      t`Take the digit ${digit}. Multiply it by 1, 2, 3 and so on, until the result is very near a number divisible by ${R}.`,
    ],
    picture: (isRevealed) => (
      <Sheet
        caption={`Each result is written as the number nearest to 0 that equals it modulo ${R}.`}
        corner="v"
        headings={tried}
        now={isRevealed ? column - 1 : undefined}
        rows={[
          { label: `${digit}·v`, cells: tried.map((v) => digit * v) },
          { label: `mod ${R}`, role: 'digit', cells: upTo(3, isRevealed, residues, '…') },
        ]}
      />
    ),
    question: {
      prompt: t`For which $v$ in the picture is $${digit}·v ≡ ${numerator} (mod ${R})$?`,
      answer: column,
      modulus: R,
      explain: (v) =>
        t`Yours gives $${digit}·${operand(v)} = ${digit * v} ≡ ${centred(digit * v, R)} (mod ${R})$. Each step to the right adds $${digit} ≡ ${digit - R} (mod ${R})$.`,
      working: t`$${digit}·${column} = ${digit * column} = ${(digit * column - numerator) / R}·${R} − ${-numerator}$. Divide by ${column}: $${digit} ≡ ${fractionOf(split)} (mod ${R})$.`,
    },
  };
}

function byEuclid(split: Split): Screen {
  const d = split.adjusted;
  return {
    title: 'Euclid finds the fraction',
    text: [
      t`*Euclid's algorithm* needs no trial. It keeps a list of remainders, each equal to a *coefficient* times the digit, modulo ${R}. For the digit ${d}, start with ${R}, whose coefficient is 0, and ${d}, whose coefficient is 1.`,
      t`Each round takes the last two remainders, and divides the older by the newer: ${divisionIn(split, 0)}. The new remainder's coefficient is the older one's, less the quotient times the newer one's: ${coefficientIn(split, 0)}.`,
      t`Stop at the first remainder below the *bound*, for which RNP19's example takes ${c}. The fraction is that remainder over its coefficient, with any minus sign moved to the top.`,
    ],
    picture: (isRevealed) => <EuclidsLines split={split} isRevealed={isRevealed} />,
    question: askLastCoefficient(split),
  };
}

function aLargerQuotient(split: Split): Screen {
  return {
    title: 'Do to the coefficients what you do to the remainders',
    text: [
      t`Why does that rule work? A new remainder is the older one, less the quotient times the newer one. Each of those is its coefficient times the digit, so the same subtraction gives the new coefficient.`,
      t`Mind the quotient when it is above 1, and mind the signs, which take turns. For the digit ${split.adjusted}, round 1 is ${divisionIn(split, 0)}, with the coefficient ${coefficientIn(split, 0)}.`,
    ],
    picture: (isRevealed) => <EuclidsLines split={split} isRevealed={isRevealed} />,
    question: askLastCoefficient(split),
  };
}

function theEasyDigits(): Screen {
  const [known, asked] = [R - 3, c - 2];
  const digits = [0, 1, 2, asked, known, R - 1];
  const fractions = digits.map((digit) => t`${centred(digit, R)}/1`);
  return {
    title: 'Some digits need little work',
    text: [
      t`A digit that is already below ${c} needs no round. The list stops at the digit itself, whose coefficient is 1. That holds for 0 too: its numerator is 0.`,
      t`A digit just under ${R} needs one round. For ${known}, it is $${R} = 1·${known} + ${R - known}$, with the coefficient −1. So $${known} ≡ ${known - R}/1 (mod ${R})$.`,
    ],
    picture: (isRevealed) => (
      <Sheet
        caption={`Digits within ${c - 1} of 0 or of ${R}.`}
        corner="digit"
        headings={digits}
        now={3}
        rows={[
          {
            label: 'fraction',
            role: 'digit',
            cells: isRevealed ? fractions : fractions.with(3, '?'),
          },
        ]}
      />
    ),
    question: withHint(t`Is ${asked} below the bound? Then it is the last remainder.`, {
      prompt: t`Split the digit ${asked}.`,
      answer: { numerator: asked, denominator: 1 },
      working: t`It is below ${c}, so $${asked} = ${asked}/1$.`,
    }),
  };
}

function whyItIsSmall(split: Split): Screen {
  const lines = linesOf(split).map(
    ({ remainder, coefficient }) => [remainder, Math.abs(coefficient)] as const,
  );
  const crossed = lines.slice(1).map(([r, v], i) => t`${lines[i]![0]}·${v} + ${r}·${lines[i]![1]}`);
  const other = 5;
  const answer = Math.floor((R - 1) / other);
  return {
    title: 'Why the denominator is small too',
    text: [
      t`Take two neighbours in the list, drop their signs, and multiply each remainder by the other's coefficient. At the start the two results add up to ${R}. A round takes from one result just what it gives to the other, so they always do.`,
      t`As ${R} is prime, the remainders reach 1 before they can reach 0. So at the stop both results are at least 1, and each is at most ${R - 1}. One is the denominator times the remainder before the last, which is ${c} or more. So the denominator is at most $${R - 1}/${c} = ${COLUMNS}$.`,
    ],
    picture: () => (
      <>
        <EuclidsLines split={split} isRevealed />
        <ul class="sums">
          {crossed.map((sum) => (
            <li>{`${sum} = ${R}`}</li>
          ))}
        </ul>
      </>
    ),
    question: {
      prompt: t`Suppose that the bound were ${other}. How large could a denominator be, at most?`,
      answer,
      explain: (given) =>
        t`The remainder before the last would be ${other} or more, and $${other}·${operand(given)} = ${other * given}$. That ${given > answer ? 'is above' : 'leaves room for a larger one, up to'} ${R - 1}.`,
      working: t`$${other}·${answer} = ${other * answer}$, and one more would pass ${R - 1}. A lower bound makes numerators smaller, and denominators larger.`,
    },
  };
}

const INVERTING = t`To find it, try 1, ${R + 1}, ${2 * R + 1} and so on, adding ${R} each time, until the denominator divides one. That quotient is the inverse.`;

function askEntry({ column, multiple: stored }: Split): Question {
  return {
    prompt: t`Which multiple of $P$ does column ${column} hold?`,
    answer: stored,
    form: 'multiple',
    explain: (given) =>
      mod(given - stored, R)
        ? t`Yours gives ${reduced(t`${column}·${operand(given)}`, column * given, R)}, not 1. Which of 1, ${R + 1}, ${2 * R + 1} and so on does ${column} divide?`
        : t`${given} is an inverse of ${column} too. But the table holds the one from 1 to ${R - 1}, and multiples of $P$ that are ${R} apart are different points.`,
    working: t`${reduced(t`${column}·${stored}`, column * stored, R)}.`,
  };
}

function shortRows([asked, , known]: Split[], firstRow: unknown[]): Screen {
  const { column, multiple: stored } = known!;
  return {
    title: 'Store only the denominators',
    text: [
      t`So a row needs just ${COLUMNS} entries, not ${R - 1}. Column $v$ stands for $1/v$: it holds $P$ times the inverse of $v$ modulo ${R}, taken from 1 to ${R - 1}. ${INVERTING}`,
      t`Column ${column} holds $${stored}P$, because $${column}·${stored} = ${column * stored} = ${(column * stored - 1) / R}·${R} + 1$. The numerator, with its sign, is applied later.`,
    ],
    picture: (isRevealed) => (
      <FirstRow entries={firstRow} asked={asked!.column} isRevealed={isRevealed} />
    ),
    question: askEntry(asked!),
  };
}

function splitADigit(trace: Trace): Problem {
  const split = splitsOf(trace)[0]!;
  const { adjusted: d, rounds, numerator, column, multiple: stored } = split;
  const lines = linesOf(split);
  const last = rounds.at(-1)!;
  const roundSteps = rounds.map(({ dividend, divisor, remainder, coefficient }, i) =>
    withHint(
      t`Divide ${dividend} by ${divisor}. Then from ${lines[i]!.coefficient}, subtract the quotient times ${lines[i + 1]!.coefficient}.`,
      {
        prompt: t`Do round ${i + 1} of Euclid's algorithm.`,
        answer: { remainder, coefficient },
        working: t`${divisionIn(split, i)}, and ${coefficientIn(split, i)}.`,
      },
    ),
  );
  return {
    statement: t`Split the digit ${d} in radix ${R}, with the bound ${c}.`,
    picture: (
      <Sheet
        caption="Copy this, and add a column for each round."
        corner="round"
        headings={['start', 'start', 1]}
        rows={[
          { label: 'quotient', cells: [undefined, undefined, '?'] },
          { label: 'remainder', role: 'sum', cells: [R, d, '?'] },
          { label: 'coefficient', role: 'stored', cells: [0, 1, '?'] },
        ]}
      />
    ),
    steps: [
      ...roundSteps,
      withHint(
        t`Put ${last.remainder} over ${last.coefficient}, and move any minus sign to the top.`,
        {
          prompt: t`That remainder is below ${c}. What is the fraction?`,
          answer: { numerator, denominator: column },
          working: t`$${d} ≡ ${fractionOf(split)} (mod ${R})$.`,
        },
      ),
      askEntry(split),
    ],
    closing: t`As a check, ${reduced(t`${numerator}·${stored}`, numerator * stored, R)}.`,
  };
}

export const splitting: Lesson = {
  id: 'splitting',
  title: 'Splitting a digit',
  summary: 'Write each digit as a small fraction, and the table shrinks.',
  tell({ splitting: { prime, largeQuotient, firstRow } }) {
    const splits = splitsOf(prime);
    const other = splitsOf(largeQuotient)[0]!;
    return {
      screens: [
        aSmallFraction(splits[0]!),
        byEuclid(splits[2]!),
        aLargerQuotient(other),
        theEasyDigits(),
        whyItIsSmall(splits[2]!),
        shortRows(splits, firstRow),
      ],
      recap: [
        t`To split a digit, run Euclid's algorithm on the radix and the digit until a remainder is below the bound. That remainder over its coefficient is the fraction.`,
        t`With the radix $R$ and the bound $c$, the numerator is below $c$ in size, and the denominator is at most $(R − 1)/c$. A row stores only the inverses of those denominators.`,
        'A fraction equals its digit only modulo the radix. The next lesson repairs that.',
      ],
      onward: [stepThrough(`the split of ${other.adjusted}`, largeQuotient)],
    };
  },
  pose: ({ splitting: trace }) => splitADigit(trace),
};
