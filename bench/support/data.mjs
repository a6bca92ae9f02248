// Reads the saved results in docs/data, and writes tables made from them into other pages.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { ROOT } from '../../scripts/compile.mjs';
import { tableText } from '../../scripts/report.mjs';

export const dataFile = (name) => join(ROOT, `docs/data/${name}.md`);

const cellsOf = (line) =>
  line
    .split('|')
    .slice(1, -1)
    .map((cell) => cell.trim());

/** A row is named by the cells before its first figure. */
function nameOf([first, ...rest]) {
  const figures = rest.findIndex((cell) => /^\d/.test(cell));
  return [first, ...rest.slice(0, Math.max(figures, 0))].filter(Boolean).join(', ');
}

/** Each row of each table in a data file, by heading. An empty first cell continues the row above. */
function rowsIn(name) {
  const tables = readFileSync(dataFile(name), 'utf8').match(/^(\|.*\n)+/gm);
  return tables.flatMap((table) => {
    const [headings, , ...rows] = table.trim().split('\n').map(cellsOf);
    let call;
    return rows.map((cells) => {
      if (cells[0]) call = nameOf(cells);
      return { call, cells: headings.map((heading, i) => ({ heading, text: cells[i] })) };
    });
  });
}

/** Every ratio in a data file. Its peer is the one that the row names, or else its column's heading. */
export function ratiosIn(name) {
  return rowsIn(name).flatMap(({ call, cells }) => {
    const peer = cells.find(({ heading }) => ['Peer', 'Alternative'].includes(heading))?.text;
    return cells
      .filter(({ text }) => /^[\d.]+x\b/.test(text))
      .map(({ heading, text }) => ({
        call,
        peer: peer ?? heading,
        ratio: Number.parseFloat(text),
      }));
  });
}

export const twoDigits = (ratio) => `${ratio.toPrecision(2)}x`;

/** Replaces the page's table that has the same first heading. */
export async function replaceTable(page, headings, rows) {
  const filepath = join(ROOT, page);
  const old = new RegExp(`^\\| ${headings[0]} .*\\n(\\|.*\\n)+`, 'm');
  const text = readFileSync(filepath, 'utf8').replace(old, () => tableText(headings, rows));
  writeFileSync(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }));
}
