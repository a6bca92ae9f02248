// How a group and its elements cross into the module.
import { bitLength, concatBytes } from '../../runtime/bytes.js';
import type { Pointer } from '../../runtime/boundary.js';
import { succeeded } from '../../runtime/frame.js';
import type { Element } from '../model/descriptions.js';
import { isCurve, type CheckedGroup } from '../model/groups.js';
import { FormulasChoice } from '../module/boundary.js';
import { fromWords, inLab, toWords, type LabFrame } from '../module/instance.js';

const FORMULAS = {
  integers: FormulasChoice.IN_INTEGERS,
  cyclic: FormulasChoice.IN_CYCLIC,
  modp: FormulasChoice.IN_MODP,
  jacobian: FormulasChoice.IN_JACOBIAN,
  weierstrass: FormulasChoice.IN_WEIERSTRASS,
  montgomery: FormulasChoice.IN_MONTGOMERY,
  edwards: FormulasChoice.IN_EDWARDS,
};

export interface Arithmetic {
  readonly group: CheckedGroup;
  readonly formulas: keyof typeof FORMULAS;
  /** Of a coordinate. A dry run has none. */
  readonly words: number;
}

export function wordsFor(value: bigint): number {
  return Math.ceil(bitLength(value) / 32);
}

/** Makes this the group of the calls that follow. */
export function enterGroup({ group, formulas, words }: Arithmetic): void {
  const modulus = formulas === 'cyclic' ? group.order! : group.p;
  const constants = isCurve(group) ? [modulus, group.a, group.b] : [modulus];
  inLab((frame) => {
    const pointer = formulas === 'integers' ? 0 : frame.put(toWords(constants, words));
    succeeded(frame.wasm.group_choose(FORMULAS[formulas], Number(group.negates), words, pointer));
  });
}

// An element is a word that is 0 for the identity, then its coordinates, padded to 64 bytes.
export function elementBytes({ group, words }: Arithmetic): number {
  return 64 * Math.ceil((1 + (isCurve(group) ? 2 : 1) * words) / 16);
}

export function putElement(frame: LabFrame, { words }: Arithmetic, element: Element): Pointer {
  if (!words) return frame.put(toWords([1n], 1));
  const { x, y } =
    typeof element === 'bigint' ? { x: element, y: 0n } : (element ?? { x: 0n, y: 0n });
  const flag = toWords([element === null ? 0n : 1n], 1);
  return frame.put(concatBytes(flag, toWords([BigInt.asUintN(32 * words, x), y], words)));
}

export function decodeElement({ group, formulas, words }: Arithmetic, bytes: Uint8Array): Element {
  if (!words || !bytes[0]) return isCurve(group) ? null : group.kind === 'modp' ? 1n : 0n;
  const coordinate = (i: number): bigint =>
    fromWords(bytes.subarray(4 + 4 * words * i, 4 + 4 * words * (i + 1)));
  if (isCurve(group)) return { x: coordinate(0), y: coordinate(1) };
  return formulas === 'integers' ? BigInt.asIntN(32 * words, coordinate(0)) : coordinate(0);
}

export function takeElement(frame: LabFrame, arithmetic: Arithmetic, pointer: Pointer): Element {
  return decodeElement(arithmetic, frame.take(pointer, elementBytes(arithmetic)));
}
