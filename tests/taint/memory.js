// The memory of an instrumented module. It has a fixed size, and three parts:
//
//   0          the module's own memory, whose growth is simulated
//   shadow     its shadow
//   findings   a byte for each offset in the original file, set if the instruction there leaked
import { OP, range, SCALAR_STORE_OPS } from '../support/opcodes.js';
import { i32Const, opcode, unsigned } from '../support/wasm.js';
import { lowBytes, splat, widened } from './rules.js';

export const PAGE_BYTES = 2 ** 16;

// Each load as the bytes that it reads, and how they become its result.
const plain = (size) => [size, (shadow) => shadow];
const extending = (from, to, size) =>
  [true, false].map((isSigned) => [
    (from * size) / to,
    (shadow) => widened(shadow, { from, to, size, isSigned }),
  ]);
export const LOADS = new Map(
  [
    [OP.i32_load, [4, 8, 4, 8].map(plain)],
    [OP.i32_load8_s, [1, 2].flatMap((from) => extending(from, 4, 4))],
    [OP.i64_load8_s, [1, 2, 4].flatMap((from) => extending(from, 8, 8))],
    [OP.v128_load, [plain(16), ...[1, 2, 4].flatMap((from) => extending(from, 2 * from, 16))]],
    [OP.v128_load8_splat, [1, 2, 4, 8].map((size) => [size, (shadow) => splat(shadow, size)])],
    [OP.v128_load32_zero, [4, 8].map(plain)],
  ].flatMap(([first, loads]) => loads.map((load, i) => [first + i, load])),
);
export const LANE_LOADS = new Map(
  range(OP.v128_load8_lane, OP.v128_load64_lane).map((op, i) => [op, 2 ** i]),
);
export const STORES = new Map([
  ...[4, 8, 4, 8, 1, 2, 1, 2, 4].map((size, i) => [SCALAR_STORE_OPS[i], size]),
  ...range(OP.v128_store8_lane, OP.v128_store64_lane).map((op, i) => [op, 2 ** i]),
  [OP.v128_store, 16],
]);

/** Its methods take the code that pushes each address and count, and give code. */
export class Layout {
  /** `size` is the most that the module's own memory may grow to. */
  constructor(size) {
    this.shadow = size;
    this.findings = 2 * size;
  }

  #shadowOf = (address) => [address, i32Const(this.shadow), OP.i32_add];

  loadShadow(address, offset, size) {
    const loaded = [address, opcode(OP.v128_load), 0, unsigned(this.shadow + offset)];
    return size === 16 ? loaded : lowBytes(loaded, size);
  }

  storeShadow(address, offset, size, shadow, lane = 0) {
    const place = [0, unsigned(this.shadow + offset)];
    if (size === 16) return [address, shadow, opcode(OP.v128_store), place];
    return [address, shadow, opcode(OP.v128_store8_lane + Math.log2(size)), place, lane];
  }

  copyShadow(to, from, count) {
    return [this.#shadowOf(to), this.#shadowOf(from), count, opcode(OP.memory_copy), 0, 0];
  }

  clearShadow(start, count) {
    return [this.#shadowOf(start), i32Const(0), count, opcode(OP.memory_fill), 0];
  }

  recordFinding(at) {
    return [i32Const(at), i32Const(1), OP.i32_store8, 0, unsigned(this.findings)];
  }
}
