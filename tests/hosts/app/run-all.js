import { watch } from './watch.js';

const jobs = {};
for (const file of ['popular', 'noble-curves', 'noble-small', 'tweetnacl', 'elliptic']) {
  Object.assign(jobs, (await import(`./jobs/${file}.js`)).jobs);
}
await watch(jobs); // so that loading a library, which may compute, does not count for its job
console.log(JSON.stringify(await watch(jobs)));
