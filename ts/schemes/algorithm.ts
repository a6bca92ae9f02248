// What a signature algorithm supplies to signing.ts and verifying.ts, which do all that is the
// same for every scheme. There are two: dsa-algorithm.ts and schnorr-algorithm.ts.
import type { Backend } from '../backend/backend.js';
import type { HeldKey, SigningKey } from '../backend/held-key.js';
import type { Signed, SignedBy, SignedChunk, VerifyingKey } from '../backend/messages.js';
import type { GeneratorForSecrets } from '../backend/generator-for-secrets.js';
import type { TableMemory } from '../backend/table.js';
import type { Bytes } from '../runtime/bytes.js';
import { checkOptions } from '../runtime/options.js';

/** `Settings` are a call's options, once they have been read and checked. */
export interface Algorithm<Settings> {
  readonly backend: Backend;

  /** Checks the type and the length. The module checks the range. */
  checkSecretKey(value: unknown, name: string): Uint8Array;
  /** Checks the range too, so that a batch can name its bad key. */
  checkSecretKeyAndRange(value: unknown, name: string): Uint8Array;
  checkMessageToSign(value: unknown, name: string, settings: Settings): Uint8Array;
  publicKeys(
    base: GeneratorForSecrets,
    secretKeys: readonly Uint8Array[],
    isCompressed: boolean,
  ): Bytes[];
  holdKey(base: GeneratorForSecrets, secretKey: Uint8Array): HeldKey;
  /** Takes one chunk of `inChunks`. */
  sign(
    base: GeneratorForSecrets,
    key: SigningKey,
    messages: readonly Uint8Array[],
    settings: Settings,
  ): SignedChunk;

  checkSignature(value: unknown, name: string, settings: Settings): Uint8Array;
  checkPublicKey(value: unknown, name: string): Uint8Array;
  /** The key as the base of a table, or nothing unless it is valid under every option. */
  decodePublicKey(bytes: Uint8Array): Uint8Array | undefined;
  verify(
    generator: TableMemory | undefined,
    key: VerifyingKey,
    signed: Signed,
    settings: Settings,
  ): boolean;
  verifyTogether(
    generator: TableMemory | undefined,
    items: readonly SignedBy[],
    settings: Settings,
  ): boolean[];
  /** The least share of a lone call's time that an item takes in `verifyTogether`. */
  readonly shareTogether: number;
  /** Whether `verifyTogether` does a key's work once for neighbours that share it. */
  readonly mergesKeys: boolean;
}

/** How a scheme's options become settings. */
export interface OptionRules<Options, Settings> {
  readonly names: readonly string[];
  readonly defaults: Settings;
  /** The defaults of a signer or a verifier, from options whose names have been checked. */
  readDefaults(options: object): Settings;
  /** Reads a call's last argument. */
  read(options: Options | undefined, defaults: Settings): Settings;
}

/** `fromObject` reads each option once. */
export function optionRules<Options extends object, Settings>(
  names: readonly (keyof Options & string)[],
  defaults: Settings,
  fromObject: (options: Partial<Options>, defaults: Settings) => Settings,
): OptionRules<Options, Settings> {
  return {
    names,
    defaults,
    readDefaults: (options) => fromObject(options, defaults),
    read: (options, inherited) =>
      options === undefined ? inherited : fromObject(checkOptions(options, names), inherited),
  };
}
