// A whole trace as a file. Only parsed numbers and the page's own words go in, never typed text.
import { pseudocode } from 'splitbase/lab.js';
import { range } from '../common/numbers.js';
import { toJson } from '../common/text.js';
import type { Notation } from './narration/voice.js';
import { rowMaker, type Row } from './rows.js';
import { settingOf } from './model/setting.js';
import type { Trace } from './model/trace.js';

export const HEADINGS = ['No.', 'Iter.', 'Line', 'Value', 'Digits so far', 'Operations'];

function rowsOf(trace: Trace, notation: Notation): Row[] {
  return range(0, trace.steps.length).map(rowMaker(trace, notation));
}

function cellsOf(row: Row): string[] {
  const { number, iteration, line, formula, sum, operations } = row;
  return [String(number), iteration, String(line), `$${formula}$`, sum, operations];
}

function captionOf(trace: Trace): string[] {
  const scalar = `k = ${trace.options.scalar}, in a width of ${trace.bits} bits`;
  return settingOf(trace).toSpliced(1, 0, scalar);
}

function notesOf(rows: readonly Row[]): string[] {
  return rows.flatMap(({ number, notes }) => notes.map((note) => `Row ${number}: ${note}`));
}

const escapeMarkdown = (text: string): string => text.replaceAll(/[\\`*_[\]<>|$^]/g, '\\$&');

function toMarkdown(trace: Trace, notation: Notation): string {
  const rows = rowsOf(trace, notation);
  const [title, ...details] = captionOf(trace).map(escapeMarkdown);
  const headings = [...HEADINGS, 'What happens'];
  const table = [
    headings,
    headings.map(() => '---'),
    ...rows.map((row) => [...cellsOf(row), escapeMarkdown(row.sentence)]),
  ];
  const code = pseudocode(trace.method).map((line, i) => `${String(i + 1).padStart(2)}  ${line}`);
  const blocks = [
    `# ${title}`,
    ...details,
    ['```text', ...code, '```'].join('\n'),
    table.map((cells) => `| ${cells.join(' | ')} |`).join('\n'),
    ...notesOf(rows).map(escapeMarkdown),
  ];
  return `${blocks.join('\n\n')}\n`;
}

// What plain LaTeX cannot set as text.
const LATEX_SYMBOLS: Readonly<Record<string, string>> = {
  '−': '-',
  '…': '\\ldots',
  '←': '\\gets',
  '·': '\\cdot',
  '±': '\\pm',
  '≤': '\\le',
  '≥': '\\ge',
  '≠': '\\ne',
  '≡': '\\equiv',
  '′': "'",
  '⌈': '\\lceil',
  '⌉': '\\rceil',
  '⌊': '\\lfloor',
  '⌋': '\\rfloor',
  '<': '<',
  '>': '>',
  '|': '|',
};

function escapeLatex(text: string): string {
  return text
    .replaceAll(/[#$%&_{}]/g, '\\$&')
    .replaceAll('^', '\\textasciicircum{}')
    .replaceAll(/./gu, (sign) => (sign in LATEX_SYMBOLS ? `\\(${LATEX_SYMBOLS[sign]}\\)` : sign))
    .replaceAll(/\d{20}(?=\d)/g, '$&\\allowbreak{}');
}

function toLatex(trace: Trace, notation: Notation): string {
  const rows = rowsOf(trace, notation);
  const line = (cells: string[]): string =>
    `${cells.map((cell) => (cell.startsWith('$') ? cell : escapeLatex(cell))).join(' & ')} \\\\`;
  const paragraph = (text: string): string => `\\noindent ${escapeLatex(text)}\\par`;
  return [
    '\\documentclass{article}',
    '\\usepackage[landscape,margin=15mm]{geometry}',
    '\\usepackage{amsmath,longtable}',
    '\\begin{document}',
    '\\raggedright',
    ...captionOf(trace).map(paragraph),
    '\\begin{enumerate}\\itemsep=0pt\\parskip=0pt',
    ...pseudocode(trace.method).map(
      (code) => `\\item\\hspace*{${code.search(/\S/)}ex}${escapeLatex(code.trim())}`,
    ),
    '\\end{enumerate}',
    '\\begin{longtable}{r|l|r|l|r|l}',
    `${line(HEADINGS)} \\hline \\endhead`,
    ...rows.map((row) => (row.iteration ? '\\hline ' : '') + line(cellsOf(row))),
    '\\end{longtable}',
    ...notesOf(rows).map(paragraph),
    '\\end{document}\n',
  ].join('\n');
}

function toJsonFile(trace: Trace, notation: Notation): string {
  const { options, method, bits, result, counts } = trace;
  const rows = rowsOf(trace, notation);
  const steps = trace.steps.map((step, i) => ({
    ...step,
    sentence: rows[i]!.sentence,
    notes: rows[i]!.notes,
  }));
  const file = { ...options, method, bits, result, counts, pseudocode: pseudocode(method), steps };
  return `${toJson(file, 2)}\n`;
}

export const FORMATS = [
  { label: 'Markdown', extension: 'md', type: 'text/markdown', write: toMarkdown },
  { label: 'LaTeX', extension: 'tex', type: 'application/x-tex', write: toLatex },
  { label: 'JSON', extension: 'json', type: 'application/json', write: toJsonFile },
] as const;
