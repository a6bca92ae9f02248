// Tables that users never asked to own. No one can dispose of them, and a finalizer never runs
// inside a synchronous loop, so they live within a budget and are dropped and rebuilt as needed.
import type { TableMemory } from '../backend/table.js';
import { hasCode } from '../runtime/errors.js';
import { buildSteps } from './build.js';
import { TableData } from './data.js';
import type { Plan } from './plan.js';

// A table keeps objects alive too, so even a tiny one counts as this much. Modulo p those include
// the group, with its copy of the module's context.
const LEAST_BYTES = 16384;
const LEAST_BYTES_MODULO_P = 65536;

let clock = 0;

/** A time that only orders events. */
export const tick = (): number => ++clock;

export const bytesHeldBy = ({ backend, measures }: Plan): number =>
  Math.max(backend.isMultiplicative ? LEAST_BYTES_MODULO_P : LEAST_BYTES, measures.bytes);

export class TableCache {
  /** The tables that hold memory. */
  readonly tables = new Set<CachedTable>();
  maxBytes: number;
  bytes = 0;

  constructor(maxBytes: number) {
    this.maxBytes = maxBytes;
  }

  /** Searching costs little beside the building that follows, and keeps each use to one store. */
  oldest(isEligible: (table: CachedTable) => boolean = () => true): CachedTable | undefined {
    let oldest: CachedTable | undefined;
    for (const table of this.tables)
      if ((!oldest || table.lastUse < oldest.lastUse) && isEligible(table)) oldest = table;
    return oldest;
  }

  /** Drops the oldest tables until so many more bytes fit, or none is left. */
  makeRoom(bytes: number): void {
    while (this.tables.size && this.bytes + bytes > this.maxBytes) this.oldest()!.drop();
  }
}

/** One table's place in a cache. Use its memory at once: building another table may drop it. */
export class CachedTable {
  lastUse = 0;
  readonly #cache: TableCache;
  readonly #makePlan: () => Plan;
  readonly #onDrop: (() => void) | undefined;
  #plan: Plan | undefined;
  #data: TableData | undefined;
  /** What remains of the building, while that is paused. */
  #steps: Generator<number, void> | undefined;
  #isBuilt = false;
  #misses = 0;

  constructor(cache: TableCache, makePlan: () => Plan, onDrop?: () => void) {
    this.#onDrop = onDrop;
    this.#cache = cache;
    this.#makePlan = makePlan;
  }

  get plan(): Plan {
    return (this.#plan ??= this.#makePlan());
  }

  /** The table, if it is built. */
  find(): TableMemory | undefined {
    this.lastUse = tick();
    return this.#isBuilt ? this.#data!.memory : undefined;
  }

  #start(): Generator<number, void> {
    const cache = this.#cache;
    if (this.#data) this.drop();
    cache.makeRoom(bytesHeldBy(this.plan));
    this.#data = new TableData(this.plan);
    cache.tables.add(this);
    cache.bytes += bytesHeldBy(this.plan);
    return buildSteps(this.#data, 'build');
  }

  /** Takes at most so many short steps, and returns the table if it is then built. */
  #build(count: number): TableMemory | undefined {
    try {
      const steps = this.#steps ?? this.#start();
      // A generator that has thrown reports `done` from then on, so it is put back only on success.
      this.#steps = undefined;
      for (let i = 0; i < count && !this.#isBuilt; i++) this.#isBuilt = steps.next().done!;
      if (!this.#isBuilt) this.#steps = steps;
      return this.find();
    } catch (error) {
      this.drop();
      throw error;
    }
  }

  /** The table, built if need be. In a full heap it displaces hidden tables. */
  get(): TableMemory {
    for (;;) {
      try {
        return this.find() ?? this.#build(Infinity)!;
      } catch (error) {
        if (!hasCode(error, 'OUT_OF_MEMORY')) throw error;
        // Only dropping a table in the same module's memory makes room. The groups of one module
        // have the same name (those modulo p) or the same modulus (Ed25519 and ristretto255).
        const own = this.#plan?.backend;
        const spare = hiddenTables.oldest(
          ({ plan: { backend } }) => backend.name === own?.name || backend.modulus === own?.modulus,
        );
        if (!spare) throw error;
        spare.drop();
      }
    }
  }

  /** For a table that is only a help, so that a full heap is no failure. */
  getIfRoom(steps = Infinity): TableMemory | undefined {
    try {
      return this.find() ?? this.#build(steps);
    } catch (error) {
      if (!hasCode(error, 'OUT_OF_MEMORY')) throw error;
      return undefined;
    }
  }

  /**
   * Starts the table only once going without it has cost about as much, so that it cannot thrash.
   * Each use then takes one step of the building, so that no call is much slower than the rest.
   */
  getIfEarned(uses = 1): TableMemory | undefined {
    if (this.#isBuilt) return this.find();
    this.#misses += uses;
    // Planning takes time, so a base that is used only once is spared it.
    const isEarned = this.#steps || (this.#misses > 1 && this.#misses > usesToPayFor(this.plan, 1));
    return isEarned ? this.getIfRoom(uses) : undefined;
  }

  drop(): void {
    const [data, steps] = [this.#data, this.#steps];
    this.#data = this.#steps = undefined;
    this.#isBuilt = false;
    this.#misses = 0;
    this.#onDrop?.();
    if (!data) return;
    this.#cache.tables.delete(this);
    this.#cache.bytes -= bytesHeldBy(this.plan);
    steps?.return();
    data.lifetime.end();
  }
}

/** After how many multiplications without a table its building costs this share of their time. */
export function usesToPayFor(
  { backend: { prices }, measures, scalarBits }: Plan,
  share: number,
): number {
  const withoutTable = scalarBits * prices.doubling;
  const building = withoutTable + measures.entries * (prices.bucketAddition + prices.normalising);
  return Math.ceil(building / (share * withoutTable));
}

/** For `precompute` and the generators of DSA schemes. */
export const hiddenTables = /* @__PURE__ */ new TableCache(32 * 2 ** 20);
