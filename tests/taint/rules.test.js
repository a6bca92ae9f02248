// The instrumentation against the engine. For every instruction that computes, loads or stores:
// whatever the secret bytes of its operands are, the bytes that it calls public stay the same.
import { expect, test } from 'vitest';
import { MISC, MULTIPLY_ADDS, OP, range, simd, SIMD } from '../support/opcodes.js';
import { seeded } from '../support/random.js';
import {
  assemble,
  call,
  encodeBody,
  encodeExport,
  encodeType,
  F32,
  F64,
  globalGet,
  globalSet,
  I32,
  i32Const,
  I64,
  localGet,
  localSet,
  NO_RESULT,
  opcode,
  parse,
  SECTION,
  V128,
  when,
} from '../support/wasm.js';
import { Layout } from './memory.js';
import { withShadows } from './shadow.js';

const layout = new Layout(2 ** 17);
const random = seeded('taint rules');
const TYPES = [I32, I64, F32, F64, V128];
const OUT = 48; // the operands are the three vectors before it
const load = (type, i) => [
  i32Const(16 * i),
  opcode([...range(OP.i32_load, OP.f64_load), OP.v128_load][TYPES.indexOf(type)]),
  0,
  0,
];
const store = (type, code) => [
  [i32Const(OUT), code],
  [opcode([...range(OP.i32_store, OP.f64_store), OP.v128_store][TYPES.indexOf(type)]), 0, 0],
];

/** Exports `run`, which has one i32 local. It may use an i32 global, and call an identity on i32. */
function moduleOf(code) {
  const sections = {
    [SECTION.type]: [[], [I32]].map((types) => encodeType({ params: types, results: types })),
    [SECTION.function]: [[0], [1]],
    [SECTION.memory]: [[0, 1]],
    [SECTION.global]: [[I32, 1, i32Const(0), OP.end]],
    [SECTION.export]: [encodeExport('run', 'function', 0), encodeExport('memory', 'memory', 0)],
    [SECTION.code]: [encodeBody([I32], [code, OP.end]), encodeBody([], [localGet(0), OP.end])],
  };
  return assemble(sections);
}

/** Gives a function from the operands and their shadow to the result, its shadow and any finding. */
function machineFor(code) {
  const bytes = moduleOf(code);
  const module = new WebAssembly.Module(withShadows(parse(bytes), layout));
  const { run, memory } = new WebAssembly.Instance(module).exports;
  const view = Buffer.from(memory.buffer);
  const out = (base) => [...view.subarray(base + OUT, base + OUT + 16)];
  return (operands, shadow) => {
    view.set(operands);
    view.set(shadow, layout.shadow);
    const findings = view.subarray(layout.findings, layout.findings + bytes.length).fill(0);
    let trapped = false;
    try {
      run();
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      trapped = true;
    }
    return { result: out(0), shadow: out(layout.shadow), trapped, isFound: findings.includes(1) };
  };
}

// Uniform bytes would almost never make two lanes equal, or a carry run far.
const SHAPES = [() => 0, () => 255, (byte) => byte & 1, (byte) => byte & 15, (byte) => byte];

function expectSound(code, label) {
  const machine = machineFor(code);
  const none = new Uint8Array(OUT);
  for (const shape of SHAPES) {
    const operands = random.bytes(OUT).map(shape);
    const first = machine(operands, none);
    expect(first.isFound || (!first.trapped && first.shadow.some(Boolean)), label).toBe(false);
    random.bytes(OUT).forEach((change, at) => {
      const second = machine(operands.with(at, operands[at] ^ (change || 128)), none.with(at, 255));
      if (second.isFound) return;
      const showing = second.result.filter(
        (byte, i) => !second.shadow[i] && byte !== first.result[i],
      );
      if (second.trapped !== first.trapped || (!first.trapped && showing.length)) {
        expect.fail(`${label} lets byte ${at} of its operands through`);
      }
    });
  }
}

const isValid = (code) => WebAssembly.validate(moduleOf(code));

/** The validator says what an instruction takes and gives, so no table of ours is trusted for it. */
function typedUse(instruction) {
  const use = ([params, result]) => store(result, [params.map(load), instruction]);
  return use(SIGNATURES.find((signature) => isValid(use(signature))));
}

const OPERANDS = [
  [V128, V128],
  [V128],
  ...TYPES.slice(0, 4).flatMap((type) => [[type], [type, type], [V128, type]]),
  [V128, V128, V128],
];
const SIGNATURES = TYPES.toReversed().flatMap((result) =>
  OPERANDS.map((params) => [params, result]),
);
test('every computing instruction', () => {
  const numbers = [
    ...range(OP.i32_eqz, OP.i64_extend32_s),
    ...range(MISC, MISC + 7),
    ...simd(13, 83),
    ...simd(94, 255),
    ...MULTIPLY_ADDS,
  ];
  // After `unreachable`, an instruction is valid whatever its types. Some numbers stand for none.
  for (const op of numbers.filter((number) =>
    isValid([OP.unreachable, opcode(number), Array(16).fill(0)]),
  )) {
    const lanes = op === SIMD + 13 ? [...random.bytes(16)].map((byte) => byte % 32) : [];
    const instruction = [opcode(op), simd(21, 34).includes(op) ? 1 : lanes];
    expectSound(typedUse(instruction), `opcode 0x${op.toString(16)}`);
  }
});

test('every load and store', () => {
  const access = (op, offset) => [opcode(op), 0, offset, simd(84, 91).includes(op) ? 1 : []];
  for (const op of [...range(0x28, 0x35), ...simd(0, 10), ...simd(84, 87), ...simd(92, 93)]) {
    const operands = [i32Const(2), simd(84, 87).includes(op) ? load(V128, 2) : []];
    const code = TYPES.map((type) => store(type, [operands, access(op, 3)])).find(isValid);
    expectSound(code, `load 0x${op.toString(16)}`);
  }
  for (const op of [...range(0x36, 0x3e), SIMD + 11, ...simd(88, 91)]) {
    const code = TYPES.map((type) => [i32Const(2), load(type, 1), access(op, OUT - 2)]).find(
      isValid,
    );
    expectSound([store(V128, load(V128, 0)), code], `store 0x${op.toString(16)}`);
  }
});

const [A, B] = [load(I32, 0), load(I32, 1)];
const ONE = i32Const(1);
const SECRET_A = new Uint8Array(OUT).fill(255, 0, 16);
const outcomeOf = (code) => machineFor(code)(new Uint8Array(OUT).fill(1, 0, 1), SECRET_A);

test.each([
  ['a local', store(I32, [A, localSet(0), localGet(0)])],
  ['a global', store(I32, [A, globalSet(0), globalGet(0)])],
  ['a call', store(I32, [A, call(1), B, call(1), OP.drop])],
  ['a block', store(I32, [OP.block, I32, A, OP.end])],
  ['an else', store(I32, [B, OP.if, I32, B, OP.else, A, OP.end])],
  [
    'a block left by a branch',
    store(I32, [A, OP.block, NO_RESULT, B, OP.br, 0, OP.i32_add, OP.drop, OP.end]),
  ],
  ['a select', store(I32, [B, A, B, OP.select])],
  ['memory.copy', [i32Const(OUT), i32Const(0), i32Const(4), opcode(MISC + 10), 0, 0]],
])('a secret stays one through %s', (_, code) => {
  const { result, shadow, isFound } = outcomeOf(code);
  expect([result[0], shadow[0], shadow[4], isFound]).toEqual([1, 255, 0, false]);
});

test.each([
  ['if', (x) => [x, when()]],
  ['br_if', (x) => [x, OP.br_if, 0]],
  ['br_table', (x) => [x, OP.br_table, 1, 0, 0]],
  ['select', (x) => [ONE, ONE, x, OP.select, OP.drop]],
  ["a load's address", (x) => [x, OP.i32_load8_u, 0, 0, OP.drop]],
  ["a store's address", (x) => [x, ONE, OP.i32_store8, 0, 0]],
  ['a dividend', (x) => [x, ONE, OP.i32_div_u, OP.drop]],
  [
    'a remainder of i64',
    (x) => [ONE, OP.i64_extend_i32_u, x, OP.i64_extend_i32_u, OP.i64_rem_u, OP.drop],
  ],
  [
    'a division of floats',
    (x) => [ONE, OP.f64_convert_i32_s, x, OP.f64_convert_i32_s, OP.f64_div, OP.drop],
  ],
  ['a float made an integer', (x) => [x, OP.f64_convert_i32_s, OP.i32_trunc_f64_s, OP.drop]],
  ['the length of memory.copy', (x) => [ONE, ONE, x, opcode(MISC + 10), 0, 0]],
  ['the length of memory.fill', (x) => [ONE, ONE, x, opcode(MISC + 11), 0]],
  ['memory.grow', (x) => [x, OP.memory_grow, 0, OP.drop]],
])('%s is a finding on a secret only', (_, use) => {
  expect([A, B].map((x) => outcomeOf(use(x)).isFound)).toEqual([true, false]);
});

test('a public lane beside a secret one stays public', () => {
  const mixed = [load(V128, 1), A, opcode(SIMD + 28), 0];
  const { shadow } = outcomeOf(store(V128, [mixed, load(V128, 2), opcode(SIMD + 242)]));
  expect(shadow).toEqual(range(0, 15).map((i) => (i < 8 ? 255 : 0)));
});

test('an unknown opcode is refused', () => {
  const nullReference = [0xd0, 0x70, OP.drop];
  expect(() => machineFor(nullReference)).toThrow('unsupported opcode 0xd0');
});
