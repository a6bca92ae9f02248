// Rewrites a fused module so that any one function, or all, can be made to round its products, as
// one of an engine's compilers might while the others fuse.
import { MULTIPLY_ADDS, OP } from '../support/opcodes.js';
import {
  encodeBody,
  encodeExport,
  globalGet,
  globalSet,
  I32,
  i32Const,
  localGet,
  localSet,
  NO_RESULT,
  opcode,
  parse,
  rebuild,
  SECTION,
  V128,
} from '../support/wasm.js';

const [ADD, SUBTRACT, MULTIPLY] = [OP.f64x2_add, OP.f64x2_sub, OP.f64x2_mul].map(opcode);

/** Values of the global `unfused`, which is otherwise a function's index. */
export const [NO_FUNCTION, EVERY_FUNCTION] = [2 ** 30, -1];

export const hasMultiplyAdd = ({ instructions }) =>
  instructions.some(({ op }) => MULTIPLY_ADDS.includes(op));

/**
 * It gains the global `unfused`, which starts as `first`, and `has_rounded`, which each unfused
 * product sets. An engine may also change compilers at the top of a loop. So each turn of one in a
 * function with a multiply-add lowers `turns_left`, and at 0 `unfused` becomes `next_unfused`.
 */
export function withUnfusing(bytes, first = NO_FUNCTION) {
  const module = parse(bytes);
  const [unfused, hasRounded, turnsLeft, next] = [0, 1, 2, 3].map((i) => module.globalCount + i);
  const turn = [
    [globalGet(turnsLeft), i32Const(1), OP.i32_sub, globalSet(turnsLeft), globalGet(turnsLeft)],
    [OP.i32_eqz, OP.if, NO_RESULT, globalGet(next), globalSet(unfused), OP.end],
  ];
  const bodies = module.functions.map(({ params, locals, instructions }, index) => {
    const [a, b, c] = [0, 1, 2].map((i) => params.length + locals.length + i);
    const either = (op, original) => [
      [c, b, a].map(localSet),
      [
        globalGet(unfused),
        i32Const(index),
        OP.i32_eq,
        globalGet(unfused),
        i32Const(0),
        OP.i32_lt_s,
      ],
      [OP.i32_or, OP.i32_eqz, OP.if, V128, [a, b, c].map(localGet), original],
      [OP.else, i32Const(1), globalSet(hasRounded), [c, a, b].map(localGet), MULTIPLY],
      [op === OP.f64x2_relaxed_madd ? ADD : SUBTRACT, OP.end],
    ];
    const fuses = hasMultiplyAdd({ instructions });
    const code = instructions.map(({ op, bytes: original }) => {
      if (op === OP.loop && fuses) return [original, turn];
      return MULTIPLY_ADDS.includes(op) ? either(op, original) : original;
    });
    return encodeBody([...locals, V128, V128, V128], code);
  });
  return rebuild(module, {
    replace: { [SECTION.code]: bodies },
    append: {
      [SECTION.global]: [first, 0, 0, 0].map((value) => [I32, 1, i32Const(value), OP.end]),
      [SECTION.export]: [
        encodeExport('unfused', 'global', unfused),
        encodeExport('has_rounded', 'global', hasRounded),
        encodeExport('turns_left', 'global', turnsLeft),
        encodeExport('next_unfused', 'global', next),
      ],
    },
  });
}
