// A file gives the key that its format's other readers see, or none. Nothing is searched for.
import { createPublicKey } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { importKey } from 'splitbase/keys.js';
import { thrownBy } from '../support/outcome.js';
import {
  certificateOf,
  curveKey,
  der,
  eachLine,
  pem,
  publicHalf,
  seededKey,
  sshFields,
  sshFiles,
  sshLine,
} from './fixtures.js';
import { expectRefusal } from './refusal.js';

const [mine, other] = ['mine', 'other'].map((seed) => seededKey('p256', seed));
const escaped = (text) => text.replaceAll('\n', '\\n');
const quoted = (text) => (text.includes('"') ? `'${text}'` : `"${text}"`);
const certificate = ({ files }) => pem('CERTIFICATE', certificateOf(files['spki-der']));
const line = sshFiles(mine).public.trim();

const FILES = Object.entries({
  PEM: other.files['pkcs8-pem'],
  'PEM after parameters': pem('EC PARAMETERS', der(0x06, '00')) + other.files['sec1-pem'],
  'a certificate': certificate(other),
  'a JWK': `${JSON.stringify(other.files.jwk, null, 2)}\n`,
  'a JWK Set': `${JSON.stringify({ keys: [other.files.jwk] })}\n`,
  'an OpenSSH key': sshFiles(other).secret,
  'an OpenSSH line': sshFiles(other).public,
});

describe.each(
  Object.entries({
    'a .env line': (text) => `KEY=${quoted(escaped(text))}`,
    'a .env line with no quotes': (text) => `KEY=${escaped(text)}`,
    'a .env file': (text) => `PORT=80\nexport KEY=${quoted(text)}\n`,
    'a .env value that starts on the next line': (text) => `key='\n${text}'\n`,
    'a .env value with no quotes on the next line': (text) => `PORT=80\nKEY=\n${text}`,
    'a YAML block': (text) => `signing:\n  key: |\n${eachLine('    ')(text)}`,
    'a YAML value': (text) => `key: ${escaped(text)}\n`,
    'a YAML list': (text) => `- ${escaped(text)}\n`,
    TOML: (text) => `[signing]\nkey = '''\n${text}'''\n`,
    INI: (text) => `[signing]\nkey = ${escaped(text)}\n`,
    JSON: (text) => JSON.stringify({ type: 'service_account', private_key: text }),
    XML: (text) => `<key>\n${text}</key>\n`,
    'a program': (text) => `const key = \`\n${text}\`;\n`,
    '// on each line': eachLine('// '),
    'a block comment': (text) => `/*\n${text}\nretired */\n`,
    'an XML comment': (text) => `<!--\n${text}-->\n`,
  }),
)('%s is refused', (_, wrap) => {
  test.each(FILES)('with %s in it', (_, text) => {
    for (const file of [wrap(text), wrap(text).replaceAll('\n', '\r\n'), btoa(wrap(text))]) {
      const { code, message } = thrownBy(() => importKey(file));
      expect(`${code} ${message}`).toMatch(/^KEY_UNSUPPORTED .*only the value/);
    }
  });
});

describe.each(FILES)('%s', (_, text) => {
  test('is not used once it is commented out', () => {
    for (const comment of [eachLine('# ')(text), `#OLD=${escaped(text)}`]) {
      expectRefusal(comment, 'KEY_MALFORMED', 'commented out');
      expect(importKey(`${comment}\n${mine.files['pkcs8-pem']}`)).toStrictEqual(mine.key);
      expect(importKey(`${comment}\n${line}`)).toStrictEqual(publicHalf(mine.key));
    }
  });

  test('in the comment of an SSH line, or after a lost line break, is a second key', () => {
    for (const lineBreak of [' ', '\\n', '\r'])
      expectRefusal(`${line} ${text.replaceAll('\n', lineBreak)}`, 'KEY_AMBIGUOUS', 'several');
  });

  test("in an SSH line's options is only text", () => {
    for (const lineBreak of [' ', '\\n', '\r']) {
      const command = `echo "${`\n${text}#`.replaceAll('\n', lineBreak)}`.replaceAll('"', '\\"');
      expect(importKey(`command="${command}" ${line}`)).toStrictEqual(publicHalf(mine.key));
    }
  });

  test('beside another key is refused', () => {
    for (const file of [mine.files['pkcs8-pem'], mine.files['spki-pem'], `${line}\n`])
      expectRefusal(file + text, 'KEY_AMBIGUOUS', 'several');
  });
});

test("a JWK in OpenSSL's description of a certificate is not the key", () => {
  const comment = `Certificate:\n    Netscape Comment:\n        ${JSON.stringify(other.files.jwk)}\n`;
  expectRefusal(comment + certificate(mine), 'KEY_AMBIGUOUS', 'several');
});

test('JSON is a JWK, a JWK Set or an array of JWKs, and nothing that holds one', () => {
  const [text, { jwk }] = [JSON.stringify(mine.files.jwk), other.files];
  for (const form of [(value) => value, JSON.stringify]) {
    for (const value of [{ a: text, b: jwk }, { signing: { key: jwk } }])
      expectRefusal(form(value), 'KEY_UNSUPPORTED', 'only the value');
    for (const value of [[text, jwk], { keys: [text, jwk] }, [[jwk]]])
      expectRefusal(form(value), 'KEY_MALFORMED', 'every key has a kty');
    expectRefusal(form({ ...mine.files.jwk, keys: [jwk] }), 'KEY_AMBIGUOUS', 'both');
  }
  for (const file of [text.replace('}', ',}'), text.replace('{', '{ // old\n'), text + text])
    expectRefusal(file, 'KEY_MALFORMED', 'not valid JSON');
});

test("a JWK's first certificate must be for its key", () => {
  const [own, issuer] = [mine, other].map(({ files }) =>
    Buffer.from(certificateOf(files['spki-der'])).toString('base64'),
  );
  expect(importKey({ ...mine.files.jwk, x5c: [own, issuer] })).toStrictEqual(mine.key);
  expectRefusal({ ...mine.files.jwk, x5c: [issuer, own] }, 'KEY_AMBIGUOUS', 'several');
});

test('an SSH line may start with hosts or options', () => {
  for (const start of [
    '|1|//AbCdEfGhIjKlMnOpQrStUvWxY=|/+AbCdEfGhIjKlMnOpQrStUvWxY=',
    '[example.com]:2222,[2001:db8::1]:2222',
    '2001:db8::',
    'ssh-host.example',
    '@cert-authority *.example.com,!old.example.com',
    'restrict,from="10.0.0.0/8",command="echo \\"a b\\" #1"',
  ])
    expect(importKey(`${start} ${line}\n`), start).toStrictEqual(publicHalf(mine.key));
  expect(importKey(`${line} CORP\\nick`)).toStrictEqual(publicHalf(mine.key));
});

// ssh-keygen -lf lists the first key of each of these files.
test('a key that OpenSSH would read is never passed over for another', () => {
  const [type, digits] = line.split(' ');
  const second = sshFiles(other).public.trim();
  const gap = ' '.repeat(9);
  for (const file of [
    `|1|" ${second} " ${type}${gap}${digits}`,
    `a/b ${type}${gap}${digits}\n${second}`,
    `${type} A\v${digits.slice(1)}\n${second}`,
    `rsa-sha2-256 AAAAB3NzaC1yc2E\n${second}`,
    `># ${line}\n>${second}`,
    `-----BEGIN NOTE-----\n${line}\n-----END NOTE-----\n> > ${second}`,
  ])
    expectRefusal(file, 'KEY_AMBIGUOUS', 'several');
  // In options, a backslash escapes a quote and nothing else, not even a backslash.
  for (const file of [`command="\\\\" ${second} " ${type}${gap}${digits}`, `x="\\\\"b" ${line}`])
    expect(importKey(file)).toStrictEqual(publicHalf(mine.key));
});

test('a revoked line of known_hosts, or a line whose two types differ', () => {
  expectRefusal(`@revoked * ${line}`, 'KEY_UNSUPPORTED', 'revokes');
  expectRefusal(`* ${line}\n@revoked * ${line}`, 'KEY_AMBIGUOUS', 'several');
  const blob = sshFields('ssh-ed25519', seededKey('ed25519', 1).point);
  expectRefusal(sshLine('ssh-rsa', blob), 'KEY_MALFORMED', 'damaged');
});

test('a line of base64 that starts with // is base64', () => {
  // This secret is nearly all ones, which base64 writes as slashes.
  const { key, files } = curveKey('p521', 2n ** 520n - 1n);
  const lines = btoa(String.fromCharCode(...files['sec1-der'])).match(/.{1,16}/g);
  expect(lines.some((digits) => digits.startsWith('//'))).toBe(true);
  const file = ['-----BEGIN EC PRIVATE KEY-----', ...lines, '-----END EC PRIVATE KEY-----'];
  expect(createPublicKey(file.join('\n')).asymmetricKeyType).toBe('ec');
  for (const ending of ['\n', ' ', '\\n']) expect(importKey(file.join(ending))).toEqual(key);
});
