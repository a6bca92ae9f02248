// Opening a table file: what its digest proves, and what must be checked without one.
import type { Backend } from '../backend/backend.js';
import { MAX_SCALAR_BITS } from '../backend/operations.js';
import { quickCheckOf } from '../backend/quick-check.js';
import { copyBytes } from '../runtime/bytes.js';
import { checkBoolean, checkBytes, checkInteger } from '../runtime/check.js';
import { checkOptions } from '../runtime/options.js';
import { buildSteps } from './build.js';
import { withNewTable, type TableData } from './data.js';
import { checkDigest, checkFileDigest, sha256 } from './digest.js';
import { mismatch, parseFile, readSteps, type TableFile } from './format.js';
import { checkMethod, isAllowedBy } from './method-checks.js';
import { checkBase } from './plan-options.js';
import type { Plan, TableOptions } from './plan.js';
import { finish } from './steps.js';

/** The file gives `method` and `scalarBits`. If they are given here too, it must agree. */
export interface OpenOptions<Element> extends Omit<TableOptions<Element>, 'maxBytes'> {
  /** A `table.digest` from a source that you trust. It spares the check of every entry. */
  digest?: string | Uint8Array;
}

/** Checking is most of the work, so it alone counts as progress. */
export function* readAndCheckSteps(table: TableData, file: TableFile): Generator<number, void> {
  for (const reading = readSteps(table, file); !reading.next().done;) yield 0;
  yield* buildSteps(table, 'check', quickCheckOf(table.plan.backend));
}

export function checkFileIs(found: Plan, { method, scalarBits }: TableOptions<unknown>): void {
  if (method !== undefined && !isAllowedBy(checkMethod(method), found.method))
    throw mismatch('method');
  if (scalarBits === undefined) return;
  if (checkInteger(scalarBits, 'scalarBits', 1, MAX_SCALAR_BITS) !== found.scalarBits)
    throw mismatch('scalarBits');
}

export function openTable(
  backend: Backend,
  bytes: Uint8Array,
  given: OpenOptions<unknown> | undefined,
): TableData {
  checkBytes(bytes, 'bytes');
  const options = checkOptions(given, ['base', 'constantTime', 'digest', 'method', 'scalarBits']);
  const base = checkBase(backend, options.base);
  const constantTime = checkBoolean(options.constantTime, 'constantTime', true);
  const pinned = checkDigest(options.digest);
  const parse = (source: Uint8Array): TableFile => parseFile(backend, base, constantTime, source);
  const original = parse(bytes); // which refuses a wrong length before anything is copied
  // A pin spares the check of every entry, so nothing may change the bytes between hash and load.
  const file = pinned ? parse(copyBytes(bytes)) : original;
  checkFileIs(file.plan, options);
  checkFileDigest(file.digest, sha256(backend, file.body), pinned);
  return withNewTable(file.plan, (table) =>
    finish(pinned ? readSteps(table, file) : readAndCheckSteps(table, file)),
  );
}
