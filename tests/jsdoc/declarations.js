// Asks the compiler for every call that a user can reach in the published declarations, and for the
// documentation that an editor would show on it.
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { API, ModuleKind, SignatureKind, SymbolFlags } from 'typescript/sync';
import { emitDeclarations } from '../../scripts/declarations.mjs';

function entryPoints(folder) {
  const { exports } = JSON.parse(readFileSync('package.json'));
  return Object.values(exports)
    .filter(({ workerd }) => workerd) // not the hosts of accelerate/, which tests/hosts runs
    .map(({ types }) => join(folder, types.replace('./dist/', '')));
}

function documented(folder) {
  const api = new API({ cwd: folder });
  try {
    const files = entryPoints(folder);
    const program = api.createProgram(files, { module: ModuleKind.NodeNext, strict: true });
    const { checker } = program.getProject();
    const found = new Map();
    const visited = new Set();
    const homeOf = (symbol) =>
      symbol?.declarations.find(({ path }) => !relative(folder, path).startsWith('..'));
    const signaturesOf = (type) =>
      [SignatureKind.Call, SignatureKind.Construct].flatMap((kind) =>
        checker.getSignaturesOfType(type, kind),
      );

    function visitSymbol(name, symbol, isExport) {
      const home = homeOf(symbol);
      // A name that starts with _ is a symbol, or a hook for another library.
      if (!home || symbol.name.startsWith('_')) return;
      const type = checker.getNonNullableType(checker.getTypeOfSymbol(symbol));
      const key = `${home.path} ${home.index}`;
      if ((isExport || signaturesOf(type).length) && !found.has(key)) {
        const examples = checker
          .getJsDocTagsOfSymbol(symbol)
          .filter((tag) => tag.name === 'example');
        found.set(key, {
          name,
          file: relative(folder, home.path),
          summary: checker.getDocumentationCommentOfSymbol(symbol),
          examples: examples.map(({ text }) => text),
        });
      }
      visitType(name, type);
    }

    function visitType(name, given) {
      const awaited = checker.getAwaitedType(given) ?? given;
      // A generic table stands for both kinds.
      const type = checker.getBaseConstraintOfType(awaited) ?? awaited;
      if (visited.has(type.id)) return;
      visited.add(type.id);
      if (type.isUnionType()) return type.getTypes().forEach((part) => visitType(name, part));
      for (const signature of signaturesOf(type))
        visitType(`${name}()`, checker.getReturnTypeOfSignature(signature));
      for (const member of checker.getPropertiesOfType(type))
        visitSymbol(`${name}.${member.name}`, member);
    }

    for (const file of files) {
      const module = checker.getSymbolAtLocation(program.getSourceFile(file));
      for (const exported of checker.getExportsOfModule(module)) {
        const symbol =
          exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
        // The compiler shows no documentation for `export * as`.
        const isNamespace = Boolean(symbol.flags & SymbolFlags.ValueModule);
        if (symbol.flags & SymbolFlags.Value)
          visitSymbol(`${basename(file, '.d.ts')}.${exported.name}`, symbol, !isNamespace);
      }
    }
    return [...found.values()];
  } finally {
    api.close();
  }
}

export function publicDeclarations() {
  mkdirSync('build', { recursive: true });
  // Inside the package, so that the peers' types are found.
  const folder = resolve(mkdtempSync('build/types-'));
  try {
    emitDeclarations('.', folder);
    return documented(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
