// The examples' proofs satisfy their equations on BigInt and in noble, and false ones are refused.
import { secp256k1 as noble } from '@noble/curves/secp256k1.js';
import { secp256k1 } from 'splitbase/secp256k1.js';
import { describe, expect, test } from 'vitest';
import {
  areBallotsValid,
  combine,
  findTotal,
  isShareValid,
} from '../../examples/ballots/audit.mjs';
import { ballotChallenge, group, scalars, VOTES } from '../../examples/ballots/election.mjs';
import { createBooth, createElection, decryptionShare } from '../../examples/ballots/secrets.mjs';
import { commit, H, prove, verify } from '../../examples/pedersen/commitments.mjs';
import { flipped } from '../support/outcome.js';
import { modPow, toBigint, toBytes } from '../support/random.js';

describe('ballots', () => {
  const { p, q, g } = group;
  const trustee = createElection();
  const { electionKey } = trustee;
  const castBallot = createBooth(electionKey);
  const [no, yes] = [0, 1].map((vote) => castBallot(`voter ${vote}`, Uint8Array.of(vote)));
  const isValid = (...ballots) => areBallotsValid(electionKey, ballots);
  const timesG = (bytes) => group.multiplyBytes(bytes, g);

  test.each([
    [0n, no],
    [1n, yes],
  ])('one for %s holds that vote, and both its proofs hold', (vote, ballot) => {
    const [h, x, A, B, c0] = [electionKey, trustee.secretKey, ballot.A, ballot.B, ballot.c0].map(
      toBigint,
    );
    expect((modPow(A, x, p) * g ** vote) % p).toBe(B);
    const c1 = (q + toBigint(ballotChallenge(electionKey, ballot)) - c0) % q;
    [c0, c1].forEach((c, j) => {
      const { a, b } = ballot.commitments[j];
      const z = toBigint(ballot.responses[j]);
      expect((toBigint(a) * modPow(A, c, p)) % p).toBe(modPow(g, z, p));
      expect((toBigint(b) * modPow(B, c, p)) % p).toBe(
        (modPow(h, z, p) * modPow(g, BigInt(j) * c, p)) % p,
      );
    });
    expect(isValid(ballot)).toBe(true);
  });

  test('a batch fails if any part of one ballot is changed or malformed', () => {
    const [first, second] = yes.commitments;
    const changes = [
      { voter: 'another' },
      { A: timesG(yes.A) },
      { B: timesG(yes.B) },
      { c0: flipped(yes.c0, 100) },
      { c0: toBytes(toBigint(yes.c0) + q, 256) },
      { responses: yes.responses.with(0, flipped(yes.responses[0], 100)) },
      { responses: yes.responses.with(1, flipped(yes.responses[1], 100)) },
      { commitments: [first, { ...second, b: timesG(second.b) }] },
      { commitments: [first] },
      { commitments: [first, null] },
      { A: undefined },
    ];
    expect(isValid(no, yes)).toBe(true);
    expect(changes.filter((change) => isValid(no, { ...yes, ...change }))).toEqual([]);
    expect(isValid(no, castBallot('a cheat', Uint8Array.of(2)))).toBe(false);
  });

  test('errors that would cancel under equal weights do not', () => {
    const [z0, z1] = yes.responses;
    const responses = [scalars.add(z0, VOTES[1]), scalars.subtract(z1, VOTES[1])];
    expect(isValid({ ...yes, responses })).toBe(false);
  });

  test('a proof that is off by the factor -1 never passes', () => {
    // With every nonce 0 and the vote 0, all elements but one are 1, and so is the product up to sign.
    const [zero, one, minusOne] = [VOTES[0], group.toBytes(1n), group.toBytes(p - 1n)];
    const ballotWith = (a) => {
      const commitments = [
        { a, b: one },
        { a: one, b: one },
      ];
      const ballot = { voter: 'v', A: one, B: one, commitments, responses: [zero, zero] };
      return { ...ballot, c0: ballotChallenge(electionKey, ballot) };
    };
    expect(isValid(ballotWith(one))).toBe(true);
    for (let i = 0; i < 20; i++) expect(isValid(ballotWith(minusOne))).toBe(false);
  });

  test('a share that would change the total is refused', () => {
    const { A, B } = combine([no, yes]);
    const proof = decryptionShare(trustee, A);
    expect([isShareValid(electionKey, A, proof), findTotal(B, proof.share, 2)]).toEqual([true, 1]);
    expect(isShareValid(electionKey, A, { ...proof, share: timesG(proof.share) })).toBe(false);
    const impostor = { electionKey, secretKey: scalars.random() };
    expect(isShareValid(electionKey, A, decryptionShare(impostor, A))).toBe(false);
  });
});

test.each([0n, 1n, 2n ** 64n])(
  'a Pedersen commitment to %s is that of noble, and has a proof',
  (amount) => {
    const [value, blinding] = [toBytes(amount, 32), secp256k1.scalars.random()];
    const commitment = commit(value, blinding);
    const blind = noble.Point.fromBytes(H.toBytes()).multiply(toBigint(blinding));
    expect(commitment).toEqual(noble.Point.BASE.multiplyUnsafe(amount).add(blind).toBytes());
    const proof = prove('here', value, blinding);
    expect(verify('here', commitment, proof)).toBe(true);
    expect(verify('there', commitment, proof)).toBe(false);
    expect(verify('here', commitment, prove('here', toBytes(amount + 1n, 32), blinding))).toBe(
      false,
    );
  },
);
