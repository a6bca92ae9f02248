// The table cell being read, and the bucket that it lands in.
import { counted, power } from '../../common/text.js';
import { Panel, Scroller } from '../../ui/parts.js';
import { all, is, last, type Moment, type StepWith } from '../model/moment.js';
import type { Trace } from '../model/trace.js';
import { briefText, hasBuckets } from '../model/values.js';
import { SPARE } from '../model/working.js';
import { digitInHand } from './digits.js';
import { Boxes, classes, pageAround, PageNote, type Box } from './parts.js';
import { register } from './register.js';

const [ROWS_SHOWN, COLUMNS_SHOWN, BUCKETS_SHOWN] = [5, 16, 8];

/** The grid sets every row's negative multiples after the widest row's positive ones. */
function gridOf(trace: Trace) {
  const { rows, digits } = trace.table!.layout;
  // The papers number m0m1's columns from 0, and its last row holds only their column 1.
  const first = trace.method.name === 'split-rns' ? 0 : 1;
  const indentOf = (row: number): number => (row === digits && rows[row]!.columns ? 1 - first : 0);
  const positives = rows.reduce((most, { columns }) => Math.max(most, columns), 0);
  const width = positives + rows.reduce((most, { negatives }) => Math.max(most, negatives), 0);
  return {
    width,
    headingOf: (place: number): string =>
      place < positives ? String(place + first) : `−${place - positives + 1}`,
    placeOf: ({ values: { row, column, sign } }: StepWith<'lookup'>): number =>
      column && sign < 0 && rows[row]!.negatives
        ? positives + column - 1
        : column - 1 + indentOf(row),
    /** The index in the stored row, if the row has this cell. */
    storedAt(row: number, place: number): number | undefined {
      const { columns, negatives } = rows[row]!;
      const index = place - indentOf(row);
      if (place < positives) return index >= 0 && index < columns ? index : undefined;
      return place - positives < negatives ? columns + place - positives : undefined;
    },
  };
}

/** The cell and bucket that a split names, long before they are used. */
function foreseen({ trace, step }: Moment) {
  if (!is(step, 'split', 'rns-split')) return undefined;
  const lookup = all(trace.steps, 'lookup').find(({ values }) => values.row === step.values.i);
  return lookup?.values.column ? { lookup, bucket: step.values.bucket } : undefined;
}

function Cells(moment: Moment) {
  const { trace, done, step } = moment;
  const { layout } = trace.table!;
  const { width, headingOf, placeOf, storedAt } = gridOf(trace);
  const lookups = all(done, 'lookup');
  const read = new Set(lookups.map((lookup) => `${lookup.values.row},${placeOf(lookup)}`));
  const latest = lookups.at(-1);
  const isReading = is(step, 'lookup', 'bucket-load', 'bucket-add');
  const inHand = isReading ? latest : foreseen(moment)?.lookup;
  const focus = inHand ?? latest;
  // In a radix table, row i belongs to digit i.
  const focusRow = focus?.values.row ?? (layout.radix ? digitInHand(moment) : undefined) ?? 0;
  const rows = pageAround(focusRow, layout.rows.length, ROWS_SHOWN);
  const places = pageAround(focus ? Math.max(0, placeOf(focus)) : 0, width, COLUMNS_SHOWN);
  const cropped = [
    rows.length < layout.rows.length && `${rows.length} of ${counted(layout.rows.length, 'row')}`,
    places.length < width && `${places.length} of ${counted(width, 'column')}`,
  ].filter(Boolean);
  const hasCorrection = all(trace.steps, 'parity').length > 0;

  function cell(row: number, place: number) {
    const stored = storedAt(row, place);
    if (stored === undefined) return <td class="absent" />;
    const isRow = inHand?.values.row === row;
    const state = {
      stored: true,
      unread: !read.has(`${row},${place}`),
      scanned: isRow && isReading && trace.options.constantTime,
      now: isRow && placeOf(inHand) === place,
    };
    return <td class={classes(state)}>{trace.rowLabels?.[row]?.labels[stored] ?? '·'}</td>;
  }

  return (
    <>
      <Scroller label="Table entries">
        <table class={classes({ grid: true, dense: places.length > 12 })}>
          <thead>
            <tr>
              <th scope="col">column</th>
              {places.map((place) => (
                <th scope="col">{headingOf(place)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => {
              const factor = trace.rowLabels?.[row];
              return (
                <tr key={row}>
                  <th scope="row">
                    row {row}
                    {factor && factor.exponent > 0 && `: ${power(factor.base, factor.exponent)} ×`}
                  </th>
                  {places.map((place) => cell(row, place))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </Scroller>
      {cropped.length > 0 && (
        <p class="caption">Showing {cropped.join(' and ')}; the window follows the step.</p>
      )}
      {hasCorrection && (
        <p class="caption">Row 0 holds P for the correction, so comb b reads row b + 1.</p>
      )}
    </>
  );
}

function Buckets(moment: Moment) {
  const { trace, done, step } = moment;
  const { buckets } = trace.table!.layout;
  const writes = all(done, 'bucket-load', 'bucket-add', 'bucket-double');
  const writers = new Map(writes.map((write) => [write.values.bucket, write]));
  const lookup = last(done, 'lookup');
  const entry = {
    ...register(moment, 'E', 'stored', lookup),
    text: lookup ? briefText(trace, lookup) : '·',
  };
  const arrow = (
    <span class="arrow" aria-hidden="true">
      →
    </span>
  );
  if (!hasBuckets(trace)) {
    return (
      <div class="flow">
        <Boxes label="Entry" boxes={[entry]} />
        {arrow}
        <Boxes label="Sum" boxes={[register(moment, 'Y', 'sum', writes.at(-1))]} />
      </div>
    );
  }

  // A lookup already points at the bucket that the next step will add it to.
  const actor = is(step, 'lookup') ? trace.steps[done.length] : step;
  const target = is(actor, 'bucket-load', 'bucket-add', 'result-add')
    ? actor.values.bucket
    : foreseen(moment)?.bucket;
  const page = pageAround(target ?? 0, buckets, BUCKETS_SHOWN);
  const scan = step?.touched.find((access) => access.kind === 'bucket' && access.count > 1);
  const hasSpare = trace.options.constantTime && trace.method.name === 'split-prime';
  const boxes = page.map((bucket): Box => ({
    ...register(moment, hasSpare && !bucket ? SPARE : `Y[${bucket}]`, 'sum', writers.get(bucket)),
    isNow: bucket === target,
    isDummy: bucket === 0 && trace.method.name === 'split-prime',
    isScanned: scan?.kind === 'bucket' && bucket >= scan.index,
  }));
  return (
    <>
      <div class="flow">
        <Boxes label="Entry" boxes={[entry]} />
        {arrow}
        <Boxes label="Buckets" boxes={boxes} />
        {arrow}
        <Boxes
          label="Result"
          boxes={[register(moment, 'X', 'sum', last(done, 'result-add', 'result-double'))]}
        />
      </div>
      <PageNote noun="buckets" page={page} count={buckets} />
    </>
  );
}

export function TableAndBuckets(moment: Moment) {
  const { trace } = moment;
  const size = counted(trace.table!.layout.entries, 'entry', 'entries');
  return (
    <Panel
      id="table"
      title={hasBuckets(trace) ? 'Table and buckets' : 'Table'}
      aside={trace.rowLabels ? `${size}, each shown as its multiple of the base` : size}
    >
      <Cells {...moment} />
      <Buckets {...moment} />
    </Panel>
  );
}
