// The algorithm of ECDSA and DSA, which differ only in their group.
import type { DsaBackend, WeierstrassBackend } from '../backend/backend.js';
import { holdDsaKey, signDsa, verifyDsa, verifyEcdsaBatch } from '../backend/dsa.js';
import type { Signed, SignedBy } from '../backend/messages.js';
import { multiplyGenerator } from '../backend/generator-for-secrets.js';
import { checkBytes } from '../runtime/check.js';
import type { Algorithm } from './algorithm.js';
import { compactToDer, derToCompact } from './der.js';
import type { Settings } from './dsa-options.js';
import type { SecretKeys } from './secret-keys.js';
import { checkSignatureLength } from './signature.js';

/** noble-curves' limit on a digest. */
const MAX_PREHASHED_BYTES = 8192;

function checkMessageToSign(value: unknown, name: string, { prehash }: Settings): Uint8Array {
  const message = checkBytes(value, name);
  if (prehash || message.length <= MAX_PREHASHED_BYTES) return message;
  throw new RangeError(`${name} must be at most ${MAX_PREHASHED_BYTES} bytes with prehash: false`);
}

export function dsaAlgorithm(
  backend: DsaBackend,
  keys: SecretKeys,
  decodePublicKey: (bytes: Uint8Array) => Uint8Array | undefined,
): Algorithm<Settings> {
  const { size } = keys;

  /** The item as the module takes it, or nothing if its form alone makes it invalid. */
  function parse<Item extends Signed>(
    item: Item,
    publicKey: Uint8Array,
    { format, prehash }: Settings,
  ): Item | undefined {
    if (publicKey.length > backend.elementBytes + 1) return undefined;
    if (!prehash && item.message.length > MAX_PREHASHED_BYTES) return undefined;
    if (format !== 'der') return item;
    const signature = derToCompact(item.signature, size);
    return signature && { ...item, signature };
  }

  const algorithm: Algorithm<Settings> = {
    backend,
    checkSecretKey: keys.checkLength,
    checkSecretKeyAndRange: keys.check,
    checkMessageToSign,
    publicKeys: (base, secretKeys, isCompressed) =>
      multiplyGenerator(backend, base, secretKeys).map((key) =>
        backend.serialize(key, isCompressed),
      ),
    holdKey: (base, secretKey) =>
      holdDsaKey(backend, secretKey, algorithm.publicKeys(base, [secretKey], true)[0]!),
    sign(base, key, messages, settings) {
      const signatures = signDsa(backend, size, base, key, messages, settings);
      return { signatures: settings.format === 'der' ? signatures.map(compactToDer) : signatures };
    },
    checkSignature: (value, name, { format }) => checkSignatureLength(value, name, size, format),
    checkPublicKey: checkBytes,
    decodePublicKey,
    verify(generator, key, signed, settings) {
      const parsed = parse(signed, key.bytes, settings);
      return parsed !== undefined && verifyDsa(backend, generator, key, parsed, settings);
    },
    // Only a curve has a faster way than one at a time.
    verifyTogether(generator, items, settings) {
      if (backend.isMultiplicative)
        return items.map((item) =>
          algorithm.verify(generator, { bytes: item.publicKey }, item, settings),
        );
      const parsed = items.map((item) => parse(item, item.publicKey, settings));
      const sound = parsed.filter((item): item is SignedBy => item !== undefined);
      const verdicts = verifyEcdsaBatch(backend as WeierstrassBackend, generator, sound, settings);
      let next = 0;
      return parsed.map((item) => item !== undefined && verdicts[next++]!);
    },
    shareTogether: backend.isMultiplicative ? 1 : 0.6,
    mergesKeys: false,
  };
  return algorithm;
}
