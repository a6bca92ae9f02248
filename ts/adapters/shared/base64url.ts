// Base64url for tokens, which are public, where there is no Buffer. Node has base64url.node.ts.

// atob and btoa hold bytes in a string, one character to a byte. ASCII text is such a string already.
const NOT_ASCII = /[\u0080-\uffff]/;
// Each byte becomes an argument of fromCharCode, and each replaced digit takes heap, so long input
// goes in pieces. This length is a whole number of groups, both of 3 bytes and of 4 digits.
const PIECE_LENGTH = 12 * 512;

/** Text is encoded as UTF-8. The result has no padding. */
export function toBase64Url(content: string | Uint8Array): string {
  if (typeof content === 'string' && NOT_ASCII.test(content))
    return toBase64Url(new TextEncoder().encode(content));
  let digits = '';
  for (let start = 0; start < content.length; start += PIECE_LENGTH) {
    const piece = content.slice(start, start + PIECE_LENGTH);
    const binary = typeof piece === 'string' ? piece : Reflect.apply(String.fromCharCode, 0, piece);
    // V8's replaceAll would keep some 64 bytes of heap for each match.
    digits += btoa(binary)
      .replace('==', '')
      .replace('=', '')
      .split('+')
      .join('-')
      .split('/')
      .join('_');
  }
  return digits;
}

/** The caller has checked that `digits` is base64url. The result may share its buffer. */
export function fromBase64Url(digits: string): Uint8Array {
  const bytes = new Uint8Array(Math.floor((3 * digits.length) / 4));
  for (let start = 0, at = 0; start < digits.length; start += PIECE_LENGTH) {
    const piece = digits.slice(start, start + PIECE_LENGTH);
    const binary = atob(piece.replaceAll('-', '+').replaceAll('_', '/'));
    for (let i = 0; i < binary.length; i++) bytes[at++] = binary.charCodeAt(i);
  }
  return bytes;
}
