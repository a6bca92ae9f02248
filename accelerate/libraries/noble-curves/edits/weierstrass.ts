import { isFrom, offer, seam, type Edit } from '../../../library.js';
import { before, between, fieldSeam } from '../../noble-shared/edits.js';
import { isBlinded, pointEdits, schemeCurve, SCHEMES_APART, snapshot } from './points.js';

function schemeContext(version: string): string {
  const fields = isFrom(version, SCHEMES_APART)
    ? 'Fp: Point.Fp, Fn: Point.Fn'
    : 'Fp, Fn: { BITS: CURVE.nBitLength }';
  return `curve: ${schemeCurve(version)}, ${fields}, isBlinded: ${isBlinded(version)}`;
}

function keyEdits(version: string): Edit[] {
  return [
    seam(before(/function getPublicKey\(/), '__keys', 'keys', `{ ${schemeContext(version)} }`),
    offer(/function getPublicKey\((\w+), .*\) \{/, '__keys', 'getPublicKey', '$1, isCompressed'),
    offer(
      /function getSharedSecret\((\w+, \w+), .*\) \{/,
      '__keys',
      'getSharedSecret',
      '$1, isCompressed',
    ),
  ];
}

function ecdsaEdits(version: string): Edit[] {
  const options = isFrom(version, SCHEMES_APART) ? 'ecdsaOpts' : 'CURVE';
  const isVersion1 = !isFrom(version, '2.0.0');
  const context = [
    `Point, Signature, ${schemeContext(version)}, hasOwnBits2int: __hasOwnBits2int`,
    `takesHex: ${isVersion1}, takesParts: ${isVersion1}`,
  ];
  const start = before(/class Signature \{/);
  const checksRecovery = isFrom(version, '2.3.0') ? 'format === "recovered"' : 'false';
  return [
    snapshot(start, '__hasOwnBits2int', `!!(${options}.bits2int || ${options}.bits2int_modN)`),
    seam(start, '__ecdsa', 'ecdsa', `{ ${context.join(', ')} }`),
    { find: before(/return \{ seed, k2sig/), replacement: 'k2sig.lowS = lowS; ' },
    {
      find: /const drbg = (.*createHmacDrbg\)?)\((.*)\);/,
      replacement:
        'const drbg = (seed, k2sig) => __ecdsa("sign", seed, k2sig.lowS, $2) ?? $1($2)(seed, k2sig);',
    },
    offer(before(/const is = /), '__ecdsa', 'verify', `r, s, h, P, ${checksRecovery}`),
    // Later versions read the digest after R, so the statement that does so is copied.
    isFrom(version, SCHEMES_APART)
      ? offer(
          before(/const R = Point\.from[^]*?const h = (.*);/),
          '__ecdsa',
          'recover',
          'this, arguments[0], () => $1',
        )
      : offer(before(/const R = Point\.from/), '__ecdsa', 'recover', 'this, msgHash, () => h'),
  ];
}

export function weierstrassEdits(version: string): Edit[] {
  return [
    ...pointEdits(version, ['px', 'py', 'pz']),
    ...between(
      version,
      '1.2.0',
      '2.0.0',
      offer(/^ +multiplyAndAddUnsafe\(Q, a, b\) \{/m, '__points', 'sum', '[this, Q], [a, b]'),
    ),
    ...between(
      version,
      '2.3.0',
      undefined,
      offer(/^ +mulAddUnsafe\(a, other, b\) \{/m, '__points', 'sum', '[this, other], [a, b]'),
    ),
    ...keyEdits(version),
    ...ecdsaEdits(version),
  ];
}

export function secp256k1Edits(version: string): Edit[] {
  return [
    fieldSeam(before(/^function sqrtMod\(/)),
    offer(/function sqrtMod\(y\) \{/, '__field', 'sqrt', 'y'),
    seam(
      before(/function schnorrGetPublicKey\(/),
      '__schnorr',
      'schnorr',
      `{ isBlinded: ${isBlinded(version)} }`,
    ),
    offer(/function schnorrGetPublicKey\((\w+)\) \{/, '__schnorr', 'getPublicKey', '$1'),
    offer(
      before(/const \{ bytes: px, scalar: d \} = schnorrGetExtPubKey\((\w+)\)/),
      '__schnorr',
      'sign',
      'm, $1, auxRand',
    ),
    offer(/const pub = .*'publicKey'.*;/, '__schnorr', 'verify', 'sig, m, pub'),
  ];
}
