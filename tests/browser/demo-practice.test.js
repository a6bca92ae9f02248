// Practice, idle steps and worksheets; and what Race shows when it is stopped or cannot store.
import { describe, expect, test } from 'vitest';
import { eventually, useDemo } from './demo/site.js';

const open = useDemo();

async function answer(tab, text) {
  await tab.page.$eval('#answer', (input) => input.select());
  await tab.page.keyboard.type(text);
  await tab.press('Enter');
}

test.each([1366, 360])(
  'at %i px, the keyboard alone practises 5P on a toy curve',
  async (width) => {
    const curve = 'group=weierstrass&p=17&a=2&b=2&x=5&y=1';
    const tab = await open(`#steps?method=binary&k=5&${curve}&idle=skip&step=end`, { width });
    await tab.page.focus('#field-practice');
    await tab.press('Space', 'Tab', 'Tab');
    expect(await tab.texts('#result')).toEqual([]);

    await answer(tab, '0');
    expect(await tab.text('#feedback')).toMatch(/^0 is not right\. What is left of k .* is 5\./);
    expect(await tab.value('step')).toBe('0');
    for (const text of ['1', '0', '1', '', '5, 1']) await answer(tab, text);
    expect(await tab.text('#practice label')).toContain('R ← 2·R? Here R is (5, 1)');
    expect(await tab.text('.stage')).not.toContain('(6, 3)');
    await answer(tab, '(6, 14)');
    expect(await tab.text('#feedback')).toContain('(6, 14) is the mirror image');
    expect(await tab.findings()).toEqual([]);
    await answer(tab, '(6, 3)');
    expect(await tab.text('#practice .verdict')).toContain('Right');

    // With nothing typed, → gives the answer away.
    await tab.press('ArrowRight');
    expect(await tab.text('#sentence')).toContain('4P = (3, 1)');
    for (const text of ['9 16', '']) await answer(tab, text);
    expect(await tab.text('#result')).toBe('(9, 16)');
  },
);

test('Next and Back pass over idle steps, and a link still opens one', async () => {
  const link = '#steps?method=half-exponent&digits=base4&k=23432&idle=skip';
  const tab = await open(`${link}&step=14`);
  expect(await tab.text('#sentence')).toContain('starts G[2]: O.');
  await tab.press('ArrowRight', 'ArrowRight');
  expect(await tab.text('#position')).toMatch(/^Step 33 .* after 17 idle$/);
  await tab.press('ArrowLeft');
  expect(await tab.value('step')).toBe('15');
  await tab.click('#field-idle');
  await tab.press('ArrowRight');
  expect(await tab.text('#sentence')).toContain('4P + O = 4P');
});

test('a worksheet follows its seed, and prints alone with its key on another page', async () => {
  const tab = await open('#steps?method=binary');
  await tab.click('#open-sheet');
  const sheet = await tab.text('#worksheet');
  const [k] = /\d+$/.exec(await tab.text('#sheet-problems h3'));
  const key = await tab.texts('#sheet-key ol:first-of-type li');
  expect([key[0], key.at(-1)]).toEqual([[...Number(k).toString(2)].join(', '), `${k}P`]);
  expect(await tab.texts('#sheet-problems ol.items:first-of-type li')).toHaveLength(key.length);
  expect(await tab.text('#sheet-problems')).not.toContain(`${k}P`);

  await tab.click('#another-sheet');
  expect(await tab.text('#worksheet')).not.toBe(sheet);
  await tab.type('sheet', '1');
  expect(await tab.text('#worksheet')).toBe(sheet);

  await tab.page.emulateMediaType('print');
  expect(await tab.page.evaluate(() => document.body.innerText.trim())).toMatch(/^Worksheet 1: /);
  const pdf = Buffer.from(await tab.page.pdf({ format: 'A4' })).toString('latin1');
  expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(2);
  await tab.page.emulateMediaType('screen');
  await tab.click('#close-sheet');
  await tab.press('ArrowRight');
  expect(await tab.value('step')).toBe('1');
});

describe('Race', () => {
  test('a stopped race leaves no figures', async () => {
    const tab = await open('#race');
    await tab.page.click('#start-race');
    await tab.page.waitForSelector('[data-runner=noble] .rate');
    expect(await tab.text('#race')).not.toContain('× noble');
    await tab.click('#start-race');
    expect(await tab.texts('.rate')).toEqual([]);
    expect(await tab.text('#race .notice')).toContain('no result');
  });

  test('a large build can be stopped', async () => {
    const tab = await open('#race?scheme=p521&size=64');
    await tab.page.click('#load-table');
    await eventually(() => tab.text('#large-table [aria-live]')).toContain('Building');
    await tab.click('#load-table');
    expect(await tab.text('#large-table [aria-live]')).toBe('Stopped.');
    await eventually(() => tab.page.url()).not.toContain('table=on');
  });

  test('full storage is explained in plain words', async () => {
    const tab = await open('#race?size=4');
    const session = await tab.page.createCDPSession();
    const { origin } = new URL(tab.url);
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1000 });
    await tab.click('#load-table');
    expect(await tab.texts('#large-table .notice')).toEqual([
      expect.stringMatching(/storage is full\. To keep the table, free some/),
    ]);
    expect(await tab.text('#large-table .verdict')).toContain('✓');
  });
});
