// base64url.ts for Node, Deno and Bun.
import { Buffer } from 'node:buffer';
import { borrowUtf8 } from './scratch.js';

export function toBase64Url(content: string | Uint8Array): string {
  if (typeof content !== 'string') return Buffer.from(content).toString('base64url');
  const { buffer, byteOffset, length } = borrowUtf8(content);
  return Buffer.from(buffer, byteOffset, length).toString('base64url');
}

export function fromBase64Url(digits: string): Uint8Array {
  return Buffer.from(digits, 'base64url');
}
