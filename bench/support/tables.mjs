// Timing tables against each other.
import { createTable } from 'splitbase/tables.js';
import { seeded } from '../../tests/support/random.js';
import { race } from './race.mjs';

let pool;

/** The options that build the table which an `info` describes. */
export const optionsOf = ({ method, base, scalarBits, constantTime }) => ({
  method,
  base,
  scalarBits,
  constantTime,
});

/** A call that takes a counter. Scalars are so many that a large table does not stay in cache. */
export function applier(table) {
  const length = table.info.scalarBits >> 3;
  pool ??= seeded('scalars').bytes(2 ** 20);
  const apply = table.powBytes ?? table.multiply;
  const count = Math.floor(pool.length / length);
  return (i) => apply(pool.subarray((i % count) * length, ((i % count) + 1) * length));
}

/** Builds all the tables that infos describe, and races them. Returns each one's info and microseconds. */
export function raceTables(group, infos, seconds = 0.15) {
  const tables = infos.map((info) => createTable(group, optionsOf(info)));
  const times = race({ ...tables.map(applier) }, { seconds, turnMilliseconds: 2 });
  for (const table of tables) table.dispose();
  return tables.map(({ info }, i) => ({ ...info, time: times[i] }));
}

/** Times many tables briefly, one at a time beside the default table. Returns them fastest first. */
export function screenTables(group, infos) {
  const yardstick = createTable(group);
  const screened = infos.map((info) => {
    const table = createTable(group, optionsOf(info));
    const contenders = { own: applier(table), other: applier(yardstick) };
    const { own, other } = race(contenders, { seconds: 0.008, turnMilliseconds: 1 });
    table.dispose();
    return { ...info, relative: own / other };
  });
  yardstick.dispose();
  return screened.sort((a, b) => a.relative - b.relative);
}

export const fastest = (results) => results.reduce((a, b) => (b.time < a.time ? b : a));

/** For `flatMap`: the call's result, or nothing if the options are refused. */
export function unlessRefused(call) {
  try {
    return [call()];
  } catch (error) {
    if (error instanceof RangeError) return [];
    throw error;
  }
}
