// Keys of our own, with every encoding written by node:crypto.
import { checkPrimeSync, createPrivateKey, createPublicKey } from 'node:crypto';
import { ed25519, x25519 } from '@noble/curves/ed25519.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { base64, bitsOf, fromHex, modPow, seeded, toBigint, toBytes } from '../support/random.js';

export const CURVES = {
  p256: { noble: p256, crv: 'P-256', oid: '2a8648ce3d030107' },
  p384: { noble: p384, crv: 'P-384', oid: '2b81040022' },
  p521: { noble: p521, crv: 'P-521', oid: '2b81040023' },
  secp256k1: { noble: secp256k1, crv: 'secp256k1', oid: '2b8104000a' },
  ed25519: { noble: ed25519, crv: 'Ed25519', oid: '2b6570' },
};
export const ECDSA_NAMES = ['p256', 'p384', 'p521', 'secp256k1'];

export const base64url = (bytes) => Buffer.from(bytes).toString('base64url');

/** One DER element. A part is bytes or hex. */
export function der(tag, ...parts) {
  const content = Buffer.concat(
    parts.map((part) => (typeof part === 'string' ? fromHex(part) : part)),
  );
  const { length } = content;
  const size =
    length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Uint8Array.from([tag, ...size, ...content]);
}

export const derInteger = (value) => der(0x02, toBytes(value, (bitsOf(value) >> 3) + 1));

/** Gives a function that puts `start` before each line of a text. */
export const eachLine = (start) => (text) => text.replace(/^/gm, start);

export function pem(label, bytes) {
  const lines = base64(bytes).replace(/.{1,64}/g, '$&\n');
  return `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
}

export function sec1(scalar, { curve, point } = {}) {
  const named = curve ? [der(0xa0, der(0x06, CURVES[curve].oid))] : [];
  const publicHalf = point ? [der(0xa1, der(0x03, '00', point))] : [];
  return der(0x30, '020101', der(0x04, scalar), ...named, ...publicHalf);
}

export function algorithmOf(curve) {
  const family = curve === 'ed25519' ? '' : der(0x06, '2a8648ce3d0201');
  return der(0x30, family, der(0x06, CURVES[curve].oid));
}

export const spki = (algorithm, point) => der(0x30, algorithm, der(0x03, '00', point));

/** With further fields, it is version 2. */
export const pkcs8 = (algorithm, secret, ...more) =>
  der(0x30, more.length ? '020101' : '020100', algorithm, der(0x04, secret), ...more);

function filesOf(privateKey) {
  const publicKey = createPublicKey(privateKey);
  const types = ['pkcs8', 'spki', ...(privateKey.asymmetricKeyType === 'ec' ? ['sec1'] : [])];
  const files = {};
  for (const type of types) {
    const key = type === 'spki' ? publicKey : privateKey;
    files[`${type}-pem`] = key.export({ type, format: 'pem' });
    files[`${type}-der`] = new Uint8Array(key.export({ type, format: 'der' }));
  }
  if (privateKey.asymmetricKeyType === 'dsa') return files;
  return {
    ...files,
    jwk: privateKey.export({ format: 'jwk' }),
    'jwk-public': publicKey.export({ format: 'jwk' }),
  };
}

/** `secret` is bytes, or a bigint to write at full width. */
export function curveKey(algorithm, secret = 7n) {
  const { noble, crv } = CURVES[algorithm];
  const size = noble.lengths.secretKey;
  const secretKey = typeof secret === 'bigint' ? toBytes(secret, size) : secret;
  const point = noble.getPublicKey(secretKey, false);
  const members =
    algorithm === 'ed25519'
      ? { kty: 'OKP', x: base64url(point) }
      : { kty: 'EC', x: base64url(point.slice(1, 1 + size)), y: base64url(point.slice(1 + size)) };
  const privateKey = createPrivateKey({
    format: 'jwk',
    key: { ...members, crv, d: base64url(secretKey) },
  });
  const key = { algorithm, publicKey: noble.getPublicKey(secretKey), secretKey };
  return { key, point, privateKey, files: filesOf(privateKey) };
}

export function seededKey(algorithm, seed) {
  const { noble } = CURVES[algorithm];
  return curveKey(algorithm, noble.utils.randomSecretKey(seeded(seed).bytes(noble.lengths.seed)));
}

export function x25519Key(seed) {
  const secretKey = seeded(seed).bytes(32);
  const file = pkcs8(der(0x30, '06032b656e'), der(0x04, secretKey));
  const privateKey = createPrivateKey({ key: file, format: 'der', type: 'pkcs8' });
  const key = { algorithm: 'x25519', publicKey: x25519.getPublicKey(secretKey), secretKey };
  return { key, files: filesOf(privateKey) };
}

/** Searches for primes of any sizes. support/groups.js has the usual sizes with no search. */
export function findDsaParameters(pBits, qBits) {
  const random = seeded(`dsa ${pBits} ${qBits}`);
  const sized = (bits) => (3n << BigInt(bits - 2)) | random.below(1n << BigInt(bits - 3));
  let q = sized(qBits) | 1n;
  while (!checkPrimeSync(q)) q += 2n;
  let p = (sized(pBits) / (2n * q)) * 2n * q + 1n;
  while (!checkPrimeSync(p, { checks: 2 })) p += 2n * q;
  return { p, q, g: modPow(2n, (p - 1n) / q, p) };
}

export const dsaAlgorithm = ({ p, q, g }) =>
  der(0x30, der(0x06, '2a8648ce380401'), der(0x30, ...[p, q, g].map(derInteger)));

export function dsaKey(params, x) {
  const { p, q, g } = params;
  const y = modPow(g, x, p);
  const privateKey = createPrivateKey({
    key: pkcs8(dsaAlgorithm(params), derInteger(x)),
    format: 'der',
    type: 'pkcs8',
  });
  const [publicKey, secretKey] = [toBytes(y, bitsOf(p) / 8), toBytes(x, bitsOf(q) / 8)];
  return {
    key: { algorithm: 'dsa', publicKey, secretKey, params },
    y,
    privateKey,
    files: filesOf(privateKey),
  };
}

export function publicHalf(key) {
  return Object.fromEntries(Object.entries(key).filter(([name]) => name !== 'secretKey'));
}

/** What importing the file of this format gives. */
export function keyIn(format, key) {
  return /^spki|public$/.test(format) ? publicHalf(key) : key;
}

const SIGNATURE_ALGORITHM = der(0x30, '06082a8648ce3d040302');
export const NAME = der(0x30, der(0x31, der(0x30, '0603550403', der(0x0c, '61'))));
export const TIME = der(0x17, Buffer.from('260101000000Z'));

/** A certificate, request or revocation list, with a signature of zeros. */
export const signedDer = (...fields) =>
  der(0x30, der(0x30, ...fields), SIGNATURE_ALGORITHM, der(0x03, new Uint8Array(9)));

/** `start` is the version and the serial number. */
export const certificateOf = (spkiDer, start = 'a003020102020101') =>
  signedDer(start, SIGNATURE_ALGORITHM, NAME, der(0x30, TIME, TIME), NAME, spkiDer);

const sshField = (value) =>
  Buffer.concat([toBytes(Buffer.from(value).length, 4), Buffer.from(value)]);
const sshNumber = (value) => toBytes(value, (bitsOf(value) >> 3) + 1);
export const sshFields = (...values) => Buffer.concat(values.map(sshField));
export const sshLine = (type, blob) => `${type} ${blob.toString('base64')} user@example\n`;

/** OpenSSH's two files for a fixture. tests/runtimes reads those of ssh-keygen itself. */
export function sshFiles({ key, point, y }, { cipher = 'none', secret, check = '01020304' } = {}) {
  const { algorithm, secretKey, params } = key;
  const curve = `nist${algorithm}`;
  const [type, ...numbers] =
    algorithm === 'ed25519'
      ? ['ssh-ed25519', point]
      : algorithm === 'dsa'
        ? ['ssh-dss', ...[params.p, params.q, params.g, y].map(sshNumber)]
        : [`ecdsa-sha2-${curve}`, curve, point];
  const blob = sshFields(type, ...numbers);
  secret ??= algorithm === 'ed25519' ? [...secretKey, ...point] : sshNumber(toBigint(secretKey));
  const inner = [...fromHex(`01020304${check}`), ...blob, ...sshFields(secret, 'user@example')];
  for (let padding = 1; inner.length % 8; padding++) inner.push(padding);
  const bytes = Buffer.concat([
    Buffer.from('openssh-key-v1\0'),
    sshFields(cipher, 'none', ''),
    toBytes(1, 4),
    sshFields(blob, inner),
  ]);
  return { bytes, blob, secret: pem('OPENSSH PRIVATE KEY', bytes), public: sshLine(type, blob) };
}

/** An AlgorithmIdentifier that spells out a curve, with any of its values changed. */
export function explicitAlgorithm(curve, changes = {}) {
  const { Point } = CURVES[curve].noble;
  const usual = { ...Point.CURVE(), G: Point.BASE.toBytes(false), field: '2a8648ce3d0101' };
  const { p, a, b, n, h, G, field } = { ...usual, ...changes };
  const equation = [a, b].map((number) => der(0x04, toBytes(number, Point.Fp.BYTES)));
  const parameters = der(
    0x30,
    '020101',
    der(0x30, der(0x06, field), derInteger(p)),
    der(0x30, ...equation),
    der(0x04, G),
    derInteger(n),
    h === undefined ? '' : derInteger(h),
  );
  return der(0x30, der(0x06, '2a8648ce3d0201'), parameters);
}
