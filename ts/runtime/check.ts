// Argument checks. A message names the argument and what is allowed, and never quotes a value
// that could be a secret.

export function kindOf(value: unknown): string {
  if (value === null) return 'null';
  if (typeof value !== 'object') return typeof value;
  return Object.prototype.toString.call(value).slice(8, -1);
}

export function wrongType(name: string, allowed: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${allowed}, got ${kindOf(value)}`);
}

/** Also true for a Buffer, and for bytes from another realm. */
export function isBytes(value: unknown): value is Uint8Array {
  return (
    value instanceof Uint8Array || (ArrayBuffer.isView(value) && kindOf(value) === 'Uint8Array')
  );
}

/** Bytes whose buffer has been transferred away read as empty, and must not be taken for that. */
export function checkAttached(bytes: Uint8Array, name: string): Uint8Array {
  try {
    if (!bytes.length) bytes.at(0);
    return bytes;
  } catch (cause) {
    if (cause instanceof RangeError) throw cause; // the engine's stack overflowed
    throw new TypeError(`${name} must not be detached: its buffer was transferred or shrunk`, {
      cause,
    });
  }
}

export function checkBytes(value: unknown, name: string, length?: number): Uint8Array {
  if (!isBytes(value)) throw wrongType(name, 'a Uint8Array', value);
  checkAttached(value, name);
  if (length !== undefined && value.length !== length) {
    throw new RangeError(`${name} must be ${length} bytes, got ${value.length}`);
  }
  return value;
}

export function checkBigint(value: unknown, name: string): bigint {
  if (typeof value !== 'bigint') throw wrongType(name, 'a bigint', value);
  return value;
}

export function checkBoolean(value: unknown, name: string, fallback?: boolean): boolean {
  if (value === undefined && fallback !== undefined) return fallback;
  if (typeof value !== 'boolean') throw wrongType(name, 'true or false', value);
  return value;
}

export function checkInteger(value: unknown, name: string, least: number, most: number): number {
  if (typeof value !== 'number') throw wrongType(name, 'a number', value);
  if (!Number.isInteger(value) || value < least || value > most) {
    throw new RangeError(`${name} must be an integer from ${least} to ${most}, got ${value}`);
  }
  return value;
}

/** A budget in bytes, which may be Infinity. */
export function checkSize(value: unknown, name: string): number {
  if (typeof value !== 'number') throw wrongType(name, 'a number', value);
  if (!(value >= 0)) throw new RangeError(`${name} must not be negative or NaN, got ${value}`);
  return Math.floor(value);
}

export function checkChoice<T extends string>(
  value: unknown,
  name: string,
  choices: readonly T[],
): T {
  if (choices.includes(value as T)) return value as T;
  const allowed = `one of ${choices.map((choice) => `'${choice}'`).join(', ')}`;
  if (typeof value !== 'string') throw wrongType(name, allowed, value);
  throw new RangeError(`${name} must be ${allowed}`);
}

export function checkObject<T>(value: T, name: string): T & object {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw wrongType(name, 'an object', value);
  }
  return value;
}

export function checkCallback<T>(value: T, name: string): T {
  if (value !== undefined && typeof value !== 'function')
    throw wrongType(name, 'a function', value);
  return value;
}

/** Checks every item of a batch before any work starts, naming a bad one by its index. */
export function checkEach<T>(
  items: unknown,
  name: string,
  check: (item: unknown, name: string) => T,
): T[] {
  if (!Array.isArray(items)) throw wrongType(name, 'an array', items);
  // All are read first, so that a getter cannot change an item that has been checked. Reading
  // stops at a hole, of which a sparse array may have billions.
  const { length } = items;
  const read: unknown[] = [];
  for (let i = 0; i < length && i in items; i++) read.push(items[i]);
  const checked = read.map((item, index) => check(item, `${name}[${index}]`));
  if (read.length === length) return checked;
  const hole = `${name}[${read.length}]`;
  check(undefined, hole);
  throw new TypeError(`${hole} must not be a hole`);
}

/** `checkEach` for two arrays that must be equally long. */
export function checkPairs<A, B>(
  first: unknown,
  firstName: string,
  checkFirst: (item: unknown, name: string) => A,
  second: unknown,
  secondName: string,
  checkSecond: (item: unknown, name: string) => B,
): [A[], B[]] {
  const both: [A[], B[]] = [
    checkEach(first, firstName, checkFirst),
    checkEach(second, secondName, checkSecond),
  ];
  if (both[0].length !== both[1].length) {
    throw new RangeError(
      `${firstName} and ${secondName} must be equally long, got ${both[0].length} and ${both[1].length}`,
    );
  }
  return both;
}
