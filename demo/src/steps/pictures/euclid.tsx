// Euclid's rounds for one digit: each bar is a dividend, cut into divisors and a remainder.
import { short } from '../../common/text.js';
import { Panel } from '../../ui/parts.js';
import { all, is, last, type Moment } from '../model/moment.js';
import { digitInHand } from './digits.js';
import { classes } from './parts.js';

const percent = (part: number, whole: number): string => `${(100 * part) / whole}%`;

export function Euclid(moment: Moment) {
  const {
    trace: { method },
    done,
    step,
  } = moment;
  if (method.name !== 'split-prime') return null;
  const { R, c } = method;
  const digits = all(done, 'adjusted-digit');
  const i = Math.min(digitInHand(moment) ?? Infinity, digits.length - 1);
  const [digit, next] = [digits[i], digits[i + 1]];
  const since = digit ? done.slice(done.indexOf(digit), next && done.indexOf(next)) : [];
  const rounds = all(since, 'euclid-round');
  const split = last(since, 'split')?.values;

  let caption = `Euclid's algorithm on ${R} and a digit d stops at the first remainder below ${c}.`;
  if (split?.column) {
    const fraction = `${short(split.sign * split.bucket)}/${split.column}`;
    const reason = rounds.length
      ? 'the last remainder is the bucket, and its coefficient gives the sign and the column'
      : `it is already below ${c}, so it takes no round`;
    caption = `d ≡ ${fraction} modulo ${R}: ${reason}.`;
  } else if (split) caption = `d ≡ 0 modulo ${R}, so there is nothing to split.`;

  return (
    <Panel
      id="euclid"
      title="Euclid's rounds"
      aside={digit && `digit ${digit.values.i}: d = ${short(digit.values.adjusted)}`}
    >
      <ol class="rounds" data-empty={split ? 'This digit needs no round.' : 'No round yet.'}>
        {rounds.map((round) => {
          const { dividend, divisor, quotient, remainder, coefficient } = round.values;
          const isLast = remainder < c;
          return (
            <li class={classes({ now: round === step || (isLast && is(step, 'split')) })}>
              <span>
                {dividend} = {quotient}·{divisor} +{' '}
                <b class={classes({ sum: isLast })}>{remainder}</b>
              </span>
              <span class="cut" aria-hidden="true">
                <i class="remainder" style={{ width: percent(remainder, R) }} />
                <i
                  class="divisors"
                  style={{
                    width: percent(quotient * divisor, R),
                    backgroundSize: percent(1, quotient),
                  }}
                />
                <i class="bound" style={{ left: percent(c, R) }} />
              </span>
              <span>
                {remainder} ≡ <b class={classes({ stored: isLast })}>{short(coefficient)}</b>·d
              </span>
            </li>
          );
        })}
      </ol>
      <p class="caption">
        {caption} {rounds.length > 0 && `Each bar starts with its remainder; the line marks ${c}.`}
      </p>
    </Panel>
  );
}
