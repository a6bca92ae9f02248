// Makes a finished .wasm hash all that an observer learns from a run, with the site of each event.
//
//   e.ct_reset(); e.sign(secretA); const a = [e.ct_hash.value, e.ct_count.value];
//   e.ct_reset(); e.sign(secretB); // the same public inputs must give the same hash and count
//
// It sees only the inputs that were run. The taint check covers the others, and locates a leak.
import { OBSERVED, SCRATCH, scratchLocals } from './observed.js';
import { OP } from './opcodes.js';
import {
  call,
  encodeBody,
  encodeExport,
  encodeType,
  globalGet,
  globalSet,
  I32,
  I64,
  i64Const,
  localGet,
  localSet,
  localTee,
  parse,
  rebuild,
  SECTION,
  unsigned,
} from './wasm.js';

/** Moves the operands to scratch locals, folds those that show, and puts them all back. */
function watch({ types, seen, condition }, site, firstScratch, fold) {
  const locals = scratchLocals(types, firstScratch);
  const event = (i) => [
    localGet(locals[i]),
    condition ? OP.i32_eqz : [],
    types[i] === I32 ? OP.i64_extend_i32_u : [],
    i64Const(site),
    call(fold),
  ];
  return [locals.toReversed().map(localSet), seen.map(event), locals.map(localGet)];
}

export function instrument(bytes) {
  const module = parse(bytes);
  const [fold, reset] = [0, 1].map((i) => module.functions.length + i);
  const [hash, count] = [0, 1].map((i) => module.globalCount + i);

  const bodies = module.functions.map(({ params, locals, instructions }) => {
    const code = instructions.map(({ op, at, bytes: original }) => [
      OBSERVED.has(op) ? watch(OBSERVED.get(op), at, params.length + locals.length, fold) : [],
      original,
    ]);
    return encodeBody([...locals, ...SCRATCH], code);
  });

  // hash = (hash ^ local) * odd; hash ^= hash >> 32. A bijection, so one differing event always shows.
  const mix = (local) => [
    [globalGet(hash), localGet(local), OP.i64_xor, i64Const(0x9e3779b97f4a7c15n), OP.i64_mul],
    [localTee(local), localGet(local), i64Const(32), OP.i64_shr_u, OP.i64_xor, globalSet(hash)],
  ];
  const foldCode = [
    mix(1),
    mix(0),
    globalGet(count),
    i64Const(1),
    OP.i64_add,
    globalSet(count),
    OP.end,
  ];
  const resetCode = [[hash, count].map((global) => [i64Const(0), globalSet(global)]), OP.end];

  return rebuild(module, {
    replace: { [SECTION.code]: [...bodies, encodeBody([], foldCode), encodeBody([], resetCode)] },
    append: {
      [SECTION.type]: [[I64, I64], []].map((params) => encodeType({ params, results: [] })),
      [SECTION.function]: [0, 1].map((i) => unsigned(module.types.length + i)),
      [SECTION.global]: [hash, count].map(() => [I64, 1, i64Const(0), OP.end]),
      [SECTION.export]: [
        encodeExport('ct_reset', 'function', reset),
        encodeExport('ct_hash', 'global', hash),
        encodeExport('ct_count', 'global', count),
      ],
    },
  });
}
