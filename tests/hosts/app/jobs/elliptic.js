// A job in each dependant of elliptic. Each takes a counter, from which it makes a new key.
import bitcore from 'bitcore-lib';
import { utils, Wallet } from 'ethers-5';
import secp256k1 from 'secp256k1/elliptic.js';
import { bytes, check, hex, message, otherKey } from './inputs.js';

export const jobs = {
  async 'ethers-5'(i) {
    const signature = await new Wallet(bytes(i)).signMessage(message);
    return [signature, utils.verifyMessage(message, signature)];
  },

  'bitcore-lib'(i) {
    const { ECDSA } = bitcore.crypto;
    const key = new bitcore.PrivateKey(hex(bytes(i)));
    const signature = ECDSA.sign(Buffer.from(message), key);
    check(ECDSA.verify(Buffer.from(message), signature, key.publicKey));
    return signature.toString();
  },

  // The form that browsers get.
  secp256k1(i) {
    const key = bytes(i);
    const publicKey = secp256k1.publicKeyCreate(key);
    const { signature, recid } = secp256k1.ecdsaSign(message, key);
    check(secp256k1.ecdsaVerify(signature, message, publicKey));
    return [
      signature,
      secp256k1.ecdsaRecover(signature, recid, message),
      secp256k1.ecdh(publicKey, otherKey),
      secp256k1.publicKeyTweakAdd(publicKey, otherKey),
    ];
  },
};
