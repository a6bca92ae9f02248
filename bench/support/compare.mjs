// Races one of our calls against its peers, and reports how many times as fast it is.
import { quantile, race } from './race.mjs';
import { figure, printTable } from '../../scripts/report.mjs';

const RUNS = Number(process.env.RUNS ?? 1);
const PACE = { seconds: Number(process.env.SECONDS_EACH ?? 0.5) };

/**
 * @param {string} call
 * @param {(i: number) => unknown} ours
 * @param {[name: string, call: (i: number) => unknown][]} peers
 * @param {{ seconds?: number }} [options] for `race`
 */
export function compare(call, ours, peers, options = PACE) {
  if (!new RegExp(process.env.ONLY ?? '').test(call)) return [];
  const runs = Array.from({ length: RUNS }, () =>
    race({ ours, ...Object.fromEntries(peers) }, options),
  );
  const median = (name) =>
    quantile(
      runs.map((times) => times[name]),
      0.5,
    );
  return peers.map(([name], i) => {
    const ratios = runs.map((times) => times[name] / times.ours);
    const [least, ratio, most] = [0, 0.5, 1].map((share) => quantile(ratios, share));
    const range = RUNS > 1 ? ` (${figure(least)} to ${figure(most)})` : '';
    const own = i ? ['', ''] : [call, median('ours')];
    return [...own, name, median(name), `${figure(ratio)}x${range}`];
  });
}

export function printComparisons(rows) {
  printTable(['Call', 'µs', 'Peer', 'Peer µs', 'Ratio'], rows);
}
