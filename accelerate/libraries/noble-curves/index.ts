// @noble/curves. The edits are to the code that makes any curve, and the patches find out which
// curve it has made. Version 1 has each file twice, as CommonJS and under esm/.
import { RETHROW_FAULTS, type Edit, type Library } from '../../library.js';
import { curveEdits, modularEdits } from './edits/arithmetic.js';
import { ed25519Edits, edwardsEdits, montgomeryEdits } from './edits/edwards.js';
import { hasherEdits } from './edits/hashers.js';
import { secp256k1Edits, weierstrassEdits } from './edits/weierstrass.js';
import versions from './versions.json' with { type: 'json' };

const EDITS: Record<string, (version: string) => Edit[]> = {
  'abstract/curve.js': curveEdits,
  'abstract/edwards.js': edwardsEdits,
  'abstract/frost.js': () => [],
  'abstract/hash-to-curve.js': hasherEdits,
  'abstract/modular.js': modularEdits,
  'abstract/montgomery.js': montgomeryEdits,
  'abstract/weierstrass.js': weierstrassEdits,
  'ed25519.js': ed25519Edits,
  'secp256k1.js': secp256k1Edits,
};

const inBothBuilds = (files: string[]): string[] => files.flatMap((file) => [file, `esm/${file}`]);

export const nobleCurves: Library = {
  name: '@noble/curves',
  folder: 'noble-curves',
  versions,
  edited: inBothBuilds(Object.keys(EDITS)),
  bypassed: inBothBuilds(['abstract/utils.js', 'utils.js']),
  edits: (file, version) => [...RETHROW_FAULTS, ...EDITS[file.replace('esm/', '')]!(version)],
};
