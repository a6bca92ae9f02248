// A signer's key, expanded and sealed in its module's memory.
import type { Pointer } from '../runtime/boundary.js';
import type { Bytes } from '../runtime/bytes.js';
import { outOfMemory } from '../runtime/errors.js';
import type { Backend } from './backend.js';

export class HeldKey {
  /** For ts/backend alone. */
  readonly pointer: Pointer;
  readonly publicKey: Bytes;
  readonly #backend: Backend;
  readonly #bytes: number;

  /** `fill` writes the key, and returns its public key. If it throws, the memory is wiped and freed. */
  constructor(backend: Backend, bytes: number, fill: (key: Pointer) => Bytes) {
    this.#backend = backend;
    this.#bytes = bytes;
    this.pointer = backend.run(({ wasm }) => wasm.allocate_lasting(bytes));
    if (!this.pointer) throw outOfMemory();
    try {
      this.publicKey = fill(this.pointer);
    } catch (error) {
      this.wipeAndFree();
      throw error;
    }
  }

  wipeAndFree(): void {
    this.#backend.run(({ wasm }) => wasm.release(this.pointer, this.#bytes));
  }
}

/** A secret key of the right length, or a signer's key. */
export type SigningKey = Uint8Array | HeldKey;
