// The checks of RFC 7519 on a token whose signature is good.
import { checkBoolean, checkEach, wrongType } from '../../runtime/check.js';
import { SplitbaseError } from '../../runtime/errors.js';
import { parseObject, type Token } from '../shared/compact.js';
import { checkDuration, clockOf, isSeconds, TIME_CLAIMS, type Moment } from './times.js';

/** Only the times are sure to have their type. Any other claim is whatever the issuer wrote. */
export interface JwtClaims {
  exp?: number;
  nbf?: number;
  iat?: number;
  [name: string]: unknown;
}

export interface ClaimOptions {
  /** `iss` must be this, or one of these. */
  issuer?: string | readonly string[];
  /** `aud` must be, or include, this or one of these. Without it, a token must have no `aud`. */
  audience?: string | readonly string[];
  /** Accepts a token whatever its `aud`, in place of `audience`. Default: `false`. */
  anyAudience?: boolean | undefined;
  /** The header's `typ` must be this media type, in any case and with or without `application/`. */
  typ?: string;
  /** More claims that a token must have. */
  requiredClaims?: readonly string[];
  /** The most seconds since `iat`. A token must then have `iat`, and need not have `exp`. */
  maxAge?: number;
  /** Accepts a token with no `exp`, which is then valid for ever. Default: `false`. */
  allowNoExpiry?: boolean | undefined;
  /** Seconds by which the issuer's clock may differ, up to 600. Default: 0. */
  clockTolerance?: number | undefined;
  /** The time, or a function that gives it. Default: the system's clock. */
  now?: Moment | (() => Moment) | undefined;
}

const MAX_LIST_LENGTH = 65_536;
// In seconds. It is below 1000, so that a tolerance given in milliseconds by mistake is refused.
const MAX_TOLERANCE = 600;

/** For an option that turns a check on. An unset environment variable must not turn it off. */
export function ifPresent<O extends object, T>(
  options: O,
  name: keyof O & string,
  check: (value: unknown, name: string) => T,
): T | undefined {
  if (!(name in options)) return undefined;
  const value = options[name];
  if (value !== undefined) return check(value, name);
  throw new TypeError(`${name} must not be undefined: give it a value, or leave it out`);
}

function checkString(value: unknown, name: string): string {
  if (typeof value !== 'string') throw wrongType(name, 'a string', value);
  return value;
}

function checkStrings(values: unknown, name: string): string[] {
  if (Array.isArray(values) && values.length > MAX_LIST_LENGTH)
    throw new RangeError(`${name} must have at most ${MAX_LIST_LENGTH} items`);
  return checkEach(values, name, checkString);
}

function oneOrMore(value: unknown, name: string): ReadonlySet<unknown> {
  return new Set(Array.isArray(value) ? checkStrings(value, name) : [checkString(value, name)]);
}

/** RFC 7515, section 4.1.9. */
function mediaType(typ: string): string {
  return (typ.includes('/') ? typ : `application/${typ}`).toLowerCase();
}

/** Checks the options once. The result gives a token's claims, or throws. */
export function claimsReader(options: ClaimOptions): (token: Token) => JwtClaims {
  const { clockTolerance = 0, anyAudience = false, allowNoExpiry = false } = options;
  const typ = ifPresent(options, 'typ', checkString);
  const issuers = ifPresent(options, 'issuer', oneOrMore);
  const audiences = ifPresent(options, 'audience', oneOrMore);
  const maxAge = ifPresent(options, 'maxAge', checkDuration);
  const tolerance = checkDuration(clockTolerance, 'clockTolerance', MAX_TOLERANCE);
  const clock = clockOf(options.now);
  const needsExp = !checkBoolean(allowNoExpiry, 'allowNoExpiry') && maxAge === undefined;
  if (checkBoolean(anyAudience, 'anyAudience') && audiences)
    throw new RangeError('anyAudience must not be true beside an audience');
  const required = [
    ...(issuers ? ['iss'] : []),
    ...(audiences ? ['aud'] : []),
    ...(maxAge === undefined ? [] : ['iat']),
    ...(ifPresent(options, 'requiredClaims', checkStrings) ?? []),
  ];

  function checkAudience(aud: unknown): void {
    if (anyAudience || aud === undefined) return;
    if ((Array.isArray(aud) ? aud : [aud]).some((name) => audiences?.has(name))) return;
    const advice = audiences ? '' : " Pass this service's name as audience, or anyAudience: true.";
    throw new SplitbaseError(
      'JWT_AUDIENCE',
      `The token's aud names no accepted audience.${advice}`,
    );
  }

  function checkTimes(claims: JwtClaims): void {
    const bad = TIME_CLAIMS.find((name) => claims[name] !== undefined && !isSeconds(claims[name]));
    if (bad) {
      const rule = 'a number of seconds since 1970, not of milliseconds';
      throw new SplitbaseError('JWT_MALFORMED', `The token's ${bad} must be ${rule}.`);
    }
    const { iat, nbf, exp } = claims;
    if (needsExp && exp === undefined) {
      const advice = 'Sign it with expiresIn, or give the verifier maxAge or allowNoExpiry: true.';
      throw new SplitbaseError('JWT_MISSING_CLAIM', `The token has no exp claim. ${advice}`);
    }
    const now = clock();
    if (nbf !== undefined && nbf > now + tolerance)
      throw new SplitbaseError('JWT_NOT_YET_VALID', "The token's nbf is still to come.");
    if (exp !== undefined && exp <= now - tolerance)
      throw new SplitbaseError('JWT_EXPIRED', "The token's exp has passed.");
    if (maxAge === undefined) return;
    if (now - iat! - tolerance > maxAge)
      throw new SplitbaseError('JWT_TOO_OLD', "The token's iat is longer ago than maxAge.");
    if (iat! > now + tolerance)
      throw new SplitbaseError('JWT_NOT_YET_VALID', "The token's iat is still to come.");
  }

  return ({ header, payload }) => {
    const claims = parseObject(payload);
    if (!claims)
      throw new SplitbaseError('JWT_MALFORMED', "The token's payload is not a JSON object.");
    if (
      typ !== undefined &&
      (typeof header.typ !== 'string' || mediaType(header.typ) !== mediaType(typ))
    )
      throw new SplitbaseError('JWT_TYPE', `The token's typ is not ${typ}.`);
    const missing = required.find((name) => !Object.hasOwn(claims, name));
    if (missing !== undefined)
      throw new SplitbaseError('JWT_MISSING_CLAIM', `The token has no ${missing} claim.`);
    if (issuers && !issuers.has(claims.iss))
      throw new SplitbaseError('JWT_ISSUER', "The token's iss is not an accepted issuer.");
    checkAudience(claims.aud);
    checkTimes(claims);
    return claims;
  };
}
