// How run.mjs reads and checks the files of RFC 9380.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { ed25519_hasher } from 'splitbase/ed25519.js';
import { p256_hasher, p384_hasher } from 'splitbase/nist.js';
import { secp256k1_hasher } from 'splitbase/secp256k1.js';
import { hex, utf8 } from '../support/random.js';

function suite(hasher) {
  function read(text) {
    const { vectors, ...shared } = JSON.parse(text);
    return vectors.map((vector) => ({ ...shared, ...vector }));
  }
  const affine = ({ x, y }) => ({ x: BigInt(x), y: BigInt(y) });
  function check({ dst, randomOracle, msg, P, u, Q, Q0 = Q, Q1 }) {
    const hash = randomOracle ? hasher.hashToCurve : hasher.encodeToCurve;
    assert.deepEqual(hash(utf8(msg), { DST: dst }).toAffine(), affine(P));
    u.forEach((number, i) => {
      const mapped = hasher.Point.fromAffine(affine([Q0, Q1][i])).clearCofactor();
      assert(hasher.mapToCurve(BigInt(number)).equals(mapped));
    });
  }
  return [read, check];
}

/** No public call gives the expanded bytes, so this asks a module, with the tag already short. */
function expansion(digestBytes) {
  function check({ msg, DST_prime, len_in_bytes, uniform_bytes }) {
    const file = new URL('../../dist/wasm/p256_hash.wasm', import.meta.url);
    const wasm = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(file))).exports;
    const memory = Buffer.from(wasm.memory.buffer);
    const [state, out, tag, message] = [0, 1, 2, 3].map((i) => wasm.scratch() + 256 * i);
    const length = Number(len_in_bytes);
    wasm.expansion_start(state, digestBytes);
    wasm.hash_update(state, message, memory.write(msg, message));
    wasm.expansion_finish(out, length, state, tag, memory.write(DST_prime, tag, 'hex') - 1);
    assert.equal(hex(memory.subarray(out, out + length)), uniform_bytes);
  }
  return [(text) => JSON.parse(text).tests, check];
}

export const RFC_9380_FILES = {
  'rfc9380/P256_XMD_SHA-256_SSWU_NU_.json': suite(p256_hasher),
  'rfc9380/P256_XMD_SHA-256_SSWU_RO_.json': suite(p256_hasher),
  'rfc9380/P384_XMD_SHA-384_SSWU_RO_.json': suite(p384_hasher),
  'rfc9380/secp256k1_XMD_SHA-256_SSWU_RO_.json': suite(secp256k1_hasher),
  'rfc9380/edwards25519_XMD_SHA-512_ELL2_RO_.json': suite(ed25519_hasher),
  'rfc9380/expand_message_xmd_SHA256_256.json': expansion(32),
  'rfc9380/expand_message_xmd_SHA512_38.json': expansion(64),
};
