// What `load` does in a page: it imports a definition that embeds no module, and meanwhile fetches
// the modules that it needs.
import { fetchModule } from './fetch-module.js';
import type { Loadable } from './obtain.js';

type Row<Name extends keyof Loadable> = [
  definition: () => Promise<Pick<Loadable, Name>>,
  ...modules: string[],
];

export const LOADABLE: { [Name in keyof Loadable]: Row<Name> } = {
  p256: [() => import('../curves/p256.js'), 'p256'],
  p384: [() => import('../curves/p384.js'), 'p384'],
  p521: [() => import('../curves/p521.js'), 'p521'],
  secp256k1: [() => import('../curves/secp256k1.js'), 'secp256k1'],
  schnorr: [() => import('../curves/secp256k1.js'), 'secp256k1'],
  ed25519: [() => import('../curves/ed25519.js'), 'ed25519'],
  x25519: [() => import('../curves/ed25519.js'), 'ed25519'],
  p256_hasher: [() => import('../curves/nist-hashers.js'), 'p256', 'p256_hash'],
  p384_hasher: [() => import('../curves/nist-hashers.js'), 'p384', 'p384_hash'],
  p521_hasher: [() => import('../curves/nist-hashers.js'), 'p521', 'p521_hash'],
  secp256k1_hasher: [() => import('../curves/secp256k1-hasher.js'), 'secp256k1', 'secp256k1_hash'],
  ed25519_hasher: [() => import('../curves/ed25519-hashers.js'), 'ed25519', 'ed25519_hash'],
  ristretto255: [() => import('../curves/ed25519-hashers.js'), 'ed25519', 'ed25519_hash'],
  ristretto255_hasher: [() => import('../curves/ed25519-hashers.js'), 'ed25519', 'ed25519_hash'],
  modpGroup: [() => import('../points/modp.js'), 'modp'],
  dsa: [() => import('../schemes/dsa.js'), 'modp'],
};

export async function obtain(name: keyof Loadable, baseUrl: string | undefined): Promise<object> {
  const [definition, ...modules] = LOADABLE[name];
  const fetched = modules.map((module) => fetchModule(module, baseUrl));
  const [exports] = await Promise.all([definition(), ...fetched]);
  return exports;
}
