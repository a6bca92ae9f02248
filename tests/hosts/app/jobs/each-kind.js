// One small job for each kind of library and of module, given a way to load them.
const key = new Uint8Array(32).fill(7);
const keyHex = `0x${'07'.repeat(32)}`;

export const LIBRARIES = [
  'viem/accounts', // on @noble/curves 1, in either format
  '@scure/bip32', // on @noble/curves 2, which has only ES modules
  '@ethersproject/signing-key', // on elliptic, or on its own copy in a bundle
  'tweetnacl',
];

export const jobsOn = (viem, bip32, ethers, tweetnacl) => ({
  viem: () => viem.privateKeyToAccount(keyHex).sign({ hash: keyHex }),
  bip32: () => bip32.HDKey.fromMasterSeed(key).publicKey,
  ethers: () => new ethers.SigningKey(key).signDigest(key),
  tweetnacl() {
    const { sign } = tweetnacl.default ?? tweetnacl;
    return sign.detached(key, sign.keyPair.fromSeed(key).secretKey);
  },
});
