// How secrecy spreads through each instruction that only computes.
//
// Every value has a shadow, which is a vector whatever the value's type. A byte of it is 0xff if
// that byte of the value may depend on a secret, and 0 if it cannot or the value is not that wide.
// A rule is `{ arity, shadow }`, where `shadow(operands, immediates)` takes the code that pushes
// each operand's shadow, and gives the code that pushes the result's.
import { MISC, MULTIPLY_ADDS, OP, range, simd, SIMD } from '../support/opcodes.js';
import { opcode } from '../support/wasm.js';

export const PUBLIC = [opcode(SIMD + 12), Array(16).fill(0)];
export const ANY_TRUE = opcode(OP.v128_any_true);
const OR = opcode(SIMD + 80);
const NOT_EQUAL = { 2: SIMD + 46, 4: SIMD + 56, 8: SIMD + 215 }; // by bytes in a lane

const union = ([first, ...others]) => [first, others.map((other) => [other, OR])];

/** Byte i comes from byte `source(i)` of `a` and then `b`. Without a source, it is public. */
function moved(a, source, b = PUBLIC) {
  return [a, b, opcode(SIMD + 13), range(0, 15).map((i) => source(i) ?? 16)];
}

export const lowBytes = (shadow, count) => moved(shadow, (i) => (i < count ? i : undefined));

/** One secret byte makes its whole lane secret. */
function smeared(shadow, lane) {
  if (lane === 1) return shadow;
  if (lane < 16) return [shadow, PUBLIC, opcode(NOT_EQUAL[lane])];
  return [shadow, ANY_TRUE, opcode(SIMD + 15), PUBLIC, opcode(SIMD + 36)]; // splat, then != 0
}

/** Lanes of `from` bytes, starting at byte `start`, grow to `to` bytes, and fill `size` in all. */
export function widened(shadow, { from, to, isSigned, start = 0, size = 16 }) {
  return moved(shadow, (i) => {
    if (i >= size || (i % to >= from && !isSigned)) return undefined;
    return start + Math.floor(i / to) * from + Math.min(i % to, from - 1);
  });
}

/** Byte i comes from byte i of `scalar` within the lane, and from `vector` elsewhere. */
export function withLane(vector, scalar, lane, index) {
  return moved(vector, (i) => (Math.floor(i / lane) === index ? 16 + (i % lane) : i), scalar);
}

export const splat = (shadow, lane) => moved(shadow, (i) => i % lane);

export const RULES = new Map();

function define(ops, arity, shadow) {
  for (const op of ops) RULES.set(op, { arity, shadow });
}

/** Each lane of the result depends on that lane of every operand. A scalar is the first lane. */
function byLane(lane, unary, binary) {
  const shadow = (operands) => smeared(union(operands), lane);
  define(unary, 1, shadow);
  define(binary, 2, shadow);
}

/** The `size` bytes of the result depend on all of every operand. */
function whole(size, arity, ops) {
  define(ops, arity, (operands) => lowBytes(smeared(union(operands), 16), size));
}

const vector = (...numbers) => numbers.map((n) => SIMD + n);

// Constants.
define([...range(0x41, 0x44), SIMD + 12], 0, () => PUBLIC);

// Reinterpretation, not, and, or, xor, bitselect.
byLane(
  1,
  [...range(0xbc, 0xbf), SIMD + 77],
  [...range(0x71, 0x73), ...range(0x83, 0x85), ...simd(78, 81)],
);
define([SIMD + 82], 3, union);

// Scalar arithmetic, shifts and comparisons of i32 and f32, then of i64 and f64.
byLane(
  4,
  [0x45, ...range(0x67, 0x69), ...range(0x8b, 0x91)],
  [
    range(0x46, 0x4f),
    range(0x5b, 0x60),
    range(0x6a, 0x70),
    range(0x74, 0x78),
    range(0x92, 0x98),
  ].flat(),
);
byLane(
  8,
  [...range(0x79, 0x7b), ...range(0x99, 0x9f)],
  [...range(0x7c, 0x82), ...range(0x86, 0x8a), ...range(0xa0, 0xa6)],
);
whole(4, 1, [0x50]);
whole(4, 2, [...range(0x51, 0x5a), ...range(0x61, 0x66)]);

// Conversions to, from and between floats.
whole(4, 1, [...range(0xa8, 0xab), ...range(0xb2, 0xb6), ...range(MISC, MISC + 3)]);
whole(8, 1, [...range(0xae, 0xb1), ...range(0xb7, 0xbb), ...range(MISC + 4, MISC + 7)]);

// Wrapping and extending an integer, and extracting a lane.
for (const [op, from, to, isSigned] of [
  [0xa7, 4, 4],
  [0xac, 4, 8, true],
  [0xad, 4, 8],
  [0xc0, 1, 4, true],
  [0xc1, 2, 4, true],
  [0xc2, 1, 8, true],
  [0xc3, 2, 8, true],
  [0xc4, 4, 8, true],
  [SIMD + 21, 1, 4, true],
  [SIMD + 22, 1, 4],
  [SIMD + 24, 2, 4, true],
  [SIMD + 25, 2, 4],
  ...vector(27, 31).map((op) => [op, 4, 4]),
  ...vector(29, 33).map((op) => [op, 8, 8]),
]) {
  define([op], 1, ([a], [index = 0]) =>
    widened(a, { from, to, isSigned, start: index * from, size: to }),
  );
}

// Moving lanes.
define([SIMD + 13], 2, ([a, b], sources) => moved(a, (i) => sources[i], b));
[1, 2, 4, 8, 4, 8].forEach((lane, i) => {
  define([SIMD + 15 + i], 1, ([a]) => splat(a, lane));
  define([SIMD + [23, 26, 28, 30, 32, 34][i]], 2, ([a, b], [index]) => withLane(a, b, lane, index));
});
// A swizzle's byte may come from anywhere. Its indices are not observed: see docs/security.md.
define([SIMD + 14], 2, ([bytes, indices]) => union([smeared(bytes, 16), indices]));

// Vector arithmetic and comparisons, in lanes of each width.
byLane(1, simd(96, 98), [...simd(35, 44), ...simd(110, 115), ...simd(118, 121), SIMD + 123]);
byLane(2, vector(124, 125, 128, 129), [
  ...simd(45, 54),
  ...simd(142, 147),
  ...simd(149, 153),
  ...vector(130, 155),
]);
byLane(
  4,
  [...simd(103, 106), ...simd(248, 251), ...vector(126, 127, 160, 161, 224, 225, 227)],
  [...simd(55, 70), ...simd(181, 186), ...simd(228, 235), ...vector(174, 177)],
);
byLane(8, vector(116, 117, 122, 148, 192, 193, 236, 237, 239), [
  ...simd(71, 76),
  ...simd(213, 219),
  ...simd(240, 247),
  ...vector(206, 209),
]);

define(MULTIPLY_ADDS, 3, (operands) => smeared(union(operands), 8));

// Shifts, where every lane depends on the count.
for (const [first, lane] of [
  [107, 1],
  [139, 2],
  [171, 4],
  [203, 8],
]) {
  define(simd(first, first + 2), 2, ([a, count]) => union([smeared(a, lane), smeared(count, 16)]));
}

// Operations on the low or high half that double the width of a lane: extend, extmul, convert.
for (const [from, extend, extmul] of [
  [1, 135, 156],
  [2, 167, 188],
  [4, 199, 220],
]) {
  for (const i of [0, 1, 2, 3]) {
    const half = { from, to: 2 * from, start: 8 * (i % 2), isSigned: i < 2 };
    define([SIMD + extend + i], 1, ([a]) => widened(a, half));
    define([SIMD + extmul + i], 2, (operands) => smeared(widened(union(operands), half), half.to));
  }
}
define(vector(95, 254, 255), 1, ([a]) => smeared(widened(a, { from: 4, to: 8 }), 8));

// Operations that halve the width of a lane, and those that sum a vector up in an i32.
whole(16, 2, vector(101, 102, 133, 134));
whole(8, 1, vector(94, 252, 253));
whole(4, 1, vector(83, 99, 100, 131, 132, 163, 164, 195, 196));

/** Instructions on floats that may trap, or whose time varies, so that no operand may be secret. */
export const VARIABLE_TIME_FLOATS = new Map([
  ...[0x91, 0x95, 0x9f, 0xa3, ...vector(227, 231, 239, 243)].map((op) => [op, 'division or root']),
  ...[...range(0xa8, 0xab), ...range(0xae, 0xb1), ...range(MISC, MISC + 7)].map((op) => [
    op,
    'float to integer',
  ]),
]);
