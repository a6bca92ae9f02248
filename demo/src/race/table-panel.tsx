import { useState } from 'preact/hooks';
import { useJob } from '../jobs/use-job.js';
import type { Reader } from '../common/reader.js';
import { useRoute } from '../common/route.js';
import { comparisonOf } from '../common/stopwatch.js';
import { byteSize, counted, grouped, parametersText, significant } from '../common/text.js';
import { titleOf } from '../tradeoff/marks.js';
import { Message, SelectField } from '../ui/fields.js';
import { Notice, Panel, Verdict } from '../ui/parts.js';
import type { Loading, Timed } from './large-table.js';
import { SIZES, type SchemeName } from './schemes.js';
import { deleteStoredTables, explainStorage } from './storage.js';

const SIZE_OPTIONS = SIZES.map((size) => ({ value: String(size), label: `Up to ${size} MiB` }));
const WAITING = 'Another tab is using the stored tables. They will be deleted once you close it.';

function verdictOf({ timing: large }: Timed, { timing: usual }: Timed): string {
  const [ofLarge, ofUsual] = [large, usual].map((timing) => comparisonOf(timing, [large, usual]));
  if (ofLarge === 'fastest') return `The default takes ${ofUsual}.`;
  return ofUsual === 'fastest' ? `The large table takes ${ofLarge}.` : `That is ${ofLarge}.`;
}

function Loaded({ loading: { stage, warnings, loaded } }: { loading: Loading }) {
  if (!loaded) return <p>{stage === 'read' ? 'Looking in IndexedDB…' : 'Building…'}</p>;
  const { method, entries, milliseconds, large, usual, checked, wrong } = loaded;
  return (
    <>
      <p id="table-source">
        <b>
          {stage === 'read' ? 'Read from IndexedDB' : 'Built'} in {grouped(milliseconds)} ms.
        </b>{' '}
        {stage === 'build' &&
          (warnings.length
            ? 'It works, but a reload may build it again.'
            : 'It is now in IndexedDB: reload the page to see it come back.')}
      </p>
      {[...new Set(warnings)].map((warning) => (
        <Notice>{warning}</Notice>
      ))}
      <p>
        {titleOf(method.name)} with {parametersText(method)}:{' '}
        <b class="stored">{byteSize(large.bytes)}</b> in {counted(entries, 'entry', 'entries')}. One
        multiplication takes {significant(large.timing.middle)} µs, against{' '}
        {significant(usual.timing.middle)} µs with the default scanned table of{' '}
        {byteSize(usual.bytes)}. {verdictOf(large, usual)}{' '}
        <Verdict isGood={!wrong}>
          {checked - wrong} of {checked} points equal noble's
        </Verdict>
      </p>
    </>
  );
}

interface Props {
  reader: Reader;
  scheme: SchemeName | undefined;
}

export function LargeTable({ reader, scheme }: Props) {
  const { update } = useRoute();
  const size = reader.choice('size', SIZES.map(String));
  // The link remembers that the table was loaded, so a reload fetches it again.
  const isWanted = reader.choice('table', ['off', 'on']) === 'on';
  const [attempt, setAttempt] = useState(0);
  const [status, setStatus] = useState('');
  const job = useJob(
    'loadLargeTable',
    isWanted && scheme && size ? { scheme, maxBytes: Number(size) * 2 ** 20, attempt } : undefined,
  );
  const loading = job.isCurrent ? job.output : undefined;

  function load(): void {
    setStatus('');
    setAttempt(attempt + 1);
    update({ table: 'on' });
  }
  function stop(): void {
    update({ table: undefined });
    setStatus('Stopped.');
  }
  function forget(): void {
    update({ table: undefined });
    // A second request queues behind a blocked one, and hears nothing until that goes through.
    if (status !== WAITING) setStatus('Deleting…');
    deleteStoredTables(() => setStatus(WAITING)).then(
      () => setStatus('Done: no tables are stored now.'),
      (error: unknown) => setStatus(`They could not be deleted. ${explainStorage(error)}`),
    );
  }

  return (
    <Panel id="large-table" title="A large table, built once">
      <p>
        A table of many megabytes takes a moment to build, so <code>loadTable</code> keeps it in the
        browser. Its lookups are direct, which suits public scalars; the signers above refuse such a
        table.
      </p>
      <div class="form row">
        <SelectField
          reader={reader}
          name="size"
          label="Size"
          options={SIZE_OPTIONS}
          onChoose={(chosen) => update({ size: chosen, table: undefined })}
        />
        <button
          type="button"
          id="load-table"
          class="primary"
          disabled={!scheme || !size}
          onClick={job.isBusy ? stop : load}
        >
          {job.isBusy ? 'Stop' : 'Load the table'}
        </button>
        <button type="button" id="forget-table" onClick={forget}>
          Delete stored tables
        </button>
      </div>
      <Message reader={reader} name="table" />
      <progress aria-label="Table loaded" value={loading?.fraction ?? 0} />
      <div aria-live="polite" data-busy={job.isBusy}>
        {job.error ? (
          <Notice>Loading failed: {job.error}</Notice>
        ) : (
          loading && <Loaded loading={loading} />
        )}
        {status && <p id="deletion">{status}</p>}
      </div>
    </Panel>
  );
}
