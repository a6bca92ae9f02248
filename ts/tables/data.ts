// A table's entries in its group's module. The table object and any signers share one of these.
import { TableMemory } from '../backend/table.js';
import { Lifetime } from '../runtime/lifetime.js';
import type { Plan } from './plan.js';

/** Frees the entries when their last holder lets go. */
class Block {
  readonly memory: TableMemory;
  #holders = 0;

  constructor({ backend, layout }: Plan) {
    this.memory = new TableMemory(backend, layout);
  }

  hold(): () => void {
    this.#holders++;
    return () => {
      if (!--this.#holders) this.memory.free();
    };
  }
}

/** One holder's claim on the entries. */
export class TableData {
  readonly plan: Plan;
  readonly block: Block;
  readonly lifetime: Lifetime;

  /** Without a block, it allocates one whose entries remain to be built or loaded. */
  constructor(plan: Plan, block = new Block(plan)) {
    this.plan = plan;
    this.block = block;
    this.lifetime = new Lifetime('table', block.hold());
  }

  get memory(): TableMemory {
    this.lifetime.check();
    return this.block.memory;
  }

  /** Another claim, which outlasts this one. The plan may differ only in its lookups. */
  share(plan = this.plan): TableData {
    this.lifetime.check();
    return new TableData(plan, this.block);
  }
}

/** Runs `fill` on a new table, and frees the table if that throws. */
export function withNewTable(plan: Plan, fill: (table: TableData) => void): TableData {
  const table = new TableData(plan);
  try {
    fill(table);
    return table;
  } catch (error) {
    table.lifetime.end();
    throw error;
  }
}
