// A loop of arithmetic on doubles, of a fixed length, with no other branch and no access to memory.
// If its time depends on its operands, the cause is the processor.
import { OP, range } from '../../tests/support/opcodes.js';
import {
  assemble,
  encodeBody,
  encodeExport,
  encodeType,
  I32,
  i32Const,
  localGet,
  localSet,
  localTee,
  NO_RESULT,
  opcode,
  SECTION,
  unsigned,
  V128,
} from '../../tests/support/wasm.js';

const TURNS = 36_000;
// These are indexes of locals, and of vectors in memory. Local 0 counts the turns.
const CHAINS = range(1, 10);
const [FACTOR, ADDEND] = [11, 12];

function loopModule(isFused) {
  const access = (op, index) => [opcode(op), 4, unsigned(16 * index)];
  const load = (i) => [i32Const(0), access(OP.v128_load, i), localSet(i)];
  const store = (i) => [i32Const(0), localGet(i), access(OP.v128_store, i)];
  // x = addend - x factor
  const fused = (i) => [[i, FACTOR, ADDEND].map(localGet), opcode(OP.f64x2_relaxed_nmadd)];
  const plain = (i) => [
    [ADDEND, i, FACTOR].map(localGet),
    [OP.f64x2_mul, OP.f64x2_sub].map(opcode),
  ];
  const code = [
    [...CHAINS, FACTOR, ADDEND].map(load),
    [OP.loop, NO_RESULT, CHAINS.map((i) => [isFused ? fused(i) : plain(i), localSet(i)])],
    [localGet(0), i32Const(1), OP.i32_sub, localTee(0), OP.br_if, 0, OP.end],
    [CHAINS.map(store), OP.end],
  ];
  const sections = {
    [SECTION.type]: [encodeType({ params: [I32], results: [] })],
    [SECTION.function]: [[0]],
    [SECTION.memory]: [[0, 1]],
    [SECTION.export]: [encodeExport('run', 'function', 0), encodeExport('memory', 'memory', 0)],
    [SECTION.code]: [encodeBody(Array(ADDEND).fill(V128), code)],
  };
  return new WebAssembly.Module(assemble(sections));
}

/** The call takes its operands from 32 bytes. */
export function bareLoop(isFused) {
  const { run, memory } = new WebAssembly.Instance(loopModule(isFused)).exports;
  const words = new Int32Array(memory.buffer, 16);
  return (bytes) => {
    // Each double is from 1/2 to 1, and the factor just below 1, so that the chains keep moving.
    for (let i = 0; i < 2 * ADDEND; i++) {
      const bits = bytes[i] | (bytes[i + 1] << 8) | (bytes[i + 2] << 16);
      words[2 * i] = Math.imul(bits, 0x9e3779b1);
      words[2 * i + 1] = (i >> 1 === FACTOR - 1 ? 0x3fefff00 : 0x3fe00000) | (bits >> 4);
    }
    run(TURNS);
  };
}
