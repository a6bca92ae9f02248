// The comb's teeth, resting on the scalar.
import { short } from '../../common/text.js';
import { Panel } from '../../ui/parts.js';
import { all, is, type Moment, type StepWith } from '../model/moment.js';
import { classes, pageAround, PageNote, Strip, type StripRow } from './parts.js';

type Teeth = StepWith<'teeth'>['values'];

const CELL_REM = 1.75;
// With more bits than these, on a phone and on any screen, a bit is a bar and has no label.
const [MAX_NARROW_BITS, MAX_LABELLED_BITS] = [26, 44];
// With more than these, only the bits under the teeth have room for their positions.
const MAX_NUMBERED_BITS = 16;
const TEETH_SHOWN = 8;

/** Places are in per cent, so that the text keeps its size at any width. */
function CombOnBits({ digits, now }: { digits: ReadonlyMap<number, number>; now: Teeth }) {
  const count = Math.max(...digits.keys()) + 1;
  const at = (bit: number, offset: number): string =>
    `${(100 * (count - 1 - bit + offset)) / count}%`;
  const isSigned = [...digits.values()].includes(-1);
  const isLabelled = count <= MAX_LABELLED_BITS;
  const ones = [...digits].filter(([, digit]) => digit > 0);
  return (
    <svg
      class={classes({
        comb: true,
        crowded: count > MAX_NARROW_BITS,
        dense: count > MAX_NUMBERED_BITS,
        bare: !isLabelled,
      })}
      role="img"
      aria-label={`Teeth on positions ${now.bits.toReversed().join(', ')}`}
      style={{ maxWidth: `${count * CELL_REM}rem` }}
    >
      <line class="spine" x1={at(now.bits[0]!, 0.5)} x2={at(now.bits.at(-1)!, 0.5)} y1="3" y2="3" />
      {now.bits.map((bit) => (
        <line class="spine" x1={at(bit, 0.5)} x2={at(bit, 0.5)} y1="3" y2="16" />
      ))}
      <svg class="ones" y="20" height="24" viewBox={`0 0 ${count} 1`} preserveAspectRatio="none">
        <path d={ones.map(([bit]) => `M${count - 1 - bit} 0h1v1h-1z`).join('')} />
      </svg>
      {isLabelled &&
        [...digits].map(([bit, digit]) => (
          <g key={bit} class={classes({ now: now.bits.includes(bit) })}>
            <rect x={at(bit, 0.04)} y="20" width={`${92 / count}%`} height="24" rx="3" />
            <text x={at(bit, 0.5)} y="37">
              {isSigned ? (digit > 0 ? '+' : '−') : digit}
            </text>
            <text class="index" x={at(bit, 0.5)} y="58">
              {bit}
            </text>
          </g>
        ))}
    </svg>
  );
}

export function Comb({ trace, done, step }: Moment) {
  const readings = all(trace.steps, 'teeth').map(({ values }) => values);
  const taken = all(done, 'teeth').length;
  const lookups = all(done, 'lookup').length;
  // The lookups follow the readings in order, and a signed comb's correction comes after them.
  const now = readings[Math.min(Math.max(1, lookups || taken), readings.length) - 1]!;
  const digits = new Map(
    readings.flatMap(({ bits, teeth }) => bits.map((bit, t): [number, number] => [bit, teeth[t]!])),
  );
  const ofBlock = readings.filter(({ block }) => block === now.block);
  const teeth = pageAround(0, now.bits.length, TEETH_SHOWN);
  const cellsOf = (items: Teeth[], read: (reading: Teeth) => number) =>
    new Map(items.map((reading) => [reading.position, short(read(reading))]));
  const known = readings.slice(0, taken).filter(({ block }) => block === now.block);
  const rows: StripRow[] = [
    ...teeth.toReversed().map((t): StripRow => ({
      label: `tooth ${t}: bit ${now.bits[t]! - now.position} + j`,
      role: 'digit',
      cells: cellsOf(ofBlock, (reading) => reading.teeth[t]!),
    })),
    { label: 'column', role: 'stored', cells: cellsOf(known, ({ sign, column }) => sign * column) },
  ];
  const isSigned = all(trace.steps, 'parity').length > 0;
  const isActive = step && !is(step, 'parity', 'result') && lookups <= readings.length;
  return (
    <Panel
      id="comb"
      title="The comb's teeth"
      aside={trace.method.name === 'multi-comb' && `comb ${now.block}`}
    >
      <CombOnBits digits={digits} now={now} />
      <Strip
        label="What the teeth read at each position"
        corner="position j"
        count={trace.table!.layout.digits}
        rows={rows}
        now={isActive ? [now.position, 1] : undefined}
        focus={now.position}
      />
      <PageNote noun="teeth" page={teeth} count={now.bits.length} />
      {isSigned && (
        <p class="caption">
          The digits are +1 and −1, so each entry also serves as its own negative.
        </p>
      )}
    </Panel>
  );
}
