// Hashing to a curve and to its scalars (RFC 9380), in the curve's hashing module. All is constant
// time in the message.
import {
  HASH_STATE_BYTES,
  MAX_TAG_BYTES,
  type HasherExports,
  type Pointer,
  type Status,
} from '../runtime/boundary.js';
import { utf8Bytes, byteLength, type Bytes } from '../runtime/bytes.js';
import { isBytes } from '../runtime/check.js';
import { lazyRunner, succeeded, type Frame, type Runner } from '../runtime/frame.js';
import { moduleNamed } from '../runtime/modules.js';
import type { CurveBackend } from './backend.js';
import { absorb, hashParts } from './hash.js';

export interface HashingModule<E extends HasherExports = HasherExports> {
  readonly curve: CurveBackend;
  readonly digestBytes: number;
  readonly run: Runner<E>;
}

export function hashingModule<E extends HasherExports>(
  curve: CurveBackend,
  digestBytes: number,
): HashingModule<E> {
  return { curve, digestBytes, run: lazyRunner(moduleNamed(`${curve.name}_hash`)) };
}

/** Uniform bytes: the caller's own, or `length` of them from a message and a tag of any length. */
export type Uniform = Uint8Array | { message: Uint8Array; tag: Uint8Array; length: number };

/** Section 5.3.3. */
function shortTag({ curve, digestBytes }: HashingModule, tag: Uint8Array): Uint8Array {
  if (tag.length <= MAX_TAG_BYTES) return tag;
  return hashParts(curve, digestBytes, [utf8Bytes('H2C-OVERSIZE-DST-'), tag]);
}

function putUniform(module: HashingModule, frame: Frame<HasherExports>, uniform: Uniform): Pointer {
  if (isBytes(uniform)) return frame.put(uniform);
  const { wasm } = frame;
  const { message, length } = uniform;
  const tag = shortTag(module, uniform.tag);
  const [out, state] = [frame.reserve(length), frame.reserve(HASH_STATE_BYTES)];
  succeeded(wasm.expansion_start(state, module.digestBytes));
  absorb(frame, state, message);
  succeeded(wasm.expansion_finish(out, length, state, frame.put(tag), tag.length));
  return out;
}

/** Gives the `size` bytes that `map` makes of the uniform ones. */
export function mapUniform<E extends HasherExports>(
  module: HashingModule<E>,
  uniform: Uniform,
  size: number,
  map: (wasm: E, out: Pointer, uniform: Pointer) => Status,
): Bytes {
  return module.run((frame) => {
    const out = frame.reserve(size);
    succeeded(map(frame.wasm, out, putUniform(module, frame, uniform)));
    return frame.take(out, size);
  });
}

/** To x then y, from one number or two, which are equally long. */
export function uniformToPoint(module: HashingModule, uniform: Uniform, count: 1 | 2): Bytes {
  return mapUniform(module, uniform, module.curve.elementBytes, (wasm, out, input) =>
    wasm.uniform_to_point(out, input, uniform.length / count, count),
  );
}

export function uniformToScalar(
  module: HashingModule,
  uniform: Uniform,
  isLittleEndian: boolean,
): Bytes {
  return mapUniform(module, uniform, byteLength(module.curve.order!), (wasm, out, input) =>
    wasm.uniform_to_scalar(out, input, uniform.length, Number(isLittleEndian)),
  );
}
