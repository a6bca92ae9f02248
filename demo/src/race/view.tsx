import { useEffect, useState } from 'preact/hooks';
import { useJob } from '../jobs/use-job.js';
import { keysOf, Reader } from '../common/reader.js';
import { useRoute } from '../common/route.js';
import { grouped, significant } from '../common/text.js';
import { optionsOf, SelectField } from '../ui/fields.js';
import { Heading, Notice, Panel, Verdict } from '../ui/parts.js';
import type { Race, Standing } from './race.js';
import { RUNNERS, SCHEMES, type RunnerName } from './schemes.js';
import { LargeTable } from './table-panel.js';

const DEFAULTS = { scheme: 'p256', size: '16', table: 'off' };

const ARITHMETIC = {
  fused: 'fused arithmetic, which uses the processor’s fused multiply-add through relaxed SIMD',
  portable: 'portable arithmetic, which needs only plain SIMD',
};

function rateOf(standing: Standing | undefined): number {
  return standing?.signatures ? (1000 * standing.signatures) / standing.milliseconds : 0;
}

function Track({
  name,
  standings,
  isOver,
}: {
  name: RunnerName;
  standings: Race['standings'] | undefined;
  isOver: boolean;
}) {
  const { library, call, check } = RUNNERS[name];
  const standing = standings?.[name];
  const [rate, nobleRate] = [rateOf(standing), rateOf(standings?.noble)];
  const fastest = Math.max(1, ...Object.values(standings ?? {}).map(rateOf));
  return (
    <li data-runner={name}>
      <span>
        <b>{library}</b> <small>{call}</small>
      </span>
      {standing?.absence ? (
        <span class="absence">{standing.absence}</span>
      ) : (
        <span class="meter">
          <i style={{ width: `${(100 * rate) / fastest}%` }} />
        </span>
      )}
      <span class="score">
        {standing && rate > 0 && (
          <>
            <span>
              <b class="rate">{grouped(rate)}</b> a second
              {isOver
                ? name !== 'noble' && `, ${significant(rate / nobleRate)} × noble`
                : ' so far'}
            </span>
            <Verdict isGood={!standing.wrong}>
              {standing.checked - standing.wrong} of {standing.checked} samples {check}
            </Verdict>
          </>
        )}
      </span>
    </li>
  );
}

export function RaceView() {
  const { fields, update } = useRoute();
  const reader = new Reader(fields, DEFAULTS);
  const scheme = reader.choice('scheme', keysOf(SCHEMES));
  const [started, setStarted] = useState<{ scheme: Race['scheme']; attempt: number }>();
  useEffect(() => setStarted(undefined), [scheme]);
  const job = useJob('race', started);
  // A stopped race has had too few turns to rank anyone, so it leaves no figures.
  const race =
    job.isCurrent && !job.error && job.output?.scheme === scheme ? job.output : undefined;
  const [wasStopped, setStopped] = useState(false);
  useEffect(() => setStopped(false), [scheme]);
  function toggle(): void {
    setStopped(job.isBusy);
    setStarted(job.isBusy || !scheme ? undefined : { scheme, attempt: performance.now() });
  }

  return (
    <div class="stack">
      <Heading title="Who signs fastest in this browser?">
        Three libraries take short turns in one worker, signing fresh 32-byte messages with a
        throwaway key. splitbase is WebAssembly, noble-curves is JavaScript, and WebCrypto is the
        browser's own native code.
      </Heading>
      <Panel id="race" title="Signatures a second">
        <div class="form row">
          <SelectField
            reader={reader}
            name="scheme"
            label="Scheme"
            options={optionsOf(SCHEMES)}
            onChoose={(chosen) => update({ scheme: chosen, table: undefined })}
          />
          <button type="button" id="start-race" class="primary" disabled={!scheme} onClick={toggle}>
            {job.isBusy ? 'Stop' : 'Start the race'}
          </button>
        </div>
        <progress aria-label="Race run" value={race?.fraction ?? 0} />
        {wasStopped && (
          <Notice>
            Stopped. A part of a race is too noisy to rank anyone, so there is no result.
          </Notice>
        )}
        {job.error && <Notice>The race failed: {job.error}</Notice>}
        <ul class="meters tracks" data-busy={job.isBusy}>
          {keysOf(RUNNERS).map((name) => (
            <Track
              key={name}
              name={name}
              standings={race?.standings}
              isOver={race?.fraction === 1}
            />
          ))}
        </ul>
        {race && <p id="arithmetic">splitbase ran on its {ARITHMETIC[race.arithmetic]}.</p>}
        <p class="unseen" role="status">
          {race?.fraction === 1 && 'The race is over.'}
        </p>
        <p class="caption">
          One signature from each turn is checked, off the clock. The work is not quite equal:
          noble-curves blinds its scalars and splitbase does not, while WebCrypto pays for a promise
          on each call and, for ECDSA, draws random nonces where the others derive them.
        </p>
      </Panel>
      <LargeTable reader={reader} scheme={scheme} />
    </div>
  );
}
