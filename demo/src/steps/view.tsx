import { useCallback, useEffect, useMemo } from 'preact/hooks';
import { examples, type Example } from 'splitbase/lab.js';
import { useJob } from '../jobs/use-job.js';
import type { Fields } from '../common/link.js';
import { Reader } from '../common/reader.js';
import { Link, useRoute } from '../common/route.js';
import { Fold, Legend, Notice, Panel, Raised } from '../ui/parts.js';
import { Form } from './form.js';
import { Intro } from './intro.js';
import { momentAt } from './model/moment.js';
import { Cost, FinalResult, Pseudocode, RunningCheck } from './panels.js';
import { Pictures, SidePicture } from './pictures/index.js';
import { Facts, Terms } from './pictures/reference.js';
import { Player, readCursor, revealPlayer, startStepping } from './player.js';
import { Worksheet } from './practice/worksheet.js';
import { blame, fieldsOf, FIRST_VISIT, keepingSettings, readRequest } from './model/request.js';
import { exampleOf, notesOn } from './rows.js';
import { TraceTable } from './trace-table.js';
import type { Trace } from './model/trace.js';

const COLOURS = {
  digit: 'digits of k',
  carry: 'carries',
  stored: 'stored points',
  sum: 'buckets and sums',
  now: 'this step',
};

interface Start {
  id: string;
  title: string;
  /** Such as the papers that it comes from. */
  tags: string[];
  source?: string;
  fields: Fields;
}

// The easiest come first.
const STARTS: readonly Start[] = [
  { id: 'first', title: 'Double-and-add on 45', tags: ['Start'], fields: FIRST_VISIT },
  {
    id: 'toy',
    title: 'The same on a toy curve',
    tags: ['Start'],
    fields: { ...FIRST_VISIT, group: 'weierstrass', coordinates: 'affine' },
  },
  ...examples.map(({ id, title, source, options }) => ({
    id,
    title,
    source,
    tags: source.split('; ').map((part) => part.split(' ')[0]!),
    fields: { ...fieldsOf(options), idle: 'skip' },
  })),
];

function Examples({ open }: { open: Example | undefined }) {
  const { fields: present } = useRoute();
  return (
    <Panel id="examples" title="Examples">
      <ul>
        {STARTS.map(({ id, title, tags, source, fields }) => (
          <li key={id} id={`example-${id}`}>
            <Link
              to={{ view: 'steps', fields: keepingSettings(fields, present) }}
              current={id === open?.id && 'true'}
              onFollow={revealPlayer}
            >
              <small title={source}>{tags.join(', ')}</small> {title}
            </Link>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function Errata({
  trace,
  example,
  goTo,
}: {
  trace: Trace;
  example: Example;
  goTo: (cursor: number) => void;
}) {
  return (
    <Fold id="errata" title="† Where the paper's print differs">
      <ul>
        {example.errata.map(({ text }) => {
          const cursor = 1 + trace.steps.findIndex((step) => notesOn(step, example).includes(text));
          return (
            <li key={text}>
              <Raised>{text}</Raised>
              {cursor > 0 && (
                <button type="button" onClick={() => goTo(cursor)}>
                  Step {cursor}
                </button>
              )}
            </li>
          );
        })}
      </ul>
    </Fold>
  );
}

interface StageProps {
  trace: Trace;
  example: Example | undefined;
  isCurrent: boolean;
}

function Stage({ trace, example, isCurrent }: StageProps) {
  const { fields, update, visit } = useRoute();
  const total = trace.steps.length;
  const reader = new Reader(fields, {});
  const cursor = readCursor(reader, total);
  const moment = momentAt(trace, cursor);
  const goTo = useCallback(
    (target: number) => update({ step: target >= total ? 'end' : String(Math.max(0, target)) }),
    [update, total],
  );
  useEffect(() => {
    if (cursor > 0) revealPlayer();
  }, []);
  const notes = moment.step ? notesOn(moment.step, example) : [];
  return (
    <>
      <Player moment={moment} reader={reader} notes={notes} goTo={goTo} />
      <div class="columns">
        <div class="stack">
          {cursor === 0 && (
            <Panel id="terms" title="Words to know">
              <Terms trace={trace} />
              <Facts trace={trace} />
            </Panel>
          )}
          {cursor === total && <FinalResult {...moment} />}
          <Pictures {...moment} />
        </div>
        <div class="stack side-column">
          <Pseudocode {...moment} />
          <SidePicture {...moment} />
        </div>
      </div>
      <Legend items={COLOURS} />
      <div class="columns">
        <div class="stack">
          {cursor > 0 && (
            <Fold id="terms" title="Words to know">
              <Terms trace={trace} />
              <Facts trace={trace} />
            </Fold>
          )}
          <RunningCheck {...moment} />
          {example && example.errata.length > 0 && fields.practice !== 'on' && (
            <Errata trace={trace} example={example} goTo={goTo} />
          )}
        </div>
        <div class="stack">
          <Cost {...moment} />
          <button
            type="button"
            id="open-sheet"
            onClick={() => visit({ view: 'steps', fields: { ...fields, sheet: '1' } })}
          >
            Make a worksheet for this method
          </button>
        </div>
      </div>
      <TraceTable trace={trace} cursor={cursor} isCurrent={isCurrent} goTo={goTo} />
    </>
  );
}

export function StepsView() {
  const { fields, update } = useRoute();
  const request = readRequest(fields);
  const { output, error, isBusy, isCurrent } = useJob('makeTrace', request.options);
  if (error) blame(request, error);
  const { isValid, errors } = request.reader;
  // While an input is wrong, the last trace is hidden, or it would be taken for that input's.
  const trace = isValid ? output : undefined;
  const example = useMemo(() => trace && exampleOf(trace), [trace]);
  function closeSheet(): void {
    update({ sheet: undefined, problems: undefined, size: undefined });
    requestAnimationFrame(startStepping);
  }

  return (
    <div class="steps" data-busy={isBusy}>
      <h1 class="unseen">Step through a scalar multiplication</h1>
      <button type="button" id="to-player" class="primary" onClick={startStepping}>
        Go to the steps <span aria-hidden="true">↓</span>
      </button>
      <div class="stack sidebar">
        <Form request={request} trace={trace} />
        <Examples open={example} />
        <Intro />
      </div>
      <div class="stack stage">
        {!isValid && (
          <Notice>
            There is nothing to show yet. Correct the marked input, or pick an example.{' '}
            <b>{[...errors.values()][0]}</b>
          </Notice>
        )}
        {isBusy && (
          <p class="working">
            Computing. A very large table takes a while; change any input to stop.
          </p>
        )}
        {trace &&
          (fields.sheet === undefined ? (
            <Stage trace={trace} example={example} isCurrent={isCurrent} />
          ) : (
            <Worksheet onClose={closeSheet} />
          ))}
      </div>
    </div>
  );
}
