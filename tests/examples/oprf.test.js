import { ristretto255_oprf } from '@noble/curves/ed25519.js';
import { ristretto255 } from 'splitbase/ed25519.js';
import { expect, test } from 'vitest';
import { blind, evaluate, finish } from '../../examples/oprf/protocol.mjs';
import { hex, utf8 } from '../support/random.js';

const { oprf } = ristretto255_oprf;
const password = utf8('password');
const key = ristretto255.scalars.random();

test("the example's client works with noble's server, and its server with noble's client", () => {
  const own = blind(password);
  const theirs = oprf.blind(password);
  const output = finish(password, own.factor, oprf.blindEvaluate(key.toReversed(), own.request));
  expect(hex(output)).toBe(
    hex(oprf.finalize(password, theirs.blind, evaluate(key, theirs.blinded))),
  );
});

test('each side refuses the identity', () => {
  const identity = new Uint8Array(32);
  expect(() => evaluate(key, identity)).toThrow('must not be ZERO');
  expect(() => finish(password, key, identity)).toThrow('must not be ZERO');
});
