// Each method's best table within the budget, and its speed in this browser.
import { useEffect, useState } from 'preact/hooks';
import { useJob } from '../jobs/use-job.js';
import {
  byteSize,
  counted,
  grouped,
  parametersText,
  sentenceCase,
  significant,
  sizeNeeded,
} from '../common/text.js';
import { Notice, Panel, Scroller } from '../ui/parts.js';
import { MethodLabel } from './marks.js';
import type { Choice } from './planning.js';
import { comparisonOf, type Timing } from '../common/stopwatch.js';

export function shortRefusal(refusal: string): string {
  const [, minimum] = /is (\d+) bytes/.exec(refusal) ?? [];
  if (minimum) return `Needs at least ${sizeNeeded(Number(minimum))}.`;
  if (refusal.startsWith('its seed rows')) return 'It needs exponents about as wide as the order.';
  return `${sentenceCase(refusal.replace(/(?:, so|;) .*/, ''))}.`;
}

/** `rivals` is left out until every table has been timed. */
function Measured({ timing, rivals }: { timing: Timing; rivals?: Timing[] }) {
  const spread = Math.ceil((50 * (timing.high - timing.low)) / timing.middle);
  return (
    <>
      <b>{significant(Number(timing.middle.toPrecision(2)))} µs</b> ± {spread}%
      {rivals && <span class="standing"> {comparisonOf(timing, rivals)}</span>}
    </>
  );
}

export function Candidates({ choice, isStale }: { choice: Choice; isStale: boolean }) {
  const { setting, series, best } = choice;
  const [asked, setAsked] = useState<{ choice: Choice; attempt: number; isStopped?: boolean }>();
  useEffect(() => setAsked(undefined), [choice]);
  const ranked = series.toSorted((a, b) => (a.points[0]?.cost ?? 1e9) - (b.points[0]?.cost ?? 1e9));
  const tables = ranked.flatMap(({ points }) => points.map(({ method }) => method));
  const attempt = asked?.choice === choice && !isStale ? asked.attempt : undefined;
  const job = useJob(
    'measure',
    attempt !== undefined && !asked?.isStopped ? { setting, tables, attempt } : undefined,
  );
  // A stopped job's output stays, and is still this attempt's.
  const timings = job.output?.attempt === attempt ? (job.output?.timings ?? {}) : {};
  const finished = Object.values(timings);
  const button = (
    <button
      type="button"
      id="measure"
      class="primary"
      disabled={!best || isStale}
      onClick={() =>
        setAsked(
          job.isBusy ? { ...asked!, isStopped: true } : { choice, attempt: performance.now() },
        )
      }
    >
      {job.isBusy ? 'Stop measuring' : 'Measure in this browser'}
    </button>
  );
  return (
    <Panel
      id="candidates"
      title={`Each method's best within ${byteSize(choice.budget)}`}
      aside={button}
    >
      {job.isBusy && (
        <progress aria-label="Tables measured" max={tables.length} value={finished.length} />
      )}
      {job.error && <Notice>Measuring failed: {job.error}</Notice>}
      {asked?.isStopped && (
        <Notice>
          Stopped after {finished.length} of {counted(tables.length, 'table')}.
        </Notice>
      )}
      <Scroller label="Candidates">
        <table class="sheet numbers">
          <thead>
            <tr>
              {['Method', 'Parameters', 'Entries', 'Storage', 'Cost', 'Measured'].map((heading) => (
                <th scope="col">{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {ranked.map(({ name, points: [point], refusal = '' }) => {
              const timing = timings[name];
              return (
                <tr
                  key={name}
                  data-method={name}
                  class={name === best?.method.name ? 'now' : undefined}
                >
                  <th scope="row">
                    <MethodLabel name={name} />
                  </th>
                  {point ? (
                    <>
                      <td class="parameters">{parametersText(point.method)}</td>
                      <td data-label="Entries">{grouped(point.entries)}</td>
                      <td class="stored" data-label="Storage">
                        {byteSize(point.bytes)}
                      </td>
                      <td data-label="Cost">{significant(point.cost)}</td>
                      <td class="measured" data-label="Measured">
                        {timing ? (
                          <Measured
                            timing={timing}
                            rivals={finished.length === tables.length ? finished : undefined}
                          />
                        ) : (
                          '–'
                        )}
                      </td>
                    </>
                  ) : (
                    <td colSpan={5} class="refusal">
                      {shortRefusal(refusal)}
                    </td>
                  )}
                </tr>
              );
            })}
          </tbody>
        </table>
      </Scroller>
      <p class="caption">
        The rows are in order of estimated cost. A measurement builds the table, warms it up, and
        times whole calls on random scalars in many short rounds; ± covers the middle half of those.
        Tables whose rounds overlap the fastest one's, or come within 5%, are too close to call.
      </p>
    </Panel>
  );
}
