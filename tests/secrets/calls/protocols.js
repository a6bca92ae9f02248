// What protocols are built from: scalars, and sums and products of secret elements.
import { ffdhe2048, modpGroup } from 'splitbase/modp.js';
import { createTable } from 'splitbase/tables.js';
import { dsaParameters } from '../../support/groups.js';
import { RISTRETTO } from '../../support/hashers.js';
import { toBytes } from '../../support/random.js';
import { GROUPS, SCHEMES } from '../../support/schemes.js';
import {
  anyBytes,
  BIGINT,
  call,
  plainAndHardened,
  refusal,
  SECRET_RESULT,
  secretsAbove,
  secretsBelow,
} from './call.js';

function scalarCalls(name, scalars, order, variant = '') {
  const [nonzero, any] = [secretsBelow(order), secretsBelow(order, [0n])];
  const other = nonzero.at(-3);
  const listed = (member, secrets, run) =>
    call(`${name}.scalars.${member}${variant}`, secrets, run, SECRET_RESULT);
  const onEachSide = (member) => (a) => [scalars[member](a, other), scalars[member](other, a)];
  return [
    ...['add', 'subtract', 'multiply'].map((member) => listed(member, any, onEachSide(member))),
    listed('negate', any, scalars.negate),
    listed('invert', nonzero, scalars.invert),
    listed('reduce', anyBytes(2 * other.length + 3), scalars.reduce),
    listed('random', nonzero.slice(-2), () => scalars.random()),
    refusal(`${name}.scalars.add${variant}, out of range`, secretsAbove(order), (b) =>
      scalars.add(other, b),
    ),
  ];
}

// A point cannot be wiped, so these are traced as far as the public bytes that they lead to.
function pointCalls({ name, ours }) {
  const { BASE, Fn } = ours.Point;
  // With these keys the operands are equal, opposite or the identity. No sum below is the identity.
  const keys = secretsBelow(Fn.ORDER);
  const far = BASE.multiply(1000n);
  const bases = [BASE, BASE.double(), BASE.double().precompute(4)];
  const listed = (member, run) =>
    call(`${name}.point.${member}`, keys, (key) => run(BASE.multiply(key)));
  const published = (point) => point.add(far).toBytes();
  return [
    call(`${name}.point.multiply, by bytes`, keys, (key) =>
      bases.map((base) => published(base.multiply(key))),
    ),
    refusal(`${name}.point.multiply, out of range`, secretsAbove(Fn.ORDER), (key) =>
      far.multiply(key),
    ),
    listed('add', (point) => published(point.add(BASE))),
    listed('subtract', (point) => published(BASE.subtract(point))),
    listed('double', (point) => published(point.add(BASE).double())),
    listed('negate', (point) => [point, point.add(BASE)].map((each) => published(each.negate()))),
    listed('equals', (point) => point.add(BASE).equals(far)),
    listed('is0', (point) => point.add(far).is0()),
    listed('toBytes', (point) => point.toBytes()),
  ];
}

function commitmentCall({ name, ours }) {
  const { BASE, Fn } = ours.Point;
  let table;
  return call(`${name}.table.multiply, to bytes`, secretsBelow(Fn.ORDER, [0n]), (key) =>
    (table ??= createTable(ours, { maxBytes: 2 ** 14 }))
      .multiply(key)
      .add(BASE.double().double())
      .toBytes(),
  );
}

function productCalls(group) {
  const factors = secretsBelow(group.p, [0n]);
  const other = toBytes(group.g, factors[0].length);
  return [
    call(
      'modp.multiplyBytes',
      factors,
      (a) => [group.multiplyBytes(a, other), group.multiplyBytes(other, a)],
      SECRET_RESULT,
    ),
    call('modp.multiply', factors, (a) => group.multiply(a, other), BIGINT),
  ];
}

const small = modpGroup(dsaParameters('1024/160'));

export const PROTOCOL_CALLS = [
  ...[...SCHEMES, RISTRETTO].flatMap(({ name, ours }) =>
    scalarCalls(name, ours.scalars, ours.Point.Fn.ORDER),
  ),
  ...scalarCalls('modp', small.scalars, small.q),
  ...scalarCalls('modp', ffdhe2048.scalars, ffdhe2048.q, ', at 2047 bits'),
  ...GROUPS.flatMap(plainAndHardened(pointCalls)),
  ...pointCalls(RISTRETTO),
  ...[...GROUPS, RISTRETTO].map(commitmentCall),
  ...productCalls(small),
];
