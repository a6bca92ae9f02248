// An ethers Wallet that signs with splitbase.
import {
  getBytes,
  Signature,
  SigningKey,
  Wallet,
  ZeroHash,
  type BytesLike,
  type Provider,
} from 'ethers';
import { keyToHex } from '../keys/digits.js';
import { concatBytes, thenWipe } from '../runtime/bytes.js';
import { checkBytes, isBytes, wrongType } from '../runtime/check.js';
import { refuseOptions } from '../runtime/options.js';
import { secp256k1 } from '../secp256k1.js';
import { signDigest, toHex } from './shared/ethereum.js';
import { readSecretKey, type SecretKey } from './shared/secret-key.js';

const MAX_HEX_LENGTH = 1024;

/** ethers would decode hex of any length, and would print any other value in its error. */
function readBytes(value: BytesLike, name: string): Uint8Array {
  if (isBytes(value)) return checkBytes(value, name);
  if (typeof value !== 'string') throw wrongType(name, 'a hex string or a Uint8Array', value);
  if (value.length > MAX_HEX_LENGTH)
    throw new RangeError(`${name} must be at most ${MAX_HEX_LENGTH} characters`);
  return getBytes(value, name);
}

/** ethers takes a public key in SEC 1, as bare x and y, or as the secret key that it comes from. */
function readPeerKey(other: BytesLike): Uint8Array {
  const bytes = readBytes(other, 'other');
  if (bytes.length === 32) return secp256k1.getPublicKey(bytes);
  return bytes.length === 64 ? concatBytes(Uint8Array.of(4), bytes) : bytes;
}

class SplitbaseSigningKey extends SigningKey {
  readonly #secretKey: Uint8Array;
  #hex: string | undefined;

  constructor(secretKey: Uint8Array) {
    // The base class gets zero, which is no key: a method not overridden here would throw.
    super(ZeroHash);
    this.#secretKey = secretKey;
  }

  override get privateKey(): string {
    return (this.#hex ??= `0x${keyToHex(this.#secretKey)}`);
  }

  override get publicKey(): string {
    return toHex(secp256k1.getPublicKey(this.#secretKey, false));
  }

  override get compressedPublicKey(): string {
    return toHex(secp256k1.getPublicKey(this.#secretKey));
  }

  override sign(digest: BytesLike): Signature {
    refuseOptions(arguments[1], 'sign');
    const bytes = checkBytes(readBytes(digest, 'digest'), 'digest', 32);
    return Signature.from(signDigest(bytes, this.#secretKey));
  }

  override computeSharedSecret(other: BytesLike): string {
    refuseOptions(arguments[1], 'computeSharedSecret');
    const shared = secp256k1.getSharedSecret(this.#secretKey, readPeerKey(other), false);
    return `0x${thenWipe(shared, keyToHex)}`;
  }
}

/**
 * Stands in for `new Wallet(privateKey, provider)`, and gives the same signatures.
 * @example const signature = await createWallet(secretKey).signMessage('hello');
 */
export function createWallet(privateKey: SecretKey, provider?: Provider | null): Wallet {
  refuseOptions(arguments[2], 'createWallet');
  // ethers would keep options or a URL here, and fail only when it first needs the network.
  if (provider && typeof provider.getNetwork !== 'function')
    throw wrongType('provider', 'an ethers Provider', provider);
  return new Wallet(new SplitbaseSigningKey(readSecretKey(privateKey, 'privateKey')), provider);
}
