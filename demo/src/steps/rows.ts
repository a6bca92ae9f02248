// The trace table's rows, which the page and the exports share.
import type { Example, Operation } from 'splitbase/lab.js';
import { short } from '../common/text.js';
import { is } from './model/moment.js';
import { narrate, plainText } from './narration/index.js';
import type { Notation } from './narration/voice.js';
import { matchingExample } from './model/request.js';
import type { Trace, TraceStep } from './model/trace.js';

export interface Row {
  number: number;
  /** Blank where it repeats the row above, as in the papers. */
  iteration: string;
  line: number;
  formula: string;
  sentence: string;
  sum: string;
  operations: string;
  notes: string[];
}

export function exampleOf({ options, bits }: Trace): Example | undefined {
  return matchingExample(options, bits);
}

/** Where the paper's print differs from this step. */
export function notesOn(step: TraceStep, example: Example | undefined): string[] {
  const actual = new Map<string, unknown>(Object.entries(step.values));
  return (example?.errata ?? [])
    .filter(({ event }) => event === step.event)
    .filter(({ values = {} }) =>
      Object.entries(values).every(([key, value]) => actual.get(key) === value),
    )
    .map(({ text }) => text);
}

export function tally(operations: readonly Operation[]): Map<Operation, number> {
  const counts = new Map<Operation, number>();
  for (const operation of operations) counts.set(operation, (counts.get(operation) ?? 0) + 1);
  return counts;
}

/** The papers' "Iter." column: the turn of the loop that each step belongs to, or ''. */
function iterationsOf({ method, steps, table }: Trace): string[] {
  let [current, terms] = ['', 0];
  function rowName(row: number): string {
    const { radix, digits } = table!.layout;
    if (method.name === 'split-cover' && row >= digits) return `seed ${row - digits}`;
    return radix ? `i = ${row}` : `row ${row}`;
  }
  function turnOf(step: TraceStep, previous: TraceStep | undefined): string {
    if ('i' in step.values) return `i = ${step.values.i}`;
    switch (step.event) {
      case 'result-add':
      case 'result-double':
        return `bit ${step.values.bit}`;
      case 'teeth':
        return `j = ${step.values.position}`;
      case 'seed':
        return `seed ${step.values.bucket}`;
      case 'lookup':
        return rowName(step.values.row);
      case 'power-double':
        return `bit ${step.values.position}`;
      case 'test':
        return `term ${terms++}`;
      case 'gather':
        return method.name === 'half-exponent' ? step.values.half : '';
      case 'multiple':
      case 'quotient':
      case 'parity':
      case 'last-term':
      case 'bucket-double':
      case 'join':
      case 'result':
        return '';
      default:
        return is(previous, 'column') ? 'bit 0' : current;
    }
  }
  return steps.map((step, index) => (current = turnOf(step, steps[index - 1])));
}

/** Returns a function from a step's index to its row. */
export function rowMaker(trace: Trace, notation: Notation): (index: number) => Row {
  const iterations = iterationsOf(trace);
  const example = exampleOf(trace);
  return (index) => {
    const step = trace.steps[index]!;
    const { sentence, formula } = narrate(trace, index, notation);
    // A left-to-right loop starts on the very index where the recoding stopped.
    const startsLoop = step.event !== 'digit' && is(trace.steps[index - 1], 'digit');
    const repeats = iterations[index] === iterations[index - 1] && !startsLoop;
    return {
      number: index + 1,
      iteration: repeats ? '' : iterations[index]!,
      line: step.line,
      formula,
      sentence: plainText(sentence),
      sum: step.sum === undefined ? '' : short(step.sum),
      operations: [...tally(step.operations)]
        .map(([operation, count]) => (count > 1 ? `${count} ${operation}s` : operation))
        .join(', '),
      notes: notesOn(step, example),
    };
  };
}
