// The opcodes that the tests name, from the WebAssembly specification's index of instructions.

/** An opcode after the prefix 0xfc or 0xfd is numbered MISC + n or SIMD + n. */
export const [MISC, SIMD] = [0xfc00, 0xfd00];

/** Both ends are included. */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
export const simd = (first, last = first) => range(SIMD + first, SIMD + last);

export const OP = {
  unreachable: 0x00,
  nop: 0x01,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  br_if: 0x0d,
  br_table: 0x0e,
  return: 0x0f,
  call: 0x10,
  call_indirect: 0x11,
  drop: 0x1a,
  select: 0x1b,
  local_get: 0x20,
  local_set: 0x21,
  local_tee: 0x22,
  global_get: 0x23,
  global_set: 0x24,
  i32_load: 0x28,
  f64_load: 0x2b,
  i32_load8_s: 0x2c,
  i64_load8_s: 0x30,
  i64_load32_u: 0x35,
  i32_store: 0x36,
  i64_store: 0x37,
  f64_store: 0x39,
  i32_store8: 0x3a,
  i64_store32: 0x3e,
  memory_size: 0x3f,
  memory_grow: 0x40,
  i32_const: 0x41,
  i64_const: 0x42,
  f32_const: 0x43,
  f64_const: 0x44,
  i32_eqz: 0x45,
  i32_eq: 0x46,
  i32_lt_s: 0x48,
  i32_gt_u: 0x4b,
  i32_add: 0x6a,
  i32_sub: 0x6b,
  i32_div_s: 0x6d,
  i32_rem_u: 0x70,
  i32_or: 0x72,
  i64_add: 0x7c,
  i64_mul: 0x7e,
  i64_div_s: 0x7f,
  i64_rem_u: 0x82,
  i64_xor: 0x85,
  i64_shr_u: 0x88,
  i64_extend_i32_u: 0xad,
  i64_extend32_s: 0xc4,

  i32_trunc_sat_f32_s: MISC,
  i64_trunc_sat_f64_u: MISC + 7,
  memory_copy: MISC + 10,
  memory_fill: MISC + 11,

  v128_load: SIMD,
  v128_load8_splat: SIMD + 7,
  v128_load64_splat: SIMD + 10,
  v128_store: SIMD + 11,
  v128_const: SIMD + 12,
  i8x16_shuffle: SIMD + 13,
  i8x16_swizzle: SIMD + 14,
  i8x16_extract_lane_s: SIMD + 21,
  i64x2_extract_lane: SIMD + 29,
  f64x2_replace_lane: SIMD + 34,
  v128_load8_lane: SIMD + 84,
  v128_load64_lane: SIMD + 87,
  v128_store8_lane: SIMD + 88,
  v128_store64_lane: SIMD + 91,
  v128_load32_zero: SIMD + 92,
  v128_load64_zero: SIMD + 93,
  i64x2_mul: SIMD + 213,
  i64x2_extmul_low_i32x4_s: SIMD + 220,
  i64x2_extmul_high_i32x4_u: SIMD + 223,
  f64x2_add: SIMD + 240,
  f64x2_sub: SIMD + 241,
  f64x2_mul: SIMD + 242,
  f64x2_convert_low_i32x4_u: SIMD + 255,
  f64x2_relaxed_madd: SIMD + 263,
  f64x2_relaxed_nmadd: SIMD + 264,
};

export const MULTIPLY_ADDS = [OP.f64x2_relaxed_madd, OP.f64x2_relaxed_nmadd];

export const LOAD_OPS = [
  ...range(OP.i32_load, OP.i64_load32_u),
  ...range(OP.v128_load, OP.v128_load64_splat),
  OP.v128_load32_zero,
  OP.v128_load64_zero,
];
export const SCALAR_STORE_OPS = range(OP.i32_store, OP.i64_store32);
/** These load or store one lane of a vector. */
export const LANE_ACCESS_OPS = range(OP.v128_load8_lane, OP.v128_store64_lane);
