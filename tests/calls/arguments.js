// A sample's arguments, and every way to put another value in one place among them.

export const kindOf = (value) => (value instanceof Uint8Array ? 'bytes' : typeof value);

class Marked {
  constructor(value, marks) {
    Object.assign(this, { value, ...marks });
  }
}

/** A place, such as a message, where a value of one kind has no limit. The work may grow with it. */
export const anySize = (value, unlimited = kindOf(value)) => new Marked(value, { unlimited });
/** A value that goes unread to another library, whose limits apply. */
export const passedOn = (value) => new Marked(value, { isPassedOn: true });

export const isPlain = (value) =>
  Object(value) === value && Object.getPrototypeOf(value) === Object.prototype;
// Schemes, tables and stores are frozen, and are never taken apart.
const hasParts = (value) => Array.isArray(value) || (isPlain(value) && !Object.isFrozen(value));

/** A fresh copy without the marks, in which `replacement` stands at `path`. */
export function filled(sample, path, replacement) {
  if (path?.length === 0) return replacement;
  if (sample instanceof Marked) return filled(sample.value, path, replacement);
  if (!hasParts(sample)) return sample;
  const copy = Array.isArray(sample) ? [] : {};
  for (const [key, part] of Object.entries(sample))
    copy[key] = filled(part, key === path?.[0] ? path.slice(1) : undefined, replacement);
  return copy;
}

/** Every argument, and every member and item within one. */
export function* placesIn(sample, path = []) {
  for (const [key, part] of Object.entries(sample)) {
    const { value, unlimited, isPassedOn } = part instanceof Marked ? part : { value: part };
    if (isPassedOn) continue;
    yield { path: [...path, key], value: filled(value), unlimited };
    if (hasParts(value)) yield* placesIn(value, [...path, key]);
  }
}
