// importKey and exportKey in every format against node:crypto, which exports a KeyObject that it has
// already read. Each call gets a different key.
import assert from 'node:assert/strict';
import { createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import { dsa } from 'splitbase/dsa.js';
import { exportKey, importKey } from 'splitbase/keys.js';
import { CURVES, dsaKey, findDsaParameters, seededKey, x25519Key } from '../tests/keys/fixtures.js';
import { seeded, utf8 } from '../tests/support/random.js';
import { importBaseline } from './support/baseline.mjs';
import { compare, printComparisons } from './support/compare.mjs';
import { race } from './support/race.mjs';
import { figure, printTable } from '../scripts/report.mjs';

const COUNT = 8;
const BRIEF = { seconds: 0.06, turnMilliseconds: 3 };
const params = findDsaParameters(2048, 256);
const MAKERS = {
  ...Object.fromEntries(Object.keys(CURVES).map((name) => [name, (i) => seededKey(name, i)])),
  x25519: x25519Key,
  'dsa 2048/256': (i) => dsaKey(params, seeded(i).below(params.q)),
};

function cells(ours, theirs) {
  const times = race({ ours: (i) => ours(i % COUNT), theirs: (i) => theirs(i % COUNT) }, BRIEF);
  return [times.ours, times.theirs, `${figure(times.theirs / times.ours)}x`];
}

function formatRow(name, format, files) {
  const [type, encoding] = format.split('-');
  const options = type === 'jwk' ? { format: 'jwk' } : { type, format: encoding };
  const create = /^spki|public$/.test(format) ? createPublicKey : createPrivateKey;
  const nodeImport = (i) => create({ key: files[i], ...options });
  const keys = files.map((file) => importKey(file));
  const handles = files.map((_, i) => nodeImport(i));
  assert.deepEqual(exportKey(keys[0], format), files[0]);
  return [
    name,
    format,
    ...cells((i) => importKey(files[i]), nodeImport),
    ...cells(
      (i) => exportKey(keys[i], format),
      (i) => handles[i].export(options),
    ),
  ];
}

printTable(
  ['Key', 'Format', 'Import, µs', 'node:crypto', 'Ratio', 'Export, µs', 'node:crypto', 'Ratio'],
  Object.entries(MAKERS).flatMap(([name, make]) => {
    const fixtures = Array.from({ length: COUNT }, (_, i) => make(i).files);
    // The engine optimises a curve's module only after a while, which the first row would show.
    race({ warmUp: () => importKey(fixtures[0]['pkcs8-pem']) }, { seconds: 0.3 });
    return Object.keys(fixtures[0])
      .filter((format) => new RegExp(process.env.ONLY ?? '').test(`${name} ${format}`))
      .map((format) =>
        formatRow(
          name,
          format,
          fixtures.map((files) => files[format]),
        ),
      );
  }),
);

const message = utf8('message');
const { files, privateKey } = MAKERS['dsa 2048/256'](0);
const [pem, signature] = [files['spki-pem'], sign('sha256', message, privateKey)];
const importAndVerify = (library) => () => {
  const key = library.importKey(pem);
  assert(library.dsa(key.params).verify(signature, message, key.publicKey, { format: 'der' }));
};
const baseline = { ...(await importBaseline('keys.js')), ...(await importBaseline('dsa.js')) };
printComparisons(
  compare('Import a DSA public key and verify once', importAndVerify({ importKey, dsa }), [
    ['node:crypto', () => assert(verify('sha256', message, pem, signature))],
    ...(baseline.dsa ? [['baseline', importAndVerify(baseline)]] : []),
  ]),
);
