// The names that the Race view and its worker share.
export const SCHEMES = {
  p256: 'ECDSA, P-256',
  p384: 'ECDSA, P-384',
  p521: 'ECDSA, P-521',
  secp256k1: 'ECDSA, secp256k1',
  ed25519: 'Ed25519',
};

export type SchemeName = keyof typeof SCHEMES;

export const DATABASE = 'splitbase-demo';
/** The large table's budgets, in MiB. */
export const SIZES = [4, 16, 64];
export const BATCH = 64;

export const RUNNERS = {
  sign: { library: 'splitbase', call: 'sign(message, key)', check: "equal noble's bytes" },
  signer: {
    library: 'splitbase',
    call: 'a signer, which keeps the key',
    check: "equal noble's bytes",
  },
  batch: {
    library: 'splitbase',
    call: `a signer, in batches of ${BATCH}`,
    check: "equal noble's bytes",
  },
  noble: { library: 'noble-curves', call: 'sign(message, key)', check: 'verify with noble' },
  webcrypto: { library: 'WebCrypto', call: 'awaited one at a time', check: 'verify with noble' },
};

export type RunnerName = keyof typeof RUNNERS;
