// A key as people really keep it gives the same result as a clean one.
import { describe, expect, test } from 'vitest';
import { importKey } from 'splitbase/keys.js';
import { base64, hex, toBytes } from '../support/random.js';
import {
  certificateOf,
  curveKey,
  CURVES,
  der,
  dsaKey,
  findDsaParameters,
  eachLine,
  keyIn,
  pem,
  seededKey,
  sshFiles,
} from './fixtures.js';

const FIXTURES = [
  ...Object.keys(CURVES).map((name) => seededKey(name, 'saved')),
  dsaKey(findDsaParameters(1024, 160), 7n),
];

const utf16 = (text) => Buffer.from(text, 'utf16le');
const lineBreaks = (ending) => (text) => text.replaceAll('\n', ending);
const inBody = (change) => (text) => text.replace(/(?<=-\n)[^-]+/, change);
const parameters = pem('EC PARAMETERS', der(0x06, CURVES.p256.oid));
const ANY_TEXT = {
  CRLF: lineBreaks('\r\n'),
  'CR alone': lineBreaks('\r'),
  'CR CR LF': lineBreaks('\r\r\n'),
  'no line breaks': lineBreaks(''),
  'spaces for line breaks': lineBreaks(' '),
  'blank lines': lineBreaks('\n\n'),
  'spaces at the ends of lines': lineBreaks(' \t\n'),
  'literal \\n': lineBreaks('\\n'),
  'literal \\r\\n': lineBreaks('\\r\\n'),
  'literal \\\\n': lineBreaks('\\\\n'),
  'continued lines': lineBreaks('\\\n'),
  'no last line break': (text) => text.trimEnd(),
  'indented by spaces': eachLine('    '),
  'indented by tabs': eachLine('\t'),
  'no-break spaces': (text) => eachLine('  ')(text).replaceAll(' ', '\u00a0'),
  'zero-width spaces': eachLine('\u200b'),
  'a byte-order mark': (text) => `\ufeff${text}`,
  'UTF-8 bytes': (text) => Buffer.from(text),
  'UTF-8 bytes with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16LE': (text) => utf16(`\ufeff${text}`),
  'UTF-16BE': (text) => utf16(`\ufeff${text}`).swap16(),
  'UTF-16LE with no mark': utf16,
  'UTF-16BE with no mark': (text) => utf16(text).swap16(),
  'UTF-16 read as UTF-8': (text) => utf16(`\ufeff${text}`).toString(),
  'a quoted value with \\n': (text) => `'${lineBreaks('\\n')(text)}'\n`,
  'a quoted value of several lines': (text) => `'${text}'`,
  'in a Markdown fence': (text) => `\`\`\`json\n${text}\n\`\`\`\n`,
  'a JSON string': (text) => JSON.stringify(text),
  'a JSON string with escaped slashes and pluses': (text) =>
    JSON.stringify(text).replaceAll('/', '\\/').replaceAll('+', '\\u002B'),
  'the whole file as base64': (text) => `${base64(text)}\n`,
  'a zero at the end': (text) => Buffer.from(`${text}\0`),
};

// PEM and OpenSSH allow notes between keys, and JSON does not.
const LINES = {
  ...ANY_TEXT,
  'Latin-1 text before it': (text) => Buffer.from(`Clé de signature\n${text}`, 'latin1'),
  'text around it': (text) => `0 is the first key.\n\n${text}\nKeep it safe.\n`,
  'after a comment': (text) =>
    `# Don't share "this" {key}\n# or -----BEGIN PRIVATE KEY-----\n${text}`,
  twice: (text) => `${text}\n${text}`,
  'twice in UTF-16, each with a mark': (text) => utf16(`\ufeff${text}`.repeat(2)),
};
const PREAMBLE =
  'Bag Attributes\n    localKeyID: 01\nsubject=CN = a\nKey Attributes: <No Attributes>\n';

const PEM_ONLY = {
  "after OpenSSL's preamble": (text) => PREAMBLE + text,
  'after the preamble, all indented': (text) => eachLine('  ')(PREAMBLE + text),
  'one long line': inBody((body) => `${body.replaceAll('\n', '')}\n`),
  'lines of 76': inBody((body) => body.replaceAll('\n', '').replace(/.{1,76}/g, '$&\n')),
  'no padding': (text) => text.replaceAll('=', ''),
  'quoted in an email': eachLine('> '),
  "a word processor's dashes": (text) => text.replaceAll('-----', '\u2014\u2013'),
  'the wrong label': (text) => text.replace(/(BEGIN|END) [A-Z ]+/g, '$1 RSA PRIVATE KEY'),
  'a label in mixed case': (text) => text.replace(/(BEGIN|END) [A-Z ]+/g, '$1 EdDSA PRIVATE KEY'),
  'after parameters': (text) => parameters + text,
  'after parameters, with no line breaks': (text) => lineBreaks('')(parameters + text),
};

const JWK_ONLY = {
  'in a JWK Set': (text) => `{ "keys": [${text}] }`,
  'names in another case, with spaces': (text) =>
    text.replace(/(?<="(kty|crv)": ")[^"]+/g, (name) => ` ${name.toLowerCase()} `),
  'in an array': (text) => `[${text}]`,
};

const DER_FORMS = {
  'a line break after it': (bytes) => Buffer.concat([bytes, Buffer.from('\r\n')]),
  'base64 with no BEGIN line': base64,
  'base64 in lines, as bytes': (bytes) => Buffer.from(base64(bytes).replace(/.{1,64}/g, '$&\r\n')),
  'base64 in quotes': (bytes) => `"${base64(bytes)}"\n`,
  base64url: (bytes) => Buffer.from(bytes).toString('base64url'),
  hex,
  'hex as bytes': (bytes) => Buffer.from(hex(bytes)),
  'hex in capitals, after 0x': (bytes) => `0x${hex(bytes).toUpperCase()}\n`,
};

describe.each([
  ['PEM', /pem$/, { ...LINES, ...PEM_ONLY }, (file) => file],
  ['JWK', /^jwk/, { ...ANY_TEXT, ...JWK_ONLY }, (file) => JSON.stringify(file, null, 2)],
  ['DER', /der$/, DER_FORMS, (file) => file],
])('%s', (_, formats, changes, asFile) => {
  test.each(Object.entries(changes))('%s', (_, change) => {
    for (const { key, files } of FIXTURES) {
      for (const format of Object.keys(files).filter((name) => formats.test(name))) {
        const imported = importKey(change(asFile(files[format])));
        expect(imported, `${key.algorithm} ${format}`).toStrictEqual(keyIn(format, key));
      }
    }
  });
});

describe('OpenSSH', () => {
  test.each(Object.entries({ ...LINES, ...PEM_ONLY }))('%s', (name, change) => {
    for (const fixture of FIXTURES.filter(({ key }) => key.algorithm !== 'secp256k1')) {
      const files = sshFiles(fixture);
      expect(importKey(change(files.secret))).toStrictEqual(fixture.key);
      if (name in LINES)
        expect(importKey(change(files.public))).toStrictEqual(keyIn('spki', fixture.key));
    }
  });
});

test.each(Object.entries(LINES))('a certificate: %s', (_, change) => {
  const { key, files } = FIXTURES[0];
  const file = change(pem('CERTIFICATE', certificateOf(files['spki-der'])));
  expect(importKey(file)).toStrictEqual(keyIn('spki', key));
});

describe('the P-256 key 7', () => {
  const { files } = curveKey('p256');

  test('as PKCS#8 with CRLF', () => {
    expect(importKey(files['pkcs8-pem'].replaceAll('\n', '\r\n')).secretKey).toEqual(
      toBytes(7n, 32),
    );
  });

  test('as SEC1 after an EC PARAMETERS block', () => {
    expect(importKey(parameters + files['sec1-pem']).secretKey).toEqual(toBytes(7n, 32));
  });

  test('beside its own public half, in either order', () => {
    expect(importKey(files['spki-pem'] + files['sec1-pem']).secretKey).toEqual(toBytes(7n, 32));
    expect(importKey(files['pkcs8-pem'] + files['spki-pem']).secretKey).toEqual(toBytes(7n, 32));
  });
});
