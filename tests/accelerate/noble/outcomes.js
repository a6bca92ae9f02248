// What the tests of the noble libraries compare, and expect.
import { expect } from 'vitest';
import { SplitbaseError } from 'splitbase';
import { callsDuring, withFault } from '../support/differential.js';

/** All of a point but the scale of its projective coordinates, which is free. */
export function unscaled(point) {
  if (typeof point?.toAffine !== 'function') return point;
  const { name, BASE, ZERO } = point.constructor;
  return [
    name,
    point === BASE,
    point === ZERO,
    Object.keys(point),
    Object.isFrozen(point),
    point.toAffine(),
  ];
}

/** Checks that splitbase answers these calls during `run`, and that their faults reach the app. */
export async function expectAnswered(run, ...calls) {
  // A field's first calls are left to the library, as is an asynchronous hash until it is tested.
  let seen = [];
  for (let i = 0; i < 40 && !calls.every((call) => seen.includes(call)); i++) {
    seen = await callsDuring(run);
  }
  expect(seen).toEqual(expect.arrayContaining(calls));
  for (const call of calls) {
    const fault = new SplitbaseError('MEMORY_FAULT', 'planted');
    await expect(withFault(call, fault, run), call).rejects.toBe(fault);
  }
}
