// The schemes on Weierstrass curves.
import { harden } from 'splitbase';
import type { Ecdsa } from 'splitbase/secp256k1.js';
import {
  blinded,
  isBytes,
  isRefusal,
  OTHER_HASH,
  plan,
  QUIRK,
  unlessInvalid,
  UNUSUAL_ARGUMENT,
  type Attempts,
  type Plan,
} from '../../runtime/patch.js';
import type { Affine } from '../noble-shared/bridge.js';
import { recoverParsed, signFromSeed, verifyParsed, type Signed } from '../noble-shared/ecdsa.js';
import { hashTest, HMAC_SHA_2 } from '../noble-shared/hashes.js';
import { candidateFor, isBelow, isTwin, type Parameters } from '../noble-shared/twins.js';

interface Encoding {
  BITS: number;
  isLE?: boolean;
}

interface SchemeContext {
  curve: Parameters | undefined;
  Fp: Encoding;
  Fn: Encoding;
  isBlinded: boolean;
}

interface EcdsaContext extends SchemeContext {
  Point: { fromAffine(point: Affine): object };
  Signature: new (r: bigint, s: bigint, recovery: number) => object;
  hasOwnBits2int: boolean;
  takesHex: boolean;
  /** Whether the HMAC is given its message in parts. */
  takesParts: boolean;
}

// Newer versions throw for a longer digest.
const LONGEST_DIGEST = 8192;

/** `attempts` gets the twin for public values, and a function that gives the one for secrets. */
function onTwin(
  { curve, Fp, Fn, isBlinded }: SchemeContext,
  attempts: (twin: Ecdsa, secretTwin: () => Ecdsa) => Attempts,
): Plan | undefined {
  const name = candidateFor(curve);
  if (!name || name === 'ed25519') return undefined;
  return plan([name], (twin) => {
    const isEncodedAlike = [Fp, Fn].every((F) => !F.isLE && F.BITS === twin.Point.Fp.BITS);
    if (!isEncodedAlike || !isTwin(twin, curve!)) return undefined;
    return attempts(twin, () => (isBlinded ? blinded(twin) : twin));
  });
}

export function keys(context: SchemeContext): Plan | undefined {
  return onTwin(context, ({ lengths, utils }, secretTwin) => ({
    getPublicKey(secretKey: unknown, isCompressed: unknown) {
      if (!isBytes(secretKey, lengths.secretKey)) return UNUSUAL_ARGUMENT;
      if (typeof isCompressed !== 'boolean') return UNUSUAL_ARGUMENT;
      return unlessInvalid(
        () => secretTwin().getPublicKey(secretKey, isCompressed),
        () => utils.isValidSecretKey(secretKey),
      );
    },

    getSharedSecret(secretKey: unknown, publicKey: unknown, isCompressed: unknown) {
      if (!isBytes(secretKey, lengths.secretKey) || !isBytes(publicKey)) return UNUSUAL_ARGUMENT;
      if (typeof isCompressed !== 'boolean') return UNUSUAL_ARGUMENT;
      // The NIST curves have points whose x is 0. Before 1.9.2 those may not come compressed.
      if (publicKey.every((byte, i) => !i || !byte)) return QUIRK;
      return unlessInvalid(
        () => secretTwin().getSharedSecret(secretKey, publicKey, isCompressed),
        () => utils.isValidSecretKey(secretKey) && utils.isValidPublicKey(publicKey),
      );
    },
  }));
}

function isDigest(value: unknown, takesHex: boolean): boolean {
  const isHex = takesHex && typeof value === 'string' && /^(?:[\da-f]{2})*$/i.test(value);
  return (isHex || isBytes(value)) && value.length <= LONGEST_DIGEST;
}

export function ecdsa(context: EcdsaContext): Plan | undefined {
  const { Point, Signature, hasOwnBits2int, takesHex, takesParts } = context;
  if (hasOwnBits2int) return undefined;
  return onTwin(context, (twin, secretTwin) => {
    const digestBytes = Math.min(twin.lengths.secretKey, 64);
    const isStandardHmac = hashTest(HMAC_SHA_2[digestBytes]!, { takesParts });
    const order = twin.Point.Fn.ORDER;
    return {
      sign(seed: Uint8Array, lowS: unknown, hashBytes: number, _: number, hmac: unknown) {
        if (hashBytes !== digestBytes || !isStandardHmac(hmac)) return OTHER_HASH;
        const { r, s, recovery } = signFromSeed(secretTwin(), seed, lowS);
        return new Signature(r, s, recovery);
      },

      verify(r: bigint, s: bigint, h: bigint, key: { toAffine(): Affine }, checksId: boolean) {
        const affine = key.toAffine();
        // An app's own curve may allow the identity as a key.
        return checksId || !affine.y ? UNUSUAL_ARGUMENT : verifyParsed(twin, r, s, h, affine);
      },

      recover(signature: Signed, digest: unknown, reduceDigest: () => bigint) {
        // An old version's signature can be changed after its checks.
        const isInRange = isBelow(signature.r, order) && isBelow(signature.s, order);
        if (!isInRange || !isDigest(digest, takesHex)) return UNUSUAL_ARGUMENT;
        const key = recoverParsed(twin, signature, reduceDigest());
        return isRefusal(key) ? key : Point.fromAffine(key);
      },
    };
  });
}

export function schnorr({ isBlinded }: { isBlinded: boolean }): Plan {
  return plan(['schnorr'], (twin) => {
    // Every version verifies the signatures that it makes.
    let checked: typeof twin | undefined;
    const isValidKey = (key: Uint8Array): boolean =>
      twin.Point.Fn.isValidNot0(twin.Point.Fn.fromBytes(key, true));
    return {
      getPublicKey(secretKey: unknown) {
        if (!isBytes(secretKey, 32)) return UNUSUAL_ARGUMENT;
        return unlessInvalid(
          () => (isBlinded ? blinded(twin) : twin).getPublicKey(secretKey),
          () => isValidKey(secretKey),
        );
      },

      sign(message: unknown, secretKey: unknown, auxRand: unknown) {
        if (!isBytes(message) || !isBytes(secretKey, 32) || !isBytes(auxRand, 32)) {
          return UNUSUAL_ARGUMENT;
        }
        return unlessInvalid(
          () => (checked ??= harden(twin, { verify: true })).sign(message, secretKey, auxRand),
          () => isValidKey(secretKey),
        );
      },

      verify: (signature: unknown, message: unknown, publicKey: unknown) =>
        isBytes(signature, 64) && isBytes(message) && isBytes(publicKey, 32)
          ? twin.verify(signature, message, publicKey)
          : UNUSUAL_ARGUMENT,
    };
  });
}
