// All arithmetic runs here, so that no input can freeze the page.
import { observe } from './leaks/observe.js';
import { drawNumbers } from './learn/model/fresh.js';
import { study } from './learn/model/material.js';
import { loadLargeTable } from './race/large-table.js';
import { race } from './race/race.js';
import { makeSheet } from './steps/practice/sheet.js';
import { compareApproaches, makeTrace } from './steps/model/trace.js';
import { choose, measure, sweep } from './tradeoff/planning.js';
import { messageOf } from './common/text.js';
import type { Order, Reply, Report } from './jobs/protocol.js';

const jobs = {
  makeTrace,
  makeSheet,
  compareApproaches,
  sweep,
  choose,
  measure,
  observe,
  study,
  drawNumbers,
  race,
  loadLargeTable,
};

type WorkerJobs = typeof jobs;

declare module './jobs/protocol.js' {
  interface Jobs extends WorkerJobs {}
}

const reply = (message: Reply): void => postMessage(message);

addEventListener('message', async ({ data: { name, input } }: MessageEvent<Order>) => {
  const job = jobs[name] as (input: unknown, report: Report<unknown>) => unknown;
  try {
    const output = await job(input, (partial) => reply({ isFinal: false, output: partial }));
    reply({ isFinal: true, output });
  } catch (error) {
    reply({ isFinal: true, error: messageOf(error) });
  }
});
