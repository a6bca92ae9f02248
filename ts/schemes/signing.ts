// All that a signature scheme does with a secret key: public keys, single signatures and signers.
import type { Backend } from '../backend/backend.js';
import { isSameGroup } from '../backend/group.js';
import { inChunks } from '../backend/chunks.js';
import { HeldKey, type SigningKey } from '../backend/held-key.js';
import { messageBytes } from '../backend/messages.js';
import { isInSubgroup } from '../backend/operations.js';
import type { GeneratorForSecrets } from '../backend/generator-for-secrets.js';
import type { TableMemory } from '../backend/table.js';
import { bitLength, copyBytes, type Bytes } from '../runtime/bytes.js';
import { checkEach } from '../runtime/check.js';
import { memoryFault, SplitbaseError } from '../runtime/errors.js';
import { disposable, Lifetime } from '../runtime/lifetime.js';
import { checkOptions, refuseOptions } from '../runtime/options.js';
import type { TableData } from '../tables/data.js';
import type { GroupGenerator } from '../tables/generator.js';
import { isGenerator } from '../tables/plan.js';
import { dataOf } from '../tables/registry.js';
import type { Algorithm, OptionRules } from './algorithm.js';
import type { Signer, SignerOptions } from './types.js';

// Two signatures on one nonce with different r reveal the key, so a wrong table must never sign.
function signingTable(backend: Backend, table: unknown): TableData {
  const data = dataOf(table);
  data.lifetime.check();
  const { plan } = data;
  const orderBits = bitLength(backend.order!);
  const faults: [boolean, string][] = [
    [!isSameGroup(plan.backend, backend), 'it is for another group'],
    [!isGenerator(backend, plan.base), 'its base is not the generator'],
    [plan.scalarBits < orderBits, `its scalarBits is below the order's ${orderBits}`],
    [!plan.constantTime, 'it has constantTime: false, which would leak the key'],
  ];
  const fault = faults.find(([applies]) => applies);
  if (fault)
    throw new SplitbaseError('TABLE_UNSUITABLE', `A signer cannot use this table: ${fault[1]}.`);
  return data;
}

// A closure made beside the signer's own would refer to its lifetime, which could then never be
// collected.
function releaser(key: HeldKey, releaseTable: (() => void) | undefined): () => void {
  return () => {
    key.wipeAndFree();
    releaseTable?.();
  };
}

export class Signing<Options, Settings> {
  readonly #algorithm: Algorithm<Settings>;
  readonly #rules: OptionRules<Options, Settings>;
  readonly #generator: GroupGenerator;
  readonly #verifiesItself: boolean;

  constructor(
    algorithm: Algorithm<Settings>,
    rules: OptionRules<Options, Settings>,
    generator: GroupGenerator,
    verifiesItself: boolean,
  ) {
    this.#algorithm = algorithm;
    this.#rules = rules;
    this.#generator = generator;
    this.#verifiesItself = verifiesItself;
  }

  sign(message: unknown, secretKey: unknown, options?: Options, extra?: unknown): Bytes {
    refuseOptions(extra, 'sign, after its last argument,');
    const settings = this.#rules.read(options, this.#rules.defaults);
    const checked = this.#algorithm.checkMessageToSign(message, 'message', settings);
    const key = this.#algorithm.checkSecretKey(secretKey, 'secretKey');
    return this.#signChunk(key, [checked], settings)[0]!;
  }

  #signChunk(
    key: SigningKey,
    messages: readonly Uint8Array[],
    settings: Settings,
    table?: TableMemory,
  ): Bytes[] {
    try {
      const base = this.#generator.forSecrets(table);
      if (this.#verifiesItself) return this.#signAndVerify(base, key, messages, settings);
      return this.#algorithm.sign(base, key, messages, settings).signatures;
    } catch (error) {
      this.#generator.dropIfDamaged(error);
      throw error;
    }
  }

  #signAndVerify(
    base: GeneratorForSecrets,
    key: SigningKey,
    messages: readonly Uint8Array[],
    settings: Settings,
  ): Bytes[] {
    const algorithm = this.#algorithm;
    // A message that changed between signing and verifying would pass for a fault.
    const copies = messages.map(copyBytes);
    const { signatures, publicKey } = algorithm.sign(base, key, copies, settings);
    const bytes =
      key instanceof HeldKey
        ? key.publicKey
        : (publicKey ?? algorithm.publicKeys(base, [key], false)[0]!);
    // Modulo p one table serves both, and a damaged entry could spoil both by the same factor.
    const table = algorithm.backend.isMultiplicative
      ? undefined
      : this.#generator.publicTable.getIfEarned(copies.length);
    for (const [i, signature] of signatures.entries()) {
      if (!algorithm.verify(table, { bytes }, { signature, message: copies[i]! }, settings))
        throw memoryFault();
    }
    return signatures;
  }

  getPublicKey(secretKey: unknown, isCompressed = true): Bytes {
    const keys = [this.#algorithm.checkSecretKey(secretKey, 'secretKey')];
    return this.#publicKeys(keys, isCompressed)[0]!;
  }

  getPublicKeys(secretKeys: unknown, isCompressed = true): Bytes[] {
    const keys = checkEach(secretKeys, 'secretKeys', this.#algorithm.checkSecretKeyAndRange);
    return this.#publicKeys(keys, isCompressed);
  }

  #publicKeys(secretKeys: readonly Uint8Array[], isCompressed: boolean): Bytes[] {
    return this.#generator.use((base) => {
      const keys = this.#algorithm.publicKeys(base, secretKeys, isCompressed);
      for (const key of keys) this.#checkOwnPublicKey(key);
      return keys;
    });
  }

  /** Modulo p a result has no equation to satisfy, but a fault almost surely leaves the subgroup. */
  #checkOwnPublicKey(key: Uint8Array): void {
    const { backend } = this.#algorithm;
    if (this.#verifiesItself && backend.isMultiplicative && !isInSubgroup(backend, key))
      throw memoryFault();
  }

  createSigner(secretKey: unknown, options: SignerOptions | undefined): Signer<Options> {
    const algorithm = this.#algorithm;
    const rules = this.#rules;
    const given = checkOptions<SignerOptions>(options, ['table', ...(rules.names as [])]);
    const { table } = given;
    const defaults = rules.readDefaults(given);
    const checkedKey = algorithm.checkSecretKey(secretKey, 'secretKey');
    const block = table === undefined ? undefined : signingTable(algorithm.backend, table).block;
    const key = this.#generator.use((base) => {
      const held = algorithm.holdKey(base, checkedKey);
      try {
        this.#checkOwnPublicKey(held.publicKey);
        return held;
      } catch (error) {
        held.wipeAndFree();
        throw error;
      }
    }, block?.memory);
    return this.#signerOf(key, block, defaults);
  }

  // Apart from createSigner, so that no closure keeps the caller's secret key alive.
  #signerOf(
    key: HeldKey,
    block: TableData['block'] | undefined,
    defaults: Settings,
  ): Signer<Options> {
    const algorithm = this.#algorithm;
    const lifetime = new Lifetime('signer', releaser(key, block?.hold()));

    // Reading the arguments can run the caller's code, so the lifetime is checked after it.
    const sign = (message: Uint8Array, options?: Options, extra?: unknown): Bytes => {
      refuseOptions(extra, 'sign, after its last argument,');
      const settings = this.#rules.read(options, defaults);
      const checked = algorithm.checkMessageToSign(message, 'message', settings);
      lifetime.check();
      return this.#signChunk(key, [checked], settings, block?.memory)[0]!;
    };

    const signBatch = (
      messages: readonly Uint8Array[],
      options?: Options,
      extra?: unknown,
    ): Bytes[] => {
      refuseOptions(extra, 'signBatch, after its last argument,');
      const settings = this.#rules.read(options, defaults);
      const checked = checkEach(messages, 'messages', (message, name) =>
        algorithm.checkMessageToSign(message, name, settings),
      );
      lifetime.check();
      return inChunks(
        checked,
        (chunk) => this.#signChunk(key, chunk, settings, block?.memory),
        messageBytes,
      );
    };

    return disposable({ publicKey: copyBytes(key.publicKey), sign, signBatch }, lifetime);
  }
}
