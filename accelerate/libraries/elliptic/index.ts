// elliptic. Its secp256k1 and P-256 each carry a seam, so a curve that an app defines has none.
// The edits sit after the library has parsed its arguments, which it does in many ways.
import { offer, RETHROW_FAULTS, type Edit, type Library } from '../../library.js';
import versions from './versions.json' with { type: 'json' };

const OF_CURVE = 'this.curve.__seam?.';

const presetEdit: Edit = {
  find: /var curve = new PresetCurve\(options\);/,
  replacement:
    '$& if (name === "secp256k1" || name === "p256") Object.defineProperty(curve.curve, "__seam",' +
    ' { value: __splitbase("preset", () => ({ name, preset: curve })) });',
};

const pointEdits: Edit[] = [
  offer(
    /function pointFromX\(x, odd\) \{\s+x = new BN\(x, 16\);/,
    'this.__seam?.',
    'fromX',
    'x, odd',
  ),
  offer(/(?=var c = this\.y\.redSub\(p\.y\);)/, OF_CURVE, 'add', 'this, p'),
  offer(/function mul\(k\) \{\s+k = new BN\(k, 16\);/, OF_CURVE, 'mul', 'this, k'),
  offer(/function mulAdd\(k1, p2, k2\) \{/, OF_CURVE, 'mulAdd', 'this, k1, p2, k2'),
];

/** `Signature` is that class's name in the file. */
const ecdsaEdits = (Signature: string): Edit[] => [
  ...RETHROW_FAULTS,
  offer(
    /(?=\/\/ Zero-extend key to provide)/,
    OF_CURVE,
    'sign',
    'this, msg, key, options',
    `new ${Signature}(__answer)`,
  ),
  offer(/(?=\/\/ Validate signature)/, OF_CURVE, 'verify', 'this, msg, r, s, key'),
  offer(/(?=\/\/ 1\.1\. Let x = r \+ jn)/, OF_CURVE, 'recover', 'this, e, r, s, j'),
];

/** For a file that holds all of elliptic. */
export const bundleEdits = (Signature: string): Edit[] => [
  presetEdit,
  ...pointEdits,
  ...ecdsaEdits(Signature),
];

const EDITS: Record<string, Edit[]> = {
  'lib/elliptic/curves.js': [presetEdit],
  'lib/elliptic/curve/short.js': pointEdits,
  'lib/elliptic/ec/index.js': ecdsaEdits('Signature'),
};

export const elliptic: Library = {
  name: 'elliptic',
  folder: 'elliptic',
  versions,
  edited: Object.keys(EDITS),
  bypassed: [
    'lib/elliptic/curve/base.js',
    'lib/elliptic/precomputed/secp256k1.js',
    'lib/elliptic/utils.js',
  ],
  edits: (file) => EDITS[file]!,
};
