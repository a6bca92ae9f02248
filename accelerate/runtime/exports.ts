// The exports of splitbase that patches use. A host supplies each by its name.
import type * as ed25519 from 'splitbase/ed25519.js';
import type * as modp from 'splitbase/modp.js';
import type * as nist from 'splitbase/nist.js';
import type * as secp256k1 from 'splitbase/secp256k1.js';

export type Exports = typeof ed25519 & typeof modp & typeof nist & typeof secp256k1;

/** The entry point of each: `nist` stands for splitbase/nist.js. */
export const ENTRY_POINTS = {
  secp256k1: 'secp256k1',
  schnorr: 'secp256k1',
  p256: 'nist',
  p384: 'nist',
  p521: 'nist',
  ed25519: 'ed25519',
  x25519: 'ed25519',
  secp256k1_hasher: 'secp256k1',
  p256_hasher: 'nist',
  p384_hasher: 'nist',
  p521_hasher: 'nist',
  ed25519_hasher: 'ed25519',
  ristretto255: 'ed25519',
  ristretto255_hasher: 'ed25519',
  modpGroup: 'modp',
} as const satisfies Partial<Record<keyof Exports, string>>;

export type ExportName = keyof typeof ENTRY_POINTS;
