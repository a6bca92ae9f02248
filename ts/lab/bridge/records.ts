// Reads the events that wasm/lab/recorder.h collected.
import { outOfMemory } from '../../runtime/errors.js';
import type { Pointer } from '../../runtime/boundary.js';
import type { FieldCounts, Operation } from '../model/counts.js';
import type { Payload } from '../model/step.js';
import { OperationKind, RECORD_FIELDS, TraceOutcome } from '../module/boundary.js';
import { decodeElement, type Arithmetic } from './elements.js';
import { fromWords, readStruct, readWords, type LabFrame } from '../module/instance.js';

/** One call of a TRACE hook, with the work done since the one before. */
export interface TraceRecord {
  readonly name: string;
  readonly payload: Payload;
  readonly operations: Operation[];
  readonly cost: FieldCounts;
}

function readName(frame: LabFrame, start: Pointer): string {
  let name = '';
  while (frame.byte(start + name.length)) {
    name += String.fromCharCode(frame.byte(start + name.length));
  }
  return name;
}

export function readRecords(frame: LabFrame, arithmetic: Arithmetic): TraceRecord[] {
  const { wasm } = frame;
  const [start, bytes, outcome] = [wasm.trace_start(), wasm.trace_bytes(), wasm.trace_ending()];
  if (outcome === TraceOutcome.TRACE_OUT_OF_MEMORY) throw outOfMemory();
  if (outcome === TraceOutcome.TRACE_TOO_LONG) {
    throw new RangeError(
      'trace must fit in 1,000,000 steps and 128 MiB. Use a shorter scalar, or trace: false',
    );
  }
  const names = new Map<Pointer, string>();
  const records: TraceRecord[] = [];
  let operations: Operation[] = [];
  let before = { M: 0, S: 0, I: 0 };
  for (let at = start; at < start + bytes;) {
    const record = readStruct(frame, at, RECORD_FIELDS);
    if (!names.has(record.name)) names.set(record.name, readName(frame, record.name));
    const name = names.get(record.name)!;
    at += 4 * RECORD_FIELDS.length;
    const integers = readWords(frame, at, record.integers).map((word) => word | 0);
    at += 4 * (record.integers + record.words);
    if (name === 'OPERATION') {
      operations.push(OperationKind[integers[0]!]!.toLowerCase() as Operation);
      continue;
    }
    const words = frame.take(at - 4 * record.words, 4 * record.words);
    const { multiplications: M, squarings: S, inversions: I } = record;
    const cost = { M: M - before.M, S: S - before.S, I: I - before.I };
    const payload: Payload = {
      integers: integers as readonly number[] as Payload['integers'],
      element: () => decodeElement(arithmetic, words),
      number: () => fromWords(words),
    };
    records.push({ name, payload, operations, cost });
    [operations, before] = [[], { M, S, I }];
  }
  return records;
}
