// The checks of RFC 7519 on a token whose signature is good.
import { checkBoolean, checkEach, wrongType } from '../../runtime/check.js';
import { SplitbaseError } from '../../runtime/errors.js';
import { parseObject, type Token } from '../shared/compact.js';
import {
  checkDuration,
  isSeconds,
  systemClock,
  TIME_CLAIMS,
  wholeSeconds,
  type Moment,
} from './times.js';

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

const CHECKS = ['issuer', 'audience', 'typ', 'requiredClaims', 'maxAge'] as const;
export const CLAIM_OPTIONS = [
  ...CHECKS,
  'anyAudience',
  'allowNoExpiry',
  'clockTolerance',
  'now',
] as const;

const MAX_LIST_LENGTH = 65_536;
// A second's tolerance, given in milliseconds, is already more than this.
const MAX_TOLERANCE = 600;

/** An unset environment variable must not turn a check off. Each option is read once. */
function readChecks(options: ClaimOptions): Partial<Record<(typeof CHECKS)[number], unknown>> {
  const given = CHECKS.filter((name) => name in options).map((name) => [name, options[name]]);
  const unset = given.find(([, value]) => value === undefined);
  if (!unset) return Object.fromEntries(given);
  throw new TypeError(`${unset[0]} must not be undefined: give it a value, or leave it out`);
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

function oneOrMore(value: unknown, name: string): ReadonlySet<unknown> | undefined {
  if (value === undefined) return undefined;
  return new Set(Array.isArray(value) ? checkStrings(value, name) : [checkString(value, name)]);
}

function clockOf(now: ClaimOptions['now']): () => number {
  if (now === undefined) return systemClock;
  if (typeof now === 'function') return () => wholeSeconds(now());
  const fixed = wholeSeconds(now);
  return () => fixed;
}

/** RFC 7515, section 4.1.9. */
function mediaType(typ: string): string {
  return (typ.includes('/') ? typ : `application/${typ}`).toLowerCase();
}

function audienceCheck(audience: unknown, options: ClaimOptions): (claims: JwtClaims) => void {
  const audiences = oneOrMore(audience, 'audience');
  const isAny = checkBoolean(options.anyAudience, 'anyAudience', false);
  if (audiences && isAny) throw new RangeError('anyAudience must not be true beside an audience');
  return ({ aud }) => {
    if (isAny || aud === undefined) return;
    if (!audiences) {
      throw new SplitbaseError(
        'JWT_AUDIENCE',
        "The token has an aud, and the verifier has no audience. Give it this service's name, or pass { anyAudience: true }.",
      );
    }
    if (!(Array.isArray(aud) ? aud : [aud]).some((name) => audiences.has(name)))
      throw new SplitbaseError('JWT_AUDIENCE', "The token's aud names no accepted audience.");
  };
}

function timeCheck(maxAge: number | undefined, options: ClaimOptions): (claims: JwtClaims) => void {
  const { clockTolerance = 0, allowNoExpiry, now: time } = options;
  const tolerance = checkDuration(clockTolerance, 'clockTolerance', MAX_TOLERANCE);
  const needsExp = !checkBoolean(allowNoExpiry, 'allowNoExpiry', false) && maxAge === undefined;
  const clock = clockOf(time);
  return (claims) => {
    for (const name of TIME_CLAIMS) {
      if (claims[name] === undefined || isSeconds(claims[name])) continue;
      throw new SplitbaseError(
        'JWT_MALFORMED',
        `The token's ${name} is not a number of seconds since 1970. Its issuer may have written milliseconds.`,
      );
    }
    const { iat, nbf, exp } = claims;
    if (needsExp && exp === undefined) {
      throw new SplitbaseError(
        'JWT_MISSING_CLAIM',
        'The token has no exp claim, so it would never expire. Sign it with expiresIn, or give the verifier maxAge or { allowNoExpiry: true }.',
      );
    }
    const now = clock();
    if (nbf !== undefined && nbf > now + tolerance)
      throw new SplitbaseError('JWT_NOT_YET_VALID', "The token's nbf is still to come.");
    if (exp !== undefined && exp <= now - tolerance)
      throw new SplitbaseError('JWT_EXPIRED', "The token's exp has passed.");
    if (maxAge === undefined) return;
    const age = now - iat!;
    if (age - tolerance > maxAge)
      throw new SplitbaseError('JWT_TOO_OLD', "The token's iat is longer ago than maxAge.");
    if (age < -tolerance)
      throw new SplitbaseError('JWT_NOT_YET_VALID', "The token's iat is still to come.");
  };
}

/** Checks the options once. The result gives a token's claims, or throws. */
export function claimsReader(options: ClaimOptions): (token: Token) => JwtClaims {
  const { issuer, audience, typ, requiredClaims = [], maxAge } = readChecks(options);
  const type = typ === undefined ? undefined : mediaType(checkString(typ, 'typ'));
  const issuers = oneOrMore(issuer, 'issuer');
  const checkAudience = audienceCheck(audience, options);
  const checkTimes = timeCheck(
    maxAge === undefined ? undefined : checkDuration(maxAge, 'maxAge'),
    options,
  );
  const required = [
    ...(issuers ? ['iss'] : []),
    ...(audience === undefined ? [] : ['aud']),
    ...(maxAge === undefined ? [] : ['iat']),
    ...checkStrings(requiredClaims, 'requiredClaims'),
  ];
  return ({ header, payload }) => {
    const claims = parseObject(payload);
    if (!claims)
      throw new SplitbaseError('JWT_MALFORMED', "The token's payload is not a JSON object.");
    if (type && (typeof header.typ !== 'string' || mediaType(header.typ) !== type))
      throw new SplitbaseError('JWT_TYPE', `The token's typ is not ${typ}.`);
    const missing = required.find((name) => !Object.hasOwn(claims, name));
    if (missing !== undefined)
      throw new SplitbaseError('JWT_MISSING_CLAIM', `The token has no ${missing} claim.`);
    if (issuers && !issuers.has(claims.iss))
      throw new SplitbaseError('JWT_ISSUER', "The token's iss is not an accepted issuer.");
    checkAudience(claims);
    checkTimes(claims);
    return claims;
  };
}
