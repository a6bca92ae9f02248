const { jobsOn, LIBRARIES } = require('./jobs/each-kind.js');
const { watch } = require('./watch.js');

watch(jobsOn(...LIBRARIES.map((name) => require(name)))).then((outcome) => {
  const { report } = require('splitbase/register.js');
  console.log(JSON.stringify({ ...outcome, report: report() }));
});
