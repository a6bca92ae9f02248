// Keys go to and from the openssl command, and each command that a message gives really works.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { dsa } from 'splitbase/dsa.js';
import { ed25519, x25519 } from 'splitbase/ed25519.js';
import { exportKey, importKey } from 'splitbase/keys.js';
import { p256, p384, p521 } from 'splitbase/nist.js';
import { secp256k1 } from 'splitbase/secp256k1.js';
import { curveKey, publicHalf, sshFiles } from '../keys/fixtures.js';
import { thrownBy } from '../support/outcome.js';
import { utf8 } from '../support/random.js';

const folder = mkdtempSync(join(tmpdir(), 'splitbase-'));
afterAll(() => rmSync(folder, { recursive: true }));

const read = (file) => new Uint8Array(readFileSync(join(folder, file)));
const write = (file, data) => writeFileSync(join(folder, file), data);

function run(line) {
  const [command, ...words] = line.split(' ').map((word) => (word === '""' ? '' : word));
  return new Uint8Array(execFileSync(command, words, { cwd: folder, stdio: 'pipe' }));
}

const remedyFor = (file) => thrownBy(() => importKey(read(file))).message.match(/`(.+?)`/)[1];

const ecdsaCase = (name, scheme, curve, hash) => [
  name,
  () => scheme,
  `-algorithm EC -pkeyopt ec_paramgen_curve:${curve}`,
  hash,
];

describe.each([
  ecdsaCase('p256', p256, 'P-256', 'sha256'),
  ecdsaCase('p384', p384, 'P-384', 'sha384'),
  ecdsaCase('p521', p521, 'P-521', 'sha512'),
  ecdsaCase('secp256k1', secp256k1, 'secp256k1', 'sha256'),
  ['ed25519', () => ed25519, '-algorithm ed25519', undefined],
  ['dsa', dsa, '-paramfile parameters.pem', 'sha256'],
])('a %s key from openssl', (algorithm, schemeOf, generation, hash) => {
  let key;
  beforeAll(() => {
    if (algorithm === 'dsa') run('openssl dsaparam -out parameters.pem 2048');
    run(`openssl genpkey ${generation} -out theirs.pem`);
    key = importKey(read('theirs.pem'));
  });

  test('is written again with the same bytes', () => {
    expect(key.algorithm).toBe(algorithm);
    const commands = {
      pkcs8: 'pkcs8 -topk8 -nocrypt',
      spki: 'pkey -pubout',
      ...(hash && algorithm !== 'dsa' && { sec1: 'ec' }),
    };
    for (const [structure, command] of Object.entries(commands)) {
      for (const encoding of ['pem', 'der']) {
        const theirs = run(`openssl ${command} -in theirs.pem -outform ${encoding}`);
        expect(Buffer.from(exportKey(key, `${structure}-${encoding}`))).toEqual(
          Buffer.from(theirs),
        );
        expect(importKey(theirs)).toEqual(structure === 'spki' ? publicHalf(key) : key);
      }
    }
  });

  test("is read from openssl's other forms", () => {
    const forms = ['pkey -text', 'pkey -outform der'];
    if (algorithm === 'dsa') forms.push('pkey -traditional');
    else if (hash) {
      forms.push('ec -no_public', 'ec -param_enc explicit', 'pkey -ec_param_enc explicit');
      for (const form of ['compressed', 'hybrid'])
        forms.push(`ec -conv_form ${form}`, `ec -conv_form ${form} -param_enc explicit`);
    }
    for (const form of forms) expect(importKey(run(`openssl ${form} -in theirs.pem`))).toEqual(key);
  });

  test('is read from its certificate', () => {
    run('openssl req -x509 -key theirs.pem -subj /CN=test -out theirs.crt');
    for (const form of ['-outform pem', '-outform der', '-text', '-addtrust serverAuth'])
      expect(importKey(run(`openssl x509 -in theirs.crt ${form}`))).toEqual(publicHalf(key));
  });

  test('signs for openssl, and verifies its signature', () => {
    const [scheme, message] = [schemeOf(key.params), utf8('m0')];
    write('secret.pem', exportKey(key, 'pkcs8-pem'));
    write('public.pem', exportKey(key, 'spki-pem'));
    write('message', message);
    const options = hash ? { format: 'der' } : {};
    write('signature', scheme.sign(message, key.secretKey, options));
    const command = `openssl pkeyutl -rawin -in message${hash ? ` -digest ${hash}` : ''}`;
    const verdict = run(`${command} -verify -pubin -inkey public.pem -sigfile signature`);
    expect(Buffer.from(verdict).toString()).toContain('Verified Successfully');
    const theirs = run(`${command} -sign -inkey secret.pem`);
    const anyS = algorithm === 'secp256k1' && { lowS: false };
    expect(scheme.verify(theirs, message, key.publicKey, { ...options, ...anyS })).toBe(true);
  });
});

test('an X25519 key from openssl is written again with the same bytes, and agrees a secret', () => {
  run('openssl genpkey -algorithm x25519 -out theirs.pem');
  const theirs = importKey(read('theirs.pem'));
  expect(utf8(exportKey(theirs, 'pkcs8-pem'))).toEqual(read('theirs.pem'));
  expect(exportKey(theirs, 'spki-der')).toEqual(
    run('openssl pkey -in theirs.pem -pubout -outform der'),
  );
  const ours = { algorithm: 'x25519', ...x25519.keygen() };
  write('public.pem', exportKey(ours, 'spki-pem'));
  expect(run('openssl pkeyutl -derive -inkey theirs.pem -peerkey public.pem')).toEqual(
    x25519.getSharedSecret(ours.secretKey, theirs.publicKey),
  );
});

describe('the command in a refusal converts the key', () => {
  let key;
  beforeAll(() => {
    run('openssl ecparam -name prime256v1 -genkey -out original.pem');
    run('openssl req -x509 -key original.pem -subj /CN=test -out original.crt');
    key = importKey(read('original.pem'));
  });

  test.each([
    ['key.pem', 'pkey -in original.pem -aes128'],
    ['key.pem', 'ec -in original.pem -aes128'],
    ['key.pem', 'pkcs8 -topk8 -in original.pem -outform der'],
    ['key.p12', 'pkcs12 -export -inkey original.pem -in original.crt'],
  ])('encrypted: %s from %s', (file, command) => {
    run(`openssl ${command} -passout pass:secret -out ${file}`);
    run(`${remedyFor(file)} -passin pass:secret`);
    expect(importKey(read('plain.pem'))).toEqual(key);
  });

  test('PKCS#12 as OpenSSL 1 wrote it', () => {
    const files = '-inkey original.pem -in original.crt -out key.p12';
    run(`openssl pkcs12 -export -legacy ${files} -passout pass:secret`);
    expect(() => importKey(read('key.p12'))).toThrow('adding -legacy');
    write('plain.pem', '');
    run(`${remedyFor('key.p12')} -legacy -passin pass:secret`);
    expect(importKey(read('plain.pem'))).toEqual(key);
  });

  test.each(['pem', 'der'])('a certificate request as %s', (encoding) => {
    run(`openssl req -new -key original.pem -subj /CN=test -outform ${encoding} -out request.pem`);
    const remedy = remedyFor('request.pem') + (encoding === 'der' ? ' -inform der' : '');
    expect(importKey(run(remedy))).toEqual(publicHalf(key));
  });

  test.each(['pem', 'der'])('PKCS#7 as %s', (encoding) => {
    run(`openssl crl2pkcs7 -nocrl -certfile original.crt -outform ${encoding} -out bundle.p7b`);
    const remedy = remedyFor('bundle.p7b') + (encoding === 'der' ? ' -inform der' : '');
    expect(importKey(run(remedy))).toEqual(publicHalf(key));
  });

  test('a chain of certificates', () => {
    const issuer = run('openssl req -x509 -newkey rsa:1024 -nodes -keyout ca.pem -subj /CN=ca');
    write('cert.pem', Buffer.concat([read('original.crt'), issuer]));
    expect(importKey(run(remedyFor('cert.pem')))).toEqual(publicHalf(key));
  });
});

describe.each([
  ['ed25519', 'ed25519'],
  ['p256', 'ecdsa -b 256'],
  ['p384', 'ecdsa -b 384'],
  ['p521', 'ecdsa -b 521'],
])('a %s key from ssh-keygen', (algorithm, type) => {
  let key;
  beforeAll(() => {
    run(`ssh-keygen -q -t ${type} -N "" -C test -f ${algorithm}`);
    key = importKey(read(algorithm));
  });

  test('has the public half of its .pub file', () => {
    expect([key.algorithm, 'secretKey' in key]).toEqual([algorithm, true]);
    expect(importKey(read(`${algorithm}.pub`))).toEqual(publicHalf(key));
    expect(sshFiles(curveKey(algorithm, key.secretKey)).public.split(' ')[1]).toBe(
      Buffer.from(read(`${algorithm}.pub`))
        .toString()
        .split(' ')[1],
    );
  });

  test('is decrypted by the command in the refusal', () => {
    copyFileSync(join(folder, algorithm), join(folder, 'copy'));
    run('ssh-keygen -p -a 1 -N secret -f copy');
    run(`${remedyFor('copy')} -P secret`);
    expect(importKey(read('copy'))).toEqual(key);
  });

  test('is converted from the SSH2 form by the command in the refusal', () => {
    write('key.pub', run(`ssh-keygen -e -f ${algorithm}.pub`));
    expect(importKey(run(remedyFor('key.pub')))).toEqual(publicHalf(key));
  });

  test('is not taken from an SSH certificate', () => {
    run(`ssh-keygen -q -s ${algorithm} -I test ${algorithm}.pub`);
    expect(() => importKey(read(`${algorithm}-cert.pub`))).toThrow('an SSH certificate');
  });
});
