// Recognizes a curve that a key spells out instead of naming (SEC 1, section C.2). Every number
// must be ours: with another generator, anyone could claim a secret key for any public one.
import { bytesToBigint, equalBytesUnsafe } from '../runtime/bytes.js';
import { INTEGER, OCTET_STRING, Reader, SEQUENCE } from './asn1.js';
import { CURVES, ECDSA_NAMES, PRIME_FIELD_OID, type EcdsaName } from './curves.js';
import { otherAlgorithm } from './errors.js';
import { withoutHybridPrefix } from './hybrid.js';

// P-521's numbers, with a sign byte.
const MAX_NUMBER_BYTES = 67;

function unknownCurve(): Error {
  return otherAlgorithm('a curve whose explicit parameters are not those of any below');
}

function readNumber(fields: Reader, tag: number): bigint {
  const bytes = fields.read(tag);
  if (bytes.length > MAX_NUMBER_BYTES) throw unknownCurve();
  return bytesToBigint(bytes);
}

/** The seed from which a and b were drawn is no part of the curve, and is ignored. */
export function readExplicitCurve(fields: Reader): EcdsaName {
  fields.read(INTEGER); // the version, which says only how the seed was used
  const field = fields.enter(SEQUENCE);
  if (field.readOid() !== PRIME_FIELD_OID) throw unknownCurve();
  const p = readNumber(field, INTEGER);
  const equation = fields.enter(SEQUENCE);
  const [a, b] = [readNumber(equation, OCTET_STRING), readNumber(equation, OCTET_STRING)];
  const generator = withoutHybridPrefix(fields.read(OCTET_STRING));
  const n = readNumber(fields, INTEGER);
  // The cofactor is optional, since it follows from the rest.
  const h = fields.nextTag === undefined ? 1n : readNumber(fields, INTEGER);
  fields.end();
  const given = { p, a, b, n, h };
  const name = ECDSA_NAMES.find((candidate) => {
    const { Point } = CURVES[candidate].scheme;
    const ours = Point.CURVE();
    return (
      (['p', 'a', 'b', 'n', 'h'] as const).every((number) => given[number] === ours[number]) &&
      equalBytesUnsafe(generator, Point.BASE.toBytes(generator[0] !== 4))
    );
  });
  if (!name) throw unknownCurve();
  return name;
}
