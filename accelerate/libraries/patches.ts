// Every library's patches, by its folder. A host loads this at the first slow call.
import * as cognito from './cognito/patch.js';
import * as elliptic from './elliptic/patch.js';
import * as ethers5 from './ethers-5/patch.js';
import * as nobleCurves from './noble-curves/patch.js';
import * as nobleEd25519 from './noble-ed25519/patch.js';
import * as nobleSecp256k1 from './noble-secp256k1/patch.js';
import * as tweetnacl from './tweetnacl/patch.js';

export const PATCHES: Readonly<Record<string, object>> = {
  cognito,
  elliptic,
  'ethers-5': ethers5,
  'noble-curves': nobleCurves,
  'noble-ed25519': nobleEd25519,
  'noble-secp256k1': nobleSecp256k1,
  tweetnacl,
};
