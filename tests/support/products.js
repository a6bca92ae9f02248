// Makes a finished .wasm log the result of each wide multiplication, to show what it works on.
import {
  encodeBody,
  encodeExport,
  END,
  globalGet,
  globalSet,
  I32,
  i32Const,
  I64,
  localGet,
  localTee,
  MULTIPLY_ADDS,
  opcode,
  parse,
  rebuild,
  SECTION,
  simd,
  SIMD,
  V128,
  when,
} from './wasm.js';

const [I32_ADD, I64_MUL, I64_STORE] = [0x6a, 0x7e, [0x37, 0, 0]];
const FIRST_LANE = [opcode(SIMD + 29), 0];
// i64x2.mul, the four i64x2.extmul, f64x2.mul and the multiply-adds
const VECTOR_PRODUCTS = [...simd(213), ...simd(220, 223), ...simd(242), ...MULTIPLY_ADDS];

/** While the exported global `log_at` is not 0, each product adds eight bytes at that address. */
export function withProductLog(bytes) {
  const module = parse(bytes);
  const at = module.globalCount;
  const log = (local, ...toNumber) => [
    [localTee(local), globalGet(at)],
    when(
      [globalGet(at), localGet(local), toNumber, I64_STORE],
      [globalGet(at), i32Const(8), I32_ADD, globalSet(at)],
    ),
  ];
  const bodies = module.functions.map(({ params, locals, instructions }) => {
    const spare = params.length + locals.length;
    const code = instructions.map(({ op, bytes: original }) => [
      original,
      op === I64_MUL ? log(spare) : VECTOR_PRODUCTS.includes(op) ? log(spare + 1, FIRST_LANE) : [],
    ]);
    return encodeBody([...locals, I64, V128], code);
  });
  return rebuild(module, {
    replace: { [SECTION.code]: bodies },
    append: {
      [SECTION.global]: [[I32, 1, i32Const(0), END]],
      [SECTION.export]: [encodeExport('log_at', 3, at)],
    },
  });
}
