import { inspect } from 'node:util';
import {
  AbstractProvider,
  encryptKeystoreJsonSync,
  SigningKey,
  Transaction,
  verifyMessage,
  verifyTypedData,
  Wallet,
} from 'ethers';
import { describe, expect, test } from 'vitest';
import { createWallet } from 'splitbase/adapters/ethers.js';
import { hex, seeded } from '../support/random.js';
import { expectKeyHandling, RECIPIENT, SECRET_KEYS, TYPED_DATA } from './keys.js';

const { domain, types, message } = TYPED_DATA;
const transfer = { to: RECIPIENT, value: 5n, gasLimit: 21000n, nonce: 3 };
const fees = { chainId: 1, maxFeePerGas: 20n, maxPriorityFeePerGas: 2n };
const stockWallet = (key) => new Wallet(hex(key));

async function expectSame(call) {
  for (const key of SECRET_KEYS) {
    expect(await call(createWallet(hex(key)))).toStrictEqual(await call(stockWallet(key)));
  }
}

describe("the same as ethers' own wallet", () => {
  test('its fields', () =>
    expectSame(({ address, privateKey, signingKey }) => [
      address,
      privateKey,
      signingKey.publicKey,
      signingKey.compressedPublicKey,
    ]));

  test.each([
    { type: 0, gasPrice: 9n },
    { type: 0, gasPrice: 9n, chainId: 137 },
    { type: 1, gasPrice: 9n, chainId: 1, accessList: [[RECIPIENT, []]] },
    { type: 2, ...fees, data: '0xc0ffee' },
    { type: 3, ...fees, maxFeePerBlobGas: 3n, blobVersionedHashes: [`0x01${'ab'.repeat(31)}`] },
  ])('a transaction of type $type', (fields) =>
    expectSame((wallet) => wallet.signTransaction({ ...transfer, ...fields })),
  );

  test('an authorization, in a transaction of type 4', () =>
    expectSame((wallet) => {
      const authorizationList = [
        wallet.authorizeSync({ address: RECIPIENT, chainId: 1, nonce: 4 }),
      ];
      return wallet.signTransaction({ ...transfer, ...fees, type: 4, authorizationList });
    }));

  test.each(['', 'héllo', Uint8Array.of(0, 255)])('the message %j', (text) =>
    expectSame((wallet) => wallet.signMessage(text)),
  );

  test('typed data', () => expectSame((wallet) => wallet.signTypedData(domain, types, message)));

  test('digests', async () => {
    const random = seeded('digests');
    for (const digest of [
      new Uint8Array(32),
      `0x${'ff'.repeat(32)}`,
      random.bytes(32),
      random.bytes(32),
    ]) {
      await expectSame(({ signingKey }) => signingKey.sign(digest).toJSON());
    }
  });

  test("a shared secret, from each form of the other's key", async () => {
    const { publicKey, compressedPublicKey, privateKey } = new SigningKey(SECRET_KEYS[5]);
    for (const other of [publicKey, compressedPublicKey, `0x${publicKey.slice(4)}`, privateKey]) {
      await expectSame(({ signingKey }) => signingKey.computeSharedSecret(other));
    }
  });
});

test('ethers accepts what was signed, and nothing altered', async () => {
  const wallet = createWallet(SECRET_KEYS[3]);
  const signature = await wallet.signMessage('pay 1');
  expect(verifyMessage('pay 1', signature)).toBe(wallet.address);
  expect(verifyMessage('pay 2', signature)).not.toBe(wallet.address);
  const typed = await wallet.signTypedData(domain, types, message);
  expect(verifyTypedData(domain, types, message, typed)).toBe(wallet.address);
  expect(verifyTypedData(domain, types, { ...message, price: 1n }, typed)).not.toBe(wallet.address);
  const transaction = Transaction.from(await wallet.signTransaction({ ...transfer, ...fees }));
  expect(transaction.from).toBe(wallet.address);
  transaction.value = 6n;
  expect(transaction.from).not.toBe(wallet.address);
});

test('it is a Wallet that connects and encrypts, and does not print its key', () => {
  const provider = new AbstractProvider();
  const wallet = createWallet(SECRET_KEYS[3], provider);
  expect(wallet).toBeInstanceOf(Wallet);
  expect(wallet.provider).toBe(provider);
  expect(wallet.connect(null).signingKey).toBe(wallet.signingKey);
  const keystore = encryptKeystoreJsonSync(wallet, 'secret', { scrypt: { N: 2 } });
  expect(Wallet.fromEncryptedJsonSync(keystore, 'secret').privateKey).toBe(
    `0x${hex(SECRET_KEYS[3])}`,
  );
  expect(inspect(wallet.signingKey, { depth: null })).toMatch(/^\w+ {}$/);
});

test("every member of ethers' SigningKey is overridden", () => {
  const members = (prototype) => Object.getOwnPropertyNames(prototype).sort();
  const { signingKey } = createWallet(SECRET_KEYS[1]);
  expect(members(Object.getPrototypeOf(signingKey))).toEqual(members(SigningKey.prototype));
});

test('a short digest and a point off the curve are refused', () => {
  const { signingKey } = createWallet(SECRET_KEYS[1]);
  expect(() => signingKey.sign('0x12')).toThrow('digest must be 32 bytes');
  expect(() => signingKey.computeSharedSecret(`0x04${'01'.repeat(64)}`)).toThrow(
    'a point on secp256k1',
  );
});

test.each([null, 5, 'z'.repeat(2000)])('a value that is not bytes is named: case %#', (value) => {
  const { signingKey } = createWallet(SECRET_KEYS[1]);
  expect(() => signingKey.sign(value)).toThrow(/^digest must be/);
  expect(() => signingKey.computeSharedSecret(value)).toThrow(/^other must be/);
});

test('keys', () =>
  expectKeyHandling(
    (key) => createWallet(key).address,
    'privateKey',
    (key) => stockWallet(key).address,
  ));
