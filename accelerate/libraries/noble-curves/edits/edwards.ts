import { isFrom, offer, seam, type Edit } from '../../../library.js';
import { before, fieldSeam } from '../../noble-shared/edits.js';
import { isBlinded, pointEdits, schemeCurve, SCHEMES_APART } from './points.js';

export function edwardsEdits(version: string): Edit[] {
  const options = isFrom(version, SCHEMES_APART) ? 'eddsaOpts' : 'CURVE';
  const context = [
    `curve: ${schemeCurve(version)}, hash: cHash, adjustScalarBytes`,
    `isVariant: !!(prehash || ${options}.domain), isBlinded: ${isBlinded(version)}`,
  ];
  return [
    ...pointEdits(version, ['ex', 'ey', 'ez', 'et']),
    offer(/^ {8}isTorsionFree\(\) \{/m, '__points', 'isTorsionFree', 'this'),
    seam(before(/function getPublicKey\(/), '__eddsa', 'eddsa', `{ ${context.join(', ')} }`),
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

export function ed25519Edits(): Edit[] {
  return [
    fieldSeam(before(/function ed25519_pow_2_252_3\(/)),
    offer(/function ed25519_pow_2_252_3\(x\) \{/, '__field', 'pow_2_252_3', 'x'),
  ];
}
