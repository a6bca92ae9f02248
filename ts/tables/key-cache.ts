// The optional cache that gives a table to a public key which `verify` meets often. It is off until
// `setKeyCache` asks for it, as a call's time then shows whether others have used the same key.
//
// Only valid signatures count. A key's table is started once building it costs at most BUILD_SHARE
// of so many ordinary calls, so no sequence of keys adds much more than that to the average call.
import type { Backend } from '../backend/backend.js';
import type { VerifyingKey } from '../backend/messages.js';
import { copyBytes, equalBytesUnsafe } from '../runtime/bytes.js';
import { checkSize } from '../runtime/check.js';
import { checkOptions } from '../runtime/options.js';
import { bytesHeldBy, CachedTable, TableCache, tick, usesToPayFor } from './cache.js';
import { planOwn, type Plan } from './plan.js';

const BUILD_SHARE = 0.3;
const KEYS_IN_BUDGET = 24;
const LEAST_TABLE_BYTES = 16384;
// Keys without a table are counted in this many places, by a hash of their bytes.
const COUNTERS = 4096;
// No key has a longer encoding, so no more than this is hashed.
const MAX_KEY_BYTES = 2048;

export interface KeyCacheOptions {
  /** The most memory for the tables of each curve, and of all DSA groups together. */
  maxBytes: number;
}

let maxBytes = 0;
/** By the name of the group. */
const caches = /* @__PURE__ */ new Map<string, TableCache>();

/**
 * Gives `verify` memory in which to keep tables for the public keys that it meets often. Answers
 * never change, but timing then shows which keys are busy. 0, the default, turns the cache off.
 *
 * @example
 * setKeyCache({ maxBytes: 4 * 2 ** 20 });
 */
export function setKeyCache(options: KeyCacheOptions): void {
  maxBytes = checkSize(checkOptions(options, ['maxBytes']).maxBytes, 'maxBytes');
  for (const cache of caches.values()) {
    cache.maxBytes = maxBytes;
    cache.makeRoom(0);
  }
}

/** FNV-1a. Keys that share a hash can cost speed, but never change an answer. */
export function hashOfKey(key: Uint8Array): number {
  const length = Math.min(key.length, MAX_KEY_BYTES);
  let hash = 0x811c9dc5;
  for (let i = 0; i < length; i++) hash = Math.imul(hash ^ key[i]!, 0x01000193);
  return hash >>> 2; // small enough for every engine to keep unboxed
}

interface BusyKey {
  /** A copy, which no caller can change. */
  readonly bytes: Uint8Array;
  readonly table: CachedTable;
}

interface Counter {
  hash: number;
  uses: number;
  since: number;
}

/** The busy keys of one scheme. */
export class BusyKeys {
  readonly #backend: Backend;
  readonly #decode: (key: Uint8Array) => Uint8Array | undefined;
  readonly #keys = new Map<number, BusyKey>();
  readonly #counters = new Map<number, Counter>();
  #needed: { maxBytes: number; uses: number } | undefined;

  /** `decode` gives a key as the base of a table, or nothing unless it is valid in every mode. */
  constructor(backend: Backend, decode: (key: Uint8Array) => Uint8Array | undefined) {
    this.#backend = backend;
    this.#decode = decode;
  }

  #lookUp(key: Uint8Array): BusyKey | undefined {
    const busy = this.#keys.size ? this.#keys.get(hashOfKey(key)) : undefined;
    return busy && equalBytesUnsafe(busy.bytes, key) ? busy : undefined;
  }

  /** The key with its table, if that is built. The next call of `count` may drop the table. */
  find(key: Uint8Array): VerifyingKey | undefined {
    const busy = this.#lookUp(key);
    const table = busy?.table.find();
    return table && { bytes: busy!.bytes, table };
  }

  /** Notes a valid signature, which took this share of a lone call's time. */
  count(key: Uint8Array, share = 1): void {
    if (maxBytes < LEAST_TABLE_BYTES) return;
    const busy = this.#lookUp(key);
    // Each signature takes one short step of the building, so that no call is slow.
    if (busy) return void busy.table.getIfRoom(1);
    const hash = hashOfKey(key);
    let counter = this.#counters.get(hash % COUNTERS);
    if (!counter) this.#counters.set(hash % COUNTERS, (counter = { hash, uses: 0, since: tick() }));
    // Another key that falls on this counter lowers it, and takes it over only at 0. So keys that
    // never repeat cannot keep a busy one from its table.
    if (counter.hash !== hash && --counter.uses > 0) return;
    if (counter.hash !== hash || !counter.uses)
      Object.assign(counter, { hash, uses: 0, since: tick() });
    counter.uses += share;
    // Planning is not free either, so it waits for a few uses.
    if (counter.uses < 8 || counter.uses < this.#usesNeeded()) return;
    counter.uses = 0;
    this.#admit(hash, copyBytes(key), counter.since);
  }

  #usesNeeded(): number {
    if (this.#needed?.maxBytes !== maxBytes) {
      const uses = usesToPayFor(this.#plan(this.#backend.generator!), BUILD_SHARE);
      this.#needed = { maxBytes, uses };
    }
    return this.#needed.uses;
  }

  #plan(base: Uint8Array): Plan {
    const { defaultMaxBytes } = this.#backend;
    const share = Math.max(LEAST_TABLE_BYTES, Math.floor(maxBytes / KEYS_IN_BUDGET));
    return planOwn(this.#backend, base, {
      maxBytes: Math.min(defaultMaxBytes, share),
      constantTime: false,
    });
  }

  #admit(hash: number, bytes: Uint8Array, countedSince: number): void {
    const { name } = this.#backend;
    const cache = caches.get(name) ?? new TableCache(maxBytes);
    caches.set(name, cache);
    const base = this.#decode(bytes);
    if (!base) return;
    const plan = this.#plan(base);
    // With more busy keys than room, those that have tables keep them, or none would ever be used.
    const isFull = cache.bytes + bytesHeldBy(plan) > maxBytes;
    const rival = this.#keys.get(hash)?.table ?? (isFull ? cache.oldest() : undefined);
    if (rival && rival.lastUse > countedSince) return;
    rival?.drop();
    const forget = (): void => void this.#keys.delete(hash);
    const table = new CachedTable(cache, () => plan, forget);
    this.#keys.set(hash, { bytes, table });
    table.getIfRoom(1);
  }
}
