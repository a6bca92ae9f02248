// Which algorithms a key may sign or verify under. Its curve fixes them, and its JWK may narrow them.
import { CURVES, SIGNING_CURVES, type SigningCurve } from '../../keys/curves.js';
import { checkKeyMembers, type KeyInput } from '../../keys/key.js';
import { checkMetadata, MAX_OPERATIONS, type KeyMetadata } from '../../keys/metadata.js';
import { checkBytes, checkChoice, wrongType } from '../../runtime/check.js';

type Operation = 'sign' | 'verify';
type Restrictions = { readonly [name in keyof KeyMetadata | 'ext']?: unknown };

export interface TokenKey {
  curve: SigningCurve;
  /** The secret key for signing, and the public key for verifying. */
  bytes: Uint8Array;
  /** The values of `alg` that the key allows. The first is the default. */
  algorithms: string[];
  kid?: string | undefined;
}

/** RFC 9864 adds a second name for Ed25519. */
export function algorithmsOf(curve: SigningCurve): string[] {
  return curve === 'ed25519' ? [CURVES[curve].alg, 'Ed25519'] : [CURVES[curve].alg];
}

function allows(operations: unknown, operation: Operation): boolean {
  return (
    Array.isArray(operations) &&
    operations.length <= MAX_OPERATIONS &&
    operations.every((name) => typeof name === 'string') &&
    new Set(operations).size === operations.length &&
    operations.includes(operation)
  );
}

/** What a JWK allows (RFC 7517, section 4), which may be nothing. */
export function permittedAlgorithms(
  curve: SigningCurve,
  { alg, use = 'sig', key_ops, ext = true }: Restrictions,
  operation: Operation,
): string[] {
  if (use !== 'sig' || (key_ops !== undefined && !allows(key_ops, operation))) return [];
  // WebCrypto's own member. It forbids nothing, but jose skips a key that has it wrong.
  if (typeof ext !== 'boolean') return [];
  return algorithmsOf(curve).filter((name) => alg === undefined || alg === name);
}

/** The same for a key that is given by itself, and so must be good for something. */
export function checkPurpose(
  curve: SigningCurve,
  jwk: Restrictions,
  operation: Operation,
): string[] {
  const algorithms = permittedAlgorithms(curve, jwk, operation);
  if (algorithms.length) return algorithms;
  throw new RangeError(
    `key must be allowed to ${operation}: where its JWK has them, use must be 'sig', key_ops must ` +
      `include '${operation}', ext must be true or false, and alg must be ${algorithmsOf(curve).join(' or ')}`,
  );
}

/** Takes what `importKey` returns. The bytes are not copied, and only their type is checked. */
export function readTokenKey(key: KeyInput, operation: Operation): TokenKey {
  if (typeof key?.algorithm !== 'string')
    throw wrongType(
      'key',
      "what importKey returns, whose key.algorithm is a name such as 'p256'",
      key,
    );
  const curve = checkChoice(key.algorithm, 'key.algorithm', SIGNING_CURVES);
  checkKeyMembers(key);
  const half = operation === 'sign' ? 'secretKey' : 'publicKey';
  const bytes = checkBytes(key[half], `key.${half}`);
  const metadata = checkMetadata(key.metadata) ?? {};
  return { curve, bytes, algorithms: checkPurpose(curve, metadata, operation), kid: metadata.kid };
}
