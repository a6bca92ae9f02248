/** Every `code` that a `SplitbaseError` can have. docs/api.md says what each means. */
export type ErrorCode =
  // The runtime
  | 'WASM_UNAVAILABLE'
  | 'WASM_BLOCKED'
  | 'LOAD_FAILED'
  | 'UNFUSED_PRODUCT'
  | 'OUT_OF_MEMORY'
  | 'NO_RANDOMNESS'
  | 'REENTERED'
  | 'DISPOSED'
  // Signing
  | 'NO_SIGNATURE'
  | 'MEMORY_FAULT'
  // Tables and their files
  | 'TABLE_CORRUPT'
  | 'TABLE_DIGEST'
  | 'TABLE_FORMAT'
  | 'TABLE_MISMATCH'
  | 'TABLE_TRUNCATED'
  | 'TABLE_UNSUITABLE'
  | 'TABLE_VERSION'
  // Stores
  | 'STORE_FAILED'
  | 'STORE_FULL'
  | 'STORE_TIMEOUT'
  | 'STORE_UNAVAILABLE'
  | 'STORE_UNSAFE'
  // Key files
  | 'KEY_AMBIGUOUS'
  | 'KEY_ENCRYPTED'
  | 'KEY_INVALID'
  | 'KEY_MALFORMED'
  | 'KEY_MISMATCH'
  | 'KEY_UNSUPPORTED'
  // Adapters
  | 'JWS_ALGORITHM'
  | 'JWS_MALFORMED'
  | 'JWS_SIGNATURE'
  | 'JWS_TOO_LARGE'
  | 'JWS_UNSUPPORTED'
  | 'JWT_AUDIENCE'
  | 'JWT_BAD_KEY'
  | 'JWT_EXPIRED'
  | 'JWT_ISSUER'
  | 'JWT_MALFORMED'
  | 'JWT_MISSING_CLAIM'
  | 'JWT_NO_KEY'
  | 'JWT_NOT_YET_VALID'
  | 'JWT_SEVERAL_KEYS'
  | 'JWT_TOO_OLD'
  | 'JWT_TYPE'
  | 'NOSTR_INVALID';

/**
 * A failure that is not a wrong type or a wrong value. `code` is stable across releases.
 * @example
 * try {
 *   verifyJws(token, key);
 * } catch (error) {
 *   if (!(error instanceof SplitbaseError) || error.code !== 'JWS_SIGNATURE') throw error;
 * }
 */
export class SplitbaseError extends Error {
  override readonly name = 'SplitbaseError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }

  /** A project may hold two copies of the package, and `instanceof` knows the errors of both. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (super[Symbol.hasInstance](value)) return true;
    const { name, code } = Object(value) as Partial<SplitbaseError>;
    return this === SplitbaseError && name === 'SplitbaseError' && typeof code === 'string';
  }
}

export function outOfMemory(): SplitbaseError {
  return new SplitbaseError(
    'OUT_OF_MEMORY',
    'Out of WebAssembly memory. Dispose of tables that are no longer needed, or lower maxBytes.',
  );
}

export function memoryFault(): SplitbaseError {
  return new SplitbaseError(
    'MEMORY_FAULT',
    'A result failed its check and was withheld: a table or a key has been damaged in memory. ' +
      'The library rebuilds its own tables, so try again. If ' +
      'this repeats, make your table or signer afresh, and test the hardware.',
  );
}

export function unfusedProduct(): SplitbaseError {
  return new SplitbaseError(
    'UNFUSED_PRODUCT',
    'This engine has stopped fusing multiply-adds, so the result was withheld. Please report it.',
  );
}

export function hasCode(error: unknown, code: ErrorCode): boolean {
  return error instanceof SplitbaseError && error.code === code;
}
