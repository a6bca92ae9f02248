// A curve's `hash` property, shaped like a hash of @noble/hashes so that its HMAC accepts it.
import type { Backend } from '../backend/backend.js';
import { blockBytesOf, hashParts, HashStream } from '../backend/hash.js';
import type { Bytes } from '../runtime/bytes.js';
import { checkBytes } from '../runtime/check.js';
import { refuseOptions } from '../runtime/options.js';

export interface HashFunction {
  (message: Uint8Array): Bytes;
  readonly outputLen: number;
  readonly blockLen: number;
  readonly canXOF: false;
  /**
   * Starts a hash that takes its message in pieces.
   * @example p256.hash.create().update(message).digest(); // p256.hash(message)
   */
  create(): HashStream;
}

export function hashFunction(backend: Backend, digestBytes: number): HashFunction {
  const hash = (message: Uint8Array, extra?: unknown): Bytes => {
    refuseOptions(extra, 'hash', 'for a message in parts, use hash.create()');
    return hashParts(backend, digestBytes, [checkBytes(message, 'message')]);
  };
  return Object.freeze(
    Object.assign(hash, {
      outputLen: digestBytes,
      blockLen: blockBytesOf(digestBytes),
      canXOF: false as const,
      create: () => new HashStream(backend, digestBytes),
    }),
  );
}
