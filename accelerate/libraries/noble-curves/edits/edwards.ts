import { isFrom, offer, seam, type Edit } from '../../../library.js';
import { before, between, fieldSeam, lateSeam } from '../../noble-shared/edits.js';
import {
  coordinates,
  isBlinded,
  pointEdits,
  schemeCurve,
  SCHEMES_APART,
  snapshot,
} from './points.js';

const OLD_NAMES = ['ex', 'ey', 'ez', 'et'];

export function edwardsEdits(version: string): Edit[] {
  const options = isFrom(version, SCHEMES_APART) ? 'eddsaOpts' : 'CURVE';
  const context = [
    `curve: ${schemeCurve(version)}, hash: cHash, adjustScalarBytes`,
    `isVariant: __isVariant, isBlinded: ${isBlinded(version)}`,
  ];
  // From 1.9.6 the field writes S, and an app's own may be big-endian or wider.
  const hasOwnS = isFrom(version, '1.9.6') && '!Fn.isLE || Fn.BYTES !== 32';
  const start = before(/function getPublicKey\(/);
  return [
    ...pointEdits(version, OLD_NAMES),
    offer(/^ {8}isTorsionFree\(\) \{/m, '__points', 'isTorsionFree', 'this'),
    snapshot(
      start,
      '__isVariant',
      `!!(prehash || ${options}.domain || ${hasOwnS} || Fp.BYTES !== 32)`,
    ),
    seam(start, '__eddsa', 'eddsa', `{ ${context.join(', ')} }`),
    offer(/function getPublicKey\((\w+)\) \{/, '__eddsa', 'getPublicKey', '$1'),
    offer(
      before(/const \{ prefix, scalar, pointBytes \} = getExtendedPublicKey\((\w+)\)/),
      '__eddsa',
      'sign',
      'msg, $1, options',
    ),
    offer(before(/let A, R, SB;/), '__eddsa', 'verify', 'sig, msg, publicKey, context'),
  ];
}

export function montgomeryEdits(version: string): Edit[] {
  const context = `{ curve: CURVE, adjustScalarBytes, isBlinded: ${isBlinded(version)} }`;
  return [
    seam(before(/function scalarMult\(/), '__x25519', 'x25519', context),
    offer(/function scalarMult\(scalar, u\) \{/, '__x25519', 'scalarMult', 'scalar, u'),
    offer(/function scalarMultBase\(scalar\) \{/, '__x25519', 'scalarMultBase', 'scalar'),
  ];
}

/** The powers behind Ed25519's roots, and ristretto255. */
export function ed25519Edits(version: string): Edit[] {
  const start = before(/function ed25519_pow_2_252_3\(/);
  const Point = isFrom(version, '1.9.3') ? '_RistrettoPoint' : 'RistPoint';
  const context = `{ Point: ${Point}, ${coordinates(version, OLD_NAMES)} }`;
  // Before the expansion of a message whose result goes to `next`.
  const expansion = (next: string): RegExp =>
    before(
      new RegExp(`const xmd = expand_message_xmd\\(msg, DST, .*;\\s+(?://.*\\s+)*return ${next}`),
    );
  return [
    fieldSeam(start),
    lateSeam(start, '__ristretto', 'ristretto', context),
    seam(start, '__hasher', 'ristrettoHasher', context),
    offer(/function ed25519_pow_2_252_3\(x\) \{/, '__field', 'pow_2_252_3', 'x'),
    offer(before(/let \{ .* \} = this\.ep;/), '__ristretto', 'encode', 'this.ep'),
    offer(before(/const s = bytes255ToNumberLE\((\w+)\)/), '__ristretto', 'decode', '$1'),
    offer(before(/const r1 = bytes255ToNumberLE\((\w+)/), '__hasher', 'deriveToCurve', '$1'),
    ...between(
      version,
      '2.3.0',
      undefined,
      offer(expansion('ristretto255_hasher'), '__hasher', 'hashToCurve', 'msg, DST, options'),
      offer(expansion('Fn'), '__hasher', 'hashToScalar', 'msg, DST, options'),
    ),
  ];
}
