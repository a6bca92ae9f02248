// base64url.ts for Node, Deno and Bun.
import { Buffer } from 'node:buffer';

export function toBase64Url(content: string | Uint8Array): string {
  return Buffer.from(content).toString('base64url');
}

export function fromBase64Url(digits: string): Uint8Array {
  return Buffer.from(digits, 'base64url');
}
