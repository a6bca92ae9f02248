// Recognizes formats that we do not read, only so that a message can name them.
import { hexToBytes } from '../runtime/bytes.js';
import { SEQUENCE } from './asn1.js';
import type { OtherFormat } from './errors.js';

type Signs<T> = readonly (readonly [T, OtherFormat])[];

const RAW_KEY_LENGTHS = [32, 33, 48, 49, 64, 65, 66, 67, 97, 133];

const FILE_STARTS: Signs<string> = [
  ['feedfeed', 'javaKeystore'],
  ['cececece', 'javaKeystore'],
  ['504b0304', 'archive'],
  ['1f8b08', 'archive'],
  ['0000000b7373682d', 'sshData'], // ssh-ed25519
  ['0000001365636473', 'sshData'], // ecdsa-sha2-nistp...
  ['6f70656e7373682d6b6579', 'sshData'], // openssh-key
];

// These two are often BER with no lengths, which the DER reader would call damaged.
const SEQUENCE_STARTS: Signs<string> = [
  ['06092a864886f70d0107', 'pkcs7'], // an OID under 1.2.840.113549.1.7
  ['02010330', 'pkcs12'], // version 3
];

// The first that fits is taken. Each repeat is bounded or anchored, which keeps the search linear.
const TEXT_SIGNS: Signs<RegExp> = [
  [/PuTTY-User-Key-File/, 'putty'],
  [/^@revoked\s/m, 'revoked'],
  [/-BEGIN(%20|\+)/, 'urlEncoded'],
  [/<\w{1,8}KeyValue\b/, 'xml'],
  [/\bkind["']?:\s{0,8}["']?Secret\b/, 'kubernetes'],
  [/^(Bearer )?eyJ[\w=-]+\.[\w=-]+\.[\w=-]*$/, 'token'],
  [/^(nsec1|npub1|age1)[a-z\d]{58}$|\bAGE-SECRET-KEY-1/, 'bech32'],
  [/^([xyzt]p(rv|ub)[^\W0OIl_]{107}|[5KL][^\W0OIl_]{50,51})$/, 'bitcoin'],
  [/[=:][ "']{0,8}(0x)?[\da-f]{64}(?![\w+/])/i, 'rawSetting'],
  [/[\w"'] {0,8}[=:][\s"'|>-]{0,40}[\w+/-]{32}/, 'settings'],
];

function formatByStart(bytes: Uint8Array, starts: Signs<string>): OtherFormat | undefined {
  return starts.find(([hex]) => hexToBytes(hex).every((byte, i) => bytes[i] === byte))?.[1];
}

/** A CBOR map of 3 to 9 members, of which the first is the key's type. */
function isCose([map = 0, label, type = 0]: Uint8Array): boolean {
  return map >= 0xa3 && map <= 0xa9 && label === 1 && type >= 1 && type <= 4;
}

/** A key packet's tag, its length in one byte or two, and version 4 or 6 (RFC 9580). */
function isPgp([tag = 0, ...rest]: Uint8Array): boolean {
  const hasVersion = rest.slice(1).some((version) => version === 4 || version === 6);
  return [0x94, 0x95, 0x98, 0x99, 0xc5, 0xc6].includes(tag) && hasVersion;
}

export function rawFormat({ length }: Uint8Array): OtherFormat | undefined {
  if (length === 64) return 'raw64';
  return RAW_KEY_LENGTHS.includes(length) ? 'raw' : undefined;
}

export function binaryFormat(bytes: Uint8Array): OtherFormat | undefined {
  if (bytes[0] === SEQUENCE) {
    const lengthBytes = Math.max(0, (bytes[1] ?? 0) - 0x80);
    return formatByStart(bytes.subarray(2 + lengthBytes), SEQUENCE_STARTS);
  }
  if (isCose(bytes)) return 'cose';
  // One raw key in a few thousand starts as OpenPGP does, so a raw key's length rules that out.
  if (!rawFormat(bytes) && isPgp(bytes.subarray(0, 4))) return 'pgp';
  return formatByStart(bytes, FILE_STARTS);
}

export function textFormat(text: string): OtherFormat | undefined {
  const trimmed = text.trim();
  return TEXT_SIGNS.find(([sign]) => sign.test(trimmed))?.[1];
}
