// Worker job: what an eavesdropper sees of a run, and the secret worked out from that alone.
import {
  layoutOf,
  run,
  tableOf,
  type Access,
  type Operation,
  type RunOptions,
} from 'splitbase/lab.js';
import { SPLITTING } from '../common/example.js';
import { bitLength } from '../common/numbers.js';
import type { SubjectName } from './subjects.js';

/** `time` counts the group operations before it. */
export type TimedAccess = Access & { time: number };

export interface Observation {
  operations: Operation[];
  accesses: TimedAccess[];
}

export interface Sighting extends Observation {
  secret: bigint;
  /** What the attack on this method makes of the observation. */
  guess: bigint | undefined;
}

/** What one digit's two addresses give away. */
export interface Clue {
  row: number;
  /** Negative for the stored negative of that column, and 0 if no entry is read. */
  column: number;
  bucket: number;
  entry: bigint;
  term: bigint;
}

export interface Observed {
  bits: number;
  sightings: Record<SubjectName, [Sighting, Sighting]>;
  /** Of the first secret, under direct splitting. */
  clues: Clue[];
}

const MIN_BITS = 8;
// Exponents of g modulo p, as in the papers: negative powers are stored, so a sign is an address too.
const group = { kind: 'integers', freeNegation: false } as const;

/** After the leading 1, each doubling is a bit, and an addition after it makes that bit 1. */
function readOperations({ operations }: Observation): bigint {
  return operations.reduce((k, operation) => (operation === 'double' ? 2n * k : k + 1n), 1n);
}

/** A slot touched without an accumulator is being filled, which happens only for a bit that is 1. */
function readBuffer({ operations, accesses }: Observation): bigint {
  const fills = accesses.filter(({ kind }, i) => kind === 'slot' && !isEmptying(accesses, i));
  const doublingsBefore = (time: number) =>
    operations.slice(0, time).filter((operation) => operation === 'double').length;
  return fills.reduce((k, { time }) => k | (1n << BigInt(doublingsBefore(time))), 0n);
}

function isEmptying(accesses: readonly TimedAccess[], i: number): boolean {
  return accesses[i + 1]?.kind === 'accumulator' && accesses[i + 1]!.time === accesses[i]!.time;
}

/** The table is public, so each cell and the bucket touched after it give one term of the secret. */
function cluesIn({ accesses }: Observation, bits: number): Clue[] | undefined {
  const table = tableOf({ group, method: SPLITTING, bits }) as bigint[][];
  const { rows } = layoutOf({ group, method: SPLITTING, bits });
  const clues: Clue[] = [];
  for (const [i, cell] of accesses.entries()) {
    const bucket = accesses[i + 1];
    if (cell.kind !== 'cell' || bucket?.kind !== 'bucket') continue;
    if (cell.count > 1 || bucket.count > 1) return undefined;
    const { row, column } = cell;
    const [entry, positives] = [table[row]![column - 1] ?? 0n, rows[row]!.columns];
    clues.push({
      row,
      column: column > positives ? positives - column : column,
      bucket: bucket.index,
      entry,
      term: BigInt(bucket.index) * entry,
    });
  }
  return clues;
}

function readAddresses(observation: Observation, bits: number): bigint | undefined {
  return cluesIn(observation, bits)?.reduce((k, { term }) => k + term, 0n);
}

interface Target {
  options: Pick<RunOptions, 'method' | 'constantTime'>;
  attack: (observation: Observation, bits: number) => bigint | undefined;
}

const TARGETS: Record<SubjectName, Target> = {
  binary: { options: { method: 'binary' }, attack: readOperations },
  sabm: { options: { method: 'sabm' }, attack: readBuffer },
  direct: { options: { method: SPLITTING }, attack: readAddresses },
  scanned: { options: { method: SPLITTING, constantTime: true }, attack: readAddresses },
};

function watch({ options, attack }: Target, secret: bigint, bits: number): Sighting {
  const seen: Observation = { operations: [], accesses: [] };
  for (const step of run({ ...options, group, scalar: secret, bits, trace: true }).steps) {
    seen.accesses.push(
      ...step.touched.map((access) => ({ ...access, time: seen.operations.length })),
    );
    seen.operations.push(...step.operations);
  }
  return { ...seen, secret, guess: attack(seen, bits) };
}

export function observe(secrets: [bigint, bigint]): Observed {
  const bits = Math.max(MIN_BITS, ...secrets.map(bitLength));
  const entries = Object.entries(TARGETS).map(([name, target]) => [
    name,
    secrets.map((secret) => watch(target, secret, bits)),
  ]);
  const sightings = Object.fromEntries(entries) as Observed['sightings'];
  return { bits, sightings, clues: cluesIn(sightings.direct[0], bits)! };
}
