// Follows a trace's table and sentences with pencil and paper. Its variables change only by the
// table's own assignments, and every value that it reaches must be the lab's.
import assert from 'node:assert/strict';
import { tableOf } from 'splitbase/lab.js';
import { mod, modPow } from '../../support/random.js';
import { evaluate, fromProse, fromTex, searchMultiples } from './algebra.js';
import { CLAIMS } from './claims.js';

const NAME = String.raw`(?<![A-Za-z'])(?:[A-Zcdgkn]'?)(?![A-Za-z])(?:\[[^\]]*\])?`;
const ATOM = String.raw`(?:${NAME}|\d+P?|\((?:[^()]|\([^()]*\))*\))(?:\^\(-?\d+\))?`;
const SIDE = String.raw`-?${ATOM}(?:(?:[*/]-?| [-+] )${ATOM})*`;
const EQUATION = new RegExp(`${SIDE}(?: [=≡] ${SIDE})+`, 'g');
const GROUP_VARIABLE = /^(?:[EGHLQRSXY](?:\[.*)?|P'|slot.*|spare)$/;

const curves = new Map();

export class Reader {
  /** How many equations have been evaluated. */
  count = 0;

  constructor(trace) {
    const { options, method, bits, modulus } = trace;
    const { group, scalar } = options;
    Object.assign(this, {
      trace,
      group,
      method,
      modulus,
      radix: BigInt(trace.table?.layout.radix ?? 2),
    });
    this.isModp = group.kind === 'modp';
    this.names = new Map(
      Object.entries({ P: { of: 1n }, g: { of: 1n }, O: { of: 0n }, k: scalar }),
    );
    this.names.set('S', { of: 1n }).set("P'", { of: 1n }).set('C', 0n).set('n', modulus);
    if (method.c) this.names.set('c', BigInt(method.c));
    if (method.name === 'ladder') this.names.set('R[1]', { of: 1n });
    if (trace.table) {
      const integers = { kind: 'integers', order: modulus, freeNegation: !this.isModp };
      this.table = tableOf({ group: integers, method, bits });
    }
    if ('x' in group) {
      const key = Object.values(group).join();
      if (!curves.has(key)) curves.set(key, searchMultiples(group));
      this.multiples = curves.get(key);
    }
  }

  /** T[row][column], with the columns numbered as the method's first line says. */
  entry(row, column) {
    if (this.method.name !== 'split-rns') return this.table[row][column - 1];
    const weight = this.radix ** BigInt(row);
    const { m0, m1 } = this.method;
    let u = 1;
    while (u % m0 !== column) u += m1;
    const stored = BigInt(u) * weight;
    return this.table[row].includes(stored) || this.table[row].includes(-stored)
      ? stored
      : undefined;
  }

  value(text, options) {
    const lookUp = (name) => {
      const [, row, column] = /^T\[(\d+)\]\[(\d+)\]$/.exec(name) ?? [];
      if (row) return { of: this.entry(Number(row), Number(column)) };
      return this.names.get(name) ?? (GROUP_VARIABLE.test(name) ? { of: 0n } : undefined);
    };
    const xOnly = /^\((\d+), ±y\)$/.exec(text);
    return xOnly ? [BigInt(xOnly[1])] : evaluate(text, lookUp, options);
  }

  /** The point, residue or integer that an element is, in the lab's form. */
  concrete({ of }) {
    const { kind, p, g, order } = this.group;
    if (kind === 'integers') return order ? mod(of, order) : of;
    if (kind === 'modp') return modPow(g, mod(of, order), p);
    return this.multiples[Number(mod(of, BigInt(this.multiples.length)))];
  }

  /** Asserts that two sides are equal. */
  same(left, right, modulus) {
    this.count++;
    if (left.of !== undefined && right.of !== undefined) {
      const gap = left.of - right.of;
      return assert.equal(this.modulus ? gap % this.modulus : gap, 0n);
    }
    if (right.of !== undefined) return this.same(right, left);
    if (left.of === undefined) {
      return modulus ? assert.equal(mod(left - right, modulus), 0n) : assert.deepEqual(left, right);
    }
    const concrete = this.concrete(left);
    assert.deepEqual(right.length === 1 ? concrete.slice(0, 1) : concrete, right);
  }

  /** The value of `a = b ≡ c`, once each link is checked. */
  chain(text, isPowers, modulus = this.radix) {
    const parts = text.split(/ ([=≡]) /);
    const sides = parts.filter((_, i) => i % 2 === 0);
    const options = { isPowers, modulus: text.includes('≡') && modulus };
    const values = sides.map((side) => this.value(side, options));
    for (let i = 1; i < sides.length; i++) {
      const isIdentity = values[0].of !== undefined && ['O', '1'].includes(sides[i]);
      // A toy group reaches its identity at every multiple of its order.
      if (isIdentity) assert.deepEqual(this.concrete(values[0]), this.concrete({ of: 0n }));
      else this.same(values[0], values[i], parts.slice(0, 2 * i).includes('≡') && modulus);
    }
    return values[0];
  }

  /** Asserts that an element is the one that the lab computed in this step. */
  isOutcome(element) {
    const { value } = this.step.values;
    const concrete = this.concrete(element);
    const isXOnly = this.multiples && typeof value === 'bigint';
    assert.deepEqual(
      isXOnly ? concrete[0] : concrete,
      value?.x === undefined ? value : [value.x, value.y],
    );
    this.count++;
  }

  /** What the lab's step says that each of the table's numbers is. */
  #numbersOf({ values: v, event }, name) {
    const powers = () =>
      v.exponents.reduce((all, e, j) => all * BigInt(this.method.bases[j]) ** BigInt(e), 1n);
    const byName = {
      [`k[${v.i}]`]: () => v.digit,
      [`K[${v.i}]`]: () => v.digit,
      [`k'[${v.i}]`]: () => v.coefficient,
      [`d[${v.i}]`]: () =>
        this.method.name === 'half-exponent' ? [v.high, v.low] : (v.signed ?? v.low ?? v.digit),
      [`(k'[0][${v.i}], k'[1][${v.i}])`]: () => [v.column, v.bucket],
      [`(s[${v.i}], k[0][${v.i}], k[1][${v.i}])`]: () => [v.sign, v.bucket, v.column],
      [`(a, j)[${v.i}]`]: () => [v.digit, v.shift],
      [`a[${v.position}]`]: () => v.teeth.toReversed(),
      [`a[${v.position},${v.block}]`]: () => v.teeth.toReversed(),
      [`seed[${v.bucket}]`]: () => v.seed,
      '(d; e)': () => [v.digit, ...v.exponents],
      correction: () => v.correction,
      A: () => v.offset,
      B: powers,
      C: () => v.carry,
      K: () => v.scalar,
      Π: () => v.product,
      d: () => v.adjusted ?? v.digit,
      k: () => v.rest ?? 1,
      n: () => v.length,
      q: () => v.quotient + BigInt(v.carry + v.margin),
      ...(event === 'offset' && { Q: () => v.seedRadix }),
    };
    const numbers = byName[name]?.();
    return Array.isArray(numbers)
      ? numbers.map(BigInt)
      : numbers === undefined
        ? numbers
        : BigInt(numbers);
  }

  readRow(step, formula, isPowers) {
    this.step = step;
    this.before = new Map(this.names);
    for (const statement of formula.split(',\\quad ').map(fromTex))
      this.#carryOut(statement, isPowers);
  }

  #carryOut(statement, isPowers) {
    const { step } = this;
    if (statement.startsWith('divisors: ')) {
      const divisors = this.method.bases.filter(
        (base) => this.names.get('k') % BigInt(base) === 0n,
      );
      return assert.equal(statement, `divisors: ${divisors.join(', ') || 'none'}`);
    }
    const [equation, modulus] = statement.replace(/^keep /, '').split(' modulo ');
    if (modulus) assert.equal(BigInt(modulus), this.radix);
    const [text, column] = equation.split(' → ');
    if (column) assert.equal(Number(column), step.values.sign * step.values.column + 0);
    if ('value' in step.values) {
      const [expression, target] = text.split(' ← ').toReversed();
      if (step.event === 'result') this.names.set('k', this.trace.options.scalar);
      const value =
        expression.startsWith('1') && isPowers ? { of: 0n } : this.chain(expression, isPowers);
      this.isOutcome(value);
      this.outcome = value;
      return target && this.names.set(target, value);
    }
    if (step.event === 'euclid-round') return this.chain(text, isPowers);
    const [, name, expression] = /^(.*?) [←=] (.*)$/.exec(text);
    const value = this.chain(expression, isPowers);
    this.same(value, this.#numbersOf(step, name));
    if (name !== 'n') this.names.set(name, value);
  }

  /** After its row. Each number must be in a claim or an equation, and each of those must hold. */
  readSentence(sentence) {
    let rest = fromProse(sentence);
    for (const [pattern, holds] of CLAIMS) {
      rest = rest.replace(pattern, (claim, ...found) => {
        const parts = found
          .slice(0, -2)
          .map((part) => (/^[-+]?\d+$/.test(part) ? BigInt(part) : part));
        assert.ok(holds(this, ...parts), `"${claim}" is false`);
        this.count++;
        return '¶';
      });
    }
    rest = rest.replaceAll(EQUATION, (equation) => {
      const value = this.chain(equation, this.isModp);
      if (value.of !== undefined) this.isOutcome(value);
      return '¶';
    });
    // A value on its own, as in "Keep P at hand".
    rest = rest.replace(/(?<=: |Keep |becomes |result is )(?:-?\d*P|O)(?=[. ])/, (text) => {
      this.isOutcome(this.value(text));
      return '¶';
    });
    assert.doesNotMatch(rest, /[\d=≡]/, 'a number was not checked');
  }
}
