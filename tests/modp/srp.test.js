// The SRP example, against the worked example of RFC 5054, appendix B.
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { srp } from '../../examples/srp/protocol.mjs';
import { toBigint, toBytes } from '../support/random.js';

const bytes = ([hex]) => new Uint8Array(Buffer.from(hex.replace(/\s/g, ''), 'hex'));

const N = toBigint(bytes`
  EEAF0AB9 ADB38DD6 9C33F80A FA8FC5E8 60726187 75FF3C0B 9EA2314C 9C256576
  D674DF74 96EA81D3 383B4813 D692C6E0 E0D5D8E2 50B98BE4 8E495C1D 6089DAD1
  5DC7D7B4 6154D6B6 CE8EF4AD 69B15D49 82559B29 7BCF1885 C529F566 660E57EC
  68EDBC3C 05726CC0 2FD4CBF4 976EAA9A FD5138FE 8376435B 9FC61D2F C0EB06E3`);
const salt = bytes`BEB25379 D1A8581E B5A72767 3A2441EE`;
const a = bytes`60975527 035CF2AD 1989806F 0407210B C81EDC04 E2762A56 AFD529DD DA2D4393`;
const b = bytes`E487CB59 D31AC550 471E81F0 0F6928E0 1DDA08E9 74A004F4 9E61F5D1 05284D20`;
const v = bytes`
  7E273DE8 696FFC4F 4E337D05 B4B375BE B0DDE156 9E8FA00A 9886D812 9BADA1F1
  822223CA 1A605B53 0E379BA4 729FDC59 F105B478 7E5186F5 C671085A 1447B52A
  48CF1970 B4FB6F84 00BBF4CE BFBB1681 52E08AB5 EA53D15C 1AFF87B2 B9DA6E04
  E058AD51 CC72BFC9 033B564E 26480D78 E955A5E2 9E7AB245 DB2BE315 E2099AFB`;
const A = bytes`
  61D5E490 F6F1B795 47B0704C 436F523D D0E560F0 C64115BB 72557EC4 4352E890
  3211C046 92272D8B 2D1A5358 A2CF1B6E 0BFCF99F 921530EC 8E393561 79EAE45E
  42BA92AE ACED8251 71E1E8B9 AF6D9C03 E1327F44 BE087EF0 6530E69F 66615261
  EEF54073 CA11CF58 58F0EDFD FE15EFEA B349EF5D 76988A36 72FAC47B 0769447B`;
const B = bytes`
  BD0C6151 2C692C0C B6D041FA 01BB152D 4916A1E7 7AF46AE1 05393011 BAF38964
  DC46A067 0DD125B9 5A981652 236F99D9 B681CBF8 7837EC99 6C6DA044 53728610
  D0C6DDB5 8B318885 D7D82C7F 8DEB75CE 7BD4FBAA 37089E6F 9C6059F3 88838E7A
  00030B33 1EB76840 910440B1 B27AAEAE EB4012B7 D7665238 A8E3FB00 4B117B58`;
const S = bytes`
  B0DC82BA BCF30674 AE450C02 87745E79 90A3381F 63B387AA F271A10D 233861E3
  59B48220 F7C4693C 9AE12B0A 6F67809F 0876E2D0 13800D6C 41BB59B6 D5979B5C
  00A172B4 A2A5903A 0BDCAF8A 709585EB 2AFAFA8F 3499B200 210DCC1F 10EB3394
  3CD67FC8 8A2F39A4 BE5BEC4E C0A3212D C346D7E4 74B29EDE 8A469FFE CA686E5A`;

const { register, startClient, startServer } = srp({ N, g: 2n, hash: 'sha1' });
const account = register('alice', 'password123', salt);

test('every value is that of the RFC', () => {
  const server = startServer(account, b);
  const client = startClient('alice', 'password123', salt, server.B, a);
  expect([account.verifier, client.A, server.B]).toEqual([v, A, B]);
  const { premasterSecret, proof } = server.finish(client.A, client.proof);
  expect([premasterSecret, client.finish(proof).premasterSecret]).toEqual([S, S]);
});

test('a multiple of N is refused by both sides, though its proof is right', () => {
  const zero = new Uint8Array(128);
  const proof = createHash('sha1').update(zero).update(B).update(zero).digest();
  for (const value of [zero, new Uint8Array(0), toBytes(N, 128), toBytes(2n * N, 129)]) {
    expect(() => startServer(account, b).finish(value, proof)).toThrow(RangeError);
    expect(() => startClient('alice', 'password123', salt, value)).toThrow(RangeError);
  }
});

test('a server without the verifier cannot prove itself', () => {
  const client = startClient('alice', 'password123', salt, B, a);
  for (const proof of [client.proof, new Uint8Array(0)])
    expect(() => client.finish(proof)).toThrow(/does not know the password/);
});

test('one B tests one password, and a login cannot be replayed', () => {
  const right = startClient('alice', 'password123', salt, B, a);
  const [guessed, used] = [startServer(account, b), startServer(account, b)];
  expect(() => guessed.finish(A, new Uint8Array(20))).toThrow(/does not know the password/);
  used.finish(A, right.proof);
  for (const server of [guessed, used]) expect(() => server.finish(A, right.proof)).toThrow(/over/);
});
