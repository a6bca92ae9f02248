// Hashing a secret, such as a password, to a point or a scalar.
import { ristretto255_hasher } from 'splitbase/ed25519.js';
import { CURVE_HASHERS, HASHERS } from '../../support/hashers.js';
import { toBigint } from '../../support/random.js';
import { anyBytes, BIGINT, call, SECRET_RESULT, secretsBelow } from './call.js';

const OPTIONS = { DST: 'secrets' };

// A point cannot be wiped, so these are traced as far as the public bytes that they lead to.
const published = (point) => point.double().toBytes();

function hashCalls({ name, ours }) {
  const listed = (member, finish, traits, length = 40) =>
    call(
      `${name}.${member}`,
      anyBytes(length),
      (message) => finish(ours[member](message, OPTIONS)),
      traits,
    );
  return [
    listed('hashToCurve', published),
    ...(ours.encodeToCurve ? [listed('encodeToCurve', published, {}, 300)] : []),
    listed('hashToScalarBytes', (scalar) => scalar, SECRET_RESULT),
    listed('hashToScalar', (scalar) => scalar, BIGINT),
  ];
}

const mapCall = ({ name, ours }) =>
  call(
    `${name}.mapToCurve`,
    secretsBelow(ours.Point.Fp.ORDER, [0n]),
    (u) => ours.mapToCurve(toBigint(u)),
    BIGINT,
  );

export const HASHING_CALLS = [
  ...HASHERS.flatMap(hashCalls),
  ...CURVE_HASHERS.map(mapCall),
  call('ristretto255_hasher.deriveToCurve', anyBytes(64), (bytes) =>
    published(ristretto255_hasher.deriveToCurve(bytes)),
  ),
];
