// One secret, recovered by hand from the addresses that the paper's splitting touches.
import { SPLITTING } from '../common/example.js';
import { counted, power, short } from '../common/text.js';
import { Panel, Scroller } from '../ui/parts.js';
import type { Clue } from './observe.js';

const ROWS_SHOWN = 6;

const whole = (value: bigint | number): string => short(value, Infinity);
const weighted = (value: bigint, row: number): string =>
  row && value ? `${whole(value)}·${power(SPLITTING.R, row)}` : whole(value);

export function Recovery(props: { clues: Clue[]; guess: bigint; write(secret: bigint): string }) {
  const { clues, guess, write } = props;
  const spellings = new Set([whole(guess), write(guess)]);
  const shown = clues.slice(0, ROWS_SHOWN);
  const terms = shown.map(({ term }, i) => {
    const sign = term < 0n ? '−' : '+';
    return i ? ` ${sign} ${whole(term < 0n ? -term : term)}` : whole(term);
  });
  return (
    <Panel
      id="recovery"
      title="One recovery, worked through"
      aside="secret A, under the paper's splitting"
    >
      <p>
        For each digit, the method reads one column of a table row, and adds that entry to a{' '}
        <dfn>bucket</dfn>: a running sum that is multiplied by its own number at the end. The
        eavesdropper sees both addresses. The table is public, so each pair gives one term of the
        secret.
      </p>
      <Scroller label="The terms of the secret">
        <table class="sheet numbers">
          <thead>
            <tr>
              {['Row', 'Column seen', 'Bucket seen', 'That entry', 'Bucket × entry'].map(
                (heading) => (
                  <th scope="col">{heading}</th>
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ row, column, bucket, entry, term }) => (
              <tr key={row}>
                <th scope="row">{row}</th>
                <td class="stored">{column ? whole(column) : 'none'}</td>
                <td class="sum">{bucket}</td>
                <td>{weighted(entry / BigInt(SPLITTING.R) ** BigInt(row), row)}</td>
                <td class="digit">{whole(term)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <p id="recovered">
        {terms.join('')}
        {clues.length > shown.length &&
          ` + the terms of ${counted(clues.length - shown.length, 'more row')}`}{' '}
        = <b class="digit">{[...spellings].join(' = ')}</b>, which is secret A.
      </p>
      <p class="caption">
        An entry is shown as the multiple of the base that it holds. Column −6 holds the negative of
        column 6. Bucket 0 is thrown away.
      </p>
    </Panel>
  );
}
