// Each scheme says how to make its hardened form, so that `harden` itself imports no WebAssembly.
import { checkBoolean, wrongType } from '../runtime/check.js';
import { checkOptions } from '../runtime/options.js';

export interface HardenOptions {
  /** Whether each signature is verified before it is released. Default: `true`. */
  verify?: boolean;
}

type Hardener = (verifiesItself: boolean) => object;

const hardeners = /* @__PURE__ */ new WeakMap<object, Hardener>();

export function hardenable<Scheme extends object>(
  scheme: Scheme,
  hardener: (verifiesItself: boolean) => Scheme,
): Scheme {
  hardeners.set(scheme, hardener);
  return scheme;
}

/**
 * A scheme with the same interface and the same bytes, which blinds its secrets with fresh
 * randomness, and verifies each signature before releasing it. Keep the result: making one costs
 * more than a signature.
 *
 * @example
 * const hardened = harden(p256);
 * hardened.sign(message, secretKey);
 */
export function harden<Scheme extends object>(scheme: Scheme, options: HardenOptions = {}): Scheme {
  const hardener = hardeners.get(scheme);
  if (!hardener)
    throw wrongType('scheme', 'a scheme from splitbase (this copy of it), such as p256', scheme);
  return hardener(checkBoolean(checkOptions(options, ['verify']).verify, 'verify', true)) as Scheme;
}
