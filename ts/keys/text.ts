// Undoes what editors, shells and environment variables do to a key's text.
import { copyBytes, thenWipe } from '../runtime/bytes.js';

/** Key files are ASCII, so UTF-16 gives the same text, with zeros and a byte-order mark to drop. */
export function decodeText(bytes: Uint8Array): string {
  // A browser's TextDecoder refuses shared memory, so it gets a copy.
  return thenWipe(copyBytes(bytes), (copy) => new TextDecoder().decode(copy));
}

// Zeros, byte-order marks (UTF-16's reads as two U+FFFD), and what comes with text from a web page.
// oxlint-disable-next-line no-control-regex
const INVISIBLE = /[\0\u200b-\u200d\u2060\ufeff]|\ufffd\ufffd/g;
// A byte that is not UTF-8, or a character of UTF-16 that is not an ASCII byte beside a zero.
// oxlint-disable-next-line no-control-regex
const GARBLED = /\ufffd|\0[^\0]{2,}\0/;

export function withoutInvisibles(text: string): string {
  return text.replace(INVISIBLE, '').replaceAll('\u00a0', ' ');
}

/** Whether JSON lost a character that is not ASCII, by being read as UTF-8 when it was not. */
export function isGarbledJson(text: string): boolean {
  return GARBLED.test(text.slice(text.indexOf('{')));
}

/** For a key that was put in a string or an environment variable, perhaps twice over. */
export function withoutEscapes(text: string): string {
  return text
    .replace(/\\{1,4}[nr\r\n]/g, '\n')
    .replace(/\\{1,4}t/g, ' ')
    .replace(/\\{1,4}(?=["/])/g, '')
    .replace(/\\{1,4}u([\da-fA-F]{4})/g, (_, hex: string) =>
      String.fromCharCode(Number.parseInt(hex, 16)),
    );
}

/** Nothing if it is not JSON. The parser's message quotes the text, so it is not passed on. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A value that was copied with its quotes, or with the fence of Markdown's code block. */
export function withoutQuotes(text: string): string {
  const [quoted, , value, code] = /^(?:(["'])([^]*)\1|```\w*\s([^`]*)```)$/.exec(text.trim()) ?? [];
  return quoted ? ((parseJson(quoted) as string | undefined) ?? value ?? code!) : text;
}
