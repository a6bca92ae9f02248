import { all } from '../../steps/model/moment.js';
import { Comb } from '../../steps/pictures/comb.js';
import { TableAndBuckets } from '../../steps/pictures/table.js';
import type { Trace } from '../../steps/model/trace.js';
import { range } from '../../common/numbers.js';
import { counted, grouped, power } from '../../common/text.js';
import {
  multiple,
  stepThrough,
  sumOf,
  t,
  withHint,
  type Lesson,
  type Problem,
  type Question,
  type Screen,
} from '../model/lesson.js';
import type { FreshNumbers } from '../model/fresh.js';
import type { Material } from '../model/material.js';
import { Meters, Sheet } from '../pictures/charts.js';
import { after, multipleAt, scalarOf } from '../model/readings.js';

type Runs = Material['tables'];

const spelling = (teeth: number[]): string => teeth.toReversed().join('');

function storing(trace: Trace): Screen {
  const { radix, rows } = trace.table!.layout;
  const lookup = all(trace.steps, 'lookup').at(-1)!;
  const { row, column } = lookup.values;
  const columns = range(1, rows[0]!.columns + 1);
  const cellsOf = (i: number, isRevealed: boolean) =>
    columns.map((j) => {
      if (i < row || isRevealed) return j * radix ** i;
      return j === column ? '?' : undefined;
    });
  return {
    title: 'When P never changes, store its multiples',
    text: [
      'Every signature uses the same point $P$, called the *base point*. So its multiples can be computed once, and kept in a *table*. Each stored point is an *entry*.',
      t`Write $k$ in decimal, that is in *radix* ${radix}. The table has a row for each place: row 0 for the units, row 1 for the tens, and so on. It has a column for each digit from 1 to ${radix - 1}. The digit 0 needs none, as it stands for $O$, which adds nothing.`,
    ],
    picture: (isRevealed) => (
      <Sheet
        caption="Each entry is a point, computed in advance: 30 stands for 30P."
        corner="column"
        headings={columns}
        now={column - 1}
        rows={rows.map((_, i) => ({
          label: `row ${i}`,
          role: 'stored',
          cells: cellsOf(i, isRevealed),
        }))}
      />
    ),
    question: {
      prompt: t`Which multiple of $P$ belongs in row ${row}, column ${column}?`,
      answer: multipleAt(lookup),
      form: 'multiple',
      explain(given) {
        const place = rows.findIndex((_, i) => columns.includes(given / radix ** i));
        const yours =
          place < 0 ? 'is in no row' : t`is in row ${place}, column ${given / radix ** place}`;
        return t`Your $${given}P$ ${yours}. Row ${row} is for the place whose weight is $${power(radix, row)} = ${radix ** row}$.`;
      },
      working: t`$${column}·${power(radix, row)}·P = ${multipleAt(lookup)}P$.`,
    },
  };
}

function lookingUp(trace: Trace): Screen {
  const k = scalarOf(trace);
  const lookups = all(trace.steps, 'lookup');
  const { additions, doublings } = trace.counts;
  const entries = lookups.map(multipleAt);
  return {
    title: 'One lookup for each digit',
    text: [
      t`To compute $${k}P$, let each digit pick one entry from its row, and add those up. Fetching an entry is a *lookup*. It needs no arithmetic, so it is not an operation.`,
      'In the picture, a row shows its weight on the left. E is the entry just fetched, and Y is the running sum.',
    ],
    picture: (isRevealed) => (
      <TableAndBuckets
        {...after(trace, all(trace.steps, 'bucket-load', 'bucket-add').at(isRevealed ? -1 : 0)!)}
      />
    ),
    question: {
      prompt: t`How many operations does $${k}P$ take now?`,
      answer: additions + doublings,
      explain: (count) =>
        t`Nothing is doubled, and each addition joins two points into one. So the entries number one more than the operations. Your count makes that $${count} + 1 = ${count + 1}$, but ${k} has ${lookups.length} digits.`,
      working: t`$${sumOf(entries, multiple)} = ${k}P$, with no doubling. Double-and-add takes ${trace.baseline.counts.additions + trace.baseline.counts.doublings} operations.`,
    },
  };
}

function thePrice(sizes: Runs['fullSize']): Screen {
  const [middle, largest] = [sizes.at(-2)!, sizes.at(-1)!];
  const { R, rows, entries } = largest;
  return {
    title: 'A larger radix costs more memory',
    text: [
      'A larger radix $R$ means fewer digits, so fewer additions. But each row needs $R − 1$ entries.',
      t`For a scalar of 256 bits, radix ${middle.R} has ${middle.rows} rows, so $${middle.rows}·${middle.R - 1} = ${middle.entries}$ entries. Radix ${R} halves the number of rows, and of additions.`,
    ],
    picture: (isRevealed) => (
      <Meters
        caption="For scalars of 256 bits."
        unit="entries"
        meters={sizes.map((size) => ({
          label: `Radix ${size.R}`,
          value: size.entries,
          note: `${size.operations} additions`,
          isHidden: size === largest && !isRevealed,
        }))}
      />
    ),
    question: {
      prompt: t`Radix ${R} has ${rows} rows. How many entries does it store?`,
      answer: entries,
      explain: (given) =>
        given % rows
          ? t`${given} cannot be shared equally among ${rows} rows. A row has one entry for each digit from 1 to ${R - 1}.`
          : t`That would be $${given}/${rows} = ${given / rows}$ for each row. A row has one entry for each digit from 1 to ${R - 1}.`,
      working: t`$${rows}·${R - 1} = ${entries}$. Twice the speed costs over ${Math.floor(entries / middle.entries)} times the memory.`,
    },
  };
}

function theComb(trace: Trace): Screen {
  const [first, second] = all(trace.steps, 'teeth');
  const { bits, teeth, column } = second!.values;
  return {
    title: 'A comb reads bits that are far apart',
    text: [
      t`A *comb* reads a few bits at once. Its table has just one row, with a column for each pattern of those bits. Lay the comb on the bits of $k = ${scalarOf(trace)}$, which are numbered from 0 on the right. Its ${bits.length} *teeth* each touch one bit, ${bits[1]! - bits[0]!} places apart.`,
      t`Read the touched bits from left to right as a binary number. Here they are ${spelling(first!.values.teeth)}, which is ${first!.values.column}. That is the column of the table to look up. If it is 0, there is nothing to add.`,
    ],
    picture: (isRevealed) => <Comb {...after(trace, isRevealed ? second! : first!)} />,
    question: {
      prompt: t`Slide the comb one place to the right, onto bits ${bits.toReversed().join(', ')}. Which column does it name?`,
      answer: column,
      explain(given) {
        if (given >= 0 && given < 2 ** bits.length)
          return t`Column ${given} would need the bits ${given.toString(2).padStart(bits.length, '0')} under the teeth, from left to right. Look at them again.`;
        if (given === Number(spelling(teeth)))
          return t`${spelling(teeth)} are the right bits. Now read them as a binary number: from the left, they weigh 4, 2 and 1.`;
        return t`${bits.length} bits can only make 0 to ${2 ** bits.length - 1}, never ${given}. From the left, they weigh 4, 2 and 1.`;
      },
      working: t`The bits are ${spelling(teeth)}, and $${teeth
        .map((bit, i) => `${bit}·${2 ** i}`)
        .toReversed()
        .join(' + ')} = ${column}$.`,
    },
  };
}

function combing(trace: Trace): Screen {
  const readings = all(trace.steps, 'teeth').map(({ values }) => values);
  const [first, second] = all(trace.steps, 'lookup');
  const added = all(trace.steps, 'bucket-add')[0]!;
  const [earlier, entry, answer] = [multipleAt(first!), multipleAt(second!), multipleAt(added)];
  const weights = readings.at(-1)!.bits.map((bit) => 2 ** bit);
  const parts = weights.filter((_, tooth) => readings[0]!.teeth[tooth]).toReversed();
  return {
    title: 'The teeth share their doublings',
    text: [
      t`The teeth are ${readings.length} places apart, so each weighs ${weights[1]!} times the next: they stand for ${weights
        .toReversed()
        .map((weight) => `$${multiple(weight)}$`)
        .join(
          ', ',
        )}. A column holds the sum for the teeth that read a 1, so column ${first!.values.column} is $${sumOf(parts, multiple)} = ${earlier}P$.`,
      t`Now do double-and-add, but add the entry that the comb names in place of $P$. The ${trace.bits} bits take only ${readings.length} positions of the comb.`,
    ],
    picture: (isRevealed) => (
      <TableAndBuckets
        {...after(trace, isRevealed ? added : all(trace.steps, 'bucket-load')[0]!)}
      />
    ),
    question: {
      prompt: t`The running sum Y is $${earlier}P$, and the comb next names column ${second!.values.column}. What does Y become?`,
      answer,
      form: 'multiple',
      explain: (given) =>
        given === earlier + entry
          ? t`$${earlier}P + ${entry}P = ${given}P$ adds the right entry, but you must double first.`
          : t`Doubling gives $${2 * earlier}P$, so you have added $${given}P − ${2 * earlier}P = ${given - 2 * earlier}P$. But column ${second!.values.column} holds $${entry}P$.`,
      working: t`$2·${earlier}P + ${entry}P = ${answer}P$. In all, $${scalarOf(trace)}P$ takes ${trace.counts.doublings} doublings and ${trace.counts.additions} additions.`,
    },
  };
}

function combSteps(trace: Trace): Question[] {
  const lookups = all(trace.steps, 'lookup').map(multipleAt);
  const sums = all(trace.steps, 'bucket-load', 'bucket-add').map(multipleAt);
  return all(trace.steps, 'teeth').flatMap(({ values: { bits, teeth, column, position } }, i) => {
    const weights = bits.map((bit) => t`$${2 ** (bit - position)}P$`).toReversed();
    const rule = i
      ? t`Double $${sums[i - 1]!}P$, and add the entry.`
      : 'The running sum starts as the entry.';
    return [
      withHint('Read those bits from left to right, as a binary number.', {
        prompt: t`The comb is on bits ${bits.toReversed().join(', ')}. Which column does it name?`,
        answer: column,
        working: t`The bits are ${spelling(teeth)}.`,
      }),
      withHint(
        t`The teeth stand for ${weights.join(', ')}, and the entry is the sum of those on a 1. ${rule}`,
        {
          prompt: 'What is the running sum after that column?',
          answer: sums[i]!,
          form: 'multiple',
          working: t`The entry is $${lookups[i]!}P$${i ? t`, and $2·${sums[i - 1]!}P + ${lookups[i]!}P = ${sums[i]!}P$` : ''}.`,
        },
      ),
    ];
  });
}

function lookThemUp({ radix, comb }: FreshNumbers['tables']): Problem {
  const [decimal, k] = [scalarOf(radix), scalarOf(comb)];
  const lookups = all(radix.steps, 'lookup');
  const bits = [...k.toString(2)];
  return {
    statement: t`First compute $${decimal}P$ from the radix 10 table. Then compute $${k}P$ with a comb of 3 teeth that are 3 places apart.`,
    picture: (
      <Sheet
        caption={`The bits of ${k}, for the comb.`}
        corner="bit"
        headings={range(0, bits.length)}
        isFromRight
        rows={[{ label: 'value', role: 'digit', cells: bits.toReversed() }]}
      />
    ),
    steps: [
      withHint('Each digit names a column in its own row. Row 0 is for the units.', {
        prompt: t`For $${decimal}P$, which column of each row is looked up?`,
        answer: Object.fromEntries(
          lookups.map(({ values }) => [`row ${values.row}`, values.column]),
        ),
        working: t`$${sumOf(lookups.map(multipleAt), multiple)} = ${decimal}P$.`,
      }),
      ...combSteps(comb),
    ],
    closing: t`The comb took ${counted(comb.counts.doublings, 'doubling')}, where double-and-add takes ${comb.baseline.counts.doublings}.`,
  };
}

export const tables: Lesson = {
  id: 'tables',
  title: 'Paying with memory',
  summary: 'Compute multiples once, store them, and look them up: radix tables and combs.',
  tell({ tables: runs }) {
    const { radix, comb, fullSize, fullSizeComb } = runs;
    const { R, entries, operations } = fullSize.at(-2)!;
    return {
      screens: [storing(radix), lookingUp(radix), thePrice(fullSize), theComb(comb), combing(comb)],
      recap: [
        'A radix table needs no doubling: each digit is one lookup, and each after the first is one addition.',
        t`A comb keeps a few doublings, and needs far less memory. At 256 bits, ${fullSizeComb.teeth} teeth take ${fullSizeComb.operations} operations with ${grouped(fullSizeComb.entries)} entries. Radix ${R} takes ${operations} with ${grouped(entries)}.`,
      ],
      onward: [
        stepThrough(`${scalarOf(radix)}P from the radix table`, radix),
        stepThrough(`${scalarOf(comb)}P with the comb`, comb),
        { label: 'Compare real tables in Trade-off', to: { view: 'tradeoff', fields: {} } },
      ],
    };
  },
  pose: ({ tables: runs }) => lookThemUp(runs),
};
