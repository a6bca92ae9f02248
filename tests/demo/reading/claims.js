// What each phrase with a number in it asserts. `r` is the Reader, and the rest are the captures.
// Digits are checked against the scalar and the earlier steps, and not just the step's own values.
const [N, LIST] = [String.raw`([-+]?\d+)`, String.raw`(-?\d+(?:, -?\d+)*)`];
const ELEMENT = String.raw`(-?\d*P|g(?:\^\(-?\d+\))?|S|E)`;
const VARIABLE = String.raw`([A-Z]\[[^\]]*\]|[A-Z]'?)`;

const pattern = (texts, ...parts) => new RegExp(String.raw(texts, ...parts));
const listOf = (text) => String(text).split(', ').map(BigInt);
const own = (r, ...keys) => keys.map((key) => BigInt(r.step.values[key])).join();
const are = (r, keys, ...numbers) => own(r, ...keys.split(' ')) === numbers.join();
const digitAt = (r, i) =>
  r.names.get(`d[${i}]`) ?? r.names.get(`k[${i}]`) ?? r.names.get(`K[${i}]`);
const rowOf = (r, i) => r.table[i].map((entry) => entry / r.radix ** BigInt(i));
const spelled = (digits) => digits.reduce((sum, digit) => 2n * sum + digit, 0n);
const digitsFrom = (r, i, count) =>
  Array.from({ length: Number(count) }, (_, j) => digitAt(r, i + count - 1n - BigInt(j)) ?? 0n);
const held = (r, name) => r.before.get(name)?.of ?? 0n;
const gain = (r, name) => r.names.get(name).of - held(r, name);
const isCover = (r) => r.method.name === 'split-cover';
const isWritten = (r, name) => r.names.get(name) === r.outcome;
const positionOfS = (r) => BigInt(r.names.get('S').of.toString(2).length - 1);

function isDigitInHand(r, digits) {
  const { steps } = r.trace;
  const earlier = steps.slice(0, steps.indexOf(r.step));
  const column = steps.find(
    ({ event, values }) => event === 'column' && BigInt(values.position) === positionOfS(r),
  );
  const i = column?.values.i ?? earlier.findLast(({ event }) => event === 'double').values.i;
  return String(digitAt(r, i)) === listOf(digits).join();
}

const fixedBase = [
  [
    pattern`Digit ${N} of (k|K) in radix ${N} is ${N}, which stands for (\S+)\.`,
    (r, i, name, R, d, worth) =>
      R === r.radix && (r.names.get(name) / R ** i) % R === d && r.value(worth) === d * R ** i,
  ],
  [
    pattern`The digit ${N} (plus|less) the carry ${N} is (?=${N})`,
    (r, d, word, C, sum) =>
      are(r, 'digit', d) && C === r.before.get('C') && sum === (word === 'plus' ? d + C : d - C),
  ],
  [
    pattern`${N}, more than half of ${N}, so write it as ${N} and carry 1`,
    (r, sum, R, d) =>
      R === r.radix && 2n * sum > R && d === sum - R && are(r, 'signed carry', d, 1),
  ],
  [
    pattern`${N}, at most half of ${N}`,
    (r, sum, R) => R === r.radix && 2n * sum <= R && are(r, 'signed', sum),
  ],
  [
    pattern`(?:of comb ${N} )?rest on positions ${LIST} and read ${LIST}\. (?:In binary that is ${N}|Together they are worth ${N}|They are all zeros)`,
    (r, block = 0n, places, teeth, binary = 0n, worth) => {
      const [bits, read] = [listOf(places), listOf(teeth)];
      const total = read.reduce((sum, tooth, t) => sum + (tooth << bits[t]), 0n);
      const isTrue =
        worth === undefined
          ? spelled(read) === binary &&
            are(r, 'column', binary) &&
            bits.every((bit, t) => ((r.names.get('k') >> bit) & 1n) === read[t])
          : worth === total;
      return isTrue && total === r.step.term && are(r, 'block', block);
    },
  ],
  [
    pattern`pick column ${N}(, negated)?`,
    (r, column, minus) => are(r, 'column sign', column, minus ? -1 : 1),
  ],
  [
    pattern`±1 spell only odd numbers,? and k is (even, so they spell k \+ 1, with a correction of -1|odd, so the correction is 0)`,
    (r, text) => text.startsWith('odd') === (r.names.get('k') % 2n === 1n),
  ],
  [
    pattern`Window ${N} holds (?:one digit that is not 0: ${N}, at place ${N}|only zeros)`,
    (r, i, d = 0n, place = 0n) =>
      spelled(digitsFrom(r, i * BigInt(r.method.w), BigInt(r.method.w))) === d << place,
  ],
  [
    pattern`Digit ${N} is ${N}; (plus|less) the carry ${N}, that leaves d = ${N}`,
    (r, i, d, word, C, rest) =>
      digitAt(r, i) === d && C === r.before.get('C') && rest === (word === 'plus' ? d + C : d - C),
  ],
  [
    pattern`The remainder is (not yet )?below (?=c = )`,
    (r, not) => r.step.values.remainder < r.method.c === !not,
  ],
  [pattern`[Mm]odulo ${N}`, (r, R) => R === r.radix],
  [
    pattern`sign ${N}, bucket ${N}, and column ${N}, which holds ${N}`,
    (r, sign, bucket, column, u) =>
      are(r, 'sign bucket column', sign, bucket, column) &&
      (isCover(r) ? rowOf(r, 0) : rowOf(r, r.step.values.i))[column - 1n] === u,
  ],
  [
    pattern`column ${N}, which holds ${N}, goes to bucket ${N}`,
    (r, column, u, bucket) =>
      r.entry(0, Number(column)) === u && are(r, 'column bucket', column, bucket),
  ],
  [pattern`(?<=${N}\*\d+, )carry ${N}`, (r, times, C) => times === C && are(r, 'carry', C)],
  [pattern`(?:so carry|The carry is) ${N}`, (r, C) => are(r, 'carry', C)],
  [
    pattern`the carry ${N}, negated, becomes a last coefficient: (\S+)\.`,
    (r, C, worth) =>
      C === r.names.get('C') && r.value(worth) === r.step.term && are(r, 'coefficient', -C),
  ],
  [
    pattern`What is left of K is q = ${N}\. It takes the last carry ${N}, and a margin of ${N} that keeps it from going negative: ${N}`,
    (r, q, C, margin, sum) =>
      q === r.names.get('K') / r.radix ** BigInt(r.trace.table.layout.digits) &&
      C === r.names.get('C') &&
      sum === q + C + margin &&
      sum === r.names.get('q'),
  ],
  [
    pattern`Digit ${N} of q is ${N}, so bucket \1 starts from the seed (?:\2 - ${N} = )?${N}`,
    (r, j, d, centre = 0n, seed) =>
      (r.names.get('q') / r.names.get('Q') ** j) % r.names.get('Q') === d &&
      seed === d - centre &&
      are(r, 'seed', seed),
  ],
  [
    pattern`(?:In row ${N}, read|Scan row ${N}, which has ${N} entr(?:y|ies), and keep) (?:column ${N}(, negated)?|no column, as the digit is 0)`,
    (r, direct, scanned, count, column, minus) => {
      const row = Number(direct ?? scanned);
      const entry = column === undefined ? 0n : r.entry(row, Number(column));
      r.isOutcome({ of: minus ? -entry : entry });
      return count === undefined
        ? !r.trace.options.constantTime
        : Number(count) === r.table[row].length;
    },
  ],
  [
    /It is the -1 that a digit in bucket 0 needs/,
    (r) => r.outcome.of === -(r.radix ** BigInt(r.step.values.row)),
  ],
  [/This coefficient is 0/, (r) => r.step.values.dummy],
  [
    pattern`a spare copy of bucket ${N}`,
    (r, j) => r.outcome.of === held(r, `Y[${j}]`) + held(r, 'E'),
  ],
  [
    pattern`The weight of bucket ${N} is ${N}, binary ${N}\. Its bit ${N} is set`,
    (r, j, weight, binary, bit) =>
      are(r, 'bucket bit', j, bit) &&
      weight === (isCover(r) ? 1n << j : j || 1n) &&
      weight === BigInt(`0b${binary}`) &&
      (weight >> bit) % 2n === 1n,
  ],
  [pattern`Move on to bit ${N}`, (r, bit) => are(r, 'bit', bit)],
  [pattern`bucket ${N}`, (r, j) => isWritten(r, `Y[${j}]`)],
];

const variableBase = [
  [
    pattern`The digit at position ${N} is ${N}(?:, which stands for (\S+)\.)?`,
    (r, i, d, worth) => digitAt(r, i) === d && (!worth || r.value(worth) === d << i),
  ],
  [
    pattern`Take a window of ${N} digits?, down to position ${N}\. Its value is ${N}`,
    (r, count, i, value) =>
      spelled(digitsFrom(r, i, count)) === value && are(r, 'i length', i, count),
  ],
  [
    pattern`Take a run of ${N} zeros?, down to position ${N}`,
    (r, count, i) => !digitsFrom(r, i, count).some(Boolean),
  ],
  [pattern`The window's value is ${N}`, (r, d) => r.names.get('d') === d],
  [pattern`Move down to position ${N}`, (r, i) => are(r, 'i', i)],
  [pattern`Do ${N} doublings of R`, (r, times) => r.outcome.of === held(r, 'R') << times],
  [pattern`one inversion instead of ${N}`, (r, times) => are(r, 'times', times)],
  [pattern`Bit ${N} is ${N}`, (r, i, bit) => ((r.names.get('k') >> i) & 1n) === bit],
  [/The rungs again differ by exactly the base/, (r) => r.value('R[1] - R[0]').of === 1n],
  [
    pattern`Column ${N} pairs the digit ${N} of the high half with ${N} of the low half\. It stands for (.*)\.`,
    (r, i, high, low, worth) =>
      are(r, 'i high low', i, high, low) && r.value(worth) === r.step.term,
  ],
  [pattern`(?:This is the|The) (?:digit|column) \(?${LIST}\)?(?=, so|, but| needs)`, isDigitInHand],
  [pattern`For position ${N}`, (r, position) => position === positionOfS(r)],
  [
    pattern`waits in slot ${N}, which makes ${N} in the buffer`,
    (r, slot, count) => isWritten(r, `slot[${slot}]`) && are(r, 'filled', count),
  ],
  [
    pattern`what waited in slot ${N} (?:in)?to ${VARIABLE}`,
    (r, slot, name) => gain(r, name) === held(r, `slot[${slot}]`),
  ],
  [pattern`The digits equal to ${N} have gathered (?=R\[\1\])`, (r, d) => are(r, 'digit', d)],
  [
    pattern`The (high|low) digit of R\[${N}, ${N}\] is ${N}, so it (starts|joins) G\[\4\]`,
    (r, half, high, low, d, verb) =>
      (half === 'high' ? high : low) === d &&
      r.outcome.of === held(r, `R[${high}, ${low}]`) + (verb === 'joins' ? held(r, `G[${d}]`) : 0n),
  ],
  [pattern`has then moved ${N} bits?`, (r, times) => are(r, 'times', times)],
  [
    pattern`What is left of k is ${N}, which (?:is divisible by ${LIST}|none)`,
    (r, k, divisors = '') =>
      k === r.names.get('k') &&
      r.method.bases.filter((base) => k % BigInt(base) === 0n).join(', ') === String(divisors),
  ],
  [
    pattern`Take the digit ${N} away, which leaves the even number ${N}`,
    (r, d, k) => k === r.before.get('k') - d && k % 2n === 0n,
  ],
  [
    pattern`${N} can be divided as it is, so the digit is 0`,
    (r, k) => k === r.before.get('k') && are(r, 'digit', 0),
  ],
  [
    pattern`Divide by (\S+), which leaves ${N}`,
    (r, by, k) => r.value(String(by)) * k === r.before.get('k'),
  ],
  [
    /what was left is (.*)\./,
    (r, sum) => {
      const { steps } = r.trace;
      return (
        r.value(sum) ===
        steps.slice(0, steps.indexOf(r.step)).findLast(({ event }) => event === 'test').values.rest
      );
    },
  ],
  [
    pattern`Only 1 is left.* stands for ${N}`,
    (r, product) => r.before.get('k') === 1n && r.step.term === product,
  ],
  [/closing 1/, (r) => r.names.get('k') === 1n],
  [
    pattern`(?:[Mm]ultiply|[Rr]aise) (?:the running base )?${VARIABLE} (?:by|to the power) ${N}`,
    (r, name, factor) => r.names.get(name).of === factor * held(r, name),
  ],
  [
    pattern`The digit is ${N}, so (add|multiply|subtract|divide out) the (running )?base`,
    (r, d, verb, running) =>
      d > 0n === /add|mul/.test(verb) && gain(r, 'Q') === d * held(r, running ? "P'" : 'P'),
  ],
];

const common = [
  [
    pattern`(?:[Aa]dd|[Mm]ultiply) ${ELEMENT} (?:in)?to (?:the dummy )?${VARIABLE}(?=:)`,
    (r, addend, name) => {
      r.same({ of: gain(r, name) }, r.value(addend, { isPowers: r.isModp }));
      return true;
    },
  ],
  [pattern`(?:[Aa]dd|[Mm]ultiply) ${ELEMENT} anyway`, (r) => r.step.values.dummy],
  [
    pattern`(?:[Dd]ouble|[Ss]quare) (R\[\d\])`,
    (r, name) => r.names.get(name).of === 2n * held(r, name),
  ],
  [pattern`(?:to|the dummy) (R\[[^\]]*\])`, (r, name) => isWritten(r, name)],
  [pattern`, as (?:${N}P = O|g\^\(${N}\) = 1)`, (r, n, m) => (n ?? m) === r.modulus],
  [pattern`Done: for k = ${N}`, (r, k) => k === r.trace.options.scalar],
  [/One side is the identity, so this costs nothing/, (r) => !r.step.operations.length],
];

export const CLAIMS = [...fixedBase, ...variableBase, ...common];
