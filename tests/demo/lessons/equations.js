// Evaluates the formulas of a lesson's text, as fractions of BigInts or as points of the toy curve.
import { mod } from '../../support/random.js';
import { add, times } from './oracle.js';

class Unknown extends Error {}

const fraction = (top, bottom = 1n) => ({ top, bottom });
const isNumber = (value) => value?.top !== undefined;

function sum(a, b) {
  if (!isNumber(a)) return add(a, b);
  return fraction(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom);
}

function product(a, b) {
  return isNumber(b) ? fraction(a.top * b.top, a.bottom * b.bottom) : times(a.top, b);
}

function evaluate(text, letters) {
  const tokens = text.match(/\d+|[⁰¹²³⁴-⁹]+|[a-zA-Z][₀-₉ᵏ]?|\S/g);
  const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();

  function atom() {
    const token = tokens.shift();
    if (/^\d/.test(token)) return fraction(BigInt(token));
    if (/^[a-z]/i.test(token)) {
      if (!(token in letters)) throw new Unknown();
      return typeof letters[token] === 'bigint' ? fraction(letters[token]) : letters[token];
    }
    if (token !== '(') throw new SyntaxError(`${token} in ${text}`);
    const first = expression();
    const value = take(',') ? [first.top, expression().top] : first;
    if (!take(')')) throw new SyntaxError(`no closing bracket in ${text}`);
    return value;
  }
  function raised() {
    const base = atom();
    if (!/^[⁰¹²³⁴-⁹]/.test(tokens[0] ?? '')) return base;
    const exponent = BigInt(tokens.shift().normalize('NFKC'));
    return fraction(base.top ** exponent, base.bottom ** exponent);
  }
  function term() {
    let value = raised();
    while (/^[·/a-z]/i.test(tokens[0] ?? '')) {
      const isDivision = take('·', '/') === '/';
      const next = raised();
      value = product(value, isDivision ? fraction(next.bottom, next.top) : next);
    }
    return value;
  }
  function expression() {
    const negated = () => product(fraction(-1n), term());
    let value = take('−') ? negated() : term();
    for (let sign; (sign = take('+', '−'));) value = sum(value, sign === '+' ? term() : negated());
    return value;
  }

  try {
    const value = expression();
    if (tokens.length) throw new SyntaxError(`${tokens[0]} in ${text}`);
    return value;
  } catch (error) {
    if (error instanceof Unknown) return undefined;
    throw error;
  }
}

function agree(a, b, modulus) {
  if (!isNumber(a)) return String(a) === String(b);
  const gap = a.top * b.bottom - b.top * a.bottom;
  return (modulus ? mod(gap, modulus) : gap) === 0n;
}

/** Each = and ≡ whose two sides have a value, and whether it holds. */
export function claimsIn(text, letters) {
  return [...text.matchAll(/\$([^$]+)\$/g)].flatMap(([, formula]) => {
    const [, body, modulus] = /^(.*?)(?: \(mod (\d+)\))?$/.exec(formula);
    const parts = body.split(/ ([=≡]) /);
    if (parts.length === 1) return [];
    if (body.includes('≡') !== Boolean(modulus)) return [{ formula, holds: false }];
    const values = parts.map((part, i) => (i % 2 ? undefined : evaluate(part, letters)));
    return parts.flatMap((sign, i) => {
      const [left, right] = [values[i - 1], values[i + 1]];
      if (i % 2 === 0 || left === undefined || right === undefined) return [];
      return [{ formula, holds: agree(left, right, sign === '≡' && BigInt(modulus)) }];
    });
  });
}
