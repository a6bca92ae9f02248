// Times the variable-base methods against their baselines, as SS01 Table 7 and MH11 Table 3 do.
// All run in the lab's run-time field, so the ratios matter more than the times.
import { run, toWeierstrass } from 'splitbase/lab.js';
import { modp2048, modp4096 } from 'splitbase/modp.js';
import { scalars } from '../scripts/reproduce/cells.mjs';
import { race } from './support/race.mjs';
import { methodLabel, printTable } from '../scripts/report.mjs';

const rightToLeft = (name) => ({ name, direction: 'right-to-left' });
const halves = (digits, more) => ({ name: 'half-exponent', digits, ...more });
const chain = (bases, order) => ({ name: 'multibase', bases, order });

// A contest is a baseline followed by its rivals.
function multidoublingContests() {
  return ['binary', 'naf', 'window'].map((digits) => [
    { name: 'multidouble', digits, depth: 1 },
    { name: 'multidouble', digits, depth: 4 },
  ]);
}

function halfExponentContest(w) {
  const digits = ['naf', 'jsf', 'base4', 'base8'];
  return [rightToLeft('naf'), ...digits.map((name) => halves(name)), { name: 'wnaf', w }];
}

const REGULAR_CONTEST = [
  rightToLeft('always-multiply'),
  { ...rightToLeft('always-multiply'), digits: 'naf' },
  { name: 'joye' },
  { name: 'ladder' },
  { name: 'sabm', digits: 'naf' },
  halves('jsf', { buffered: true }),
];

const modp = (p) => ({ kind: 'modp', p, g: p / 3n });

const [binary, naf, window] = multidoublingContests();
// [name, group, scalar bits, contests]
const SUITES = [
  ['SS01, Montgomery', 'ss01', 160, [binary, naf, [...window, { name: 'ladder' }]]],
  [
    'SS01, Weierstrass',
    toWeierstrass('ss01'),
    160,
    [binary, naf, [...window, { name: 'wnaf', w: 4 }]],
  ],
  ['256-bit p', modp(2n ** 256n - 189n), 256, [halfExponentContest(4)]],
  ['512-bit p', modp(2n ** 512n - 569n), 512, [halfExponentContest(5)]],
  ['2048-bit p', modp(modp2048.p), 2048, [halfExponentContest(6), REGULAR_CONTEST]],
  ['4096-bit p', modp(modp4096.p), 4096, [halfExponentContest(7)]],
  [
    'P-256',
    'p256',
    256,
    [
      [
        { name: 'naf' },
        chain([2, 3, 5], 'paper'),
        chain([2, 3, 5], 'backwards'),
        chain([2, 3, 5, 7, 11], 'backwards'),
        { name: 'wnaf', w: 5 },
      ],
    ],
  ],
];

const rows = SUITES.flatMap(([name, group, bits, contests]) => {
  const inputs = scalars(64, bits, true);
  return contests.flatMap((contest) => {
    const contenders = contest.map((method) => [
      methodLabel(method),
      (i) => run({ group, scalar: inputs[i % inputs.length], bits, method }),
    ]);
    const times = Object.entries(
      race(Object.fromEntries(contenders), { seconds: bits / 8000 + 0.3 }),
    );
    const [[, baseline]] = times;
    return times.map(([label, time], i) => [name, label, time, i ? time / baseline : 'baseline']);
  });
});

printTable(['Group', 'Method', 'µs', 'Time against the baseline'], rows);
