// Tells the DER structures apart by their shape, since PEM labels are often wrong: PKCS#8
// (RFC 5958), SPKI and certificates (RFC 5280), SEC 1 (RFC 5915) and OpenSSL's own form of a DSA key.
import type { DsaParameters } from '../dsa.js';
import { byteLength } from '../runtime/bytes.js';
import {
  BIT_STRING,
  CONSTRUCTED_0,
  CONSTRUCTED_1,
  INTEGER,
  OCTET_STRING,
  OID,
  PRIMITIVE_1,
  Reader,
  SEQUENCE,
  wholeBytes,
} from './asn1.js';
import { subjectKeyOf } from './certificate.js';
import {
  DSA_OID,
  EC_OID,
  findCurve,
  isEcdsa,
  OLD_25519_OIDS,
  OTHER_OIDS,
  PRIME_FIELD_OID,
  type CurveName,
  type EcdsaName,
} from './curves.js';
import { damaged, malformed, onlyParameters, otherAlgorithm, otherFormat } from './errors.js';
import { readExplicitCurve } from './explicit-curve.js';
import { dsaParameters, dsaParts, toWidth, type KeyParts } from './parts.js';

type Algorithm =
  { algorithm: CurveName; params?: undefined } | { algorithm: 'dsa'; params: DsaParameters };

const RSA_INTEGERS = [2, 9];
const PARAMETER_INTEGERS = 3;
const DSA_INTEGERS = 6;

/** Text can start with the digit 0, which is SEQUENCE's tag, but has no INTEGER or OID tag after it. */
export function looksLikeDer(start: Uint8Array | number[]): boolean {
  const isEarlyTag = (byte: number, i: number): boolean =>
    i < 16 && (byte === INTEGER || byte === OID);
  return start[0] === SEQUENCE && start.some(isEarlyTag);
}

function unknownOid(oid: string, unknownName: string): Error {
  if (OLD_25519_OIDS.includes(oid)) return otherFormat('old25519');
  const known = Object.entries(OTHER_OIDS).find(([start]) => oid.startsWith(start));
  return otherAlgorithm(known?.[1] ?? unknownName);
}

function noCurve(): Error {
  return malformed('it does not name its curve');
}

function readCurve(parameters: Reader): EcdsaName {
  if (parameters.nextTag === SEQUENCE)
    return readExplicitCurve(new Reader(parameters.last(SEQUENCE)));
  if (parameters.nextTag !== OID) throw noCurve();
  const oid = parameters.readOid();
  const name = findCurve('oid', oid);
  if (!name || !isEcdsa(name)) throw unknownOid(oid, 'another curve');
  parameters.end();
  return name;
}

function readAlgorithm(identifier: Reader): Algorithm {
  const oid = identifier.readOid();
  if (oid === EC_OID) return { algorithm: readCurve(identifier) };
  const curve = findCurve('oid', oid);
  if (curve && !isEcdsa(curve)) {
    if (identifier.nextTag === undefined) return { algorithm: curve };
    throw malformed(`its algorithm has parameters, which RFC 8410 forbids for ${curve}`);
  }
  if (oid === PRIME_FIELD_OID) throw onlyParameters();
  if (oid !== DSA_OID) throw unknownOid(oid, 'another algorithm');
  if (identifier.nextTag !== SEQUENCE) throw malformed('it lacks the DSA parameters p, q and g');
  const numbers = new Reader(identifier.last(SEQUENCE));
  const params = dsaParameters(numbers.read(INTEGER), numbers.read(INTEGER), numbers.last(INTEGER));
  return { algorithm: 'dsa', params };
}

function readVersion(fields: Reader): number | undefined {
  const version = fields.read(INTEGER);
  return version.length === 1 ? version[0] : undefined;
}

function readPublicKey({ params }: Algorithm, bits: Uint8Array): Uint8Array {
  const bytes = wholeBytes(bits);
  return params ? toWidth(new Reader(bytes).last(INTEGER), byteLength(params.p)) : bytes;
}

function readSec1(fields: Reader, outerCurve?: EcdsaName): KeyParts {
  if (readVersion(fields) !== 1) throw damaged('DER');
  const secretKey = fields.read(OCTET_STRING);
  const algorithm =
    fields.nextTag === CONSTRUCTED_0 ? readCurve(fields.enter(CONSTRUCTED_0)) : outerCurve;
  if (!algorithm) throw noCurve();
  if (outerCurve && algorithm !== outerCurve) throw malformed('it names two different curves');
  const publicKeys =
    fields.nextTag === CONSTRUCTED_1
      ? [wholeBytes(fields.enter(CONSTRUCTED_1).last(BIT_STRING))]
      : [];
  fields.end();
  return { algorithm, secretKey, isSecretNumber: true, publicKeys };
}

function readSecret(kind: Algorithm, content: Reader): KeyParts {
  if (isEcdsa(kind.algorithm)) return readSec1(new Reader(content.last(SEQUENCE)), kind.algorithm);
  const isSecretNumber = kind.algorithm === 'dsa';
  const secretKey = content.last(isSecretNumber ? INTEGER : OCTET_STRING);
  return { ...kind, secretKey, isSecretNumber, publicKeys: [] };
}

function readPkcs8(fields: Reader): KeyParts {
  const version = readVersion(fields);
  if (version !== 0 && version !== 1) throw damaged('DER');
  const kind = readAlgorithm(fields.enter(SEQUENCE));
  const parts = readSecret(kind, fields.enter(OCTET_STRING));
  if (fields.nextTag === CONSTRUCTED_0) fields.read(CONSTRUCTED_0); // attributes
  if (fields.nextTag !== undefined) {
    // The public half's tag is implicit, but some writers make it explicit.
    const bits =
      fields.nextTag === CONSTRUCTED_1
        ? new Reader(fields.last(CONSTRUCTED_1)).last(BIT_STRING)
        : fields.last(PRIMITIVE_1);
    parts.publicKeys.push(readPublicKey(kind, bits));
  }
  return parts;
}

function readSpki(fields: Reader): KeyParts {
  const kind = readAlgorithm(fields.enter(SEQUENCE));
  return { ...kind, publicKeys: [readPublicKey(kind, fields.last(BIT_STRING))] };
}

function readIntegers(fields: Reader): KeyParts {
  const integers: Uint8Array[] = [];
  while (fields.nextTag === INTEGER && integers.length < 9) integers.push(fields.read(INTEGER));
  if (RSA_INTEGERS.includes(integers.length)) throw otherAlgorithm('RSA');
  fields.end();
  if (integers.length === PARAMETER_INTEGERS) throw onlyParameters();
  if (integers.length !== DSA_INTEGERS) throw malformed('its DER is not that of a key');
  const [, p, q, g, y, x] = integers;
  return { ...dsaParts(p!, q!, g!, y!), secretKey: x, isSecretNumber: true };
}

/** The parts are views of `der`. */
export function readDer(der: Uint8Array): KeyParts {
  const file = new Reader(der);
  const content = file.read(SEQUENCE);
  // Editors add a line ending, and C programs a zero.
  if (file.rest.some((byte) => ![0, 9, 10, 13, 32].includes(byte))) {
    throw malformed('more data follows its DER, and a DER file holds one key');
  }
  const [fields, ahead] = [new Reader(content), new Reader(content)];
  if (fields.nextTag === SEQUENCE) {
    ahead.read(SEQUENCE);
    if (ahead.nextTag === OCTET_STRING) throw otherFormat('encrypted');
    return readSpki(ahead.nextTag === SEQUENCE ? subjectKeyOf(fields) : fields);
  }
  ahead.read(INTEGER);
  if (ahead.nextTag === SEQUENCE) return readPkcs8(fields);
  return ahead.nextTag === OCTET_STRING ? readSec1(fields) : readIntegers(fields);
}
