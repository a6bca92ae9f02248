// The fixed-base methods: their names and parameters. The layouts are in wasm/method/fixed.
import { MethodId, type Layout } from '../backend/table.js';

export type Method =
  | { name: 'radix'; R: number }
  | { name: 'signed-radix'; R: number }
  | { name: 'comb'; w: number }
  | { name: 'multi-comb'; blocks: number; teeth: number }
  | { name: 'naf-comb'; w: number; e: number }
  | { name: 'split-rns'; m0: number; m1: number }
  | { name: 'split-prime'; R: number; c: number }
  | { name: 'split-cover'; R: number; h: number };

export type MethodName = Method['name'];

/** A method whose missing parameters the planner chooses. */
export type MethodChoice = Method extends infer M
  ? M extends Method
    ? Pick<M, 'name'> & Partial<M>
    : never
  : never;

interface Description {
  id: MethodId;
  parameters: readonly string[];
  isVariableTime?: true;
  /** Its table holds negative powers of the base. */
  needsInverse?: true;
}

export const METHODS: Readonly<Record<MethodName, Description>> = {
  radix: { id: MethodId.METHOD_RADIX, parameters: ['R'] },
  'signed-radix': { id: MethodId.METHOD_SIGNED_RADIX, parameters: ['R'] },
  comb: { id: MethodId.METHOD_COMB, parameters: ['w'] },
  'multi-comb': { id: MethodId.METHOD_MULTI_COMB, parameters: ['blocks', 'teeth'] },
  'naf-comb': {
    id: MethodId.METHOD_NAF_COMB,
    parameters: ['w', 'e'],
    isVariableTime: true,
    needsInverse: true,
  },
  'split-rns': {
    id: MethodId.METHOD_SPLIT_RNS,
    parameters: ['m0', 'm1'],
    isVariableTime: true,
    needsInverse: true,
  },
  'split-prime': { id: MethodId.METHOD_SPLIT_PRIME, parameters: ['R', 'c'], needsInverse: true },
  'split-cover': { id: MethodId.METHOD_SPLIT_COVER, parameters: ['R', 'h'] },
};

export const METHOD_NAMES = /* @__PURE__ */ Object.keys(METHODS) as readonly MethodName[];

export { MAX_RADIX, MAX_TABLE_BYTES } from '../backend/table.js';

export const TOO_LARGE = 'the table would exceed the limit of 1 GiB';

/** `useOrder` says that the base's order divides the group's. */
export function moduleLayout(
  name: MethodName,
  first: number,
  second: number,
  scalarBits: number,
  useOrder: boolean,
): Layout {
  return [METHODS[name].id, first, second, scalarBits, Number(useOrder)];
}

export function describeMethod(method: MethodChoice): string {
  const given = Object.entries(method).filter(([key]) => key !== 'name');
  const parameters = given.map(([key, value]) => `${key} = ${value}`).join(', ');
  return parameters ? `${method.name} (${parameters})` : method.name;
}

export function makeMethod(
  name: MethodName,
  values: readonly (number | undefined)[],
): MethodChoice {
  const entries = METHODS[name].parameters.map((key, i) => [key, values[i]] as const);
  return Object.freeze({
    name,
    ...Object.fromEntries(entries.filter(([, value]) => value !== undefined)),
  }) as MethodChoice;
}

/** In the documented order, with `undefined` for one left out. */
export function parametersOf(method: MethodChoice): (number | undefined)[] {
  return METHODS[method.name].parameters.map(
    (key) => (method as unknown as Record<string, number | undefined>)[key],
  );
}
