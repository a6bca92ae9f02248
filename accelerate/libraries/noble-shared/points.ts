// The slow methods of a class of points.
import {
  blinded,
  INVALID_VALUE,
  isRefusal,
  TOO_SMALL,
  UNUSUAL_ARGUMENT,
  type Attempts,
  type Refusal,
} from '../../runtime/patch.js';
import { Bridge, pointsOf, type PointContext, type TwinPoint } from './bridge.js';
import { isBelow, type Twin } from './twins.js';

export interface PointsContext extends PointContext {
  /** Whether the library blinds a secret scalar. */
  isBlinded?: boolean;
  /** Whether the app has asked the library for a table of this point. */
  isPrecomputed?(point: object): boolean;
}

// With a public scalar below these, the library's few additions cost less than the copying.
const SHORT_SCALAR = 32n;
const SHORT_SCALAR_WITH_TABLE = 2n ** 64n;

/** The sum of each point times its public scalar. */
export function sumOfMultiples(
  bridge: Bridge,
  twin: Twin,
  points: unknown,
  scalars: unknown,
): object | Refusal {
  if (!Array.isArray(points) || !Array.isArray(scalars)) return UNUSUAL_ARGUMENT;
  if (points.length !== scalars.length) return UNUSUAL_ARGUMENT;
  // Array.from turns the holes of a sparse array into values to refuse.
  const factors: unknown[] = Array.from(scalars);
  if (!factors.every((factor) => isBelow(factor, twin.Point.Fn.ORDER))) return INVALID_VALUE;
  if (factors.every((factor) => factor < SHORT_SCALAR)) return TOO_SMALL;
  const Target = pointsOf(twin);
  const bases = Array.from(points, (point) => bridge.send(point, Target));
  return bases.find(isRefusal) ?? bridge.receive(Target.msmUnsafe(bases as TwinPoint[], factors));
}

export function pointAttempts(context: PointsContext, twin: Twin): Attempts {
  const bridge = new Bridge(context, twin);
  const Public = pointsOf(twin);
  const order = twin.Point.Fn.ORDER;
  const tables = new WeakMap<object, { coordinates: readonly unknown[]; copy: TwinPoint }>();

  /** The copy of a precomputed point is kept for its table. Old versions' points can change. */
  function sendKeepingTable(point: object): TwinPoint | Refusal {
    if (!(point instanceof context.Point) || !context.isPrecomputed?.(point)) {
      return bridge.send(point, Public);
    }
    const coordinates = context.coordinates(point);
    const kept = tables.get(point);
    if (kept?.coordinates.every((value, i) => value === coordinates[i])) return kept.copy;
    const copy = bridge.send(point, Public);
    if (!isRefusal(copy)) tables.set(point, { coordinates, copy: copy.precompute() });
    return copy;
  }

  return {
    multiply(point: object, scalar: unknown) {
      if (!isBelow(scalar, order) || scalar === 0n) return INVALID_VALUE;
      const base = context.isBlinded
        ? bridge.send(point, pointsOf(blinded(twin)))
        : sendKeepingTable(point);
      return isRefusal(base) ? base : bridge.receive(base.multiply(scalar));
    },

    multiplyUnsafe(point: object, scalar: unknown, addend: unknown) {
      if (addend !== undefined) return UNUSUAL_ARGUMENT;
      if (!isBelow(scalar, order)) return INVALID_VALUE;
      if (scalar < SHORT_SCALAR) return TOO_SMALL;
      const base = sendKeepingTable(point);
      if (isRefusal(base)) return base;
      const hasTable = base === Public.BASE || tables.has(point);
      if (hasTable && scalar < SHORT_SCALAR_WITH_TABLE) return TOO_SMALL;
      return bridge.receive(base.multiplyUnsafe(scalar));
    },

    sum: (bases: unknown, scalars: unknown) => sumOfMultiples(bridge, twin, bases, scalars),

    isTorsionFree(point: object) {
      const copy = bridge.send(point, Public);
      return isRefusal(copy) ? copy : copy.isTorsionFree();
    },
  };
}
