// Times in a JWT are seconds. JavaScript and some other libraries count milliseconds, and taking
// those for seconds makes a token last for ever.
import { kindOf, wrongType } from '../../runtime/check.js';

/** A Date, or seconds since 1970. */
export type Moment = Date | number;

export const TIME_CLAIMS = ['iat', 'nbf', 'exp'] as const;

// As seconds this is the year 5138, and as milliseconds 1973.
const MAX_SECONDS = 1e11;
// 31 years. Anything longer is a moment that was taken for a duration, or is in milliseconds.
const MAX_DURATION = 1e9;

/** False for NaN too, which would pass every test of a time. */
export function isSeconds(time: unknown): time is number {
  return typeof time === 'number' && Math.abs(time) < MAX_SECONDS;
}

export function checkDuration(value: unknown, name: string, most = MAX_DURATION): number {
  if (typeof value !== 'number') throw wrongType(name, 'a number of seconds', value);
  if (value >= 0 && value <= most) return value;
  throw new RangeError(`${name} must be from 0 to ${most} seconds, not milliseconds, got ${value}`);
}

function wholeSeconds(moment: unknown): number {
  const seconds = kindOf(moment) === 'Date' ? Number(moment) / 1000 : moment;
  if (typeof seconds !== 'number') throw wrongType('now', 'a Date or a number of seconds', moment);
  if (isSeconds(seconds)) return Math.floor(seconds);
  throw new RangeError('now must be a valid Date, or seconds since 1970 and not milliseconds');
}

/** Gives whole seconds since 1970, by the system's clock unless told otherwise. */
export function clockOf(now: Moment | (() => Moment) = () => Date.now() / 1000): () => number {
  if (typeof now === 'function') return () => wholeSeconds(now());
  const fixed = wholeSeconds(now);
  return () => fixed;
}
