// The calls of wasm/module/dsa_exports.h and ecdsa_exports.h. Their arguments have been checked.
import {
  DSA_SIGNING_KEY_BYTES,
  dsaEntropyWords,
  dsaOptionsWords,
  Status,
  type DsaExports,
  type Pointer,
} from '../runtime/boundary.js';
import { byteLength, thenWipe, type Bytes } from '../runtime/bytes.js';
import { SplitbaseError } from '../runtime/errors.js';
import { succeeded, type Frame } from '../runtime/frame.js';
import { randomBytes } from '../runtime/random.js';
import type { DsaBackend, WeierstrassBackend } from './backend.js';
import { invalidScalar } from './invalid.js';
import { inChunks } from './chunks.js';
import { HeldKey, type SigningKey } from './held-key.js';
import {
  fedMessage,
  putMessages,
  signedBytes,
  type MessageInput,
  type Signed,
  type SignedBy,
  type VerifyingKey,
} from './messages.js';
import { platformDigests } from './platform-hash.js';
import { keepBlinding, putBlinding, type GeneratorForSecrets } from './generator-for-secrets.js';
import type { TableMemory } from './table.js';

export interface DsaSettings {
  readonly digestBytes: number;
  readonly prehash: boolean;
  readonly lowS: boolean;
  /** Whether a signature is a recovery id, r and s, rather than r and s alone. */
  readonly hasRecovery: boolean;
  readonly extraEntropy: boolean | Uint8Array;
}

const NO_BYTES = /* @__PURE__ */ new Uint8Array(0);

export function isSecretKey(backend: DsaBackend, key: Uint8Array): boolean {
  return backend.run((frame) => succeeded(frame.wasm.secret_key_check(frame.put(key))));
}

export function secretKeyFromSeed(backend: DsaBackend, seed: Uint8Array): Bytes {
  const size = byteLength(backend.order!);
  return backend.run((frame) => {
    const key = frame.reserve(size);
    succeeded(frame.wasm.secret_key_from_seed(key, frame.put(seed), seed.length));
    return frame.take(key, size);
  });
}

function expandKey(
  backend: DsaBackend,
  frame: Frame<DsaExports>,
  key: Pointer,
  secretKey: Uint8Array,
): Pointer {
  if (!succeeded(frame.wasm.dsa_key_expand(key, frame.put(secretKey))))
    throw invalidScalar(backend, 'secretKey');
  return key;
}

export function holdDsaKey(backend: DsaBackend, secretKey: Uint8Array, publicKey: Bytes): HeldKey {
  return new HeldKey(backend, DSA_SIGNING_KEY_BYTES, (key) => {
    backend.run((frame) => expandKey(backend, frame, key, secretKey));
    return publicKey;
  });
}

/** With a stride of 0, all messages share the whole of `entropy`. */
function putEntropy(frame: Frame<DsaExports>, entropy: Uint8Array, stride: number): Pointer {
  const { length } = entropy;
  const header = dsaEntropyWords({ bytes: stride || length, stride });
  const start = frame.putWords(header, length);
  frame.writeFirst(start + 4 * header.length, entropy, length);
  return start;
}

/** The messages and the options of a call. Long messages go as digests, if that is sooner. */
function putDsaMessages(
  frame: Frame<DsaExports>,
  messages: readonly Uint8Array[],
  settings: DsaSettings,
): [input: MessageInput, options: Pointer] {
  const digests = settings.prehash ? platformDigests(messages, settings.digestBytes) : undefined;
  const options = dsaOptionsWords(digests ? { ...settings, prehash: false } : settings);
  return [putMessages(frame, digests ?? messages), frame.putWords(options)];
}

/** Takes one chunk of `inChunks`. `size` is the bytes in r or s. */
export function signDsa(
  backend: DsaBackend,
  size: number,
  base: GeneratorForSecrets,
  key: SigningKey,
  messages: readonly Uint8Array[],
  settings: DsaSettings,
): Bytes[] {
  const { extraEntropy, hasRecovery } = settings;
  const stride = 1 + 2 * size;
  const count = messages.length;
  return backend.run((frame) => {
    const { wasm } = frame;
    const out = frame.reserve(count * stride);
    const expanded =
      key instanceof HeldKey
        ? key.pointer
        : expandKey(backend, frame, frame.reserve(DSA_SIGNING_KEY_BYTES), key);
    const entropy =
      extraEntropy === true
        ? thenWipe(randomBytes(size * count), (random) => putEntropy(frame, random, size))
        : putEntropy(frame, extraEntropy || NO_BYTES, 0);
    const table = base.table.pointer;
    const blinding = putBlinding(frame, base, count);
    const [input, options] = putDsaMessages(frame, messages, settings);
    let status: Status;
    do
      status = wasm.dsa_sign_messages(
        table,
        blinding,
        out,
        expanded,
        input.pointer,
        options,
        entropy,
      );
    while (fedMessage(frame, input, status));
    keepBlinding(frame, base, blinding);
    if (!succeeded(status)) {
      throw new SplitbaseError(
        'NO_SIGNATURE',
        'Every nonce gave r = 0 or s = 0: the group is too small.',
      );
    }
    const skipped = hasRecovery ? 0 : 1;
    return frame.takeAll(out + skipped, count, stride - skipped, stride);
  });
}

/** Lays signatures end to end, each as a recovery id, r and s. */
function putSignatures(
  frame: Frame<DsaExports>,
  items: readonly Signed[],
  { hasRecovery }: DsaSettings,
): Pointer {
  const skipped = hasRecovery ? 0 : 1;
  const stride = skipped + items[0]!.signature.length;
  const start = frame.reserve(items.length * stride);
  for (let i = 0; i < items.length; i++)
    frame.write(start + i * stride + skipped, items[i]!.signature);
  return start;
}

/** Makes a call whose last arguments are signatures, their messages and the options. */
function callOnSigned(
  frame: Frame<DsaExports>,
  items: readonly Signed[],
  settings: DsaSettings,
  call: (signatures: Pointer, messages: Pointer, options: Pointer) => Status,
): boolean {
  const signatures = putSignatures(frame, items, settings);
  const messages = items.map(({ message }) => message);
  const [input, options] = putDsaMessages(frame, messages, settings);
  let status: Status;
  do status = call(signatures, input.pointer, options);
  while (fedMessage(frame, input, status));
  return succeeded(status);
}

/** The key has at most the length of an uncompressed one. */
export function verifyDsa(
  backend: DsaBackend,
  generator: TableMemory | undefined,
  { bytes, table }: VerifyingKey,
  signed: Signed,
  settings: DsaSettings,
): boolean {
  return backend.run((frame) => {
    const tables = [generator?.pointer ?? 0, table?.pointer ?? 0] as const;
    const key = table ? 0 : frame.put(bytes);
    return callOnSigned(frame, [signed], settings, (...rest) =>
      frame.wasm.dsa_verify_message(...tables, key, bytes.length, ...rest),
    );
  });
}

/** Each key has at most the length of an uncompressed one. */
export function verifyEcdsaBatch(
  backend: WeierstrassBackend,
  generator: TableMemory | undefined,
  items: readonly SignedBy[],
  settings: DsaSettings,
): boolean[] {
  const slot = 2 + backend.elementBytes;
  const verifyChunk = (chunk: readonly SignedBy[]): boolean[] =>
    backend.run((frame) => {
      const statuses = frame.reserve(chunk.length);
      const keys = frame.reserve(chunk.length * slot);
      chunk.forEach(({ publicKey }, i) => {
        frame.setWord(keys + i * slot, publicKey.length); // the key then covers all but its low byte
        frame.write(keys + i * slot + 1, publicKey);
      });
      callOnSigned(frame, chunk, settings, (...rest) =>
        frame.wasm.ecdsa_verify_messages(generator?.pointer ?? 0, statuses, keys, ...rest),
      );
      return chunk.map((_, i) => succeeded(frame.byte(statuses + i) as Status));
    });
  return inChunks(items, verifyChunk, signedBytes);
}

/** A key as x then y, or why there is none. */
export type Recovered = Bytes | 'out of range' | 'no key';

/** The settings have `hasRecovery`. */
export function recoverKeys(
  backend: WeierstrassBackend,
  generator: TableMemory | undefined,
  items: readonly Signed[],
  settings: DsaSettings,
): Recovered[] {
  const size = backend.elementBytes;
  const recoverChunk = (chunk: readonly Signed[]): Recovered[] =>
    backend.run((frame) => {
      const statuses = frame.reserve(chunk.length);
      const keys = frame.reserve(chunk.length * size);
      callOnSigned(frame, chunk, settings, (...rest) =>
        frame.wasm.ecdsa_recover(generator?.pointer ?? 0, statuses, keys, ...rest),
      );
      return chunk.map((_, i) => {
        const status = frame.byte(statuses + i);
        if (status === Status.OK) return frame.take(keys + i * size, size);
        return status === Status.REJECTED ? 'out of range' : 'no key';
      });
    });
  return inChunks(items, recoverChunk, signedBytes);
}
