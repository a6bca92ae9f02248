// Hashing to curves. The message, which may be a password, meets no bigint.
import {
  isBytes,
  OTHER_HASH,
  plan,
  UNUSUAL_ARGUMENT,
  type Plan,
  type Refusal,
} from '../../runtime/patch.js';
import type { Affine } from '../noble-shared/bridge.js';
import { hashTest, SHA_2 } from '../noble-shared/hashes.js';
import { CURVE_NAMES, MODULI } from '../noble-shared/twins.js';

interface NoblePoint {
  clearCofactor(): NoblePoint;
  toAffine(): Affine;
}

interface NobleClass {
  fromAffine(point: Affine): NoblePoint;
}

/** A suite's parameters, with any that the caller has changed. */
export type Suite = Partial<
  Record<'DST' | 'p' | 'm' | 'k' | 'expand' | 'allowEmptyDST', unknown>
> & {
  hash?: { outputLen?: unknown; blockLen?: unknown };
};

interface HasherContext {
  Point: NobleClass;
  mapToCurve(u: bigint[]): Affine;
  defaults: Suite | undefined;
}

const LONGEST_TAG = 65536;

// An app may give createHasher any map, so it is compared with ours on these.
const SAMPLES = [1n, 2n, 3n, 4n];

/** Runs `hash` unless the tag is empty or is text beyond ASCII, over which versions differ. */
export function withTag<Result>(
  message: unknown,
  { DST, allowEmptyDST }: Suite,
  hash: (message: Uint8Array, options: { DST: string | Uint8Array }) => Result,
): Result | Refusal {
  const isTag = isBytes(DST) || (typeof DST === 'string' && /^[ -~]*$/.test(DST));
  if (!isTag || !DST.length || DST.length > LONGEST_TAG) return UNUSUAL_ARGUMENT;
  return isBytes(message) && allowEmptyDST === undefined
    ? hash(message, { DST })
    : UNUSUAL_ARGUMENT;
}

export function hasher({ Point, mapToCurve, defaults }: HasherContext): Plan | undefined {
  const name = CURVE_NAMES.find((curve) => MODULI[curve].p === defaults?.p);
  if (!name || defaults?.m !== 1) return undefined;
  return plan([`${name}_hasher`], (twin) => {
    const isSameMap = SAMPLES.every((u) => {
      const theirs = Point.fromAffine(mapToCurve([u]))
        .clearCofactor()
        .toAffine();
      const ours = twin.mapToCurve(u).toAffine();
      return theirs.x === ours.x && theirs.y === ours.y;
    });
    if (!isSameMap) return undefined;

    const digestBytes = { secp256k1: 32, p256: 32, p384: 48, p521: 64, ed25519: 64 }[name];
    const isSha2 = hashTest(SHA_2[digestBytes]!);

    function refusalOf({ p, m, k, expand, hash }: Suite, modulus: bigint): Refusal | undefined {
      if (p !== modulus || m !== 1 || k !== twin.defaults.k || expand !== 'xmd')
        return UNUSUAL_ARGUMENT;
      const isSized =
        hash?.outputLen === digestBytes && hash.blockLen === (digestBytes > 32 ? 128 : 64);
      return isSized && isSha2(hash) ? undefined : OTHER_HASH;
    }

    const toPoint = (call: 'hashToCurve' | 'encodeToCurve') => (message: unknown, suite: Suite) =>
      refusalOf(suite, MODULI[name].p) ??
      withTag(message, suite, (...args) => Point.fromAffine(twin[call](...args).toAffine()));

    return {
      hashToCurve: toPoint('hashToCurve'),
      encodeToCurve: toPoint('encodeToCurve'),
      hashToScalar: (message: unknown, suite: Suite) =>
        refusalOf(suite, MODULI[name].n) ?? withTag(message, suite, twin.hashToScalar),
    };
  });
}
