// What an observer of time and caches is taken to learn from each WebAssembly instruction.
import { LANE_ACCESS_OPS, LOAD_OPS, OP, range, SCALAR_STORE_OPS } from './opcodes.js';
import { F32, F64, I32, I64, V128 } from './wasm.js';

// The type that each of SCALAR_STORE_OPS takes.
const STORED = [I32, I64, F32, F64, I32, I32, I64, I64, I64];

/**
 * By opcode: `types` are those of the operands on top of the stack, and `seen` says which of them
 * show. Of a `condition`, only whether it is zero shows.
 */
export const OBSERVED = new Map(
  [
    ['branch', [OP.if, OP.br_if], [I32], [0], true],
    ['select', [OP.select], [I32], [0], true],
    ['br_table', [OP.br_table], [I32], [0]],
    ['call_indirect', [OP.call_indirect], [I32], [0]],
    ['address', LOAD_OPS, [I32], [0]],
    ...SCALAR_STORE_OPS.map((op, i) => ['address', [op], [I32, STORED[i]], [0]]),
    ['address', [OP.v128_store, ...LANE_ACCESS_OPS], [I32, V128], [0]],
    ['memory.grow', [OP.memory_grow], [I32], [0]],
    ['memory.copy', [OP.memory_copy], [I32, I32, I32], [0, 1, 2]],
    ['memory.fill', [OP.memory_fill], [I32, I32, I32], [0, 1, 2]],
    ['division', range(OP.i32_div_s, OP.i32_rem_u), [I32, I32], [0, 1]],
    ['division', range(OP.i64_div_s, OP.i64_rem_u), [I64, I64], [0, 1]],
  ].flatMap(([kind, ops, types, seen, condition]) =>
    ops.map((op) => [op, { kind, types, seen, condition }]),
  ),
);

/** Locals to add to every function, in which those operands wait while they are looked at. */
export const SCRATCH = [I32, I32, I32, I64, I64, F32, F64, V128];

/** A scratch local for each of these types, given the index of the first of all. */
export function scratchLocals(types, first) {
  return types.map(
    (type, i) => first + SCRATCH.indexOf(type) + types.slice(0, i).filter((t) => t === type).length,
  );
}
