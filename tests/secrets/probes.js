// Loads the list of secret calls on a copy of the library that reports what its JavaScript does:
// the blocks that it runs, the values that it looks things up by, and the arrays that it makes.
import { readFileSync } from 'node:fs';
import { Session } from 'node:inspector';
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { compileFunction } from 'node:vm';
import { build, transformSync } from 'esbuild';
import { parseAst } from 'vitest/node';
import { moduleFile } from '../support/prebuilt.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const FILENAME = 'splitbase-with-probes.cjs';

/** Built-in methods whose arguments act as an index, and those that return an array. */
const LOOKUPS = /^(at|charAt|charCodeAt|get|has|includes|indexOf|slice|subarray|getU?int\d+)$/i;
const COPIES = /^(concat|encode|filter|from|map|of|slice|subarray|to(Reversed|Sorted)|with)$/;

function* nodesOf(node) {
  if (node?.type) yield node;
  for (const child of Object.values(node ?? {}))
    if (typeof child === 'object') yield* nodesOf(child);
}

/** The expressions within a node to report, each with the name of its probe. */
function probesOf(node) {
  const { type, callee } = node;
  if (type === 'MemberExpression' && node.computed) return [['index', node.property]];
  if (type === 'NewExpression') return [['copy', node]];
  if (type === 'ArrayExpression' && node.elements.some((item) => item?.type === 'SpreadElement')) {
    return [['copy', node]];
  }
  if (type !== 'CallExpression') return [];
  const values = node.arguments.filter((argument) => argument.type !== 'SpreadElement');
  if (callee.name === 'BigInt') return [['bigint', values[0]]];
  const method = callee.property?.name ?? '';
  if (method.startsWith('getBig')) return [['bigint', node]];
  return [
    ...(COPIES.test(method) ? [['copy', node]] : []),
    ...(LOOKUPS.test(method) ? values.map((value) => ['index', value]) : []),
  ];
}

function withProbes(path) {
  const { code } = transformSync(readFileSync(path, 'utf8'), { loader: 'ts', charset: 'ascii' });
  const edits = [...nodesOf(parseAst(code))].flatMap((node) =>
    probesOf(node).flatMap(([probe, { start, end }]) => {
      const site = `${relative(ROOT, path)}: ${code.slice(node.start, node.end).slice(0, 70)}`;
      return [
        [start, `__probe("${probe}", ${JSON.stringify(site)}, `],
        [end, ')'],
      ];
    }),
  );
  edits.sort(([a], [b]) => a - b);
  const pieces = edits.map(([at, text], i) => code.slice(edits[i - 1]?.[0] ?? 0, at) + text);
  return pieces.join('') + code.slice(edits.at(-1)?.[0] ?? 0);
}

async function bundle(entry) {
  function setup({ onResolve, onLoad }) {
    onResolve({ filter: /^splitbase(\/|$)/ }, ({ path }) => ({
      path: join(ROOT, 'ts', `${path.slice('splitbase/'.length, -'.js'.length) || 'index'}.ts`),
    }));
    onLoad({ filter: /\.ts$/ }, ({ path }) => ({ contents: withProbes(path) }));
    onLoad({ filter: /\.wasm$/ }, ({ path }) => ({
      contents: readFileSync(moduleFile(path)),
      loader: 'base64',
    }));
  }
  const { outputFiles } = await build({
    entryPoints: [entry],
    absWorkingDir: ROOT,
    bundle: true,
    write: false,
    platform: 'node',
    format: 'cjs',
    packages: 'external',
    plugins: [{ name: 'probes', setup }],
  });
  return outputFiles[0].text;
}

/** Gives a function that lists the library's blocks, with how often each ran since it last did. */
function countBlocks(code) {
  // Optimised code does not count its calls.
  for (const flag of ['--no-opt', '--no-maglev']) setFlagsFromString(flag);
  const session = new Session();
  session.connect();
  session.post('Profiler.enable');
  session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  // esbuild names each source file in a comment.
  const files = [...code.matchAll(/^\/\/ (\S+)$/gm)];
  return () => {
    let scripts;
    session.post('Profiler.takePreciseCoverage', (_, { result }) => (scripts = result));
    const { functions = [] } = scripts.find(({ url }) => url.endsWith(FILENAME)) ?? {};
    return functions.flatMap(({ functionName, ranges }) => {
      const [, file] = files.findLast(({ index }) => index <= ranges[0].startOffset) ?? [];
      if (!file?.startsWith('ts/') || !ranges.some(({ count }) => count)) return [];
      return ranges.map(({ startOffset, count }) => {
        const [line] = code
          .slice(startOffset, startOffset + 60)
          .trim()
          .split('\n');
        return { block: `${file}, ${functionName}, at ${startOffset}: ${line}`, count };
      });
    });
  };
}

/** Gives the exports of `entry`, `takeBlocks`, and `observe`, which runs a call and says what it did. */
export async function loadWithProbes(entry) {
  const code = await bundle(entry);
  const takeBlocks = countBlocks(code);
  let seen;
  function probe(kind, site, value) {
    const isWanted = kind === 'copy' ? typeof value?.[0] === 'number' : typeof value !== 'object';
    if (isWanted) seen?.[kind].push({ site, value });
    return value;
  }
  const module = {};
  const load = compileFunction(code, ['module', 'require', '__probe'], { filename: FILENAME });
  load(module, createRequire(import.meta.url), probe);

  async function observe(run) {
    seen = { index: [], bigint: [], copy: [] };
    const result = await run();
    const { index: indexes, bigint: bigints, copy: copies } = seen;
    seen = undefined;
    return { result, indexes, bigints, copies };
  }
  return { ...module.exports, observe, takeBlocks };
}
