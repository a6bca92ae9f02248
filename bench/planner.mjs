// The planner's choice against the fastest of a grid of candidates, at budgets from 8 KiB to 64 MiB.
// Every candidate is timed briefly, and then the best few that fit race the planner's choice.
// ONLY=regex picks the races by their titles.
import { modpGroup } from 'splitbase/modp.js';
import { p256 } from 'splitbase/nist.js';
import { plan } from 'splitbase/tables.js';
import { dsaParameters } from '../tests/support/groups.js';
import { gridFor } from './support/grid.mjs';
import { methodLabel, printTable, size } from '../scripts/report.mjs';
import { fastest, raceTables, screenTables } from './support/tables.mjs';

const BUDGETS = Array.from({ length: 14 }, (_, i) => 8192 << i);
const FINALISTS = 5;
// A scanned table is read whole in every call. At this size that alone loses to the small ones.
const LARGEST_SCANNED = 2 ** 24;

for (const [name, group] of [
  ['P-256', p256],
  ['3072/256', modpGroup(dsaParameters('3072/256'))],
]) {
  for (const constantTime of [true, false]) {
    const title = `${name}, ${constantTime ? 'scanned' : 'direct'}`;
    if (!new RegExp(process.env.ONLY ?? '').test(title)) continue;
    const screened = screenTables(
      group,
      gridFor(group, { constantTime, maxBytes: constantTime ? LARGEST_SCANNED : BUDGETS.at(-1) }),
    );
    const rows = BUDGETS.map((maxBytes) => {
      const finalists = screened.filter(({ bytes }) => bytes <= maxBytes).slice(0, FINALISTS);
      const [chosen, ...rivals] = raceTables(
        group,
        [plan(group, { maxBytes, constantTime }), ...finalists],
        0.4,
      );
      const best = fastest(rivals);
      const excess = `${(100 * (chosen.time / best.time - 1)).toFixed(1)}%`;
      return [
        size(maxBytes),
        methodLabel(chosen.method),
        chosen.time,
        methodLabel(best.method),
        best.time,
        excess,
      ];
    });
    console.log(`${title}, ${screened.length} candidates\n`);
    printTable(['Budget', 'Planned', 'µs', 'Fastest of the grid', 'µs', 'Excess'], rows);
  }
}
