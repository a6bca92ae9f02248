// Hands messages to a protocol in the module, as wasm/scheme/messages.h describes.
import {
  HASH_STATE_BYTES,
  MAX_MESSAGE_HASHES,
  messagesWords,
  Status,
  type HashExports,
  type Pointer,
} from '../runtime/boundary.js';
import { copyBytes, type Bytes } from '../runtime/bytes.js';
import type { Frame } from '../runtime/frame.js';
import { MAX_CHUNK_BYTES } from './chunks.js';
import { absorb } from './hash.js';
import type { TableMemory } from './table.js';

export const messageBytes = (message: Uint8Array): number => message.length;

export interface Signed {
  readonly signature: Uint8Array;
  readonly message: Uint8Array;
}

export interface SignedBy extends Signed {
  readonly publicKey: Uint8Array;
}

export interface VerifyingKey {
  /** As the scheme encodes it. */
  readonly bytes: Uint8Array;
  /** Given only if the key is valid under every option. */
  readonly table?: TableMemory | undefined;
}

export interface SignedChunk {
  readonly signatures: Bytes[];
  /** Given if signing had to derive it. */
  readonly publicKey?: Bytes | undefined;
}

export const signedBytes = ({ message }: Signed): number => message.length;

function putWhole(frame: Frame<HashExports>, messages: readonly Uint8Array[]): Pointer {
  const count = messages.length;
  const lengths = messages.map(messageBytes);
  const total = lengths.reduce((sum, length) => sum + length);
  const header = messagesWords({ count, isStreamed: false, hashesFed: 0 });
  const start = frame.putWords(header, 4 * count + total);
  const ends = start + 4 * header.length;
  for (let i = 0, end = 0; i < count; i++) {
    frame.writeFirst(ends + 4 * count + end, messages[i]!, lengths[i]!);
    frame.setWord(ends + 4 * i, (end += lengths[i]!));
  }
  return start;
}

export interface MessageInput {
  readonly pointer: Pointer;
  /** A message that is too long to lie in the module. */
  readonly streamed?: Uint8Array;
}

/** Takes one chunk of `inChunks`, and the number of times that the protocol hashes each message. */
export function putMessages(
  frame: Frame<HashExports>,
  messages: readonly Uint8Array[],
  readings: 1 | 2 = 1,
): MessageInput {
  const first = messages[0]!;
  if (first.length <= MAX_CHUNK_BYTES) return { pointer: putWhole(frame, messages) };
  const header = messagesWords({ count: 1, isStreamed: true, hashesFed: 0 });
  const pointer = frame.putWords(header, 4 + MAX_MESSAGE_HASHES * HASH_STATE_BYTES);
  // A message that changed between two readings would give two responses to one nonce, and so the
  // key. Even unshared memory can change: Node's thread pool fills Buffers meanwhile.
  return { pointer, streamed: readings > 1 ? copyBytes(first) : first };
}

/** If the protocol has stopped for a streamed message, feeds it that. The call must then be repeated. */
export function fedMessage(
  frame: Frame<HashExports>,
  input: MessageInput,
  status: Status,
): boolean {
  if (status !== Status.NEEDS_MESSAGE) return false;
  absorb(frame, frame.wasm.message_hash_to_feed(input.pointer), input.streamed!);
  return true;
}
