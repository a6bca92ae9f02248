// A viem account that signs with splitbase. viem still does the hashing and the serializing.
import type { Hex, Signature, TransactionSerializable } from 'viem';
import {
  publicKeyToAddress,
  toAccount,
  type PrivateKeyAccount,
  type PrivateKeyToAccountOptions,
} from 'viem/accounts';
import {
  hashAuthorization,
  hashMessage,
  hashTypedData,
  hexToBytes,
  keccak256,
  serializeTransaction,
} from 'viem/utils';
import { keyFromHex } from '../keys/digits.js';
import { wrongType } from '../runtime/check.js';
import { checkOptions, refuseOptions } from '../runtime/options.js';
import { secp256k1 } from '../secp256k1.js';
import { signDigest, toHex } from './shared/ethereum.js';
import { readSecretKey, type SecretKey } from './shared/secret-key.js';

function readHash(hash: unknown): Uint8Array {
  if (typeof hash !== 'string') throw wrongType('hash', 'a hex string', hash);
  const bytes = keyFromHex(hash);
  // ECDSA would drop the end of a longer one without a word.
  if (bytes?.length !== 32) throw new RangeError('hash must be 32 bytes of hex');
  return bytes;
}

/** What the signature covers: neither an earlier signature, nor the blobs of EIP-4844. */
function signedPart(transaction: TransactionSerializable): TransactionSerializable {
  const { type, blobs, sidecars } = transaction;
  const hasBlobs = type === 'eip4844' || blobs !== undefined || sidecars !== undefined;
  const unsigned = { ...transaction, r: undefined, s: undefined, v: undefined, yParity: undefined };
  return (hasBlobs ? { ...unsigned, sidecars: false } : unsigned) as TransactionSerializable;
}

/**
 * Stands in for the function of this name in viem/accounts, and gives the same signatures.
 * @example
 * const account = privateKeyToAccount(secretKey);
 * const signature = await account.signMessage({ message: 'hello' });
 */
export function privateKeyToAccount(
  privateKey: SecretKey,
  options?: PrivateKeyToAccountOptions,
): PrivateKeyAccount {
  const { nonceManager } = checkOptions(options, ['nonceManager']);
  const secretKey = readSecretKey(privateKey, 'privateKey');
  const publicKey = toHex(secp256k1.getPublicKey(secretKey, false));

  function sign(hash: Hex): Signature {
    const { r, s, yParity } = signDigest(readHash(hash), secretKey);
    return { r, s, v: BigInt(27 + yParity), yParity };
  }

  // viem's serializeSignature would pass r and s through bigint again.
  function signToHex(hash: Hex): Hex {
    const { r, s, yParity } = signDigest(readHash(hash), secretKey);
    return `${r}${s.slice(2)}${(27 + yParity).toString(16)}`;
  }

  const account = toAccount({
    address: publicKeyToAddress(publicKey),
    nonceManager,
    async sign({ hash }) {
      refuseOptions(arguments[1], 'sign');
      return signToHex(hash);
    },
    async signMessage({ message }) {
      refuseOptions(arguments[1], 'signMessage');
      return signToHex(hashMessage(message));
    },
    async signTypedData(typedData) {
      refuseOptions(arguments[1], 'signTypedData');
      return signToHex(hashTypedData(typedData));
    },
    async signAuthorization(request) {
      refuseOptions(arguments[1], 'signAuthorization');
      const { chainId, nonce } = request;
      const authorization = { address: request.contractAddress ?? request.address, chainId, nonce };
      const hash = hashAuthorization(authorization);
      // viem's account honours `to`, though its type leaves that out.
      const { to } = request as { to?: 'object' | 'hex' | 'bytes' };
      if (to === 'hex') return signToHex(hash) as never;
      if (to === 'bytes') return hexToBytes(signToHex(hash)) as never;
      return { ...authorization, ...sign(hash) };
    },
    async signTransaction(transaction, signOptions) {
      const { serializer = serializeTransaction } = checkOptions(signOptions, ['serializer']);
      const signature = sign(keccak256(await serializer(signedPart(transaction))));
      return serializer(transaction, signature);
    },
  });
  return { ...account, publicKey, source: 'privateKey' } as PrivateKeyAccount;
}
