// The calls that only wasm/module/ed25519.c has.
import { MAX_DIGEST_BYTES, SCHNORR_KEY_BYTES, type Status } from '../runtime/boundary.js';
import type { Bytes } from '../runtime/bytes.js';
import { succeeded } from '../runtime/frame.js';
import type { EdwardsBackend } from './backend.js';
import { putBlindingRandom } from './blinding-random.js';
import { fedMessage, putMessages, type SignedBy } from './messages.js';
import { keepBlinding, putBlinding, type GeneratorForSecrets } from './generator-for-secrets.js';
import type { TableMemory } from './table.js';

/** From 32 bytes to x then y, if they encode a point. */
export function decompress(
  backend: EdwardsBackend,
  bytes: Uint8Array,
  zip215: boolean,
): Bytes | undefined {
  return backend.run((frame) => {
    const out = frame.reserve(backend.elementBytes);
    const isPoint = succeeded(frame.wasm.decompress(out, frame.put(bytes), Number(zip215)));
    return isPoint ? frame.take(out, backend.elementBytes) : undefined;
  });
}

export function verifyWithoutCofactor(
  backend: EdwardsBackend,
  generator: TableMemory | undefined,
  { signature, message, publicKey }: SignedBy,
  zip215: boolean,
): boolean {
  return backend.run((frame) => {
    const table = generator?.pointer ?? 0;
    const key = frame.put(publicKey);
    const signed = frame.put(signature);
    const input = putMessages(frame, [message]);
    let status: Status;
    do status = frame.wasm.verify_without_cofactor(table, key, signed, input.pointer, +zip215);
    while (fedMessage(frame, input, status));
    return succeeded(status);
  });
}

/** The clamped scalar of a 32-byte key, and then the prefix of its nonces. */
export function secretKeyHalves(
  backend: EdwardsBackend,
  secretKey: Uint8Array,
  count: 1 | 2,
): Bytes[] {
  return backend.run((frame) => {
    const halves = frame.reserve(MAX_DIGEST_BYTES);
    frame.wasm.secret_key_halves(halves, frame.put(secretKey));
    return frame.takeAll(halves, count, SCHNORR_KEY_BYTES);
  });
}

/** From x then y to 32 bytes, in constant time (RFC 8032, section 5.1.2). */
export function compress(encoded: Uint8Array): Bytes {
  const size = SCHNORR_KEY_BYTES;
  const bytes = new Uint8Array(size);
  for (let i = 0; i < size; i++) bytes[i] = encoded[2 * size - 1 - i]!;
  bytes[size - 1]! |= encoded[size - 1]! << 7;
  return bytes;
}

export function x25519PublicKey(
  backend: EdwardsBackend,
  base: GeneratorForSecrets,
  secretKey: Uint8Array,
): Bytes {
  return backend.run((frame) => {
    const key = frame.put(secretKey);
    const blinding = putBlinding(frame, base, 1);
    succeeded(frame.wasm.x25519_derive(base.table.pointer, blinding, key, key));
    keepBlinding(frame, base, blinding);
    return frame.take(key, SCHNORR_KEY_BYTES);
  });
}

/** Nothing if the peer has small order. */
export function x25519SharedSecret(
  backend: EdwardsBackend,
  secretKey: Uint8Array,
  peer: Uint8Array,
  isBlinded: boolean,
): Bytes | undefined {
  return backend.run((frame) => {
    const key = frame.put(secretKey);
    const status = frame.wasm.x25519_agree(
      key,
      key,
      frame.put(peer),
      isBlinded ? putBlindingRandom(frame, 0) : 0,
    );
    return succeeded(status) ? frame.take(key, SCHNORR_KEY_BYTES) : undefined;
  });
}
