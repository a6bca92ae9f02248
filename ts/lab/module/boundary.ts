// Generated from the C by scripts/boundary.mjs. Change the C, not this file.
import type { Pointer, Status, LayoutStatus, MemoryExports } from '../../runtime/boundary.js';

// wasm/lab/counted_field.h
export const CURVE_MAX_WORDS = 32;

export const FIELD_COUNTS_FIELDS = ['multiplications', 'squarings', 'inversions'] as const;

// wasm/lab/counted_group.h
export const MAX_DIRECT_DOUBLINGS = 1024;

export enum OperationKind {
  ADD = 0,
  DOUBLE = 1,
  TRIPLE = 2,
  QUINTUPLE = 3,
  SEPTUPLE = 4,
  UNDECUPLE = 5,
  INVERT = 6,
  MULTIDOUBLE = 7,
  OPERATION_KINDS = 8,
}

// wasm/lab/exports/fixed_base.h
export const LAB_LAYOUT_FIELDS = [
  'entries',
  'buckets',
  'radix',
  'digits',
  'seedRadix',
  'firstRows',
  'firstPositives',
  'firstNegatives',
  'secondRows',
  'secondPositives',
  'secondNegatives',
] as const;

export interface FixedBase extends Run {
  table_plan(
    out: Pointer,
    method: number,
    first: number,
    second: number,
    bits: number,
    orderWords: Pointer,
    count: number,
  ): LayoutStatus;
  table_build(base: Pointer): Status;
  table_read(out: Pointer, index: number): Status;
  run_table(
    out: Pointer,
    scalar: Pointer,
    traced: number,
    scanned: number,
    shortcuts: number,
  ): Status;
}

// wasm/lab/exports/run.h
export interface Run {
  field_counters(): Pointer;
  count_of(kind: number): number;
  count_of_mixed_additions(): number;
  count_of_multidoublings(times: number): number;
  trace_start(): Pointer;
  trace_bytes(): number;
  trace_ending(): number;
}

// wasm/lab/exports/variable_base.h
export const MAX_WNAF_WIDTH = 12;
export const MAX_BUFFER_SLOTS = 4096;

export interface VariableBase extends Run {
  run_windows(
    out: Pointer,
    base: Pointer,
    scalar: Pointer,
    bits: number,
    traced: number,
    width: number,
    isSigned: number,
  ): Status;
  run_always_add(
    out: Pointer,
    base: Pointer,
    scalar: Pointer,
    bits: number,
    traced: number,
    isSigned: number,
  ): Status;
  run_joye(
    out: Pointer,
    base: Pointer,
    scalar: Pointer,
    bits: number,
    traced: number,
    isSigned: number,
  ): Status;
  run_ladder(out: Pointer, base: Pointer, scalar: Pointer, bits: number, traced: number): Status;
  run_multidoubling(
    out: Pointer,
    base: Pointer,
    scalar: Pointer,
    bits: number,
    traced: number,
    isSigned: number,
    window: number,
    depth: number,
    merged: number,
  ): Status;
  run_columns(
    out: Pointer,
    base: Pointer,
    scalar: Pointer,
    bits: number,
    traced: number,
    digits: number,
    isSplit: number,
    when: number,
    slots: number,
    isDirect: number,
  ): Status;
  run_chain(
    out: Pointer,
    base: Pointer,
    scalar: Pointer,
    bits: number,
    traced: number,
    bases: number,
    select: number,
    seed: number,
    backwards: number,
  ): Status;
}

// wasm/lab/lab.c
export enum FormulasChoice {
  IN_INTEGERS = 0,
  IN_CYCLIC = 1,
  IN_MODP = 2,
  IN_JACOBIAN = 3,
  IN_WEIERSTRASS = 4,
  IN_MONTGOMERY = 5,
  IN_EDWARDS = 6,
}

export interface LabModule extends FixedBase, VariableBase, MemoryExports {
  group_choose(choice: number, negates: number, words: number, constants: Pointer): Status;
}

// wasm/lab/methods/buffer.h
export enum PopTrigger {
  ON_SCHEDULE = 0,
  ON_OVERFLOW = 1,
  ON_DRAIN = 2,
}

// wasm/lab/methods/right_to_left.h
export enum AddSchedule {
  WHEN_NONZERO = 0,
  ALWAYS = 1,
  PADDED_BUFFER = 2,
  PAPER_BUFFER = 3,
}

// wasm/lab/recode/chain_terms.h
export enum DigitSelection {
  UNSIGNED = 0,
  MIN = 1,
  MAX_NB_DIV = 2,
  APPROX = 3,
  MIN2 = 4,
  RND = 5,
}

// wasm/lab/recode/columns.h
export enum DigitSystem {
  BINARY_DIGITS = 0,
  NAF_DIGITS = 1,
  JSF_DIGITS = 2,
  BASE4_DIGITS = 3,
  BASE8_DIGITS = 4,
}

// wasm/lab/recorder.h
export const MAX_TRACE_STEPS = 1000000;

export enum TraceOutcome {
  TRACE_COMPLETE = 0,
  TRACE_TOO_LONG = 1,
  TRACE_OUT_OF_MEMORY = 2,
}

export const RECORD_FIELDS = [
  'name',
  'integers',
  'words',
  'multiplications',
  'squarings',
  'inversions',
] as const;

// wasm/lab/shape.h
export const INTEGER_MAX_WORDS = 1088;
