// A job in each dependant of @noble/ed25519 and @noble/secp256k1.
import { decryptECIES, encryptECIES, signECDSA, verifyECDSA } from '@stacks/encryption';
import { makeSTXTokenTransfer, privateKeyToAddress } from '@stacks/transactions';
import { Account, Keypair, Networks, Operation, TransactionBuilder } from '@stellar/stellar-sdk';
import { derivePath, getPublicKey } from 'ed25519-hd-key';
import { check, hex, key, message, otherKey } from './inputs.js';

export const jobs = {
  '@stellar/stellar-sdk'() {
    const keypair = Keypair.fromRawEd25519Seed(Buffer.from(key));
    const settings = { fee: '100', networkPassphrase: Networks.TESTNET };
    const transaction = new TransactionBuilder(new Account(keypair.publicKey(), '1'), settings)
      .addOperation(Operation.bumpSequence({ bumpTo: '5' }))
      .setTimeout(0)
      .build();
    transaction.sign(keypair);
    check(keypair.verify(transaction.hash(), keypair.sign(transaction.hash())));
    return transaction.toXdr();
  },

  'ed25519-hd-key': () => getPublicKey(derivePath("m/44'/501'/0'", hex(key)).key),

  // With a fee and a nonce, it asks no server for them.
  async '@stacks/transactions'() {
    const transaction = await makeSTXTokenTransfer({
      recipient: privateKeyToAddress(hex(otherKey)),
      senderKey: hex(key),
      amount: 1n,
      fee: 200n,
      nonce: 0n,
    });
    transaction.verifyOrigin();
    return transaction.serialize();
  },

  async '@stacks/encryption'() {
    const { publicKey, signature } = signECDSA(hex(key), message);
    check(verifyECDSA(message, publicKey, signature));
    const sealed = await encryptECIES(publicKey, message, false);
    return [signature, await decryptECIES(hex(key), sealed)];
  },
};
