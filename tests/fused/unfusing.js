// Rewrites a fused module so that any one function, or all, can be made to round its products, as
// one of an engine's compilers might while the others fuse.
import {
  encodeBody,
  encodeExport,
  END,
  globalGet,
  globalSet,
  I32,
  i32Const,
  localGet,
  localSet,
  MULTIPLY_ADDS,
  opcode,
  parse,
  rebuild,
  SECTION,
  SIMD,
  V128,
} from '../support/wasm.js';

const [IF, ELSE, I32_EQZ, I32_EQ, I32_LT_S, I32_OR] = [0x04, 0x05, 0x45, 0x46, 0x48, 0x72];
const [LOOP, NO_RESULT, I32_SUB] = [0x03, 0x40, 0x6b];
const [ADD, SUBTRACT, MULTIPLY] = [240, 241, 242].map((number) => opcode(SIMD + number));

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
    [globalGet(turnsLeft), i32Const(1), I32_SUB, globalSet(turnsLeft), globalGet(turnsLeft)],
    [I32_EQZ, IF, NO_RESULT, globalGet(next), globalSet(unfused), END],
  ];
  const bodies = module.functions.map(({ params, locals, instructions }, index) => {
    const [a, b, c] = [0, 1, 2].map((i) => params.length + locals.length + i);
    const either = (op, original) => [
      [c, b, a].map(localSet),
      [globalGet(unfused), i32Const(index), I32_EQ, globalGet(unfused), i32Const(0), I32_LT_S],
      [I32_OR, I32_EQZ, IF, V128, [a, b, c].map(localGet), original],
      [ELSE, i32Const(1), globalSet(hasRounded), [c, a, b].map(localGet), MULTIPLY],
      [op === MULTIPLY_ADDS[0] ? ADD : SUBTRACT, END],
    ];
    const fuses = hasMultiplyAdd({ instructions });
    const code = instructions.map(({ op, bytes: original }) => {
      if (op === LOOP && fuses) return [original, turn];
      return MULTIPLY_ADDS.includes(op) ? either(op, original) : original;
    });
    return encodeBody([...locals, V128, V128, V128], code);
  });
  return rebuild(module, {
    replace: { [SECTION.code]: bodies },
    append: {
      [SECTION.global]: [first, 0, 0, 0].map((value) => [I32, 1, i32Const(value), END]),
      [SECTION.export]: [
        encodeExport('unfused', 3, unfused),
        encodeExport('has_rounded', 3, hasRounded),
        encodeExport('turns_left', 3, turnsLeft),
        encodeExport('next_unfused', 3, next),
      ],
    },
  });
}
