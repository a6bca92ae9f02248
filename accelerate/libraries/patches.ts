// Every library's patches, by its folder. A host loads this at the first slow call.
import * as cognito from './cognito/patch.js';
import * as elliptic from './elliptic/patch.js';
import * as ethers5 from './ethers-5/patch.js';
import * as tweetnacl from './tweetnacl/patch.js';

export const PATCHES: Readonly<Record<string, object>> = {
  cognito,
  elliptic,
  'ethers-5': ethers5,
  tweetnacl,
};
