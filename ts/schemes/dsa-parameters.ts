// The checks of DSA's domain parameters that verifying needs too. The test of p waits for a secret.
import { checkModulus, trustedGroup, type ModpSubgroup } from '../points/modp.js';
import { isProbablePrime } from '../backend/primality.js';
import { fitsBits } from '../runtime/bytes.js';
import { checkBigint, checkObject } from '../runtime/check.js';
import { checkOptions } from '../runtime/options.js';

export interface DsaParameters {
  p: bigint;
  q: bigint;
  g: bigint;
}

const MAX_ORDER_BITS = 512;

function checkedGroup({ p, q, g }: DsaParameters): ModpSubgroup {
  checkModulus(p);
  if (checkBigint(q, 'q') < 3n || !fitsBits(q, MAX_ORDER_BITS) || !isProbablePrime(q)) {
    throw new RangeError(`q must be an odd prime of at most ${MAX_ORDER_BITS} bits`);
  }
  if ((p - 1n) % q) throw new RangeError('q must divide p - 1');
  if (checkBigint(g, 'g') <= 1n || g >= p) throw new RangeError('g must be from 2 to p - 1');
  const group = trustedGroup({ p, q, g }) as ModpSubgroup;
  if (!group.isMember(g)) throw new RangeError('g must have order q: g^q = 1 modulo p');
  return group;
}

// Importing a key checks its parameters, and the caller then passes the same object to `dsa`.
const groups = /* @__PURE__ */ new WeakMap<DsaParameters, ModpSubgroup>();

export function dsaGroup(parameters: DsaParameters): ModpSubgroup {
  checkOptions(checkObject(parameters, 'parameters'), ['p', 'q', 'g'], 'parameters');
  const { p, q, g } = parameters;
  const known = groups.get(parameters);
  if (known && known.p === p && known.q === q && known.g === g) return known;
  const group = checkedGroup({ p, q, g });
  groups.set(parameters, group);
  return group;
}
