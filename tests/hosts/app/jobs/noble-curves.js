// A job in each other dependant of @noble/curves. A result that is random is reduced to its check.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { bytes, hex, key, message, otherKey } from './inputs.js';

const require = createRequire(import.meta.url);

export const jobs = {
  async '@libp2p/crypto'() {
    const { privateKeyFromRaw } = await import('@libp2p/crypto/keys');
    const identity = privateKeyFromRaw(key);
    const signature = await identity.sign(message);
    assert(await identity.publicKey.verify(message, signature));
    assert(!(await identity.publicKey.verify(otherKey, signature)));
    return [identity.publicKey.toString(), hex(signature)];
  },

  async '@cosmjs/crypto'() {
    const { Secp256k1, Slip10, Slip10Curve, stringToPath } = require('@cosmjs/crypto');
    const path = stringToPath("m/44'/118'/0'/0/0");
    const { privkey } = Slip10.derivePath(Slip10Curve.Secp256k1, key, path);
    const { pubkey } = await Secp256k1.makeKeypair(privkey);
    const signature = await Secp256k1.createSignature(message, privkey);
    assert(await Secp256k1.verifySignature(signature, message, pubkey));
    assert.equal(hex(Secp256k1.recoverPubkey(signature, message)), hex(pubkey));
    return hex(signature.toFixedLength());
  },

  async '@mysten/sui'() {
    const { verifyPersonalMessageSignature } = await import('@mysten/sui/verify');
    const signatures = [];
    for (const name of ['Ed25519', 'Secp256k1', 'Secp256r1']) {
      const module = await import(`@mysten/sui/keypairs/${name.toLowerCase()}`);
      const keypair = module[`${name}Keypair`].fromSecretKey(key);
      const { signature } = await keypair.signPersonalMessage(message);
      await verifyPersonalMessageSignature(message, signature, { address: keypair.toSuiAddress() });
      signatures.push(signature);
    }
    return signatures;
  },

  async '@scure/btc-signer'() {
    const btc = await import('@scure/btc-signer');
    const { pubECDSA, pubSchnorr } = await import('@scure/btc-signer/utils.js');
    const payments = [btc.p2wpkh(pubECDSA(key)), btc.p2tr(pubSchnorr(key))];
    const transaction = new btc.Transaction();
    payments.forEach((payment, index) => {
      const witnessUtxo = { script: payment.script, amount: 50_000n };
      transaction.addInput({ ...payment, txid: message, index, witnessUtxo });
    });
    transaction.addOutputAddress(payments[1].address, 90_000n);
    assert.equal(transaction.sign(key, undefined, new Uint8Array(32)), 2);
    transaction.finalize();
    return transaction.hex;
  },

  async 'micro-eth-signer'() {
    const { addr, Transaction } = await import('micro-eth-signer');
    const to = addr.fromPrivateKey(otherKey);
    const unsigned = Transaction.prepare({ to, value: 1n, nonce: 0n, maxFeePerGas: 10n ** 10n });
    const signed = unsigned.signBy(key, false).toHex();
    assert.equal(Transaction.fromHex(signed).sender, addr.fromPrivateKey(key));
    return signed;
  },

  async 'did-jwt'() {
    const did = await import('did-jwt');
    const signers = { ES256K: did.ES256KSigner, ES256: did.ES256Signer, EdDSA: did.EdDSASigner };
    const tokens = [];
    for (const [alg, signer] of Object.entries(signers)) {
      const options = { issuer: 'did:example:1', signer: signer(key) };
      tokens.push(await did.createJWT({ iat: 1_700_000_000 }, options, { alg }));
    }
    const publicKey = await did.createX25519ECDH(key)(Uint8Array.of(9, ...new Uint8Array(31)));
    const sealed = await did.createJWE(message, [did.x25519Encrypter(publicKey)]);
    assert.equal(hex(await did.decryptJWE(sealed, did.x25519Decrypter(key))), hex(message));
    return [tokens, hex(publicKey)];
  },

  async '@chainsafe/libp2p-noise'() {
    const { pureJsCrypto: noise } = await import('@chainsafe/libp2p-noise');
    const [near, far] = [noise.generateX25519KeyPairFromSeed(key), noise.generateX25519KeyPair()];
    const [sending, receiving] = [
      noise.generateX25519SharedKey(near.privateKey, far.publicKey),
      noise.generateX25519SharedKey(far.privateKey, near.publicKey),
    ].map((shared) => noise.getHKDF(message, shared)[1]);
    const [nonce, header] = [new Uint8Array(12), new Uint8Array(0)];
    const sealed = noise.chaCha20Poly1305Encrypt(message, nonce, header, sending);
    assert.equal(
      hex(noise.chaCha20Poly1305Decrypt(sealed, nonce, header, receiving)),
      hex(message),
    );
    return [hex(near.publicKey), hex(noise.generateX25519SharedKey(otherKey, near.publicKey))];
  },

  async '@noble/post-quantum'() {
    const hybrid = await import('@noble/post-quantum/hybrid.js');
    return [hybrid.ml_kem768_x25519, hybrid.ml_kem768_p256, hybrid.ml_kem1024_p384].map((kem) => {
      const { secretKey, publicKey } = kem.keygen(bytes(4, kem.lengths.seed));
      const { cipherText, sharedSecret } = kem.encapsulate(
        publicKey,
        bytes(5, kem.lengths.msgRand),
      );
      assert.equal(hex(kem.decapsulate(cipherText, secretKey)), hex(sharedSecret));
      return hex(sharedSecret);
    });
  },

  async 'age-encryption'() {
    const age = await import('age-encryption');
    // Hybrid, as plain X25519 goes to WebCrypto where it can.
    const identity = await age.generateHybridIdentity();
    const recipient = await age.identityToRecipient(identity);
    const [encrypter, decrypter] = [new age.Encrypter(), new age.Decrypter()];
    encrypter.addRecipient(recipient);
    decrypter.addIdentity(identity);
    return decrypter.decrypt(await encrypter.encrypt('hello'), 'text');
  },

  async ox() {
    const { Bls, Ed25519, P256, Secp256k1, X25519 } = await import('ox');
    const [privateKey, payload] = [key, message].map((value) => `0x${hex(value)}`);
    const recovered = [Secp256k1, P256].map((curve) => {
      const signature = curve.sign({ payload, privateKey, extraEntropy: false });
      assert(curve.verify({ payload, signature, publicKey: curve.getPublicKey({ privateKey }) }));
      return [signature, curve.recoverPublicKey({ payload, signature })];
    });
    return [
      recovered,
      Ed25519.sign({ payload, privateKey }),
      X25519.getPublicKey({ privateKey }),
      Bls.getPublicKey({ privateKey: `0x00${hex(key).slice(2)}` }),
    ];
  },

  async '@panva/hpke-noble'() {
    const { CipherSuite } = await import('hpke');
    const noble = await import('@panva/hpke-noble');
    const publicKeys = [];
    for (const kem of ['X25519_HKDF_SHA256', 'P384_HKDF_SHA384', 'P521_HKDF_SHA512']) {
      const suite = new CipherSuite(
        noble[`KEM_DHKEM_${kem}`],
        noble.KDF_HKDF_SHA256,
        noble.AEAD_ChaCha20Poly1305,
      );
      const pair = await suite.DeriveKeyPair(bytes(4, 66));
      const { encapsulatedSecret, ciphertext } = await suite.Seal(pair.publicKey, message);
      assert.equal(hex(await suite.Open(pair, encapsulatedSecret, ciphertext)), hex(message));
      publicKeys.push(hex(await suite.SerializePublicKey(pair.publicKey)));
    }
    return publicKeys;
  },

  async '@atproto/crypto'() {
    const { P256Keypair, Secp256k1Keypair, verifySignature } = require('@atproto/crypto');
    const signed = [];
    for (const Keypair of [P256Keypair, Secp256k1Keypair]) {
      const keypair = await Keypair.import(hex(key));
      const signature = await keypair.sign(message);
      assert(await verifySignature(keypair.did(), message, signature));
      signed.push([keypair.did(), hex(signature)]);
    }
    return signed;
  },

  '@solana/web3.js'() {
    const { Keypair, PublicKey, SystemProgram, Transaction } = require('@solana/web3.js');
    const payer = Keypair.fromSeed(key);
    const [toPubkey] = PublicKey.findProgramAddressSync([message], SystemProgram.programId);
    const transaction = new Transaction({
      feePayer: payer.publicKey,
      recentBlockhash: new PublicKey(otherKey).toBase58(),
    });
    transaction.add(SystemProgram.transfer({ fromPubkey: payer.publicKey, toPubkey, lamports: 1 }));
    transaction.sign(payer);
    assert(transaction.verifySignatures());
    return hex(transaction.serialize());
  },

  // viem pins an older ox, whose BLS calls read parts of noble that change between versions.
  "viem's ox"() {
    const { Bls, BlsPoint, P256 } = createRequire(require.resolve('viem'))('ox');
    const [privateKey, payload] = [key, message].map((value) => `0x${hex(value)}`);
    const publicKey = Bls.getPublicKey({ privateKey });
    const signature = Bls.sign({ payload, privateKey });
    assert(Bls.verify({ payload, publicKey, signature }));
    const encoded = [publicKey, signature].map(BlsPoint.toHex);
    return [publicKey, signature, encoded, P256.sign({ payload, privateKey, extraEntropy: false })];
  },

  async 'ethereum-cryptography'() {
    const { HDKey } = await import('ethereum-cryptography/hdkey.js');
    const { secp256k1 } = await import('ethereum-cryptography/secp256k1.js');
    const { privateKey, publicKey } = HDKey.fromMasterSeed(key).derive("m/44'/60'/0'/0/0");
    const signature = secp256k1.sign(message, privateKey);
    assert(secp256k1.verify(signature, message, publicKey));
    return [signature.toDERHex(), signature.recoverPublicKey(message).toHex()];
  },

  eciesjs() {
    const { decrypt, encrypt, PrivateKey } = require('eciesjs');
    const { publicKey } = new PrivateKey(key);
    assert.equal(hex(decrypt(key, encrypt(publicKey.toBytes(), message))), hex(message));
    return publicKey.toHex();
  },

  async '@walletconnect/utils'() {
    const { deriveSymKey, generateKeyPair } = await import('@walletconnect/utils');
    const [near, far] = [generateKeyPair(), generateKeyPair()];
    assert.equal(
      deriveSymKey(near.privateKey, far.publicKey),
      deriveSymKey(far.privateKey, near.publicKey),
    );
    return deriveSymKey(hex(key), hex(otherKey));
  },

  async '@walletconnect/relay-auth'() {
    const { generateKeyPair, signJWT, verifyJWT } = require('@walletconnect/relay-auth');
    const token = await signJWT('subject', 'audience', 60, generateKeyPair(key), 1_700_000_000);
    assert(await verifyJWT(token));
    return token;
  },
};
