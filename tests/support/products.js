// Makes a finished .wasm log the result of each wide multiplication, to show what it works on.
import { MULTIPLY_ADDS, OP, range } from './opcodes.js';
import {
  encodeBody,
  encodeExport,
  globalGet,
  globalSet,
  I32,
  i32Const,
  I64,
  localGet,
  localTee,
  opcode,
  parse,
  rebuild,
  SECTION,
  V128,
  when,
} from './wasm.js';

const FIRST_LANE = [opcode(OP.i64x2_extract_lane), 0];
const VECTOR_PRODUCTS = [
  OP.i64x2_mul,
  ...range(OP.i64x2_extmul_low_i32x4_s, OP.i64x2_extmul_high_i32x4_u),
  OP.f64x2_mul,
  ...MULTIPLY_ADDS,
];

/** While the exported global `log_at` is not 0, each product adds eight bytes at that address. */
export function withProductLog(bytes) {
  const module = parse(bytes);
  const at = module.globalCount;
  const log = (local, ...toNumber) => [
    [localTee(local), globalGet(at)],
    when(
      [globalGet(at), localGet(local), toNumber, OP.i64_store, 0, 0],
      [globalGet(at), i32Const(8), OP.i32_add, globalSet(at)],
    ),
  ];
  const bodies = module.functions.map(({ params, locals, instructions }) => {
    const spare = params.length + locals.length;
    const code = instructions.map(({ op, bytes: original }) => [
      original,
      op === OP.i64_mul
        ? log(spare)
        : VECTOR_PRODUCTS.includes(op)
          ? log(spare + 1, FIRST_LANE)
          : [],
    ]);
    return encodeBody([...locals, I64, V128], code);
  });
  return rebuild(module, {
    replace: { [SECTION.code]: bodies },
    append: {
      [SECTION.global]: [[I32, 1, i32Const(0), OP.end]],
      [SECTION.export]: [encodeExport('log_at', 'global', at)],
    },
  });
}
