// RNP19's splitting of a whole scalar, and PR16's.
import { SPLITTING } from '../../common/example.js';
import { counted, grouped, power } from '../../common/text.js';
import { all } from '../../steps/model/moment.js';
import type { Trace } from '../../steps/model/trace.js';
import { mod } from '../model/arithmetic.js';
import { multiple, operand, reduced, stepThrough, sumOf, t, withHint } from '../model/lesson.js';
import type { Lesson, Problem, Question, Screen } from '../model/lesson.js';
import type { Material } from '../model/material.js';
import { fractionOf, scalarOf, splitsOf, type Split } from '../model/readings.js';
import { Meters, Sheet, upTo, type SheetRow } from '../pictures/charts.js';
import { FirstRow } from '../pictures/first-row.js';

type Runs = Material['recoding'];

const { R, c } = SPLITTING;
// Digit 2 of RNP19's example is the first whose numerator is not ±1.
const ASKED = 2;

const weightOf = (i: number, radix: number = R): string => (i ? power(radix, i) : '1');
const lastCoefficientOf = (splits: Split[]): number => 0 - splits.at(-1)!.carry;

function divisionFor(k: number, i: number): string {
  const rest = Math.floor(k / R ** i);
  return t`$${rest} = ${Math.floor(rest / R)}·${R} + ${rest % R}$`;
}

function carryWorking({ used, adjusted, carry }: Split): string {
  return t`$(${used} − ${operand(adjusted)})/${R} = ${carry}$`;
}

function askCarry(prompt: string, split: Split, sequel = ''): Question {
  const { adjusted, used, carry } = split;
  return {
    prompt,
    answer: carry,
    explain: (given) =>
      t`Your carry would fit $${adjusted} + ${operand(given)}·${R} = ${adjusted + given * R}$, but we use ${used}.`,
    working: t`${carryWorking(split)}.${sequel}`,
  };
}

/** The rows of the working, from the digit after its carry to the carry that it leaves. */
function workingRows(splits: Split[], asked: number, isRevealed: boolean): SheetRow[] {
  const known = isRevealed ? splits : splits.slice(0, asked + 1);
  return [
    { label: 'after carry', role: 'digit', cells: known.map(({ adjusted }) => adjusted) },
    { label: 'fraction', cells: known.map(fractionOf) },
    { label: 'really used', role: 'stored', cells: known.map(({ used }) => used) },
    {
      label: 'carry',
      role: 'carry',
      cells: upTo(
        asked,
        isRevealed,
        splits.map(({ carry }) => carry),
      ),
    },
  ];
}

function theDigits(trace: Trace): Screen {
  const [k, splits] = [scalarOf(trace), splitsOf(trace)];
  const digits = splits.map(({ digit }) => digit);
  const rests = splits.map(({ i }) => Math.floor(k / R ** i));
  return {
    title: 'First find the digits',
    text: [
      t`RNP19's example is $k = ${k}$. To write it in radix ${R}, divide by ${R}: ${divisionFor(k, 0)}. The remainder ${digits[0]!} is the lowest digit, which we call digit 0.`,
      t`Divide the quotient in the same way for digit 1: ${divisionFor(k, 1)}. Go on until nothing is left. The digits have the weights 1, ${R}, $${power(R, 2)}$ and so on, and digit $i$ will use row $i$ of the table.`,
    ],
    picture: (isRevealed) => (
      <Sheet
        caption="Work from the right, where the lowest digit is written."
        corner="weight"
        headings={splits.map(({ i }) => weightOf(i))}
        now={ASKED}
        isFromRight
        rows={[
          { label: 'still left', cells: isRevealed ? rests : rests.slice(0, ASKED + 1) },
          { label: 'digit', role: 'digit', cells: upTo(ASKED, isRevealed, digits) },
        ]}
      />
    ),
    question: withHint(t`Take the remainder of ${rests[ASKED]!} on division by ${R}.`, {
      prompt: t`What is digit ${ASKED}?`,
      answer: digits[ASKED]!,
      working: t`${divisionFor(k, ASKED)}, and the quotient is digit ${ASKED + 1}.`,
    }),
  };
}

function theCarry(splits: Split[]): Screen {
  const [first, second, asked, next] = splits as [Split, Split, Split, Split];
  return {
    title: 'A carry repairs the difference',
    text: [
      t`Digit 0 is ${first.adjusted}, and splits as $${fractionOf(first)}$. Column ${first.column} holds ${first.multiple}, so what we really use is $${first.numerator}·${first.multiple} = ${first.used}$. That is right only modulo ${R}.`,
      t`The *carry* counts how many times ${R} too much we use: ${carryWorking(first)}. The next place weighs ${R} times more, so subtracting the carry from its digit repairs the error: $${second.digit} − ${operand(first.carry)} = ${second.adjusted}$. That is the number to split next.`,
    ],
    picture: (isRevealed) => (
      <Sheet
        caption="Work down each column, from the right. A carry is subtracted from the digit to its left."
        corner="weight"
        headings={splits.map(({ i }) => weightOf(i))}
        now={ASKED}
        isFromRight
        rows={[
          { label: 'digit', role: 'digit', cells: splits.map(({ digit }) => digit) },
          ...workingRows(splits, ASKED, isRevealed),
        ]}
      />
    ),
    question: askCarry(
      t`For ${asked.adjusted} we really use $${asked.numerator}·${asked.multiple} = ${asked.used}$. What is the carry?`,
      asked,
      t` Digit ${next.i} becomes $${next.digit} − ${operand(asked.carry)} = ${next.adjusted}$.`,
    ),
  };
}

function outOfRange(edges: Trace[]): Screen {
  const splits = edges.map((trace) => splitsOf(trace)[1]!);
  const [below, , radix, above] = splits as [Split, Split, Split, Split];
  return {
    title: 'A carry can push a digit out of range',
    text: [
      t`After the carry, a digit can be below 0, or above ${R - 1}. Reduce it modulo ${R} to find its fraction. But work out the new carry from the number as it was, or the total would change.`,
      t`So ${below.adjusted} is split as ${mod(below.adjusted, R)} is, and its carry is ${carryWorking(below)}. And ${radix.adjusted} is split as 0 is. We use nothing for it, but it still has a carry: ${carryWorking(radix)}.`,
    ],
    picture: (isRevealed) => (
      <Sheet
        caption="Digit 1 of four different scalars."
        corner="scalar"
        headings={edges.map(scalarOf)}
        now={3}
        rows={workingRows(splits, 3, isRevealed).toSpliced(1, 0, {
          label: `mod ${R}`,
          cells: splits.map(({ adjusted }) => mod(adjusted, R)),
        })}
      />
    ),
    question: askCarry(
      t`${above.adjusted} is split as $${fractionOf(above)}$, so we really use ${above.used}. What is its carry?`,
      above,
    ),
  };
}

function totalOf(splits: Split[]): string {
  const terms = [...splits.map(({ used }) => used), lastCoefficientOf(splits)];
  const places = terms.flatMap((term, i) => (term ? [i] : [])).toReversed();
  const write = (size: number, j: number): string =>
    places[j] ? `${size}·${weightOf(places[j])}` : `${size}`;
  return sumOf(
    places.map((i) => terms[i]!),
    write,
  );
}

function askLastCoefficient(trace: Trace): Question {
  const splits = splitsOf(trace);
  return withHint(
    t`There is no digit left, so subtract the carry ${splits.at(-1)!.carry} from 0.`,
    {
      prompt: t`What is the last coefficient, at the weight $${weightOf(splits.length)}$?`,
      answer: lastCoefficientOf(splits),
      working: t`Now the total is exact: $${totalOf(splits)} = ${scalarOf(trace)}$.`,
    },
  );
}

function theLastCarry(trace: Trace): Screen {
  const splits = splitsOf(trace);
  const top = splits.length;
  return {
    title: 'The top digit leaves a carry too',
    text: [
      t`The top digit of RNP19's example leaves the carry 0. Most scalars are not so lucky: here is $k = ${scalarOf(trace)}$.`,
      t`Treat the next place as a digit 0, and subtract the carry from that. The result is the *last coefficient*. It is its own numerator, over the denominator 1, so it leaves no carry. The table has one more row for it, which needs only column 1.`,
      'Step through may pad $k$ with a leading digit 0, which then takes the carry in just the same way.',
    ],
    picture(isRevealed) {
      const [adjusted, ...rows] = workingRows(splits, top, true);
      const last = isRevealed ? lastCoefficientOf(splits) : '?';
      return (
        <Sheet
          caption="Work down each column, from the right."
          corner="weight"
          headings={[...splits.map(({ i }) => weightOf(i)), weightOf(top)]}
          now={top}
          isFromRight
          rows={[
            { label: 'digit', role: 'digit', cells: splits.map(({ digit }) => digit) },
            { ...adjusted!, cells: [...adjusted!.cells, last] },
            ...rows,
          ]}
        />
      );
    },
    question: askLastCoefficient(trace),
  };
}

function whyCarriesAreSmall(): Screen {
  const most = c - 1;
  const [used, digit] = [most * (R - 1), R - 1 + most];
  return {
    title: 'Why a carry stays below the bound',
    text: [
      t`The last coefficient can serve as a numerator only if it is below ${c} in size. It always is.`,
      t`Suppose that a carry is at most ${most} in size, as it is at the start, where there is none. Then the digit that it meets ends up between ${-most} and $${R - 1} + ${most} = ${digit}$. What we really use is at most $${most}·${R - 1} = ${used}$ in size.`,
      t`So the two differ by at most $${used} + ${digit} = ${used + digit}$, which is less than $${c}·${R} = ${c * R}$. The next carry is that difference over ${R}, so it too is at most ${most} in size, and so on to the top.`,
    ],
    picture: () => (
      <Meters
        caption={`The difference can never reach ${c} times ${R}.`}
        unit="in size"
        meters={[
          { label: 'Really used, at most', value: used },
          { label: 'The digit after its carry, at most', value: digit },
          { label: 'Their difference, at most', value: used + digit },
          { label: `A carry of ${c} would need`, value: c * R },
        ]}
      />
    ),
  };
}

/** Each bucket that is used, with the signed entries that go to it, as multiples of P. */
function bucketsOf(splits: Split[]): [bucket: number, entries: number[]][] {
  const last = lastCoefficientOf(splits);
  const places = [...splits, { i: splits.length, numerator: last, multiple: 1 }];
  const sizes = new Set(places.map(({ numerator }) => Math.abs(numerator)).filter(Boolean));
  return [...sizes]
    .toSorted((a, b) => a - b)
    .map((bucket) => [
      bucket,
      places
        .filter(({ numerator }) => Math.abs(numerator) === bucket)
        .map(({ i, numerator, multiple: stored }) => Math.sign(numerator) * stored * R ** i),
    ]);
}

const sum = (terms: number[]): number => terms.reduce((total, term) => total + term, 0);

function bucketWorking([bucket, entries]: [number, number[]]): string {
  const worked = entries.length > 1 ? `${sumOf(entries, multiple)} = ` : '';
  return t`Y[${bucket}] holds $${worked}${sum(entries)}P$`;
}

function weighing(trace: Trace): string {
  const terms = bucketsOf(splitsOf(trace)).map(([bucket, entries]) => {
    const held = multiple(sum(entries));
    return `${bucket}·${sum(entries) < 0 ? `(${held})` : held}`;
  });
  return t`$${terms.join(' + ')} = ${scalarOf(trace)}P$`;
}

function Entries({
  splits,
  asked,
  isRevealed = true,
}: {
  splits: Split[];
  asked?: number;
  isRevealed?: boolean;
}) {
  const entries = splits.map(({ i, sign, multiple: stored }) => sign * stored * R ** i);
  const buckets = splits.map(({ bucket }) => `Y[${bucket}]`);
  return (
    <Sheet
      caption="An entry is P times this number: what the column holds, times the weight, with the fraction's sign."
      corner="weight"
      headings={splits.map(({ i }) => weightOf(i))}
      now={asked}
      isFromRight
      rows={[
        { label: 'fraction', cells: splits.map(fractionOf) },
        { label: 'column holds', cells: splits.map(({ multiple: stored }) => stored) },
        { label: 'entry', role: 'stored', cells: entries },
        { label: 'bucket', role: 'sum', cells: upTo(asked ?? 0, isRevealed, buckets) },
      ]}
    />
  );
}

function theBuckets(splits: Split[]): Screen {
  const split = splits[ASKED]!;
  const { bucket, column, multiple: stored, adjusted } = split;
  return {
    title: 'Sort the entries by numerator',
    text: [
      t`Back to RNP19's example, and to points. Each digit fetches an entry from its row, in the column that its denominator names, and negates it if the fraction is negative.`,
      t`The entry has still to be multiplied by the size of the numerator. Doing that for every digit would be slow. So keep a running sum for each size, called a *bucket*: Y[1] to Y[${c - 1}]. The last coefficient's entry goes to its bucket in the same way. A numerator of 0 goes to Y[0], a *dummy* that is thrown away.`,
    ],
    picture: (isRevealed) => <Entries splits={splits} asked={ASKED} isRevealed={isRevealed} />,
    question: {
      prompt: t`Digit ${ASKED} became $${adjusted} ≡ ${fractionOf(split)} (mod ${R})$. Which bucket does its entry go to?`,
      answer: bucket,
      explain(given) {
        if (given === -bucket)
          return t`There is no bucket ${given}. The minus sign is used up by negating the entry.`;
        if (given < 0 || given >= c)
          return t`There is no bucket ${given}. They are numbered by the size of the numerator, up to ${c - 1}.`;
        return t`Bucket ${given} would multiply the entry by ${given}, and make the digit $${-given}/${column} ≡ ${mod(-given * stored, R)} (mod ${R})$.`;
      },
      working: t`Column ${column} gives $−${stored}·${power(R, ASKED)}·P = ${-stored * R ** ASKED}P$, and that joins Y[${bucket}].`,
    },
  };
}

function multiplyingOnce(trace: Trace): Screen {
  const splits = splitsOf(trace);
  return {
    title: 'Multiply each bucket once',
    text: [
      t`After the last digit, ${bucketsOf(splits).map(bucketWorking).join(', and ')}. The other buckets are empty.`,
      t`Multiply each bucket by its number, and add: ${weighing(trace)}.`,
      'This last stage costs the same however long $k$ is. Step through does it as one double-and-add on a sum X: for each bit of the numbers, it doubles X and adds every bucket whose number has that bit.',
    ],
    picture: () => <Entries splits={splits} />,
  };
}

function choosingTheBound({ plain, bounds }: Runs): Screen {
  const [own, doubled] = [c, 2 * c].map((bound) => bounds.find((size) => size.c === bound)!);
  return {
    title: 'Choosing the bound',
    text: [
      t`Any bound from 2 to ${R - 1} gives the right result. A larger one makes the rows shorter, but needs more buckets, and so makes the last stage dearer.`,
      t`At 256 bits, the bound ${c} stores ${grouped(own!.entries)} entries where the plain radix stores ${grouped(plain.entries)}. It pays ${own!.operations - plain.operations} more operations for that. Doubling it would save only ${grouped(own!.entries - doubled!.entries)} more entries, for another ${doubled!.operations - own!.operations} operations.`,
      t`So ${c} is a compromise, and not a law. It suits an example, as both parts of each fraction stay small.`,
    ],
    picture: () => (
      <Meters
        caption={`For scalars of 256 bits, in radix ${R}.`}
        unit="entries"
        meters={[{ ...plain, c: 0 }, ...bounds].map((size) => ({
          label: size.c ? `Bound ${size.c}` : 'No splitting',
          value: size.entries,
          note: counted(size.operations, 'operation'),
        }))}
      />
    ),
  };
}

function byRemainders(trace: Trace): Screen {
  const { m0, m1 } = trace.method as { m0: number; m1: number };
  const splits = all(trace.steps, 'rns-split').map(({ values }) => values);
  const [zero, known, asked] = [splits[0]!, splits[1]!, splits[2]!];
  const shown = [zero, known, asked];
  const cellsOf = (read: (split: typeof known) => number, isRevealed: boolean, mark = '') =>
    upTo(2, isRevealed, shown.map(read), mark);
  return {
    title: 'Splitting without Euclid',
    text: [
      t`Plantard and Robert's earlier method (PR16) takes the radix $${m0 * m1} = ${m0}·${m1}$. The bucket is the digit modulo ${m1}. The column is the digit divided by the bucket, modulo ${m0}. It holds the multiple below ${m0 * m1} that is the column modulo ${m0}, and 1 modulo ${m1}.`,
      t`For $k = ${scalarOf(trace)}$, digit 1 has bucket ${known.bucket} and column $${known.adjusted}/${known.bucket} ≡ ${known.column} (mod ${m0})$, which holds ${known.multiple}. Indeed $${known.bucket}·${known.multiple} ≡ ${known.adjusted} (mod ${m0 * m1})$. Digit 0 has bucket 0, which cannot divide. It is used as $${zero.adjusted} = ${zero.multiple} − 1$: two entries, in a bucket that counts once.`,
    ],
    picture: (isRevealed) => (
      <Sheet
        caption="The lowest three digits. Carries work as before."
        corner="weight"
        headings={shown.map(({ i }) => weightOf(i, m0 * m1))}
        now={2}
        isFromRight
        rows={[
          { label: 'digit', role: 'digit', cells: shown.map(({ digit }) => digit) },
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
      prompt: t`After its carry, digit 2 is ${asked.adjusted}, so its bucket is ${asked.bucket}. What is its column?`,
      answer: asked.column,
      modulus: m0,
      explain: (given) =>
        t`Bucket times column must be $${asked.adjusted} ≡ ${mod(asked.adjusted, m0)} (mod ${m0})$. Yours gives ${reduced(t`${asked.bucket}·${operand(given)}`, asked.bucket * given, m0)}.`,
      working: t`$${asked.bucket}·${asked.column} = ${asked.bucket * asked.column} ≡ ${asked.adjusted} (mod ${m0})$. It holds ${asked.multiple}, and $${asked.bucket}·${asked.multiple} = ${asked.adjusted} + ${asked.carry}·${m0 * m1}$.`,
    },
  };
}

function stepsFor(split: Split, earlier: Split | undefined): Question[] {
  const { i, digit, adjusted, numerator, column, multiple: stored, used, carry, rounds } = split;
  const residue = mod(adjusted, R);
  const remainders = rounds.map(({ remainder }) => remainder).join(', ');
  const coefficients = rounds.map(({ coefficient }) => t`${coefficient}`).join(', ');
  const adjusting =
    earlier &&
    withHint(t`From ${digit}, subtract the carry ${earlier.carry}. Do not reduce the result.`, {
      prompt: t`What is digit ${i} after the carry?`,
      answer: adjusted,
      working: t`Digit ${i}: $${digit} − ${operand(earlier.carry)} = ${adjusted}$.`,
    });
  const how = rounds.length
    ? t`Run Euclid on ${R} and ${residue} until a remainder is below ${c}. Put it over its coefficient, with any minus sign on top.`
    : t`${residue} is already below ${c}, so it goes over 1.`;
  return [
    ...(adjusting ? [adjusting] : []),
    withHint(residue === adjusted ? how : t`Modulo ${R}, it is ${residue}. ${how}`, {
      prompt: t`Split ${adjusted}.`,
      answer: { numerator, denominator: column || 1 },
      working: rounds.length
        ? `Remainders ${remainders}; coefficients ${coefficients}.`
        : t`${residue} needs no round.`,
    }),
    withHint(
      t`We use the numerator times what column ${column || 1} holds. From that subtract ${adjusted}, and divide by ${R}.`,
      {
        prompt: t`What do we really use for ${adjusted}, and what is the carry?`,
        answer: { used, carry },
        working: t`$${numerator}·${stored || 1} = ${used}$, and ${carryWorking(split)}.`,
      },
    ),
  ];
}

function splitAScalar(trace: Trace, firstRow: unknown[]): Problem {
  const [k, splits] = [scalarOf(trace), splitsOf(trace)];
  const bucketSteps = bucketsOf(splits).map(([bucket, entries]) =>
    withHint(
      t`Take each place whose numerator is ${bucket} or ${-bucket}. Its entry is what its column holds, times its weight, with the numerator's sign. Add those up.`,
      {
        prompt: t`What does Y[${bucket}] hold in the end?`,
        answer: sum(entries),
        form: 'multiple',
        working: `${bucketWorking([bucket, entries])}.`,
      },
    ),
  );
  return {
    statement: t`Compute $kP$ for $k = ${k}$ by splitting, in radix ${R} with the bound ${c}. Keep your working on paper, with a column for each digit. You will need $${power(R, 2)} = ${R ** 2}$ and $${power(R, 3)} = ${R ** 3}$.`,
    picture: <FirstRow entries={firstRow} />,
    steps: [
      withHint(
        t`Divide ${k} by ${R}, and then the quotient by ${R}. Digit 0 is the first remainder.`,
        {
          prompt: t`Write ${k} in radix ${R}.`,
          answer: Object.fromEntries(
            splits.toReversed().map(({ i, digit }) => [`digit ${i}`, digit]),
          ),
          working: t`${divisionFor(k, 0)}, and ${divisionFor(k, 1)}.`,
        },
      ),
      ...splits.flatMap((split, i) => stepsFor(split, splits[i - 1])),
      askLastCoefficient(trace),
      ...bucketSteps,
    ],
    closing: t`Multiply each bucket by its number: ${weighing(trace)}.`,
  };
}

export const recoding: Lesson = {
  id: 'recoding',
  savedAs: 'splitting',
  title: 'Splitting a whole scalar',
  summary: 'Carries keep the total exact, and buckets apply the numerators.',
  tell({ splitting: { prime }, recoding: runs }) {
    const { edges, carriesOut, rns } = runs;
    const splits = splitsOf(prime);
    return {
      screens: [
        theDigits(prime),
        theCarry(splits),
        outOfRange(edges),
        theLastCarry(carriesOut),
        whyCarriesAreSmall(),
        theBuckets(splits),
        multiplyingOnce(prime),
        choosingTheBound(runs),
        byRemainders(rns),
      ],
      recap: [
        'Write $k$ in radix $R$. From the lowest digit up: subtract the carry, split the result modulo $R$, and work out the new carry. The last carry, negated, is the last coefficient.',
        'Each denominator names a column, and each numerator a sign and a bucket. Multiply each bucket by its number, and add them up.',
        'Splitting needs less memory than a plain radix table. Trade-off shows where it beats a comb, and where it does not.',
      ],
      onward: [
        stepThrough(`RNP19's example, ${scalarOf(prime)}`, prime),
        stepThrough(`${scalarOf(carriesOut)}, which has a last coefficient`, carriesOut),
        stepThrough(`PR16's example, ${scalarOf(rns)}`, rns),
        { label: 'Compare real tables in Trade-off', to: { view: 'tradeoff', fields: {} } },
      ],
    };
  },
  pose: ({ recoding: trace }, { splitting: { firstRow } }) => splitAScalar(trace, firstRow),
};
