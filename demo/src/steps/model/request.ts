// From the fields of the Step through view to options for the lab's `run`, and back.
import { examples, methods } from 'splitbase/lab.js';
import type {
  Example,
  Method,
  MethodChoice,
  MethodDescription,
  Parameter,
  RunOptions,
} from 'splitbase/lab.js';
import { changed, type Fields } from '../../common/link.js';
import { LOOKUPS } from '../../common/lookups.js';
import { bitLength } from '../../common/numbers.js';
import { keysOf, Reader } from '../../common/reader.js';
import { sentenceCase } from '../../common/text.js';
import type { Curve } from './chord.js';
import { GROUPS, isAffineOnly, kindOf, nameOf, readGroup, type GroupName } from './groups.js';
import { nearestPoint } from './toy.js';
import type { TraceOptions } from './trace.js';

export const MAX_BITS = 2048;
export const COORDINATES = { jacobian: 'Jacobian', affine: 'Affine' };

/** What the Step through tab opens first, as it is easier than the defaults, RNP19's example. */
export const FIRST_VISIT: Fields = { method: 'binary', k: '45' };

const DEFAULTS: Fields = {
  method: 'split-prime',
  k: '901644',
  group: 'integers',
  lookups: 'direct',
  coordinates: 'jacobian',
};

export interface Request {
  reader: Reader;
  description?: MethodDescription;
  groupName?: GroupName;
  scalar?: bigint;
  /** Left out while any field is wrong. */
  options?: TraceOptions;
}

// The papers work modulo p, where these methods have other names than on a curve.
const TITLES: Readonly<Record<string, string>> = {
  binary: 'Double-and-add',
  'always-multiply': 'Double-and-always-add',
};

export const METHODS: readonly MethodDescription[] = methods.map((method) => {
  const title = TITLES[method.name];
  const summary = `${method.summary} Modulo p it is called ${method.title.toLowerCase()}.`;
  return title ? { ...method, title, summary } : method;
});

export function describeMethod(name: string): MethodDescription | undefined {
  return METHODS.find((method) => method.name === name);
}

function defaultsFor(fields: Fields): Fields {
  const { method = '', group } = { ...DEFAULTS, ...fields };
  const parameters = describeMethod(method)?.parameters ?? [];
  const groupName = keysOf(GROUPS).find((name) => name === group);
  return {
    ...DEFAULTS,
    ...(groupName && GROUPS[groupName].defaults),
    ...Object.fromEntries(parameters.map((item) => [item.name, String(item.default ?? '')])),
  };
}

export function activeParameters(reader: Reader, { parameters }: MethodDescription): Parameter[] {
  return parameters.filter(({ when }) => !when || reader.text(when[0]) === String(when[1]));
}

function readParameter(reader: Reader, parameter: Parameter): unknown {
  const { name } = parameter;
  switch (parameter.type) {
    case 'integer':
      if (parameter.default === undefined && reader.isBlank(name)) return undefined;
      return reader.integer(name, parameter.min, parameter.max);
    case 'boolean':
      return reader.choice(name, ['false', 'true']) === 'true';
    case 'choice':
      return reader.choice(name, parameter.choices);
    case 'set': {
      const chosen = reader.subset(name, parameter.choices.map(String)).map(Number);
      const { required } = parameter;
      if (!chosen.includes(required)) reader.refuse(name, `They must include ${required}.`);
      return chosen;
    }
  }
}

export function hasCoordinates({ reader, description, groupName }: Request): boolean {
  if (!description || !groupName || kindOf(groupName) !== 'weierstrass') return false;
  const active = activeParameters(reader, description).map(({ name }) => name);
  const direct = active.includes('direct') && reader.text('direct') === 'true';
  return !isAffineOnly({ name: description.name, direct } as Partial<Method>);
}

/** A cover reduces k modulo the order, so for it alone the plain multiples of P need one. */
export function needsModulus({ description, groupName }: Request): boolean {
  return groupName === 'integers' && description?.name === 'split-cover';
}

export function readRequest(fields: Fields): Request {
  const reader = new Reader(fields, defaultsFor(fields));
  const names = methods.map(({ name }) => name);
  const description = describeMethod(reader.choice('method', names) ?? '');
  const groupName = reader.choice('group', keysOf(GROUPS));
  const scalar = reader.scalar('k', 0n, MAX_BITS);
  const request = { reader, description, groupName, scalar };

  const scalarBits = Math.max(1, bitLength(scalar ?? 0n));
  const bits = reader.isBlank('bits') ? undefined : reader.integer('bits', 1, MAX_BITS);
  if (bits && bits < scalarBits) {
    reader.refuse('bits', `k has ${scalarBits} bits. Raise the width, or leave it empty.`);
  }
  let group = groupName && readGroup(reader, groupName);
  if (needsModulus(request)) {
    const order = reader.isBlank('n') ? 2n ** BigInt(bits ?? scalarBits) + 1n : reader.bigint('n');
    group = { kind: 'integers', order };
  }
  if (typeof group === 'object' && !bits && bitLength(group.order ?? 0n) > MAX_BITS + 1) {
    reader.refuse('bits', `The order is too wide to trace. Set a width of up to ${MAX_BITS}.`);
  }
  if (!description || !group) return request;

  const parameters = activeParameters(reader, description).map((parameter) => [
    parameter.name,
    readParameter(reader, parameter),
  ]);
  const method = { name: description.name, ...Object.fromEntries(parameters) } as MethodChoice;
  const constantTime =
    description.hasConstantTimeForm && reader.choice('lookups', keysOf(LOOKUPS)) === 'scanned';
  const coordinates = hasCoordinates(request)
    ? reader.choice('coordinates', keysOf(COORDINATES))
    : undefined;
  if (!reader.isValid || scalar === undefined) return request;
  // An empty n, unlike none at all, leaves the order unknown.
  const findsOrder = fields.n === undefined;
  const options = { group, method, scalar, bits, constantTime, coordinates, findsOrder };
  return { ...request, options };
}

function blamedField(message: string, request: Request): string {
  const { description, groupName, options } = request;
  const parameters = description?.parameters.map(({ name }) => name) ?? [];
  const [, key] = /^(?:group|method)\.(\w+)/.exec(message) ?? [];
  if (key) return key === 'order' && message.startsWith('group') ? 'n' : key;
  if (message.startsWith('group is a singular')) return groupName === 'montgomery' ? 'A' : 'a';
  if (message.startsWith('base')) return groupName === 'modp' ? 'g' : 'x';
  if (message.startsWith('scalar')) return 'k';
  if (message.includes('does not suit')) return 'group';
  const [, reason] = message.split(' is refused: ');
  if (!reason) return 'method';
  if (reason.includes('known and odd')) return typeof options?.group === 'object' ? 'n' : 'group';
  if (reason.startsWith('its seed rows')) return 'bits';
  return parameters.find((name) => reason.startsWith(`${name} `)) ?? parameters[0] ?? 'method';
}

/** Puts a refusal from the lab beside the field that it concerns, in the form's own words. */
export function blame(request: Request, message: string): void {
  const text = message
    .replace(/^method .* is refused: /, '')
    .replace(/^method \S+ does not suit/, 'this method does not suit')
    .replace(', but this point is not on it:', ', but')
    .replace(/^group is/, 'this is')
    .replace(/ to bits$/, ' to the width in bits')
    .replaceAll('group.order', 'n')
    .replaceAll(/\b(?:group|method)\.(?=\w)/g, '');
  const point = text.includes('lie on the curve') && nearestPoint(request.options!.group as Curve);
  const advice = point ? ` Try (${point.x}, ${point.y}).` : '';
  const startsWithName = /^\w{1,2} (?:must|and)/.test(text) && !text.startsWith('it');
  request.reader.refuse(
    blamedField(message, request),
    `${startsWithName ? text : sentenceCase(text)}.${advice}`,
  );
}

function asFields(values: object): Fields {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, String(value)]));
}

function groupFields(group: RunOptions['group']): Fields {
  if (typeof group === 'string') return { group };
  const { kind, order = '', ...numbers } = group;
  return { group: kind, ...(kind !== 'integers' && asFields({ ...numbers, n: order })) };
}

/** The fields that open these options. */
export function fieldsOf({ group, scalar, bits, method }: RunOptions): Fields {
  const { name, ...parameters } = typeof method === 'string' ? { name: method } : method;
  return {
    method: name,
    k: String(scalar),
    ...groupFields(group),
    // An automatic width lets the visitor type a larger scalar straight away.
    ...(bits !== undefined && bits !== bitLength(scalar) && { bits: String(bits) }),
    ...asFields(parameters),
  };
}

/** Opens another run, with the page set as it was. */
export function keepingSettings(run: Fields, present: Fields): Fields {
  const { intro, speed, notation, practice, idle } = present;
  return changed(run, { intro, speed, notation, practice, idle: idle ?? run.idle });
}

export function matchingExample(
  { scalar, method, group }: RunOptions,
  bits: number,
): Example | undefined {
  return examples.find((example) => {
    const { options } = readRequest(fieldsOf(example.options));
    return (
      options?.scalar === scalar &&
      nameOf(options.group) === nameOf(group) &&
      (options.bits ?? bitLength(scalar)) === bits &&
      JSON.stringify(options.method) === JSON.stringify(method)
    );
  });
}
