// Benchmarks and scripts print Markdown, in the form that the docs hold.

/** A suite's exit status when it fails but its output is whole, and must be saved like any other. */
export const FINISHED_WITH_FINDING = 20;

/** Three significant digits, with no exponent. */
export function figure(value) {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

export function size(bytes) {
  return bytes < 2 ** 20 ? `${figure(bytes / 1024)} KiB` : `${figure(bytes / 2 ** 20)} MiB`;
}

export function methodLabel({ name, ...parameters }) {
  return [name, ...Object.entries(parameters).map(([key, value]) => `${key}=${value}`)].join(' ');
}

/** Numbers among the cells are rounded by `figure`. */
export function tableText(headings, rows) {
  const lines = [headings, ...rows].map((row) =>
    row.map((cell) => (typeof cell === 'number' ? figure(cell) : (cell ?? ''))),
  );
  const widths = headings.map((_, i) => Math.max(3, ...lines.map((line) => line[i]?.length ?? 0)));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  return lines
    .map((line) => `| ${widths.map((width, i) => (line[i] ?? '').padEnd(width)).join(' | ')} |\n`)
    .join('');
}

export const printTable = (headings, rows) => console.log(tableText(headings, rows));
