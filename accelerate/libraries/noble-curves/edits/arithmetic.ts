import { isFrom, offer, seam, type Edit } from '../../../library.js';
import { before, between, fieldSeam } from '../../noble-shared/edits.js';

function powEdit(version: string): Edit {
  if (isFrom(version, '2.3.0')) {
    return offer(/function pow\(num, power, modulo\) \{/, '__field', 'pow', 'num, power, modulo');
  }
  if (isFrom(version, '2.0.0')) {
    return offer(/^ +pow\(num, power\) \{/m, '__field', 'pow', 'num, power, this.ORDER');
  }
  return { find: /pow: \(num, power\) =>/, replacement: '$& __field("pow", num, power, ORDER) ??' };
}

export function modularEdits(version: string): Edit[] {
  return [
    fieldSeam(before(/^(export )?function mod\(/)),
    offer(/function invert\(number, modulo\) \{/, '__field', 'invert', 'number, modulo'),
    powEdit(version),
  ];
}

/** Version 1 has these sums as a method of the class of points. */
export function curveEdits(version: string): Edit[] {
  const pippenger = /^export function pippenger\(c, points, scalars\) \{/m;
  return [
    ...between(
      version,
      '2.0.0',
      undefined,
      seam(before(pippenger), '__sums', 'sums', 'null'),
      offer(/function pippenger\(c, points, scalars\) \{/, '__sums', 'sum', 'c, points, scalars'),
    ),
    ...between(
      version,
      '2.3.0',
      undefined,
      offer(before(/const tables = .*oddMultiples\(p, 4\)/), '__sums', 'sum', 'c, points, scalars'),
    ),
  ];
}
