// Calls that lay out, build, read and run the one table that the module holds. They take and
// return plain values, and work in the group last passed to `enterGroup`.
import { succeeded } from '../../runtime/frame.js';
import type { Pointer, Status } from '../../runtime/boundary.js';
import { METHODS, parametersOf, type Method } from '../../tables/methods.js';
import type { Counts } from '../model/counts.js';
import type { Element } from '../model/descriptions.js';
import type { Layout } from '../model/layout.js';
import { LAB_LAYOUT_FIELDS } from '../module/boundary.js';
import { readCounts } from './counters.js';
import { elementBytes, putElement, takeElement, wordsFor, type Arithmetic } from './elements.js';
import { inLab, readStruct, toWords, type LabFrame } from '../module/instance.js';
import { readRecords, type TraceRecord } from './records.js';

export interface RawRun {
  readonly result: Element;
  readonly counts: Counts;
  readonly records: readonly TraceRecord[];
}

export interface ScalarInput {
  readonly scalar: bigint;
  readonly bits: number;
  readonly isTraced: boolean;
}

export interface TableInput extends ScalarInput {
  readonly isScanned: boolean;
  readonly skipsIdentity: boolean;
}

/** `call` gets where to write the result, and the scalar's words. */
export function multiplyBy(
  arithmetic: Arithmetic,
  { scalar, bits, isTraced }: ScalarInput,
  call: (frame: LabFrame, out: Pointer, scalar: Pointer) => Status,
): RawRun {
  return inLab((frame) => {
    const out = frame.reserve(elementBytes(arithmetic));
    succeeded(call(frame, out, frame.put(toWords([scalar], Math.ceil(bits / 32)))));
    return {
      result: takeElement(frame, arithmetic, out),
      counts: readCounts(frame),
      records: isTraced ? readRecords(frame, arithmetic) : [],
    };
  });
}

/** Lays out the next table, or returns the rule that it breaks. The order is odd, or 0. */
export function layOutNextTable(method: Method, bits: number, order: bigint): Layout | number {
  const [first = 0, second = 0] = parametersOf(method);
  const orderWords = wordsFor(order);
  return inLab((frame) => {
    const out = frame.reserve(4 * LAB_LAYOUT_FIELDS.length);
    const rule = frame.wasm.table_plan(
      out,
      METHODS[method.name].id,
      first,
      second,
      bits,
      orderWords && frame.put(toWords([order], orderWords)),
      orderWords,
    );
    if (rule) return rule;
    const planned = readStruct(frame, out, LAB_LAYOUT_FIELDS);
    const { entries, buckets, radix, digits, seedRadix } = planned;
    const rows = (['first', 'second'] as const).flatMap((part) =>
      Array.from({ length: planned[`${part}Rows`] }, () => ({
        columns: planned[`${part}Positives`],
        negatives: planned[`${part}Negatives`],
      })),
    );
    return { entries, rows, buckets, radix, digits, seedRadix };
  });
}

/** Builds the table last laid out in place of the kept one, and returns what that took. */
export function replaceKeptTable(arithmetic: Arithmetic, base: Element): Counts {
  return inLab((frame) => {
    succeeded(frame.wasm.table_build(putElement(frame, arithmetic, base)));
    return readCounts(frame);
  });
}

export function multiplyByKeptTable(arithmetic: Arithmetic, input: TableInput): RawRun {
  const { isTraced, isScanned, skipsIdentity } = input;
  // A dry run has no entries to scan. Reading directly takes the same group operations.
  const scans = isScanned && arithmetic.words > 0;
  return multiplyBy(arithmetic, input, (frame, out, scalar) =>
    frame.wasm.run_table(out, scalar, +isTraced, +scans, +skipsIdentity),
  );
}

export function readKeptTable(arithmetic: Arithmetic, layout: Layout): Element[][] {
  return inLab((frame) => {
    const out = frame.reserve(elementBytes(arithmetic));
    let index = 0;
    return layout.rows.map(({ columns, negatives }) =>
      Array.from({ length: columns + negatives }, () => {
        succeeded(frame.wasm.table_read(out, index++));
        return takeElement(frame, arithmetic, out);
      }),
    );
  });
}
