// npm run bench -- tradeoff: time against table size for every method, recoding included, as in RNP19
// Tables X and XII. It writes docs/tradeoff.csv and docs/tradeoff.svg.
import { writeFileSync } from 'node:fs';
import { ed25519 } from 'splitbase/ed25519.js';
import { modpGroup } from 'splitbase/modp.js';
import { p256, p384, p521 } from 'splitbase/nist.js';
import { dsaParameters } from '../tests/support/groups.js';
import { drawTradeoff } from './support/chart.mjs';
import { gridFor } from './support/grid.mjs';
import { figure, methodLabel, printTable, size } from '../scripts/report.mjs';
import { fastest, raceTables } from './support/tables.mjs';

const GROUPS = {
  'P-256': p256,
  'P-384': p384,
  'P-521': p521,
  Ed25519: ed25519,
  '3072/256': modpGroup(dsaParameters('3072/256')),
  '7680/384': modpGroup(dsaParameters('7680/384')),
  '15360/512': modpGroup(dsaParameters('15360/512')),
};
const [SMALLEST, LARGEST] = [2 ** 12, 2 ** 24];
const PRINTED = [2 ** 15, 2 ** 18, 2 ** 22];
const FINALISTS = 2;
const SECONDS_EACH = 0.06;

const octaveOf = ({ method, bytes }) => `${method.name} ${Math.ceil(Math.log2(bytes))}`;

// For each method and octave of size, the tables with the least estimated cost. Building and timing
// the whole grid, as the planner suite does, would take hours at 15,360 bits.
function contenders(grid) {
  const counts = new Map();
  return grid
    .toSorted((a, b) => a.cost - b.cost)
    .filter((info) => {
      const rank = (counts.get(octaveOf(info)) ?? 0) + 1;
      counts.set(octaveOf(info), rank);
      return rank <= FINALISTS && info.bytes > SMALLEST;
    });
}

function measure(group, constantTime) {
  const grid = gridFor(group, { constantTime, maxBytes: LARGEST });
  const best = new Map();
  for (const point of raceTables(group, contenders(grid), SECONDS_EACH)) {
    const key = octaveOf(point);
    best.set(key, fastest([point, best.get(key) ?? point]));
  }
  const place = ({ method }) => grid.findIndex((info) => info.method.name === method.name);
  return [...best.values()].sort((a, b) => place(a) - place(b) || a.bytes - b.bytes);
}

function printSummary(title, points) {
  const names = [...new Set(points.map(({ method }) => method.name))];
  const timeWithin = (name, budget) => {
    const fitting = points.filter(({ method, bytes }) => method.name === name && bytes <= budget);
    return fitting.length ? fastest(fitting).time : '';
  };
  printTable(
    [`${title}, µs`, ...PRINTED.map(size)],
    names.map((name) => [name, ...PRINTED.map((budget) => timeWithin(name, budget))]),
  );
}

const panels = Object.entries(GROUPS).flatMap(([name, group]) =>
  ['scanned', 'direct'].map((lookups) => {
    const points = measure(group, lookups === 'scanned');
    printSummary(`${name}, ${lookups}`, points);
    return { name, lookups, points };
  }),
);

const lines = panels.flatMap(({ name, lookups, points }) =>
  points.map(({ method, bytes, time }) =>
    [name, lookups, methodLabel(method), bytes, figure(time).replaceAll(',', '')].join(','),
  ),
);
const inDocs = (name) => new URL(`../docs/${name}`, import.meta.url);
writeFileSync(
  inDocs('tradeoff.csv'),
  `group,lookups,method,bytes,microseconds\n${lines.join('\n')}\n`,
);
writeFileSync(inDocs('tradeoff.svg'), drawTradeoff(panels));
