// Right-to-left methods: the digits or two half-exponents, their accumulators, and the buffer.
import { power, short } from '../../common/text.js';
import { Panel, Scroller } from '../../ui/parts.js';
import { all, is, last, type Moment, type StepWith } from '../model/moment.js';
import type { TraceStep } from '../model/trace.js';
import { briefText } from '../model/values.js';
import { accumulatorName } from '../model/working.js';
import { stripRow } from './digits.js';
import { Boxes, classes, pageAround, PageNote, Strip, type Box } from './parts.js';
import { register } from './register.js';

const SLOTS_SHOWN = 6;

const isHalved = ({ trace }: Moment): boolean => trace.method.name === 'half-exponent';

export function Columns(moment: Moment) {
  const { trace, done, step } = moment;
  const columns = all(trace.steps, 'column').map(({ values }) => values);
  const reached = last(done, 'power-double')?.values.position ?? 0;
  const isInLoop =
    step?.phase === 'accumulation' && !('cause' in step.values && step.values.cause === 'drain');
  const inLoop = isInLoop ? columns.findLast(({ position }) => position <= reached) : undefined;
  const inHand = is(step, 'column') ? step.values : inLoop;
  const low = stripRow(
    moment,
    isHalved(moment) ? 'low half' : 'digit',
    'digit',
    'column',
    (values) => values.low,
  );
  const high = stripRow(moment, 'high half', 'digit', 'column', (values) => values.high);
  return (
    <Panel
      id="digits"
      title={isHalved(moment) ? 'The two half-exponents' : 'Digits'}
      aside={
        isHalved(moment)
          ? `k = high·${power(2, columns[0]?.split ?? 0)} + low`
          : 'lowest on the right'
      }
    >
      <Strip
        label="Digits"
        corner="position"
        count={columns.length}
        rows={isHalved(moment) ? [high, low] : [low]}
        now={inHand && [inHand.i, 1]}
        heading={(i) => columns[i]!.position}
      />
    </Panel>
  );
}

function accumulatorsOf(step: TraceStep): { high: number; low: number }[] {
  return step.touched.filter((access) => access.kind === 'accumulator');
}

export function Accumulators(moment: Moment) {
  const { trace, done, step } = moment;
  const used = trace.steps.flatMap(accumulatorsOf);
  const valuesOf = (half: 'high' | 'low'): number[] =>
    [...new Set(used.map((access) => access[half]))].toSorted((a, b) => a - b);
  const writes = all(done, 'accumulate', 'pop', 'dummy-pop');
  const writers = new Map(
    writes.flatMap((write) =>
      accumulatorsOf(write).map(({ high, low }) => [`${high},${low}`, write]),
    ),
  );
  const [touched] = step ? accumulatorsOf(step) : [];
  const boxOf = (high: number, low: number): Box => ({
    ...register(
      moment,
      accumulatorName(trace.method, high, low),
      'sum',
      writers.get(`${high},${low}`),
    ),
    isNow: touched?.high === high && touched.low === low,
    isDummy: !high && !low,
  });
  const base = register(moment, 'S', 'stored', last(done, 'power-double'), 1);

  if (!isHalved(moment)) {
    return (
      <Panel id="accumulators" title="Accumulators">
        <Boxes
          label="Accumulators"
          boxes={[base, ...valuesOf('low').map((low) => boxOf(0, low))]}
        />
      </Panel>
    );
  }
  const weighed = (half: string) => all(done, 'weigh').find(({ values }) => values.half === half);
  const gathers = all(done, 'gather');
  // The sums that hold something, and the one in hand.
  const sums = new Map(
    gathers
      .filter(({ values }) => values.half === gathers.at(-1)!.values.half)
      .filter((gather) => gather.exponent || gather === step)
      .map((gather) => [gather.values.digit, gather]),
  );
  const registers = [
    ...(gathers.length ? [] : [base]),
    ...[...sums].map(([digit, writer]) => register(moment, `G[${short(digit)}]`, 'sum', writer)),
    register(moment, 'L', 'sum', weighed('low')),
    register(moment, 'H', 'sum', last(done, 'high-double') ?? weighed('high')),
    register(moment, 'L + H', 'sum', last(done, 'join')),
  ];
  const lows = valuesOf('low');
  return (
    <Panel id="accumulators" title="Accumulators" aside="R[high, low], one for each pair of digits">
      <Scroller label="Accumulators">
        <table class="grid">
          <thead>
            <tr>
              <th scope="col">low digit</th>
              {lows.map((low) => (
                <th scope="col">{short(low)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {valuesOf('high').map((high) => (
              <tr key={high}>
                <th scope="row">high {short(high)}</th>
                {lows.map((low) => {
                  const { name, text, isEmpty, isNow, isDummy } = boxOf(high, low);
                  return (
                    <td
                      data-box={name}
                      class={classes({ sum: !isEmpty, now: isNow, dummy: isDummy })}
                    >
                      {isDummy && isEmpty ? 'dummy' : text}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <Boxes label="Other values" boxes={registers} />
    </Panel>
  );
}

export function Buffer({ trace, done, step }: Moment) {
  const { method } = trace;
  const isBuffered = method.name === 'sabm' || (method.name === 'half-exponent' && method.buffered);
  if (!isBuffered || !method.slots) return null;
  const moves = all(done, 'push', 'pop');
  const waiting = new Map<number, StepWith<'push'>>();
  for (const move of moves) {
    if (move.event === 'push') waiting.set(move.values.slot, move);
    else waiting.delete(move.values.slot);
  }
  const page = pageAround(moves.at(-1)?.values.slot ?? 0, method.slots, SLOTS_SHOWN);
  const boxes = page.map((slot): Box => {
    const push = waiting.get(slot);
    return {
      name: push
        ? `${slot} → ${accumulatorName(method, push.values.high, push.values.low)}`
        : String(slot),
      role: 'stored',
      text: push ? briefText(trace, push, 7) : '·',
      isEmpty: !push,
      isNow: is(step, 'push', 'pop') && step.values.slot === slot,
    };
  });
  return (
    <Panel id="buffer" title="Buffer" aside={`${waiting.size} of ${method.slots} slots in use`}>
      <Boxes label="Slots" boxes={boxes} />
      <PageNote noun="slots" page={page} count={method.slots} />
    </Panel>
  );
}
