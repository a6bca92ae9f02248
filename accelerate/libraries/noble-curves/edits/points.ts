// The edits that the Weierstrass and Edwards classes of points share.
import { isFrom, offer, seam, type Edit } from '../../../library.js';
import { before, between } from '../../noble-shared/edits.js';

/** From this version on, a secret scalar is blinded. */
export const isBlinded = (version: string): boolean => isFrom(version, '2.3.0');

/** From this version on, a scheme is made apart from its class of points. */
export const SCHEMES_APART = '1.9.2';

const OWN_CURVE = '{ ...CURVE, p: Fp.ORDER }';

/** An expression for the parameters of a scheme's curve, if its points are encoded as usual. */
export const schemeCurve = (version: string): string =>
  isFrom(version, SCHEMES_APART) ? '__curves.get(Point)' : OWN_CURVE;

/** Evaluates `expression` as a scheme is made, since the app may change its options afterwards. */
export const snapshot = (find: RegExp, variable: string, expression: string): Edit => ({
  find,
  replacement: `var ${variable} = ${expression}; `,
});

function tableTest(version: string): string {
  if (isFrom(version, '2.3.0')) return 'wnaf.hasWindowSize(p)';
  if (isFrom(version, '1.9.3')) return 'wnaf.hasCache(p)';
  if (isFrom(version, '1.7.0')) return 'wnaf.hasPrecomputes(p)';
  return 'p._WINDOW_SIZE > 1';
}

/** A member of a context, which reads a point. `oldNames` are its coordinates' before 1.9.3. */
export function coordinates(version: string, oldNames: string[]): string {
  const names = isFrom(version, '1.9.3')
    ? ['X', 'Y', 'Z', 'T'].slice(0, oldNames.length)
    : oldNames;
  return `coordinates: (p) => [${names.map((name) => `p.${name}`)}]`;
}

export function pointEdits(version: string, oldNames: string[]): Edit[] {
  const context = [
    `Point, curve: ${OWN_CURVE}, fromAffine: Point.fromAffine, isBlinded: ${isBlinded(version)}`,
    coordinates(version, oldNames),
    `isPrecomputed: (p) => ${tableTest(version)}`,
  ];
  const options = isFrom(version, '1.9.5') ? 'extraOpts' : 'curveOpts';
  // The class is the only one that is indented so.
  const method = (head: string): RegExp => new RegExp(`^ {8}${head} \\{`, 'm');
  return [
    seam(before(/class Point \{/), '__points', 'points', `{ ${context.join(', ')} }`),
    offer(method('multiply\\(scalar\\)'), '__points', 'multiply', 'this, scalar'),
    // Some versions take a point to add to the product.
    offer(
      method('multiplyUnsafe\\((\\w+)(?:, acc = Point\\.ZERO)?\\)'),
      '__points',
      'multiplyUnsafe',
      'this, $1, arguments[1]',
    ),
    ...between(
      version,
      '1.6.0',
      '2.0.0',
      offer(method('static msm\\(points, scalars\\)'), '__points', 'sum', 'points, scalars'),
    ),
    ...between(
      version,
      SCHEMES_APART,
      undefined,
      {
        find: before(/^const _0n = /),
        replacement: 'var __curves = /* @__PURE__ */ new WeakMap(); ',
      },
      {
        find: before(/^ {4}return Point;/),
        replacement: `if (!${options}.fromBytes && !${options}.toBytes) __curves.set(Point, ${OWN_CURVE});`,
      },
    ),
  ];
}
