// Every key in a file must be the same key, such as its secret half and then its public half. One
// copy is checked and the rest are compared with it, since checking a DSA key takes large powers.
import { byteLength } from '../runtime/bytes.js';
import { hasCode, SplitbaseError } from '../runtime/errors.js';
import { CURVES } from './curves.js';
import { severalKeys } from './errors.js';
import { handOver } from './imported.js';
import { checkedKey, hasPublicKey, type CheckedKey, type Key } from './key.js';
import type { KeyMetadata } from './metadata.js';
import { toWidth, type CopyReader, type KeyParts } from './parts.js';
import { withTemporaries, type Temporary } from './temporaries.js';

export const MAX_COPIES = 64;

const CHAIN_REMEDY =
  'in a chain of certificates that is usually the first, whose key ' +
  '`openssl x509 -in cert.pem -pubkey -noout` prints';

/** A key that we cannot read, such as RSA, still counts as a key. Its error stands for it. */
type Copy = KeyParts | SplitbaseError;

const isRead = (copy: Copy): copy is KeyParts => 'algorithm' in copy;

function readCopy(read: CopyReader, temporary: Temporary): Copy {
  try {
    const parts = read(temporary);
    const { algorithm, params, secretKey } = parts;
    if (!secretKey || !parts.isSecretNumber) return parts;
    const width =
      algorithm === 'dsa' ? byteLength(params!.q) : CURVES[algorithm].scheme.lengths.secretKey;
    return { ...parts, secretKey: temporary(toWidth(secretKey, width)) };
  } catch (error) {
    if (hasCode(error, 'KEY_UNSUPPORTED')) return error as SplitbaseError;
    throw error;
  }
}

/** Reads every byte, wherever the first difference is. */
function isSameSecret(a: Uint8Array, b: Uint8Array | undefined): boolean {
  return a.length === b?.length && !a.reduce((bits, byte, i) => bits | (byte ^ b[i]!), 0);
}

function isCopyOf(checked: CheckedKey, copy: Copy): boolean {
  const { key } = checked;
  return (
    isRead(copy) &&
    copy.algorithm === key.algorithm &&
    (['p', 'q', 'g'] as const).every((name) => copy.params?.[name] === key.params?.[name]) &&
    (!copy.secretKey || isSameSecret(copy.secretKey, key.secretKey)) &&
    copy.publicKeys.every((bytes) => hasPublicKey(checked, bytes))
  );
}

/** A restriction on any copy binds the key. A public half's key_ops says nothing of the secret half. */
function joinMetadata(chosen: KeyParts, other: KeyParts): KeyMetadata | undefined {
  if (!other.metadata) return chosen.metadata;
  const added = { ...other.metadata };
  if (chosen.secretKey && !other.secretKey) delete added.key_ops;
  const joined = { ...added, ...chosen.metadata };
  for (const name of ['alg', 'use', 'key_ops'] as const) {
    if (name in added && `${added[name]}` !== `${joined[name]}`)
      throw severalKeys(`these entries have the same numbers, but differ in their ${name}`);
  }
  return joined;
}

function chooseKey(keys: Copy[], certificates: Copy[]): Key {
  const candidates = keys.length ? keys : certificates;
  const readable = candidates.filter(isRead);
  const chosen = readable.find(({ secretKey }) => secretKey) ?? readable[0];
  if (!chosen) throw candidates[0];
  const checked = checkedKey(chosen);
  const isSame = (copy: Copy): boolean => copy === chosen || isCopyOf(checked, copy);
  if (!keys.every(isSame)) throw severalKeys();
  // A server's secret key comes with its own certificate and those of its issuers.
  if (!certificates.every(isSame) && !(chosen.secretKey && certificates.some(isSame)))
    throw severalKeys(keys.length ? 'the key and the certificates do not match' : CHAIN_REMEDY);
  for (const other of readable) chosen.metadata = joinMetadata(chosen, other);
  if (chosen.metadata) checked.key.metadata = chosen.metadata;
  return handOver(checked);
}

export function onlyKey(
  keys: readonly CopyReader[],
  certificates: readonly CopyReader[] = [],
): Key {
  if (keys.length + certificates.length > MAX_COPIES) throw severalKeys();
  return withTemporaries((temporary) => {
    const read = (reader: CopyReader): Copy => readCopy(reader, temporary);
    try {
      return chooseKey(keys.map(read), certificates.map(read));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw new SplitbaseError('KEY_INVALID', `This is not a valid key: ${error.message}.`);
    }
  });
}
