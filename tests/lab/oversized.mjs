// Calls the lab with over-long input, and prints each outcome for limits.test.js.
import * as lab from 'splitbase/lab.js';

const NUMBER = 1n << (2n ** 29n);
const TEXT = 'x'.repeat(2 ** 25);
const LIST = Object.assign([], { length: 2 ** 32 - 1 });
const BYTES = new Uint8Array(2 ** 28);

const CURVE = { kind: 'weierstrass', p: 97n, a: 2n, b: 3n, x: 3n, y: 6n };
const MONTGOMERY = { kind: 'montgomery', p: 101n, A: 5n, B: 7n, x: 1n, y: 1n };
const MODP = { kind: 'modp', p: 91n, g: 2n };
const GOOD = { group: CURVE, scalar: 6n, bits: 3, method: 'comb' };

// Each list holds [an input, what the message must name].
const withEach = (group, keys) => keys.map((key) => [{ ...group, [key]: NUMBER }, `group.${key}`]);
const CURVES = [
  ...withEach(CURVE, ['p', 'a', 'b', 'x', 'y', 'order']),
  ...withEach(MONTGOMERY, ['p', 'A', 'B']),
  [{ ...CURVE, kind: TEXT }, 'group.kind'],
  ...[TEXT, LIST, BYTES].map((group) => [group, 'group']),
];
const GROUPS = [...CURVES, ...withEach(MODP, ['p', 'g', 'order'])];
const METHODS = [
  ...[TEXT, LIST, BYTES].map((method) => [method, 'method']),
  [{ name: 'multibase', bases: LIST }, 'method.bases'],
  [{ name: 'sabm', digits: TEXT }, 'method.digits'],
  [{ name: 'comb', w: 2 ** 53 }, 'method.w'],
  [{ name: 'comb', [TEXT]: 1 }, 'method comb must have no'],
];
const SETTINGS = [
  ...GROUPS.map(([group, names]) => [{ ...GOOD, group }, names]),
  ...METHODS.map(([method, names]) => [{ ...GOOD, method }, names]),
  [{ ...GOOD, bits: 2 ** 53 }, 'bits'],
];
const OPTIONS = [...SETTINGS, [LIST, 'options'], [BYTES, 'must be']];
const SCALARS = [[{ ...GOOD, scalar: NUMBER }, 'scalar']];
const BASES = [
  [{ ...GOOD, base: { x: NUMBER, y: 0n } }, 'base.x'],
  ...[MODP, { kind: 'integers' }, { kind: 'integers', order: 7n }].map((group) => [
    { ...GOOD, group, base: NUMBER },
    'base',
  ]),
];

const [STEP] = lab.run({ ...GOOD, trace: true }).steps;
const circular = {};
circular.value = circular;
const TRACES = [
  [LIST, 'steps'],
  [{ steps: LIST }, 'steps'],
  ...[
    { sum: NUMBER },
    { event: TEXT },
    { touched: LIST },
    { operations: LIST },
    ...[NUMBER, TEXT, LIST, BYTES, circular].map((value) => ({ values: { value } })),
  ].map((change) => [[{ ...STEP, ...change }], 'steps[0]']),
];
const WIDE = Array(1e6).fill({ ...STEP, sum: 1n << 30000n });

const pointCases = [
  ...CURVES.map(([curve, names]) => [[curve, null], names]),
  [[MONTGOMERY, { x: NUMBER, y: 0n }], 'point.x'],
];
const alone = (cases) => cases.map(([input, names]) => [[input], names]);
const CALLS = {
  run: alone([...OPTIONS, ...SCALARS, ...BASES]),
  countOperations: alone([...OPTIONS, ...SCALARS]),
  layoutOf: alone(OPTIONS),
  tableOf: alone([...OPTIONS, ...BASES]),
  recode: [
    ...[...SETTINGS, ...SCALARS].map(([{ scalar, method, ...options }, names]) => [
      [scalar, method, options],
      names,
    ]),
    [[6n, 'naf', { order: NUMBER }], 'order'],
  ],
  pseudocode: alone(METHODS),
  formatTrace: [...alone(TRACES), [[WIDE, { maxDigits: 100000 }], 'maxDigits']],
  pointsOf: alone(CURVES),
  toMontgomery: alone(CURVES),
  toWeierstrass: alone(CURVES),
  pointToMontgomery: pointCases,
  pointToWeierstrass: pointCases,
};

const outcomes = Object.entries(CALLS).flatMap(([call, cases]) =>
  cases.map(([inputs, names]) => {
    try {
      lab[call](...inputs);
      return { call, names };
    } catch ({ name, message }) {
      return { call, names, error: name, message: message.slice(0, 401) };
    }
  }),
);
console.log(JSON.stringify(outcomes));
