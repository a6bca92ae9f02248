// The steps of the examples that handle secrets, for tests/secrets/probes.js to bundle.
export * from '../../examples/ballots/secrets.mjs';
export { commit, prove } from '../../examples/pedersen/commitments.mjs';
export { secp256k1 } from 'splitbase/secp256k1.js';
