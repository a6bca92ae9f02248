// The only code that touches a module's memory. A frame lasts for one call, and wipes what the
// call wrote when it closes.
import type { Bytes } from './bytes.js';
import { SCRATCH_BYTES, Status, type MemoryExports, type Pointer } from './boundary.js';
import { memoryFault, outOfMemory, SplitbaseError } from './errors.js';
import { explainTrap, instantiate, type WasmSource } from './load.js';

/** The scratch memory that `reserve` always leaves for `borrow`. */
export const BORROW_BYTES = 16384;

/** Keeps the view that was last asked for, as making one costs more than a short copy. */
class LastView {
  #view: Bytes | undefined;
  #start: Pointer = 0;

  /** The length is not 0, which a view that growth has detached would match. */
  of(memory: Bytes, start: Pointer, length: number): Bytes {
    if (this.#start !== start || this.#view?.length !== length)
      [this.#view, this.#start] = [memory.subarray(start, start + length), start];
    return this.#view;
  }
}

export class Frame<E extends MemoryExports> {
  readonly wasm: E;
  readonly #scratch: Pointer;
  readonly #store: WebAssembly.Memory;
  #view: Bytes;
  readonly #taken = new LastView();
  readonly #written = new LastView();
  #reserved = 0;
  #touched = 0;
  #isOpen = false;
  readonly #spilled: [Pointer, number][] = [];

  constructor(wasm: E) {
    this.wasm = wasm;
    this.#scratch = wasm.scratch();
    this.#store = (wasm as E & { memory: WebAssembly.Memory }).memory;
    this.#view = new Uint8Array(this.#store.buffer);
  }

  get #memory(): Bytes {
    // Growth detaches the old view, which then has no bytes.
    if (this.#view.length === 0) this.#view = new Uint8Array(this.#store.buffer);
    return this.#view;
  }

  /** `body` must run no code of the caller's, so read every option first. */
  run<T>(body: (frame: this) => T): T {
    if (this.#isOpen)
      throw new SplitbaseError('REENTERED', 'splitbase was called from within itself.');
    this.#isOpen = true;
    try {
      return body(this);
    } catch (error) {
      throw explainTrap(this.wasm, error);
    } finally {
      this.#reserved = 0;
      this.#isOpen = false;
      // Each record outlives its wipe, so that if the stack overflows here the next call finishes.
      for (; this.#spilled.length; this.#spilled.pop()) this.wasm.release(...this.#spilled.at(-1)!);
      this.wasm.wipe(this.#touched);
      this.#touched = 0;
    }
  }

  /** Space until the frame closes, 16-byte aligned. */
  reserve(length: number): Pointer {
    if (this.#reserved + length > SCRATCH_BYTES - BORROW_BYTES) {
      const block = length < 2 ** 31 ? this.wasm.allocate(length) : 0;
      if (!block) throw outOfMemory();
      this.#spilled.push([block, length]);
      return block;
    }
    const pointer = this.borrow(length);
    this.#reserved += (length + 15) & ~15;
    return pointer;
  }

  /** At most BORROW_BYTES of space, until the next `borrow` or `reserve`. */
  borrow(length: number): Pointer {
    this.#touched = Math.max(this.#touched, this.#reserved + length);
    return this.#scratch + this.#reserved;
  }

  write(pointer: Pointer, bytes: Uint8Array): Pointer {
    this.#memory.set(bytes, pointer);
    return pointer;
  }

  /**
   * For an array of any length, which another thread may grow after its space has been reserved.
   * Only then is it viewed: that makes an engine move a short array, and leave a copy unwiped.
   */
  writeFirst(pointer: Pointer, bytes: Uint8Array, length: number): Pointer {
    if (!length) return pointer;
    const space = this.#written.of(this.#memory, pointer, length);
    try {
      space.set(bytes);
    } catch {
      space.set(bytes.subarray(0, length));
    }
    return pointer;
  }

  put(bytes: Uint8Array): Pointer {
    return this.write(this.reserve(bytes.length), bytes);
  }

  /** Puts items `size` bytes apart. */
  putAll(items: readonly Uint8Array[], size: number): Pointer {
    const start = this.reserve(items.length * size);
    items.forEach((item, i) => this.write(start + i * size, item));
    return start;
  }

  take(pointer: Pointer, length: number): Bytes {
    return this.#memory.slice(pointer, pointer + length);
  }

  /** Takes `count` items of `size` bytes, which start `stride` bytes apart. */
  takeAll(start: Pointer, count: number, size: number, stride = size): Bytes[] {
    const items: Bytes[] = [];
    for (let i = 0; i < count; i++) items.push(this.take(start + i * stride, size));
    return items;
  }

  takeInto(target: Uint8Array, offset: number, pointer: Pointer, length: number): void {
    target.set(this.#taken.of(this.#memory, pointer, length), offset);
  }

  /** Puts a struct of boundary.ts, with `extraBytes` of space after it. */
  putWords(words: readonly number[], extraBytes = 0): Pointer {
    const start = this.reserve(4 * words.length + extraBytes);
    for (let i = 0; i < words.length; i++) this.setWord(start + 4 * i, words[i]!);
    return start;
  }

  takeStruct<Field extends string>(
    fields: readonly Field[],
    start: Pointer,
  ): Record<Field, number> {
    const values = {} as Record<Field, number>;
    fields.forEach((field, i) => (values[field] = this.word(start + 4 * i)));
    return values;
  }

  byte(pointer: Pointer): number {
    return this.#memory[pointer]!;
  }

  setWord(pointer: Pointer, value: number): void {
    const memory = this.#memory;
    memory[pointer] = value;
    memory[pointer + 1] = value >>> 8;
    memory[pointer + 2] = value >>> 16;
    memory[pointer + 3] = value >>> 24;
  }

  word(pointer: Pointer): number {
    const memory = this.#memory;
    const low = memory[pointer]! | (memory[pointer + 1]! << 8) | (memory[pointer + 2]! << 16);
    return low + memory[pointer + 3]! * 2 ** 24;
  }
}

/** Runs one call in a module. */
export type Runner<E extends MemoryExports> = <T>(body: (frame: Frame<E>) => T) => T;

/** The module is instantiated by the first call. */
export function lazyRunner<E extends MemoryExports>(source: WasmSource): Runner<E> {
  let frame: Frame<E> | undefined;
  return (body) => (frame ??= new Frame(instantiate<E>(source))).run(body);
}

/** Whether a call succeeded. The failures that are never an answer throw. */
export function succeeded(status: Status): boolean {
  if (status === Status.OK) return true;
  if (status === Status.OUT_OF_MEMORY) throw outOfMemory();
  if (status === Status.FAULT) throw memoryFault();
  if (status === Status.BAD_ARGUMENT) throw new Error('splitbase gave its module a bad argument.');
  return false;
}
