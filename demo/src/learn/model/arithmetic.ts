// Arithmetic on the lessons' small numbers, and on a student's answers.

/** A point with small coordinates. */
export interface Spot {
  x: number;
  y: number;
}

export function mod(value: number, modulus: number): number {
  return ((value % modulus) + modulus) % modulus;
}

/** The residue nearest to 0. */
export function centred(value: number, modulus: number): number {
  const residue = mod(value, modulus);
  return 2 * residue > modulus ? residue - modulus : residue;
}

/** Found by trial, as a student would. */
export function inverse(value: number, modulus: number): number {
  for (let candidate = 1; candidate < modulus; candidate++) {
    if (mod(value * candidate, modulus) === 1) return candidate;
  }
  throw new RangeError(`${value} has no inverse modulo ${modulus}`);
}

/** The sum of two points, from the slope of the line through them. Nothing is reduced. */
export function sumBySlope(slope: number, first: Spot, second: Spot): Spot {
  const x = slope ** 2 - first.x - second.x;
  return { x, y: slope * (first.x - x) - first.y };
}
