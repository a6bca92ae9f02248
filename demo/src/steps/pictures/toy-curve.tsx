// Every point of a small curve, with the step's own points and the working that joins them.
import { useMemo } from 'preact/hooks';
import type { Point } from 'splitbase/lab.js';
import { counted } from '../../common/text.js';
import { Panel } from '../../ui/parts.js';
import { is, type Moment } from '../model/moment.js';
import { chordsOf, type ToyCurve } from '../model/toy.js';
import type { TraceStep } from '../model/trace.js';
import { elementText, valueText } from '../model/values.js';
import { ChordRules, Slopes } from './slopes.js';

// No wider than a phone's panel, so that the labels never shrink.
const [WIDTH, HEIGHT, MARGIN] = [310, 124, 20];

/** None for the identity, and both candidates where the ladder knows only x. */
function pointsAt({ values }: TraceStep, { points }: ToyCurve): Point[] {
  const value = 'value' in values ? values.value : null;
  if (typeof value === 'bigint') return points.filter(({ x }) => x === value);
  return value ? [value] : [];
}

export function CurvePicture({ trace, done, step, curve }: Moment & { curve: ToyCurve }) {
  const { p, base, points, multiples } = curve;
  const across = ({ x }: Point): number => MARGIN + (Number(x) / (p - 1)) * (WIDTH - 2 * MARGIN);
  const down = ({ y }: Point): number =>
    HEIGHT - MARGIN - (Number(y) / (p - 1)) * (HEIGHT - 2 * MARGIN);
  const at = (point: Point): string => `${across(point)} ${down(point)}`;
  const dots = useMemo(() => points.map((point) => `M${at(point)}h0`).join(''), [curve]);
  const latest = done.findLast(({ values }) => 'value' in values);
  const isXOnly = trace.method.name === 'ladder' && curve.group.kind === 'montgomery';
  const chords = step?.working && !isXOnly ? chordsOf(curve, step.working) : [];
  const chord = chords.at(-1);

  let caption = latest ? `The latest point is ${valueText(trace, latest)}.` : '';
  if (isXOnly && is(step, 'rung-add', 'rung-double'))
    caption += ' With x alone, it takes no slope.';
  if (chords.length > 1) caption = `By hand, this takes ${chords.length} slopes, modulo ${p}:`;
  else if (chord?.isTangent) caption = `The tangent at ${elementText(chord.from)}, modulo ${p}:`;
  else if (chord) {
    caption = `The line through ${elementText(chord.from)} and ${elementText(chord.to)}, modulo ${p}:`;
  }
  return (
    <Panel
      id="curve"
      title="The curve"
      aside={`${counted(points.length, 'point')} and O; P has order ${multiples.length}`}
    >
      <div class="beside">
        <svg
          class="curve"
          role="img"
          aria-label={`The points of the curve, with P at ${elementText(base)}`}
          viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        >
          <path
            class="axes"
            d={`M${MARGIN - 6} ${MARGIN - 6}V${HEIGHT - MARGIN + 6}H${WIDTH - MARGIN + 6}`}
          />
          <text x={MARGIN - 3} y={HEIGHT - 2}>
            0
          </text>
          <text x={WIDTH - MARGIN + 6} y={HEIGHT - 2} text-anchor="end">
            x = {p - 1}
          </text>
          <text x="2" y="10">
            y = {p - 1}
          </text>
          <path class="points" d={dots} stroke-width={p > 500 ? 1.5 : 3.5} />
          {chord &&
            [chord.from, chord.to].map((point) => (
              <circle class="operand" cx={across(point)} cy={down(point)} r="5" />
            ))}
          <circle class="base" cx={across(base)} cy={down(base)} r="3.5" />
          <text class="base" x={across(base) + 6} y={down(base) - 4}>
            P
          </text>
          {latest &&
            pointsAt(latest, curve).map((point) => (
              <circle class="now" cx={across(point)} cy={down(point)} r="5" />
            ))}
        </svg>
        <div>
          {caption && <p class="caption">{caption}</p>}
          {chord ? (
            <Slopes trace={trace} chords={chords} />
          ) : (
            !isXOnly && <ChordRules curve={curve.group} />
          )}
        </div>
      </div>
    </Panel>
  );
}
