// Every entry point that promises nothing about secrets, grouped by the reason. All others must be
// in calls.js. A `*` stands for any text, and a scheme's name for its hardened twin too.
export const PUBLIC_ENTRY_POINTS = [
  // Verifying, and the names that say that they are variable time.
  '*.verify *.createVerifier *.recoverPublicKey *.isValidPublicKey *Unsafe',
  '*.verifyBatch *.recoverPublicKeys',
  'bitcoinjs.verifySchnorr bitcoinjs.recover nostr*.verifyEvent* jws.verifyJws',
  'jwt.createJwtVerifier jwt.verifier.update',

  // Public keys and signatures.
  '*.Signature *.Signature.fromBytes *.Signature.fromHex',
  '*.signature.addRecoveryBit *.signature.hasHighS nostr.signer.getPublicKey',
  'schnorr.utils.lift_x schnorr.utils.pointToBytes ed25519.utils.toMontgomery',
  'bitcoinjs.isPoint bitcoinjs.isPointCompressed bitcoinjs.isXOnlyPoint bitcoinjs.pointAdd',
  'bitcoinjs.pointCompress bitcoinjs.xOnlyPointFromPoint bitcoinjs.xOnlyPointAddTweakCheck',

  // Hashes of messages.
  '*.hash *.hash.create *.hasher.* schnorr.utils.taggedHash',

  // Public points, and fields and residues, which are bigints.
  '*.Point *.Point.CURVE *.Point.fromAffine *.Point.fromBytes *.Point.fromHex *.Fp.* *.Fn.*',
  '*.point.x *.point.y *.point.toAffine *.point.toString *.point.assertValidity',
  '*.point.X *.point.Y *.point.Z *.point.T *.point.toJSON *.point.clearCofactor',
  '*.point.hasEvenY *.point.isTorsionFree *.point.isSmallOrder',
  'modp.invert modp.isMember modp.fromBytes',
  '*.point.toHex *.signature.toBytes *.signature.toHex modp.toBytes',

  // Groups, and tables, whose base is public.
  'modp.modpGroup dsa.dsa *.point.precompute *.table.toBytes *.table.digest *.table.pin',
  'tables.plan tables.createTable tables.tableFromBytes tables.loadTable',
  'tables.memoryStore tables.indexedDbStore node.fileStore store.get store.set store.delete',
  'store.list',

  // These read no key, or only its length.
  'index.SplitbaseError index.isSupported index.arithmetic index.harden index.setKeyCache',
  'load.load *.dispose ed25519.utils.isValidSecretKey',

  // docs/security.md leaves key files and the lab out of the promise.
  'keys.importKey keys.exportKey lab.*',
].flatMap((line) => line.split(' '));
