// Each of our hashers beside noble-curves'.
import * as nobleEdwards from '@noble/curves/ed25519.js';
import * as nobleNist from '@noble/curves/nist.js';
import * as nobleKoblitz from '@noble/curves/secp256k1.js';
import * as edwards from 'splitbase/ed25519.js';
import * as nist from 'splitbase/nist.js';
import * as koblitz from 'splitbase/secp256k1.js';

const own = { ...nist, ...koblitz, ...edwards };
const theirs = { ...nobleNist, ...nobleKoblitz, ...nobleEdwards };
const pair = (name) => ({ name, ours: own[name], noble: theirs[name] });

export const CURVE_HASHERS = ['p256', 'p384', 'p521', 'secp256k1', 'ed25519'].map((curve) =>
  pair(`${curve}_hasher`),
);
export const RISTRETTO_HASHER = pair('ristretto255_hasher');
export const HASHERS = [...CURVE_HASHERS, RISTRETTO_HASHER];
export const RISTRETTO = pair('ristretto255');
