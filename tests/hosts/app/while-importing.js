// The app imports splitbase for itself, and a library is called at each step of that.
import nacl from 'tweetnacl';

const keys = new Set();
const derive = () => keys.add(String(nacl.scalarMult.base(new Uint8Array(32))));
const loading = import('splitbase/ed25519.js');
for (let turn = 0; turn < Number(process.argv[2]); turn++) await new Promise(setImmediate);
derive();
const { x25519 } = await loading;
derive();
keys.add(String(x25519.getPublicKey(new Uint8Array(32))));
console.log(keys.size);
