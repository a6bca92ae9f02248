import { memo } from 'preact/compat';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { range } from '../common/numbers.js';
import { keysOf, Reader } from '../common/reader.js';
import { useRoute } from '../common/route.js';
import { counted } from '../common/text.js';
import { optionsOf, SelectField } from '../ui/fields.js';
import { Panel, Raised, Scroller } from '../ui/parts.js';
import { Tex } from '../ui/tex.js';
import { FORMATS, HEADINGS } from './export.js';
import type { Notation } from './narration/voice.js';
import { exampleOf, rowMaker, type Row } from './rows.js';
import type { Trace } from './model/trace.js';
import { isModp } from './model/values.js';

const NOTATIONS: Record<Notation, string> = { multiples: 'Multiples, kP', powers: 'Powers, gᵏ' };
// Typesetting is the slow part of a step, so a long trace shows only its newest rows, and a jump
// waits to settle.
const [SHORT_TRACE, NEWEST_ROWS] = [100, 14];
const SETTLE_MS = 120;

function download(name: string, type: string, text: string): void {
  const url = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

function useSettled(cursor: number): number {
  const [settled, setSettled] = useState(cursor);
  const isNear = Math.abs(cursor - settled) <= 4;
  useEffect(() => {
    if (isNear) return setSettled(cursor);
    const timer = setTimeout(() => setSettled(cursor), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [cursor, isNear]);
  return isNear ? cursor : settled;
}

interface RowProps {
  rowAt: (index: number) => Row;
  index: number;
  isNow: boolean;
  goTo: (cursor: number) => void;
}

const TableRow = memo(({ rowAt, index, isNow, goTo }: RowProps) => {
  const { number, iteration, line, formula, sum, operations, notes } = rowAt(index);
  return (
    <tr class={`${isNow ? 'now' : ''} ${iteration ? 'opens-turn' : ''}`}>
      <td>
        <button
          type="button"
          tabIndex={-1}
          aria-label={`Go to step ${number}`}
          onClick={() => goTo(number)}
        >
          {number}
        </button>
      </td>
      <td>{iteration}</td>
      <td data-label="line">{line}</td>
      <td>
        <Tex>{formula}</Tex>
        {notes.map((note) => (
          <p class="erratum">
            † <Raised>{note}</Raised>
          </p>
        ))}
      </td>
      <td class="digit" data-label="digits so far">
        {sum}
      </td>
      <td>{operations}</td>
    </tr>
  );
});

export function TraceTable({
  trace,
  cursor,
  isCurrent,
  goTo,
}: {
  trace: Trace;
  cursor: number;
  /** Whether the trace belongs to the present inputs. */
  isCurrent: boolean;
  goTo: RowProps['goTo'];
}) {
  const reader = new Reader(useRoute().fields, {
    notation: isModp(trace) ? 'powers' : 'multiples',
  });
  const notation = reader.choice('notation', keysOf(NOTATIONS)) ?? 'multiples';
  const rowAt = useMemo(() => rowMaker(trace, notation), [trace, notation]);
  const source = useMemo(() => exampleOf(trace)?.source, [trace]);
  const [extra, setExtra] = useState(0);
  useEffect(() => setExtra(0), [trace, cursor]);
  const limit = extra + (trace.steps.length > SHORT_TRACE ? NEWEST_ROWS : SHORT_TRACE);
  const end = Math.min(useSettled(cursor), trace.steps.length);
  const first = Math.max(0, end - limit);

  const tools = (
    <>
      <SelectField
        reader={reader}
        name="notation"
        label="Notation"
        options={optionsOf(NOTATIONS)}
      />
      <div class="buttons" role="group" aria-label="Download the whole trace">
        {FORMATS.map(({ label, extension, type, write }) => (
          <button
            type="button"
            id={`export-${extension}`}
            disabled={!isCurrent}
            onClick={() =>
              download(`${trace.method.name}-trace.${extension}`, type, write(trace, notation))
            }
          >
            <span aria-hidden="true">↓</span> {label}
          </button>
        ))}
      </div>
    </>
  );
  return (
    <Panel id="trace" title="Trace" aside={tools}>
      {source && <p class="caption">Compare with {source}.</p>}
      {first > 0 && (
        <p class="caption">
          {counted(first, 'earlier row')} not shown.{' '}
          <button type="button" onClick={() => setExtra(extra + SHORT_TRACE)}>
            Show more
          </button>
        </p>
      )}
      <Scroller label="Trace table">
        <table class="sheet">
          <thead>
            <tr>
              {HEADINGS.map((heading) => (
                <th scope="col">{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {range(first, end).map((index) => (
              <TableRow
                key={index}
                rowAt={rowAt}
                index={index}
                isNow={index === cursor - 1}
                goTo={goTo}
              />
            ))}
          </tbody>
        </table>
      </Scroller>
      {end === 0 && <p class="caption">Each step adds a row here.</p>}
    </Panel>
  );
}
