// As much of DER (X.690) as key files use. Nothing recurses, and contents are views, not copies.
import { bytesToHexUnsafe, hexToBytes } from '../runtime/bytes.js';
import { damaged } from './errors.js';

export const INTEGER = 0x02;
export const BIT_STRING = 0x03;
export const OCTET_STRING = 0x04;
export const OID = 0x06;
export const SEQUENCE = 0x30;
export const CONSTRUCTED_0 = 0xa0;
export const CONSTRUCTED_1 = 0xa1;
export const PRIMITIVE_1 = 0x81;

/** Reads the elements that lie end to end in some bytes. */
export class Reader {
  #rest: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#rest = bytes;
  }

  get rest(): Uint8Array {
    return this.#rest;
  }

  get nextTag(): number | undefined {
    return this.#rest[0];
  }

  /** A length may be longer than DER allows, as some smart cards write it. */
  read(tag: number): Uint8Array {
    const rest = this.#rest;
    let length = rest[1] ?? 0;
    let start = 2;
    if (length > 0x80) {
      start += length - 0x80;
      length = rest.subarray(2, start).reduce((sum, byte) => 256 * sum + byte, 0);
    }
    if (rest[0] !== tag || rest[1] === 0x80 || start + length > rest.length) throw damaged('DER');
    this.#rest = rest.subarray(start + length);
    return rest.subarray(start, start + length);
  }

  /** As the hex of its content. No OID that we know is as long as the part that is kept. */
  readOid(): string {
    return bytesToHexUnsafe(this.read(OID).subarray(0, 32));
  }

  enter(tag: number): Reader {
    return new Reader(this.read(tag));
  }

  /** Reads an element that must be the last. */
  last(tag: number): Uint8Array {
    const content = this.read(tag);
    this.end();
    return content;
  }

  end(): void {
    if (this.#rest.length) throw damaged('DER');
  }
}

/** A BIT STRING's content starts with its count of unused bits, which for a key is zero. */
export function wholeBytes(bits: Uint8Array): Uint8Array {
  if (bits[0] !== 0) throw damaged('DER');
  return bits.subarray(1);
}

/** DER as pieces that are joined once, at the end, so that no partial copy holds a secret. */
export type Pieces = readonly Uint8Array[];

/** The contents must be under 64 KiB, as those of the largest DSA key are. */
export function element(tag: number, ...contents: readonly (Uint8Array | Pieces)[]): Pieces {
  const pieces: Uint8Array[] = [];
  for (const content of contents) {
    if (Array.isArray(content)) pieces.push(...content);
    else pieces.push(content as Uint8Array);
  }
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const header =
    length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length];
  pieces.unshift(new Uint8Array([tag, ...header]));
  return pieces;
}

/** From big-endian bytes. The format itself shows how many leading zeros they have. */
export function integer(value: Uint8Array): Pieces {
  let start = 0;
  while (start < value.length - 1 && value[start] === 0) start++;
  return element(INTEGER, new Uint8Array(value[start]! >> 7), value.subarray(start));
}

export function bitString(content: Uint8Array | Pieces): Pieces {
  return element(BIT_STRING, new Uint8Array(1), content);
}

export function oid(hex: string): Pieces {
  return element(OID, hexToBytes(hex));
}
