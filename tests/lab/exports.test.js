// The module refuses a count that would take it outside its memory, whatever TypeScript checked.
import { run } from 'splitbase/lab.js';
import { expect, test } from 'vitest';
import * as lab from '../../ts/lab/module/boundary.ts';
import { inLab } from '../../ts/lab/module/instance.ts';
import { MAX_SCALAR_BITS, Status } from '../../ts/runtime/boundary.ts';
import { INTEGERS } from './support.js';

const memberCount = (enumeration) => Object.values(enumeration).filter(Number.isInteger).length;

const { IN_INTEGERS, IN_JACOBIAN, IN_MODP } = lab.FormulasChoice;
const { PADDED_BUFFER } = lab.AddSchedule;
const GOOD = { group: INTEGERS, scalar: 9n, method: { name: 'radix', R: 4 } };

// `at` stands for each pointer.
const at = Symbol('pointer');
const operands = (bits = 4) => [at, at, at, bits, 0];

test.each([
  ['group_choose', memberCount(lab.FormulasChoice), 1, 1, at],
  ['group_choose', IN_INTEGERS, 1, lab.INTEGER_MAX_WORDS + 1, at],
  ['group_choose', IN_JACOBIAN, 1, lab.CURVE_MAX_WORDS + 1, at],
  ['group_choose', IN_MODP, 0, 513, at],
  ['group_choose', IN_MODP, 0, 0, at],
  ['table_read', at, 6],
  ['run_ladder', ...operands(0)],
  ['run_joye', ...operands(MAX_SCALAR_BITS + 1), 0],
  ['run_windows', ...operands(), lab.MAX_WNAF_WIDTH + 1, 1],
  ['run_windows', ...operands(), 1, 1],
  ['run_multidoubling', ...operands(), 1, 4, 0, 0],
  ['run_multidoubling', ...operands(), 1, 4, lab.MAX_DIRECT_DOUBLINGS + 1, 0],
  ['run_multidoubling', ...operands(), 0, 4, 4, 0],
  ['run_columns', ...operands(), memberCount(lab.DigitSystem), 1, 0, 0, 0],
  ['run_columns', ...operands(), 0, 0, PADDED_BUFFER, 0, 0],
  ['run_columns', ...operands(), 0, 0, PADDED_BUFFER, lab.MAX_BUFFER_SLOTS + 1, 0],
  ['run_chain', ...operands(), 2, 0, 0, 0],
])('%s, case %#', (name, ...values) => {
  expect(run(GOOD).table.layout.entries).toBe(6);
  const status = inLab((frame) =>
    frame.wasm[name](...values.map((value) => (value === at ? frame.reserve(8192) : value))),
  );
  expect(status).toBe(Status.BAD_ARGUMENT);
  expect(run(GOOD).result).toBe(9n);
});
