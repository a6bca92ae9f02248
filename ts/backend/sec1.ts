// The SEC 1 encodings of a Weierstrass point.
import type { Bytes } from '../runtime/bytes.js';
import { checkBytes } from '../runtime/check.js';
import { succeeded } from '../runtime/frame.js';
import type { WeierstrassBackend } from './backend.js';
import { invalidElement } from './invalid.js';

/** From x then y to SEC 1, in constant time. */
export function toSec1(encoded: Uint8Array, isCompressed: boolean): Bytes {
  const size = encoded.length / 2;
  const bytes = new Uint8Array(1 + (isCompressed ? size : 2 * size));
  bytes[0] = isCompressed ? 2 + (encoded[2 * size - 1]! & 1) : 4;
  for (let i = 1; i < bytes.length; i++) bytes[i] = encoded[i - 1]!;
  return bytes;
}

function hasSec1Length({ elementBytes }: WeierstrassBackend, { length }: Uint8Array): boolean {
  return length === 1 + elementBytes || length === 1 + elementBytes / 2;
}

/** From SEC 1 to x then y, if it is a point other than the identity. */
export function readSec1(backend: WeierstrassBackend, bytes: Uint8Array): Bytes | undefined {
  if (!hasSec1Length(backend, bytes)) return undefined;
  return backend.run((frame) => {
    const out = frame.reserve(backend.elementBytes);
    const isPoint = succeeded(frame.wasm.point_from_sec1(out, frame.put(bytes), bytes.length));
    return isPoint ? frame.take(out, backend.elementBytes) : undefined;
  });
}

export function checkSec1Length(
  backend: WeierstrassBackend,
  value: unknown,
  name: string,
): Uint8Array {
  const bytes = checkBytes(value, name);
  if (hasSec1Length(backend, bytes)) return bytes;
  const size = backend.elementBytes / 2;
  throw new RangeError(`${name} must be ${1 + size} or ${1 + 2 * size} bytes, got ${bytes.length}`);
}

/** `readSec1` for an argument, whose fault it names. */
export function fromSec1(backend: WeierstrassBackend, value: unknown, name: string): Bytes {
  const point = readSec1(backend, checkSec1Length(backend, value, name));
  if (!point) throw invalidElement(backend, name);
  return point;
}
