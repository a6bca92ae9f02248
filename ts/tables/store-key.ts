// The keys under which stores keep tables. They are part of the format (docs/table-format.md), and
// hold no version, so every release finds the file.
import { utf8Bytes, bytesToHexUnsafe } from '../runtime/bytes.js';
import { sha256 } from './digest.js';
import { checkMethod } from './method-checks.js';
import { makeMethod, parametersOf, type Method } from './methods.js';
import { planFor } from './plan-options.js';
import type { Plan, TableOptions } from './plan.js';

function hashOf({ backend, base }: Plan): string {
  const identity = [
    backend.modulus.toString(16),
    backend.order?.toString(16),
    bytesToHexUnsafe(base),
  ];
  return bytesToHexUnsafe(sha256(backend, utf8Bytes(identity.join(':'))));
}

export function storeKey(plan: Plan): string {
  const { backend, method, scalarBits } = plan;
  return [backend.name, method.name, ...parametersOf(method), scalarBits, hashOf(plan)].join('-');
}

// A store is not trusted, so it must not be able to make a search read without end.
const MAX_SEARCHED_FILES = 256;
const MAX_SEARCHED_BYTES = 64 * 2 ** 20;

/** The plan that a key's middle names, such as `comb-4-256`, if this group has such a table. */
function planNamed(label: string, { backend, base, constantTime }: Plan): Plan | undefined {
  const [, name, numbers] = /^([a-z-]+)((?:-\d+){2,3})$/.exec(label) ?? [];
  if (!numbers) return undefined;
  const values = numbers.slice(1).split('-').map(Number);
  const scalarBits = values.pop();
  try {
    const method = makeMethod(checkMethod(name).name, values) as Method;
    return planFor(backend, base, { method, scalarBits, constantTime });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Among these keys, the other tables of a plan's group and base, within the options' sizes. */
export function* otherPlans(
  keys: readonly string[],
  planned: Plan,
  { scalarBits, maxBytes = MAX_SEARCHED_BYTES }: TableOptions<unknown>,
): Generator<Plan> {
  const [prefix, suffix] = [`${planned.backend.name}-`, `-${hashOf(planned)}`];
  const own = storeKey(planned);
  const related = keys.filter(
    (key) => key !== own && key.startsWith(prefix) && key.endsWith(suffix),
  );
  for (const key of related.slice(0, MAX_SEARCHED_FILES)) {
    const plan = planNamed(key.slice(prefix.length, -suffix.length), planned);
    const isAllowed =
      plan &&
      storeKey(plan) === key &&
      (scalarBits === undefined || scalarBits === plan.scalarBits) &&
      plan.measures.entries * plan.measures.storedBytes <= maxBytes;
    if (isAllowed) yield plan;
  }
}
