// Writes the same bytes as OpenSSL: a named curve, and an uncompressed point.
import { bigintToBytes } from '../runtime/bytes.js';
import {
  bitString,
  CONSTRUCTED_0,
  CONSTRUCTED_1,
  element,
  integer,
  OCTET_STRING,
  oid,
  SEQUENCE,
  type Pieces,
} from './asn1.js';
import { CURVES, DSA_OID, EC_OID, isEcdsa, type EcdsaName } from './curves.js';
import type { CheckedKey, Key } from './key.js';

const version = (number: number): Pieces => integer(Uint8Array.of(number));

function algorithmIdentifier(key: Key): Pieces {
  if (key.algorithm === 'dsa') {
    const { p, q, g } = key.params;
    const numbers = [p, q, g].map((number) => integer(bigintToBytes(number)));
    return element(SEQUENCE, oid(DSA_OID), element(SEQUENCE, ...numbers));
  }
  const family = isEcdsa(key.algorithm) ? [oid(EC_OID)] : [];
  return element(SEQUENCE, ...family, oid(CURVES[key.algorithm].oid));
}

function publicBits({ key, point }: CheckedKey): Pieces {
  return bitString(key.algorithm === 'dsa' ? integer(point) : point);
}

export function writeSpki(checked: CheckedKey): Pieces {
  return element(SEQUENCE, algorithmIdentifier(checked.key), publicBits(checked));
}

/** Inside PKCS#8 the curve has been named already, and is left out. */
export function writeSec1(checked: CheckedKey, secretKey: Uint8Array, curve?: EcdsaName): Pieces {
  return element(
    SEQUENCE,
    version(1),
    element(OCTET_STRING, secretKey),
    curve ? element(CONSTRUCTED_0, oid(CURVES[curve].oid)) : [],
    element(CONSTRUCTED_1, publicBits(checked)),
  );
}

export function writePkcs8(checked: CheckedKey, secretKey: Uint8Array): Pieces {
  const { key } = checked;
  const secret =
    key.algorithm === 'dsa'
      ? integer(secretKey)
      : isEcdsa(key.algorithm)
        ? writeSec1(checked, secretKey)
        : element(OCTET_STRING, secretKey);
  return element(SEQUENCE, version(0), algorithmIdentifier(key), element(OCTET_STRING, secret));
}
