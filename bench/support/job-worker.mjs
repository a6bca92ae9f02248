// A thread with one app. For each message that names a job, it runs that job `calls` times.
import { parentPort, workerData } from 'node:worker_threads';

const { url, isAccelerated, calls } = workerData;

if (isAccelerated) await import('splitbase/register.js');
const { jobs, prepare } = await import(url);

let counter = 0;
let isPrepared = false;
parentPort.on('message', async (name) => {
  if (!isPrepared) prepare();
  isPrepared = true;
  for (let i = 0; i < calls; i++) await jobs[name](counter++);
  parentPort.postMessage(null);
});
parentPort.postMessage(Object.keys(jobs));
