// No call of the key files or the adapters ignores an option.
import * as tiny from 'tiny-secp256k1';
import { expect, test } from 'vitest';
import { ecc } from 'splitbase/adapters/bitcoinjs.js';
import { createWallet } from 'splitbase/adapters/ethers.js';
import { signJws, verifyJws } from 'splitbase/adapters/jws.js';
import { createJwtSigner, createJwtVerifier } from 'splitbase/adapters/jwt.js';
import * as nostr from 'splitbase/adapters/nostr.js';
import { privateKeyToAccount } from 'splitbase/adapters/viem.js';
import { exportKey, importKey } from 'splitbase/keys.js';
import { curveKey } from '../keys/fixtures.js';
import { hex } from '../support/random.js';
import { RECIPIENT, TYPED_DATA } from './keys.js';

const { key, files } = curveKey('secp256k1');
const { secretKey: secret, publicKey: point } = key;
const [x, digest] = [point.slice(1), new Uint8Array(32).fill(1)];
const token = signJws({ exp: 4e9 }, key);
const template = () => ({ kind: 1, created_at: 1, tags: [], content: '' });
const event = nostr.finalizeEvent(template(), secret);
const [account, { signingKey }] = [privateKeyToAccount(secret), createWallet(secret)];
const [signer, verifier] = [createJwtSigner(key), createJwtVerifier(key)];
const { signature, recoveryId } = tiny.signRecoverable(digest, secret);

const ECC_ARGUMENTS = {
  'isPoint isPointCompressed xOnlyPointFromPoint': [point],
  isXOnlyPoint: [x],
  'isPrivate xOnlyPointFromScalar privateNegate': [secret],
  pointCompress: [point, true],
  pointFromScalar: [secret, true],
  pointAdd: [point, point, true],
  'pointAddScalar pointMultiply': [point, secret, true],
  xOnlyPointAddTweak: [x, secret],
  xOnlyPointAddTweakCheck: [x, secret, x, 0],
  'privateAdd privateSub': [secret, secret],
  'sign signRecoverable signSchnorr': [digest, secret, digest],
  verify: [digest, point, signature, true],
  verifySchnorr: [digest, x, tiny.signSchnorr(digest, secret)],
  recover: [digest, signature, recoveryId, true],
};
const ECC_CALLS = Object.entries(ECC_ARGUMENTS).flatMap(([names, values]) =>
  names.split(' ').map((name) => [`ecc.${name}`, ecc[name], values]),
);

const CALLS = [
  ['importKey', importKey, [files['pkcs8-pem']]],
  ['exportKey', exportKey, [key, 'pkcs8-pem']],
  ['signJws', signJws, ['', key]],
  ['verifyJws', verifyJws, [token, key]],
  ['createJwtSigner', createJwtSigner, [key]],
  ['createJwtVerifier', createJwtVerifier, [key]],
  ['signer.sign', signer.sign, [{}]],
  ['verifier.verify', verifier.verify, [token]],
  ['verifier.update', verifier.update, [key]],
  ['createWallet', createWallet, [secret, null]],
  ['signingKey.sign', signingKey.sign.bind(signingKey), [digest]],
  ['computeSharedSecret', signingKey.computeSharedSecret.bind(signingKey), [point]],
  ['privateKeyToAccount', privateKeyToAccount, [secret]],
  ['account.sign', account.sign, [{ hash: `0x${hex(digest)}` }]],
  ['account.signMessage', account.signMessage, [{ message: '' }]],
  ['account.signTypedData', account.signTypedData, [TYPED_DATA]],
  ['account.signTransaction', account.signTransaction, [{ chainId: 1, maxFeePerGas: 1n }]],
  [
    'account.signAuthorization',
    account.signAuthorization,
    [{ address: RECIPIENT, chainId: 1, nonce: 1 }],
  ],
  ...[nostr, nostr.nostrWasm].flatMap((calls) => [
    ['generateSecretKey', calls.generateSecretKey, []],
    ['getPublicKey', calls.getPublicKey, [secret]],
    ['finalizeEvent', calls.finalizeEvent, [template(), secret]],
    ['verifyEvent', calls.verifyEvent, [event]],
  ]),
  ['verifyEvents', nostr.verifyEvents, [[event]]],
  ['createSigner', nostr.createSigner, [secret]],
  ['signEvent', nostr.createSigner(secret).signEvent, [template()]],
  ...ECC_CALLS,
];

test.each(CALLS)('%s', async (_, call, values) => {
  await call(...values);
  await call(...values, {});
  for (const options of [{ passphrase: 'a' }, new Map(), Promise.resolve({}), digest])
    await expect(async () => call(...values, options)).rejects.toThrow(/options/);
});

test('that is every function of ecc', () => {
  expect(ECC_CALLS.map(([name]) => name.slice(4)).sort()).toEqual(Object.keys(ecc).sort());
});

test.each(ECC_CALLS.filter(([, , values]) => values.at(-1) === true))(
  '%s takes no options in place of its flag',
  (_, call, values) => {
    expect(() => call(...values.with(-1, { compressed: false }))).toThrow('true or false');
  },
);

test("other libraries' ways to ask for a check, a cipher or a provider", () => {
  expect(() => importKey(files['spki-pem'], 'ES384')).toThrow('check key.algorithm');
  expect(() => exportKey(key, 'pkcs8-pem', { cipher: 'aes-256-cbc' })).toThrow('cannot encrypt');
  expect(() => verifyJws(token, key, { audience: 'api' })).toThrow(
    'no audience, only allowPadding',
  );
  expect(() => signJws({}, key, { expiresIn: 60 })).toThrow('no expiresIn, only header');
  expect(() => signJws({}, key, { header: new Map([['kid', 'a']]) })).toThrow('header must be');
  for (const provider of ['http://localhost', { provider: null }])
    expect(() => createWallet(secret, provider)).toThrow('an ethers Provider');
});

test("nostr-tools' relay may pass its URL", () => {
  expect(nostr.verifyEvent(event, 'wss://relay.example')).toBe(true);
});
