// Verifying, for every scheme: single calls with the optional cache of busy keys, batches, and
// verifiers.
import type { Signed, SignedBy, VerifyingKey } from '../backend/messages.js';
import { checkBytes } from '../runtime/check.js';
import { disposable, Lifetime } from '../runtime/lifetime.js';
import { checkOptions } from '../runtime/options.js';
import { buildPlanned } from '../tables/build.js';
import { CachedTable, TableCache } from '../tables/cache.js';
import { generatorOf } from '../tables/generator.js';
import { BusyKeys } from '../tables/key-cache.js';
import { planOwn } from '../tables/plan.js';
import type { Algorithm, OptionRules } from './algorithm.js';
import { checkItems, placesByKey } from './batch.js';
import type { Verifier, VerifierOptions } from './types.js';

// A Schnorr batch is checked by one sum, in which the items under a key share one term. That beats
// the key's table once the batch has this many items, and the key has this many of them.
const LEAST_MERGING_BATCH = 32;
const LEAST_MERGED_ITEMS = 4;
// So many items under one key repay a table that lasts only for their batch. Modulo p the table
// also spares each of them the test of the key's order.
const REPEATS_FOR_A_TABLE = 32;
const REPEATS_FOR_A_TABLE_MODULO_P = 4;
const ENTRIES_FOR_A_REPEAT = 8;
const LEAST_TABLE_BYTES = 16384;

export class Verifying<Options, Settings> {
  readonly #algorithm: Algorithm<Settings>;
  readonly #rules: OptionRules<Options, Settings>;
  readonly #generatorTable: CachedTable;
  readonly #busyKeys: BusyKeys;

  constructor(algorithm: Algorithm<Settings>, rules: OptionRules<Options, Settings>) {
    this.#algorithm = algorithm;
    this.#rules = rules;
    this.#generatorTable = generatorOf(algorithm.backend).publicTable;
    this.#busyKeys = new BusyKeys(algorithm.backend, algorithm.decodePublicKey);
  }

  verify(signature: unknown, message: unknown, publicKey: unknown, options?: Options): boolean {
    const settings = this.#rules.read(options, this.#rules.defaults);
    const bytes = this.#algorithm.checkPublicKey(publicKey, 'publicKey');
    const signed = this.#checkSigned(signature, message, settings);
    const known = this.#busyKeys.find(bytes);
    const isValid = this.#verifyOne(known ?? { bytes }, signed, settings);
    if (isValid && !known) this.#busyKeys.count(bytes);
    return isValid;
  }

  #checkSigned(signature: unknown, message: unknown, settings: Settings): Signed {
    return {
      signature: this.#algorithm.checkSignature(signature, 'signature', settings),
      message: checkBytes(message, 'message'),
    };
  }

  #verifyOne(key: VerifyingKey, signed: Signed, settings: Settings): boolean {
    // A program may verify just one signature, which the generator's table would not repay.
    return this.#algorithm.verify(this.#generatorTable.getIfEarned(), key, signed, settings);
  }

  verifyBatch(items: unknown, options?: Options): boolean[] {
    const algorithm = this.#algorithm;
    const settings = this.#rules.read(options, this.#rules.defaults);
    const checked = checkItems(
      items,
      (value, name) => algorithm.checkSignature(value, name, settings),
      checkBytes,
      algorithm.checkPublicKey,
    );
    const verdicts = checked.map(() => false);
    const rest: number[] = [];
    const mayMerge = algorithm.mergesKeys && checked.length >= LEAST_MERGING_BATCH;
    for (const places of placesByKey(checked)) {
      const isMerged = mayMerge && places.length >= LEAST_MERGED_ITEMS;
      const group = places.map((i) => checked[i]!);
      const found = isMerged ? undefined : this.#verifyWithTable(group, settings);
      places.forEach((place, i) => (found ? (verdicts[place] = found[i]!) : rest.push(place)));
    }
    // A merged sum multiplies the generator once for many items.
    const table = this.#generatorTable.getIfEarned(algorithm.mergesKeys ? 1 : rest.length);
    const others = rest.map((i) => checked[i]!);
    algorithm.verifyTogether(table, others, settings).forEach((isValid, i) => {
      verdicts[rest[i]!] = isValid;
    });
    checked.forEach(({ publicKey }, i) => {
      if (verdicts[i]) this.#busyKeys.count(publicKey, algorithm.shareTogether);
    });
    return verdicts;
  }

  /** The verdicts on items that share a key, or nothing unless it has a table or repays one. */
  #verifyWithTable(items: readonly SignedBy[], settings: Settings): boolean[] | undefined {
    const bytes = items[0]!.publicKey;
    const known = this.#busyKeys.find(bytes);
    if (known) return items.map((item) => this.#verifyOne(known, item, settings));
    const passing = this.#tableForBatch(bytes, items.length);
    const table = passing?.getIfRoom();
    try {
      return table && items.map((item) => this.#verifyOne({ bytes, table }, item, settings));
    } finally {
      passing?.drop();
    }
  }

  #tableForBatch(key: Uint8Array, repeats: number): CachedTable | undefined {
    const { backend, mergesKeys, decodePublicKey } = this.#algorithm;
    const least = backend.isMultiplicative ? REPEATS_FOR_A_TABLE_MODULO_P : REPEATS_FOR_A_TABLE;
    const base = mergesKeys || repeats < least ? undefined : decodePublicKey(key);
    if (!base) return undefined;
    // A plan is cached for each budget, so rounding to a power of two keeps that cache small.
    const entries = ENTRIES_FOR_A_REPEAT * 2 ** Math.floor(Math.log2(repeats));
    const wanted = Math.max(LEAST_TABLE_BYTES, entries * backend.elementBytes);
    const maxBytes = Math.min(wanted, backend.defaultMaxBytes);
    return new CachedTable(new TableCache(Infinity), () =>
      planOwn(backend, base, { maxBytes, constantTime: false }),
    );
  }

  /**
   * `bytes` is a copy of a key that the scheme has checked, and `base` what `decodePublicKey` gives.
   * A key that is valid under only some options has none, and gets no table.
   */
  createVerifier(
    bytes: Uint8Array,
    base: Uint8Array | undefined,
    options: VerifierOptions | undefined,
  ): Verifier<Options> {
    const { backend } = this.#algorithm;
    const rules = this.#rules;
    const given = checkOptions<VerifierOptions>(options, ['maxBytes', ...(rules.names as [])]);
    const { maxBytes } = given;
    const defaults = rules.readDefaults(given);
    const plan = planOwn(backend, base ?? backend.generator!, { maxBytes, constantTime: false });
    const data = base && buildPlanned(plan);
    const key = { bytes, table: data?.memory };
    const lifetime = new Lifetime('verifier', data?.block.hold() ?? freeNothing);
    data?.lifetime.end();

    const verify = (signature: Uint8Array, message: Uint8Array, more?: Options): boolean => {
      // Reading the options can run the caller's code, which might dispose of this.
      const settings = rules.read(more, defaults);
      lifetime.check();
      return this.#verifyOne(key, this.#checkSigned(signature, message, settings), settings);
    };
    return disposable({ verify }, lifetime);
  }
}

function freeNothing(): void {}
