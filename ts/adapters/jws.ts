// Compact JSON Web Signatures (RFC 7515). The key fixes the algorithm; a token never chooses it.
import { CURVES } from '../keys/curves.js';
import type { KeyInput } from '../keys/key.js';
import { copyBytes, type Bytes } from '../runtime/bytes.js';
import { checkBoolean, checkBytes, isBytes, wrongType } from '../runtime/check.js';
import { checkOptions } from '../runtime/options.js';
import { fromBase64Url } from './shared/base64url.js';
import {
  checkTokenSignature,
  encodeJwsHeader,
  headerFor,
  isPlainObject,
  MAX_TOKEN_LENGTH,
  needsExtension,
  readToken,
  writeToken,
  type JwsHeader,
  type PaddingOption,
} from './shared/compact.js';
import { readTokenKey } from './shared/token-key.js';

export type { JwsHeader };

export interface SignJwsOptions {
  /** More members for the protected header, such as `kid` and `typ`. */
  header?: Partial<JwsHeader>;
}

export type VerifyJwsOptions = PaddingOption;

export interface VerifiedJws {
  header: JwsHeader;
  payload: Bytes;
}

function checkPayload(payload: unknown): string | Uint8Array {
  if (isBytes(payload)) return checkBytes(payload, 'payload');
  if (typeof payload === 'string') return payload;
  if (isPlainObject(payload)) return JSON.stringify(payload);
  throw wrongType('payload', 'a string, a Uint8Array or a plain object', payload);
}

/**
 * Signs bytes, text, or an object as JSON. `key` is from `importKey`, or `{ algorithm, secretKey }`.
 * @example
 * const token = signJws('hello', importKey(privatePem), { header: { kid: '2026-01' } });
 */
export function signJws(
  payload: string | Uint8Array | object,
  key: KeyInput,
  options?: SignJwsOptions,
): string {
  const { header } = checkOptions(options, ['header']);
  const tokenKey = readTokenKey(key, 'sign');
  const sign = (signed: Uint8Array): Bytes =>
    CURVES[tokenKey.curve].scheme.sign(signed, tokenKey.bytes);
  return writeToken(encodeJwsHeader(headerFor(tokenKey, header)), checkPayload(payload), { sign });
}

/**
 * Returns the header and payload, or throws. The payload is only bytes to it, so for a JWT, whose
 * claims need checking, use `createJwtVerifier`.
 * @example
 * const { header, payload } = verifyJws(token, importKey(publicPem));
 */
export function verifyJws(token: string, key: KeyInput, options?: VerifyJwsOptions): VerifiedJws {
  const { allowPadding = false } = checkOptions(options, ['allowPadding']);
  const tokenKey = readTokenKey(key, 'verify');
  const { curve, bytes } = tokenKey;
  const parts = readToken(token, MAX_TOKEN_LENGTH, checkBoolean(allowPadding, 'allowPadding'));
  const { header, payload } = parts;
  if (header.b64 === false) throw needsExtension();
  try {
    checkTokenSignature(parts, tokenKey);
  } catch (error) {
    // The key is looked at only now, which spares a good token a square root.
    const zip215 = curve === 'ed25519' ? false : undefined; // a key of small order is a point too
    if (CURVES[curve].scheme.utils.isValidPublicKey(bytes, zip215)) throw error;
    throw new RangeError(`key.publicKey must be a point on ${curve}`);
  }
  return { header, payload: copyBytes(fromBase64Url(payload)) };
}
