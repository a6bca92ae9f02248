// What loadTable needs from a cache.
import type { Bytes } from '../runtime/bytes.js';
import { checkCallback, checkObject, wrongType } from '../runtime/check.js';
import { SplitbaseError } from '../runtime/errors.js';

/** Keys are short, and hold only lower-case letters, digits and hyphens. */
export interface TableStore {
  /**
   * Resolves to a file's bytes, or to `undefined` or `null` if there is no such key.
   * @example await store.get('missing'); // undefined
   */
  get(key: string): Promise<Uint8Array | undefined | null>;
  /**
   * Keeps a file. The store owns `bytes` from then on: it may keep, change or transfer them.
   * @example await store.set('my-table', table.toBytes());
   */
  set(key: string, bytes: Uint8Array): Promise<unknown>;
  /**
   * Removes a file, if there is one.
   * @example await store.delete('my-table');
   */
  delete(key: string): Promise<unknown>;
  /**
   * Resolves to every key, in any order. With it, `loadTable` finds a table by its `digest` even
   * if the planner now chooses another.
   * @example const keys = await store.list();
   */
  list?(): Promise<readonly string[]>;
}

/** The library's own stores can always list their keys. */
export interface ListingStore extends TableStore {
  /**
   * Resolves to every key, in any order.
   * @example await memoryStore().list(); // []
   */
  list(): Promise<string[]>;
}

/**
 * For a store that knows a file's size before reading it: its `get`, with a limit, which returns
 * bytes that nothing else holds. `get` itself is only ever given a key, as a user's may give a
 * second argument its own meaning.
 */
export const limitedReads = /* @__PURE__ */ new WeakMap<
  TableStore,
  (key: string, maxBytes: number) => Promise<Bytes | undefined>
>();

export function damagedFile(reason: string): SplitbaseError {
  return new SplitbaseError('TABLE_CORRUPT', `The stored file is damaged: ${reason}.`);
}

export function checkFileSize(size: number, maxBytes: number): void {
  if (size > maxBytes) throw damagedFile(`it has ${size} bytes, far more than the table needs`);
}

export function checkStore(store: TableStore | undefined): TableStore | undefined {
  if (store === undefined) return undefined;
  for (const method of ['get', 'set', 'delete'] as const) {
    const value = checkObject(store, 'store')[method];
    if (typeof value !== 'function') throw wrongType(`store.${method}`, 'a function', value);
  }
  checkCallback(store.list, 'store.list');
  return store;
}

export function checkName(value: unknown, name: string): string {
  if (typeof value !== 'string') throw wrongType(name, 'a string', value);
  if (!value) throw new RangeError(`${name} must not be empty`);
  return value;
}
