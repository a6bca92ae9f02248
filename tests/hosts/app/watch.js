// Counts calls into splitbase's modules, from outside, so that no host has to be trusted for it.
let calls = 0;

if (globalThis.WebAssembly) {
  const { Instance } = WebAssembly;
  const counted =
    (call) =>
    (...args) => (calls++, call(...args));
  WebAssembly.Instance = function (module, imports) {
    const instance = new Instance(module, imports);
    // splitbase's modules import nothing, and wipe their memory after each use.
    if (imports || !instance.exports.wipe) return instance;
    const entries = Object.entries(instance.exports).map(([name, value]) => [
      name,
      typeof value === 'function' ? counted(value) : value,
    ]);
    return { exports: Object.fromEntries(entries) };
  };
}

function toJson(_, value) {
  if (value instanceof Uint8Array) return [...value];
  return typeof value === 'bigint' ? String(value) : value;
}

/** Runs each job, and gives its result and the names of those that called splitbase. */
export async function watch(jobs) {
  const [results, accelerated] = [{}, []];
  for (const [name, job] of Object.entries(jobs)) {
    const before = calls;
    results[name] = JSON.parse(JSON.stringify(await job(1), toJson));
    if (calls > before) accelerated.push(name);
  }
  return { results, accelerated };
}
