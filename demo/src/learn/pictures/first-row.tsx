import { SPLITTING } from '../../common/example.js';
import { range } from '../../common/numbers.js';
import { Sheet } from './charts.js';

/** Row 0 of the splitting's table. The entry in the column `asked` is hidden until it is revealed. */
export function FirstRow(props: { entries: unknown[]; asked?: number; isRevealed?: boolean }) {
  const { entries, asked, isRevealed } = props;
  const cells = entries.map((entry, i) => (i + 1 === asked && !isRevealed ? '?' : String(entry)));
  return (
    <Sheet
      caption={`${cells[1]} stands for ${cells[1]}P. Each later row is ${SPLITTING.R} times the row before it.`}
      corner="column"
      headings={range(1, entries.length + 1)}
      now={asked && asked - 1}
      rows={[{ label: 'row 0', role: 'stored', cells }]}
    />
  );
}
