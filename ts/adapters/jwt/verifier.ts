import { CURVES } from '../../keys/curves.js';
import { checkBoolean, checkInteger } from '../../runtime/check.js';
import { hasCode } from '../../runtime/errors.js';
import { disposable, Lifetime, type Resource } from '../../runtime/lifetime.js';
import { checkOptions, refuseOptions } from '../../runtime/options.js';
import { toBase64Url } from '../shared/base64url.js';
import {
  checkTokenSignature,
  MAX_TOKEN_LENGTH,
  readToken,
  type JwsHeader,
  type KeyVerifier,
  type PaddingOption,
} from '../shared/compact.js';
import type { TokenKey } from '../shared/token-key.js';
import { claimsReader, type ClaimOptions, type JwtClaims } from './claims.js';
import { readKeySet, type JwtKeys } from './key-set.js';

export interface JwtVerifierOptions extends ClaimOptions, PaddingOption {
  /** The most characters in a token. Default: 65,536. */
  maxLength?: number | undefined;
}

export interface VerifiedJwt {
  header: JwsHeader;
  claims: JwtClaims;
}

export interface JwtVerifier extends Resource {
  /**
   * Checks the signature and then the claims, or throws a `SplitbaseError` whose `code` says why.
   * @example
   * const { header, claims } = verifier.verify(token);
   */
  verify(token: string): VerifiedJwt;
  /**
   * Replaces the keys, and keeps the tables of those that stay. If it throws, nothing has changed.
   * @example
   * verifier.update(await (await fetch(jwksUrl)).json());
   */
  update(keys: JwtKeys): void;
}

const OPTION_NAMES = [
  'issuer',
  'audience',
  'anyAudience',
  'typ',
  'requiredClaims',
  'maxAge',
  'allowNoExpiry',
  'clockTolerance',
  'now',
  'maxLength',
  'allowPadding',
] as const;

const DEFAULT_MAX_LENGTH = 65_536;
// Tables go to the first keys of a set, whatever the traffic, so that no token's time shows which
// keys others have used. A larger table is barely faster.
const MAX_TABLES = 16;
const TABLE_BYTES = 128 * 1024;

const idOf = ({ curve, bytes }: TokenKey): string => `${curve} ${toBase64Url(bytes)}`;

function buildVerifier({ curve, bytes }: TokenKey): KeyVerifier | undefined {
  try {
    return CURVES[curve].scheme.createVerifier(bytes, { maxBytes: TABLE_BYTES });
  } catch (error) {
    // The table only saves time, so with no room for it the key goes without.
    if (hasCode(error, 'OUT_OF_MEMORY')) return undefined;
    throw error;
  }
}

/** Gives `verifiers` one for each of the first keys. It keeps those that stay, and frees the rest. */
function refill(
  verifiers: Map<TokenKey, KeyVerifier | undefined>,
  keys: readonly TokenKey[],
): void {
  const old = [...verifiers].map(([key, verifier]) => ({ id: idOf(key), verifier }));
  verifiers.clear();
  for (const key of keys.slice(0, MAX_TABLES)) {
    const id = idOf(key);
    const at = old.findIndex((entry) => entry.verifier && entry.id === id);
    verifiers.set(key, at < 0 ? buildVerifier(key) : old.splice(at, 1)[0]!.verifier);
  }
  for (const { verifier } of old) verifier?.dispose();
}

/**
 * Verifies tokens against a JWK Set, one public JWK, or a key from `importKey`. It fetches nothing.
 * It builds a table for each of the first 16 keys, so create it once and keep it.
 * @example
 * const verifier = createJwtVerifier(jwkSet, { issuer: 'https://login.example', audience: 'api' });
 * const { claims } = verifier.verify(token);
 */
export function createJwtVerifier(keys: JwtKeys, options?: JwtVerifierOptions): JwtVerifier {
  const given = checkOptions(options, OPTION_NAMES);
  const { maxLength = DEFAULT_MAX_LENGTH, allowPadding = false } = given;
  checkInteger(maxLength, 'maxLength', 1, MAX_TOKEN_LENGTH);
  checkBoolean(allowPadding, 'allowPadding');
  const claimsOf = claimsReader(given);
  let keySet = readKeySet(keys);
  const verifiers = new Map<TokenKey, KeyVerifier | undefined>();
  const lifetime = new Lifetime('verifier', refill.bind(undefined, verifiers, []));
  refill(verifiers, keySet.keys);

  function verify(text: string): VerifiedJwt {
    lifetime.check();
    refuseOptions(arguments[1] ?? arguments[2], 'verify', 'give them to createJwtVerifier');
    const token = readToken(text, maxLength, allowPadding);
    const key = keySet.select(token.header);
    checkTokenSignature(token, key, verifiers.get(key));
    return { header: token.header, claims: claimsOf(token) };
  }

  function update(newKeys: JwtKeys): void {
    refuseOptions(arguments[1], 'update', 'give them to a new createJwtVerifier');
    lifetime.check();
    const next = readKeySet(newKeys);
    refill(verifiers, next.keys);
    keySet = next;
  }

  return disposable({ verify, update }, lifetime);
}
