// SRP-6a with the formulas of RFC 5054. Secrets stay in bytes, so every power is constant time.
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { modpGroup } from 'splitbase/modp.js';
import { createTable } from 'splitbase/tables.js';

const SECRET_BYTES = 32;

/** N is a safe prime, g generates every number from 1 to N - 1, and `hash` is node:crypto's name. */
export function srp({ N, g, hash }) {
  const group = modpGroup({ p: N, g });
  // SRP also adds modulo N. `scalars` adds modulo any odd q, whatever the group around it.
  const { add, subtract } = modpGroup({ p: N + 2n, q: N }).scalars;

  const H = (...parts) => parts.reduce((sum, part) => sum.update(part), createHash(hash)).digest();
  // N - 1 is even, so N's bytes differ from its bytes only in the last bit.
  const modulus = group.toBytes(N - 1n);
  modulus[modulus.length - 1] |= 1;
  const k = H(modulus, group.toBytes(g));
  const powersOfG = createTable(group, { scalarBits: 8 * Math.max(SECRET_BYTES, k.length) });

  const exponentOf = (user, password, salt) => H(salt, H(`${user}:${password}`));

  /** Pads a number from the other side. A multiple of N would fix the key without the password. */
  function received(bytes) {
    const number = group.fromBytes(bytes);
    if (number === 0n) throw new RangeError('The other side sent 0.');
    return group.toBytes(number);
  }

  function checkProof(given, expected) {
    if (given.length !== expected.length || !timingSafeEqual(given, expected))
      throw new Error('The other side does not know the password.');
  }

  /** Each side proves that it has the premaster secret S, the client first. */
  function proofsOf(A, B, S) {
    const clientProof = H(A, B, S);
    return { clientProof, serverProof: H(A, clientProof, S) };
  }

  return {
    /** What the server stores. It lets a thief guess passwords, so stretch them first with scrypt. */
    register(user, password, salt = randomBytes(16)) {
      return { salt, verifier: powersOfG.powBytes(exponentOf(user, password, salt)) };
    },

    /** The server sends the salt and B. `finish` works once, so each B allows one guess, and no replay. */
    startServer({ verifier }, b = randomBytes(SECRET_BYTES)) {
      const B = add(group.multiplyBytes(k, verifier), powersOfG.powBytes(b));
      let isOver = false;
      function finish(clientValue, proof) {
        if (isOver) throw new Error('This login is over. Start another.');
        isOver = true;
        const A = received(clientValue);
        const S = group.powBytes(group.multiplyBytes(A, group.powBytes(verifier, H(A, B))), b);
        const { clientProof, serverProof } = proofsOf(A, B, S);
        checkProof(proof, clientProof);
        return { premasterSecret: S, proof: serverProof };
      }
      return { B, finish };
    },

    /** The client answers with A and its proof. `finish` takes the server's proof. */
    startClient(user, password, salt, serverValue, a = randomBytes(SECRET_BYTES)) {
      const B = received(serverValue);
      const A = powersOfG.powBytes(a);
      const x = exponentOf(user, password, salt);
      const base = subtract(B, group.multiplyBytes(k, powersOfG.powBytes(x)));
      // base^(a + u x), as powers alone, so that no secret exponent passes through a bigint.
      const withPassword = group.powBytes(group.powBytes(base, x), H(A, B));
      const S = group.multiplyBytes(group.powBytes(base, a), withPassword);
      const { clientProof, serverProof } = proofsOf(A, B, S);
      function finish(proof) {
        checkProof(proof, serverProof);
        return { premasterSecret: S };
      }
      return { A, proof: clientProof, finish };
    },
  };
}
