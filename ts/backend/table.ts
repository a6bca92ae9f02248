// A table in a module's memory: measuring, building, storing and using it.
import {
  MEASURES_FIELDS,
  type LayoutStatus,
  type MethodId,
  type Pointer,
} from '../runtime/boundary.js';
import type { Bytes } from '../runtime/bytes.js';
import { outOfMemory } from '../runtime/errors.js';
import { BORROW_BYTES, succeeded } from '../runtime/frame.js';
import type { Backend } from './backend.js';
import { inChunks } from './chunks.js';
import { putScalars } from './operations.js';

export {
  BLINDING_STEP_BITS,
  LayoutStatus,
  MAX_RADIX,
  MAX_TABLE_BYTES,
  MethodId,
} from '../runtime/boundary.js';

/** `useOrder` is 1 if the base's order divides the group's. */
export type Layout = readonly [
  method: MethodId,
  first: number,
  second: number,
  scalarBits: number,
  useOrder: number,
];

export type Measures = Readonly<Record<(typeof MEASURES_FIELDS)[number], number>>;

/** Lends a function that gives a layout's measures, or the rule that it breaks. */
export function withMeasurer(
  backend: Backend,
  use: (measure: (layout: Layout) => Measures | LayoutStatus) => void,
): void {
  backend.run((frame) => {
    const out = frame.reserve(4 * MEASURES_FIELDS.length);
    use(
      (layout) =>
        frame.wasm.table_measure(out, ...layout) || frame.takeStruct(MEASURES_FIELDS, out),
    );
  });
}

/** Advances a checking builder by about so many operations, in place of recomputing entries. */
export type QuickCheck = (builder: Pointer, operations: number) => void;

/** Cuts entries of `size` bytes into pieces that fit the module's scratch memory. */
function pieces({ length }: Uint8Array, size: number): [at: number, length: number][] {
  const most = BORROW_BYTES - (BORROW_BYTES % size);
  const piece = (i: number): [number, number] => [i * most, Math.min(most, length - i * most)];
  return Array.from({ length: Math.ceil(length / most) }, (_, i) => piece(i));
}

export class TableMemory {
  /** For ts/backend alone. */
  readonly pointer: Pointer;
  readonly backend: Backend;
  readonly #scalarBits: number;

  /** The entries remain to be built or loaded. */
  constructor(backend: Backend, layout: Layout) {
    this.backend = backend;
    [, , , this.#scalarBits] = layout;
    this.pointer = backend.run(({ wasm }) => wasm.table_create(...layout));
    if (!this.pointer) throw outOfMemory();
  }

  free(): void {
    this.backend.run(({ wasm }) => wasm.table_free(this.pointer));
  }

  /**
   * Yields the count of finished entries after each so many group operations, and returns whether
   * all are right. Leaving early frees the builder.
   */
  *build(
    base: Uint8Array,
    mode: 'build' | 'check',
    entries: number,
    operations: number,
    quickCheck?: QuickCheck,
  ): Generator<number, boolean> {
    const { run } = this.backend;
    const builder = run((frame) =>
      frame.wasm.build_start(this.pointer, frame.put(base), Number(mode === 'check')),
    );
    if (!builder) throw outOfMemory();
    try {
      for (let done = 0; done < entries; yield done) {
        quickCheck?.(builder, operations);
        done = run(({ wasm }) => wasm.build_run(builder, quickCheck ? 0 : operations));
        if (done < 0) return false;
      }
      return true;
    } finally {
      run(({ wasm }) => wasm.build_free(builder));
    }
  }

  /** The encoded multiples of the base, for scalars that `checkScalar` has passed. */
  multiply(scalars: readonly Uint8Array[], isScanned: boolean): Bytes[] {
    const { run, elementBytes } = this.backend;
    const bits = this.#scalarBits;
    return inChunks(scalars, (chunk) =>
      run((frame) => {
        const out = frame.reserve(chunk.length * elementBytes);
        const input = putScalars(frame, chunk, bits);
        succeeded(
          frame.wasm.table_apply(this.pointer, out, input, bits, chunk.length, Number(isScanned)),
        );
        return frame.takeAll(out, chunk.length, elementBytes);
      }),
    );
  }
}

// These two are not methods, so that a bundle that opens no table file leaves them out.

/** Fills `target` with entries of `size` bytes from `first` on, as a file holds them. */
export function storeEntries(
  { backend, pointer }: TableMemory,
  target: Uint8Array,
  first: number,
  size: number,
): void {
  backend.run((frame) => {
    for (const [at, length] of pieces(target, size)) {
      const out = frame.borrow(length);
      succeeded(frame.wasm.table_store(pointer, out, first + at / size, length / size));
      frame.takeInto(target, at, out, length);
    }
  });
}

/** The reverse. Returns whether every number is below p. */
export function loadEntries(
  { backend, pointer }: TableMemory,
  stored: Uint8Array,
  first: number,
  size: number,
): boolean {
  return backend.run((frame) =>
    pieces(stored, size).every(([at, length]) => {
      const input = frame.write(frame.borrow(length), stored.subarray(at, at + length));
      return succeeded(frame.wasm.table_load(pointer, input, first + at / size, length / size));
    }),
  );
}
