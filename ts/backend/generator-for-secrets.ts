// The generator as secrets use it: its table and, in a hardened scheme, a blinding.
import type { GeneratorExports, Pointer } from '../runtime/boundary.js';
import type { Bytes } from '../runtime/bytes.js';
import { succeeded, type Frame } from '../runtime/frame.js';
import type { Backend } from './backend.js';
import { invalidScalar } from './invalid.js';
import { putBlindingRandom } from './blinding-random.js';
import { inChunks } from './chunks.js';
import type { TableMemory } from './table.js';

/** The secret pair of wasm/scheme/blinding.h. It says nothing of any key, and is made on first use. */
export interface BlindingPair {
  bytes?: Uint8Array | undefined;
}

export interface GeneratorForSecrets {
  readonly table: TableMemory;
  readonly blinding?: { readonly pair: BlindingPair; readonly stepTable: TableMemory };
}

/** The blinding for one call that multiplies the generator by `count` secrets, or 0 for none. */
export function putBlinding(
  frame: Frame<GeneratorExports>,
  { table, blinding }: GeneratorForSecrets,
  count: number,
): Pointer {
  if (!blinding) return 0;
  const { wasm } = frame;
  const { pair, stepTable } = blinding;
  const state = frame.reserve(wasm.blinding_bytes());
  if (pair.bytes) frame.write(state, pair.bytes);
  else succeeded(wasm.blinding_create(state, table.pointer, putBlindingRandom(frame, 0)));
  wasm.blinding_begin(state, stepTable.pointer, putBlindingRandom(frame, count));
  return state;
}

/** Keeps the pair as the call has left it, for the next one to go on from. */
export function keepBlinding(
  frame: Frame<GeneratorExports>,
  { blinding }: GeneratorForSecrets,
  state: Pointer,
): void {
  if (!blinding) return;
  const kept = (blinding.pair.bytes ??= new Uint8Array(frame.wasm.blinding_kept_bytes()));
  frame.takeInto(kept, 0, state, kept.length);
}

/** The encoded multiples, for keys as wide as the order. Throws unless each is from 1 to n - 1. */
export function multiplyGenerator(
  backend: Backend,
  base: GeneratorForSecrets,
  keys: readonly Uint8Array[],
): Bytes[] {
  return inChunks(keys, (chunk) =>
    backend.run((frame) => {
      const out = frame.reserve(chunk.length * backend.elementBytes);
      const input = frame.putAll(chunk, chunk[0]!.length);
      const blinding = putBlinding(frame, base, chunk.length);
      const { pointer } = base.table;
      const status = frame.wasm.generator_multiply(pointer, blinding, out, input, chunk.length);
      keepBlinding(frame, base, blinding);
      if (!succeeded(status)) throw invalidScalar(backend, 'secretKey');
      return frame.takeAll(out, chunk.length, backend.elementBytes);
    }),
  );
}
