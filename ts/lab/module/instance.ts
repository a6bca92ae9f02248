// The lab's WebAssembly module, and how numbers cross into it.
// Of the lab's TypeScript, only this folder and ../bridge handle pointers.
import labWasm from '../../../wasm/prebuilt/lab.wasm';
import { bigintToBytes, bytesToBigint, concatBytes, reversed } from '../../runtime/bytes.js';
import type { Pointer } from '../../runtime/boundary.js';
import { lazyRunner, type Frame, type Runner } from '../../runtime/frame.js';
import type { LabModule } from './boundary.js';

export type LabFrame = Frame<LabModule>;

export const inLab: Runner<LabModule> = /* @__PURE__ */ lazyRunner<LabModule>(labWasm);

/** Little-endian numbers of `words` words each, end to end. */
export function toWords(values: readonly bigint[], words: number): Uint8Array {
  return concatBytes(...values.map((value) => bigintToBytes(value, 4 * words).reverse()));
}

export function fromWords(bytes: Uint8Array): bigint {
  return bytesToBigint(reversed(bytes));
}

export function readWords(frame: LabFrame, start: Pointer, count: number): number[] {
  const words: number[] = [];
  for (let i = 0; i < count; i++) words.push(frame.word(start + 4 * i));
  return words;
}

/** `fields` is a struct's list in boundary.ts. */
export function readStruct<Field extends string>(
  frame: LabFrame,
  start: Pointer,
  fields: readonly Field[],
): Record<Field, number> {
  const struct = {} as Record<Field, number>;
  fields.forEach((field, i) => (struct[field] = frame.word(start + 4 * i)));
  return struct;
}
