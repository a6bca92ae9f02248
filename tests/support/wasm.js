// Reads a finished .wasm and writes it out again with more code. The original instructions stay in
// order, and no optimiser touches them. It throws on whatever it does not know: imports, threads,
// exceptions, references, a second or 64-bit memory, and all of relaxed SIMD but its multiply-adds.
import {
  LANE_ACCESS_OPS,
  LOAD_OPS,
  MISC,
  MULTIPLY_ADDS,
  OP,
  range,
  SCALAR_STORE_OPS,
  SIMD,
} from './opcodes.js';

export const [I32, I64, F32, F64, V128] = [0x7f, 0x7e, 0x7d, 0x7c, 0x7b];

/** The sections' ids, in the order in which a module must have them. */
export const SECTION = {
  type: 1,
  import: 2,
  function: 3,
  table: 4,
  memory: 5,
  global: 6,
  export: 7,
  start: 8,
  element: 9,
  dataCount: 12,
  code: 10,
  data: 11,
};
const SECTION_ORDER = Object.values(SECTION);

const EXPORT_KIND = { function: 0, memory: 2, global: 3 };
/** The type of a block that leaves nothing on the stack. */
export const NO_RESULT = 0x40;
const FUNCTION_TYPE = 0x60;

export function unsigned(n) {
  return n < 128 ? [n] : [(n & 127) | 128, ...unsigned(n >>> 7)];
}

export function signed(value) {
  const n = BigInt.asIntN(64, BigInt(value));
  return n >= -64n && n < 64n ? [Number(n & 127n)] : [Number(n & 127n) | 128, ...signed(n >> 7n)];
}

export const sized = (bytes) => unsigned(bytes.length).concat(bytes);
export function opcode(op) {
  const prefix = op < SIMD ? MISC : SIMD;
  return op < 256 ? [op] : [prefix >> 8, ...unsigned(op - prefix)];
}

const indexed = (op) => (index) => [op, ...unsigned(index)];
export const call = indexed(OP.call);
export const localGet = indexed(OP.local_get);
export const localSet = indexed(OP.local_set);
export const localTee = indexed(OP.local_tee);
export const globalGet = indexed(OP.global_get);
export const globalSet = indexed(OP.global_set);
export const i32Const = (value) => [OP.i32_const, ...signed(value)];
export const i64Const = (value) => [OP.i64_const, ...signed(value)];
/** Runs `code` if the i32 on the stack is not zero. */
export const when = (...code) => [OP.if, NO_RESULT, code, OP.end];

// What follows each opcode: 'n' is a LEB128 number, 'b' a byte, and '*' a list of numbers.
// A later row overrides an earlier one.
const IMMEDIATES = new Map(
  [
    ['', [OP.unreachable, OP.nop, OP.else, OP.end, OP.return, OP.drop, OP.select]],
    ['', range(OP.i32_eqz, OP.i64_extend32_s)],
    ['', range(OP.i32_trunc_sat_f32_s, OP.i64_trunc_sat_f64_u)],
    ['', [...range(OP.i8x16_swizzle, OP.f64x2_convert_low_i32x4_u), ...MULTIPLY_ADDS]],
    ['n', [OP.block, OP.loop, OP.if, OP.br, OP.br_if, OP.call]],
    ['n', range(OP.local_get, OP.global_set)],
    ['n', [OP.memory_size, OP.memory_grow, OP.memory_fill, OP.i32_const, OP.i64_const]],
    ['nn', [OP.call_indirect, OP.memory_copy, OP.v128_store, ...LOAD_OPS, ...SCALAR_STORE_OPS]],
    ['nnb', LANE_ACCESS_OPS],
    ['*n', [OP.br_table]],
    ['b', range(OP.i8x16_extract_lane_s, OP.f64x2_replace_lane)],
    ['b'.repeat(4), [OP.f32_const]],
    ['b'.repeat(8), [OP.f64_const]],
    ['b'.repeat(16), [OP.v128_const, OP.i8x16_shuffle]],
  ].flatMap(([shape, ops]) => ops.map((op) => [op, shape])),
);

class Reader {
  constructor(bytes, at) {
    Object.assign(this, { bytes, at });
  }

  refuse(what) {
    throw new Error(`unsupported ${what} near offset 0x${this.at.toString(16)}`);
  }

  byte() {
    return this.bytes[this.at++];
  }

  number() {
    const byte = this.byte();
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  list(read) {
    return Array.from({ length: this.number() }, (_, i) => read(this, i));
  }

  name() {
    return String.fromCharCode(...this.list(() => this.byte()));
  }

  valueType() {
    const type = this.byte();
    return type >= V128 && type <= I32 ? type : this.refuse('value type');
  }

  instruction() {
    const { at } = this;
    let op = this.byte();
    if (op === MISC >> 8 || op === SIMD >> 8) op = 256 * op + this.number();
    const shape = IMMEDIATES.get(op) ?? this.refuse(`opcode 0x${op.toString(16)}`);
    const immediates = [...shape].flatMap((kind) => {
      if (kind === '*') return this.list(() => this.number());
      return kind === 'n' ? this.number() : this.byte();
    });
    return { op, at, immediates, bytes: [...this.bytes.subarray(at, this.at)] };
  }
}

function readType(reader) {
  if (reader.byte() !== FUNCTION_TYPE) reader.refuse('type');
  const [params, results] = [0, 1].map(() => reader.list(() => reader.valueType()));
  return { params, results };
}

function readBody(reader) {
  const end = reader.number() + reader.at;
  const locals = reader.list(() => Array(reader.number()).fill(reader.valueType())).flat();
  const instructions = [];
  while (reader.at < end) instructions.push(reader.instruction());
  return { locals, instructions };
}

function readNames(reader, end) {
  while (reader.at < end) {
    const [id, size] = [reader.byte(), reader.number()];
    if (id === 1) return reader.list(() => [reader.number(), reader.name()]);
    reader.at += size;
  }
  return [];
}

/** A function's name comes from the export or name section, and else is its index. */
export function parse(bytes) {
  if (!WebAssembly.validate(bytes)) throw new Error('not a valid module');
  const sections = new Map();
  let names = [];
  for (const reader = new Reader(bytes, 8); reader.at < bytes.length;) {
    const id = reader.byte();
    const end = reader.number() + reader.at;
    if (SECTION_ORDER.includes(id)) sections.set(id, { start: reader.at, end });
    else if (id) reader.refuse(`section ${id}`);
    else if (reader.name() === 'name') names = readNames(reader, end);
    reader.at = end;
  }
  const each = (id, read) =>
    sections.has(id) ? new Reader(bytes, sections.get(id).start).list(read) : [];

  each(SECTION.import, (reader) => reader.refuse('import'));
  const [pages] = each(SECTION.memory, (reader, i) =>
    i || reader.byte() > 1 ? reader.refuse('memory') : reader.number(),
  );
  const types = each(SECTION.type, readType);
  const functionTypes = each(SECTION.function, (reader) => types[reader.number()]);
  const exported = each(SECTION.export, (reader) => [reader.name(), reader.byte(), reader.number()])
    .filter(([, kind]) => kind === EXPORT_KIND.function)
    .map(([name, , index]) => [index, name]);
  const nameOf = new Map([...names, ...exported]);
  const functions = each(SECTION.code, (reader, index) => ({
    name: nameOf.get(index) ?? `#${index}`,
    ...functionTypes[index],
    ...readBody(reader),
  }));
  const exports = new Map(exported.map(([index, name]) => [name, functions[index]]));
  const globalCount = each(SECTION.global, () => 0).length;
  return { bytes, sections, types, functions, exports, globalCount, pages };
}

/** `code` may hold nested arrays of bytes. */
export function encodeBody(locals, code) {
  return sized([unsigned(locals.length), locals.map((type) => [1, type]), code].flat(Infinity));
}

export const encodeType = ({ params, results }) => [
  FUNCTION_TYPE,
  ...sized(params),
  ...sized(results),
];

/** `kind` is 'function', 'memory' or 'global'. */
export const encodeExport = (name, kind, index) => [
  sized([...Buffer.from(name)]),
  EXPORT_KIND[kind],
  unsigned(index),
];

/**
 * Takes lists of encoded items by section id. Appended items follow the old ones, so that no index
 * changes. Custom sections are dropped.
 */
export function rebuild({ bytes, sections }, { append = {}, replace = {} }) {
  const parts = SECTION_ORDER.map((id) => {
    const old = !replace[id] && sections.get(id);
    const items = replace[id] ?? append[id] ?? [];
    if (!old && !items.length) return [];
    const reader = old && new Reader(bytes, old.start);
    const content = Buffer.concat([
      Uint8Array.from(unsigned((old ? reader.number() : 0) + items.length)),
      ...(old ? [bytes.subarray(reader.at, old.end)] : []),
      ...items.map((item) => Uint8Array.from(item.flat(Infinity))),
    ]);
    return [Uint8Array.of(id, ...unsigned(content.length)), content];
  });
  return Buffer.concat([Buffer.from('\0asm\x01\0\0\0'), ...parts.flat()]);
}

/** A new module, from lists of encoded items by section id. */
export const assemble = (append) => rebuild({ sections: new Map() }, { append });
