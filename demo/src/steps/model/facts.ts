// The numbers and conventions of one run that its algorithm leaves unsaid.
import { counted, listed } from '../../common/text.js';
import { all } from './moment.js';
import type { Trace } from './trace.js';
import { isModp } from './values.js';

const MAX_LISTED = 16;

function combFacts({ steps, table }: Trace, blocks: number, teeth: number): string[] {
  const { digits: spacing } = table!.layout;
  const width = blocks * teeth * spacing;
  const isSigned = all(steps, 'parity').length > 0;
  const [place, owner] = [blocks > 1 ? `(${teeth}·b + t)` : 't', blocks > 1 ? ' of comb b' : ''];
  const column = isSigned
    ? `A tooth on position m is worth 2^m if bit m + 1 of k is 1, and −2^m if not. But the top tooth, on position ${width - 1}, is always worth 2^${width - 1}.`
    : 'A tooth is worth the bit under it. In the number of a column, tooth t counts 2^t.';
  return [
    `The spacing is s = ${spacing}, and k is padded with zeros to ${counted(width, 'bit')}.`,
    `At j, tooth t${owner} rests on position ${place}·${spacing} + j. Teeth, combs and positions count from 0.`,
    column,
    `An entry is what its teeth are worth, divided by 2^j.${blocks > 1 ? ` Comb b has row ${isSigned ? 'b + 1' : 'b'} of the table.` : ''}`,
  ];
}

function coverFacts(trace: Trace): string[] {
  const { table, rowLabels, modulus } = trace;
  const { digits, rows } = table!.layout;
  const isListed = rowLabels && digits > 0 && rows[0]!.columns <= MAX_LISTED;
  return [
    `L = ${digits}, and n = ${modulus}. ${isModp(trace) ? 'Exponents' : 'Multiples of P'} count modulo n.`,
    `Negation is ${isModp(trace) ? 'not free, so every sign is +' : 'free'}.`,
    ...(isListed ? [`The stored b are ${listed(rowLabels[0]!.labels, MAX_LISTED)}.`] : []),
  ];
}

function halfFacts({ steps }: Trace, digits: string): string[] {
  const { split } = all(steps, 'column')[0]!.values;
  const pairs = 'A column’s digit is the NAF digit at its position, plus twice the one above.';
  return [`The high half starts at position s = ${split}.`, ...(digits === 'base4' ? [pairs] : [])];
}

export function factsOf(trace: Trace): string[] {
  const { method, table } = trace;
  const count = `k is written with l = ${counted(table?.layout.digits ?? 0, 'digit')}, any leading zeros included.`;
  switch (method.name) {
    case 'radix':
    case 'signed-radix':
    case 'split-rns':
      return [count];
    case 'split-prime':
      return [
        count,
        `A last coefficient of 0 has the sign +. Bucket 0 is never used in the result.`,
      ];
    case 'split-cover':
      return coverFacts(trace);
    case 'comb':
      return combFacts(trace, 1, method.w);
    case 'multi-comb':
      return combFacts(trace, method.blocks, method.teeth);
    case 'naf-comb':
      return ['Windows, and the places within them, count from 0 on the right.'];
    case 'half-exponent':
      return halfFacts(trace, method.digits);
    default:
      return [];
  }
}
