// Tells a key file's format from its structure, and reads it by that format's rules.
import { checkBytes, isBytes, kindOf, wrongType } from '../runtime/check.js';
import { hasCode } from '../runtime/errors.js';
import { refuseOptions } from '../runtime/options.js';
import { withoutTrustSettings } from './certificate.js';
import { keyFromBase64, keyFromHex } from './digits.js';
import { malformed, otherFormat, severalKeys } from './errors.js';
import { isJwk, jwkReaders, notJwk, type Members } from './jwk.js';
import type { Key } from './key.js';
import { readEntries } from './lines.js';
import { MAX_COPIES, onlyKey } from './only-key.js';
import { binaryFormat, rawFormat, textFormat } from './other-formats.js';
import type { CopyReader } from './parts.js';
import { decodeBlock, isCertificateBlock, isKeyBlock, notKeyBlocks, type Block } from './pem.js';
import { looksLikeDer, readDer } from './read-der.js';
import { isSshPrivateKey, readSshLine, readSshPrivateKey } from './ssh.js';
import { withTemporaries } from './temporaries.js';
import {
  decodeText,
  isGarbledJson,
  parseJson,
  withoutEscapes,
  withoutInvisibles,
  withoutQuotes,
} from './text.js';

/** A key file's text or bytes, or a JWK or JWK Set. */
export type KeySource = string | Uint8Array | ArrayBuffer | object;

const MAX_FILE_BYTES = 1024 * 1024;

function refuseOtherBinary(bytes: Uint8Array): void {
  const format = binaryFormat(bytes);
  if (format) throw otherFormat(format);
}

function blockReader(block: Block): CopyReader {
  return (temporary) => {
    const bytes = temporary(decodeBlock(block));
    if (isSshPrivateKey(bytes)) return readSshPrivateKey(bytes);
    refuseOtherBinary(bytes);
    // Some programs put a raw Ed25519 key between BEGIN and END lines.
    if (!looksLikeDer(bytes) && [32, 64].includes(bytes.length))
      throw otherFormat(rawFormat(bytes)!);
    return readDer(block.label.startsWith('TRUSTED') ? withoutTrustSettings(bytes) : bytes);
  };
}

/** A JWK, a JWK Set, or an array of JWKs. */
function fromObject(value: object): Key {
  const keys = Array.isArray(value) ? value : (value as Members).keys;
  if (isJwk(value) && keys) throw severalKeys('this is both a JWK and a JWK Set');
  const jwks = Array.isArray(keys) ? keys.slice(0, MAX_COPIES + 1) : [value];
  if (!jwks.length || ![...jwks].every(isJwk)) throw notJwk(value);
  return onlyKey(jwks.flatMap(jwkReaders));
}

function fromJson(raw: string, text: string): Key | undefined {
  // Valid JSON is read exactly as it stands, since a kid may hold invisible characters.
  const value = parseJson(withoutQuotes(raw)) ?? parseJson(text) ?? parseJson(withoutEscapes(text));
  if (!value) {
    // A line of known_hosts can start with [ too.
    if (!/\bkty\b/.test(text) || /^\s*\[[^\s{]/.test(text)) return undefined;
    throw malformed(
      'it is not valid JSON in UTF-8. Look for a comment, a comma too many, or a missing brace or quote',
    );
  }
  if (text.includes('"kid"') && isGarbledJson(raw))
    throw malformed('it has characters outside ASCII, which may be in its kid. Save it as UTF-8');
  return fromObject(value);
}

/** JSON, PEM or OpenSSH. Returns nothing for other text. */
function fromKeyFile(raw: string): Key | undefined {
  const text = withoutQuotes(withoutInvisibles(raw));
  const jwk = /^\s*[{[]/.test(text) && fromJson(raw, text);
  if (jwk) return jwk;
  const entries = readEntries(text);
  if (!entries) return undefined;
  const { blocks, sshLines } = entries;
  const keys = [
    ...blocks.filter(isKeyBlock).map(blockReader),
    ...sshLines.map((line) => () => readSshLine(line)),
  ];
  const certificates = blocks.filter(isCertificateBlock).map(blockReader);
  if (!keys.length && !certificates.length) throw notKeyBlocks(blocks);
  return onlyKey(keys, certificates);
}

/** DER. Returns nothing for what may be text. */
function fromBinaryFile(bytes: Uint8Array): Key | undefined {
  refuseOtherBinary(bytes);
  return looksLikeDer(bytes) ? onlyKey([() => readDer(bytes)]) : undefined;
}

function notKeyText(text: string, decoded: Uint8Array | undefined): Error {
  if (/^.{1,260}\.(pem|der|key|pub|json|jwk|p8|crt|cer)$/i.test(text))
    return malformed("it is a file's name. Pass the file's contents");
  const format = textFormat(text) ?? (decoded && rawFormat(decoded));
  if (format) return otherFormat(format);
  return malformed(text ? 'it is not PEM, DER or JWK, nor an OpenSSH key' : 'it is empty');
}

function fromText(text: string): Key {
  if (text[0] === '0' && looksLikeDer(Array.from(text.slice(0, 16), (c) => c.charCodeAt(0)))) {
    throw malformed(
      'it is binary DER that was read as text. Read the file as bytes, with no encoding',
    );
  }
  const fromFile = fromKeyFile(text);
  if (fromFile) return fromFile;
  // Secret stores and environment variables often hold a whole file as base64 or hex.
  const bare = withoutEscapes(withoutQuotes(withoutInvisibles(text))).trim();
  return withTemporaries((temporary) => {
    const decoded = temporary(keyFromHex(bare) ?? keyFromBase64(bare));
    const key = decoded && (fromBinaryFile(decoded) ?? fromKeyFile(decodeText(decoded)));
    if (!key) throw notKeyText(bare, decoded);
    return key;
  });
}

function fromBytes(bytes: Uint8Array): Key {
  const binary = fromBinaryFile(bytes);
  if (binary) return binary;
  const raw = bytes.some((byte) => byte < 9 || byte > 0x7f) && rawFormat(bytes);
  try {
    return fromText(decodeText(bytes));
  } catch (error) {
    throw raw && hasCode(error, 'KEY_MALFORMED') ? otherFormat(raw) : error;
  }
}

function checkFileSize<T extends { length: number }>(source: T): T {
  if (source.length > MAX_FILE_BYTES) throw new RangeError('source must be at most 1 MiB');
  return source;
}

/**
 * Reads and checks one key: PEM, DER, JWK or OpenSSH, or the public key of a certificate. It tells
 * the formats apart by their content.
 * @example
 * const key = importKey(readFileSync('key.pem'));
 * if (key.algorithm === 'p256') p256.sign(message, key.secretKey);
 */
export function importKey(source: KeySource): Key {
  refuseOptions(
    arguments[1],
    'importKey',
    'the file gives its format and algorithm, so check key.algorithm',
  );
  if (typeof source === 'string') return fromText(checkFileSize(source));
  if (isBytes(source)) return fromBytes(checkFileSize(checkBytes(source, 'source')));
  const kind = kindOf(source);
  if (kind === 'ArrayBuffer') return importKey(new Uint8Array(source as ArrayBuffer));
  if (kind === 'Object' || kind === 'Array') return fromObject(source);
  const allowed = 'a string, bytes or a JWK object';
  // The advice is not a JWK: DSA has none, and Node 20 can hang while exporting a new key as one.
  const isHandle = kind === 'KeyObject' || kind === 'CryptoKey';
  throw wrongType(
    'source',
    isHandle ? `${allowed} (export this key as PKCS#8 or SPKI first)` : allowed,
    source,
  );
}
