// OpenSSL's constant-time power, through node:crypto's Diffie-Hellman.
import { createDiffieHellman } from 'node:crypto';
import { bitsOf, toBytes } from '../../tests/support/random.js';

/** Gives a function from an exponent's bytes to the power's. */
export function nodePower(group, base) {
  const exchange = createDiffieHellman(toBytes(group.p, bitsOf(group.p) / 8), 2);
  const encoded = group.toBytes(base);
  return (bytes) => {
    exchange.setPrivateKey(bytes);
    return exchange.computeSecret(encoded);
  };
}
