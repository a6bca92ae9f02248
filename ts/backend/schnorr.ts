// The calls of wasm/module/schnorr_exports.h, for Ed25519 and BIP-340. Their arguments have been checked.
import {
  SCHNORR_KEY_BYTES,
  SCHNORR_SIGNATURE_BYTES,
  SCHNORR_SIGNING_KEY_BYTES,
  Status,
  type Pointer,
  type SchnorrExports,
} from '../runtime/boundary.js';
import { thenWipe, type Bytes } from '../runtime/bytes.js';
import { SplitbaseError } from '../runtime/errors.js';
import { succeeded, type Frame } from '../runtime/frame.js';
import { randomBytes } from '../runtime/random.js';
import type { SchnorrBackend } from './backend.js';
import { invalidScalar } from './invalid.js';
import { inChunks } from './chunks.js';
import { HeldKey, type SigningKey } from './held-key.js';
import {
  fedMessage,
  putMessages,
  signedBytes,
  type Signed,
  type SignedBy,
  type SignedChunk,
  type VerifyingKey,
} from './messages.js';
import { keepBlinding, putBlinding, type GeneratorForSecrets } from './generator-for-secrets.js';
import type { TableMemory } from './table.js';

export { SCHNORR_KEY_BYTES, SCHNORR_SIGNATURE_BYTES };

export interface SchnorrSettings {
  /** BIP-340's 32 auxiliary bytes, or fresh ones for each message. Ed25519 has none. */
  readonly auxiliary: Uint8Array | 'random' | undefined;
  readonly zip215: boolean;
}

function expandKeys(
  backend: SchnorrBackend,
  frame: Frame<SchnorrExports>,
  base: GeneratorForSecrets,
  secretKeys: readonly Uint8Array[],
  keys = frame.reserve(secretKeys.length * SCHNORR_SIGNING_KEY_BYTES),
): Pointer {
  const input = frame.putAll(secretKeys, SCHNORR_KEY_BYTES);
  const count = secretKeys.length;
  const blinding = putBlinding(frame, base, count);
  const status = frame.wasm.schnorr_keys_expand(base.table.pointer, blinding, keys, input, count);
  keepBlinding(frame, base, blinding);
  if (!succeeded(status)) throw invalidScalar(backend, 'secretKey');
  return keys;
}

export function schnorrPublicKeys(
  backend: SchnorrBackend,
  base: GeneratorForSecrets,
  secretKeys: readonly Uint8Array[],
): Bytes[] {
  return inChunks(secretKeys, (chunk) =>
    backend.run((frame) =>
      frame.takeAll(
        expandKeys(backend, frame, base, chunk),
        chunk.length,
        SCHNORR_KEY_BYTES,
        SCHNORR_SIGNING_KEY_BYTES,
      ),
    ),
  );
}

export function holdSchnorrKey(
  backend: SchnorrBackend,
  base: GeneratorForSecrets,
  secretKey: Uint8Array,
): HeldKey {
  return new HeldKey(backend, SCHNORR_SIGNING_KEY_BYTES, (held) =>
    backend.run((frame) =>
      frame.take(expandKeys(backend, frame, base, [secretKey], held), SCHNORR_KEY_BYTES),
    ),
  );
}

/** Takes one chunk of `inChunks`. */
export function signSchnorr(
  backend: SchnorrBackend,
  base: GeneratorForSecrets,
  key: SigningKey,
  messages: readonly Uint8Array[],
  { auxiliary }: SchnorrSettings,
): SignedChunk {
  const count = messages.length;
  const isHeld = key instanceof HeldKey;
  return backend.run((frame) => {
    const { wasm } = frame;
    const out = frame.reserve(count * SCHNORR_SIGNATURE_BYTES);
    const expanded = isHeld ? key.pointer : expandKeys(backend, frame, base, [key]);
    const stride = auxiliary === 'random' ? SCHNORR_KEY_BYTES : 0;
    const aux =
      auxiliary === 'random'
        ? thenWipe(randomBytes(count * stride), (random) => frame.put(random))
        : auxiliary
          ? frame.put(auxiliary)
          : 0;
    const table = base.table.pointer;
    const blinding = putBlinding(frame, base, count);
    const input = putMessages(frame, messages, 2);
    let status: Status;
    do
      status = wasm.schnorr_sign_messages(
        table,
        blinding,
        out,
        expanded,
        input.pointer,
        aux,
        stride,
      );
    while (fedMessage(frame, input, status));
    keepBlinding(frame, base, blinding);
    if (!succeeded(status)) {
      throw new SplitbaseError(
        'NO_SIGNATURE',
        'The nonce is zero. Sign again with other auxiliary bytes.',
      );
    }
    return {
      signatures: frame.takeAll(out, count, SCHNORR_SIGNATURE_BYTES),
      publicKey: isHeld ? undefined : frame.take(expanded, SCHNORR_KEY_BYTES),
    };
  });
}

export function verifySchnorr(
  backend: SchnorrBackend,
  generator: TableMemory | undefined,
  key: VerifyingKey,
  { signature, message }: Signed,
  { zip215 }: SchnorrSettings,
): boolean {
  return backend.run((frame) => {
    const tables = [generator?.pointer ?? 0, key.table?.pointer ?? 0] as const;
    const publicKey = frame.put(key.bytes);
    const signed = frame.put(signature);
    const input = putMessages(frame, [message]);
    let status: Status;
    do
      status = frame.wasm.schnorr_verify_message(
        ...tables,
        publicKey,
        signed,
        input.pointer,
        +zip215,
      );
    while (fedMessage(frame, input, status));
    return succeeded(status);
  });
}

export function verifySchnorrBatch(
  backend: SchnorrBackend,
  generator: TableMemory | undefined,
  items: readonly SignedBy[],
  { zip215 }: SchnorrSettings,
): boolean[] {
  const table = generator?.pointer ?? 0;
  const verifyChunk = (chunk: readonly SignedBy[]): boolean[] =>
    backend.run((frame) => {
      const { wasm } = frame;
      const statuses = frame.reserve(chunk.length);
      const keys = frame.putAll(
        chunk.map(({ publicKey }) => publicKey),
        SCHNORR_KEY_BYTES,
      );
      const signatures = frame.putAll(
        chunk.map(({ signature }) => signature),
        SCHNORR_SIGNATURE_BYTES,
      );
      const messages = chunk.map(({ message }) => message);
      const input = putMessages(frame, messages);
      let status: Status;
      do
        status = wasm.schnorr_verify_messages(
          table,
          statuses,
          keys,
          signatures,
          input.pointer,
          +zip215,
        );
      while (fedMessage(frame, input, status));
      succeeded(status);
      return chunk.map((_, i) => frame.byte(statuses + i) === Status.OK);
    });
  return inChunks(items, verifyChunk, signedBytes);
}
