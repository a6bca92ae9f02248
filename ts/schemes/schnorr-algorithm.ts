// The algorithm of Ed25519 and BIP-340, whose modules have the same exports.
import type { SchnorrBackend } from '../backend/backend.js';
import {
  holdSchnorrKey,
  SCHNORR_KEY_BYTES,
  SCHNORR_SIGNATURE_BYTES,
  schnorrPublicKeys,
  signSchnorr,
  verifySchnorr,
  verifySchnorrBatch,
  type SchnorrSettings,
} from '../backend/schnorr.js';
import { checkBytes } from '../runtime/check.js';
import type { Algorithm } from './algorithm.js';

type KeyRules = Pick<
  Algorithm<SchnorrSettings>,
  'checkSecretKey' | 'checkSecretKeyAndRange' | 'decodePublicKey'
>;

export function schnorrAlgorithm(
  backend: SchnorrBackend,
  keyRules: KeyRules,
): Algorithm<SchnorrSettings> {
  return {
    backend,
    ...keyRules,
    checkMessageToSign: (value, name) => checkBytes(value, name),
    checkSignature: (value, name) => checkBytes(value, name, SCHNORR_SIGNATURE_BYTES),
    checkPublicKey: (value, name) => checkBytes(value, name, SCHNORR_KEY_BYTES),
    publicKeys: schnorrPublicKeys.bind(undefined, backend),
    holdKey: holdSchnorrKey.bind(undefined, backend),
    sign: signSchnorr.bind(undefined, backend),
    verify: verifySchnorr.bind(undefined, backend),
    verifyTogether: verifySchnorrBatch.bind(undefined, backend),
    shareTogether: 0.25,
    mergesKeys: true,
  };
}
