// What the lab counts.
import type { OperationKind } from '../module/boundary.js';

/** A group operation, such as 'add' or 'double'. */
export type Operation = Lowercase<Exclude<keyof typeof OperationKind, 'OPERATION_KINDS'>>;

/** Field multiplications, squarings and inversions. */
export interface FieldCounts {
  M: number;
  S: number;
  I: number;
}

/** Modulo p, an addition is a multiplication and a doubling is a squaring. */
export interface GroupCounts {
  additions: number;
  /** Those of the additions that had an affine operand. */
  mixedAdditions: number;
  doublings: number;
  triplings: number;
  quintuplings: number;
  septuplings: number;
  /** Multiplications by 11. */
  undecuplings: number;
  /** Negations that are not free. */
  inverses: number;
  /** For each k of at least 2, how often 2^k·P was computed directly. */
  multidoublings: Record<number, number>;
}

export type Counts = GroupCounts & FieldCounts;
