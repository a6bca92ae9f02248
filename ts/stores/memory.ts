import { copyBytes } from '../runtime/bytes.js';
import { checkBytes, checkSize } from '../runtime/check.js';
import { SplitbaseError } from '../runtime/errors.js';
import { checkOptions } from '../runtime/options.js';
import { checkName, type ListingStore } from './store.js';

export interface MemoryStoreOptions {
  /** Default: 64 MiB. */
  maxBytes?: number;
}

/**
 * Keeps copies of table files in this process, and drops the least recently used first.
 *
 * @example
 * const table = await loadTable(ffdhe3072, { store: memoryStore({ maxBytes: 2 ** 24 }) });
 */
export function memoryStore(options?: MemoryStoreOptions): ListingStore {
  const { maxBytes = 64 * 2 ** 20 } = checkOptions(options, ['maxBytes']);
  const limit = checkSize(maxBytes, 'maxBytes');
  const files = new Map<string, Uint8Array>(); // oldest first
  let used = 0;

  function remove(key: string): void {
    used -= files.get(checkName(key, 'key'))?.length ?? 0;
    files.delete(key);
  }

  return Object.freeze({
    async get(key: string) {
      const bytes = files.get(checkName(key, 'key'));
      if (!bytes) return undefined;
      files.delete(key);
      files.set(key, bytes);
      return copyBytes(bytes);
    },
    async set(key: string, bytes: Uint8Array) {
      if (checkBytes(bytes, 'bytes').length > limit) {
        const message = `${bytes.length} bytes do not fit a store whose maxBytes is ${limit}. Raise it.`;
        throw new SplitbaseError('STORE_FULL', message);
      }
      const copy = copyBytes(bytes);
      remove(key);
      for (const oldest of files.keys()) {
        if (used + copy.length <= limit) break;
        remove(oldest);
      }
      files.set(key, copy);
      used += copy.length;
    },
    async delete(key: string) {
      remove(key);
    },
    list: async () => [...files.keys()],
  });
}
