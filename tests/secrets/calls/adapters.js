// What stands in for other libraries' signers.
import { secp256k1 as noble } from '@noble/curves/secp256k1.js';
import * as bitcoinjs from 'splitbase/adapters/bitcoinjs.js';
import { createWallet } from 'splitbase/adapters/ethers.js';
import { signJws } from 'splitbase/adapters/jws.js';
import { createJwtSigner } from 'splitbase/adapters/jwt.js';
import * as nostr from 'splitbase/adapters/nostr.js';
import { privateKeyToAccount } from 'splitbase/adapters/viem.js';
import { thrownBy } from '../../support/outcome.js';
import { hex, toBytes } from '../../support/random.js';
import {
  call,
  leastPoint,
  MESSAGE,
  random,
  refusal,
  SECRET_RESULT,
  secretsAbove,
  secretsBelow,
} from './call.js';

const { BASE, Fn } = noble.Point;
// The x of 153 G starts with one zero byte, and that of 44629 G with two.
const KEYS = secretsBelow(Fn.ORDER, [153n, 44629n]);
const INVALID_KEYS = secretsAbove(Fn.ORDER);
const HASH = random.bytes(32);
const PEER = leastPoint(noble).toBytes();
const KEEPS_KEY = { keepsKey: true };

function bitcoinCalls() {
  const use = (member, run, traits) =>
    call(`bitcoinjs.${member}`, KEYS, (key) => run(bitcoinjs[member.split(',')[0]], key), traits);
  const other = toBytes(77n, 32);
  return [
    ...['isPrivate', 'pointFromScalar', 'xOnlyPointFromScalar'].map((member) =>
      use(member, (derive, key) => derive(key)),
    ),
    ...['sign', 'signRecoverable', 'signSchnorr'].map((member) =>
      use(member, (sign, key) => sign(HASH, key)),
    ),
    ...['privateAdd', 'privateSub'].flatMap((member) => [
      use(member, (combine, key) => combine(key, other), SECRET_RESULT),
      use(`${member}, with a secret tweak`, (combine, k) => combine(other, k), SECRET_RESULT),
      refusal(`bitcoinjs.${member}, out of range`, INVALID_KEYS, (key) =>
        bitcoinjs[member](key, key.with(0, 1)),
      ),
    ]),
    use('privateNegate', (negate, key) => negate(key), SECRET_RESULT),
    use('pointMultiply', (multiply, k) => multiply(BASE.toBytes(), k), SECRET_RESULT),
    use('pointMultiply, of a peer', (multiply, k) => multiply(PEER, k, false), SECRET_RESULT),
    use('pointAddScalar', (add, tweak) => add(PEER, tweak)),
    use('xOnlyPointAddTweak', (add, tweak) => add(PEER.subarray(1), tweak)),
  ];
}

function nostrCalls() {
  const template = () => ({ kind: 1, created_at: 1, tags: [], content: 'text' });
  async function withSigner(key, use) {
    const signer = nostr.createSigner(key);
    const result = await use(signer);
    signer.dispose();
    return result;
  }
  return [
    ...Object.entries({ nostr, 'nostr.nostrWasm': nostr.nostrWasm }).flatMap(([name, api]) => [
      call(
        `${name}.generateSecretKey`,
        KEYS.slice(-2),
        () => api.generateSecretKey(),
        SECRET_RESULT,
      ),
      call(`${name}.getPublicKey`, KEYS, api.getPublicKey),
      call(`${name}.finalizeEvent`, KEYS, (key) => api.finalizeEvent(template(), key)),
    ]),
    call('nostr.getPublicKey, from hex', KEYS, (key) => nostr.getPublicKey(hex(key))),
    refusal('nostr.getPublicKey, out of range', INVALID_KEYS, nostr.getPublicKey),
    refusal('nostr.getPublicKey, too short', KEYS, (key) => nostr.getPublicKey(key.subarray(1))),
    call(
      'nostr.finalizeEvent, with no kind',
      KEYS,
      (key) => void thrownBy(() => nostr.finalizeEvent({}, key)),
    ),
    call('nostr.createSigner', KEYS, (key) => withSigner(key, (s) => s.getPublicKey())),
    call('nostr.signer.signEvent', KEYS, (key) => withSigner(key, (s) => s.signEvent(template()))),
  ];
}

function viemCalls() {
  const requests = {
    sign: { hash: `0x${hex(HASH)}` },
    signMessage: { message: 'text' },
    signTypedData: { types: { A: [] }, primaryType: 'A', message: {} },
    signAuthorization: { address: `0x${'11'.repeat(20)}`, chainId: 1, nonce: 1 },
    signTransaction: { chainId: 1, maxFeePerGas: 1n },
  };
  return [
    call('viem.privateKeyToAccount', KEYS, (key) => privateKeyToAccount(key).address, KEEPS_KEY),
    ...Object.entries(requests).map(([member, request]) =>
      call(
        `viem.account.${member}`,
        KEYS,
        (k) => privateKeyToAccount(k)[member](request),
        // viem wants these signatures with v as a bigint.
        { ...KEEPS_KEY, publicWork: /Authorization|Transaction/.test(member) },
      ),
    ),
  ];
}

// A wallet reaches its key only through its signingKey.
function ethersCalls() {
  const use = (member, run, traits) =>
    call(`ethers.signingKey.${member}`, KEYS, (key) => run(createWallet(key).signingKey), {
      ...KEEPS_KEY,
      ...traits,
    });
  return [
    call('ethers.createWallet', KEYS, (key) => createWallet(key).address, KEEPS_KEY),
    use('privateKey', (key) => key.privateKey),
    use('publicKey', (key) => key.publicKey),
    use('compressedPublicKey', (key) => key.compressedPublicKey),
    use('sign', (key) => key.sign(HASH).serialized),
    use('computeSharedSecret', (key) => key.computeSharedSecret(PEER), SECRET_RESULT),
  ];
}

const jwsCalls = () =>
  ['secp256k1', 'ed25519'].flatMap((algorithm) => [
    call(`jws.signJws, ${algorithm}`, KEYS, (secretKey) =>
      signJws(MESSAGE, { algorithm, secretKey }),
    ),
    ...['jwt.createJwtSigner', 'jwt.signer.sign'].map((name) =>
      call(`${name}, ${algorithm}`, KEYS, (secretKey) => {
        const signer = createJwtSigner({ algorithm, secretKey });
        const token = name.endsWith('.sign') ? signer.sign({ sub: 'a' }) : '';
        signer.dispose();
        return token;
      }),
    ),
  ]);

export const ADAPTER_CALLS = [bitcoinCalls, nostrCalls, viemCalls, ethersCalls, jwsCalls].flatMap(
  (list) => list(),
);
