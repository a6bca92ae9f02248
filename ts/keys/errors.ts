// Why a key file is refused. No message quotes the file, since any part of it could be secret.
import { SplitbaseError } from '../runtime/errors.js';

export function malformed(cause: string): SplitbaseError {
  return new SplitbaseError('KEY_MALFORMED', `The key cannot be read: ${cause}.`);
}

export function damaged(structure: string): SplitbaseError {
  return malformed(`its ${structure} is damaged or cut short`);
}

export function onlyParameters(): SplitbaseError {
  return malformed('it has parameters, but no key');
}

export function otherAlgorithm(name: string): SplitbaseError {
  return new SplitbaseError(
    'KEY_UNSUPPORTED',
    `This key is for ${name}, and cannot be converted. splitbase reads keys for P-256, P-384, ` +
      'P-521, secp256k1, Ed25519, X25519 and DSA.',
  );
}

export function severalKeys(
  remedy = 'one PEM block, one SSH line, or from a JWK Set the entry with the right kid',
): SplitbaseError {
  return new SplitbaseError(
    'KEY_AMBIGUOUS',
    `This holds several keys. Pass only the one that you want: ${remedy}.`,
  );
}

const PKCS12_REMEDY =
  '`openssl pkcs12 -in key.p12 -nocerts -nodes -out plain.pem`, adding -legacy if OpenSSL calls its cipher unsupported';

const ENCRYPTED = {
  encrypted: 'This key is encrypted. Decrypt it with `openssl pkey -in key.pem -out plain.pem`.',
  sshEncrypted:
    'This OpenSSH key is encrypted. Copy it, and take the passphrase off the copy with ' +
    '`ssh-keygen -p -N "" -f copy`.',
  pkcs12: `This is a PKCS#12 (.p12, .pfx) bundle. Take its key out with ${PKCS12_REMEDY}.`,
  keystore:
    "This is an encrypted Ethereum keystore. Decrypt it with ethers' decryptKeystoreJson, and " +
    'pass its privateKey to the viem or ethers adapter.',
};

const RAW_REMEDY =
  "straight to the curve, or to exportKey as in { algorithm: 'p256', secretKey } or { algorithm: 'p256', publicKey }.";

const UNSUPPORTED = {
  ssh2: 'This is an SSH2 key. Convert it to OpenSSH with `ssh-keygen -i -f key.pub`.',
  sshCertificate:
    'This is an SSH certificate. Pass the public key that it was issued for: key.pub, for key-cert.pub.',
  sshData:
    'This is the inside of an SSH key. Pass the whole of its file, with the BEGIN line or the type at the start.',
  securityKey:
    'This SSH key belongs to a hardware security key (FIDO), which holds the secret and signs in a format of its own.',
  old25519:
    'This is an Ed25519 or X25519 key in an old encoding, from before RFC 8410. Export it again with ' +
    "a current tool, or pass its 32 bytes to exportKey as in { algorithm: 'ed25519', publicKey }.",
  revoked: 'This known_hosts file revokes a key. Pass only the line of a key that is still valid.',
  putty: 'This is a PuTTY key. Convert it with `puttygen key.ppk -O private-openssh -o key`.',
  pgp: 'This is an OpenPGP key. Export it as an SSH public key with `gpg --export-ssh-key ID!`, where ID is its fingerprint.',
  request:
    'This is a certificate request, not a key. Take its public key out with ' +
    '`openssl req -in request.pem -pubkey -noout`, adding -inform der for a binary file.',
  revocationList:
    "This is a certificate revocation list, which holds no key. Pass its issuer's certificate.",
  pkcs7:
    'This is a PKCS#7 (.p7b, .p7c) bundle or message. Take its certificates out with ' +
    '`openssl pkcs7 -in bundle.p7b -print_certs`, adding -inform der for a binary file, and pass one.',
  javaKeystore:
    'This is a Java keystore (JKS or JCEKS). Convert it with ' +
    '`keytool -importkeystore -srckeystore key.jks -destkeystore key.p12 -deststoretype pkcs12`, and take the key out with ' +
    `${PKCS12_REMEDY}.`,
  cose:
    'This is a COSE key, as WebAuthn gives. Decode it with a CBOR library, and pass a JWK whose x, y ' +
    'and d are its members -2, -3 and -4 in base64url.',
  xml: 'This is a key in XML, as .NET writes. Export it as PKCS#8 or SPKI instead.',
  archive: 'This is a zip or gzip archive. Unpack it, and pass the key file.',
  urlEncoded: 'This is PEM with URL encoding. Pass it through decodeURIComponent first.',
  token: 'This is a token (JWS or JWT), not a key. Pass the key of its issuer.',
  bech32: `This is a Nostr or age key in Bech32. Decode it, and pass its bytes ${RAW_REMEDY}`,
  bitcoin: `This is a Bitcoin key in Base58 (WIF, xprv or xpub). Decode it with ecpair or bip32, and pass the key's bytes ${RAW_REMEDY}`,
  byteList:
    'This is a list of numbers, as Solana and JSON.stringify write raw keys. Make a Uint8Array of them. ' +
    `If there are 64, the Ed25519 secret key is the seed in the first 32 bytes. Pass the key ${RAW_REMEDY}`,
  kubernetes:
    'This is a whole Kubernetes Secret. Pass only the value of the entry that holds the key, in base64 or not.',
  settings:
    'This is a configuration file, a line of one, or a key with other text around it. Pass only the value that is the key.',
  rawSetting:
    'This is a configuration file, or a line of one, with a raw key in hex. Decode only the value of ' +
    `that setting, and pass its bytes ${RAW_REMEDY}`,
  raw: `This looks like a raw key, which does not say what curve it is for. Pass its bytes ${RAW_REMEDY}`,
  raw64:
    'This looks like a raw key of 64 bytes. For Ed25519, the secret key is the seed in the first 32 ' +
    'bytes, and the public key follows it. For ECDSA, it is a public key that needs the byte 4 in ' +
    `front. Pass the key ${RAW_REMEDY}`,
};

export type OtherFormat = keyof typeof ENCRYPTED | keyof typeof UNSUPPORTED;

export function otherFormat(format: OtherFormat): SplitbaseError {
  return format in ENCRYPTED
    ? new SplitbaseError('KEY_ENCRYPTED', ENCRYPTED[format as keyof typeof ENCRYPTED])
    : new SplitbaseError('KEY_UNSUPPORTED', UNSUPPORTED[format as keyof typeof UNSUPPORTED]);
}
