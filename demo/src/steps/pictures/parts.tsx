// Shapes that several pictures share. Each draws only a window, however long the trace is.
import type { ComponentChildren } from 'preact';
import { range } from '../../common/numbers.js';
import { Scroller } from '../../ui/parts.js';
import type { Role } from '../narration/voice.js';

/** The page of `size` indices, out of `count`, that holds `focus`. */
export function pageAround(focus: number, count: number, size: number): number[] {
  const first = Math.max(0, Math.min(Math.floor(focus / size) * size, count - size));
  return range(first, Math.min(count, first + size));
}

export function classes(names: Readonly<Record<string, unknown>>): string {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(' ');
}

export function PageNote({
  noun,
  page,
  count,
}: {
  noun: string;
  page: readonly number[];
  count: number;
}) {
  if (page.length === count) return null;
  return (
    <p class="caption">
      Showing {page.length} of {count} {noun}; the window follows the step.
    </p>
  );
}

export interface StripRow {
  label: string;
  role?: Role;
  /** The cells that are known so far, by column. */
  cells: ReadonlyMap<number, string>;
}

interface StripProps {
  label: string;
  corner: string;
  count: number;
  rows: readonly StripRow[];
  /** The columns that this step concerns. */
  now?: readonly [first: number, length: number];
  /** The column to keep in the window when the step concerns none. */
  focus?: number;
  heading?: (column: number) => ComponentChildren;
  /** By default column 0 is on the right, as numbers are written. */
  isLeftToRight?: boolean;
}

const STRIP_COLUMNS = 32;

export function Strip({
  label,
  corner,
  count,
  rows,
  now,
  focus = 0,
  heading = String,
  isLeftToRight,
}: StripProps) {
  const page = pageAround(now?.[0] ?? focus, count, STRIP_COLUMNS);
  const columns = isLeftToRight ? page : page.toReversed();
  const isNow = (column: number) => now && column >= now[0] && column < now[0] + now[1];
  return (
    <>
      <Scroller label={label}>
        <table class={classes({ grid: true, dense: count > 8 })}>
          <thead>
            <tr>
              <th scope="col">{corner}</th>
              {columns.map((column) => (
                <th scope="col">{heading(column)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ label: name, role = 'plain', cells }) => (
              <tr key={name} data-row={name}>
                <th scope="row">{name}</th>
                {columns.map((column) => (
                  <td class={classes({ [role]: cells.has(column), now: isNow(column) })}>
                    {cells.get(column)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <PageNote noun="columns" page={page} count={count} />
    </>
  );
}

export interface Box {
  name: string;
  text: string;
  role: Role;
  isNow?: boolean;
  isEmpty?: boolean;
  isDummy?: boolean;
  isScanned?: boolean;
}

export function Boxes({ label, boxes }: { label: string; boxes: readonly Box[] }) {
  return (
    <ul class="boxes" aria-label={label}>
      {boxes.map(({ name, text, role, isNow, isEmpty, isDummy, isScanned }) => (
        <li
          key={name}
          data-box={name}
          class={classes({ [role]: !isEmpty, now: isNow, dummy: isDummy, scanned: isScanned })}
        >
          <small>
            {name}
            {isDummy && ' dummy'}
          </small>
          <b>{text}</b>
        </li>
      ))}
    </ul>
  );
}
