// Evaluates the page's mathematics as a reader would: from the text alone, with none of its code.
// A value is a bigint, a tuple, or { of }, which is that multiple of P or that power of g.
import { mod, modPow } from '../../support/random.js';

const SUPERSCRIPTS = /[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+/g;
const TOKEN = /\d+|(?:spare|slot|seed|correction|[A-Za-z]'?)(?:\[[^\]]*\])*|\S/g;

/** A sentence's mathematics in ASCII. */
export function fromProse(text) {
  return text
    .replaceAll(SUPERSCRIPTS, (raised) => `^(${raised.normalize('NFKD')})`)
    .replaceAll('−', '-')
    .replaceAll('′', "'")
    .replaceAll('·', '*');
}

/** A formula in the same ASCII, with R_{1} as R[1]. */
export function fromTex(tex) {
  return tex
    .replaceAll(/\\text\{([^}]*)\}/g, '$1')
    .replaceAll(/\^\{\((\d)\)\}_\{(\d+)\}/g, '[$1][$2]')
    .replaceAll(/_\{([^}]*)\}/g, '[$1]')
    .replaceAll('\\mathcal{O}', 'O')
    .replaceAll(/\\pmod\{(\d+)\}/g, 'modulo $1')
    .replaceAll(/\\(?:times|cdot)/g, '*')
    .replaceAll('\\bmod', '%')
    .replaceAll('\\gets', '←')
    .replaceAll('\\equiv', '≡')
    .replaceAll('\\pm ', '±')
    .replaceAll('\\to', '→')
    .replaceAll('\\textstyle\\prod B', 'Π')
    .replaceAll(/\\[, ]/g, ' ')
    .replaceAll('{', '(')
    .replaceAll('}', ')');
}

const isElement = (value) => typeof value === 'object';

function refuse(what) {
  throw new TypeError(`cannot ${what}`);
}

function multiply(left, right, isPowers) {
  if (!isElement(left) && !isElement(right)) return left * right;
  if (isPowers) return { of: left.of + right.of };
  return isElement(left) ? refuse('multiply a point') : { of: left * right.of };
}

function divide(left, right, modulus) {
  if (modulus) return left * modPow(mod(right, modulus), modulus - 2n, modulus);
  return left % right ? refuse('divide exactly') : left / right;
}

/** `lookUp` gives a name's value. With a prime `modulus`, a fraction is a residue. */
export function evaluate(text, lookUp, { modulus, isPowers } = {}) {
  const tokens = text.match(TOKEN);
  const take = (token) => tokens[0] === token && tokens.shift();
  const negate = (value) => (isElement(value) ? { of: -value.of } : -value);
  function atom() {
    if (!take('(')) {
      const token = tokens.shift();
      return /^\d/.test(token) ? BigInt(token) : (lookUp(token) ?? refuse(`find ${token}`));
    }
    const items = [sum()];
    while (take(',') || take(';')) items.push(sum());
    if (!take(')')) refuse('close a bracket');
    return items.length > 1 ? items : items[0];
  }
  function power() {
    if (take('-')) return negate(power());
    const base = atom();
    if (!take('^')) return base;
    if (!isElement(base)) return base ** atom();
    return isPowers ? { of: base.of * atom() } : refuse('raise a point');
  }
  function product() {
    let value = power();
    for (;;) {
      if (take('/')) value = divide(value, power(), modulus);
      else if (take('%')) value = mod(value, power());
      else if (take('*') || /^[\w(]/.test(tokens[0] ?? ''))
        value = multiply(value, power(), isPowers);
      else return value;
    }
  }
  function sum() {
    let value = product();
    while (tokens[0] === '+' || tokens[0] === '-') {
      const term = tokens.shift() === '+' ? product() : negate(product());
      if (isElement(value) !== isElement(term) || (isElement(term) && isPowers)) refuse('add');
      value = isElement(value) ? { of: value.of + term.of } : value + term;
    }
    return value;
  }
  const value = sum();
  return tokens.length ? refuse(`read ${tokens.join(' ')}`) : value;
}

/** The multiples of a toy curve's base, as [x, y], found by search and not by a formula for sums. */
export function searchMultiples({ kind, p, a, b, A, B, x, y }) {
  const [c2, c1, c0, scale] = kind === 'montgomery' ? [A, 1n, 0n, B] : [0n, a, b, 1n];
  const field = Array.from({ length: Number(p) }, (_, i) => BigInt(i));
  // On a line that meets the curve at three places, the cubic is the product of its root factors.
  function third([x1, y1]) {
    for (const slope of field) {
      const line = (at) => y1 + slope * (at - x1);
      if (mod(line(x) - y, p)) continue;
      const cubic = (at) => at ** 3n + c2 * at * at + c1 * at + c0 - scale * line(at) ** 2n;
      const root = field.find((x3) =>
        [0n, 1n, 2n].every((at) => !mod(cubic(at) - (at - x) * (at - x1) * (at - x3), p)),
      );
      if (root !== undefined) return [root, mod(-line(root), p)];
    }
  }
  const multiples = [null];
  for (let point = [x, y]; point; point = third(point)) multiples.push(point);
  return multiples;
}
