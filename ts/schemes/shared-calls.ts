// The calls that DSA, Ed25519 and BIP-340 have in common. Their public keys have only one form.
import type { Bytes } from '../runtime/bytes.js';
import { refuseOptions } from '../runtime/options.js';
import type { Signing } from './signing.js';
import type { KeyPair } from './types.js';
import type { Verifying } from './verifying.js';

export function sharedCalls<SignOptions, VerifyOptions, Settings>(
  signing: Signing<SignOptions, Settings>,
  verifying: Verifying<VerifyOptions, Settings>,
  randomSecretKey: (seed?: Uint8Array, extra?: unknown) => Bytes,
) {
  return {
    keygen(seed?: Uint8Array, extra?: unknown): KeyPair {
      const secretKey = randomSecretKey(seed, extra);
      return { secretKey, publicKey: signing.getPublicKey(secretKey) };
    },
    getPublicKey(secretKey: Uint8Array, extra?: unknown): Bytes {
      refuseOptions(extra, 'getPublicKey');
      return signing.getPublicKey(secretKey);
    },
    getPublicKeys(secretKeys: readonly Uint8Array[], extra?: unknown): Bytes[] {
      refuseOptions(extra, 'getPublicKeys');
      return signing.getPublicKeys(secretKeys);
    },
    sign: signing.sign.bind(signing),
    createSigner: signing.createSigner.bind(signing),
    verify: verifying.verify.bind(verifying),
    verifyBatch: verifying.verifyBatch.bind(verifying),
  };
}
