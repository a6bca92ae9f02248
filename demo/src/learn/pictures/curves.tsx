// A curve over the real numbers, and one modulo a prime, each with lines and named points.
import { range } from '../../common/numbers.js';
import { mod, type Spot } from '../model/arithmetic.js';
import { t } from '../model/lesson.js';
import type { Toy } from '../model/material.js';

const [WIDTH, HEIGHT] = [340, 330];

export interface Mark {
  at: Spot;
  label: string;
  role?: 'stored' | 'sum' | 'plain';
  /** Where the label would otherwise lie on the curve or a line. */
  side?: 'above' | 'below' | 'left' | 'right';
}

interface Drawing {
  marks: Mark[];
  line?: { through: Spot; slope: number };
  /** A dashed line joins these. */
  mirror?: [Spot, Spot];
}

type Scale = (spot: Spot) => Spot;

const LABEL_PLACES = {
  above: { dx: 0, dy: -11, 'text-anchor': 'middle' },
  below: { dx: 0, dy: 21, 'text-anchor': 'middle' },
  left: { dx: -9, dy: -7, 'text-anchor': 'end' },
  right: { dx: 9, dy: 12, 'text-anchor': 'start' },
} as const;

function pathOf(scale: Scale, spots: Spot[]): string {
  const corners = spots.map(scale).map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`);
  return `M${corners.join('L')}`;
}

function Marks({ scale, marks, mirror }: Drawing & { scale: Scale }) {
  return (
    <>
      {mirror && <path class="mirror" d={pathOf(scale, mirror)} />}
      {marks.map(({ at, label, role = 'stored', side = 'above' }) => {
        const { x, y } = scale(at);
        return (
          <g class={role}>
            <circle cx={x} cy={y} r="5" />
            <text x={x} y={y} {...LABEL_PLACES[side]}>
              {label}
            </text>
          </g>
        );
      })}
    </>
  );
}

const described = (marks: Mark[]): string => marks.map(({ label }) => label).join('; ');

/** y² = x³ + b */
export function RealCurve({ b, ...drawing }: Drawing & { b: number }) {
  const [left, right, top] = [-7.6, 5.4, 12];
  const scale: Scale = ({ x, y }) => ({
    x: ((x - left) / (right - left)) * WIDTH,
    y: ((top - y) / (2 * top)) * HEIGHT,
  });
  const outline = range(-240, 241).map((i) => {
    const y = (i * top) / 240;
    return { x: Math.cbrt(y * y - b), y };
  });
  const { line, marks } = drawing;
  const origin = scale({ x: 0, y: 0 });
  const ends =
    line &&
    [left, right].map((x) => ({ x, y: line.through.y + line.slope * (x - line.through.x) }));
  return (
    <svg
      class="plane"
      role="img"
      aria-label={`A smooth curve. ${described(marks)}`}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
    >
      <path class="axis" d={`M0 ${origin.y}H${WIDTH}M${origin.x} 0V${HEIGHT}`} />
      {[-6, -4, -2, 2, 4].map((x) => (
        <text class="tick" x={scale({ x, y: 0 }).x} y={origin.y + 14} text-anchor="middle">
          {t`${x}`}
        </text>
      ))}
      <text class="tick" x={WIDTH - 10} y={origin.y - 6}>
        x
      </text>
      <text class="tick" x={origin.x + 6} y="12">
        y
      </text>
      <path class="outline" d={pathOf(scale, outline)} />
      {ends && <path class="line" d={pathOf(scale, ends)} />}
      <Marks scale={scale} {...drawing} />
    </svg>
  );
}

/** The pieces of a rising line, which leaves the grid at the top and comes back at the bottom. */
function wrapped({ through, slope }: NonNullable<Drawing['line']>, p: number): Spot[][] {
  const [low, high] = [-0.5, p - 0.5];
  return range(-slope - 1, slope + 2).flatMap((turns) => {
    const xAt = (y: number): number => through.x + (y + turns * p - through.y) / slope;
    const ends = [Math.max(low, xAt(low)), Math.min(high, xAt(high))] as const;
    const piece = ends.map((x) => ({ x, y: through.y + slope * (x - through.x) - turns * p }));
    return ends[0] < ends[1] ? [piece] : [];
  });
}

export function GridCurve({ toy: { p, multiples }, ...drawing }: Drawing & { toy: Toy }) {
  const scale: Scale = ({ x, y }) => ({
    x: 40 + (x * (WIDTH - 62)) / (p - 1),
    y: HEIGHT - 34 - (y * (HEIGHT - 60)) / (p - 1),
  });
  const rules = range(0, p).flatMap((i) => [
    pathOf(scale, [
      { x: i, y: 0 },
      { x: i, y: p - 1 },
    ]),
    pathOf(scale, [
      { x: 0, y: i },
      { x: p - 1, y: i },
    ]),
  ]);
  const { line, marks } = drawing;
  // Between whole numbers the line means nothing, though it seems to graze other dots there.
  const stops = line
    ? range(0, p).map((x) => ({ x, y: mod(line.through.y + line.slope * (x - line.through.x), p) }))
    : [];
  const spoken = marks.map(({ label, at }) => (label.includes('(') ? label : t`${label} at ${at}`));
  return (
    <svg
      class="plane"
      role="img"
      aria-label={`The curve's ${multiples.length} points on a grid. ${spoken.join('; ')}`}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
    >
      <path class="rules" d={rules.join('')} />
      {range(0, p).map((i) => {
        const { x, y } = scale({ x: i, y: i });
        return (
          <g class="tick">
            <text x={x} y={HEIGHT - 15} text-anchor="middle">
              {i}
            </text>
            <text x="23" y={y + 4} text-anchor="end">
              {i}
            </text>
          </g>
        );
      })}
      <text class="tick" x={WIDTH - 22} y={HEIGHT - 1} text-anchor="middle">
        x
      </text>
      <text class="tick" x="16" y="11">
        y
      </text>
      {line && (
        <path
          class="line"
          d={wrapped(line, p)
            .map((piece) => pathOf(scale, piece))
            .join('')}
        />
      )}
      {stops.map(scale).map(({ x, y }) => (
        <circle class="stop" cx={x} cy={y} r="2.5" />
      ))}
      {multiples.map(scale).map(({ x, y }) => (
        <circle class="point" cx={x} cy={y} r="3.5" />
      ))}
      <Marks scale={scale} {...drawing} />
    </svg>
  );
}

/** Every point, named as a multiple of P. Those in `chosen` stand out. */
export function MultiplesMap({ toy, chosen = [] }: { toy: Toy; chosen?: number[] }) {
  const marks = toy.multiples.map((at, i): Mark => ({
    at,
    label: i ? `${i + 1}P` : 'P',
    role: chosen.includes(i + 1) ? 'sum' : 'plain',
  }));
  return <GridCurve toy={toy} marks={marks} />;
}
