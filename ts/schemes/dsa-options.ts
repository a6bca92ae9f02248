// The options of ECDSA and DSA.
import type { DsaSettings } from '../backend/dsa.js';
import { digestBytesOf, type HashName } from '../backend/hash.js';
import { copyBytes } from '../runtime/bytes.js';
import { checkBoolean, checkBytes, checkChoice } from '../runtime/check.js';
import { optionRules, type OptionRules } from './algorithm.js';

export type SignatureFormat = 'compact' | 'recovered' | 'der';

export interface VerifyOptions<Format = SignatureFormat> {
  /** `false`: the message is already a digest. Default: `true`. */
  prehash?: boolean;
  /** Default: `'compact'`. */
  format?: Format;
  /** For the message and the nonce alike. Default: the one that fits the order. */
  hash?: HashName;
}

export interface SignOptions<Format = SignatureFormat> extends VerifyOptions<Format> {
  /** Bytes to mix into the nonce, or `true` for random ones. Default: `false`. */
  extraEntropy?: boolean | Uint8Array;
}

export interface LowSOption {
  /**
   * Makes, or requires, an s of at most n/2. Default: `true` for signing. For verifying it is `true`
   * on secp256k1, and `false` on the NIST curves.
   */
  lowS?: boolean;
}

export interface CompressionOption {
  /** `false` recovers uncompressed keys, as an Ethereum address needs. Default: `true`. */
  isCompressed?: boolean;
}

export type AnyOptions = SignOptions & LowSOption & CompressionOption;

export interface Settings extends DsaSettings {
  readonly format: SignatureFormat;
  readonly isCompressed: boolean;
}

/** What ECDSA and DSA each take. All of a scheme's calls know all of its names. */
export interface Vocabulary {
  readonly names: readonly (keyof AnyOptions)[];
  readonly formats: readonly SignatureFormat[];
}

export const DSA: Vocabulary = {
  names: ['prehash', 'format', 'hash', 'extraEntropy'],
  formats: ['compact', 'der'],
};

export const ECDSA: Vocabulary = {
  names: ['prehash', 'lowS', 'format', 'hash', 'extraEntropy', 'isCompressed'],
  formats: ['compact', 'recovered', 'der'],
};

/** The first of the formats is the default. */
export function dsaRules(
  { names, formats }: Vocabulary,
  digestBytes: number,
  isLowS: boolean,
): OptionRules<AnyOptions, Settings> {
  function fromObject(options: AnyOptions, defaults: Settings): Settings {
    const { prehash, lowS, format = defaults.format, hash, isCompressed } = options;
    const entropy = options.extraEntropy ?? defaults.extraEntropy;
    return {
      prehash: checkBoolean(prehash, 'prehash', defaults.prehash),
      lowS: checkBoolean(lowS, 'lowS', defaults.lowS),
      format: checkChoice(format, 'format', formats),
      hasRecovery: format === 'recovered',
      digestBytes: hash === undefined ? defaults.digestBytes : digestBytesOf(hash),
      extraEntropy: typeof entropy === 'boolean' ? entropy : checkBytes(entropy, 'extraEntropy'),
      isCompressed: checkBoolean(isCompressed, 'isCompressed', defaults.isCompressed),
    };
  }
  const defaults: Settings = {
    prehash: true,
    lowS: isLowS,
    format: formats[0]!,
    hasRecovery: formats[0] === 'recovered',
    digestBytes,
    extraEntropy: false,
    isCompressed: true,
  };
  return {
    ...optionRules(names, defaults, fromObject),
    // A signer outlasts the call, after which the caller may wipe its entropy.
    readDefaults(options) {
      const settings = fromObject(options, defaults);
      const { extraEntropy } = settings;
      if (typeof extraEntropy === 'boolean') return settings;
      return { ...settings, extraEntropy: copyBytes(extraEntropy) };
    },
  };
}
