// Each call writes its result into its first argument. `nacl.lowlevel` exposes them unchecked.
import type { Eddsa, X25519 } from 'splitbase/ed25519.js';
import {
  isBytes,
  plan,
  QUIRK,
  UNUSUAL_ARGUMENT,
  type Attempts,
  type Plan,
} from '../../runtime/patch.js';

const KEY_BYTES = 32;
const SIGNATURE_BYTES = 64;
// A key may be written in any way, and R must be, to the byte, S B - k A.
const RULES = { zip215: true, cofactor: false };

/** The library writes `out` while it still reads its input, which shows if the two overlap. */
const overlaps = (out: Uint8Array, input: Uint8Array): boolean =>
  out.byteOffset < input.byteOffset + input.length &&
  input.byteOffset < out.byteOffset + out.length &&
  out.buffer === input.buffer;

function signatures(ed25519: Eddsa): Attempts {
  return {
    crypto_sign_keypair(publicKey: unknown, secretKey: unknown) {
      if (!isBytes(publicKey, KEY_BYTES) || !isBytes(secretKey, 2 * KEY_BYTES)) {
        return UNUSUAL_ARGUMENT;
      }
      if (overlaps(publicKey, secretKey)) return UNUSUAL_ARGUMENT;
      publicKey.set(ed25519.getPublicKey(secretKey.subarray(0, KEY_BYTES)));
      secretKey.set(publicKey, KEY_BYTES);
      return 0;
    },

    crypto_sign(signed: unknown, message: unknown, length: number, secretKey: unknown) {
      if (
        !isBytes(message) ||
        message.length !== length ||
        !isBytes(signed, SIGNATURE_BYTES + length) ||
        !isBytes(secretKey, 2 * KEY_BYTES) ||
        overlaps(signed, message) ||
        overlaps(signed, secretKey)
      ) {
        return UNUSUAL_ARGUMENT;
      }
      const signer = ed25519.createSigner(secretKey.subarray(0, KEY_BYTES));
      try {
        // The library hashes the public half that it is given, right or wrong.
        if (signer.publicKey.some((byte, i) => byte !== secretKey[KEY_BYTES + i])) return QUIRK;
        signed.set(signer.sign(message));
      } finally {
        signer.dispose();
      }
      signed.set(message, SIGNATURE_BYTES);
      return signed.length;
    },

    crypto_sign_open(out: unknown, signed: unknown, length: number, publicKey: unknown) {
      if (
        !(length >= SIGNATURE_BYTES) ||
        !isBytes(signed, length) ||
        !isBytes(out, length) ||
        !isBytes(publicKey, KEY_BYTES) ||
        overlaps(out, signed) ||
        overlaps(out, publicKey)
      ) {
        return UNUSUAL_ARGUMENT;
      }
      // The library takes an S of any size. One from 2^252 on is almost never below the order.
      if (signed[SIGNATURE_BYTES - 1]! >= 0x10) return QUIRK;
      const message = signed.subarray(SIGNATURE_BYTES);
      const isValid = ed25519.verify(
        signed.subarray(0, SIGNATURE_BYTES),
        message,
        publicKey,
        RULES,
      );
      if (!isValid && !ed25519.utils.isValidPublicKey(publicKey, true)) return -1;
      // What the library leaves in `out`, which is its scratch too.
      out.set(signed);
      out.set(publicKey, KEY_BYTES);
      if (isValid) out.set(message);
      else out.fill(0, 0, message.length);
      return isValid ? message.length : -1;
    },
  };
}

function keyAgreement(x25519: X25519): Attempts {
  return {
    crypto_scalarmult_base(out: unknown, scalar: unknown) {
      if (!isBytes(out, KEY_BYTES) || !isBytes(scalar, KEY_BYTES)) return UNUSUAL_ARGUMENT;
      out.set(x25519.getPublicKey(scalar));
      return 0;
    },

    crypto_scalarmult(out: unknown, scalar: unknown, peer: unknown) {
      if (!isBytes(out, KEY_BYTES) || !isBytes(scalar, KEY_BYTES) || !isBytes(peer, KEY_BYTES)) {
        return UNUSUAL_ARGUMENT;
      }
      try {
        const shared = x25519.getSharedSecret(scalar, peer);
        out.set(shared);
        shared.fill(0);
        return 0;
      } catch (error) {
        // The library gives zeros for a peer of small order.
        if (error instanceof RangeError && error.message.includes('small order')) return QUIRK;
        throw error;
      }
    },
  };
}

export const nacl = (): Plan =>
  plan(['ed25519', 'x25519'], (ed25519, x25519) => ({
    ...signatures(ed25519),
    ...keyAgreement(x25519),
  }));
