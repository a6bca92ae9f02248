// Picks the key for a token. Only `alg` and `kid` are read: a key that a token carries is ignored.
import { CURVES, isEcdsa, SIGNING_CURVES, type SigningCurve } from '../../keys/curves.js';
import { malformed } from '../../keys/errors.js';
import { curveOfJwk, readJwkNumbers, type Members } from '../../keys/jwk.js';
import { checkedPoint, type KeyInput } from '../../keys/key.js';
import { checkChoice, wrongType } from '../../runtime/check.js';
import { hasCode, SplitbaseError } from '../../runtime/errors.js';
import { isPlainObject, wrongAlgorithm, type JwsHeader } from '../shared/compact.js';
import {
  algorithmsOf,
  checkPurpose,
  permittedAlgorithms,
  readTokenKey,
  type TokenKey,
} from '../shared/token-key.js';

export interface JwkSet {
  readonly keys: readonly object[];
}

/** A JWK Set, one public JWK, or a key from `importKey`. */
export type JwtKeys = JwkSet | KeyInput | { readonly kty?: string | undefined } | Members;

export interface KeySet {
  /** The usable keys, checked and uncompressed, in the order given. */
  readonly keys: readonly TokenKey[];
  /** The one key that fits the header. */
  select(header: JwsHeader): TokenKey;
}

/** A key of a set, or why it cannot be used. A bad key spoils no other. */
type Entry = TokenKey | string;

const MAX_KEYS = 65_536;

function pointOfJwk(curve: SigningCurve, jwk: Members): Uint8Array {
  if (jwk.d !== undefined && jwk.d !== null)
    throw new RangeError('a JWK for verifying must have no d: anyone who has read it can sign');
  // WebCrypto refuses such a key, and so does jose.
  if (Array.isArray(jwk.key_ops) && jwk.key_ops.length > 1)
    throw new RangeError("a public JWK's key_ops must list nothing but 'verify'");
  return checkedPoint(curve, readJwkNumbers(jwk, (bytes) => bytes).publicKeys[0]!);
}

/** A single key is used whatever the token's kid. */
function singleKey(key: TokenKey): KeySet {
  return { keys: [key], select: () => key };
}

/** Names are matched exactly here (RFC 7517), and a key of any other type is skipped. */
function signingCurveOf({ kty, crv }: Members): SigningCurve | undefined {
  return SIGNING_CURVES.find(
    (name) => crv === CURVES[name].crv && kty === (isEcdsa(name) ? 'EC' : 'OKP'),
  );
}

function entryOf(curve: SigningCurve, algorithms: string[], jwk: Members): Entry {
  try {
    return { curve, algorithms, bytes: pointOfJwk(curve, jwk) };
  } catch (error) {
    if (!(error instanceof RangeError) && !hasCode(error, 'KEY_MALFORMED')) throw error;
    return (error as Error).message;
  }
}

function onlyEntry(entries: readonly Entry[] = []): TokenKey {
  const [entry, another] = entries;
  if (!entry) {
    throw new SplitbaseError(
      'JWT_NO_KEY',
      "No key of the set has the token's kid and may verify its alg. If the issuer has new keys, pass them to update(). If you built the set, give each key its kid.",
    );
  }
  if (another) {
    throw new SplitbaseError(
      'JWT_SEVERAL_KEYS',
      'Several keys of the set fit the token. Each key needs its own kid, and the token must give it.',
    );
  }
  if (typeof entry === 'string')
    throw new SplitbaseError('JWT_BAD_KEY', `The set's key for this token is unusable: ${entry}`);
  return entry;
}

function jwkSet(jwks: unknown): KeySet {
  if (!Array.isArray(jwks)) throw malformed("the JWK Set's keys is not an array");
  if (jwks.length > MAX_KEYS) throw new RangeError(`a JWK Set must have at most ${MAX_KEYS} keys`);
  const keys: TokenKey[] = [];
  let fault: string | undefined;
  // By alg and then by kid. Each key is also listed under undefined, for a token with no kid.
  const index = new Map<string, Map<unknown, Entry[]>>(
    SIGNING_CURVES.flatMap(algorithmsOf).map((alg) => [alg, new Map()]),
  );
  for (const jwk of jwks) {
    if (!isPlainObject(jwk)) throw malformed("one of the JWK Set's keys is not an object");
    const curve = signingCurveOf(jwk);
    const algorithms = curve ? permittedAlgorithms(curve, jwk, 'verify') : [];
    if (!curve || !algorithms.length) continue;
    const entry = entryOf(curve, algorithms, jwk);
    if (typeof entry === 'string') fault ??= entry;
    else keys.push(entry);
    for (const alg of algorithms) {
      const byKid = index.get(alg)!;
      for (const kid of typeof jwk.kid === 'string' ? [undefined, jwk.kid] : [undefined]) {
        if (!byKid.has(kid)) byKid.set(kid, []);
        byKid.get(kid)!.push(entry);
      }
    }
  }
  if (!keys.length) {
    const wanted =
      'it needs a JWK for P-256, P-384, P-521, secp256k1 or Ed25519 whose alg, use and key_ops let it verify. RSA, HMAC and all others are unsupported.';
    throw new SplitbaseError(
      fault ? 'JWT_BAD_KEY' : 'JWT_NO_KEY',
      `The set has no usable key: ${fault ?? wanted}`,
    );
  }
  return {
    keys,
    select({ alg, kid }) {
      const byKid = index.get(alg);
      if (!byKid)
        throw wrongAlgorithm([...index.keys()], 'RSA, HMAC and all others are unsupported');
      return onlyEntry(byKid.get(kid));
    },
  };
}

/** Copies what it needs, so a later change to `keys` has no effect. */
export function readKeySet(keys: JwtKeys): KeySet {
  const members: unknown = keys;
  if (!isPlainObject(members))
    throw wrongType('keys', 'a parsed JWK Set, a JWK or a key from importKey', keys);
  if ('keys' in members) return jwkSet(members.keys);
  if ('kty' in members) {
    const curve = checkChoice(curveOfJwk(members), "the JWK's curve", SIGNING_CURVES);
    const algorithms = checkPurpose(curve, members, 'verify');
    return singleKey({ curve, algorithms, bytes: pointOfJwk(curve, members) });
  }
  if (!('algorithm' in members))
    throw malformed(
      'it is no JWK Set, JWK or key from importKey, having no keys, kty or algorithm',
    );
  const key = readTokenKey(keys as KeyInput, 'verify');
  return singleKey({ ...key, bytes: checkedPoint(key.curve, key.bytes) });
}
