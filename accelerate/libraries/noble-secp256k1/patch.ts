import { OTHER_HASH, plan, UNUSUAL_ARGUMENT, type Plan } from '../../runtime/patch.js';
import type { Affine } from '../noble-shared/bridge.js';
import { signFromSeed, verifyParsed } from '../noble-shared/ecdsa.js';
import { appHashTest, HMAC_SHA_2 } from '../noble-shared/hashes.js';
import { pointAttempts, type PointsContext } from '../noble-shared/points.js';

export { field } from '../noble-shared/field.js';

export const points = (context: PointsContext): Plan =>
  plan(['secp256k1'], (twin) => pointAttempts(context, twin));

export function ecdsa({ takesParts }: { takesParts: boolean }): Plan {
  const isStandardHmac = appHashTest(HMAC_SHA_2[32]!, takesParts);
  return plan(['secp256k1'], (twin) => ({
    sign: (hmac: unknown, isAsync: boolean, seed: Uint8Array, lowS: unknown) =>
      isStandardHmac(hmac, isAsync) ? signFromSeed(twin, seed, lowS) : OTHER_HASH,

    verify: (r: bigint, s: bigint, h: bigint, key: Affine, checksId?: boolean) =>
      checksId ? UNUSUAL_ARGUMENT : verifyParsed(twin, r, s, h, key),
  }));
}
