// tweetnacl. The edits sit below its checks of arguments, in the functions that it ported from C.
import { isFrom, offer, seam, type Edit, type Library } from '../../library.js';
import versions from './versions.json' with { type: 'json' };

/** Offers the function `name`, whose answer is the number that it returns. */
const offerWhole = (name: string, parameters: string): Edit =>
  offer(new RegExp(`function ${name}\\(${parameters}\\) \\{`), '__nacl', name, parameters);

function edits(_file: string, version: string): Edit[] {
  const all = [
    seam(/'use strict';/, '__nacl', 'nacl', '{}'),
    offerWhole('crypto_scalarmult', 'q, n, p'),
    offerWhole('crypto_scalarmult_base', 'q, n'),
    offerWhole('crypto_sign_open', 'm, sm, n, pk'),
    offer(/if \(!seeded\) randombytes\(sk, 32\);/, '__nacl', 'crypto_sign_keypair', 'pk, sk'),
  ];
  // Before 1.0.3 a carry overflows in rare signatures, and only the library can say in which.
  return isFrom(version, '1.0.3') ? [...all, offerWhole('crypto_sign', 'sm, m, n, sk')] : all;
}

export const tweetnacl: Library = {
  name: 'tweetnacl',
  folder: 'tweetnacl',
  versions,
  edited: ['nacl-fast.js', 'nacl.js'],
  bypassed: [],
  edits,
};
