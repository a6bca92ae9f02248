// The classes of points, and the sums of multiples over them.
import {
  isRefusal,
  NOT_LOADED,
  plan,
  UNUSUAL_ARGUMENT,
  type Plan,
  type Refusal,
  type Supply,
} from '../../runtime/patch.js';
import { Bridge, type Affine } from '../noble-shared/bridge.js';
import { pointAttempts, sumOfMultiples, type PointsContext } from '../noble-shared/points.js';
import { candidateFor, isTwin, type Parameters } from '../noble-shared/twins.js';

interface NoblePoint {
  X: bigint;
  Y: bigint;
  Z: bigint;
  T?: bigint;
  /** The Edwards point that stands for one of ristretto255. */
  ep?: NoblePoint;
}

interface NobleClass {
  new (inner: object): NoblePoint;
  BASE?: NoblePoint;
  CURVE?(): Parameters;
  fromAffine(point: Affine): object;
}

function coordinates(point: object): bigint[] {
  const { X, Y, Z, T } = point as NoblePoint;
  return T === undefined ? [X, Y, Z] : [X, Y, Z, T];
}

export function points(context: PointsContext & { curve: Parameters }): Plan | undefined {
  const name = candidateFor(context.curve);
  return (
    name &&
    plan([name], (twin) => (isTwin(twin, context.curve) ? pointAttempts(context, twin) : undefined))
  );
}

/** Version 2's functions, which take the class as an argument. */
export function sums(_: unknown, supply: Supply): Plan {
  const bridges = new WeakMap<object, Bridge | undefined>();

  function sum(Point: NobleClass, bases: unknown, scalars: unknown): object | Refusal {
    if (typeof Point !== 'function' || !Array.isArray(bases)) return UNUSUAL_ARGUMENT;
    const inner = Point.BASE?.ep;
    if (inner) {
      const inners = bases.map((point) => point instanceof Point && point.ep);
      const result = sum(inner.constructor as NobleClass, inners, scalars);
      return isRefusal(result) ? result : new Point(result);
    }
    const curve = Point.CURVE?.();
    const name = candidateFor(curve);
    if (!curve || !name) return UNUSUAL_ARGUMENT;
    const twin = supply(name);
    if (!twin) return NOT_LOADED;
    if (!bridges.has(Point)) {
      const context = { Point, coordinates, fromAffine: Point.fromAffine };
      bridges.set(Point, isTwin(twin, curve) ? new Bridge(context, twin) : undefined);
    }
    const bridge = bridges.get(Point);
    return bridge ? sumOfMultiples(bridge, twin, bases, scalars) : UNUSUAL_ARGUMENT;
  }

  return plan([], () => ({ sum }));
}
