// The compact form of a JSON Web Signature (RFC 7515): header, payload and signature in base64url,
// joined by dots. The JWS and JWT adapters both write and read it here.
import { CURVES } from '../../keys/curves.js';
import { checkChoice, kindOf, wrongType } from '../../runtime/check.js';
import { SplitbaseError } from '../../runtime/errors.js';
import { fromBase64Url, toBase64Url } from './base64url.js';
import { borrowUtf8 } from './scratch.js';
import type { TokenKey } from './token-key.js';

export interface JwsHeader {
  alg: string;
  [name: string]: unknown;
}

export interface PaddingOption {
  /** Lets each part end in `=`, as some cloud load balancers write it. Default: `false`. */
  allowPadding?: boolean;
}

export interface Token {
  header: JwsHeader;
  /** Still in base64url, since nobody has vouched for it yet. */
  payload: string;
  signature: Uint8Array;
  /** What the signature is over: the first two parts, as the token spells them. */
  signed: string;
}

/** What a scheme's `createVerifier` returns. */
export interface KeyVerifier {
  verify(signature: Uint8Array, message: Uint8Array, options?: object): boolean;
  dispose(): void;
}

const MAX_PAYLOAD_BYTES = 32 * 2 ** 20;
// A header is parsed before anyone has vouched for it, and JSON takes many times its size in memory.
const MAX_HEADER_BYTES = 2 ** 20;
/** Room for the largest header and payload in base64url, and a signature. */
export const MAX_TOKEN_LENGTH = 45 * 2 ** 20;

// JWS allows a high s, which secp256k1 refuses by default.
const ANY_S = { lowS: false };

let decoder: TextDecoder | undefined;

/** JSON would turn an ArrayBuffer, a Map or a Promise into {}. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return kindOf(value) === 'Object';
}

/** Returns nothing unless the part holds a JSON object in UTF-8. */
export function parseObject(part: string): Record<string, unknown> | undefined {
  decoder ??= new TextDecoder('utf-8', { fatal: true });
  try {
    const value: unknown = JSON.parse(decoder.decode(fromBase64Url(part)));
    return isPlainObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

const digitsFor = (bytes: number): number => Math.ceil((4 * bytes) / 3);

function encodePart(content: string | Uint8Array, name: string, maxBytes: number): string {
  // Text takes at least a byte a character, so what is too long need not be converted.
  const digits = content.length > maxBytes ? undefined : toBase64Url(content);
  if (digits !== undefined && digits.length <= digitsFor(maxBytes)) return digits;
  throw new RangeError(`${name} must be at most ${maxBytes / 2 ** 20} MiB`);
}

export function headerFor({ curve, algorithms }: TokenKey, header: unknown = {}): JwsHeader {
  if (!isPlainObject(header)) throw wrongType('header', 'a plain object', header);
  const { alg = algorithms[0], ...members } = header;
  if (members.b64 === false)
    throw new RangeError('header.b64 must not be false: the payload is always encoded');
  return { alg: checkChoice(alg, `header.alg for this ${curve} key`, algorithms), ...members };
}

export function encodeJwsHeader(header: JwsHeader): string {
  return encodePart(JSON.stringify(header), 'header', MAX_HEADER_BYTES);
}

export function writeToken(
  encodedHeader: string,
  payload: string | Uint8Array,
  signer: { sign(signed: Uint8Array): Uint8Array },
): string {
  const signed = `${encodedHeader}.${encodePart(payload, 'payload', MAX_PAYLOAD_BYTES)}`;
  return `${signed}.${toBase64Url(signer.sign(borrowUtf8(signed)))}`;
}

function malformedToken(cause: string): SplitbaseError {
  return new SplitbaseError('JWS_MALFORMED', `The token cannot be read: ${cause}.`);
}

function tooLarge(what: string, limit: string): SplitbaseError {
  return new SplitbaseError('JWS_TOO_LARGE', `${what} is over the limit of ${limit}.`);
}

// By the count of digits modulo 4, those that may come last. Any other sets bits that no byte uses.
const LAST_DIGITS = [undefined, '', 'AQgw', 'AEIMQUYcgkosw048'];

/** Platforms decode leniently, so this holds a part to its one spelling. It drops any padding. */
function checkedDigits(part: string, allowPadding: boolean): string {
  const padding = part.length % 4 ? 0 : Number(part.endsWith('=')) + Number(part.endsWith('=='));
  const digits = part.slice(0, part.length - padding);
  if (/[^\w-]/.test(digits) || LAST_DIGITS[digits.length % 4]?.includes(digits.at(-1)!) === false)
    throw malformedToken('a part is not base64url. Remove any "Bearer ", quotes or white space');
  if (!padding || allowPadding) return digits;
  throw malformedToken(
    'a part ends in =, which JWS forbids. If its issuer writes it so, pass { allowPadding: true }',
  );
}

/** RFC 7797's b64 is the one extension that we know, and only in the setting that changes nothing. */
function checkExtensions({ crit, b64 }: JwsHeader): void {
  const isKnown = Array.isArray(crit) && crit.length && crit.every((name) => name === 'b64');
  if (crit !== undefined && !(isKnown && b64 === true)) throw needsExtension();
}

export function needsExtension(): SplitbaseError {
  return new SplitbaseError(
    'JWS_UNSUPPORTED',
    "The token's header needs an extension (crit or b64), and none is supported.",
  );
}

export function wrongAlgorithm(
  allowed: readonly string[],
  reason = 'the key fixes it',
): SplitbaseError {
  return new SplitbaseError(
    'JWS_ALGORITHM',
    `The token's alg must be ${allowed.join(' or ')}, since ${reason}.`,
  );
}

/** Throws unless the key signed the token, under an alg that it allows. `verifier` has a table of that key. */
export function checkTokenSignature(
  { header, signature, signed }: Token,
  { curve, bytes, algorithms }: TokenKey,
  verifier?: KeyVerifier,
): void {
  if (!algorithms.includes(header.alg)) throw wrongAlgorithm(algorithms);
  const { scheme } = CURVES[curve];
  if (signature.length !== scheme.lengths.signature) {
    throw new SplitbaseError(
      'JWS_SIGNATURE',
      `The token's signature must be ${scheme.lengths.signature} bytes, got ${signature.length}. It was cut short, or its signer wrote DER and not r and s side by side.`,
    );
  }
  const message = borrowUtf8(signed);
  const options = curve === 'secp256k1' ? ANY_S : undefined;
  const isSigned = verifier
    ? verifier.verify(signature, message, options)
    : scheme.verify(signature, message, bytes, options);
  if (!isSigned)
    throw new SplitbaseError('JWS_SIGNATURE', 'The token was altered, or signed with another key.');
}

/** Checks the form, and not the signature. */
export function readToken(token: string, maxLength: number, allowPadding: boolean): Token {
  if (typeof token !== 'string') throw wrongType('token', 'a string', token);
  if (token.length > maxLength) throw tooLarge('The token', `${maxLength} characters`);
  const parts = token.split('.', 4);
  if (parts.length !== 3) throw malformedToken('it is not three parts joined by dots');
  const digits = parts.map((part) => checkedDigits(part, allowPadding));
  const [encodedHeader, payload, signature] = digits as [string, string, string];
  if (encodedHeader.length > digitsFor(MAX_HEADER_BYTES))
    throw tooLarge("The token's header", '1 MiB');
  const header = parseObject(encodedHeader) as JwsHeader | undefined;
  if (typeof header?.alg !== 'string')
    throw malformedToken('its header is not a JSON object with an alg');
  checkExtensions(header);
  const signed = token.slice(0, token.lastIndexOf('.'));
  return { header, payload, signature: fromBase64Url(signature), signed };
}
