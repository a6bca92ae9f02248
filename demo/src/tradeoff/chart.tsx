// Storage against cost, on the axes of RNP19's figures.
import { axisY, dot, gridY, line, plot, pointer, ruleY, text, tip } from '@observablehq/plot';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { range } from '../common/numbers.js';
import { byteSize, parametersText, significant } from '../common/text.js';
import type { Sample } from './findings.js';
import { MAX_BUDGET, MIN_BUDGET } from './groups.js';
import { MARKS, titleOf } from './marks.js';
import type { Choice, Planned, Series } from './planning.js';

interface Props {
  series: readonly Series[];
  shown: readonly string[];
  budget: number | undefined;
  choice: Choice | undefined;
  /** The table that a preset's conclusion names. */
  star: Sample | undefined;
}

// A line needs only a few of its shapes to be told from the others.
const GLYPHS_PER_LINE = 4;
const AXES = { x: 'cost', y: 'bytes' } as const;

/** The smallest radix tables are so slow that they would squeeze the rest into a corner. */
function costDomain(
  points: readonly Planned[],
  marked: readonly { cost: number }[],
): [number, number] {
  const costs = points.map(({ cost }) => cost);
  const least = Math.min(...costs);
  const smallest = points.reduce((a, b) => (b.bytes < a.bytes ? b : a));
  const most = Math.min(Math.max(...costs), Math.max(1.15 * smallest.cost, 2 * least));
  const kept = marked.map(({ cost }) => cost);
  return [0.93 * Math.min(least, ...kept), 1.05 * Math.max(most, ...kept)];
}

function describe({ method, bytes, cost }: Planned): string {
  return `${titleOf(method.name)}\n${parametersText(method)}\n${byteSize(bytes)}, cost ${significant(cost)}`;
}

function draw({ series, shown, budget, choice, star }: Props, width: number): Element | undefined {
  const visible = series.filter(({ name, points }) => shown.includes(name) && points.length);
  // With no line ticked, the axes stay.
  const everything = (visible.length ? visible : series).flatMap(({ points }) => points);
  if (!everything.length) return undefined;
  const chosen = (choice?.series ?? [])
    .filter(({ name }) => shown.includes(name))
    .flatMap(({ points }) => points);
  const best = choice?.best ? [choice.best] : [];
  const stars = star ? [star] : [];
  const [least, most] = costDomain(everything, [...best, ...stars]);
  const sizes = [...everything.map(({ bytes }) => bytes), ...(budget ? [budget] : [])];
  const [bottom, top] = [Math.min(MIN_BUDGET, ...sizes) / 1.3, 1.6 * Math.max(...sizes)];
  const sizeTicks = range(6, Math.log2(MAX_BUDGET) / 2 + 1)
    .map((i) => 4 ** i)
    .filter((bytes) => bytes < top);

  const chart = plot({
    width,
    height: 380,
    marginLeft: 64,
    marginTop: 30,
    marginBottom: 44,
    style: { fontSize: '12px', fontFamily: 'inherit' },
    x: {
      type: 'log',
      domain: [least, most],
      label: 'Cost (left is faster)',
      labelAnchor: 'center',
      labelArrow: false,
      ticks: range(0, Math.floor(width / 95)).map((i, _, all) =>
        Number((least * (most / least) ** ((i + 0.5) / all.length)).toPrecision(2)),
      ),
      tickFormat: significant,
      grid: true,
    },
    y: { type: 'log', domain: [bottom, top] },
    marks: [
      gridY(sizeTicks),
      axisY(sizeTicks, { label: 'Storage', text: byteSize }),
      budget ? ruleY([budget], { stroke: 'var(--stored)', strokeWidth: 2 }) : null,
      budget
        ? text([budget], {
            y: (bytes: number) => bytes,
            text: (bytes: number) => `budget: ${byteSize(bytes)}`,
            frameAnchor: 'right',
            dy: -9,
            fill: 'var(--stored)',
            fontWeight: 600,
          })
        : null,
      dot(best, {
        ...AXES,
        r: 14,
        clip: true,
        fill: 'var(--now)',
        stroke: 'var(--now-edge)',
        strokeWidth: 2,
        className: 'planned',
      }),
      ...visible.flatMap(({ name, points }) => {
        const { colour, glyph, dashes } = MARKS[name];
        const marked = points.filter(
          (_, i) => i % Math.ceil(points.length / GLYPHS_PER_LINE) === 0,
        );
        return [
          line(points, {
            ...AXES,
            stroke: colour,
            strokeDasharray: dashes,
            clip: true,
            className: `series-${name}`,
          }),
          text(marked, {
            ...AXES,
            text: () => glyph,
            fill: colour,
            fontSize: 13,
            clip: true,
            className: 'glyphs',
          }),
        ];
      }),
      dot(chosen, { ...AXES, r: 8, stroke: 'var(--now-edge)', strokeWidth: 1.5, clip: true }),
      // A choice that is on no line would otherwise be an empty disc.
      text(
        best.filter(({ method }) => !shown.includes(method.name)),
        {
          ...AXES,
          text: ({ method }: Planned) => `${MARKS[method.name].glyph}\n\n${titleOf(method.name)}`,
          lineAnchor: 'top',
          dy: -5,
          className: 'off-line',
        },
      ),
      text(stars, {
        ...AXES,
        text: () => '★',
        fill: 'var(--splitting)',
        stroke: 'var(--panel)',
        fontSize: 26,
        className: 'star',
      }),
      tip(
        [...visible.flatMap(({ points }) => points), ...chosen].filter(({ cost }) => cost <= most),
        pointer({ ...AXES, title: describe, fill: 'var(--panel)' }),
      ),
    ],
  });
  // The table beside the chart is its accessible form, and Plot's labels on groups are not valid ARIA.
  for (const group of chart.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label');
  chart.setAttribute('role', 'img');
  chart.setAttribute('aria-label', 'Storage against cost for each fixed-base method');
  return chart;
}

export function Chart(props: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) =>
      setWidth(Math.floor(entry!.contentRect.width)),
    );
    observer.observe(box.current!);
    return () => observer.disconnect();
  }, []);
  const { series, shown, budget, choice, star } = props;
  useLayoutEffect(() => {
    const chart = width ? draw(props, width) : undefined;
    box.current!.replaceChildren(...(chart ? [chart] : []));
  }, [series, shown.join(), budget, choice, star, width]);
  return <div ref={box} class="chart" />;
}
