// Reads a finished .wasm and writes it out again with more code. The original instructions stay in
// order, and no optimiser touches them. It throws on whatever it does not know: imports, threads,
// exceptions, references, a second or 64-bit memory, and all of relaxed SIMD but its multiply-adds.

export const [I32, I64, F32, F64, V128] = [0x7f, 0x7e, 0x7d, 0x7c, 0x7b];

/** An opcode after the prefix 0xfc or 0xfd is numbered MISC + n or SIMD + n. */
export const [MISC, SIMD] = [0xfc00, 0xfd00];

export const SECTION = {
  type: 1,
  import: 2,
  function: 3,
  memory: 5,
  global: 6,
  export: 7,
  code: 10,
};
const SECTION_ORDER = [1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 10, 11];

export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
export const simd = (first, last = first) => range(SIMD + first, SIMD + last);

/** f64x2.relaxed_madd and f64x2.relaxed_nmadd. */
export const MULTIPLY_ADDS = simd(0x107, 0x108);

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
export const [call, localGet, localSet, localTee, globalGet, globalSet] = [
  0x10,
  ...range(0x20, 0x24),
].map(indexed);
export const i32Const = (value) => [0x41, ...signed(value)];
export const i64Const = (value) => [0x42, ...signed(value)];
export const END = 0x0b;
/** Runs `code` if the i32 on the stack is not zero. */
export const when = (...code) => [0x04, 0x40, code, END];

// What follows each opcode: 'n' is a LEB128 number, 'b' a byte, and '*' a list of numbers.
const IMMEDIATES = new Map(
  [
    ['', [0x00, 0x01, 0x05, END, 0x0f, 0x1a, 0x1b, ...range(0x45, 0xc4)]],
    ['', [...range(MISC, MISC + 7), ...simd(14, 255), ...MULTIPLY_ADDS]],
    ['n', [0x02, 0x03, 0x04, 0x0c, 0x0d, 0x10, ...range(0x20, 0x24), ...range(0x3f, 0x42)]],
    ['n', [MISC + 11]],
    ['nn', [0x11, ...range(0x28, 0x3e), MISC + 10, ...simd(0, 11), ...simd(92, 93)]],
    ['nnb', simd(84, 91)],
    ['*n', [0x0e]],
    ['b', simd(21, 34)],
    ['b'.repeat(4), [0x43]],
    ['b'.repeat(8), [0x44]],
    ['b'.repeat(16), simd(12, 13)],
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
  if (reader.byte() !== 0x60) reader.refuse('type');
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
    .filter(([, kind]) => kind === 0)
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

export const encodeType = ({ params, results }) => [0x60, ...sized(params), ...sized(results)];

/** `kind` is 0 for a function, 2 for a memory and 3 for a global. */
export const encodeExport = (name, kind, index) => [
  sized([...Buffer.from(name)]),
  kind,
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
