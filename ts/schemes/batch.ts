// The items of `verifyBatch` and `recoverPublicKeys`.
import type { Signed, SignedBy } from '../backend/messages.js';
import { equalBytesUnsafe } from '../runtime/bytes.js';
import { checkEach, checkObject } from '../runtime/check.js';
import { hashOfKey } from '../tables/key-cache.js';

type PartCheck = (value: unknown, name: string) => Uint8Array;

/** Reads each item's parts once, and checks them all before any work starts. */
export function checkItems(
  items: unknown,
  checkSignature: PartCheck,
  checkMessage: PartCheck,
): Signed[];
export function checkItems(
  items: unknown,
  checkSignature: PartCheck,
  checkMessage: PartCheck,
  checkKey: PartCheck,
): SignedBy[];
export function checkItems(
  items: unknown,
  checkSignature: PartCheck,
  checkMessage: PartCheck,
  checkKey?: PartCheck,
): Signed[] {
  const read = checkEach(items, 'items', (item, name) => {
    const { signature, message, publicKey } = checkObject(item, name) as Partial<SignedBy>;
    return { signature, message, publicKey };
  });
  return read.map(({ signature, message, publicKey }, i) => ({
    signature: checkSignature(signature, `items[${i}].signature`),
    message: checkMessage(message, `items[${i}].message`),
    publicKey: checkKey?.(publicKey, `items[${i}].publicKey`),
  }));
}

/**
 * The items' places, in groups that share a key. A key whose hash is another's stands alone each
 * time, so that no choice of keys makes this slow.
 */
export function placesByKey(items: readonly SignedBy[]): number[][] {
  const groups: number[][] = [];
  const byHash = new Map<number, number[]>();
  items.forEach(({ publicKey }, place) => {
    const hash = hashOfKey(publicKey);
    const group = byHash.get(hash);
    if (group && equalBytesUnsafe(items[group[0]!]!.publicKey, publicKey))
      return void group.push(place);
    groups.push([place]);
    if (!group) byHash.set(hash, groups.at(-1)!);
  });
  return groups;
}
