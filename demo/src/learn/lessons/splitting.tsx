import { range } from '../../common/numbers.js';
import { all, type StepWith } from '../../steps/model/moment.js';
import { Euclid } from '../../steps/pictures/euclid.js';
import { TableAndBuckets } from '../../steps/pictures/table.js';
import type { Trace } from '../../steps/model/trace.js';
import { grouped, power } from '../../common/text.js';
import { centred, mod } from '../model/arithmetic.js';
import { multiple, operand, reduced, stepThrough, sumOf, t } from '../model/lesson.js';
import type { Lesson, Screen } from '../model/lesson.js';
import type { Material } from '../model/material.js';
import { Hops, Sheet, upTo } from '../pictures/charts.js';
import { after, before, multipleAt, scalarOf } from '../model/readings.js';

type Runs = Material['splitting'];
type Split = StepWith<'split'>['values'];

// The third digit of RNP19's example is the first whose numerator is not ±1.
const ASKED = 2;

const splitsOf = ({ steps }: Trace): Split[] => all(steps, 'split').map(({ values }) => values);
const numeratorOf = ({ sign, bucket }: Split): number => sign * bucket;
const fractionOf = (split: Split): string => t`${numeratorOf(split)}/${split.column}`;
const radixOf = ({ table }: Trace): number => table!.layout.radix;

function aSmallFraction(trace: Trace): Screen {
  const [R, split] = [radixOf(trace), splitsOf(trace)[0]!];
  const { adjusted: digit, column } = split;
  const tried = range(1, column + 2);
  const residues = tried.map((v) => centred(digit * v, R));
  return {
    title: 'A digit is a small fraction',
    text: [
      t`In radix ${R}, each row of the table has ${R - 1} entries. Robert, Negre and Plantard (RNP19) shorten the rows, starting from this fact: modulo the prime ${R}, every digit equals a fraction of two small numbers. Finding it is *splitting* the digit.`,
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
      prompt: t`For which $v$ in the picture is $${digit}·v ≡ ${numeratorOf(split)} (mod ${R})$?`,
      answer: column,
      modulus: R,
      explain: (v) =>
        t`Yours gives $${digit}·${operand(v)} = ${digit * v} ≡ ${centred(digit * v, R)} (mod ${R})$. Each step to the right adds $${digit} ≡ ${digit - R} (mod ${R})$.`,
      working: t`$${digit}·${column} = ${digit * column} = ${(digit * column + split.bucket) / R}·${R} − ${split.bucket}$. Divide by ${column}: $${digit} ≡ ${fractionOf(split)} (mod ${R})$. `,
    },
  };
}

function byEuclid(trace: Trace): Screen {
  const [R, split] = [radixOf(trace), splitsOf(trace)[ASKED]!];
  const { done } = before(trace, all(trace.steps, 'split')[ASKED]!);
  const rounds = all(done, 'euclid-round').slice(-3);
  const [first, second, third] = rounds.map(({ values }) => values);
  const [d, { remainder, coefficient }] = [split.adjusted, third!];
  return {
    title: 'Euclid finds the fraction',
    text: [
      t`*Euclid's algorithm* divides again and again, each time the last divisor by the last remainder. Run it on ${R} and the digit $d = ${d}$, until a remainder is below ${trace.table!.layout.buckets}.`,
      t`Each remainder is some number times $d$, modulo ${R}. The first is $${first!.remainder} = ${R} − ${first!.quotient}·${d} ≡ ${first!.coefficient}·d (mod ${R})$. The picture keeps track of these on the right.`,
    ],
    picture: (isRevealed) => <Euclid {...after(trace, rounds[isRevealed ? 2 : 1]!)} />,
    question: {
      prompt: t`The next remainder is $${remainder} = ${third!.dividend} − ${third!.divisor}$. It equals what number times $d$, modulo ${R}?`,
      answer: coefficient,
      modulus: R,
      explain: (given) =>
        t`Yours gives ${reduced(t`${given}·${d}`, given * d, R)}, not ${remainder}. Subtract the lines on the right, just as the remainders were subtracted.`,
      working: t`$${remainder} ≡ ${first!.coefficient}·d − ${second!.coefficient}·d ≡ ${coefficient}·d (mod ${R})$. So $${d} ≡ ${fractionOf(split)} (mod ${R})$.`,
    },
  };
}

function shortRows({ prime: trace, firstRow }: Runs): Screen {
  const [R, splits] = [radixOf(trace), splitsOf(trace)];
  const [{ column, multiple: stored }, known] = [splits[0]!, splits[ASKED]!];
  const { buckets } = trace.table!.layout;
  const entries = firstRow.map(String);
  return {
    title: 'Store only the denominators',
    text: [
      t`Euclid stops below ${buckets}, so every numerator is under ${buckets}. The denominator then never passes $${R - 1}/${buckets} = ${entries.length}$. So a row needs just ${entries.length} entries, not ${R - 1}. Column $v$ stands for $1/v$: it holds $P$ times the inverse of $v$ modulo ${R}.`,
      t`Column ${known.column} holds $${known.multiple}P$, because ${reduced(t`${known.column}·${known.multiple}`, known.column * known.multiple, R)}. The sign and the numerator are applied later.`,
    ],
    picture: (isRevealed) => (
      <Sheet
        caption={`${known.multiple} stands for ${known.multiple}P. Each later row is ${R} times the row before it.`}
        corner="column"
        headings={range(1, entries.length + 1)}
        now={column - 1}
        rows={[
          {
            label: 'row 0',
            role: 'stored',
            cells: isRevealed ? entries : entries.with(column - 1, '?'),
          },
        ]}
      />
    ),
    question: {
      prompt: t`Which multiple of $P$ does column ${column} hold?`,
      answer: stored,
      isMultiple: true,
      explain: (given) =>
        t`Yours gives ${reduced(t`${column}·${operand(given)}`, column * given, R)}. The inverse is the number from 1 to ${R - 1} that gives 1.`,
      working: t`${reduced(t`${column}·${stored}`, column * stored, R)}.`,
    },
  };
}

function theCarry(trace: Trace): Screen {
  const [R, splits] = [radixOf(trace), splitsOf(trace)];
  const digits = all(trace.steps, 'radix-digit').map(({ values }) => values.digit);
  const used = splits.map((split) => numeratorOf(split) * split.multiple);
  const [first, { adjusted, multiple: stored, carry }] = [splits[0]!, splits[ASKED]!];
  return {
    title: 'A carry repairs the difference',
    text: [
      t`RNP19's example is $k = ${scalarOf(trace)}$. Its lowest digit ${first.adjusted} becomes $${fractionOf(first)}$, so what we really use is $${numeratorOf(first)}·${first.multiple} = ${used[0]!}$. That is right only modulo ${R}: $${used[0]!} = ${first.adjusted} + ${operand(first.carry)}·${R}$.`,
      t`That ${first.carry} is the *carry*. The next place weighs ${R} times more, so subtracting the carry there repairs the error: $${digits[1]!} − ${operand(first.carry)} = ${splits[1]!.adjusted}$.`,
    ],
    picture(isRevealed) {
      const sofar = <Cell,>(cells: Cell[]): Cell[] =>
        isRevealed ? cells : cells.slice(0, ASKED + 1);
      return (
        <Sheet
          caption="Each carry is subtracted from the digit to its right."
          corner="weight"
          headings={splits.map(({ i }) => (i ? power(R, i) : 1))}
          now={ASKED}
          rows={[
            { label: 'digit', role: 'digit', cells: digits },
            {
              label: 'after carry',
              role: 'digit',
              cells: sofar(splits.map((split) => split.adjusted)),
            },
            { label: 'fraction', cells: sofar(splits.map(fractionOf)) },
            { label: 'really used', role: 'stored', cells: sofar(used) },
            {
              label: 'carry',
              role: 'carry',
              cells: upTo(
                ASKED,
                isRevealed,
                splits.map((split) => split.carry),
              ),
            },
          ]}
        />
      );
    },
    question: {
      prompt: t`For ${adjusted} we really use $${numeratorOf(splits[ASKED]!)}·${stored} = ${used[ASKED]!}$. What is the carry?`,
      answer: carry,
      explain: (given) =>
        t`Your carry would fit $${adjusted} + ${operand(given)}·${R} = ${adjusted + given * R}$, but we use ${used[ASKED]!}.`,
      working: t`$${used[ASKED]!} = ${adjusted} + ${operand(carry)}·${R}$. The next digit becomes $${digits[ASKED + 1]!} − ${operand(carry)} = ${splits[ASKED + 1]!.adjusted}$.`,
    },
  };
}

function theBuckets(trace: Trace): Screen {
  const [R, split] = [radixOf(trace), splitsOf(trace)[ASKED]!];
  const { bucket, column, multiple: stored, adjusted } = split;
  const additions = all(trace.steps, 'bucket-add');
  return {
    title: 'Sort the entries by numerator',
    text: [
      'Each entry has still to be multiplied by its numerator. Doing that for every digit would be slow. So keep one running sum for each numerator, called a *bucket*: Y[1], Y[2] and so on.',
      'For each digit, fetch the entry E that its denominator names. Negate it if the fraction is negative, and add it to the bucket of its numerator. Y[0] is a *dummy*: it takes the zero digits, and is thrown away. X will be the result.',
    ],
    picture: (isRevealed) => (
      <TableAndBuckets {...after(trace, additions[isRevealed ? ASKED : ASKED - 1]!)} />
    ),
    question: {
      prompt: t`The digit for row ${ASKED} is $${adjusted} ≡ ${fractionOf(split)} (mod ${R})$. Which bucket does its entry go to?`,
      answer: bucket,
      explain(given) {
        if (given === -bucket)
          return t`There is no bucket ${given}. The minus sign is used up by negating the entry.`;
        if (mod(given, R) === bucket)
          return t`${given} is right modulo ${R}, but there is no such bucket. They are numbered from 0 to ${trace.table!.layout.buckets - 1}.`;
        return t`Bucket ${given} would multiply the entry by ${given}, and make the digit $${-given}/${column} ≡ ${mod(-given * stored, R)} (mod ${R})$. The buckets are numbered by numerator, from 0 to ${trace.table!.layout.buckets - 1}.`;
      },
      working: t`Column ${column} gives $−${stored}·${power(R, ASKED)}·P = ${multipleAt(additions[ASKED]!)}P$, and that joins Y[${bucket}].`,
    },
  };
}

function multiplyingOnce({ prime: trace, fullSize: { radix, split } }: Runs): Screen {
  const kept = all(trace.steps, 'bucket-add').filter(({ values }) => !values.dummy);
  const [[, ones], [weight, heavy]] = [
    ...new Map(kept.map((step) => [step.values.bucket, multipleAt(step)])),
  ] as [[number, number], [number, number]];
  const k = scalarOf(trace);
  return {
    title: 'Multiply each bucket once',
    text: [
      t`After the last digit, Y[1] holds $${ones}P$ and Y[${weight}] holds $${heavy}P$. The other buckets are empty. Multiply each bucket by its number, and add: $${sumOf([weight * heavy, ones], (size, i) => (i ? multiple(size) : `${weight}·${heavy}P`))} = ${k}P$.`,
      t`This last stage costs the same however long $k$ is. At 256 bits, splitting takes ${split.operations} operations where the plain radix takes ${radix.operations}. But it stores ${grouped(split.entries)} entries, not ${grouped(radix.entries)}.`,
    ],
    picture: () => (
      <Hops
        caption={`From bucket ${weight} to the result.`}
        stops={[heavy, weight * heavy, k].map(multiple)}
        links={[`× ${weight}`, '+ Y[1]']}
      />
    ),
  };
}

function byRemainders(trace: Trace): Screen {
  const { m0, m1 } = trace.method as { m0: number; m1: number };
  const splits = all(trace.steps, 'rns-split').map(({ values }) => values);
  const [known, asked] = [splits[1]!, splits[2]!];
  const shown = [known, asked];
  const cellsOf = (read: (split: typeof known) => number, isRevealed: boolean, mark = '') =>
    upTo(1, isRevealed, shown.map(read), mark);
  return {
    title: 'Splitting without Euclid',
    text: [
      t`Plantard and Robert's earlier method (PR16) takes the radix $${m0 * m1} = ${m0}·${m1}$. The bucket is the digit modulo ${m1}. The column is the digit divided by the bucket, modulo ${m0}.`,
      t`In their example, $k = ${scalarOf(trace)}$, the digit ${known.adjusted} goes to bucket ${known.bucket}, and to column ${known.column} because $${known.adjusted}/${known.bucket} ≡ ${known.column} (mod ${m0})$. That column holds $${known.multiple}P$, as ${known.multiple} is ${known.column} modulo ${m0} and 1 modulo ${m1}. So $${known.bucket}·${known.multiple} ≡ ${known.adjusted} (mod ${m0 * m1})$.`,
    ],
    picture: (isRevealed) => (
      <Sheet
        caption="Two of the four digits. Carries work as before. A bucket of 0 has a rule of its own."
        corner="weight"
        headings={shown.map(({ i }) => power(m0 * m1, i))}
        now={1}
        rows={[
          { label: 'after carry', role: 'digit', cells: shown.map(({ adjusted }) => adjusted) },
          { label: 'bucket', role: 'sum', cells: shown.map(({ bucket }) => bucket) },
          {
            label: 'column',
            role: 'stored',
            cells: cellsOf(({ column }) => column, isRevealed, '?'),
          },
          {
            label: 'it holds',
            role: 'stored',
            cells: cellsOf((split) => split.multiple, isRevealed),
          },
          { label: 'carry', role: 'carry', cells: cellsOf(({ carry }) => carry, isRevealed) },
        ]}
      />
    ),
    question: {
      prompt: t`The next digit is ${asked.adjusted}, so its bucket is ${asked.bucket}. What is its column?`,
      answer: asked.column,
      modulus: m0,
      explain: (given) =>
        t`Bucket times column must be $${asked.adjusted} ≡ ${mod(asked.adjusted, m0)} (mod ${m0})$. Yours gives ${reduced(t`${asked.bucket}·${operand(given)}`, asked.bucket * given, m0)}.`,
      working: t`$${asked.bucket}·${asked.column} = ${asked.bucket * asked.column} ≡ ${asked.adjusted} (mod ${m0})$. That column holds $${asked.multiple}P$, and $${asked.bucket}·${asked.multiple} = ${asked.adjusted} + ${asked.carry}·${m0 * m1}$.`,
    },
  };
}

export const splitting: Lesson = {
  id: 'splitting',
  title: 'Splitting a digit',
  summary: 'Write each digit as a small fraction, and the table shrinks.',
  tell({ splitting: runs }) {
    const { prime, rns } = runs;
    return {
      screens: [
        aSmallFraction(prime),
        byEuclid(prime),
        shortRows(runs),
        theCarry(prime),
        theBuckets(prime),
        multiplyingOnce(runs),
        byRemainders(rns),
      ],
      recap: [
        'Modulo the radix, a digit splits into a column and a bucket. Only the columns are stored, and a carry keeps the total exact.',
        'In our measurements, a few combs side by side do better still. A refined splitting wins modulo a large prime when a lookup must read its whole row, and the next lesson shows why it must.',
      ],
      onward: [
        stepThrough(`RNP19's example, ${scalarOf(prime)}`, prime),
        stepThrough(`PR16's example, ${scalarOf(rns)}`, rns),
      ],
    };
  },
};
