// Digits and carries.
import type { StepEvent, StepValues } from 'splitbase/lab.js';
import { power, short } from '../../common/text.js';
import { Panel } from '../../ui/parts.js';
import { all, is, last, type Moment } from '../model/moment.js';
import type { Role } from '../narration/voice.js';
import { Strip, type StripRow } from './parts.js';

type Indexed = {
  [Event in StepEvent]: StepValues[Event] extends { i: number } ? Event : never;
}[StepEvent];

export function stripRow<Event extends Indexed>(
  { done }: Moment,
  label: string,
  role: Role | undefined,
  event: Event,
  read: (values: StepValues[Event]) => number | string,
): StripRow {
  const cells = all<StepEvent>(done, event).map((step): [number, string] => {
    const values = step.values as StepValues[Event];
    const value = read(values);
    return [values.i, typeof value === 'string' ? value : short(value)];
  });
  return { label, role, cells: new Map(cells) };
}

function recodedRows(moment: Moment): StripRow[] {
  switch (moment.trace.method.name) {
    case 'signed-radix':
      return [
        stripRow(moment, 'signed digit', 'digit', 'signed-digit', ({ signed }) => signed),
        stripRow(moment, '← carry', 'carry', 'signed-digit', ({ carry }) => carry),
      ];
    case 'split-rns':
      return [
        stripRow(moment, 'after carry', 'digit', 'rns-split', ({ adjusted }) => adjusted),
        stripRow(moment, 'bucket', 'sum', 'rns-split', ({ bucket }) => bucket),
        stripRow(moment, 'column', 'stored', 'rns-split', ({ column }) => column),
        stripRow(moment, '← carry', 'carry', 'rns-split', ({ carry }) => carry),
      ];
    case 'split-prime':
    case 'split-cover':
      return [
        stripRow(moment, 'after carry', 'digit', 'adjusted-digit', ({ adjusted }) => adjusted),
        stripRow(moment, 'sign', undefined, 'split', ({ sign }) => (sign < 0 ? '−' : '+')),
        stripRow(moment, 'bucket', 'sum', 'split', ({ bucket }) => bucket),
        stripRow(moment, 'column', 'stored', 'split', ({ column }) => column),
        stripRow(moment, '← carry', 'carry', 'split', ({ carry }) => carry),
      ];
    default:
      return [];
  }
}

export function digitInHand({ trace, done, step }: Moment): number | undefined {
  if (step && 'i' in step.values) return step.values.i;
  if (is(step, 'euclid-round')) return last(done, 'adjusted-digit')?.values.i;
  if (is(step, 'accumulate') && !trace.table) return last(done, 'double')?.values.i;
  if (is(step, 'lookup', 'bucket-load', 'bucket-add')) return last(done, 'lookup')?.values.row;
  return undefined;
}

export function RadixDigits(moment: Moment) {
  const { steps, table } = moment.trace;
  const { radix } = table!.layout;
  const rows = [
    stripRow(moment, 'digit', 'digit', 'radix-digit', ({ digit }) => digit),
    ...recodedRows(moment),
  ];
  const lastCarry = stripRow(moment, '', 'digit', 'last-carry', ({ coefficient }) => coefficient);
  if (rows[1]) rows[1].cells = new Map([...rows[1].cells, ...lastCarry.cells]);
  const count = all(steps, 'radix-digit', 'last-carry').length;
  const inHand = digitInHand(moment);
  return (
    <Panel
      id="digits"
      title={rows.length > 1 ? 'Digits and carries' : 'Digits'}
      aside="lowest on the right"
    >
      <Strip
        label={`Digits in radix ${radix}`}
        corner="weight"
        count={count}
        rows={rows}
        now={inHand === undefined || inHand >= count ? undefined : [inHand, 1]}
        heading={(i) => power(radix, i)}
      />
    </Panel>
  );
}

function bitsInHand(moment: Moment): [number, number] | undefined {
  const {
    trace: { method, steps },
    done,
    step,
  } = moment;
  if (method.name === 'naf-comb' && !is(step, 'digit', 'bucket-double', 'result')) {
    // The lookups follow the windows in order.
    const window = is(step, 'window') ? step : all(steps, 'window')[all(done, 'lookup').length - 1];
    return window && [window.values.i * method.w, method.w];
  }
  const segment = is(step, 'result') ? undefined : last(done, 'segment');
  if (segment) return [segment.values.i, segment.values.length];
  const position = digitInHand(moment);
  return position === undefined ? undefined : [position, 1];
}

export function BinaryDigits(moment: Moment) {
  const rows = [stripRow(moment, 'digit', 'digit', 'digit', ({ digit }) => digit)];
  if (moment.trace.method.name === 'multidouble') {
    rows.push(stripRow(moment, 'window', 'digit', 'segment', ({ digit }) => digit));
  }
  return (
    <Panel id="digits" title="Digits" aside="lowest on the right">
      <Strip
        label="Digits in radix 2"
        corner="position"
        count={all(moment.trace.steps, 'digit').length}
        rows={rows}
        now={bitsInHand(moment)}
      />
    </Panel>
  );
}
