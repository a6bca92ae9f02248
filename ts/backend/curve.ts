// A named curve's module, and how its points cross into it.
import { bigintToBytes, byteLength, concatBytes, isZero, type Bytes } from '../runtime/bytes.js';
import { lazyRunner } from '../runtime/frame.js';
import { moduleNamed } from '../runtime/modules.js';
import type { Backend, Prices } from './backend.js';
import type { CurveConstants } from './curves.js';

export interface CurveDefinition<C extends CurveConstants> {
  name: string;
  constants: C;
  generatorRadix: number;
  prices: Prices;
}

function encodeAffine(x: bigint, y: bigint, size: number): Bytes {
  return concatBytes(bigintToBytes(x, size), bigintToBytes(y, size));
}

/** `identityY` is the y that stands with x = 0 for the identity. */
export function curveBackend<P, B extends Backend<P>>(
  { name, constants, generatorRadix, prices }: CurveDefinition<CurveConstants>,
  identityY: 0 | 1,
  codec: Pick<Backend<P>, 'encode' | 'decode' | 'serialize'>,
): B {
  const size = byteLength(constants.p);
  const last = 2 * size - 1;
  const backend: Backend<P> = {
    name,
    modulus: constants.p,
    order: constants.n,
    generator: encodeAffine(constants.Gx, constants.Gy, size),
    elementBytes: 2 * size,
    isPrimeOrder: constants.h === 1n,
    negatesFreely: true,
    isMultiplicative: false,
    defaultMaxBytes: size === 32 ? 256 * 1024 : 1024 * 1024,
    generatorRadix,
    prices,
    run: lazyRunner(moduleNamed(name)),
    ...codec,
    isIdentity: (encoded) =>
      Boolean(Number(isZero(encoded, 0, last)) & Number(encoded[last] === identityY)),
    isInvertible: () => true,
  };
  // The caller names the exports that its module has.
  return backend as B;
}
