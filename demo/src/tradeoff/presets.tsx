// Settings that are one click away: the opening one, and those of the papers' figures.
import type { MethodName } from 'splitbase/tables.js';
import type { Fields } from '../common/link.js';
import type { Reader } from '../common/reader.js';
import { Link } from '../common/route.js';
import type { TableGroupName } from './groups.js';

interface Preset {
  id: string;
  label: string;
  group: TableGroupName;
  lookups: 'direct' | 'scanned';
  show: MethodName[];
  note: string;
}

const PRESETS: readonly Preset[] = [
  {
    id: 'families',
    label: 'Three families',
    group: 'p256',
    lookups: 'scanned',
    show: ['signed-radix', 'multi-comb', 'split-cover'],
    note: 'The best radix table, comb and splitting, each in constant time, as a signer needs them.',
  },
  {
    id: 'rnp19-1',
    label: 'RNP19 Figure 1',
    group: 'modp3072-256',
    lookups: 'direct',
    show: ['radix', 'comb', 'split-rns', 'split-prime'],
    note: "The figure's four methods, at the smallest of its three sizes.",
  },
  {
    id: 'rnp19-2',
    label: 'RNP19 Figure 2',
    group: 'modp2048-224',
    lookups: 'direct',
    show: ['radix', 'comb', 'split-rns', 'split-prime'],
    note: 'The figure shows measured times. For yours, press “Measure in this browser” below.',
  },
  {
    id: 'rnp19-3',
    label: 'RNP19 Figure 3',
    group: 'p256',
    lookups: 'direct',
    show: ['radix', 'comb', 'split-prime'],
    note: "The figure's three methods on P-256. It also has P-384 and P-521, which are under Group.",
  },
  {
    id: 'pr16-1',
    label: 'PR16 Figure 1',
    group: 'modp3072-256',
    lookups: 'direct',
    show: ['radix', 'comb', 'split-rns'],
    note: "The figure's three methods, but with a 3072-bit prime in place of its 15360 bits.",
  },
  {
    id: 'left-out',
    label: 'What they leave out',
    group: 'p256',
    lookups: 'direct',
    show: ['signed-radix', 'multi-comb', 'split-prime'],
    note: "RNP19's splitting beside signed radix and the multi-comb, which its figures do not draw.",
  },
];

function fieldsOf({ group, lookups, show }: Preset): Fields {
  return { group, lookups, show: show.join(',') };
}

export const OPENING = fieldsOf(PRESETS[0]!);

export function Presets({ reader }: { reader: Reader }) {
  const open = PRESETS.find((preset) =>
    Object.entries(fieldsOf(preset)).every(([name, text]) => reader.text(name) === text),
  );
  return (
    <div id="presets">
      <ul class="buttons" aria-label="Presets">
        {PRESETS.map((preset) => (
          <li key={preset.id}>
            <Link
              to={{ view: 'tradeoff', fields: fieldsOf(preset) }}
              current={preset === open && 'true'}
              attributes={{ id: `preset-${preset.id}`, class: 'button' }}
            >
              {preset.label}
            </Link>
          </li>
        ))}
      </ul>
      <p class="caption">
        {open?.note ?? 'Your own settings.'}
        {open?.lookups === 'direct' && " The costs are splitbase's estimates, not the paper's."}
      </p>
    </div>
  );
}
