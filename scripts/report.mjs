// Benchmarks and scripts print Markdown, in the form that the docs hold.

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
export function printTable(headings, rows) {
  const lines = [headings, ...rows].map((row) =>
    row.map((cell) => (typeof cell === 'number' ? figure(cell) : (cell ?? ''))),
  );
  const widths = headings.map((_, i) => Math.max(3, ...lines.map((line) => line[i]?.length ?? 0)));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  for (const line of lines) {
    console.log(`| ${widths.map((width, i) => (line[i] ?? '').padEnd(width)).join(' | ')} |`);
  }
  console.log();
}
