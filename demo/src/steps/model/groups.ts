// The groups on offer, and the fields that describe the editable ones.
import {
  curveNames,
  curves,
  type CurveName,
  type Group,
  type GroupKind,
  type Method,
} from 'splitbase/lab.js';
import type { Fields } from '../../common/link.js';
import type { Reader } from '../../common/reader.js';
import { modulo } from './chord.js';

interface GroupChoice {
  label: string;
  /** The editable numbers, with their defaults. `n`, the order of the base, is found. */
  defaults?: Fields;
  equation?: string;
}

export type GroupName = CurveName | Exclude<GroupKind, 'edwards'>;

export const GROUPS: Readonly<Record<GroupName, GroupChoice>> = {
  integers: { label: 'Plain multiples of P' },
  modp: { label: 'Powers modulo p', defaults: { p: '2039', g: '4', n: '' } },
  weierstrass: {
    label: 'Toy curve, Weierstrass',
    defaults: { p: '97', a: '-3', b: '10', x: '1', y: '28', n: '' },
    equation: 'y^2 = x^3 + ax + b',
  },
  montgomery: {
    label: 'Toy curve, Montgomery',
    defaults: { p: '101', A: '5', B: '1', x: '14', y: '1', n: '' },
    equation: 'By^2 = x^3 + Ax^2 + x',
  },
  p256: { label: 'P-256' },
  p384: { label: 'P-384' },
  p521: { label: 'P-521' },
  secp256k1: { label: 'secp256k1' },
  ed25519: { label: 'Ed25519' },
  curve25519: { label: 'Curve25519' },
  ss01: { label: 'The 160-bit curve of SS01' },
};

export function isNamedCurve(name: string): name is CurveName {
  return curveNames.some((curve) => curve === name);
}

export function kindOf(name: GroupName): GroupKind {
  if (name === 'ed25519') return 'edwards';
  return isNamedCurve(name) ? curves[name].kind : name;
}

export function nameOf(group: Group): GroupName {
  return typeof group === 'string' ? group : group.kind;
}

export function groupFieldNames(name: GroupName): string[] {
  return Object.keys(GROUPS[name].defaults ?? {});
}

/** Direct doublings save the inversions of affine coordinates, so they run in no others. */
export function isAffineOnly(method: Partial<Method>): boolean {
  return method.name === 'multidouble' || ('direct' in method && method.direct === true);
}

/** A coordinate or a base g may be typed as any number congruent to it, such as −1 for p − 1. */
export function readNumber(reader: Reader, field: string): bigint | undefined {
  const [value, p] = [reader.bigint(field), reader.bigint('p')];
  const isResidue = ['x', 'y', 'g'].includes(field) && p !== undefined && p > 0n;
  return isResidue && value !== undefined ? modulo(value, p) : value;
}

/** The lab checks the numbers; this only parses them. */
export function readGroup(reader: Reader, name: GroupName): Group {
  if (isNamedCurve(name)) return name;
  const numbers = groupFieldNames(name)
    .filter((field) => field !== 'n' || !reader.isBlank('n'))
    .map((field) => [field === 'n' ? 'order' : field, readNumber(reader, field)]);
  return { kind: name, ...Object.fromEntries(numbers) } as Group;
}
