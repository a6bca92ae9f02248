// Settings that are one click away: the opening one, and those of the papers' figures.
import type { MethodName } from 'splitbase/tables.js';
import timings from '../../../docs/tradeoff.csv';
import type { Fields } from '../common/link.js';
import type { Reader } from '../common/reader.js';
import { Link } from '../common/route.js';
import { findingOf, readTimings, type Finding } from './findings.js';
import type { TableGroupName } from './groups.js';

const TIMED = { 'P-256': 'on P-256', '3072/256': 'with a 3072-bit p and 256-bit exponents' };

export interface Preset {
  id: string;
  label: string;
  group: TableGroupName;
  lookups: 'direct' | 'scanned';
  show: MethodName[];
  /** The nearest group that the benchmark times, by its name in docs/tradeoff.csv. */
  timed: keyof typeof TIMED;
  /** What the paper concludes, or what the preset is for. */
  claim: [lead: string, text: string];
}

const PRESETS: readonly Preset[] = [
  {
    id: 'families',
    label: 'Three families',
    group: 'p256',
    lookups: 'scanned',
    show: ['signed-radix', 'multi-comb', 'split-cover'],
    timed: 'P-256',
    claim: [
      'The question',
      'Which of the best radix table, comb and splitting suits a signer, who needs constant time?',
    ],
  },
  {
    id: 'rnp19-1',
    label: 'RNP19 Figure 1',
    group: 'modp3072-256',
    lookups: 'direct',
    show: ['radix', 'comb', 'split-rns', 'split-prime'],
    timed: '3072/256',
    claim: [
      'The paper found',
      'Counting operations, the comb is best with little memory, splitting with more, and the plain radix with the most. Splitting with R prime is a little behind R = m0 m1. This is the smallest of the figure’s three sizes.',
    ],
  },
  {
    id: 'rnp19-2',
    label: 'RNP19 Figure 2',
    group: 'modp2048-224',
    lookups: 'direct',
    show: ['radix', 'comb', 'split-rns', 'split-prime'],
    timed: '3072/256',
    claim: [
      'The paper found',
      'Its timings confirm the counts of Figure 1, and splitting gains most at the largest sizes. This is the smallest of its four. To time it here, press “Measure in this browser” below.',
    ],
  },
  {
    id: 'rnp19-3',
    label: 'RNP19 Figure 3',
    group: 'p256',
    lookups: 'direct',
    show: ['radix', 'comb', 'split-prime'],
    timed: 'P-256',
    claim: [
      'The paper found',
      'On curves the comb is best with little memory, and splitting with R prime is best above that. The figure also has P-384 and P-521, which are under Group.',
    ],
  },
  {
    id: 'pr16-1',
    label: 'PR16 Figure 1',
    group: 'modp3072-256',
    lookups: 'direct',
    show: ['radix', 'comb', 'split-rns'],
    timed: '3072/256',
    claim: [
      'The paper found',
      'The comb is best with little memory, splitting with more, and the plain radix with the most. Its prime has 15,360 bits, and it says that splitting gains less at smaller sizes, such as this.',
    ],
  },
  {
    id: 'left-out',
    label: 'What they leave out',
    group: 'p256',
    lookups: 'direct',
    show: ['signed-radix', 'multi-comb', 'split-prime'],
    timed: 'P-256',
    claim: [
      'The question',
      'Does RNP19’s splitting still win against signed radix and the multi-comb, which its figures do not draw?',
    ],
  },
];

function settingsOf({ group, lookups, show }: Preset): Fields {
  return { group, lookups, show: show.join(',') };
}

export const OPENING = settingsOf(PRESETS[0]!);

export function presetOf(reader: Reader): Preset | undefined {
  return PRESETS.find((preset) =>
    Object.entries(settingsOf(preset)).every(([name, text]) => reader.text(name) === text),
  );
}

/** `estimated` is left out until the planner has drawn every line. */
function Conclusions({ preset, estimated }: { preset: Preset; estimated?: Finding }) {
  const { timed, lookups, show, claim } = preset;
  const samples = readTimings(timings, timed, lookups).filter(({ name }) => show.includes(name));
  const rows = [
    claim,
    ['The chart shows', estimated ? `${estimated.text} The star marks that table.` : '…'],
    [`We measured, ${TIMED[timed]}`, findingOf(samples)?.text],
  ];
  return (
    <dl id="conclusions">
      {rows.map(([lead, text]) => (
        <div>
          <dt>{lead}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Presets({ open, estimated }: { open?: Preset; estimated?: Finding }) {
  return (
    <div id="presets">
      <ul class="buttons" aria-label="Presets">
        {PRESETS.map((preset) => (
          <li key={preset.id}>
            <Link
              to={{ view: 'tradeoff', fields: settingsOf(preset) }}
              current={preset === open && 'true'}
              attributes={{ id: `preset-${preset.id}`, class: 'button' }}
            >
              {preset.label}
            </Link>
          </li>
        ))}
      </ul>
      {open ? (
        <Conclusions preset={open} estimated={estimated} />
      ) : (
        <p class="caption">Your own settings.</p>
      )}
    </div>
  );
}
