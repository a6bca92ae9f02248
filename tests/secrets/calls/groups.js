// Multiples and powers, with a table and without.
import { ffdhe2048, modpGroup } from 'splitbase/modp.js';
import { createTable } from 'splitbase/tables.js';
import { dsaParameters, seededNumber } from '../../support/groups.js';
import { RISTRETTO } from '../../support/hashers.js';
import { CONSTANT_TIME_METHODS, labelOf } from '../../support/methods.js';
import { bitsOf, toBigint, toBytes } from '../../support/random.js';
import { GROUPS } from '../../support/schemes.js';
import {
  BIGINT,
  call,
  plainAndHardened,
  random,
  refusal,
  repeat,
  SECRET_RESULT,
  secretsBelow,
} from './call.js';

function lazily(make) {
  let made;
  return () => (made ??= make());
}

/** `everyMethod` and `once` hold `[scalars, argument, traits]` by the name of a table's call. */
function tableCalls(name, group, { everyMethod, once }) {
  const methods = CONSTANT_TIME_METHODS.filter((m) => group.Point || m.name !== 'signed-radix');
  return [...methods, undefined].flatMap((method) => {
    const table = lazily(() => createTable(group, { method }));
    return Object.entries({ ...everyMethod, ...(!method && once) }).map(
      ([member, [scalars, argument, traits]]) =>
        call(
          `${name}.table.${member}, ${method ? labelOf(method) : 'planned'}`,
          scalars,
          (k) => table()[member](argument(k)),
          traits,
        ),
    );
  });
}

const itself = (k) => k;
const twice = (k) => [k, k];
const anyScalars = (order) => secretsBelow(order, [0n, order, 2n ** BigInt(bitsOf(order)) - 1n]);

function curveTableCalls({ name, ours }) {
  const order = ours.Point.Fn.ORDER;
  // The identity has no bytes on most curves, so that multiplyBytes throws for it.
  const [any, nonzero] = [anyScalars(order), secretsBelow(order, [153n, 44629n])];
  return tableCalls(name, ours, {
    everyMethod: {
      multiplyBytes: [nonzero, itself, SECRET_RESULT],
      multiplyBatch: [any, repeat, BIGINT],
    },
    once: { multiply: [any, itself, BIGINT] },
  });
}

// Its methods are those of Ed25519.
function ristrettoTableCalls({ name, ours }) {
  const any = anyScalars(ours.Point.Fn.ORDER);
  const table = lazily(() => createTable(ours, { maxBytes: 2 ** 14 }));
  return [
    call(`${name}.table.multiplyBytes`, any, (k) => table().multiplyBytes(k), SECRET_RESULT),
    call(`${name}.table.multiplyBatch`, any, (k) => table().multiplyBatch(twice(k)), BIGINT),
  ];
}

function modpTableCalls(parameters) {
  const any = anyScalars(parameters.q);
  return tableCalls('modp', modpGroup(parameters), {
    everyMethod: {
      powBytes: [any, itself, SECRET_RESULT],
      powBytesBatch: [any, (k) => Array(8).fill(k), SECRET_RESULT], // enough to share scans
    },
    once: { pow: [any, itself, BIGINT], powBatch: [any, twice, BIGINT] },
  });
}

function pointCalls({ name, ours }) {
  const { BASE, Fn } = ours.Point;
  const points = [BASE, BASE.double(), BASE.double().precompute(4)];
  const multiply = (key) => points.map((point) => point.multiply(toBigint(key)));
  return [call(`${name}.point.multiply`, secretsBelow(Fn.ORDER), multiply, BIGINT)];
}

// The base is secret too, so a secret here is 9 bytes of exponent and then the base.
function powCalls(bits) {
  const p = seededNumber(bits, bits) | 1n;
  const group = modpGroup({ p });
  const join = ([base, e]) =>
    Uint8Array.of(...toBytes(e, 9), ...toBytes(base, Math.ceil(bits / 8)));
  const power = (member) => (secret) => group[member](secret.subarray(9), secret.subarray(0, 9));
  const twoRandom = (base) => [1, 2].map(() => [base(), random.below(2n ** 72n)]);
  const edges = [
    [0n, 0n],
    [1n, 2n ** 72n - 1n],
    [p - 1n, 1n],
    [2n, 2n ** 71n],
  ];
  const secrets = [...edges, ...twoRandom(() => random.below(p))].map(join);
  const tooLarge = twoRandom(() => p + random.below(2n ** BigInt(bits) - p)).map(join);
  return [
    call(`modp.powBytes, at ${bits} bits`, secrets, power('powBytes'), SECRET_RESULT),
    refusal(`modp.powBytes, at ${bits} bits and above p`, tooLarge, power('powBytes')),
    ...(bits === 1024 ? [call('modp.pow', secrets, power('pow'), BIGINT)] : []),
  ];
}

// The first calls test p and build the generator's table, which must not fall among the samples.
function exchangeCalls(label, makeGroup, secrets) {
  const group = lazily(() => {
    const made = makeGroup();
    for (let i = 0; i < 200; i++) made.getPublicKey(secrets[0]);
    return made;
  });
  const peer = lazily(() => group().toBytes(group().g));
  const share = (secret) => group().getSharedSecret(secret, peer());
  return [
    call(`modp.keygen, ${label}`, secrets.slice(-2), () => group().keygen()),
    call(`modp.getPublicKey, ${label}`, secrets, (secret) => group().getPublicKey(secret)),
    call(`modp.getSharedSecret, ${label}`, secrets, share, SECRET_RESULT),
    refusal(`modp.getSharedSecret, ${label}, with a bad peer`, secrets, (secret) =>
      group().getSharedSecret(secret, Uint8Array.of(1)),
    ),
  ];
}

export const GROUP_CALLS = [
  ...GROUPS.flatMap(plainAndHardened(pointCalls)),
  ...GROUPS.flatMap(curveTableCalls),
  ...ristrettoTableCalls(RISTRETTO),
  ...modpTableCalls(dsaParameters('1024/160')),
  ...exchangeCalls('short', () => ffdhe2048, secretsBelow(2n ** 232n - 1n)),
  ...exchangeCalls(
    'as wide as q',
    () => modpGroup(dsaParameters('1024/160')),
    secretsBelow(dsaParameters('1024/160').q),
  ),
  // These sizes take each limb width and each kind of product.
  ...[31, 61, 95, 127, 256, 1024, 2048, 3072, 7680].flatMap(powCalls),
];
