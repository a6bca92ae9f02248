// Each curve's default table against the best of each method within its budget, in a whole signature.
import { createTable, plan } from 'splitbase/tables.js';
import { seeded } from '../tests/support/random.js';
import { GROUPS } from '../tests/support/schemes.js';
import { gridFor } from './support/grid.mjs';
import { race } from './support/race.mjs';
import { methodLabel, printTable, size } from '../scripts/report.mjs';
import { fastest, optionsOf, raceTables, screenTables } from './support/tables.mjs';

const METHODS = ['signed-radix', 'split-cover', 'split-prime', 'multi-comb'];
const FINALISTS = 6;
const random = seeded('defaults');
const messages = Array.from({ length: 256 }, () => random.bytes(32));

const rows = GROUPS.flatMap(({ name, ours }) => {
  const maxBytes = plan(ours).scalarBits > 256 ? 2 ** 20 : 2 ** 18;
  const screened = screenTables(ours, gridFor(ours, { constantTime: true, maxBytes }));
  const tables = METHODS.map((wanted) => {
    const finalists = screened.filter(({ method }) => method.name === wanted).slice(0, FINALISTS);
    return createTable(ours, optionsOf(fastest(raceTables(ours, finalists))));
  });
  const { secretKey } = ours.keygen(random.bytes(ours.lengths.seed));
  const signers = [undefined, ...tables].map((table) => ours.createSigner(secretKey, { table }));
  const calls = signers.map((signer) => (i) => signer.sign(messages[i % messages.length]));
  const times = race({ ...calls }, { seconds: 1 });
  return [
    [name, 'The default', '', times[0], 1],
    ...tables.map(({ info }, i) => [
      '',
      methodLabel(info.method),
      size(info.bytes),
      times[i + 1],
      times[i + 1] / times[0],
    ]),
  ];
});
printTable(['Curve', 'Table', 'Size', 'signer.sign, µs', 'Time against the default'], rows);
