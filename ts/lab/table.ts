// Lays out the module's one fixed-base table, and keeps it for the next run.
import { bitLength } from '../runtime/bytes.js';
import { refusal, ruleText } from '../tables/method-checks.js';
import { parametersOf, TOO_LARGE, type Method } from '../tables/methods.js';
import { dryArithmetic } from './arithmetic.js';
import type { Counts } from './model/counts.js';
import type { Element } from './model/descriptions.js';
import { isCurve } from './model/groups.js';
import type { Layout } from './model/layout.js';
import { layOutNextTable, replaceKeptTable } from './bridge/calls.js';
import { elementBytes, enterGroup, type Arithmetic } from './bridge/elements.js';
import { runRoutine } from './bridge/routines.js';
import type { Setting } from './options.js';

const MAX_KEPT_BYTES = 67108864;
// In products of two words: some tens of seconds.
const MAX_BUILD_WORK = 17179869184;

function tooLarge(method: Method, limit: string): RangeError {
  return refusal(method, `the lab's table must ${limit}; lower the parameters or bits`);
}

/** Lays the table out with no room for its entries, so that it may be too large to build. */
export function layOutDry({ group, method, bits }: Setting<Method>): Layout {
  const { order = 0n } = group;
  const usesOrder = method.name === 'split-cover' && order > 1n && order % 2n === 1n;
  enterGroup(dryArithmetic(group));
  const layout = layOutNextTable(method, bits, usesOrder ? order : 0n);
  if (typeof layout !== 'number') return layout;
  if (ruleText(layout) === TOO_LARGE) throw tooLarge(method, 'have fewer than 2^31 entries');
  throw new RangeError(refusal(method, layout).message.replaceAll('scalarBits', 'bits'));
}

/** Refuses a table that would take too much memory or time. */
function checkAffordable(method: Method, layout: Layout, arithmetic: Arithmetic): void {
  const { group, words } = arithmetic;
  if (layout.entries * elementBytes(arithmetic) > MAX_KEPT_BYTES) {
    throw tooLarge(method, `fit in 64 MiB, and this one has ${layout.entries} entries`);
  }
  // These two walk through every multiple below R to find the few that they keep.
  const isSparse = method.name === 'split-prime' || method.name === 'split-cover';
  const additions = isSparse ? layout.radix * layout.digits : layout.entries;
  const product = 32 + (group.kind === 'integers' ? words : words * words);
  if (additions * product * (isCurve(group) ? 32 : 2) > MAX_BUILD_WORK) {
    throw tooLarge(method, `be quick to build, and this one takes about ${additions} additions`);
  }
}

function checkOrderOfBase(arithmetic: Arithmetic, base: Element): void {
  const { kind, order = 0n } = arithmetic.group;
  const method = { name: 'binary', direction: 'left-to-right' } as const;
  const input = { scalar: order, bits: bitLength(order), isTraced: false };
  const { result } = runRoutine(arithmetic, base, method, input);
  if (result === null || result === (kind === 'modp' ? 1n : 0n)) return;
  throw new RangeError(
    "group.order must be a multiple of the base's order, as split-cover reduces modulo it, " +
      'but that multiple of the base is not the identity',
  );
}

let kept: { key: readonly unknown[]; counts: Counts } | undefined;

/** Enters the group, and builds this table unless it is the one kept. `counts` are of building it. */
export function keepTable(
  setting: Setting<Method>,
  arithmetic: Arithmetic,
  base: Element,
): { layout: Layout; counts: Counts } {
  const { method, bits } = setting;
  const { group, formulas, words } = arithmetic;
  const layout = layOutDry(setting);
  if (words) checkAffordable(method, layout, arithmetic);
  enterGroup(arithmetic);
  const { x, y } = typeof base === 'bigint' || !base ? { x: base, y: null } : base;
  const { p, a, b, order, negates } = group;
  const groupKey = [formulas, words, p, a, b, order, negates];
  const key = [...groupKey, x, y, bits, method.name, ...parametersOf(method)];
  if (!kept?.key.every((item, i) => item === key[i])) {
    if (method.name === 'split-cover' && words) checkOrderOfBase(arithmetic, base);
    kept = undefined;
    kept = { key, counts: replaceKeptTable(arithmetic, base) };
  }
  return { layout, counts: { ...kept.counts, multidoublings: {} } };
}
