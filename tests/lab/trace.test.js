// What a trace holds, and what it shows about side channels.
import { readdirSync, readFileSync } from 'node:fs';
import { formatTrace, methods, pseudocode, run, tableOf } from 'splitbase/lab.js';
import { describe, expect, test } from 'vitest';
import { mod, modPow, seeded } from '../support/random.js';
import { FIXED_VARIANTS, HALF_DIGITS, INTEGERS, label, lookupsOf } from './support.js';
import { multiplyPoint, operationsOf, suiting, valuesOf } from './support.js';

const random = seeded('trace');
const CURVE = { kind: 'weierstrass', p: 2n ** 31n - 1n, a: 20n, b: -39n, x: 2n, y: 3n };
const MODP = { kind: 'modp', p: 2n ** 31n - 1n, g: 7n };
const traced = (options) => run({ ...options, trace: true });
const total = (steps, key) => steps.reduce((sum, { cost }) => sum + cost[key], 0);
const ORDINARY = suiting('integers').filter(({ name }) => name !== 'split-cover');

describe.each(ORDINARY.map((method) => [label(method), method]))('%s', (_, method) => {
  const scalar = random.below(1n << 20n);
  const options = { scalar, bits: 20, method, ...lookupsOf(method).at(-1) };

  test('its steps have lines, and digits that add up to the scalar', () => {
    const { steps } = traced({ ...options, group: INTEGERS });
    const lines = pseudocode(method);
    for (const { line } of steps) expect(lines[line - 1]).toBeTypeOf('string');
    const phases = new Set(steps.filter((step) => 'term' in step).map(({ phase }) => phase));
    expect(phases.size).toBeGreaterThan(0);
    for (const phase of phases) {
      expect(steps.findLast((step) => step.phase === phase && 'sum' in step).sum).toBe(scalar);
    }
    expect(steps.at(-1)).toMatchObject({ event: 'result', values: { value: scalar } });
  });

  test('tracing changes no count, and the steps hold all the work', () => {
    const { steps, counts } = traced({ ...options, group: CURVE });
    expect(run({ ...options, group: CURVE })).toMatchObject({ counts, steps: [] });
    expect(counts).toMatchObject({
      M: total(steps, 'M'),
      S: total(steps, 'S'),
      I: total(steps, 'I'),
    });
    const times = (name) =>
      operationsOf(steps)
        .split(' ')
        .filter((op) => op === name).length;
    expect(counts).toMatchObject({ additions: times('add'), doublings: times('double') });
  });

  test("each step's value is the integers' exponent applied to the base", () => {
    const values = (group) =>
      traced({ ...options, group }).steps.flatMap((step) =>
        'value' in step.values ? [step.values.value] : [],
      );
    const generator = { x: CURVE.x, y: CURVE.y };
    const opposite = { x: CURVE.x, y: CURVE.p - CURVE.y };
    // The oracle is slow, so it checks a sample.
    const sample = (all) => all.filter((_, i) => i % 7 === 3);
    expect(sample(values(CURVE))).toEqual(
      sample(values(INTEGERS)).map((k) =>
        multiplyPoint(CURVE, k < 0n ? opposite : generator, k < 0n ? -k : k),
      ),
    );
    if (!suiting('modp').includes(method)) return;
    expect(values(MODP)).toEqual(
      values({ ...INTEGERS, freeNegation: false }).map((k) =>
        modPow(MODP.g, mod(k, MODP.p - 1n), MODP.p),
      ),
    );
  });
});

test("split-cover's digits add up to the scalar modulo the order", () => {
  const [order, scalar] = [1000003n, 901644n];
  const { steps } = traced({ group: { ...INTEGERS, order }, scalar, method: 'split-cover' });
  expect(mod(steps.findLast((step) => 'sum' in step).sum, order)).toBe(scalar);
  expect(steps.every(({ line }) => line >= 1)).toBe(true);
});

test('a ladder on a Montgomery curve shows only x', () => {
  const group = { kind: 'montgomery', p: 101n, A: 5n, B: 7n, x: 1n, y: 1n };
  const xOf = (k) => multiplyPoint(group, group, k)?.x ?? null;
  const rungs = (on) =>
    valuesOf(traced({ group: on, scalar: 45n, method: 'ladder' }).steps, 'rung-add');
  expect(rungs(group)).toEqual(
    rungs(INTEGERS).map((rung) => ({ ...rung, value: xOf(rung.value) })),
  );
});

test('a direct lookup touches the cell that holds its value', () => {
  const group = { ...INTEGERS, freeNegation: false };
  for (const method of FIXED_VARIANTS.filter(({ name }) => !/signed|cover/.test(name))) {
    const options = { group, scalar: random.below(1n << 30n), bits: 30, method };
    const rows = tableOf(options);
    for (const { event, touched, values } of traced(options).steps) {
      if (event !== 'lookup') continue;
      const [{ row, column }] = touched;
      expect(column ? rows[row][column - 1] : 0n).toBe(values.value);
    }
  }
});

describe('what an observer sees of 40 random scalars', () => {
  const scalars = Array.from({ length: 40 }, () => random.below(1n << 96n));
  function distinct(options) {
    const traces = scalars.map(
      (scalar) => traced({ group: MODP, scalar, bits: 96, ...options }).steps,
    );
    const count = (view) => new Set(traces.map(view)).size;
    return {
      sequences: count(operationsOf),
      addresses: count((steps) => JSON.stringify(steps.flatMap(({ touched }) => touched))),
    };
  }

  test.each([
    [{ name: 'binary' }, 40],
    [{ name: 'naf', direction: 'right-to-left' }, 40],
    [{ name: 'always-multiply' }, 1],
    [{ name: 'always-multiply', direction: 'left-to-right' }, 1],
    [{ name: 'always-multiply', digits: 'naf' }, 1],
    [{ name: 'always-multiply', digits: 'naf', direction: 'left-to-right' }, 1],
    [{ name: 'half-exponent', digits: 'base4', always: true, direct: true }, 1],
    [{ name: 'ladder' }, 1],
    [{ name: 'sabm' }, 1],
    [{ name: 'sabm', digits: 'naf' }, 1],
    [{ name: 'half-exponent', digits: 'base4', always: true }, 1],
    ...HALF_DIGITS.map((digits) => [{ name: 'half-exponent', digits, buffered: true }, 1]),
  ])('%j has %i sequences', (method, sequences) => {
    expect(distinct({ method }).sequences).toBe(sequences);
  });

  test("the paper's buffer schedule shows the weight", () => {
    expect(distinct({ method: { name: 'sabm', schedule: 'paper' } }).sequences).toBeGreaterThan(5);
  });

  test("the paper's splitting hides the sequence, and only a scan hides the addresses", () => {
    const method = { name: 'split-prime', R: 89, c: 8 };
    expect(distinct({ method })).toEqual({ sequences: 1, addresses: 40 });
    expect(distinct({ method, constantTime: true })).toEqual({ sequences: 1, addresses: 1 });
    expect(distinct({ method, skipIdentity: true }).sequences).toBeGreaterThan(1);
  });
});

describe.each(['padded', 'paper'])('a buffer on the %s schedule', (schedule) => {
  const method = { name: 'sabm', slots: 3, schedule };
  const attempt = (scalar) => traced({ group: MODP, scalar, bits: 32, method });

  test('overflows on a dense scalar, and is still right', () => {
    const { steps, result } = attempt(2n ** 32n - 1n);
    expect(valuesOf(steps, 'pop').some(({ cause }) => cause === 'overflow')).toBe(true);
    expect(Math.max(...valuesOf(steps, 'push').map(({ filled }) => filled))).toBe(3);
    expect(result).toBe(modPow(MODP.g, 2n ** 32n - 1n, MODP.p));
  });

  test('runs dry on a sparse scalar, and is still right', () => {
    const { steps, result } = attempt(2n ** 31n);
    expect(valuesOf(steps, 'dummy-pop').length).toBeGreaterThan(10);
    expect(result).toBe(modPow(MODP.g, 2n ** 31n, MODP.p));
  });
});

test('a form can run every method from its description alone', () => {
  const group = { ...INTEGERS, order: 1000003n };
  expect(methods).toHaveLength(18);
  for (const { name, parameters } of methods) {
    const defaults = Object.fromEntries(parameters.map((p) => [p.name, p.default]));
    const changes = parameters.flatMap((p) => {
      const values = { choice: p.choices, boolean: [true], set: [p.choices], integer: [] }[p.type];
      return values.map((value) => ({ [p.name]: value }));
    });
    for (const change of [{}, ...changes]) {
      const method = { name, ...defaults, ...change };
      const { result, steps } = traced({ group, scalar: 901644n, method });
      expect(result).toBe(901644n);
      expect(steps.every(({ line }) => line >= 1)).toBe(true);
    }
  }
});

test('formatTrace prints a row for each step', () => {
  const outcome = traced({ group: INTEGERS, scalar: 6n, method: { name: 'radix', R: 4 } });
  expect(formatTrace(outcome).split('\n')).toEqual([
    '#  phase             line  event        values                         sum  touched  operations',
    '-  ----------------  ----  -----------  -----------------------------  ---  -------  ----------',
    '1  radix-conversion  2     radix-digit  i=0 digit=2                    2',
    '2  radix-conversion  2     radix-digit  i=1 digit=1                    6',
    '3  lookup            5     lookup       row=0 column=2 sign=1 value=2       T[0][2]',
    '4  accumulation      6     bucket-load  bucket=0 value=2                    Y[0]',
    '5  lookup            5     lookup       row=1 column=1 sign=1 value=4       T[1][1]',
    '6  accumulation      6     bucket-add   bucket=0 value=6                    Y[0]     add',
    '7  recombination     7     result       value=6',
  ]);
  const { steps } = traced({ group: 'p256', scalar: 1n, method: 'naf' });
  expect(formatTrace(steps.slice(-1), { maxDigits: 10 })).toContain('value=(4843…5286, 3613…5109)');
});

test("only the lab's module holds the names of trace events", () => {
  const folder = new URL('../../wasm/prebuilt/', import.meta.url);
  const tracing = readdirSync(folder).filter((file) =>
    readFileSync(new URL(file, folder)).includes('LOOKUP'),
  );
  expect(tracing).toEqual(['lab.wasm']);
});
