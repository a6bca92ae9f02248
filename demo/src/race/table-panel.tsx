import { useState } from 'preact/hooks';
import { useJob } from '../jobs/use-job.js';
import type { Reader } from '../common/reader.js';
import { useRoute } from '../common/route.js';
import { byteSize, counted, grouped, parametersText, significant } from '../common/text.js';
import { titleOf } from '../tradeoff/marks.js';
import { Message, optionsOf, SelectField } from '../ui/fields.js';
import { Notice, Panel, Verdict } from '../ui/parts.js';
import type { Loading } from './large-table.js';
import { DATABASE, type SchemeName } from './schemes.js';
import { explainStorage } from './storage.js';

const SIZES = { 4: 'Up to 4 MiB', 16: 'Up to 16 MiB', 64: 'Up to 64 MiB' };

function deleteDatabase(): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.deleteDatabase(DATABASE);
    request.addEventListener('success', resolve);
    request.addEventListener('error', () => reject(request.error));
  });
}

function Outcome({ loading: { stage, warnings, loaded } }: { loading: Loading }) {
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
        multiplication takes {significant(large.microseconds)} µs, against{' '}
        {significant(usual.microseconds)} µs with the default scanned table of{' '}
        {byteSize(usual.bytes)}.{' '}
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
  const size = reader.choice('size', Object.keys(SIZES));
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
    deleteDatabase().then(
      () => setStatus('The stored tables are deleted.'),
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
          options={optionsOf(SIZES)}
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
          loading && <Outcome loading={loading} />
        )}
        {status && <p id="deletion">{status}</p>}
      </div>
    </Panel>
  );
}
