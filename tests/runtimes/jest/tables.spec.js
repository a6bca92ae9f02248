// Table files have text in them, so under jsdom these need TextEncoder and TextDecoder.
import { pathToFileURL } from 'node:url';
import { SplitbaseError } from 'splitbase';
import { p256 } from 'splitbase/nist.js';
import { fileStore } from 'splitbase/node.js';
import { loadTable, tableFromBytes } from 'splitbase/tables.js';

const bytes = Buffer.alloc(32, 7);

test('a table is stored and read', async () => {
  const store = fileStore(pathToFileURL(`cache-${process.pid}`));
  for (const expected of ['build', 'read']) {
    const events = [];
    const onProgress = (fraction, stage) => fraction === 1 && events.push(stage);
    const onWarning = ({ message }) => events.push(message);
    const table = await loadTable(p256, { maxBytes: 8192, store, onProgress, onWarning });
    expect(events).toEqual([expected]);
    expect(tableFromBytes(p256, table.toBytes()).multiply(1n).equals(p256.Point.BASE)).toBe(true);
  }
  expect(() => tableFromBytes(p256, bytes)).toThrow(SplitbaseError);
});
