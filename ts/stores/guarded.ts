// One file in a store that is trusted for nothing: it may throw, hang, or change what it returned.
import { copyBytes, type Bytes } from '../runtime/bytes.js';
import { isBytes, wrongType } from '../runtime/check.js';
import { SplitbaseError } from '../runtime/errors.js';
import { withDeadline } from './deadline.js';
import { checkFileSize, damagedFile, limitedReads, type TableStore } from './store.js';

const MIB = 2 ** 20;

function storeFailure(action: string, cause: unknown): SplitbaseError {
  if (cause instanceof SplitbaseError) return cause;
  // An error from another realm is no `instanceof Error`, and not every object has a toString.
  const { message, name } = Object(cause) as Partial<Error>;
  const reason = Object(cause) === cause ? message || name || 'no reason given' : String(cause);
  return new SplitbaseError('STORE_FAILED', `Could not ${action} the table's store: ${reason}`, {
    cause,
  });
}

/**
 * The store is asked each thing once, however many callers want it. Each caller waits for the
 * answer by a clock of its own, and gets no error but a SplitbaseError.
 */
export class GuardedFile {
  readonly #store: TableStore;
  readonly #key: string;
  readonly #expectedBytes: number;
  readonly #signal: AbortSignal;
  readonly #answers = new Map<keyof TableStore, Promise<unknown>>();

  constructor(store: TableStore, key: string, expectedBytes: number, signal: AbortSignal) {
    this.#store = store;
    this.#key = key;
    this.#expectedBytes = expectedBytes;
    this.#signal = signal;
  }

  async #ask<T>(
    method: keyof TableStore,
    call: () => Promise<T>,
    milliseconds = Math.ceil(3000 + (1000 * this.#expectedBytes) / MIB),
  ): Promise<T> {
    if (!this.#answers.has(method)) this.#answers.set(method, Promise.resolve().then(call));
    const answer = this.#answers.get(method) as Promise<T>;
    const action = method === 'get' || method === 'list' ? 'read' : 'write';
    const message =
      `Could not ${action} the table's store within ${milliseconds} ms. ` +
      'If it is only slow, raise storeTimeout.';
    try {
      return await withDeadline(answer, milliseconds, message, this.#signal);
    } catch (cause) {
      throw storeFailure(action, cause);
    }
  }

  /** A copy, so that nothing can change the bytes between their hash and their use. */
  async #readCopy(): Promise<Bytes | undefined> {
    // Room for a newer format or another table, so that the warning can say which it is.
    const maxBytes = 2 * this.#expectedBytes + 16 * MIB;
    const readAtMost = limitedReads.get(this.#store);
    if (readAtMost) return readAtMost(this.#key, maxBytes);
    const stored: unknown = await this.#store.get(this.#key);
    if (stored === undefined || stored === null) return undefined;
    if (!isBytes(stored)) throw damagedFile('the store did not return a Uint8Array');
    checkFileSize(stored.length, maxBytes);
    // A detached array has no bytes, and cannot be copied.
    return stored.length ? copyBytes(stored) : new Uint8Array(0);
  }

  read(milliseconds?: number): Promise<Bytes | undefined> {
    return this.#ask('get', () => this.#readCopy(), milliseconds);
  }

  /** The keys of all the store's files, or none if it cannot list them. */
  listStore(milliseconds?: number): Promise<string[]> {
    const list = async (): Promise<string[]> => {
      const keys: unknown = this.#store.list ? await this.#store.list() : [];
      if (!Array.isArray(keys)) throw wrongType('the result of list', 'an array', keys);
      return keys.filter((key) => typeof key === 'string');
    };
    return this.#ask('list', list, milliseconds);
  }

  write(bytes: Bytes, milliseconds?: number): Promise<unknown> {
    return this.#ask('set', () => this.#store.set(this.#key, bytes), milliseconds);
  }

  delete(milliseconds?: number): Promise<unknown> {
    return this.#ask('delete', () => this.#store.delete(this.#key), milliseconds);
  }
}
