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
