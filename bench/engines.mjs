// One workload in this Node, a current Node, Bun, Chromium and Firefox, where it goes through `load`.
// docs/runtimes.md says how each is found. ONLY is a pattern for those to run: node, current, bun,
// chromium and firefox. SPLITBASE_BASELINE may name another build's dist folder.
import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../scripts/compile.mjs';
import { launchBrowser, serve } from '../tests/support/browser.js';
import { figure, printTable } from '../scripts/report.mjs';
import { currentNode, tool } from '../tests/support/tools.js';

const folder = join(ROOT, 'build/engines');
const baseline = process.env.SPLITBASE_BASELINE;
const entries = baseline ? ['index', 'nist', 'secp256k1', 'ed25519', 'modp', 'tables'] : [];
const reexport = (entry) => `export * from ${JSON.stringify(resolve(baseline, `${entry}.js`))};`;
cpSync(join(ROOT, 'dist/wasm'), join(folder, 'wasm'), { recursive: true });
writeFileSync(join(folder, 'baseline.js'), `${entries.map(reexport).join('\n')}\nexport {};`);
for (const [platform, file] of [
  ['browser', 'workload.js'],
  ['node', 'workload.mjs'],
]) {
  await build({
    entryPoints: [join(ROOT, 'bench/support/workload.mjs')],
    bundle: true,
    format: 'esm',
    platform,
    alias: { baseline: join(folder, 'baseline.js') },
    outfile: join(folder, file),
    logLevel: 'error',
  });
}
// The page runs it by itself, as an engine may not optimise what a debugger evaluates.
writeFileSync(
  join(folder, 'index.html'),
  `<!doctype html><script type="module" src="workload.js"></script>
  <script>setTimeout(async () => fetch('done?' + encodeURIComponent(JSON.stringify(await measureAll()))), 2000)</script>`,
);

const script = join(folder, 'run.mjs');
writeFileSync(script, "import './workload.mjs';\nconsole.log(JSON.stringify(await measureAll()));");

function inRuntime(name, path) {
  const version = /[\d.]+/.exec(execFileSync(path, ['--version']));
  return { name: `${name} ${version}`, ...JSON.parse(execFileSync(path, [script])) };
}

// An isolated page has a finer clock.
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

async function inBrowser(name) {
  const [server, browser] = [await serve(folder, { headers }), await launchBrowser(name)];
  try {
    const page = await browser.newPage();
    const done = page.waitForRequest((request) => request.url().includes('done?'), { timeout: 0 });
    await page.goto(server.url);
    const outcome = JSON.parse(decodeURIComponent((await done).url().split('?')[1]));
    return { name: `${name} ${/\d+/.exec(await browser.version())}`, ...outcome };
  } finally {
    await browser.close();
    await server.close();
  }
}

const RUNNERS = {
  node: () => inRuntime('Node', process.execPath),
  current: () => inRuntime('Node', currentNode()),
  bun: () => inRuntime('Bun', tool('bun')),
  chromium: () => inBrowser('chromium'),
  firefox: () => inBrowser('firefox'),
};
const engines = [];
for (const [key, measure] of Object.entries(RUNNERS))
  if (new RegExp(process.env.ONLY ?? '').test(key)) engines.push(await measure());
const labels = engines[0].rows.map(([label]) => label);
const ratio = (times, peer) => times[peer] && `${figure(times[peer] / times.ours)}x`;

printTable(
  ['µs, and ratio to noble', ...engines.map(({ name, kind }) => `${name}, ${kind}`)],
  labels.map((label, i) => [
    label,
    ...engines.map(({ rows }) => `${figure(rows[i][1].ours)} (${ratio(rows[i][1], 'noble')})`),
  ]),
);

if (baseline) {
  printTable(
    ['Ratio to the baseline', ...engines.map(({ name }) => name)],
    labels.map((label, i) => [label, ...engines.map(({ rows }) => ratio(rows[i][1], 'baseline'))]),
  );
}

const natives = engines.flatMap(({ name, rows }) =>
  Object.keys(rows[0][1])
    .filter((peer) => !['ours', 'noble', 'baseline'].includes(peer))
    .map((peer) => ({ heading: `${name}: ${peer}`, rows, peer })),
);
printTable(
  ['Ratio to native code', ...natives.map(({ heading }) => heading)],
  labels
    .map((label, i) => [label, ...natives.map(({ rows, peer }) => ratio(rows[i][1], peer))])
    .filter(([, ...cells]) => cells.some(Boolean)),
);
