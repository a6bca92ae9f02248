// Rewrites a finished .wasm so that it tracks which bytes depend on a secret, and records each
// instruction that shows such a byte to an observer. rules.js says what a shadow is.
//
// Locals and stack slots have their shadows in more locals. Globals have theirs in more globals,
// which also carry those of arguments and results. memory.js has those of memory.
import { OBSERVED, SCRATCH, scratchLocals } from '../support/observed.js';
import { OP, range } from '../support/opcodes.js';
import {
  encodeBody,
  encodeExport,
  F32,
  F64,
  globalGet,
  globalSet,
  I32,
  i32Const,
  I64,
  localGet,
  localSet,
  localTee,
  NO_RESULT,
  rebuild,
  SECTION,
  unsigned,
  V128,
  when,
} from '../support/wasm.js';
import { LANE_LOADS, LOADS, PAGE_BYTES, STORES } from './memory.js';
import { ANY_TRUE, PUBLIC, RULES, VARIABLE_TIME_FLOATS, withLane } from './rules.js';

class ShadowedFunction {
  #slots = 0;
  #depth = 0;
  /** The open blocks, innermost last. */
  #blocks;
  /** How many blocks were open where the code became unreachable, until that block ends. */
  #deadAt = Infinity;

  constructor(module, layout, globals, source) {
    Object.assign(this, { module, layout, globals, source });
    this.localCount = source.params.length + source.locals.length;
    this.#blocks = [{ base: 0, results: source.results.length }];
  }

  #shadowOf = (local) => this.localCount + SCRATCH.length + local;
  #slot = (depth) => this.#shadowOf(this.localCount + depth);

  /** Takes `count` values off the stack, and gives the code that pushes each one's shadow. */
  #pop(count) {
    this.#depth -= count;
    return range(1, count).map((i) => localGet(this.#slot(this.#depth + i - 1)));
  }

  #push(shadow) {
    this.#slots = Math.max(this.#slots, this.#depth + 1);
    return [shadow, localSet(this.#slot(this.#depth++))];
  }

  /** Code that copies the top values to scratch locals, and code that reads each from there. */
  #peek(types) {
    const locals = scratchLocals(types, this.localCount);
    const values = locals.map(localGet);
    return [[locals.toReversed().map(localSet), values], ...values];
  }

  #require(shadows, at) {
    return shadows.map((shadow) => [shadow, ANY_TRUE, when(this.layout.recordFinding(at))]);
  }

  #check({ op, at }) {
    const observed = OBSERVED.get(op);
    if (!observed && !VARIABLE_TIME_FLOATS.has(op)) return [];
    const count = observed?.types.length ?? RULES.get(op).arity;
    const seen = observed?.seen ?? range(0, count - 1);
    return this.#require(
      seen.map((i) => localGet(this.#slot(this.#depth - count + i))),
      at,
    );
  }

  #pass(shadows) {
    return shadows.map((shadow, i) => [shadow, globalSet(this.globals.passed + i)]);
  }

  /** Leaves the carriers public, which is right for whatever JavaScript passes next. */
  #receive(count, keep) {
    const carriers = range(1, count).map((i) => this.globals.passed + i - 1);
    return carriers.map((carrier, i) => [keep(globalGet(carrier), i), PUBLIC, globalSet(carrier)]);
  }

  #leave() {
    const shadows = this.#pop(this.source.results.length);
    const isSecret = shadows.length ? [shadows[0], ANY_TRUE] : i32Const(0);
    return [this.#pass(shadows), isSecret, globalSet(this.globals.secretResult)];
  }

  #control({ op, at, immediates, bytes }) {
    const refuse = (what) => {
      throw new Error(`unsupported ${what} at offset 0x${at.toString(16)}`);
    };
    const isLive = this.#blocks.length < this.#deadAt;
    if (isLive && [OP.if, OP.br_if, OP.br_table].includes(op)) this.#pop(1);
    if ([OP.block, OP.loop, OP.if].includes(op)) {
      const results = { [NO_RESULT]: 0, [I32]: 1, [I64]: 1, [F32]: 1, [F64]: 1, [V128]: 1 }[
        bytes[1]
      ];
      this.#blocks.push({ base: this.#depth, results: results ?? refuse('block type'), op });
    } else if (op === OP.else || op === OP.end) {
      if (this.#blocks.length === 1) return [isLive ? this.#leave() : [], bytes];
      if (this.#blocks.length === this.#deadAt) this.#deadAt = Infinity;
      const { base, results } = op === OP.end ? this.#blocks.pop() : this.#blocks.at(-1);
      this.#depth = op === OP.end ? base + results : base;
    } else if (isLive) {
      for (const block of immediates.map((label) => this.#blocks.at(-1 - label))) {
        if (block.results && block.op !== OP.loop) refuse('branch with a value');
      }
      if (op !== OP.br_if) this.#deadAt = this.#blocks.length;
      if (op === OP.return) return [this.#leave(), bytes];
    }
    return bytes;
  }

  #read(address, offset, size) {
    const { secretRead } = this.globals;
    const [shadow] = scratchLocals([V128], this.localCount);
    const record = [ANY_TRUE, globalGet(secretRead), OP.i32_or, globalSet(secretRead)];
    return [
      this.layout.loadShadow(address, offset, size),
      localTee(shadow),
      record,
      localGet(shadow),
    ];
  }

  #access({ op, immediates: [, offset, lane], bytes }) {
    const { types } = OBSERVED.get(op);
    const [keep, address, second, count] = this.#peek(types);
    const [, shadow] = this.#pop(types.length);
    let effect;
    if (LOADS.has(op)) {
      const [size, arrange] = LOADS.get(op);
      effect = this.#push(arrange(this.#read(address, offset, size)));
    } else if (LANE_LOADS.has(op)) {
      const size = LANE_LOADS.get(op);
      effect = this.#push(withLane(shadow, this.#read(address, offset, size), size, lane));
    } else if (STORES.has(op)) {
      effect = this.layout.storeShadow(address, offset, STORES.get(op), shadow, lane);
    } else if (op === OP.memory_copy) {
      effect = this.layout.copyShadow(address, second, count);
    } else {
      effect = this.layout.clearShadow(address, count); // to fill with a secret is a finding already
    }
    return [keep, bytes, effect];
  }

  #grow() {
    const [keep, more] = this.#peek([I32]);
    const pages = globalGet(this.globals.pages);
    const total = [pages, more, OP.i32_add];
    const limit = [
      total,
      i32Const(this.layout.shadow / PAGE_BYTES),
      OP.i32_gt_u,
      when(OP.unreachable),
    ];
    this.#pop(1);
    return [keep, OP.drop, limit, pages, total, globalSet(this.globals.pages), this.#push(PUBLIC)];
  }

  #call({ op, immediates: [index], bytes }) {
    const { params, results } = (op === OP.call ? this.module.functions : this.module.types)[index];
    if (op === OP.call_indirect) this.#pop(1);
    const passed = this.#pass(this.#pop(params.length));
    return [passed, bytes, this.#receive(results.length, (shadow) => this.#push(shadow))];
  }

  #select({ bytes }) {
    const [keep, condition] = this.#peek([I32]);
    const [a, b] = this.#pop(3);
    return [keep, bytes, this.#push([a, b, condition, OP.select])];
  }

  #compute(instruction) {
    const { op, at, immediates, bytes } = instruction;
    const [index] = immediates;
    if (RULES.has(op)) {
      const { arity, shadow } = RULES.get(op);
      return [bytes, this.#push(shadow(this.#pop(arity), immediates))];
    }
    switch (op) {
      case OP.nop:
        return [];
      case OP.drop:
        this.#pop(1);
        return bytes;
      case OP.select:
        return this.#select(instruction);
      case OP.local_get:
        return [bytes, this.#push(localGet(this.#shadowOf(index)))];
      case OP.local_set:
        return [bytes, this.#pop(1), localSet(this.#shadowOf(index))];
      case OP.local_tee:
        return [bytes, this.#push([this.#pop(1), localTee(this.#shadowOf(index))])];
      case OP.global_get:
        return [bytes, this.#push(globalGet(this.globals.shadows + index))];
      case OP.global_set:
        return [bytes, this.#pop(1), globalSet(this.globals.shadows + index)];
      case OP.call:
      case OP.call_indirect:
        return this.#call(instruction);
      case OP.memory_size:
        return [globalGet(this.globals.pages), this.#push(PUBLIC)];
      case OP.memory_grow:
        return this.#grow();
      case OP.memory_copy:
      case OP.memory_fill:
        return this.#access(instruction);
    }
    if (OBSERVED.get(op)?.kind === 'address') return this.#access(instruction);
    throw new Error(`no rule for opcode 0x${op.toString(16)} at offset 0x${at.toString(16)}`);
  }

  #translate(instruction) {
    const { op, bytes } = instruction;
    const isLive = this.#blocks.length < this.#deadAt;
    const check = isLive ? this.#check(instruction) : [];
    if (op <= OP.return && op !== OP.nop) return [check, this.#control(instruction)];
    return isLive ? [check, this.#compute(instruction)] : bytes;
  }

  /** `declassify(bytes, count)` does nothing in the shipped module. Here it clears their shadow. */
  #declassify() {
    const shadows = [0, 1].map((local) => localGet(this.#shadowOf(local)));
    const { at } = this.source.instructions[0];
    return [this.#require(shadows, at), this.layout.clearShadow(localGet(0), localGet(1))];
  }

  encode() {
    const { params, locals, instructions } = this.source;
    const code = [
      this.#receive(params.length, (shadow, i) => [shadow, localSet(this.#shadowOf(i))]),
      this.source === this.module.exports.get('declassify') ? this.#declassify() : [],
      instructions.map((instruction) => this.#translate(instruction)),
    ];
    const shadows = Array(this.localCount + this.#slots).fill(V128);
    return encodeBody([...locals, ...SCRATCH, ...shadows], code);
  }
}

/**
 * Takes a parsed module. It gains two globals: `secret_result` says whether the last result was
 * secret, and `secret_read` is set by every load of a secret.
 */
export function withShadows(module, layout) {
  const { functions, globalCount: count, bytes } = module;
  const carriers = Math.max(1, ...module.types.map(({ params }) => params.length));
  if (module.types.some(({ results }) => results.length > 1)) {
    throw new Error('unsupported function with several results');
  }
  const [pages, secretResult, secretRead, shadows] = range(count, count + 3);
  const globals = { pages, secretResult, secretRead, shadows, passed: shadows + count };
  const size = unsigned(Math.ceil((layout.findings + bytes.length) / PAGE_BYTES));
  return rebuild(module, {
    replace: {
      [SECTION.memory]: [[1, size, size]],
      [SECTION.code]: functions.map((f) =>
        new ShadowedFunction(module, layout, globals, f).encode(),
      ),
    },
    append: {
      [SECTION.global]: [
        ...[module.pages ?? 0, 0, 0].map((value) => [I32, 1, i32Const(value), OP.end]),
        ...Array(count + carriers).fill([V128, 1, PUBLIC, OP.end]),
      ],
      [SECTION.export]: [
        encodeExport('secret_result', 'global', secretResult),
        encodeExport('secret_read', 'global', secretRead),
      ],
    },
  });
}
