// ECDH on a Weierstrass curve.
import { Status } from '../runtime/boundary.js';
import type { Bytes } from '../runtime/bytes.js';
import { succeeded } from '../runtime/frame.js';
import type { WeierstrassBackend } from './backend.js';
import { invalidElement, invalidScalar } from './invalid.js';
import { putBlindingRandom } from './blinding-random.js';

/** The shared point in SEC 1, for keys whose lengths have been checked. */
export function sharedSecret(
  backend: WeierstrassBackend,
  secretKey: Uint8Array,
  publicKey: Uint8Array,
  { isCompressed, isBlinded }: { isCompressed: boolean; isBlinded: boolean },
): Bytes {
  return backend.run((frame) => {
    const out = frame.reserve(1 + backend.elementBytes);
    const status = frame.wasm.ecdh(
      out,
      Number(isCompressed),
      frame.put(secretKey),
      frame.put(publicKey),
      publicKey.length,
      isBlinded ? putBlindingRandom(frame, 0) : 0,
    );
    if (status === Status.INVALID_KEY) throw invalidScalar(backend, 'secretKey');
    if (!succeeded(status)) throw invalidElement(backend, 'publicKey');
    return frame.take(out, 1 + backend.elementBytes / (isCompressed ? 2 : 1));
  });
}
