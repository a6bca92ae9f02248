import type { GeneratorExports, Pointer } from '../runtime/boundary.js';
import type { Frame } from '../runtime/frame.js';
import { withPooledRandom } from '../runtime/random.js';

/** Fresh randomness for one blinded call, which multiplies the generator `count` times. */
export function putBlindingRandom(frame: Frame<GeneratorExports>, count: number): Pointer {
  return withPooledRandom(frame.wasm.blinding_random_bytes(count), (random) => frame.put(random));
}
