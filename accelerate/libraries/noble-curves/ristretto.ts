// Encoding, decoding and hashing in ristretto255. Its multiplications are those of Ed25519.
// Both libraries hold a decoded or hashed element as the same one of its four Edwards points.
import {
  isBytes,
  isRefusal,
  plan,
  unlessInvalid,
  UNUSUAL_ARGUMENT,
  type Plan,
} from '../../runtime/patch.js';
import { Bridge, type Affine, type PointContext } from '../noble-shared/bridge.js';
import { withTag, type Suite } from './hashers.js';

interface Context extends Pick<PointContext, 'coordinates'> {
  Point: { new (edwardsPoint: object): object; BASE: { ep: object } };
}

const edwardsOf = ({ Point }: Context): PointContext['Point'] & Pick<PointContext, 'fromAffine'> =>
  Point.BASE.ep.constructor as never;

const receive = (context: Context, element: { toAffine(): Affine }): object =>
  new context.Point(edwardsOf(context).fromAffine(element.toAffine()));

export function ristretto(context: Context): Plan {
  const Point = edwardsOf(context);
  return plan(['ristretto255', 'ed25519'], (twin, ed25519) => {
    const bridge = new Bridge({ ...context, Point, fromAffine: Point.fromAffine }, ed25519);
    return {
      encode(edwardsPoint: unknown) {
        const affine = bridge.toAffine(edwardsPoint);
        if (isRefusal(affine)) return affine;
        return unlessInvalid(
          () => twin.Point.fromAffine(affine).toBytes(),
          () => ed25519.Point.fromAffine(affine).double().double().isTorsionFree(),
        );
      },

      decode(bytes: unknown) {
        if (!isBytes(bytes, 32)) return UNUSUAL_ARGUMENT;
        // Decoding is itself the only test of an encoding, so the message must name the cause.
        const element = unlessInvalid(
          () => twin.Point.fromBytes(bytes),
          ({ message }) => !message.includes('must be a point'),
        );
        return isRefusal(element) ? element : receive(context, element);
      },
    };
  });
}

export function ristrettoHasher(context: Context): Plan {
  const suiteOf = (DST: unknown, options?: Suite): Suite => ({
    DST,
    allowEmptyDST: options?.allowEmptyDST,
  });
  return plan(['ristretto255_hasher'], (twin) => ({
    deriveToCurve: (bytes: unknown) =>
      isBytes(bytes, 64) ? receive(context, twin.deriveToCurve(bytes)) : UNUSUAL_ARGUMENT,
    hashToCurve: (message: unknown, DST: unknown, options?: Suite) =>
      withTag(message, suiteOf(DST, options), (...args) =>
        receive(context, twin.hashToCurve(...args)),
      ),
    hashToScalar: (message: unknown, DST: unknown, options?: Suite) =>
      withTag(message, suiteOf(DST, options), twin.hashToScalar),
  }));
}
