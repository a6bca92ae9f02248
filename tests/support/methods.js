// One ordinary choice of parameters for each fixed-base method.
export const CONSTANT_TIME_METHODS = [
  { name: 'radix', R: 19 },
  { name: 'signed-radix', R: 32 },
  { name: 'comb', w: 5 },
  { name: 'multi-comb', blocks: 5, teeth: 4 },
  { name: 'split-prime', R: 89, c: 8 },
  { name: 'split-cover', R: 73, h: 3 },
];

const VARIABLE_TIME_METHODS = [
  { name: 'naf-comb', w: 4, e: 3 },
  { name: 'split-rns', m0: 11, m1: 8 },
];

export const labelOf = ({ name, ...parameters }) => `${name}(${Object.values(parameters)})`;

/** Table options for each method with each kind of lookup that it has. */
export function withLookups(methods) {
  return methods.flatMap((method) => {
    const isVariableTime = VARIABLE_TIME_METHODS.some(({ name }) => name === method.name);
    return (isVariableTime ? [false] : [true, false]).map((constantTime) => ({
      label: `${labelOf(method)} ${constantTime ? 'scanned' : 'direct'}`,
      options: { method, constantTime },
    }));
  });
}

export const CURVE_FORMS = withLookups([...CONSTANT_TIME_METHODS, ...VARIABLE_TIME_METHODS]);
export const MODP_FORMS = CURVE_FORMS.filter(({ label }) => !label.startsWith('signed-radix'));
