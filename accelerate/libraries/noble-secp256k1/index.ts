// @noble/secp256k1, which is one file. Version 1 has it twice, as CommonJS and as an ES module.
import { isFrom, offer, RETHROW_FAULTS, seam, type Edit, type Library } from '../../library.js';
import { before, fieldSeam, MULTIPLY, utilsIn } from '../noble-shared/edits.js';
import versions from './versions.json' with { type: 'json' };

function seams(version: string, points: string): Edit[] {
  const start = before(isFrom(version, '2.0.0') ? /class Point \{/ : /class JacobianPoint \{/);
  return [
    fieldSeam(start),
    seam(start, '__points', 'points', `{ Point, ${points} }`),
    seam(start, '__ecdsa', 'ecdsa', `{ takesParts: ${!isFrom(version, '3.0.0')} }`),
  ];
}

const SIGNATURE = 'new Signature(__answer.r, __answer.s, __answer.recovery)';

function editsOfVersion1(file: string, version: string): Edit[] {
  // 1.7.0 makes s low afterwards.
  const lowS = isFrom(version, '1.7.1')
    ? 'opts.canonical === undefined || opts.canonical'
    : 'false';
  const signed = '{ sig: new Signature(__answer.r, __answer.s), recovery: __answer.recovery }';
  const signing = (head: string, hmac: string): Edit =>
    offer(
      new RegExp(`${head}\\(.*\\) \\{\\s+const \\{ seed, m, d \\} = .*;`),
      '__ecdsa',
      'sign',
      `${hmac}, seed, ${lowS}`,
      `finalizeSig(${signed}, opts)`,
    );
  return [
    ...seams(
      version,
      'coordinates: (p) => [p.x, p.y, _1n], fromAffine: ({ x, y }) => new Point(x, y), isPrecomputed: (p) => p._WINDOW_SIZE > 1',
    ),
    offer(/function invert\(number, .*\) \{/, '__field', 'invert', 'number, modulo'),
    offer(/function sqrtMod\(x\) \{/, '__field', 'sqrt', 'x'),
    offer(/multiply\(scalar\) \{/, '__points', 'multiply', 'this, scalar'),
    offer(/multiplyAndAddUnsafe\(Q, a, b\) \{/, '__points', 'sum', '[this, Q], [a, b]'),
    signing('function signSync', '_hmacSha256Sync, false'),
    signing('async function sign', `${utilsIn(file)}.hmacSha256, true`),
    offer(before(/const sinv = /), '__ecdsa', 'verify', 'r, s, h, P'),
  ];
}

function signingOfVersion2(version: string): Edit[] {
  const sync = isFrom(version, '2.3.0') ? 'etc.hmacSha256Sync' : '_hmacSync';
  const signing = (isAsync: boolean, hmac: string): Edit =>
    offer(
      before(new RegExp(`(return|const sig =) (await )?hmacDrbg\\(${isAsync}\\)`)),
      '__ecdsa',
      'sign',
      `${hmac}, ${isAsync}, seed, k2sig.lowS`,
      SIGNATURE,
    );
  return [
    { find: before(/return \{ seed: /), replacement: 'k2sig.lowS = lowS; ' },
    signing(false, sync),
    signing(true, 'etc.hmacSha256Async'),
  ];
}

function signingOfVersion3(version: string): Edit {
  const [drbg, format] = isFrom(version, '3.2.0')
    ? ['drbg', 'format']
    : ['hmacDrbg', 'opts.format'];
  const isAsync = `${drbg} === hmacDrbgAsync`;
  return offer(
    before(/return \w*[dD]rbg\(.*, k2sig\);/),
    '__ecdsa',
    'sign',
    `${isAsync} ? hashes.hmacSha256Async : hashes.hmacSha256, ${isAsync}, concatBytes(...seedArgs), lowS`,
    `${SIGNATURE}.toBytes(${format})`,
  );
}

function editsOfLaterVersions(version: string): Edit[] {
  const names = isFrom(version, '3.0.0') ? 'p.X, p.Y, p.Z' : 'p.px, p.py, p.pz';
  // From 3.2.0 a signature's recovery id is checked too, which the sum of multiples serves.
  const parsed = isFrom(version, '3.2.0') ? 'Q, format === SIG_RECOVERED' : 'P';
  return [
    ...seams(version, `coordinates: (p) => [${names}], fromAffine: Point.fromAffine`),
    offer(/const inv(?:ert)? = \((\w+), (\w+).*\) => \{/, '__field', 'invert', '$1, $2'),
    {
      find: /for \(let num = (\w+), e = /,
      replacement: 'const __root = __field("sqrt", $1); if (__root) r = __root; else $&',
    },
    MULTIPLY,
    isFrom(version, '2.3.0')
      ? offer(/const doubleScalarMulUns = .* \{/, '__points', 'sum', '[G, R], [u1, u2]')
      : offer(/mulAddQUns\(R, u1, u2\) \{/, '__points', 'sum', '[this, R], [u1, u2]'),
    ...(isFrom(version, '3.0.0') ? [signingOfVersion3(version)] : signingOfVersion2(version)),
    offer(before(/const is = /), '__ecdsa', 'verify', `r, s, h, ${parsed}`),
  ];
}

export const nobleSecp256k1: Library = {
  name: '@noble/secp256k1',
  folder: 'noble-secp256k1',
  versions,
  edited: ['index.js', 'lib/index.js', 'lib/esm/index.js'],
  bypassed: [],
  edits: (file, version) => [
    ...RETHROW_FAULTS,
    ...(isFrom(version, '2.0.0') ? editsOfLaterVersions(version) : editsOfVersion1(file, version)),
  ],
};
