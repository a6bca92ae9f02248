// Draws a figure: a title, a legend, and panels in a grid, as one SVG that needs no style sheet.
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';

const [WIDTH, HEIGHT, HEADER_HEIGHT] = [460, 320, 76];
const COLOURS = ['#0b5cad', '#555555', '#e69f00', '#b2182b'];
const SYMBOLS = ['triangle', 'square', 'diamond', 'circle'];

/**
 * `series` names what the marks' `colours` and `symbols` stand for, and `legend` those that occur.
 * A panel is a `title` and Plot's `x`, `y` and `marks`.
 */
export function drawFigure(options) {
  const { title, caption, series, legend = series, panels, columns = panels.length } = options;
  const { colours = COLOURS, symbols = SYMBOLS } = options;
  const plot = (layout) =>
    Plot.plot({
      document: parseHTML('<html></html>').document,
      style: { fontSize: '12px', color: 'black' },
      color: { domain: series, range: colours },
      symbol: { domain: series, range: symbols },
      ...layout,
    }).outerHTML;
  const panelWidth = columns === 1 ? 1.6 * WIDTH : WIDTH;
  const width = columns * panelWidth;
  const height = HEADER_HEIGHT + Math.ceil(panels.length / columns) * HEIGHT;
  const [x, fill, symbol, text] = Array(4).fill(Plot.identity);
  const reach = Math.max(330, 55 * legend.length);
  const header = plot({
    width,
    height: HEADER_HEIGHT,
    x: { domain: legend, axis: null, range: [width / 2 - reach, width / 2 + reach] },
    marks: [
      Plot.text([title], { frameAnchor: 'top', dy: 8, fontSize: 15, fontWeight: 700 }),
      Plot.text([caption], { frameAnchor: 'top', dy: 30 }),
      Plot.dot(legend, { x, fill, symbol, r: 5, dx: -40, dy: 24 }),
      Plot.text(legend, { x, text, dx: -30, dy: 24, textAnchor: 'start' }),
    ],
  });
  const placed = panels.map(({ title: heading, marks, x: across, y: up }, i) => {
    const panel = plot({
      width: panelWidth,
      height: HEIGHT,
      marginTop: 30,
      marginLeft: 72,
      marginBottom: 46,
      grid: true,
      x: { labelAnchor: 'center', labelArrow: false, ...across },
      y: { labelAnchor: 'center', labelArrow: false, ...up },
      marks: [...marks, Plot.text([heading], { frameAnchor: 'top', dy: -20, fontWeight: 700 })],
    });
    const [left, top] = [(i % columns) * panelWidth, Math.floor(i / columns) * HEIGHT];
    return `<g transform="translate(${left} ${HEADER_HEIGHT + top})">${panel}</g>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
<rect width="100%" height="100%" fill="white"/>
${[header, ...placed].join('\n')}
</svg>
`;
}
