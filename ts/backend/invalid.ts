// The errors for an element or a scalar that is out of range, in the words of its group.
import type { Backend } from './backend.js';

export function invalidElement(backend: Backend, name: string): RangeError {
  const allowed = backend.isMultiplicative ? 'below p' : `a point on ${backend.name}`;
  return new RangeError(`${name} must be ${allowed}`);
}

export function invalidScalar(backend: Backend, name: string): RangeError {
  return new RangeError(
    `${name} must be a number from 1 to ${backend.isMultiplicative ? 'q' : 'n'} - 1`,
  );
}
