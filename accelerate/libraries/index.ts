import type { Library } from '../library.js';
import { cognito } from './cognito/index.js';
import { elliptic } from './elliptic/index.js';
import { ethers5 } from './ethers-5/index.js';
import { nobleCurves } from './noble-curves/index.js';
import { nobleEd25519 } from './noble-ed25519/index.js';
import { nobleSecp256k1 } from './noble-secp256k1/index.js';
import { tweetnacl } from './tweetnacl/index.js';

export const LIBRARIES: readonly Library[] = [
  cognito,
  elliptic,
  ethers5,
  nobleCurves,
  nobleEd25519,
  nobleSecp256k1,
  tweetnacl,
];
