// What `load` does where modules are embedded or compiled by a bundler: it imports an entry point.
// Pages get obtain.page.ts.
const nist = () => import('../nist.js');
const koblitz = () => import('../secp256k1.js');
const edwards = () => import('../ed25519.js');

export const LOADABLE = {
  p256: nist,
  p384: nist,
  p521: nist,
  secp256k1: koblitz,
  schnorr: koblitz,
  ed25519: edwards,
  x25519: edwards,
  p256_hasher: nist,
  p384_hasher: nist,
  p521_hasher: nist,
  secp256k1_hasher: koblitz,
  ed25519_hasher: edwards,
  ristretto255: edwards,
  ristretto255_hasher: edwards,
  modpGroup: () => import('../modp.js'),
  dsa: () => import('../dsa.js'),
};

type ExportsFor<Name extends keyof typeof LOADABLE> = Awaited<ReturnType<(typeof LOADABLE)[Name]>>;

/** Each name that `load` takes, and what it gives. */
export type Loadable = {
  [Name in keyof typeof LOADABLE]: ExportsFor<Name>[Name & keyof ExportsFor<Name>];
};

/** Gives an object that has the export of this name. */
export function obtain(name: keyof Loadable, _baseUrl: string | undefined): Promise<object> {
  return LOADABLE[name]();
}
