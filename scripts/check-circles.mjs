// Fails if folders import each other in a circle. oxlint finds circles of files, but not of folders.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';

const files = execFileSync('git', ['ls-files', '*.ts', '*.tsx', '*.js', '*.mjs'], {
  encoding: 'utf8',
})
  .split('\n')
  .filter(Boolean);

/** From a folder or a file to those beside it that it imports, each with a file that does so. */
const imports = new Map();
const withoutEnding = (path) => path.replace(/(\.(node|page))?\.[cm]?[jt]sx?$/, '');
for (const file of files) {
  for (const [, specifier] of readFileSync(file, 'utf8').matchAll(
    /(?:from|import\(?) ?'(\.[^']*)'/g,
  )) {
    const target = posix.join(posix.dirname(file), specifier);
    const [from, to] = [file, target].map((path) => path.split('/'));
    const parting = from.findIndex((part, i) => part !== to[i]);
    if (parting < 0) continue;
    // A file is marked, as `keys.ts` may stand beside `keys/`.
    const [a, b] = [from, to].map((parts) => {
      const path = parts.slice(0, parting + 1).join('/');
      return parts.length > parting + 1 ? `${path}/` : withoutEnding(path);
    });
    if (a !== b) imports.set(a, (imports.get(a) ?? new Map()).set(b, file));
  }
}

const finished = new Set();
function visit(node, trail) {
  if (trail.includes(node)) {
    const circle = [...trail.slice(trail.indexOf(node)), node];
    const steps = circle.slice(1).map((to, i) => `${imports.get(circle[i]).get(to)} imports ${to}`);
    console.error(`A circle: ${steps.join('; ')}`);
    process.exitCode = 1;
  } else if (!finished.has(node)) {
    for (const next of imports.get(node)?.keys() ?? []) visit(next, [...trail, node]);
    finished.add(node);
  }
}
for (const node of imports.keys()) visit(node, []);
