// The groups of the Trade-off view, and the code that builds a table on each.
import type { Method } from 'splitbase/tables.js';

export interface TableGroup {
  label: string;
  /** The entry point and its export. */
  from:
    | [
        entry: 'nist' | 'secp256k1' | 'ed25519',
        name: 'p256' | 'p384' | 'p521' | 'secp256k1' | 'ed25519',
      ]
    | [entry: 'modp', name: 'modp2048' | 'modp3072'];
  scalarBits?: number;
}

const groups = {
  p256: { label: 'P-256', from: ['nist', 'p256'] },
  p384: { label: 'P-384', from: ['nist', 'p384'] },
  p521: { label: 'P-521', from: ['nist', 'p521'] },
  secp256k1: { label: 'secp256k1', from: ['secp256k1', 'secp256k1'] },
  ed25519: { label: 'Ed25519', from: ['ed25519', 'ed25519'] },
  'modp2048-224': {
    label: '2048-bit p, 224-bit exponents',
    from: ['modp', 'modp2048'],
    scalarBits: 224,
  },
  'modp3072-256': {
    label: '3072-bit p, 256-bit exponents',
    from: ['modp', 'modp3072'],
    scalarBits: 256,
  },
  modp2048: { label: '2048-bit p, full exponents', from: ['modp', 'modp2048'] },
} satisfies Record<string, TableGroup>;

export type TableGroupName = keyof typeof groups;
export const TABLE_GROUPS: Readonly<Record<TableGroupName, TableGroup>> = groups;

export const MIN_BUDGET = 2 ** 12;
export const MAX_BUDGET = 2 ** 26;

/** The slider's stops, in powers of 2. The chart uses the same, so a chosen point is on its line. */
export const BUDGET_STEP = 0.5;

export function budgetAt(exponent: number): number {
  return Math.floor(2 ** exponent);
}

export interface Setting {
  group: TableGroupName;
  constantTime: boolean;
}

export function codeFor({ group, constantTime }: Setting, budget: number, method: Method): string {
  const {
    from: [entry, name],
    scalarBits,
  } = TABLE_GROUPS[group];
  const pinned = Object.entries(method).map(
    ([key, value]) => `${key}: ${typeof value === 'string' ? `'${value}'` : value}`,
  );
  return [
    `import { ${name} } from 'splitbase/${entry}.js';`,
    "import { createTable } from 'splitbase/tables.js';",
    '',
    `const table = createTable(${name}, {`,
    `  maxBytes: ${budget},`,
    ...(scalarBits ? [`  scalarBits: ${scalarBits},`] : []),
    constantTime ? '  constantTime: true,' : '  constantTime: false, // public scalars only',
    '  // Leave the method out to let the planner choose.',
    `  method: { ${pinned.join(', ')} },`,
    '});',
    'console.log(table.info);',
    entry === 'modp'
      ? 'const result = table.pow(901644n);'
      : 'const result = table.multiply(901644n);',
    entry === 'modp' ? 'console.log(result.toString(16));' : 'console.log(result.toHex());',
  ].join('\n');
}
