// Runs jobs, and notes for each whether it called WebAssembly that was compiled synchronously,
// as splitbase's is. The exports that only start a module do not count.
let calls = 0;

if (globalThis.WebAssembly) {
  const { Instance } = WebAssembly;
  const counted =
    (call) =>
    (...args) => (calls++, call(...args));
  WebAssembly.Instance = function (module, imports) {
    const instance = new Instance(module, imports);
    // splitbase's modules import nothing, and export their own _initialize.
    if (imports || !instance.exports._initialize) return instance;
    const entries = Object.entries(instance.exports).map(([name, value]) => [
      name,
      typeof value === 'function' && name !== '_initialize' ? counted(value) : value,
    ]);
    return { exports: Object.fromEntries(entries) };
  };
}

/** @returns {Promise<string>} JSON */
export async function report(jobs) {
  const [results, ranWasm] = [{}, []];
  for (const [name, job] of Object.entries(jobs)) {
    await job(1); // so that making its keys, which happens once, does not count
    const before = calls;
    results[name] = await job(1);
    if (calls > before) ranWasm.push(name);
  }
  const inUse = [1, 2].map((major) => globalThis[Symbol.for(`splitbase-noble-${major}`)]);
  return JSON.stringify({ results, ranWasm, inUse }, (_, value) =>
    typeof value === 'bigint' ? String(value) : value,
  );
}
