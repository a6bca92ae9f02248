// Memory accesses over time: one lane for each kind of memory, and one row for each address.
import { counted } from '../common/text.js';
import type { TimedAccess } from './observe.js';

type Lane = TimedAccess['kind'];

const LANES: Readonly<Record<Lane, { label: string; role: string }>> = {
  cell: { label: 'table column', role: 'stored' },
  multiple: { label: 'the base', role: 'stored' },
  slot: { label: 'buffer slot', role: 'stored' },
  bucket: { label: 'bucket', role: 'sum' },
  accumulator: { label: 'running sum', role: 'sum' },
};

function spanOf(access: TimedAccess): [first: number, count: number] {
  switch (access.kind) {
    case 'cell':
      // Column 0 is the identity: no entry is read for it, which shows as well.
      return [access.column, access.count];
    case 'bucket':
      return [access.index, access.count];
    case 'slot':
      return [access.index, 1];
    case 'accumulator':
      return [access.low, 1];
    case 'multiple':
      return [0, 1];
  }
}

export const keyOf = (access: TimedAccess): string => JSON.stringify(access);

interface Props {
  accesses: readonly TimedAccess[];
  /** The other secret's, which set the scale and show what differs. */
  others: readonly TimedAccess[];
  length: number;
}

export function MemoryLanes({ accesses, others, length }: Props) {
  const shared = new Set(others.map(keyOf));
  const lanes = Object.entries(LANES).flatMap(([kind, { label, role }]) => {
    const spans = [...accesses, ...others].filter((access) => access.kind === kind).map(spanOf);
    if (!spans.length) return [];
    const rows = Math.max(...spans.map(([first, count]) => first + count));
    const own = accesses.filter((access) => access.kind === kind);
    const pathOf = (isShared: boolean): string =>
      own
        .filter((access) => shared.has(keyOf(access)) === isShared)
        .map((access) => {
          const [first, count] = spanOf(access);
          return `M${access.time} ${first}h.7v${count}h-.7z`;
        })
        .join('');
    return [
      <div class="lane" key={kind}>
        <span>{label}</span>
        <svg
          role="img"
          aria-label={`${counted(own.length, 'access', 'accesses')} by ${label}`}
          viewBox={`0 0 ${length} ${rows}`}
          preserveAspectRatio="none"
          style={{ height: `${Math.min(92, Math.max(12, 5 * rows))}px` }}
        >
          <path class={role} d={pathOf(true)} />
          <path class="differs" d={pathOf(false)} />
        </svg>
      </div>,
    ];
  });
  return <>{lanes}</>;
}
