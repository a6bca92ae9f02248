// A sound file that we do not read is named, with what to pass instead.
import { gzipSync } from 'node:zlib';
import { nip19 } from 'nostr-tools';
import { describe, test } from 'vitest';
import { base64, fromHex, hex, seeded } from '../support/random.js';
import {
  algorithmOf,
  base64url,
  der,
  derInteger,
  explicitAlgorithm,
  NAME,
  pem,
  pkcs8,
  seededKey,
  signedDer,
  sshFields,
  sshFiles,
  sshLine,
  TIME,
} from './fixtures.js';
import { expectRefusal } from './refusal.js';

const fixture = seededKey('p256', 'formats');
const { key, point, files } = fixture;
const edwards = seededKey('ed25519', 'formats');
const filler = seeded('filler').bytes(60);

const PKCS7_OID = '06092a864886f70d010702';
const request = signedDer('020100', NAME, files['spki-der'], der(0xa0));
const revocationList = signedDer('020101', der(0x30), NAME, TIME);
const cose = fromHex(`a5010203262001215820${hex(point.slice(1, 33))}225820${hex(point.slice(33))}`);
const secret = { kind: 'Secret', data: { 'tls.key': base64(files['pkcs8-pem']) } };
const sshOf = (type) => sshLine(type, sshFields(type, filler));

test.each([
  ['SSH, RSA', sshOf('ssh-rsa'), 'RSA'],
  ['an SSH certificate', sshOf('ssh-ed25519-cert-v01@openssh.com'), 'an SSH certificate'],
  ['an SSH security key', sshOf('sk-ssh-ed25519@openssh.com'), 'hardware security key'],
  ["an SSH line's base64 alone", base64(sshFiles(edwards).blob), 'the whole of its file'],
  ["an SSH file's base64 alone", base64(sshFiles(fixture).bytes), 'the whole of its file'],
  [
    'SSH2',
    '---- BEGIN SSH2 PUBLIC KEY ----\nAAAA\n---- END SSH2 PUBLIC KEY ----\n',
    'ssh-keygen -i',
  ],
  ['PuTTY', 'PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n', 'puttygen'],
  ['OpenPGP', pem('PGP PRIVATE KEY BLOCK', filler), 'OpenPGP'],
  ['OpenPGP, binary', Uint8Array.of(0x98, 0x33, 4, ...filler), 'OpenPGP'],
  ['a request', pem('CERTIFICATE REQUEST', request), 'openssl req'],
  ['a DER request', request, 'openssl req'],
  ['a revocation list', pem('X509 CRL', revocationList), 'revocation list'],
  ['a DER revocation list', revocationList, 'revocation list'],
  ['PKCS#7', pem('PKCS7', der(0x30, PKCS7_OID)), 'PKCS#7'],
  ['PKCS#7 under another label', pem('PKCS #7 SIGNED DATA', der(0x30, PKCS7_OID)), 'PKCS#7'],
  ['PKCS#7 labelled as a certificate', pem('CERTIFICATE', der(0x30, PKCS7_OID)), 'PKCS#7'],
  ['PKCS#7 as DER', der(0x30, PKCS7_OID, der(0xa0, filler, filler, filler)), 'PKCS#7'],
  ['PKCS#7 as BER', fromHex(`3080${PKCS7_OID}a08000000000`), 'PKCS#7'],
  ['JKS', Uint8Array.of(...fromHex('feedfeed00000002'), ...filler), 'Java keystore'],
  ['JCEKS', Uint8Array.of(...fromHex('cececece00000002'), ...filler), 'Java keystore'],
  ['COSE', cose, 'COSE'],
  ['COSE in base64url', base64url(cose), 'COSE'],
  ['XML', `<ECDSAKeyValue><PublicKey><X Value="1"/></PublicKey></ECDSAKeyValue>`, 'XML'],
  ['gzip', gzipSync(files['pkcs8-pem']), 'Unpack'],
  ['PEM in a URL', encodeURIComponent(files['pkcs8-pem']), 'decodeURIComponent'],
  ['a token', `${base64url('{"alg":"ES256"}')}.e30.${base64url(filler)}`, 'not a key'],
  ['an nsec', nip19.nsecEncode(key.secretKey), 'Bech32'],
  ['WIF', 'KwDiBf89QgGbjEhKnhXJuH7LrciVrZi3qYjgd9M7rFU73sVHnoWn', 'Base58'],
  ['a raw key', key.secretKey, 'raw key'],
  ['a raw public key', point, 'raw key'],
  ['a raw key in hex', `0x${hex(key.secretKey)}\n`, 'raw key'],
  ['a raw key in base64', base64url(key.secretKey), 'raw key'],
  ['a raw key in PEM', pem('EdDSA PRIVATE KEY', key.secretKey), 'raw key'],
  ['a raw key in a .env line', `PRIVATE_KEY=0x${hex(key.secretKey)}\n`, 'only the value'],
  ['base64 in a .env file', `PORT=80\nKEY="${base64(files['pkcs8-pem'])}"\n`, 'only the value'],
  ['base64 in YAML', `key: >-\n  ${base64(files['pkcs8-der'])}\n`, 'only the value'],
  ['base64 in JSON', JSON.stringify({ key: base64(files['pkcs8-der']) }), 'only the value'],
  [
    'a Kubernetes Secret',
    `kind: Secret\ndata:\n  tls.key: ${secret.data['tls.key']}`,
    'Kubernetes',
  ],
  ['a Kubernetes Secret in JSON', JSON.stringify(secret, null, 2), 'Kubernetes'],
  ['a Kubernetes Secret, parsed', secret, 'Kubernetes'],
])('%s', (_, source, words) => expectRefusal(source, 'KEY_UNSUPPORTED', words));

test('an encrypted OpenSSH key', () => {
  const file = sshFiles(edwards, { cipher: 'aes256-ctr' }).secret;
  expectRefusal(file, 'KEY_ENCRYPTED', 'ssh-keygen -p');
});

test('PKCS#12 as BER', () => {
  expectRefusal(fromHex(`30800201033080${PKCS7_OID}00000000`), 'KEY_ENCRYPTED', 'PKCS#12');
});

test('parameters as DER', () => {
  const dsa = der(0x30, ...[23n, 11n, 2n].map(derInteger));
  // What follows the OID of an EC key is its parameters.
  for (const source of [dsa, explicitAlgorithm('secp256k1').slice(12)])
    expectRefusal(source, 'KEY_MALFORMED', 'parameters, but no key');
});

describe("Ed25519's seed and public key in 64 bytes", () => {
  const both = Uint8Array.of(...edwards.key.secretKey, ...edwards.key.publicKey);

  test.each([
    ['bytes', both, 'KEY_UNSUPPORTED'],
    ['hex', hex(both), 'KEY_UNSUPPORTED'],
    ['base64', base64(both), 'KEY_UNSUPPORTED'],
    ['PEM', pem('ED25519 PRIVATE KEY', both), 'KEY_UNSUPPORTED'],
    ["Solana's file", JSON.stringify([...both]), 'KEY_UNSUPPORTED'],
    ["Solana's file, parsed", [...both], 'KEY_UNSUPPORTED'],
    ['PKCS#8', pkcs8(algorithmOf('ed25519'), der(0x04, both)), 'KEY_INVALID'],
    ['a JWK', { ...edwards.files.jwk, d: base64url(both) }, 'KEY_INVALID'],
  ])('as %s', (_, source, code) => expectRefusal(source, code, 'first 32 bytes'));
});
