// A job in each dependant of tweetnacl. Each takes a counter, from which it makes a new key.
import { PrivateKey } from '@hashgraph/cryptography';
import { decrypt, encrypt, getEncryptionPublicKey } from '@metamask/eth-sig-util';
import { fromSeed } from '@nats-io/nkeys';
import { keyPairFromSeed, sign, signVerify } from '@ton/crypto';
import algosdk from 'algosdk';
// The package can make a seed only at random, and does not export what encodes one.
import { Codec } from '../node_modules/@nats-io/nkeys/lib/codec.js';
import { bytes, check, hex, message } from './inputs.js';

const NATS_USER = 20 << 3;

export const jobs = {
  '@nats-io/nkeys'(i) {
    const user = fromSeed(Codec.encodeSeed(NATS_USER, bytes(i)));
    const signature = user.sign(message);
    check(user.verify(message, signature));
    return signature;
  },

  '@ton/crypto'(i) {
    const { secretKey, publicKey } = keyPairFromSeed(Buffer.from(bytes(i)));
    const signature = sign(Buffer.from(message), secretKey);
    check(signVerify(Buffer.from(message), signature, publicKey));
    return signature;
  },

  algosdk(i) {
    const { addr, sk } = algosdk.mnemonicToSecretKey(algosdk.mnemonicFromSeed(bytes(i)));
    const signature = algosdk.signBytes(message, sk);
    check(algosdk.verifyBytes(message, signature, addr));
    return signature;
  },

  '@hashgraph/cryptography': (i) =>
    [PrivateKey.fromBytesED25519(bytes(i)), PrivateKey.fromBytesECDSA(bytes(i))].map((key) => {
      const signature = key.sign(message);
      check(key.publicKey.verify(message, signature));
      return [key.publicKey.toString(), signature];
    }),

  '@metamask/eth-sig-util'(i) {
    const privateKey = hex(bytes(i));
    const publicKey = getEncryptionPublicKey(privateKey);
    const encryptedData = encrypt({
      publicKey,
      data: 'hello',
      version: 'x25519-xsalsa20-poly1305',
    });
    return [publicKey, decrypt({ encryptedData, privateKey })];
  },
};
