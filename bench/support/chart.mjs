// The trade-off chart: one SVG, with a panel for each group and kind of lookup.
import * as Plot from '@observablehq/plot';
import { drawFigure } from '../../scripts/reproduce/draw.mjs';
import { size } from '../../scripts/report.mjs';

// Greys for radices, blues for combs and reds for splitting.
const STYLES = {
  radix: ['#999999', 'square'],
  'signed-radix': ['#333333', 'square'],
  comb: ['#7fb8e0', 'triangle'],
  'multi-comb': ['#0b5cad', 'triangle'],
  'naf-comb': ['#2a9d8f', 'triangle'],
  'split-rns': ['#e6ab02', 'circle'],
  'split-prime': ['#ee7733', 'circle'],
  'split-cover': ['#b2182b', 'circle'],
};
const SIZES = Array.from({ length: 6 }, (_, i) => 2 ** (14 + 2 * i));

function panel({ name, lookups, points }) {
  const method = (point) => point.method.name;
  const position = { x: 'bytes', y: 'time', clip: true };
  const times = points.map(({ time }) => time);
  const least = Math.min(...times);
  // Scanning a large table is so slow that it would flatten the rest.
  const most = lookups === 'scanned' ? 2.6 * least : Math.max(...times);
  return {
    title: `${name}, ${lookups} lookups`,
    x: {
      type: 'log',
      base: 4,
      domain: [2 ** 12, 1.3 * 2 ** 24],
      ticks: SIZES,
      tickFormat: size,
      label: 'Table size',
    },
    y: { domain: [0.9 * least, 1.05 * most], label: 'µs' },
    marks: [
      Plot.line(points, { ...position, stroke: method, sort: 'bytes' }),
      Plot.dot(points, { ...position, fill: method, symbol: method }),
    ],
  };
}

export function drawTradeoff(panels) {
  return drawFigure({
    title: 'Time against table size',
    caption: 'Each panel is one race, so compare times only within a panel.',
    series: Object.keys(STYLES),
    colours: Object.values(STYLES).map(([colour]) => colour),
    symbols: Object.values(STYLES).map(([, symbol]) => symbol),
    panels: panels.map(panel),
    columns: 2,
  });
}
