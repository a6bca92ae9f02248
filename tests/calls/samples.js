// Valid arguments, with every option, for each public call. The walks spoil one part at a time.
//
// A row is names, in which `*` stands for any text, and a function from the call's scheme or group
// to a list of samples. The first row that matches counts.
import { finalizeEvent } from 'splitbase/adapters/nostr.js';
import { signJws } from 'splitbase/adapters/jws.js';
import { ed25519 } from 'splitbase/ed25519.js';
import { exportKey } from 'splitbase/keys.js';
import { modp2048 } from 'splitbase/modp.js';
import { p256 } from 'splitbase/nist.js';
import { dsa } from 'splitbase/dsa.js';
import { schnorr, secp256k1 } from 'splitbase/secp256k1.js';
import { createTable, memoryStore } from 'splitbase/tables.js';
import { dsaParameters, TINY } from '../support/groups.js';
import { hex, seeded, toBytes, utf8 } from '../support/random.js';
import { anySize, passedOn } from './arguments.js';

const TEXT = utf8('message');
const MESSAGE = anySize(TEXT);
const DIGEST = seeded('digest').bytes(32);
const KEY = toBytes(7n, 32);
const NUMBER = anySize(4n);
const DSA = dsaParameters('1024/160');

const seedOf = (scheme) => seeded('seed').bytes(scheme.lengths.seed);
const keysOf = (scheme) => scheme.keygen(seedOf(scheme));
const tableOf = (group) => createTable(group, { method: { name: 'comb', w: 2 } });
const DSA_OPTIONS = { prehash: true, format: 'compact', hash: 'sha256' };
const isEcdsa = (scheme) => Boolean(scheme.recoverPublicKey);
const compression = (scheme) => (isEcdsa(scheme) ? [true] : []);

/** Pairs of a message and the options to sign it with. */
function waysToSign(scheme) {
  if (scheme.utils.taggedHash) return [[MESSAGE, KEY]];
  if (!scheme.Signature) return [[MESSAGE, { context: new Uint8Array(0), zip215: true }]];
  return [
    [
      MESSAGE,
      { ...DSA_OPTIONS, ...(isEcdsa(scheme) && { lowS: true }), extraEntropy: anySize(KEY) },
    ],
    [DIGEST, { prehash: false, format: 'der' }],
  ];
}

/** Pairs of an item and the options to verify it with. */
function waysToVerify(scheme, more) {
  const { secretKey, publicKey } = keysOf(scheme);
  return waysToSign(scheme).map(([message, given]) => {
    const options = given === KEY ? undefined : { ...given, ...more };
    delete options?.extraEntropy;
    const signature = scheme.sign(message === MESSAGE ? TEXT : message, secretKey, options);
    return [{ signature, message, publicKey }, options];
  });
}

const RECOVERED = { format: 'recovered' };
const scalarOf = ({ scalars }) => scalars.random();
const signatureOf = (scheme) => new scheme.Signature(1n, 1n);

const SCHEMES = {
  '*.keygen *.randomSecretKey': (s) => [[seedOf(s)]],
  '*.scalarMultBase *.isValidSecretKey *.getExtendedPublicKey *.toMontgomerySecret': (s) => [
    [keysOf(s).secretKey],
  ],
  '*.getPublicKey': (s) => [[keysOf(s).secretKey, ...compression(s)]],
  '*.getPublicKeys': (s) => [[[keysOf(s).secretKey], ...compression(s)]],
  '*.getSharedSecret *.scalarMult': (s) => [
    [keysOf(s).secretKey, keysOf(s).publicKey, ...compression(s)],
  ],
  '*.isValidPublicKey': (s) => [[keysOf(s).publicKey, ...(s.Point ? [true] : [])]],
  '*.toMontgomery': (s) => [[keysOf(s).publicKey]],
  '*.signer.sign': waysToSign,
  '*.signer.signBatch': (s) => waysToSign(s).map(([message, options]) => [[message], options]),
  '*.sign': (s) => waysToSign(s).map(([message, more]) => [message, keysOf(s).secretKey, more]),
  '*.verifier.verify': (s) => waysToVerify(s).map(([i, more]) => [i.signature, i.message, more]),
  '*.verify': (s) => waysToVerify(s).map(([item, more]) => [...Object.values(item), more]),
  '*.verifyBatch': (s) => waysToVerify(s).map(([item, more]) => [[item, item], more]),
  '*.signature.recoverPublicKey': () => [[DIGEST]],
  '*.recoverPublicKey': (s) =>
    waysToVerify(s, RECOVERED).map(([item, more]) => [item.signature, item.message, more]),
  '*.recoverPublicKeys': (s) => waysToVerify(s, RECOVERED).map(([item, more]) => [[item], more]),
  '*.createSigner': (s) => [[keysOf(s).secretKey, { table: tableOf(s) }]],
  '*.createVerifier': (s) => [[keysOf(s).publicKey, { maxBytes: 4096 }]],
  '*.Signature': () => [[1n, 1n, 0]],
  '*.Signature.fromBytes': (s) => ['compact', 'der'].map((f) => [signatureOf(s).toBytes(f), f]),
  '*.Signature.fromHex': (s) => ['compact', 'der'].map((f) => [signatureOf(s).toHex(f), f]),
  '*.signature.toBytes *.signature.toHex': () => [['der']],
  '*.signature.addRecoveryBit': () => [[1]],
  '*.hash *.hasher.update': () => [[MESSAGE]],
  '*.hasher.digestInto': () => [[anySize(new Uint8Array(64))]],
  '*.taggedHash': () => [[anySize('tag'), MESSAGE]],
  '*.lift_x': (s) => [[s.Point.BASE.x]],
  '*.pointToBytes': (s) => [[s.Point.BASE]],
  '*.scalars.add *.scalars.subtract *.scalars.multiply': (s) => [[scalarOf(s), scalarOf(s)]],
  '*.scalars.negate *.scalars.invert': (s) => [[scalarOf(s)]],
  '*.scalars.reduce': () => [[MESSAGE]],
};

/** `true` on Ed25519, whose `fromBytes` alone takes a second argument. */
const zip215Of = (Point) => Boolean(Point.CURVE?.().d) || undefined;
const TAGS = [{ DST: 'tag', allowEmptyDST: false }, { DST: utf8('tag') }];
const POINTS = {
  '*_hasher.hashTo* *_hasher.encodeToCurve': () => TAGS.map((options) => [MESSAGE, options]),
  '*_hasher.mapToCurve': () => [[NUMBER]],
  '*_hasher.deriveToCurve': () => [[seeded('uniform').bytes(64)]],
  'ristretto255.Point': () => [[ed25519.Point.BASE]],
  '*.Point': ({ Point: { BASE } }) => [[BASE.X, BASE.Y, BASE.Z, BASE.T]],
  '*.Point.fromAffine': ({ Point }) => [[Point.BASE.toAffine()]],
  '*.Point.fromBytes': ({ Point }) => [[Point.BASE.toBytes(), zip215Of(Point)]],
  '*.Point.fromHex': ({ Point }) => [[Point.BASE.toHex(), zip215Of(Point)]],
  '*.Point.msmUnsafe': ({ Point }) => [[[Point.BASE], [5n]]],
  '*.point.add *.point.subtract *.point.equals': ({ Point }) => [[Point.BASE]],
  '*.point.multiply *.point.multiplyUnsafe': ({ Point }) => [
    [5n],
    [new Uint8Array(Point.Fn.BYTES).fill(1)],
  ],
  '*.point.mulAddUnsafe': ({ Point }) => [[5n, Point.BASE, 7n]],
  '*.point.toAffine': () => [[1n]],
  '*.point.toBytes *.point.toHex': () => [[true]],
  '*.point.precompute': () => [[4, true]],
  '*.F?.fromBytes': ({ Point }) => [[Point.Fp.toBytes(5n), false]],
  '*.F?.toBytes': () => [[5n]],
  '*.F?.invertBatch': () => [[[NUMBER, NUMBER]]],
  '*.F?.*': () => [[NUMBER, NUMBER, true]],
};

const RESIDUES = [NUMBER, anySize(Uint8Array.of(4), 'bigint')];
const GROUPS = {
  'modp.modpGroup': () => [[{ ...TINY }], [{ p: TINY.p }]],
  'dsa.dsa': () => [[{ ...TINY }, { checkPrime: true }]],
  'modp.pow modp.powBytes': () => [
    [NUMBER, 5n, { bits: 8 }],
    [RESIDUES[1], KEY],
  ],
  'modp.powUnsafe': () => [
    [NUMBER, 5n],
    [RESIDUES[1], Uint8Array.of(5)],
  ],
  'modp.pow2Unsafe': () => RESIDUES.map((a) => [a, 5n, a, Uint8Array.of(5)]),
  'modp.powProductUnsafe': () => [[RESIDUES, [5n, Uint8Array.of(5)]]],
  'modp.multiply modp.multiplyBytes modp.invert': () => RESIDUES.map((a) => [a, a]),
  'modp.getPublicKey': () => [[KEY]],
  'modp.getSharedSecret': () => [[KEY, Uint8Array.of(4)]],
  'modp.isMember': () => [[4n], [KEY]],
  'modp.toBytes': () => [[4n]],
  'modp.fromBytes': () => [[KEY]],
};

const TABLE_OPTIONS = [
  [p256, { base: p256.Point.BASE, method: { name: 'comb', w: 2 }, constantTime: true }],
  [modp2048, { base: NUMBER, method: 'comb', scalarBits: 8, maxBytes: 8192 }],
];

function loadOptions([group, options]) {
  const { digest } = createTable(group, { ...options, base: group.g ? 4n : undefined });
  const callbacks = { onProgress() {}, onWarning() {}, signal: new AbortController().signal };
  return [group, { ...options, store: memoryStore(), storeTimeout: 60_000, digest, ...callbacks }];
}

const TABLES = {
  'tables.plan tables.createTable': () => TABLE_OPTIONS,
  'tables.loadTable': () => TABLE_OPTIONS.map(loadOptions),
  'tables.tableFromBytes'() {
    const table = tableOf(p256);
    const digests = [undefined, table.digest, Buffer.from(table.digest, 'hex')];
    const options = { ...table.pin, base: p256.Point.BASE, constantTime: true };
    return digests.map((digest) => [p256, table.toBytes(), { ...options, digest }]);
  },
  '*.table.*Batch': () => [[[5n, Uint8Array.of(5)]]],
  '*.table.multiplyBytes': () => [[5n], [Uint8Array.of(5), true]],
  '*.table.multiply *.table.pow*': () => [[5n], [Uint8Array.of(5)]],
  'tables.memoryStore index.setKeyCache': () => [[{ maxBytes: 2 ** 22 }]],
  'tables.indexedDbStore': () => [[{ name: anySize('name') }]],
  'node.fileStore': () => [[anySize('folder')]],
  'store.get store.set store.delete': () => [[anySize('key'), KEY]],
  'index.arithmetic': () => [[p256]],
  'load.load': () => [['p256', { baseUrl: passedOn('/wasm') }]],
  'index.harden': () => [[p256, { verify: true }]],
  'index.SplitbaseError': () => [['DISPOSED', 'message'].map(passedOn)],
};

const jwsKey = () => ({ algorithm: 'p256', ...keysOf(p256), metadata: { kid: 'a', use: 'sig' } });
const jwkOf = (format) => ({ ...exportKey(jwsKey(), format), kid: 'a', key_ops: ['verify'] });
const jwtKeys = () => [jwsKey(), jwkOf('jwk-public'), { keys: [jwkOf('jwk-public')] }];
// JSON.stringify writes the members of a header and of claims, and then the length is checked.
const header = () => ({ header: { alg: 'ES256', kid: passedOn('a') } });
const claims = () => ({ sub: passedOn('a'), exp: passedOn(4e9) });
const VERIFIER_OPTIONS = {
  issuer: anySize('a'),
  audience: [anySize('a')],
  typ: anySize('JWT'),
  requiredClaims: [anySize('exp')],
  anyAudience: false,
  allowNoExpiry: false,
  maxAge: 1,
  clockTolerance: 1,
  now: 1,
  maxLength: 1000,
  allowPadding: false,
};

const KEYS_AND_TOKENS = {
  'keys.importKey': () => [
    ...['pkcs8-pem', 'pkcs8-der'].map((format) => [exportKey(jwsKey(), format)]),
    [jwkOf('jwk')],
    [{ keys: [jwkOf('jwk')] }],
  ],
  'keys.exportKey': () => [
    [jwsKey(), 'jwk'],
    [{ algorithm: 'p256', publicKey: jwsKey().publicKey }, 'spki-pem'],
    [{ algorithm: 'dsa', params: { ...DSA }, ...keysOf(dsa(DSA)) }, 'pkcs8-der'],
  ],
  'jws.signJws': () => [TEXT, 'text', claims()].map((payload) => [payload, jwsKey(), header()]),
  'jws.verifyJws': () => [[signJws('text', jwsKey()), jwsKey(), { allowPadding: false }]],
  'jwt.createJwtSigner': () => [[jwsKey(), { ...header(), expiresIn: 600 }]],
  'jwt.signer.sign': () => [[claims()]],
  'jwt.createJwtVerifier': () => jwtKeys().map((keys) => [keys, VERIFIER_OPTIONS]),
  'jwt.verifier.update': () => jwtKeys().map((keys) => [keys]),
  'jwt.verifier.verify'(verifier) {
    verifier.update(jwsKey());
    return [[signJws({ exp: 4e9 }, jwsKey())]];
  },
};

const POINT = secp256k1.getPublicKey(KEY);
const X_ONLY = POINT.slice(1);
const SIGNATURE = secp256k1.sign(DIGEST, KEY, { prehash: false });
const BITCOIN = {
  'isPoint isPointCompressed xOnlyPointFromPoint': [POINT],
  pointCompress: [POINT, true],
  isXOnlyPoint: [X_ONLY],
  'isPrivate xOnlyPointFromScalar privateNegate': [KEY],
  pointFromScalar: [KEY, true],
  pointAdd: [POINT, POINT, true],
  'pointAddScalar pointMultiply': [POINT, KEY, true],
  xOnlyPointAddTweak: [X_ONLY, KEY],
  xOnlyPointAddTweakCheck: [X_ONLY, KEY, X_ONLY, 0],
  'privateAdd privateSub': [KEY, KEY],
  'sign signRecoverable signSchnorr': [DIGEST, KEY, KEY],
  verify: [DIGEST, POINT, SIGNATURE, true],
  verifySchnorr: [DIGEST, X_ONLY, schnorr.sign(DIGEST, KEY)],
  recover: [DIGEST, SIGNATURE, 0, true],
};

const EVENT = { kind: 1, created_at: 1, tags: [[anySize('t')]], content: anySize('text') };
const signedEvent = () => finalizeEvent({ ...EVENT, tags: [['t']], content: 'text' }, KEY);
const ADDRESS = `0x${'11'.repeat(20)}`;
const withEitherKey = (...more) => [KEY, hex(KEY)].map((key) => [key, ...more]);
const forViem = (request) => () => [[passedOn(request)]];

const ADAPTERS = {
  ...Object.fromEntries(
    Object.entries(BITCOIN).map(([names, sample]) => [
      names.replaceAll(/\w+/g, 'bitcoinjs*.$&'),
      () => [sample],
    ]),
  ),
  'nostr.getPublicKey nostr.createSigner': () => withEitherKey(),
  'nostr.nostrWasm.getPublicKey': () => [[KEY]],
  'nostr*.finalizeEvent': () => [[EVENT, KEY]],
  'nostr.signer.signEvent': () => [[EVENT]],
  'nostr*.verifyEvent': () => [[{ ...signedEvent(), ...EVENT }]],
  'nostr.verifyEvents': () => [[[{ ...signedEvent(), ...EVENT }]]],
  'viem.privateKeyToAccount': () => withEitherKey({ nonceManager: undefined }),
  'viem.account.sign': () => [[{ hash: `0x${hex(DIGEST)}` }]],
  'viem.account.signMessage': forViem({ message: 'text' }),
  'viem.account.signTypedData': forViem({ types: { A: [] }, primaryType: 'A', message: {} }),
  'viem.account.signAuthorization': forViem({ address: ADDRESS, chainId: 1, nonce: 1 }),
  'viem.account.signTransaction': forViem({ chainId: 1, maxFeePerGas: 1n }),
  'ethers.createWallet': () => withEitherKey(passedOn(null)),
  'ethers.signingKey.sign': () => [[DIGEST], [`0x${hex(DIGEST)}`]],
  'ethers.signingKey.computeSharedSecret': () => [[POINT], [`0x${hex(POINT)}`]],
};

const WITHOUT_ARGUMENTS = [
  '*.dispose *.table.toBytes *.table.digest *.hash.create *.signature.hasHighS *.scalars.random',
  '*.hasher.digest *.hasher.destroy *.hasher.clone *.hasher._cloneInto index.isSupported',
  '*.point.X *.point.Y *.point.Z *.point.T *.point.toJSON',
  '*.Point.CURVE *.point.x *.point.y *.point.toString *.point.assertValidity *.point.is0',
  '*.point.double *.point.negate *.point.clearCofactor *.point.hasEvenY *.point.isTorsionFree',
  '*.table.pin store.list modp.keygen',
  '*.point.isSmallOrder nostr*.generateSecretKey nostr.signer.getPublicKey ethers.signingKey.*Key',
].join(' ');

// The lab has a walk of its own, in tests/lab/limits.test.js.
const ROWS = Object.entries({
  [`${WITHOUT_ARGUMENTS} lab.*`]: () => [],
  ...ADAPTERS,
  ...KEYS_AND_TOKENS,
  ...TABLES,
  ...GROUPS,
  ...POINTS,
  ...SCHEMES,
}).map(([names, samplesOf]) => {
  const patterns = names.replaceAll('.', '\\.').replaceAll('?', '.').replaceAll('*', '.*');
  return [new RegExp(`^(${patterns.replaceAll(' ', '|')})$`), samplesOf];
});

/** Gives nothing for a call that has no row. */
export function samplesOf({ name, root }) {
  return ROWS.find(([pattern]) => pattern.test(name))?.[1](root);
}
