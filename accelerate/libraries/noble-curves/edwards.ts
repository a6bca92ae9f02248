// Ed25519 and X25519.
import { blinded, plan, UNUSUAL_ARGUMENT, type Plan } from '../../runtime/patch.js';
import { getPublicKey, scalarMult, sign, verify } from '../noble-shared/ed25519.js';
import { hashTest, SHA_2 } from '../noble-shared/hashes.js';
import { candidateFor, isTwin, MODULI, type Parameters } from '../noble-shared/twins.js';

interface Context<Curve> {
  curve: Curve;
  adjustScalarBytes(bytes: Uint8Array): Uint8Array;
  isBlinded: boolean;
}

interface EddsaContext extends Context<Parameters | undefined> {
  hash: unknown;
  /** Ed25519ctx, Ed25519ph, or an app's own encoding. */
  isVariant: boolean;
}

/** RFC 7748's clamping, tried on a scalar of distinct bytes and on its complement. */
function isClamping(adjust: (bytes: Uint8Array) => Uint8Array): boolean {
  return [0, 255].every((mask) => {
    const scalar = new Uint8Array(32).map((_, i) => i ^ mask);
    const expected = scalar.slice();
    expected[0] = scalar[0]! & 248;
    expected[31] = (scalar[31]! & 127) | 64;
    return String(adjust(scalar)) === String(expected);
  });
}

export function eddsa(context: EddsaContext): Plan | undefined {
  const { curve, hash, adjustScalarBytes, isVariant, isBlinded } = context;
  if (candidateFor(curve) !== 'ed25519' || isVariant) return undefined;
  if (!isClamping(adjustScalarBytes) || !hashTest(SHA_2[64]!)(hash)) return undefined;
  return plan(['ed25519'], (twin) => {
    if (!isTwin(twin, curve!)) return undefined;
    const secretTwin = (): typeof twin => (isBlinded ? blinded(twin) : twin);
    return {
      getPublicKey: (secretKey: unknown) => getPublicKey(secretTwin(), secretKey),
      sign: (message: unknown, secretKey: unknown, options: { context?: unknown } | null) =>
        options === null || options.context !== undefined
          ? UNUSUAL_ARGUMENT
          : sign(secretTwin(), message, secretKey),
      verify: (signature: unknown, message: unknown, publicKey: unknown, domain: unknown) =>
        domain === undefined ? verify(twin, signature, message, publicKey) : UNUSUAL_ARGUMENT,
    };
  });
}

// How versions before 1.9.1 define the curve. Later ones only name it.
const X25519 = { a: 486662n, Gu: 9n, montgomeryBits: 255, nByteLength: 32 };

export function x25519(context: Context<Record<string, unknown>>): Plan | undefined {
  const { curve, adjustScalarBytes, isBlinded } = context;
  const isX25519 =
    curve.type === 'x25519' || Object.entries(X25519).every(([key, value]) => curve[key] === value);
  if (!isX25519 || curve.P !== MODULI.ed25519.p || !isClamping(adjustScalarBytes)) return undefined;
  return plan(['x25519'], (twin) => ({
    // No version blinds its ladder.
    scalarMult: (scalar: unknown, u: unknown) => scalarMult(twin, scalar, u),
    scalarMultBase: (scalar: unknown) => scalarMult(isBlinded ? blinded(twin) : twin, scalar),
  }));
}
