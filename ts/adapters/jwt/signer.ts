import { CURVES } from '../../keys/curves.js';
import type { KeyInput } from '../../keys/key.js';
import { wrongType } from '../../runtime/check.js';
import { disposable, Lifetime, type Resource } from '../../runtime/lifetime.js';
import { checkOptions, refuseOptions } from '../../runtime/options.js';
import {
  encodeJwsHeader,
  headerFor,
  isPlainObject,
  writeToken,
  type JwsHeader,
} from '../shared/compact.js';
import { readTokenKey } from '../shared/token-key.js';
import { ifPresent, type JwtClaims } from './claims.js';
import { checkDuration, isSeconds, TIME_CLAIMS } from './times.js';

export interface JwtSignerOptions {
  /** More members for every token's header, such as `kid` and `typ`. */
  header?: Partial<JwsHeader>;
  /** Seconds for which each token is valid. The signer then writes `iat` and `exp`. */
  expiresIn?: number;
}

export interface JwtSigner extends Resource {
  /**
   * Signs these claims. It adds none, but for the `iat` and `exp` of `expiresIn`.
   * @example
   * const token = signer.sign({ aud: 'api', sub: 'user-1' });
   */
  sign(claims: object): string;
}

const REGISTERED_CLAIMS = ['iss', 'sub', 'aud', 'jti', ...TIME_CLAIMS];
const STANDARD_MEMBERS = /^(alg|jku|jwk|kid|x5u|x5c|x5t|x5t#S256|typ|cty|crit)$/;

/** RFC 7515, section 4.1.11. */
function checkCrit(header: JwsHeader): void {
  const { crit } = header;
  const isExtension = (name: unknown): boolean =>
    typeof name === 'string' && !STANDARD_MEMBERS.test(name) && Object.hasOwn(header, name);
  if (crit === undefined) return;
  if (Array.isArray(crit) && crit.length && new Set(crit.filter(isExtension)).size === crit.length)
    return;
  throw new RangeError(
    'header.crit must list, once each, one or more members of the header that RFC 7515 does not define',
  );
}

/** A copy, so that what is checked is what is written, whatever a getter does. */
function readClaims(given: object): JwtClaims {
  if (!isPlainObject(given) || 'toJSON' in given)
    throw wrongType('claims', 'a plain object with no toJSON', given);
  const claims: JwtClaims = { ...given };
  const hidden = REGISTERED_CLAIMS.find((name) => name in given && !Object.hasOwn(claims, name));
  if (hidden)
    throw new TypeError(
      `claims.${hidden} must be an own, enumerable property: JSON leaves out others`,
    );
  for (const name of TIME_CLAIMS) {
    // JSON would write NaN as null and a Date as a string, and verifiers refuse both.
    const { [name]: time = 0 } = claims;
    if (typeof time !== 'number')
      throw wrongType(`claims.${name}`, 'a number of seconds since 1970', time);
    if (!isSeconds(time))
      throw new RangeError(
        `claims.${name} must be seconds since 1970, not milliseconds, got ${time}`,
      );
  }
  return claims;
}

function withExpiry(claims: JwtClaims, expiresIn: number | undefined): JwtClaims {
  if (expiresIn !== undefined) {
    if (claims.exp !== undefined)
      throw new RangeError('claims must have no exp, since the signer has expiresIn');
    claims.iat ??= Math.floor(Date.now() / 1000);
    claims.exp = claims.iat + expiresIn;
  } else if ('exp' in claims && claims.exp === undefined) {
    throw new TypeError('claims.exp must not be undefined: the token would never expire');
  }
  return claims;
}

/**
 * Keeps a secret key, from `importKey` or as `{ algorithm, secretKey }`, until `dispose()` wipes
 * it. A key from a JWK signs under that JWK's `alg` and `kid`.
 * @example
 * const signer = createJwtSigner(importKey(privatePem), { expiresIn: 600, header: { kid: '2026-01' } });
 * const token = signer.sign({ iss: 'https://login.example', aud: 'api', sub: 'user-1' });
 */
export function createJwtSigner(key: KeyInput, options?: JwtSignerOptions): JwtSigner {
  const given = checkOptions(options, ['header', 'expiresIn']);
  const expiresIn = ifPresent(given, 'expiresIn', checkDuration);
  const tokenKey = readTokenKey(key, 'sign');
  const header = headerFor(tokenKey, given.header);
  if (!('kid' in header)) header.kid = tokenKey.kid;
  const encodedHeader = encodeJwsHeader(header);
  // As it will be read, without the members that JSON drops.
  checkCrit(JSON.parse(JSON.stringify(header)));
  const signer = CURVES[tokenKey.curve].scheme.createSigner(tokenKey.bytes);
  const lifetime = new Lifetime('signer', signer.dispose.bind(signer));

  function sign(claims: object): string {
    lifetime.check();
    refuseOptions(arguments[1] ?? arguments[2], 'sign', 'give them to createJwtSigner');
    const payload = JSON.stringify(withExpiry(readClaims(claims), expiresIn));
    return writeToken(encodedHeader, payload, signer);
  }

  return disposable({ sign }, lifetime);
}
