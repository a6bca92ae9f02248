// Runs a method, and shows its table. A dry run takes the same steps with no arithmetic.
import { checkObject } from '../runtime/check.js';
import { checkOptions } from '../runtime/options.js';
import type { Method as FixedMethod } from '../tables/methods.js';
import { chooseArithmetic, dryArithmetic, type Coordinates } from './arithmetic.js';
import { isBuffered, slotsFor } from './model/buffers.js';
import type { Method, MethodChoice, VariableMethod } from './model/catalogue.js';
import type { Counts, GroupCounts } from './model/counts.js';
import { fixedReaders } from './fixed-steps.js';
import type { Element } from './model/descriptions.js';
import { resolveBase, type Group } from './model/groups.js';
import type { Layout } from './model/layout.js';
import { multiplyByKeptTable, readKeptTable, type RawRun } from './bridge/calls.js';
import { enterGroup, type Arithmetic } from './bridge/elements.js';
import { runRoutine } from './bridge/routines.js';
import { checkInvertible, checkRun, checkSetting, isFixed } from './options.js';
import type { CheckedRun, Setting } from './options.js';
import type { Readers, Step } from './model/step.js';
import { keepTable, layOutDry } from './table.js';
import { toSteps } from './trace.js';
import { variableReaders } from './variable-steps.js';

export interface LayoutOptions {
  group: Group;
  method: MethodChoice;
  /** Scalars are below 2^bits. Default: the size of the order, or of the scalar if that is more. */
  bits?: number;
}

export interface TableOptions extends LayoutOptions {
  /** Default: the group's g or (x, y), and 1 on the integers. */
  base?: Element;
}

export interface CountOptions extends LayoutOptions {
  scalar: bigint;
  /** Scans rows and buckets as the signers do. Default: `false`, the papers' direct lookups. */
  constantTime?: boolean;
  /**
   * Whether a fixed-base method skips operations on the identity. Default: only if it has no
   * constant-time form, as in the papers.
   */
  skipIdentity?: boolean;
}

export interface RunOptions extends TableOptions, CountOptions {
  /** On a Weierstrass curve. Default: 'jacobian', and 'affine' for multidouble and a direct 4P. */
  coordinates?: Coordinates;
  trace?: boolean;
}

export interface Run {
  result: Element;
  /** From the base or its table to the affine result. */
  counts: Counts;
  /** Empty without `trace: true`. */
  steps: Step[];
  /** With its defaults filled in. */
  method: Method;
  bits: number;
  /** Of a fixed-base method. */
  table?: { layout: Layout; counts: Counts };
}

const OPTION_NAMES = [
  'group',
  'method',
  'bits',
  'base',
  'scalar',
  'constantTime',
  'skipIdentity',
  'coordinates',
  'trace',
] as const;

/** Reads each option once. The four calls below may share one object. */
function readOptions(options: object): Record<string, unknown> {
  const given = checkOptions<RunOptions>(
    checkObject(options, 'options') as RunOptions,
    OPTION_NAMES,
  );
  return Object.fromEntries(OPTION_NAMES.map((name) => [name, given[name]]));
}

export function execute(checked: CheckedRun, arithmetic: Arithmetic, base: Element): Run {
  const { method, bits, isTraced } = checked;
  const finish = ({ result, counts, records }: RawRun, readers: () => Readers): Run => {
    const steps = isTraced ? toSteps(records, readers(), method) : [];
    return { result, counts, steps, method, bits };
  };
  if (isFixed(method)) {
    const fixed = checked as CheckedRun<FixedMethod>;
    const table = keepTable(fixed, arithmetic, base);
    const raw = multiplyByKeptTable(arithmetic, fixed);
    return { ...finish(raw, () => fixedReaders(fixed, table.layout)), table };
  }
  if (isBuffered(method)) method.slots = slotsFor(method, bits);
  enterGroup(arithmetic);
  const raw = runRoutine(arithmetic, base, method, checked);
  return finish(raw, () => variableReaders(checked as CheckedRun<VariableMethod>));
}

/**
 * scalar·base, or base^scalar. Nothing in the lab is constant time: use no secrets.
 *
 * @example
 * const group = { kind: 'modp', p: 101n, g: 2n } as const;
 * run({ group, scalar: 13n, method: 'binary' }).result; // 11n
 */
export function run(options: RunOptions): Run {
  const given = readOptions(options);
  const checked = checkRun(given);
  const base = resolveBase(checked.group, given.base);
  checkInvertible(checked, base);
  return execute(checked, chooseArithmetic(checked, base, given.coordinates), base);
}

/**
 * The group operations of a run on a base of large order. It takes the same steps without the
 * arithmetic, so the table may be of any size. It cannot tell which additions are mixed.
 *
 * @example
 * const method = { name: 'comb', w: 24 } as const;
 * countOperations({ group: 'p256', scalar: 2n ** 255n, method }).additions; // 10
 */
export function countOperations(options: CountOptions): Omit<GroupCounts, 'mixedAdditions'> {
  const checked = checkRun({ ...readOptions(options), trace: false });
  const { counts } = execute(checked, dryArithmetic(checked.group), 1n);
  const { M: _M, S: _S, I: _I, mixedAdditions: _mixed, ...operations } = counts;
  return operations;
}

function checkFixedSetting(options: Record<string, unknown>): Setting<FixedMethod> {
  const { method, ...setting } = checkSetting(options);
  if (isFixed(method)) return { ...setting, method };
  throw new RangeError(`method must be a fixed-base one, as ${method.name} has no stored table`);
}

/**
 * A fixed-base method's table, measured without building it.
 *
 * @example
 * layoutOf({ group: 'p256', method: { name: 'radix', R: 16 } }).entries; // 960
 */
export function layoutOf(options: LayoutOptions): Layout {
  return layOutDry(checkFixedSetting(readOptions(options)));
}

/**
 * A fixed-base method's entries: `tableOf(options)[row][column - 1]`.
 *
 * @example
 * const method = { name: 'radix', R: 4 } as const;
 * tableOf({ group: { kind: 'integers' }, bits: 4, method }); // [[1n, 2n, 3n], [4n, 8n, 12n]]
 */
export function tableOf(options: TableOptions): Element[][] {
  const given = readOptions(options);
  const setting = checkFixedSetting(given);
  const base = resolveBase(setting.group, given.base);
  checkInvertible(setting, base);
  const arithmetic = chooseArithmetic(setting, base, undefined);
  return readKeptTable(arithmetic, keepTable(setting, arithmetic, base).layout);
}
