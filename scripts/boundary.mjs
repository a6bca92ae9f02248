// Generates TypeScript's side of the boundary from the C: each export, and each enum or struct
// that is marked BOUNDARY. `npm run build:wasm` runs it, and a test compares.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { ROOT } from './compile.mjs';

const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const pascal = (name) => camel(`_${name}`);

const sources = new Map(
  readdirSync(join(ROOT, 'wasm'), { recursive: true })
    .map((file) => String(file).replaceAll('\\', '/'))
    .filter((file) => /\.[ch]$/.test(file))
    .toSorted()
    .map((file) => [file, readFileSync(join(ROOT, 'wasm', file), 'utf8').replace(/\/\/.*/g, '')]),
);

const matches = (file, pattern) => [...sources.get(file).matchAll(pattern)];
const items = (list, separator) =>
  list
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);

/** An enum with a name stays one, whose members esbuild inlines. One without becomes constants. */
function enums(file) {
  return matches(file, /enum BOUNDARY \{([^}]*)\} *(\w*);/g).map(([, body, name]) => {
    let next = 0;
    const members = items(body, ',').map((member) => {
      const [, key, value = next, shift = 0] = /^(\w+)(?: = (\d+)(?: << (\d+))?)?$/.exec(member);
      next = Number(value) * 2 ** Number(shift) + 1;
      return [key, next - 1];
    });
    if (!name) return members.map(([key, value]) => `export const ${key} = ${value};`).join('\n');
    const entries = members.map(([key, value]) => `${key} = ${value},`).join('\n');
    return `export enum ${pascal(name)} {\n${entries}}`;
  });
}

/**
 * A struct that an export takes becomes a function that lists its words, as engines are slow to
 * read properties by computed names. Any other becomes the names of its words, in order.
 */
function structs(file) {
  return matches(file, /struct BOUNDARY \{([^}]*)\} (\w+);/g).map(([, body, name]) => {
    const fields = items(body, ';').flatMap((line) => {
      if (!/^uint32_t [\w, ]+$/.test(line)) throw new Error(`${name} must have only uint32_t.`);
      return items(line.replace('uint32_t', ''), ',').map(camel);
    });
    if (!isArgument(name))
      return `export const ${name.toUpperCase()}_FIELDS = ${JSON.stringify(fields)} as const;`;
    const keys = fields.map((field) => `'${field}'`).join('|');
    return `export const ${camel(name)}Words = (struct: Record<${keys}, number | boolean>):
      number[] => [${fields.map((field) => `+struct.${field}`)}];`;
  });
}

function typeOf(declaration) {
  if (declaration.includes('*')) return 'Pointer';
  const [type] = declaration.trim().split(' ');
  if (type === 'void') return type;
  return type.endsWith('status') ? pascal(type) : 'number';
}

const exportsOf = (file) =>
  matches(file, /^([\w *]*?)(?:COLD_)?EXPORT\((?!name\)|_)(\w+)\)\(([^)]*)\)/gm);
const isArgument = (type) =>
  [...sources.keys()]
    .flatMap(exportsOf)
    .some(([, , , list]) => new RegExp(`(^|, *|const )${type} \\*(?!out\\b)`).test(list));
const interfaceOf = (file) => pascal(basename(file).replace(/\.c$/, '_module').replace('.h', ''));

/** The nearest files with exports among those that a file includes. */
function parentsOf(file) {
  const found = matches(file, /#include "(.*\.h)"/g).flatMap(([, included]) =>
    exportsOf(included).length ? [included] : parentsOf(included),
  );
  return [...new Set(found)];
}

/** A file's exports become an interface, which extends those of the files that it includes. */
function interfaces(file) {
  const methods = exportsOf(file).map(([, result, name, list]) => {
    const parameters = items(list === 'void' ? '' : list, ',').map(
      (parameter) =>
        `${camel(/\w+$/.exec(parameter)[0]).replace(/^in$/, 'input')}: ${typeOf(parameter)}`,
    );
    return `${name}(${parameters.join(', ')}): ${typeOf(result)};`;
  });
  if (!methods.length) return [];
  const parents = parentsOf(file).map(interfaceOf);
  const heritage = parents.length ? ` extends ${parents.join(', ')}` : '';
  return [`export interface ${interfaceOf(file)}${heritage} {\n${methods.join('\n')}\n}`];
}

const declarationsOf = (file) => [...enums(file), ...structs(file), ...interfaces(file)];

async function generated(target, files, preamble) {
  const sections = files
    .filter((file) => declarationsOf(file).length)
    .map((file) => `// wasm/${file}\n${declarationsOf(file).join('\n\n')}`);
  const note = '// Generated from the C by scripts/boundary.mjs. Change the C, not this file.';
  const filepath = join(ROOT, target);
  const text = [`${note}\n${preamble(sections.join())}`, ...sections].join('\n\n');
  return [filepath, await format(text, { ...(await resolveConfig(filepath)), filepath })];
}

/** @returns {Promise<[path: string, text: string][]>} */
export function boundaryFiles() {
  const all = [...sources.keys()].filter((file) => file !== 'module/probe.c');
  const [lab, signers] = [true, false].map((inLab) =>
    all.filter((file) => file.startsWith('lab/') === inLab),
  );
  const shared = signers
    .flatMap(declarationsOf)
    .join()
    .match(/(?<=export (?:enum|interface) )\w+/g);
  const labImports = (text) => {
    const used = ['Pointer', ...shared].filter((name) => new RegExp(`\\b${name}\\b`).test(text));
    return `import type { ${used.join(', ')} } from '../../runtime/boundary.js';`;
  };
  const pointer =
    "\n/** An address in a module's memory; 0 is none. */\nexport type Pointer = number;";
  return Promise.all([
    generated('ts/runtime/boundary.ts', signers, () => pointer),
    generated('ts/lab/module/boundary.ts', lab, labImports),
  ]);
}

export async function writeBoundary() {
  for (const [path, text] of await boundaryFiles()) writeFileSync(path, text);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await writeBoundary();
