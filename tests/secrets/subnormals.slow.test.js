// Arithmetic on a subnormal double is slow on many processors, and no trace would show that. So the
// shipped modules are rewritten to count each one that goes into such arithmetic or comes out.
import { expect, test } from 'vitest';
import { watchModules } from '../support/modules.js';
import { MULTIPLY_ADDS, OP, range } from '../support/opcodes.js';
import {
  assemble,
  call,
  encodeBody,
  encodeExport,
  encodeType,
  F64,
  globalGet,
  globalSet,
  I32,
  i32Const,
  localGet,
  localSet,
  opcode,
  parse,
  rebuild,
  SECTION,
  unsigned,
  V128,
} from '../support/wasm.js';

const LEAST_NORMAL = 2 ** -1022;
const SHAPES = new Map([
  ...range(OP.f64_add, OP.f64_div).map((op) => [op, { type: F64, operands: 2 }]),
  ...range(OP.f64x2_add, OP.f64x2_div).map((op) => [op, { type: V128, operands: 2 }]),
  ...MULTIPLY_ADDS.map((op) => [op, { type: V128, operands: 3 }]),
]);

const pairOf = (x) => [opcode(OP.v128_const), ...new Uint8Array(Float64Array.of(x, x).buffer)];

/** The module gains the global `subnormals`, which holds the count. */
function withCounting(bytes) {
  const module = parse(bytes);
  const counter = module.globalCount;
  const countPair = [
    [localGet(0), opcode(OP.f64x2_abs), pairOf(LEAST_NORMAL), opcode(OP.f64x2_lt)],
    [localGet(0), pairOf(0), opcode(OP.f64x2_ne), opcode(OP.v128_and), opcode(OP.v128_any_true)],
    [globalGet(counter), OP.i32_add, globalSet(counter), OP.end],
  ];
  const bodies = module.functions.map(({ params, locals, instructions }) => {
    const code = instructions.map(({ op, bytes: original }) => {
      if (!SHAPES.has(op)) return original;
      const { type, operands } = SHAPES.get(op);
      const first = params.length + locals.length + (type === F64 ? 3 : 0);
      const asPair = type === F64 ? opcode(OP.f64x2_splat) : [];
      const counted = (slot) => [localGet(slot), asPair, call(module.functions.length)];
      const countTop = (depth) => {
        const slots = range(first, first + depth - 1);
        return [slots.toReversed().map(localSet), slots.map(counted), slots.map(localGet)];
      };
      return [countTop(operands), original, countTop(1)];
    });
    return encodeBody([...locals, V128, V128, V128, F64, F64], code);
  });
  return rebuild(module, {
    replace: { [SECTION.code]: [...bodies, encodeBody([], countPair)] },
    append: {
      [SECTION.type]: [encodeType({ params: [V128], results: [] })],
      [SECTION.function]: [unsigned(module.types.length)],
      [SECTION.global]: [[I32, 1, i32Const(0), OP.end]],
      [SECTION.export]: [encodeExport('subnormals', 'global', counter)],
    },
  });
}

const { instances } = watchModules(withCounting);
const { SECRET_CALLS } = await import('./calls.js');

test.each(SECRET_CALLS)('$label meets no subnormal', async ({ run, secrets }) => {
  for (const { subnormals } of instances) subnormals.value = 0;
  for (const secret of secrets) await run(secret);
  expect(instances.filter(({ subnormals }) => subnormals.value)).toHaveLength(0);
});

test.each([
  [3, 0, 0],
  [LEAST_NORMAL, 1, 0],
  [LEAST_NORMAL / 2, 4, 1],
  [4, -LEAST_NORMAL / 2, 1],
  [LEAST_NORMAL, 0.5, 1],
])('the control: in %d times %d it counts %d, alone and in a vector', (a, b, expected) => {
  const [splat, ends] = [opcode(OP.f64x2_splat), [OP.drop, OP.end]];
  const products = [
    [localGet(0), localGet(1), OP.f64_mul, ends],
    [localGet(0), splat, localGet(1), splat, opcode(OP.f64x2_mul), ends],
  ];
  for (const product of products) {
    const sections = {
      [SECTION.type]: [encodeType({ params: [F64, F64], results: [] })],
      [SECTION.function]: [[0]],
      [SECTION.export]: [encodeExport('multiply', 'function', 0)],
      [SECTION.code]: [encodeBody([], product)],
    };
    const bytes = assemble(sections);
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes));
    exports.multiply(a, b);
    expect(exports.subnormals.value).toBe(expected);
  }
});
