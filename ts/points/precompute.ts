// The table that `precompute` gives a point.
import type { Backend } from '../backend/backend.js';
import { invalidElement } from '../backend/invalid.js';
import { isElement } from '../backend/operations.js';
import type { Bytes } from '../runtime/bytes.js';
import { hasCode } from '../runtime/errors.js';
import { CachedTable, hiddenTables } from '../tables/cache.js';
import { planOwn } from '../tables/plan.js';

// Rows are scanned, so a wider window than this would only be slower.
const WIDEST_WINDOW = 7;

export const precomputed = /* @__PURE__ */ new WeakMap<object, Precomputation>();

export class Precomputation {
  readonly table: CachedTable;
  /** The first table was asked for. One that has been dropped must earn its place again. */
  #isOwed: boolean;

  /** `base` is encoded: the cache must not keep the point alive. */
  constructor(backend: Backend, base: Uint8Array, window: number, isLazy: boolean) {
    this.table = new CachedTable(hiddenTables, () => {
      if (!isElement(backend, base)) throw invalidElement(backend, 'base');
      return planOwn(backend, base, {
        method: { name: 'signed-radix', R: 2 ** Math.min(window, WIDEST_WINDOW) },
      });
    });
    this.#isOwed = isLazy;
    if (!isLazy) this.table.getIfRoom();
  }

  /** The encoded multiple, or nothing if the table is not at hand. */
  multiply(scalar: Uint8Array, isSecret: boolean): Bytes | undefined {
    const memory = this.#isOwed ? this.table.getIfRoom() : this.table.getIfEarned();
    this.#isOwed = false;
    try {
      return memory?.multiply([scalar], isSecret)[0];
    } catch (error) {
      if (hasCode(error, 'MEMORY_FAULT')) this.table.drop();
      throw error;
    }
  }
}
