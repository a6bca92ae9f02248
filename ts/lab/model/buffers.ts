// The size of the buffer of MH11's buffered methods.
import type { VariableMethod } from './catalogue.js';

export type Buffered = Extract<VariableMethod, { schedule: string }>;

// The queue's length is a random walk, so the slots grow with the square root of the bits. These
// factors reach about 6.4 standard deviations: [padded schedule, paper's schedule].
const SLOT_FACTORS = {
  sabm: { binary: [3.23, 6.45], naf: [1.72, 3.63] },
  'half-exponent': {
    binary: [1.93, 4.13],
    naf: [1.88, 3.75],
    jsf: [1.11, 2.44],
    base4: [0.88, 2.13],
    base8: [0.36, 1.38],
  },
} as const;

export function isBuffered(method: VariableMethod): method is Buffered {
  return method.name === 'sabm' || (method.name === 'half-exponent' && method.buffered);
}

export function slotsFor(method: Buffered, bits: number): number {
  const factors =
    method.name === 'sabm'
      ? SLOT_FACTORS.sabm[method.digits]
      : SLOT_FACTORS[method.name][method.digits];
  return (
    method.slots ?? Math.ceil(factors[method.schedule === 'paper' ? 1 : 0] * Math.sqrt(bits)) + 2
  );
}
