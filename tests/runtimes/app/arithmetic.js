// Prints the arithmetic that each curve and group gets, and how many large modules that compiled.
import { arithmetic } from 'splitbase';
import { load } from 'splitbase/load.js';
import { modp2048 } from 'splitbase/modp.js';
import { p256 } from 'splitbase/nist.js';

let compiled = 0;
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct(Module, [bytes]) {
    if (bytes.length > 1000) compiled++;
    return new Module(bytes);
  },
});

const ed25519 = await load('ed25519');
const kinds = { ed25519: arithmetic(ed25519), modp: arithmetic(modp2048) };
console.log(JSON.stringify({ kinds, compiled, isSame: (await load('p256')) === p256 }));
