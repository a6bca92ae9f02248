// A group's generator: the tables behind the group's own functions, and what a fault does to them.
import type { Backend } from '../backend/backend.js';
import type { BlindingPair, GeneratorForSecrets } from '../backend/generator-for-secrets.js';
import { BLINDING_STEP_BITS, type TableMemory } from '../backend/table.js';
import { hasCode } from '../runtime/errors.js';
import { CachedTable, hiddenTables, TableCache } from './cache.js';
import type { Method } from './methods.js';
import { planOwn } from './plan.js';

// There are only five curves, and a full heap must not take their tables away.
const curveTables = /* @__PURE__ */ new TableCache(Infinity);
// Each use moves a blinding by a random 32-bit multiple of the generator (wasm/scheme/blinding.h).
// The table for those multiples has this radix, the least that needs only five signed digits.
const STEP_RADIX = 98;
const VERIFYING_COMB: Method = { name: 'multi-comb', blocks: 2, teeth: 12 };

function signedRadix(R: number | undefined): Method | undefined {
  return R ? { name: 'signed-radix', R } : undefined;
}

export class GroupGenerator {
  readonly table: CachedTable;
  /** For verifying: direct lookups, in a comb whose few doublings the key's term shares. */
  readonly publicTable: CachedTable;
  readonly #stepTable: CachedTable;
  /** Set in a hardened scheme. */
  readonly #pair: BlindingPair | undefined;

  /** With `plain`, this is its blinded form, which shares its tables. */
  constructor(backend: Backend, plain?: GroupGenerator) {
    const radix = backend.generatorRadix;
    const cache = radix ? curveTables : hiddenTables;
    this.table =
      plain?.table ??
      new CachedTable(cache, () =>
        planOwn(backend, backend.generator!, { method: signedRadix(radix) }),
      );
    const publicOptions = { method: VERIFYING_COMB, constantTime: false };
    this.publicTable =
      plain?.publicTable ??
      (radix
        ? new CachedTable(cache, () => planOwn(backend, backend.generator!, publicOptions))
        : this.table);
    const stepOptions = {
      method: signedRadix(radix && STEP_RADIX),
      scalarBits: BLINDING_STEP_BITS,
    };
    this.#stepTable = plain
      ? plain.#stepTable
      : new CachedTable(cache, () => planOwn(backend, backend.generator!, stepOptions));
    this.#pair = plain && {};
  }

  get isBlinded(): boolean {
    return this.#pair !== undefined;
  }

  /** For one call on secrets, by default with our own table. Pass its errors to `dropIfDamaged`. */
  forSecrets(table = this.table.get()): GeneratorForSecrets {
    const pair = this.#pair;
    if (!pair) return { table };
    // The cache has room for several of the largest tables, so building the step table never frees
    // `table`. If the heap has no room for it, `table` serves in its place, more slowly.
    return { table, blinding: { pair, stepTable: this.#stepTable.getIfRoom() ?? table } };
  }

  /** After a memory fault, drops the generator's tables and blinding, so that they are made anew. */
  dropIfDamaged(error: unknown): void {
    if (!hasCode(error, 'MEMORY_FAULT')) return;
    this.table.drop();
    this.publicTable.drop();
    this.#stepTable.drop();
    if (this.#pair) this.#pair.bytes = undefined;
  }

  /** Runs `work` on the result of `forSecrets`, and passes any error to `dropIfDamaged`. */
  use<T>(work: (base: GeneratorForSecrets) => T, table?: TableMemory): T {
    try {
      return work(this.forSecrets(table));
    } catch (error) {
      this.dropIfDamaged(error);
      throw error;
    }
  }
}

const generators = /* @__PURE__ */ new WeakMap<Backend, GroupGenerator>();

export function generatorOf(backend: Backend): GroupGenerator {
  let generator = generators.get(backend);
  if (!generator) generators.set(backend, (generator = new GroupGenerator(backend)));
  return generator;
}

export function blindedGenerator(backend: Backend): GroupGenerator {
  return new GroupGenerator(backend, generatorOf(backend));
}
