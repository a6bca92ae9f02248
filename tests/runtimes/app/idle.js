// Counts what importing each entry point asks of WebAssembly. Tables live in its memory, so with
// no instance there is no table.
const counts = { uses: 0, decodes: 0 };
const { WebAssembly } = globalThis;
const { from } = Buffer;
globalThis.WebAssembly = new Proxy(WebAssembly, {
  get(target, name) {
    counts.uses++;
    return target[name];
  },
});
Buffer.from = (...given) => {
  if (given[1] === 'base64') counts.decodes++;
  return from(...given);
};

for (const entry of process.argv.slice(2)) await import(entry);
const afterImport = { ...counts };
(await import('splitbase/nist.js')).p256.keygen();
console.log(JSON.stringify({ afterImport, afterCall: counts }));
