import { jobsOn, LIBRARIES } from './jobs/each-kind.js';
import { watch } from './watch.js';

const libraries = await Promise.all(LIBRARIES.map((name) => import(name)));
const outcome = await watch(jobsOn(...libraries));
const { report } = await import('splitbase/register.js');
console.log(JSON.stringify({ ...outcome, report: report() }));
