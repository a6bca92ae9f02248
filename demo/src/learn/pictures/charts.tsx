// The lessons' small charts, made from the shapes of Step through.
import type { Operation } from 'splitbase/lab.js';
import { range } from '../../common/numbers.js';
import type { Role } from '../../steps/narration/voice.js';
import { classes, Strip } from '../../steps/pictures/parts.js';
import type { Trace } from '../../steps/model/trace.js';
import { grouped } from '../../common/text.js';
import { OperationBars } from '../../ui/operations.js';
import { t } from '../model/lesson.js';

type Cell = string | number | undefined;

export interface SheetRow {
  label: string;
  role?: Role;
  cells: Cell[];
}

interface SheetProps {
  caption: string;
  corner: string;
  headings: (string | number)[];
  rows: SheetRow[];
  now?: number;
  /** Draws the first column on the right, as digits are written and as Step through has them. */
  isFromRight?: boolean;
}

export function Sheet({ caption, corner, headings, rows, now, isFromRight }: SheetProps) {
  const known = (cells: Cell[]) =>
    new Map(cells.flatMap((cell, i) => (cell === undefined ? [] : [[i, t`${cell}`] as const])));
  return (
    <figure>
      <Strip
        label={caption}
        corner={corner}
        count={headings.length}
        heading={(i) => t`${headings[i]!}`}
        rows={rows.map((row) => ({ ...row, cells: known(row.cells) }))}
        now={now === undefined ? undefined : [now, 1]}
        isLeftToRight={!isFromRight}
      />
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

/** Until they are revealed, cells stop at the one being asked for, which shows `mark`. */
export function upTo(asked: number, isRevealed: boolean, cells: Cell[], mark = '?'): Cell[] {
  return isRevealed ? cells : [...cells.slice(0, asked), mark];
}

export interface Meter {
  label: string;
  value: number;
  note?: string;
  isHidden?: boolean;
}

export function Meters({
  caption,
  unit,
  meters,
}: {
  caption: string;
  unit: string;
  meters: Meter[];
}) {
  const most = Math.max(...meters.map(({ value, isHidden }) => (isHidden ? 0 : value)));
  return (
    <figure>
      <ul class="gauges">
        {meters.map(({ label, value, note, isHidden }) => (
          <li key={label}>
            <span>
              {label} {note && <small>{note}</small>}
            </span>
            <span>
              <b>{isHidden ? '?' : grouped(value)}</b> {unit}
            </span>
            <span class="meter">
              {!isHidden && <i style={{ width: `${(100 * value) / most}%` }} />}
            </span>
          </li>
        ))}
      </ul>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

/** Values, with what is done to get from each to the next. */
export function Hops({
  caption,
  stops,
  links,
}: {
  caption: string;
  stops: string[];
  links: string[];
}) {
  return (
    <figure>
      <ol class="chain">
        {stops.map((stop, i) => (
          <li>
            {i > 0 && <span class="link">{links[i - 1]}</span>}
            <b class={classes({ sum: true, now: i === stops.length - 1 })}>{stop}</b>
          </li>
        ))}
      </ol>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

const letterOf = (operation: Operation): string => (operation === 'add' ? 'A' : 'D');

/** Operations as letters, in a group for each doubling: "DA, D, DA". */
export function spelled(operations: Operation[]): string {
  return operations
    .map(letterOf)
    .join('')
    .replaceAll(/(?<=.)D/g, ', D');
}

export function PowerTraces({ runs }: { runs: { label: string; operations: Operation[] }[] }) {
  const length = Math.max(...runs.map(({ operations }) => operations.length));
  return (
    <figure>
      {runs.map(({ label, operations }) => (
        <div class="power">
          <b>{label}</b>
          <OperationBars
            label={spelled(operations)}
            operations={operations}
            length={length}
            classOf={() => 'past'}
          />
          <div aria-hidden="true">
            {operations.map((operation) => (
              <span style={{ width: `${100 / length}%` }}>{letterOf(operation)}</span>
            ))}
          </div>
        </div>
      ))}
      <figcaption>Time runs to the right. D is a doubling, and A an addition.</figcaption>
    </figure>
  );
}

/** The cells of a table that a run reads, without their contents. */
export function CellsRead({ trace, rowsShown = Infinity }: { trace: Trace; rowsShown?: number }) {
  const { rows } = trace.table!.layout;
  const columns = range(1, rows[0]!.columns + 1);
  const reads = trace.steps.flatMap(({ touched }) => touched).filter(({ kind }) => kind === 'cell');
  const isRead = (row: number, column: number): boolean =>
    reads.some(
      (read) =>
        read.kind === 'cell' &&
        read.row === row &&
        column >= read.column &&
        column < read.column + read.count,
    );
  return (
    <Sheet
      caption="● marks an entry that is read."
      corner="column"
      headings={columns}
      rows={rows.map((_, row) => ({
        label: `row ${row}`,
        role: 'stored',
        cells: columns.map((column) => (row < rowsShown && isRead(row, column) ? '●' : undefined)),
      }))}
    />
  );
}
