// The running check: the digits found so far and those still to come must add up to k.
import type { Moment } from './moment.js';

export interface Check {
  /** What each digit of this pass over k is worth, for those found so far. */
  terms: bigint[];
  found: bigint;
  toCome: bigint;
  holds: boolean;
}

const total = (terms: readonly bigint[]): bigint => terms.reduce((sum, term) => sum + term, 0n);

export function checkDigits({ trace, done }: Moment): Check {
  const { steps, options, modulus } = trace;
  // The terms of radix conversion add up to k, and so do those of recoding, so take one phase's.
  const phase = (
    done.findLast(({ term }) => term !== undefined) ?? steps.find(({ term }) => term !== undefined)
  )?.phase;
  const termsOf = (part: Moment['done']): bigint[] =>
    part.flatMap((step) => (step.phase === phase && step.term !== undefined ? [step.term] : []));
  const terms = termsOf(done);
  const [found, toCome] = [total(terms), total(termsOf(steps.slice(done.length)))];
  const gap = found + toCome - options.scalar;
  return { terms, found, toCome, holds: (modulus ? gap % modulus : gap) === 0n };
}
