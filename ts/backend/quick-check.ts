// Checking a table modulo p by random equations (wasm/group/modp/links.h), where that is sound.
import { LINK_RANDOM_BYTES } from '../runtime/boundary.js';
import { fitsBits, type Bytes } from '../runtime/bytes.js';
import { succeeded } from '../runtime/frame.js';
import { randomBytes } from '../runtime/random.js';
import type { Backend, ModpBackend } from './backend.js';
import { hasOnlyLargeFactors } from './primality.js';
import type { QuickCheck } from './table.js';

// With a p this short, checking every entry is as quick.
const TOO_FEW_BITS = 96;

/** Cloudflare Workers give no randomness at start-up, which is when a bundled table is opened. */
function weightsIfAny(): Bytes | undefined {
  try {
    return randomBytes(LINK_RANDOM_BYTES);
  } catch {
    return undefined;
  }
}

/**
 * Nothing if each entry must be recomputed. Ask only once the entries are in the module, as they
 * must not depend on the weights.
 */
export function quickCheckOf(backend: Backend): QuickCheck | undefined {
  if (!backend.isMultiplicative || fitsBits(backend.modulus, TOO_FEW_BITS)) return undefined;
  const { run } = backend as ModpBackend;
  const isOneEquation = hasOnlyLargeFactors(backend as ModpBackend);
  const isSound =
    isOneEquation || run(({ wasm }) => succeeded(wasm.check_no_small_factor_vartime()));
  const weights = isSound && weightsIfAny();
  if (!weights) return undefined;
  return (builder, operations) =>
    run((frame) =>
      succeeded(
        frame.wasm.build_check_vartime(
          builder,
          operations,
          frame.put(weights),
          Number(isOneEquation),
        ),
      ),
    );
}
