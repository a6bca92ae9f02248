import { copyBytes } from '../runtime/bytes.js';
import { checkBytes } from '../runtime/check.js';
import { SplitbaseError } from '../runtime/errors.js';
import { checkOptions } from '../runtime/options.js';
import { withDeadline } from './deadline.js';
import { checkName, type ListingStore } from './store.js';

export interface IndexedDbStoreOptions {
  /** The database's name. Default: `'splitbase'`. */
  name?: string;
}

const OWN_NAME = 'splitbase';
const OBJECT_STORE = 'tables';
// Less than loadTable waits by default, so that the warning is the one that names the cause.
const OPEN_MILLISECONDS = 2500;

/** Without a version it opens whichever exists, so only a database that is missing is changed. */
async function open(name: string, version?: number): Promise<IDBDatabase> {
  const request = indexedDB.open(name, version);
  request.addEventListener('upgradeneeded', () => request.result.createObjectStore(OBJECT_STORE));
  const opened = new Promise<IDBDatabase>((resolve, reject) => {
    request.addEventListener('success', () => resolve(request.result));
    request.addEventListener('error', () => reject(request.error));
  });
  try {
    // A request that is queued behind a blocked one gets no event at all.
    return await withDeadline(
      opened,
      OPEN_MILLISECONDS,
      `The IndexedDB database "${name}" did not open in time. Deleting or upgrading it waits ` +
        'for every connection to it, so close those, in other tabs too.',
    );
  } catch (error) {
    request.addEventListener('success', () => request.result.close());
    throw error;
  }
}

function hasTables(database: IDBDatabase): boolean {
  if (!database.objectStoreNames.contains(OBJECT_STORE)) return false;
  const { keyPath, autoIncrement } = database.transaction(OBJECT_STORE).objectStore(OBJECT_STORE);
  return keyPath === null && !autoIncrement;
}

async function connect(name: string): Promise<IDBDatabase> {
  if (typeof indexedDB === 'undefined') {
    throw new SplitbaseError(
      'STORE_UNAVAILABLE',
      'This runtime has no IndexedDB. Use memoryStore, or fileStore from splitbase/node.js.',
    );
  }
  const database = await open(name);
  if (hasTables(database)) return database;
  database.close();
  // Raising the version of an app's database would make the app's own open() fail.
  if (name === OWN_NAME && !database.objectStoreNames.length)
    return open(name, database.version + 1);
  throw new SplitbaseError(
    'STORE_UNAVAILABLE',
    `The IndexedDB database "${name}" was made by other code, so splitbase leaves it alone. ` +
      'Give indexedDbStore a name that no database has yet.',
  );
}

/**
 * Keeps table files in a browser's IndexedDB, for pages and workers of this origin.
 *
 * @example
 * const table = await loadTable(ffdhe3072, { store: indexedDbStore() });
 */
export function indexedDbStore(options?: IndexedDbStoreOptions): ListingStore {
  const { name = OWN_NAME } = checkOptions(options, ['name']);
  checkName(name, 'name');

  // A connection lasts for one transaction, so it never blocks a page that deletes the database.
  async function transact<T>(
    mode: IDBTransactionMode,
    act: (tables: IDBObjectStore) => IDBRequest<T>,
  ): Promise<T> {
    const database = await connect(name);
    try {
      const transaction = database.transaction(OBJECT_STORE, mode);
      const request = act(transaction.objectStore(OBJECT_STORE));
      // A full quota shows only when the transaction ends, after the request has succeeded.
      return await new Promise((resolve, reject) => {
        transaction.addEventListener('complete', () => resolve(request.result));
        transaction.addEventListener('abort', () => reject(transaction.error));
      });
    } finally {
      database.close();
    }
  }

  return Object.freeze({
    get: (key: string) =>
      transact<Uint8Array | undefined>('readonly', (tables) => tables.get(checkName(key, 'key'))),
    async set(key: string, bytes: Uint8Array) {
      // IndexedDB would store all of the buffer behind a view.
      const isWhole = checkBytes(bytes, 'bytes').length === bytes.buffer.byteLength;
      const value = isWhole ? bytes : copyBytes(bytes);
      await transact('readwrite', (tables) => tables.put(value, checkName(key, 'key')));
    },
    delete: (key: string) =>
      transact('readwrite', (tables) => tables.delete(checkName(key, 'key'))),
    async list() {
      const keys = await transact('readonly', (tables) => tables.getAllKeys());
      return keys.filter((key) => typeof key === 'string');
    },
  });
}
