// Nostr events (NIP-01), in each of the three shapes that nostr-tools takes a signer in.
import {
  validateEvent,
  verifiedSymbol,
  type EventTemplate,
  type NostrEvent,
  type UnsignedEvent,
  type VerifiedEvent,
} from 'nostr-tools/core';
import { bytesToHexUnsafe, hexToBytes, thenWipe, type Bytes } from '../runtime/bytes.js';
import { checkEach, checkObject } from '../runtime/check.js';
import { SplitbaseError } from '../runtime/errors.js';
import type { Resource } from '../runtime/lifetime.js';
import { refuseOptions } from '../runtime/options.js';
import { schnorr, secp256k1, type BatchItem, type Signer } from '../secp256k1.js';
import { readSecretKey, type SecretKey } from './shared/secret-key.js';

/** The Signer of nostr-tools/signer. */
export interface NostrSigner extends Pick<Resource, 'dispose'> {
  /**
   * The public key, as hex.
   * @example const pubkey = await nostr.createSigner(secretKey).getPublicKey();
   */
  getPublicKey(): Promise<string>;
  /**
   * What `finalizeEvent` gives with this key.
   * @example
   * const signer = nostr.createSigner(secretKey);
   * const event = await signer.signEvent({ kind: 1, created_at: 0, tags: [], content: 'hi' });
   */
  signEvent(template: EventTemplate): Promise<VerifiedEvent>;
}

/** What `setNostrWasm` of nostr-tools/wasm takes. */
export interface NostrWasm {
  /**
   * A random secret key.
   * @example const secretKey = nostrWasm.generateSecretKey();
   */
  generateSecretKey(): Bytes;
  /**
   * The public key, as bytes.
   * @example nostrWasm.getPublicKey(secretKey).length; // 32
   */
  getPublicKey(secretKey: Uint8Array): Bytes;
  /**
   * Fills in the template's pubkey, id and sig.
   * @example
   * nostrWasm.finalizeEvent({ kind: 1, created_at: 0, tags: [], content: 'hi' }, secretKey);
   */
  finalizeEvent(template: EventTemplate, secretKey: Uint8Array): void;
  /**
   * Throws for a bad event: nostr-tools ignores what it returns.
   * @example nostrWasm.verifyEvent(event);
   */
  verifyEvent(event: NostrEvent): void;
}

const MAX_EVENT_BYTES = 32 * 2 ** 20;

/** Nothing for an event that is over the limit. */
function eventId({ pubkey, created_at, kind, tags, content }: UnsignedEvent): Bytes | undefined {
  const fields = [0, pubkey, created_at, kind, tags, content];
  const serialized = new TextEncoder().encode(JSON.stringify(fields));
  return serialized.length > MAX_EVENT_BYTES ? undefined : secp256k1.hash(serialized);
}

function openSigner(secretKey: SecretKey): Signer<Uint8Array> {
  return thenWipe(readSecretKey(secretKey, 'secretKey'), schnorr.createSigner);
}

function signTemplate(template: EventTemplate, signer: Signer<Uint8Array>): VerifiedEvent {
  const { kind, created_at, tags, content } = checkObject(template, 'template');
  const unsigned = { kind, created_at, tags, content, pubkey: bytesToHexUnsafe(signer.publicKey) };
  if (!validateEvent(unsigned)) {
    throw new TypeError(
      'template must have a number as kind and created_at, a string as content, and arrays of strings as tags',
    );
  }
  const id = eventId(unsigned);
  if (!id) throw new RangeError('template, as JSON, must be at most 32 MiB');
  return Object.assign(template, {
    pubkey: unsigned.pubkey,
    id: bytesToHexUnsafe(id),
    sig: bytesToHexUnsafe(signer.sign(id)),
    [verifiedSymbol]: true as const,
  });
}

/**
 * A random secret key.
 * @example const secretKey = nostr.generateSecretKey();
 */
export function generateSecretKey(): Bytes {
  refuseOptions(arguments[0], 'generateSecretKey');
  return schnorr.utils.randomSecretKey();
}

/**
 * The public key, as hex.
 * @example nostr.getPublicKey(secretKey).length; // 64
 */
export function getPublicKey(secretKey: SecretKey): string {
  refuseOptions(arguments[1], 'getPublicKey');
  return bytesToHexUnsafe(thenWipe(readSecretKey(secretKey, 'secretKey'), schnorr.getPublicKey));
}

/**
 * Fills in the template's pubkey, id and sig, and returns it.
 * @example
 * const template = { kind: 1, created_at: 0, tags: [], content: 'hi' };
 * const event = nostr.finalizeEvent(template, secretKey);
 */
export function finalizeEvent(template: EventTemplate, secretKey: SecretKey): VerifiedEvent {
  refuseOptions(arguments[2], 'finalizeEvent');
  const signer = openSigner(secretKey);
  try {
    return signTemplate(template, signer);
  } finally {
    signer.dispose();
  }
}

/** What a well-formed event's signature must satisfy, or nothing if its id or sig is wrong. */
function itemOf(event: NostrEvent): BatchItem | undefined {
  const { id, sig, pubkey } = event;
  const message = eventId(event);
  if (
    !message ||
    id !== bytesToHexUnsafe(message) ||
    typeof sig !== 'string' ||
    !/^[\da-f]{128}$/i.test(sig)
  )
    return undefined;
  return { signature: hexToBytes(sig), message, publicKey: hexToBytes(pubkey) };
}

function marked(event: NostrEvent, isValid: boolean): boolean {
  // Unlike an assignment, this does not throw for a frozen event.
  Reflect.set(event, verifiedSymbol, isValid);
  return isValid;
}

/**
 * Checks the id and the signature each time, so an event altered since its last check fails.
 * @example nostr.verifyEvent(event); // true
 */
export function verifyEvent(event: NostrEvent): event is VerifiedEvent {
  // nostr-tools calls this with the relay's URL as a second argument, which is not an option.
  if (typeof arguments[1] !== 'string') refuseOptions(arguments[1], 'verifyEvent');
  if (!validateEvent(event)) return false;
  const item = itemOf(event);
  return marked(
    event,
    item !== undefined && schnorr.verify(item.signature, item.message, item.publicKey),
  );
}

/**
 * For each event, what `verifyEvent` gives, sooner.
 *
 * @example
 * const event = nostr.finalizeEvent({ kind: 1, created_at: 0, tags: [], content: '' }, secretKey);
 * nostr.verifyEvents([event, { ...event, content: 'altered' }]); // [true, false]
 */
export function verifyEvents(events: readonly NostrEvent[]): boolean[] {
  refuseOptions(arguments[1], 'verifyEvents');
  const wellFormed = checkEach(events, 'events', (event) =>
    validateEvent(event) ? (event as NostrEvent) : undefined,
  );
  const items = wellFormed.map((event) => event && itemOf(event));
  const verdicts = schnorr.verifyBatch(items.filter((item) => item !== undefined)).values();
  return wellFormed.map(
    (event, i) =>
      event !== undefined && marked(event, items[i] !== undefined && verdicts.next().value!),
  );
}

/**
 * Derives the public key once, where `finalizeEvent` does so for each event.
 * @example
 * const signer = nostr.createSigner(secretKey);
 * const event = await signer.signEvent({ kind: 1, created_at: 0, tags: [], content: 'hi' });
 */
export function createSigner(secretKey: SecretKey): NostrSigner {
  refuseOptions(arguments[1], 'createSigner');
  const signer = openSigner(secretKey);
  return {
    async getPublicKey() {
      refuseOptions(arguments[0], 'getPublicKey');
      return bytesToHexUnsafe(signer.publicKey);
    },
    async signEvent(template) {
      refuseOptions(arguments[1], 'signEvent');
      return signTemplate(template, signer);
    },
    dispose: () => signer.dispose(),
  };
}

/**
 * Makes the functions of nostr-tools/wasm use splitbase.
 * @example setNostrWasm(nostrWasm);
 */
export const nostrWasm: NostrWasm = /* @__PURE__ */ Object.freeze({
  generateSecretKey,
  getPublicKey(secretKey: Uint8Array) {
    refuseOptions(arguments[1], 'getPublicKey');
    return schnorr.getPublicKey(secretKey);
  },
  finalizeEvent,
  verifyEvent(event: NostrEvent) {
    refuseOptions(arguments[1], 'verifyEvent');
    if (!verifyEvent(event)) {
      throw new SplitbaseError('NOSTR_INVALID', "This event's fields, id or signature are wrong.");
    }
  },
});
