// OpenSSH's keys: the public line (RFC 4253, RFC 5656, RFC 8709), and the private file that its
// PROTOCOL.key describes. The parts are views of the bytes given.
import { equalBytesUnsafe } from '../runtime/bytes.js';
import { CURVES, type EcdsaName } from './curves.js';
import { damaged, otherAlgorithm, otherFormat, severalKeys } from './errors.js';
import { dsaParts, type KeyParts } from './parts.js';
import { keyFromBase64 } from './digits.js';

const MAGIC = 'openssh-key-v1\0';
const MAX_NAME_BYTES = 64;

// What may stand before the type, as sshd(8) describes: a hashed host, or a list of hosts or options.
// One that is a lone hyphen or ends in a colon is YAML. A backslash escapes only a quote.
const HOSTS_OR_OPTIONS =
  /\|1\|\S+|(?!-\s)(?:[\w*?!.,:%[\]-]|="(?:[^"\\]|\\"|\\(?!"))*")+(?<![^:]:)/;
const TYPE_AND_KEY = /((?:sk-)?(?:ssh|ecdsa)-[\w.@-]+)[ \t]+(AAAA[\w+/=]*)(.*)/;
const PUBLIC_LINE = /* @__PURE__ */ new RegExp(
  `^(?:@cert-authority[ \\t]+)?(?:(?:${HOSTS_OR_OPTIONS.source})[ \\t]+)??${TYPE_AND_KEY.source}`,
  's',
);

/** A line of a .pub, authorized_keys or known_hosts file. */
export interface SshLine {
  type: string;
  digits: string;
  comment: string;
}

const ECDSA_TYPES: Readonly<Record<string, EcdsaName>> = {
  nistp256: 'p256',
  nistp384: 'p384',
  nistp521: 'p521',
};

/** Reads SSH's fields (RFC 4251): a 32-bit number, or such a length and then the bytes. */
class SshReader {
  rest: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.rest = bytes;
  }

  take(length: number): Uint8Array {
    const { rest } = this;
    if (length > rest.length) throw damaged('SSH data');
    this.rest = rest.subarray(length);
    return rest.subarray(0, length);
  }

  number(): number {
    return this.take(4).reduce((sum, byte) => 256 * sum + byte, 0);
  }

  bytes(): Uint8Array {
    return this.take(this.number());
  }

  name(): string {
    return String.fromCharCode(...this.bytes().subarray(0, MAX_NAME_BYTES));
  }
}

function readPublicFields(fields: SshReader): KeyParts {
  const type = fields.name();
  if (type.includes('-cert-')) throw otherFormat('sshCertificate');
  if (type.startsWith('sk-')) throw otherFormat('securityKey');
  if (type === 'ssh-ed25519') return { algorithm: 'ed25519', publicKeys: [fields.bytes()] };
  if (type === 'ssh-dss')
    return dsaParts(fields.bytes(), fields.bytes(), fields.bytes(), fields.bytes());
  const [curve, algorithm] =
    Object.entries(ECDSA_TYPES).find(([name]) => type === `ecdsa-sha2-${name}`) ?? [];
  if (!algorithm) throw otherAlgorithm(type === 'ssh-rsa' ? 'RSA' : 'another algorithm of SSH');
  if (fields.name() !== curve) throw damaged('SSH data');
  return { algorithm, publicKeys: [fields.bytes()] };
}

function readPublicBlob(bytes: Uint8Array): KeyParts {
  const fields = new SshReader(bytes);
  const parts = readPublicFields(fields);
  if (fields.rest.length) throw damaged('SSH data');
  return parts;
}

export function splitSshLine(line: string): SshLine | undefined {
  const [, type, digits = '', comment = ''] = PUBLIC_LINE.exec(line) ?? [];
  return type ? { type, digits, comment } : undefined;
}

export function readSshLine({ type, digits }: SshLine): KeyParts {
  const bytes = keyFromBase64(digits);
  if (!bytes || new SshReader(bytes).name() !== type) throw damaged('SSH data');
  return readPublicBlob(bytes);
}

function withSecret(parts: KeyParts, secret: Uint8Array): KeyParts {
  if (parts.algorithm !== 'ed25519') return { ...parts, secretKey: secret, isSecretNumber: true };
  // The seed, and then the public key once more.
  const size = CURVES.ed25519.scheme.lengths.secretKey;
  const publicKeys = [...parts.publicKeys, secret.subarray(size)];
  return { ...parts, secretKey: secret.subarray(0, size), publicKeys };
}

export function isSshPrivateKey(bytes: Uint8Array): boolean {
  return [...MAGIC].every((character, i) => bytes[i] === character.charCodeAt(0));
}

export function readSshPrivateKey(bytes: Uint8Array): KeyParts {
  const file = new SshReader(bytes.subarray(MAGIC.length));
  const cipher = file.name();
  file.bytes(); // how a passphrase becomes the cipher's key
  file.bytes(); // and the options for that
  const count = file.number();
  if (count !== 1) throw count ? severalKeys() : damaged('SSH data');
  // This half is never encrypted, so an RSA key is named before anyone troubles to decrypt it.
  const outerBytes = file.bytes();
  const parts = readPublicBlob(outerBytes);
  if (cipher !== 'none') throw otherFormat('sshEncrypted');
  const fields = new SshReader(file.bytes());
  // A random number twice, the public half again, the secret half, a comment, and 1, 2, 3...
  const checksAgree = fields.number() === fields.number();
  if (
    !checksAgree ||
    !equalBytesUnsafe(fields.take(outerBytes.length), outerBytes) ||
    file.rest.length
  )
    throw damaged('SSH data');
  const secret = fields.bytes();
  fields.bytes();
  if (fields.rest.some((padding, i) => padding !== i + 1)) throw damaged('SSH data');
  return withSecret(parts, secret);
}
