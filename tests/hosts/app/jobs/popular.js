// Whole jobs in the four most used libraries. Each takes a counter, from which it varies its input.
// The benchmark times them, and bundlers take this file, so it uses nothing from Node.
import { HDKey } from '@scure/bip32';
import { verifyMessage, Wallet } from 'ethers';
import { getConversationKey } from 'nostr-tools/nip44';
import { finalizeEvent, getPublicKey, verifyEvent } from 'nostr-tools/pure';
import { bytesToHex, recoverMessageAddress, sha256, stringToBytes } from 'viem';
import { privateKeyToAccount } from 'viem/accounts';

// Far more than splitbase's cache of keys holds, so that it does not decide a timing.
const PEOPLE = 512;

export const secret = (label) => sha256(stringToBytes(String(label)), 'bytes');

/** Makes each person on first use, and keeps them. */
function people(make) {
  const known = [];
  return (i) => (known[i % PEOPLE] ??= make(secret(i % PEOPLE)));
}

const nostrUser = people((key) => ({ key, publicKey: getPublicKey(key) }));
const master = people((key) => HDKey.fromMasterSeed(key));
const watchOnly = people((key) => HDKey.fromMasterSeed(key).wipePrivateData());
const account = people((key) => privateKeyToAccount(bytesToHex(key)));
const wallet = people((key) => new Wallet(bytesToHex(key)));

/** Sets everyone up, so that a timing leaves that out. */
export function prepare() {
  for (let i = 0; i < PEOPLE; i++) {
    for (const person of [nostrUser, master, watchOnly, account, wallet]) person(i);
  }
}

export const jobs = {
  'nostr-tools'(i) {
    const { key } = nostrUser(i);
    const template = { kind: 1, created_at: 1_700_000_000 + i, tags: [], content: `note ${i}` };
    // Through JSON as on a relay, or verifyEvent would trust the mark that signing leaves.
    const event = JSON.parse(JSON.stringify(finalizeEvent(template, key)));
    const shared = getConversationKey(key, nostrUser(i + 1).publicKey);
    return [event.id, verifyEvent(event), bytesToHex(shared)];
  },
  '@scure/bip32': (i) => bytesToHex(master(i).derive(`m/44'/60'/0'/0/${i}`).publicKey),
  '@scure/bip32, from a public key': (i) => bytesToHex(watchOnly(i).derive(`m/0/${i}`).publicKey),
  async viem(i) {
    const message = `message ${i}`;
    const signature = await account(i).signMessage({ message });
    return [signature, await recoverMessageAddress({ message, signature })];
  },
  ethers(i) {
    const signature = wallet(i).signMessageSync(`message ${i}`);
    return [signature, verifyMessage(`message ${i}`, signature)];
  },
};
