// amazon-cognito-identity-js, whose SRP login spends its time in one function.
import { offer, seam, type Library } from '../../library.js';
import versions from './versions.json' with { type: 'json' };

export const cognito: Library = {
  name: 'amazon-cognito-identity-js',
  folder: 'cognito',
  versions,
  edited: ['es/BigInteger.js', 'lib/BigInteger.js'],
  bypassed: [],
  edits: () => [
    seam(/var dbits;/, '__powers', 'powers', '{ BigInteger }'),
    offer(
      /function bnModPow\(e, m, callback\) \{/,
      '__powers',
      'modPow',
      'this, e, m',
      '(callback(null, __answer), __answer)',
    ),
  ],
};
