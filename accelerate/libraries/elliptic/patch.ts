// ECDSA and the slow arithmetic of one of elliptic's preset curves.
import type { Ecdsa } from 'splitbase/secp256k1.js';
import {
  INVALID_VALUE,
  isRefusal,
  OTHER_HASH,
  plan,
  QUIRK,
  unlessInvalid,
  UNUSUAL_ARGUMENT,
  type Attempts,
  type Plan,
  type Refusal,
} from '../../runtime/patch.js';
import { bytesOf, SIZE, type BN } from './numbers.js';

interface Point {
  curve: Curve;
  type: string;
  inf: boolean;
  x: BN;
  y: BN;
  precomputed: object | null;
}

interface Curve {
  n: BN;
  g: Point;
  red: object;
  point(x: BN | null, y: BN | null): Point;
}

interface Preset {
  curve: Curve;
  hash: unknown;
}

/** An instance of `elliptic.ec`, which may be given another generator or hash. */
interface Scheme {
  g: Point;
  hash: unknown;
}

interface KeyPair {
  getPrivate(): unknown;
  getPublic(): unknown;
}

interface SignOptions {
  canonical?: unknown;
  k?: unknown;
  pers?: unknown;
}

function joined(prefix: number[], ...parts: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(prefix.length + SIZE * parts.length);
  bytes.set(prefix);
  parts.forEach((part, i) => bytes.set(part, prefix.length + SIZE * i));
  return bytes;
}

function attemptsOn({ curve, hash }: Preset, scheme: Ecdsa): Attempts {
  const BN = curve.n.constructor;
  const { isValidPublicKey } = scheme.utils;
  const infinity = (): Point => curve.point(null, null);

  /** From `least` to n - 1. */
  function scalarBytes(value: unknown, least: 0 | 1): Uint8Array | undefined {
    if (!BN.isBN(value) || value.cmp(curve.n) >= 0 || (least && value.isZero())) return undefined;
    return bytesOf(value);
  }

  /** In uncompressed SEC 1. The point may be off the curve. */
  function pointBytes(value: unknown): Uint8Array | undefined {
    const point = value as Point | undefined;
    if (point?.curve !== curve || point.type !== 'affine' || point.inf) return undefined;
    // The library trusts a point's table, which can come from JSON.
    if (point.precomputed && point !== curve.g) return undefined;
    if (point.x.red !== curve.red || point.y.red !== curve.red) return undefined;
    const [x, y] = [bytesOf(point.x.fromRed()), bytesOf(point.y.fromRed())];
    return x && y && joined([4], x, y);
  }

  const pair = (prefixed: Uint8Array): [BN, BN] => [
    new BN(prefixed.subarray(1, 1 + SIZE)),
    new BN(prefixed.subarray(1 + SIZE)),
  ];

  const pointFrom = (uncompressed: Uint8Array): Point => curve.point(...pair(uncompressed));

  type Ours = Ecdsa['Point']['BASE'];

  /** For a point off the curve, the library computes on another curve. */
  function withPoints(
    encoded: Uint8Array[],
    compute: (...points: Ours[]) => Ours,
  ): Point | Refusal {
    const points = unlessInvalid(
      () => encoded.map((bytes) => scheme.Point.fromBytes(bytes)),
      () => encoded.every((bytes) => isValidPublicKey(bytes)),
    );
    if (isRefusal(points)) return points;
    const result = compute(...points);
    return result.is0() ? infinity() : pointFrom(result.toBytes(false));
  }

  return {
    fromX(x: BN, isOdd: unknown) {
      const bytes = bytesOf(x);
      return bytes ? withPoints([joined([isOdd ? 3 : 2], bytes)], (point) => point) : QUIRK;
    },

    add(left: Point, right: unknown) {
      const [a, b] = [pointBytes(left), pointBytes(right)];
      return a && b ? withPoints([a, b], (p, q) => p.add(q)) : UNUSUAL_ARGUMENT;
    },

    mul(point: Point, k: BN) {
      const scalar = scalarBytes(k, 1);
      if (scalar && point === curve.g) return pointFrom(scheme.getPublicKey(scalar, false));
      const base = pointBytes(point);
      if (!base) return UNUSUAL_ARGUMENT;
      if (scalar) {
        return unlessInvalid(
          () => pointFrom(scheme.getSharedSecret(scalar, base, false)),
          () => isValidPublicKey(base),
        );
      }
      // Validating a key multiplies it by n.
      if (!bytesOf(k) || k.cmp(curve.n) > 0) return UNUSUAL_ARGUMENT;
      return isValidPublicKey(base) ? infinity() : INVALID_VALUE;
    },

    mulAdd(left: Point, k1: unknown, right: unknown, k2: unknown) {
      const [a, b] = [pointBytes(left), pointBytes(right)];
      const [u, v] = [scalarBytes(k1, 0), scalarBytes(k2, 0)];
      if (!a || !b || !u || !v) return UNUSUAL_ARGUMENT;
      return withPoints([a, b], (p, q) =>
        (left === curve.g ? scheme.Point.BASE : p).mulAddUnsafe(u, q, v),
      );
    },

    // `digest` has been cut and reduced by the library, in its own way.
    sign(ec: Scheme, digest: BN, key: KeyPair, options: SignOptions) {
      if (ec.hash !== hash) return OTHER_HASH;
      if (ec.g !== curve.g || options.k || options.pers) return UNUSUAL_ARGUMENT;
      const [message, secretKey] = [scalarBytes(digest, 0), scalarBytes(key.getPrivate(), 1)];
      if (!message || !secretKey) return QUIRK;
      const signature = scheme.sign(message, secretKey, {
        prehash: false,
        lowS: Boolean(options.canonical),
        format: 'recovered',
        extraEntropy: false,
      });
      secretKey.fill(0);
      const [r, s] = pair(signature);
      return { r, s, recoveryParam: signature[0] };
    },

    verify(ec: Scheme, digest: BN, r: BN, s: BN, key: KeyPair) {
      const [message, first, second] = [bytesOf(digest), bytesOf(r), bytesOf(s)];
      if (ec.g !== curve.g || !message || !first || !second) return UNUSUAL_ARGUMENT;
      const publicKey = pointBytes(key.getPublic());
      if (!publicKey) return UNUSUAL_ARGUMENT;
      const options = { prehash: false, lowS: false };
      if (scheme.verify(joined([], first, second), message, publicKey, options)) return true;
      return isValidPublicKey(publicKey) ? false : INVALID_VALUE;
    },

    recover(ec: Scheme, digest: BN, r: BN, s: BN, recovery: number) {
      const [message, first, second] = [bytesOf(digest), scalarBytes(r, 1), scalarBytes(s, 1)];
      if (ec.g !== curve.g || !message || !first || !second) return UNUSUAL_ARGUMENT;
      const items = [{ signature: joined([recovery], first, second), message }];
      const [key] = scheme.recoverPublicKeys(items, { prehash: false, isCompressed: false });
      return key ? pointFrom(key) : INVALID_VALUE;
    },
  };
}

export const preset = (context: { name: 'secp256k1' | 'p256'; preset: Preset }): Plan =>
  plan([context.name], (scheme) => attemptsOn(context.preset, scheme));
