// A table file's SHA-256: computing it, and comparing it with the file's and the caller's.
import type { Backend } from '../backend/backend.js';
import { hashParts, HashStream } from '../backend/hash.js';
import { platformDigests } from '../backend/platform-hash.js';
import { copyBytes, equalBytesUnsafe, hexToBytes } from '../runtime/bytes.js';
import { checkBytes } from '../runtime/check.js';
import { SplitbaseError } from '../runtime/errors.js';
import { corrupt, DIGEST_BYTES } from './format.js';

const BYTES_PER_STEP = 262144;
const PLATFORM_BYTES_PER_STEP = 16 * 2 ** 20;

export function sha256(backend: Backend, bytes: Uint8Array): Uint8Array {
  return platformDigests([bytes], DIGEST_BYTES)?.[0] ?? hashParts(backend, DIGEST_BYTES, [bytes]);
}

/** The same in steps, so that a large file does not hold up a page. */
export function* sha256Steps(backend: Backend, bytes: Uint8Array): Generator<number, Uint8Array> {
  const [whole] =
    (bytes.length <= PLATFORM_BYTES_PER_STEP && platformDigests([bytes], DIGEST_BYTES)) || [];
  if (whole) return whole;
  const stream = new HashStream(backend, DIGEST_BYTES);
  for (let at = 0; at < bytes.length; at += BYTES_PER_STEP) {
    stream.update(bytes.subarray(at, at + BYTES_PER_STEP));
    yield at;
  }
  return stream.digest();
}

export function checkDigest(digest: unknown): Uint8Array | undefined {
  if (digest === undefined) return undefined;
  const bytes = typeof digest === 'string' ? hexToBytes(digest.trim(), 'digest') : digest;
  return copyBytes(checkBytes(bytes, 'digest', DIGEST_BYTES));
}

export function checkPin(actual: Uint8Array, pinned: Uint8Array | undefined): void {
  if (pinned && !equalBytesUnsafe(actual, pinned)) {
    throw new SplitbaseError(
      'TABLE_DIGEST',
      "The table's digest is not the one given. Pass all of table.pin, which names its method too.",
    );
  }
}

/** `stated` ends the file, and `actual` is the hash of the rest. */
export function checkFileDigest(
  stated: Uint8Array,
  actual: Uint8Array,
  pinned: Uint8Array | undefined,
): void {
  if (!equalBytesUnsafe(actual, stated)) throw corrupt('its digest does not match its contents');
  checkPin(actual, pinned);
}
