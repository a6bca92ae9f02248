// From double-and-add to tables to splitting, on one scalar.
import type { RunOptions } from 'splitbase/lab.js';
import { useJob } from '../jobs/use-job.js';
import { Reader } from '../common/reader.js';
import { Link, useRoute } from '../common/route.js';
import { counted } from '../common/text.js';
import { Message } from '../ui/fields.js';
import { Tex } from '../ui/tex.js';
import { revealPlayer } from './player.js';
import { fieldsOf, keepingSettings } from './model/request.js';

const INPUT = { group: { kind: 'integers' }, scalar: 901644n } as const;
const BITS = 256;

interface Idea {
  title: string;
  formula: string;
  text: string;
  method: RunOptions['method'];
}

const IDEAS: readonly Idea[] = [
  {
    title: 'Double and add',
    formula: String.raw`13P = 2\,(2\,(2P + P)) + P`,
    text: 'Read k in binary. Double for every bit, and add P for every 1. It needs no memory, but many operations.',
    method: { name: 'binary' },
  },
  {
    title: 'Store a table',
    formula: String.raw`kP = \textstyle\sum_i T[i][k_i],\allowbreak\quad T[i][a] = aR^iP`,
    text: 'When P never changes, store its multiples. Each digit of k in radix R is then one lookup and one addition.',
    method: { name: 'radix', R: 89 },
  },
  {
    title: 'Split the digits',
    formula: String.raw`k_i \equiv \pm\,\text{bucket}\,/\,\text{column} \pmod R`,
    text: 'Modulo R, every digit is a fraction of two small numbers. Store a column for each denominator only. Add entries with the same numerator in one bucket, and multiply it once at the end.',
    method: { name: 'split-prime', R: 89, c: 8 },
  },
];

// Half of its bits are set, as in a typical secret.
const TYPICAL = BigInt(`0x${'a5'.repeat(BITS / 8)}`);

export function Intro() {
  const { fields, update } = useRoute();
  const reader = new Reader(fields, { intro: 'closed' });
  // A wrong value opens it, so that its message shows.
  const isOpen = reader.text('intro') !== 'closed';
  if (isOpen && reader.text('intro') !== 'open') {
    reader.refuse('intro', 'The link says neither open nor closed for this introduction.');
  }
  const approaches = IDEAS.map(({ method }) => ({ ...INPUT, scalar: TYPICAL, method }));
  const { output: costs, isBusy } = useJob('compareApproaches', isOpen ? approaches : undefined);
  return (
    <details
      id="intro"
      class="panel"
      open={isOpen}
      data-busy={isBusy}
      onToggle={({ currentTarget: { open } }) => {
        if (open !== isOpen) update({ intro: open ? 'open' : 'closed' });
      }}
    >
      <summary>The idea in three steps</summary>
      <Message reader={reader} name="intro" />
      <p>
        A signature's main cost is <Tex>kP</Tex>: the sum of <Tex>k</Tex> copies of a point{' '}
        <Tex>P</Tex>, for a huge secret <Tex>k</Tex>. Modulo a prime it is <Tex>g^k</Tex> instead,
        and doubling becomes squaring. <Link to={{ view: 'learn', fields: {} }}>Learn</Link> takes
        it slowly.
      </p>
      <ol>
        {IDEAS.map(({ title, formula, text, method }, i) => (
          <li key={title}>
            <Link
              to={{
                view: 'steps',
                fields: keepingSettings(fieldsOf({ ...INPUT, method }), fields),
              }}
              onFollow={revealPlayer}
            >
              {title}
            </Link>
            <Tex>{formula}</Tex>
            <p>{text}</p>
            <p class="price">
              At {BITS} bits:{' '}
              {costs?.[i] && (
                <>
                  <b>{counted(costs[i].operations, 'operation')}</b>,{' '}
                  <b class="stored">{counted(costs[i].entries, 'point')} stored</b>
                </>
              )}
            </p>
          </li>
        ))}
      </ol>
    </details>
  );
}
