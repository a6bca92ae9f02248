// The operations that the module's last run executed.
import type { Counts } from '../model/counts.js';
import { FIELD_COUNTS_FIELDS, OperationKind } from '../module/boundary.js';
import { readStruct, type LabFrame } from '../module/instance.js';

export function readCounts(frame: LabFrame): Counts {
  const { wasm } = frame;
  const multidoublings: Record<number, number> = {};
  for (let k = 2, left = wasm.count_of(OperationKind.MULTIDOUBLE); left > 0; k++) {
    const times = wasm.count_of_multidoublings(k);
    if (times) multidoublings[k] = times;
    left -= times;
  }
  const field = readStruct(frame, wasm.field_counters(), FIELD_COUNTS_FIELDS);
  return {
    additions: wasm.count_of(OperationKind.ADD),
    mixedAdditions: wasm.count_of_mixed_additions(),
    doublings: wasm.count_of(OperationKind.DOUBLE),
    triplings: wasm.count_of(OperationKind.TRIPLE),
    quintuplings: wasm.count_of(OperationKind.QUINTUPLE),
    septuplings: wasm.count_of(OperationKind.SEPTUPLE),
    undecuplings: wasm.count_of(OperationKind.UNDECUPLE),
    inverses: wasm.count_of(OperationKind.INVERT),
    multidoublings,
    M: field.multiplications,
    S: field.squarings,
    I: field.inversions,
  };
}
