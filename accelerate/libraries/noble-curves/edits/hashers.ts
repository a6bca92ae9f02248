// Hashing to curves. Each call is offered once the library has merged its options.
import { isFrom, offer, seam, type Edit } from '../../../library.js';
import { before, between } from '../../noble-shared/edits.js';

export function hasherEdits(version: string): Edit[] {
  const defaults = isFrom(version, '1.9.0') ? 'defaults' : 'def';
  const hashing = (count: number): RegExp =>
    before(new RegExp(`const u = hash_to_field\\(msg, ${count}, (.*)\\);`));
  return [
    seam(
      /function createHasher\(.*\) \{/,
      '__hasher',
      'hasher',
      `{ Point, mapToCurve, defaults: ${defaults} }`,
    ),
    offer(hashing(2), '__hasher', 'hashToCurve', 'msg, $1'),
    offer(hashing(1), '__hasher', 'encodeToCurve', 'msg, $1'),
    ...between(
      version,
      '1.9.3',
      undefined,
      offer(
        before(/return hash_to_field\(msg, 1, opts\)/),
        '__hasher',
        'hashToScalar',
        'msg, opts',
      ),
    ),
  ];
}

export function ristrettoEdits(version: string): Edit[] {
  const Point = isFrom(version, '1.9.3') ? '_RistrettoPoint' : 'RistPoint';
  const expansion = (next: string): RegExp =>
    before(
      new RegExp(
        `const xmd = expand_message_xmd\\(msg, DST, .*;\\s+(?:\\/\\/.*\\s+)*return ${next}`,
      ),
    );
  return [
    seam(
      before(/function ed25519_pow_2_252_3\(/),
      '__ristretto',
      'ristretto',
      `{ Point: ${Point} }`,
    ),
    offer(before(/const r1 = bytes255ToNumberLE\((\w+)/), '__ristretto', 'deriveToCurve', '$1'),

    ...between(
      version,
      '2.3.0',
      undefined,
      offer(expansion('ristretto255_hasher'), '__ristretto', 'hashToCurve', 'msg, DST, options'),
      offer(expansion('Fn'), '__ristretto', 'hashToScalar', 'msg, DST, options'),
    ),
  ];
}
