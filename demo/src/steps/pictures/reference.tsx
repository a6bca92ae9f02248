// What Step through and a worksheet both give the student to work from.
import { useMemo } from 'preact/hooks';
import { pseudocode } from 'splitbase/lab.js';
import { sentenceCase } from '../../common/text.js';
import { Raised } from '../../ui/parts.js';
import { factsOf } from '../model/facts.js';
import { TERMS, termsOf } from '../model/terms.js';
import type { Trace } from '../model/trace.js';
import { isModp } from '../model/values.js';

export function Code({ trace, now }: { trace: Trace; now?: number }) {
  const lines = useMemo(() => pseudocode(trace.method), [trace]);
  return (
    <ol class="algorithm">
      {lines.map((line, i) => (
        <li
          key={i}
          class={now === i + 1 ? 'now' : undefined}
          aria-current={now === i + 1 ? 'step' : undefined}
          style={{ '--depth': line.search(/\S/) / 2 }}
        >
          <Raised>{line.trim()}</Raised>
        </li>
      ))}
    </ol>
  );
}

export function IdentityNote({ trace }: { trace: Trace }) {
  return (
    <p class="caption">
      {isModp(trace)
        ? 'Modulo p, read P as g, a sum as a product, doubling as squaring, and O as 1.'
        : 'O is the identity: adding it changes nothing.'}
    </p>
  );
}

export function Terms({ trace }: { trace: Trace }) {
  return (
    <dl class="terms">
      {termsOf(trace.method).map((term) => (
        <div key={term}>
          <dt>{sentenceCase(term)}.</dt>{' '}
          <dd>
            <Raised>{TERMS[term]}</Raised>
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Facts({ trace }: { trace: Trace }) {
  return (
    <p class="facts">
      <Raised>{factsOf(trace).join(' ')}</Raised>
    </p>
  );
}
