// What a JWK says of its key's name and purpose (RFC 7517, section 4).
import { checkOptions } from '../runtime/options.js';

export interface KeyMetadata {
  /** The key's name, by which a token picks it from a set. */
  kid?: string;
  /** The one algorithm that may use the key. */
  alg?: string;
  /** `'sig'` for signatures, or `'enc'` for encryption. */
  use?: string;
  /** What may be done with the key, such as `'sign'` and `'verify'`. */
  key_ops?: string[];
}

const NAMES = ['kid', 'alg', 'use', 'key_ops'] as const;
const MAX_TEXT_LENGTH = 65_536;
export const MAX_OPERATIONS = 1024; // RFC 7517 defines eight

const PUBLIC_COUNTERPARTS = new Map([
  ['sign', 'verify'],
  ['decrypt', 'encrypt'],
  ['unwrapKey', 'wrapKey'],
]);

function readText(value: unknown, name: string): string {
  if (typeof value === 'string' && value.length <= MAX_TEXT_LENGTH) return value;
  throw new RangeError(`${name} must be a string of at most ${MAX_TEXT_LENGTH} characters`);
}

function readOperations(value: unknown): string[] {
  if (!Array.isArray(value) || value.length > MAX_OPERATIONS)
    throw new RangeError(`key_ops must be an array of at most ${MAX_OPERATIONS} strings`);
  return Array.from(value, (operation) => readText(operation, 'each of key_ops'));
}

/** A copy of these members of a JWK, or nothing if it has none. */
export function readMetadata(jwk: { [name in keyof KeyMetadata]?: unknown }):
  KeyMetadata | undefined {
  let metadata: KeyMetadata | undefined;
  for (const name of NAMES) {
    const value = jwk[name];
    // Serializers write null for a member that is absent, and people number their keys.
    if (value === undefined || value === null) continue;
    metadata ??= {};
    if (name === 'key_ops') metadata[name] = readOperations(value);
    else
      metadata[name] = readText(
        name === 'kid' && Number.isInteger(value) ? `${value}` : value,
        name,
      );
  }
  return metadata;
}

/** The same for the `metadata` of a key that a caller gives, where a misspelt name is refused. */
export function checkMetadata(metadata: KeyMetadata | undefined): KeyMetadata | undefined {
  return readMetadata(checkOptions(metadata, NAMES, 'key.metadata'));
}

/** The public half of a key that may only sign may only verify, as in WebCrypto. */
export function forPublicHalf(metadata: KeyMetadata | undefined): KeyMetadata | undefined {
  const operations = metadata?.key_ops?.map((name) => PUBLIC_COUNTERPARTS.get(name) ?? name);
  return operations ? { ...metadata, key_ops: [...new Set(operations)] } : metadata;
}
