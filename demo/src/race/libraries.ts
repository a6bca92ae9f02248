// Each scheme in each of the three libraries.
import { ed25519 as nobleEd25519 } from '@noble/curves/ed25519.js';
import * as nobleNist from '@noble/curves/nist.js';
import { secp256k1 as nobleSecp256k1 } from '@noble/curves/secp256k1.js';
import { load } from 'splitbase/load.js';
import type { Signer } from 'splitbase/nist.js';
import type { Group } from 'splitbase/tables.js';
import type { SchemeName } from './schemes.js';

export interface Encodable {
  toHex(): string;
}

interface Signing {
  sign(message: Uint8Array, secretKey: Uint8Array): Uint8Array;
}

export interface Libraries {
  splitbase: Signing & Group<Encodable> & { createSigner(secretKey: Uint8Array): Signer<never> };
  noble: Signing & {
    keygen(): { secretKey: Uint8Array; publicKey: Uint8Array };
    verify(
      signature: Uint8Array,
      message: Uint8Array,
      publicKey: Uint8Array,
      options?: object,
    ): boolean;
    Point: { BASE: { multiply(scalar: bigint): Encodable } };
  };
  /** Serves both to make a key and to sign. */
  webCrypto?: { name: string; namedCurve?: string; hash?: string };
}

const ecdsa = (namedCurve: string, hash: string) => ({ name: 'ECDSA', namedCurve, hash });

const RIVALS: Readonly<Record<SchemeName, Omit<Libraries, 'splitbase'>>> = {
  p256: { noble: nobleNist.p256, webCrypto: ecdsa('P-256', 'SHA-256') },
  p384: { noble: nobleNist.p384, webCrypto: ecdsa('P-384', 'SHA-384') },
  p521: { noble: nobleNist.p521, webCrypto: ecdsa('P-521', 'SHA-512') },
  secp256k1: { noble: nobleSecp256k1 },
  ed25519: { noble: nobleEd25519, webCrypto: { name: 'Ed25519' } },
};

/** `load` fetches the fastest module that this browser runs. */
export async function librariesFor(scheme: SchemeName): Promise<Libraries> {
  return { ...RIVALS[scheme], splitbase: await load(scheme) };
}
