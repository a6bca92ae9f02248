import { range } from '../../common/numbers.js';
import { all } from '../../steps/model/moment.js';
import type { Trace } from '../../steps/model/trace.js';
import {
  multiple,
  operand,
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
import { CellsRead, PowerTraces, Sheet, spelled, upTo } from '../pictures/charts.js';
import { multipleAt, operationsOf, scalarOf, summandsOf } from '../model/readings.js';

/** Asks for the scalar behind a run of double-and-add. */
export function readTheBars(trace: Trace, noun: string): Question {
  const k = scalarOf(trace);
  const seen = spelled(operationsOf(trace));
  function explain(given: number): string {
    if (given < 2)
      return t`A ${noun} of ${given} would show no bars at all. Start from a leading 1.`;
    if (String(given) === k.toString(2))
      return t`${given} has the right bits. Now read them as a binary number, and give that in decimal.`;
    const bits = given.toString(2);
    const shown = Array.from(bits.slice(1), (bit) => (bit === '1' ? 'DA' : 'D')).join(', ');
    return t`${given} is ${bits} in binary, so it would show ${shown}. The bars show ${seen}.`;
  }
  return {
    prompt: `Which ${noun} made these bars? Give it in decimal.`,
    answer: k,
    explain,
    working: t`The leading 1 and then ${seen} spell ${k.toString(2)}, and $${sumOf(summandsOf(trace))} = ${k}$.`,
  };
}

function thePowerTrace(trace: Trace): Screen {
  return {
    title: 'The operations spell the secret',
    text: [
      'A chip draws power differently when it doubles and when it adds. An *eavesdropper* who records that sees no number, only which operation runs when. A leak of this kind is a *side channel*.',
      'Against double-and-add it is enough. The leading 1 makes no bar. After it, a doubling alone is a 0, and a doubling followed by an addition is a 1.',
    ],
    picture: (isRevealed) => (
      <PowerTraces
        runs={[
          { label: t`k = ${isRevealed ? scalarOf(trace) : '?'}`, operations: operationsOf(trace) },
        ]}
      />
    ),
    question: readTheBars(trace, 'scalar'),
  };
}

function alwaysAdding(traces: Trace[]): Screen {
  const [first, second] = traces as [Trace, Trace];
  const { additions } = second.counts;
  const k = scalarOf(second);
  const dummies = all(second.steps, 'accumulate').filter(({ values }) => values.dummy).length;
  const shown = (trace: Trace) => ({
    label: `k = ${scalarOf(trace)}, or ${scalarOf(trace).toString(2)} in binary`,
    operations: operationsOf(trace),
  });
  return {
    title: 'A defence: always add',
    text: [
      'Start from $O$, and both double and add for every bit, the first too. When the bit is 0, throw the result of the addition away. That is a *dummy addition*.',
      'All scalars of one length now give the same bars. The price is the wasted work.',
    ],
    picture: () => <PowerTraces runs={[shown(first), shown(second)]} />,
    question: {
      prompt: t`For ${k}, how many of the ${additions} additions are dummies?`,
      answer: dummies,
      explain: (given) =>
        t`That would leave $${additions} − ${operand(given)} = ${additions - given}$ that are real. There is one real addition for each 1 in ${k.toString(2)}.`,
      working: 'One for each 0. On average, half of the additions are wasted.',
    },
  };
}

function theBuffer(trace: Trace): Screen {
  const bits = all(trace.steps, 'column').map(({ values }) => values.low);
  const pushes = all(trace.steps, 'push').map(multipleAt);
  const pops = all(trace.steps, 'pop').filter(({ values }) => values.cause === 'schedule');
  const joins = bits.map((_, i) => (pushes.includes(2 ** i) ? multiple(2 ** i) : undefined));
  // The queue keeps its order, and no turn of this run finds it empty.
  const leaves = bits.map((_, i) => (i % 2 ? multiple(pushes[(i - 1) / 2]!) : undefined));
  const { slots } = trace.method as { slots: number };
  const asked = leaves.findLastIndex(Boolean);
  const waiting = pushes.slice(pops.length - 1);
  return {
    title: 'A cheaper defence: let additions wait',
    text: [
      'Read the bits from the lowest up, and double as you go: $P$, $2P$, $4P$. Then $kP$ is the sum of those that stand at a 1, and they can be added at any time.',
      t`Moreno and Hasan (MH11) put them in a queue, the *buffer*. It has a fixed number of places, here ${slots}. At every second bit, the point that has waited longest is added, or a dummy if none waits. So all scalars have one rhythm, unless a full buffer forces an early addition.`,
      t`At the end come ${slots} more additions, one for each place, to empty it. So the saving needs a scalar far longer than this one.`,
    ],
    picture: (isRevealed) => (
      <Sheet
        caption={`k = ${scalarOf(trace)}. Work from the right, where the lowest bit is written. What still waits is added at the end.`}
        corner="doubling"
        headings={range(0, bits.length).map((i) => multiple(2 ** i))}
        now={asked}
        isFromRight
        rows={[
          { label: 'bit', role: 'digit', cells: bits },
          { label: 'joins queue', role: 'stored', cells: joins },
          { label: 'is added', role: 'sum', cells: upTo(asked, isRevealed, leaves) },
        ]}
      />
    ),
    question: {
      prompt: 'Which multiple leaves the buffer to be added in the column on the far left?',
      answer: waiting[0]!,
      form: 'multiple',
      explain(given) {
        if (waiting.includes(given))
          return t`$${given}P$ is in the buffer, but another has waited longer.`;
        const fate = pushes.includes(given) ? 'has been added already' : 'never joined the queue';
        return t`$${given}P$ ${fate}. Which ones have joined, and have not yet left?`;
      },
      working: t`It joined before $${waiting[1]!}P$. In the end, $${sumOf(pushes, multiple)} = ${scalarOf(trace)}P$.`,
    },
  };
}

function readTheMarks(trace: Trace): Question {
  const { radix, rows } = trace.table!.layout;
  const columns = all(trace.steps, 'lookup').map(({ values }) => values.column);
  const k = scalarOf(trace);
  return {
    prompt: 'Which scalar read these entries? Row 0 is for the units.',
    answer: k,
    explain(given) {
      if (given < 0 || given >= radix ** rows.length) {
        return t`${given} does not fit this table, which has one row for each of ${rows.length} digits.`;
      }
      const digitOf = (row: number): number => Math.floor(given / radix ** row) % radix;
      const row = columns.findIndex((column, i) => column !== digitOf(i));
      return t`${given} has the digit ${digitOf(row)} for row ${row}, but ${columns[row] ? t`the mark there is in column ${columns[row]}` : 'that row has no mark, which gives away a 0'}.`;
    },
    working: t`The columns are the digits: $${columns.map((column, row) => `${column}·${radix ** row}`).join(' + ')} = ${k}$.`,
  };
}

function theAddresses(trace: Trace): Screen {
  const { radix } = trace.table!.layout;
  return {
    title: 'Memory gives it away too',
    text: [
      'Every entry has an *address*: its place in memory. A processor keeps what it has just read in a small fast store, the *cache*. Another program on the same machine can time the cache, and learn which addresses were read.',
      t`Here is the radix ${radix} table of lesson 4, after one run. Each digit after the first is one addition, so the bars would tell you nothing. The buffer leaks in this way too, as it is written only at a 1.`,
    ],
    picture: () => <CellsRead trace={trace} />,
    question: readTheMarks(trace),
  };
}

function scanning(trace: Trace): Screen {
  const { rows } = trace.table!.layout;
  const accesses = trace.steps.flatMap(({ touched }) => touched);
  const reads = accesses.reduce(
    (sum, access) => sum + (access.kind === 'cell' ? access.count : 0),
    0,
  );
  const { columns } = rows[0]!;
  return {
    title: 'The defence: read the whole row',
    text: [
      'To *scan* a row is to read all of its entries, and keep the wanted one by arithmetic: multiply it by 1, multiply the others by 0, and add up.',
      'Now neither the operations nor the addresses depend on the secret. Code like that is called *constant time*. It is how splitbase signs.',
    ],
    picture: (isRevealed) => <CellsRead trace={trace} rowsShown={isRevealed ? rows.length : 1} />,
    question: {
      prompt: t`The first row has been scanned. How many entries does the whole run for ${scalarOf(trace)} read?`,
      answer: reads,
      explain: (given) =>
        given >= 0 && given < reads
          ? t`Then $${reads} − ${given} = ${reads - given}$ of the table's entries would stay unread, and the eavesdropper would see which.`
          : t`The table has ${rows.length} rows of ${columns} entries, which do not make ${given}. Each row is read just once, from end to end.`,
      working: t`$${rows.length}·${columns} = ${reads}$, for any scalar. Long rows are now slow, so a constant-time table has short ones.`,
    },
  };
}

function eavesdrop({ binary, direct }: FreshNumbers['eavesdropper']): Problem {
  const k = scalarOf(binary);
  const zeros = k.toString(2).replaceAll('1', '').length;
  return {
    statement:
      'You have watched two devices. The bars are from one that uses double-and-add. The marks are from one that reads the radix 10 table without scanning.',
    picture: (
      <>
        <PowerTraces runs={[{ label: 'The first device', operations: operationsOf(binary) }]} />
        <CellsRead trace={direct} />
      </>
    ),
    steps: [
      withHint('Write a leading 1. After it, write 0 for each D alone, and 1 for each DA.', {
        prompt: 'Which bits do the bars spell?',
        answer: k,
        form: 'binary',
        working: `The leading 1, and then ${spelled(operationsOf(binary))}.`,
      }),
      readTheBars(binary, 'scalar'),
      withHint(`There is one for each 0 in ${k.toString(2)}.`, {
        prompt: 'How many dummy additions would it take to hide that scalar, by always adding?',
        answer: zeros,
        working: `One for each 0 in ${k.toString(2)}.`,
      }),
      readTheMarks(direct),
    ],
    closing: 'You never saw a point, and you have both secrets.',
  };
}

export const eavesdropper: Lesson = {
  id: 'eavesdropper',
  title: 'What an eavesdropper sees',
  summary: 'Read a secret from power and from memory, and then hide it.',
  tell({ eavesdropper: { binary, always, buffered, direct, scanned } }) {
    const [a, b] = always.map((trace) => String(scalarOf(trace))) as [string, string];
    return {
      screens: [
        thePowerTrace(binary),
        alwaysAdding(always),
        theBuffer(buffered),
        theAddresses(direct),
        scanning(scanned),
      ],
      recap: [
        'If the operations depend on the secret, the power drawn gives it away. Dummies or a buffer hide that.',
        'If the addresses depend on it, the cache gives it away. Scanning hides that.',
        'A method must do both to be constant time.',
      ],
      onward: [
        stepThrough(`${scalarOf(buffered)}P with the buffer`, buffered),
        stepThrough(`${scalarOf(scanned)}P with scanned rows`, scanned),
        {
          label: `Eavesdrop on ${a} and ${b} in Side channels`,
          to: { view: 'leaks', fields: { a, b } },
        },
      ],
    };
  },
  pose: ({ eavesdropper: runs }) => eavesdrop(runs),
};
