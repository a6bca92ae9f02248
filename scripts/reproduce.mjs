// Prints the papers' tables with our values beside theirs, and draws their figures as SVG.
// docs/papers.md explains the differences.
//
//   node scripts/reproduce.mjs [rnp19] [pr16] [ss01] [mh11] [ct13] [--out build/figures]
//
// It fails if a value that should reproduce does not.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { printTable } from './report.mjs';
import { cellsOf, isWithin } from './reproduce/cells.mjs';
import { fileOf, PAPERS, tablesOf } from './reproduce/papers.mjs';
import { ss01Timings } from './reproduce/ss01-times.mjs';

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      options: { out: { type: 'string', default: 'build/figures' } },
      allowPositionals: true,
    });
    const chosen = positionals.map((paper) => paper.toLowerCase());
    const unknown = chosen.find((paper) => !Object.hasOwn(PAPERS, paper));
    if (unknown !== undefined) throw new Error(`There is no paper '${unknown}'.`);
    return { chosen: chosen.length ? chosen : Object.keys(PAPERS), out: values.out };
  } catch (error) {
    const names = Object.keys(PAPERS).join(', ');
    console.error(`${error.message}\nName some of ${names}, or none for all; and --out FOLDER.`);
    process.exit(2);
  }
}

function rounded(value) {
  if (typeof value !== 'number') return value;
  return String(Number(value.toFixed(value < 3 ? 4 : value < 200 ? 2 : 1)));
}

function format(cell) {
  if (typeof cell !== 'object') return rounded(cell);
  const mark = !cell.isExpected ? ' *' : isWithin(cell) ? '' : ' FAILED';
  return `${rounded(cell.paper)} / ${rounded(cell.ours)}${mark}`;
}

const { chosen, out } = readArguments();
console.log("A pair is the paper's value, then ours. * marks one that is known to differ.\n");
const cells = [];
for (const paper of chosen) {
  for (const table of [...tablesOf(paper), ...(paper === 'ss01' ? ss01Timings() : [])]) {
    console.log(`## ${table.title}\n`);
    printTable(
      table.headings,
      table.rows.map((row) => row.map(format)),
    );
    if (table.note) console.log(`${table.note}\n`);
    if (table.draw) {
      const path = join(out, fileOf(table));
      mkdirSync(out, { recursive: true });
      writeFileSync(path, table.draw());
      console.log(`Drawn in ${path}\n`);
    }
    cells.push(...cellsOf(table));
  }
}
const expected = cells.filter((cell) => cell.isExpected);
const held = expected.filter(isWithin).length;
console.log(
  `${held} of ${expected.length} values reproduce; ${cells.length - expected.length} more are known to differ.`,
);
if (held < expected.length) process.exitCode = 1;
