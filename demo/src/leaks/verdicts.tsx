// What each method gives away, one at a time and all together.
import { keysOf } from '../common/reader.js';
import { Verdict } from '../ui/parts.js';
import { keyOf } from './memory.js';
import type { Observed, Sighting } from './observe.js';
import { SUBJECTS } from './subjects.js';

type Pair = { pair: readonly [Sighting, Sighting] };

export function Exposure({ pair }: Pair) {
  const isExposed = pair.some(({ guess, secret }) => guess === secret);
  return (
    <Verdict isGood={!isExposed}>
      {isExposed ? 'Gives the secret away' : 'Keeps the secret'}
    </Verdict>
  );
}

export function Channels({ pair: [a, b] }: Pair) {
  const channels = {
    Operations: a.operations.join() === b.operations.join(),
    'Memory accesses': a.accesses.map(keyOf).join() === b.accesses.map(keyOf).join(),
  };
  return (
    <p class="channels">
      {Object.entries(channels).map(([channel, isSame]) => (
        <Verdict isGood={isSame}>
          {channel} {isSame ? 'are the same' : 'differ'}
        </Verdict>
      ))}
    </p>
  );
}

function showPanel(name: string): void {
  const panel = document.getElementById(`leak-${name}`)!;
  panel.tabIndex = -1;
  panel.focus({ preventScroll: true });
  panel.scrollIntoView();
}

export function Verdicts({ sightings }: Pick<Observed, 'sightings'>) {
  return (
    <ul id="verdicts" aria-label="Verdicts">
      {keysOf(SUBJECTS).map((name) => (
        <li key={name} class="panel">
          <h2>{SUBJECTS[name].title}</h2>
          <Exposure pair={sightings[name]} />
          <Channels pair={sightings[name]} />
          <button
            type="button"
            aria-label={`See why: ${SUBJECTS[name].title}`}
            onClick={() => showPanel(name)}
          >
            See why
          </button>
        </li>
      ))}
    </ul>
  );
}
