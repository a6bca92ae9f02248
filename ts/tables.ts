import { backendOf, type Group } from './backend/group.js';
import { buildPlanned } from './tables/build.js';
import { requestTable, type LoadOptions } from './tables/load.js';
import { openTable, type OpenOptions } from './tables/open.js';
import { planFromOptions } from './tables/plan-options.js';
import type { TableOptions } from './tables/plan.js';
import { infoOf, publicTable, type Table, type TableInfo } from './tables/table.js';

export type { Group } from './backend/group.js';
export type { Scalar } from './backend/operations.js';
export type { Method, MethodChoice, MethodName } from './tables/methods.js';
export type { AnyTable, CurveTable, ModpTable, TablePin } from './tables/table.js';
export type { LoadStage } from './tables/job.js';
export { indexedDbStore, type IndexedDbStoreOptions } from './stores/indexed-db.js';
export { memoryStore, type MemoryStoreOptions } from './stores/memory.js';
export type { ListingStore, TableStore } from './stores/store.js';
export type { LoadOptions, OpenOptions, Table, TableInfo, TableOptions };

/**
 * What `createTable` would build from these options, without building it.
 * @example const { method, bytes } = plan(p256, { maxBytes: 2 ** 16 });
 */
export function plan<Element>(
  group: Group<Element>,
  options?: TableOptions<Element>,
): TableInfo<Element> {
  return infoOf(planFromOptions(backendOf(group), options));
}

/**
 * Builds a table of one base's multiples or powers.
 * @example
 * const table = createTable(ffdhe2048, { scalarBits: 256 });
 * table.pow(10n); // 1024n
 */
export function createTable<Element>(
  group: Group<Element>,
  options?: TableOptions<Element>,
): Table<Element> {
  return publicTable(buildPlanned(planFromOptions(backendOf(group), options)));
}

/**
 * Opens what `table.toBytes()` wrote. Without a `digest`, it checks every entry.
 * @example tableFromBytes(p256, table.toBytes()).digest; // table.digest
 */
export function tableFromBytes<Element>(
  group: Group<Element>,
  bytes: Uint8Array,
  options?: OpenOptions<Element>,
): Table<Element> {
  return publicTable(openTable(backendOf(group), bytes, options));
}

/**
 * Reads a table from a store and checks it, or else builds it in short slices and stores it.
 * @example const table = await loadTable(ffdhe2048, { scalarBits: 256, store });
 */
export async function loadTable<Element>(
  group: Group<Element>,
  options?: LoadOptions<Element>,
): Promise<Table<Element>> {
  return publicTable(await requestTable(backendOf(group), options));
}
