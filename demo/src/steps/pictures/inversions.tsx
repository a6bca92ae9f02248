// The inversions that multidoubling saves.
import type { Counts } from 'splitbase/lab.js';
import { counted, grouped } from '../../common/text.js';
import { Panel } from '../../ui/parts.js';
import { all, type Moment } from '../model/moment.js';
import { isSymbolic } from '../model/values.js';
import { Strip } from './parts.js';

const MAX_DOTS = 10;

const dots = (count: number): string =>
  count > MAX_DOTS ? `${count} × ●` : '●'.repeat(count) || '–';
const priceOf = ({ M, S, I }: Counts): string =>
  `${grouped(I)} I + ${grouped(M)} M + ${grouped(S)} S`;

export function Inversions({ trace, done, step }: Moment) {
  if (!trace.inversions) return null;
  const { plain, direct, plainCounts, directCounts } = trace.inversions;
  const reached = all(done, 'segment').length;
  const hasBegun = reached > 0 || all(done, 'multiple').length > 0;
  const cellsOf = (counts: number[]) =>
    new Map(counts.slice(0, hasBegun ? reached + 1 : 0).map((count, i) => [i, dots(count)]));
  const isOver = step?.event === 'result';
  const totals = [
    { label: 'One at a time', counts: plainCounts },
    { label: 'Multidoubling', counts: directCounts },
  ];
  return (
    <Panel id="inversions" title="Inversions saved" aside="● is one field inversion">
      <Strip
        label="Inversions in each group of digits"
        corner="group"
        count={direct.length}
        isLeftToRight
        rows={[
          { label: 'one at a time', cells: cellsOf(plain) },
          { label: 'multidoubling', cells: cellsOf(direct) },
        ]}
        now={hasBegun && !isOver ? [reached, 1] : undefined}
        focus={reached}
        heading={(i) => i || 'set-up'}
      />
      {isOver && (
        <>
          <ul class="meters">
            {totals.map(({ label, counts }) => (
              <li key={label}>
                <span>{label}</span>
                <span class="meter">
                  <i style={{ width: `${(100 * counts.I) / Math.max(1, plainCounts.I)}%` }} />
                </span>
                <span>{priceOf(counts)}</span>
              </li>
            ))}
          </ul>
          <p class="caption">
            In all,{' '}
            <b id="inversions-saved">{counted(plainCounts.I - directCounts.I, 'inversion')}</b> (I)
            fewer
            {isSymbolic(trace) && ' on the curve of SS01'}, paid for in multiplications (M) and
            squarings (S). Jacobian coordinates, which invert only once, are cheaper still on a
            full-size scalar.
          </p>
        </>
      )}
    </Panel>
  );
}
