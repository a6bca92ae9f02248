// The Trade-off, Side channels and Race views. The planner's choices may change, so none is pinned.
import { p256 as noble } from '@noble/curves/nist.js';
import { methods } from 'splitbase/lab.js';
import { modp2048 } from 'splitbase/modp.js';
import { p256 } from 'splitbase/nist.js';
import { createTable, plan } from 'splitbase/tables.js';
import { describe, expect, test } from 'vitest';
import { eventually, useDemo } from './demo/site.js';

const open = useDemo();
const fixedBase = methods.filter(({ base }) => base === 'fixed');

describe('Trade-off', () => {
  const drawn = (tab) =>
    tab.page.$$eval('.chart [class^=series-]', (lines) =>
      lines.map((line) => line.getAttribute('class').slice(7)),
    );
  const chosen = (tab) => tab.page.$eval('#candidates .now', ({ dataset }) => dataset.method);

  async function runCode(tab) {
    const code = await tab.page.$eval('#choice code', ({ textContent }) => textContent);
    const body = `${code.replaceAll(/^import .*/gm, '')}; return table;`;
    const printed = [];
    const given = { p256, modp2048, createTable, console: { log: (text) => printed.push(text) } };
    const table = new Function(...Object.keys(given), body)(...Object.values(given));
    return { table, printed };
  }

  test('opens with three lines and constant-time code, which stay as the slider moves', async () => {
    const tab = await open('#tradeoff');
    expect(await drawn(tab)).toEqual(['signed-radix', 'multi-comb', 'split-cover']);
    expect((await tab.texts('.chart .glyphs text')).length).toBeLessThanOrEqual(12);
    expect(await tab.text('#key')).toMatch(/its teeth.*or bucket.*cover is perfect as/);
    await tab.page.focus('#field-budget');
    await tab.press('End');
    expect(await drawn(tab)).toHaveLength(3);
    expect((await runCode(tab)).table.info.constantTime).toBe(true);
    expect(await tab.text('#choice p')).toMatch(/unused: a larger table has longer rows/);
  });

  test("a preset draws its figure's methods, states its conclusions and marks their table", async () => {
    const tab = await open('#tradeoff');
    await tab.click('#preset-rnp19-1');
    expect(await drawn(tab)).toEqual(['radix', 'comb', 'split-rns', 'split-prime']);
    expect(await tab.value('group')).toBe('modp3072-256');
    expect(await tab.text('#presets [aria-current]')).toBe('RNP19 Figure 1');
    expect(await tab.text('#choice .verdict')).toContain('not constant time');

    const [paper, ...findings] = await tab.texts('#conclusions dd');
    expect(paper).toContain('the comb is best with little memory');
    expect(findings).toEqual(
      Array(2).fill(expect.stringMatching(/^The fastest is .* does best within/)),
    );
    expect(await tab.texts('.chart .star text')).toEqual(['★']);

    await tab.go('#tradeoff?show=');
    expect(await tab.texts('.chart .off-line text')).toHaveLength(1);
  });

  test("the old group's code is never on the page beside a new group", async () => {
    const tab = await open('#tradeoff');
    const seen = await tab.page.evaluate(async () => {
      const menu = document.querySelector('#field-group');
      menu.value = 'p521';
      menu.dispatchEvent(new Event('change'));
      const codes = [];
      do {
        await new Promise((resolve) => setTimeout(resolve));
        codes.push(document.querySelector('#choice code')?.textContent ?? '');
      } while (!codes.at(-1).includes('p521'));
      return codes.join();
    });
    expect(seen).not.toContain('p256');
  });

  test('the slider moves the choice and its code', async () => {
    const tab = await open(`#tradeoff?lookups=direct&show=${fixedBase.map(({ name }) => name)}`);
    expect(await drawn(tab)).toEqual(fixedBase.map(({ name }) => name));
    await tab.page.focus('#field-budget');
    await tab.press(...Array(6).fill('ArrowLeft'));
    expect(await tab.text('label[for=field-budget]')).toContain('32 KiB');
    expect(await tab.texts('.chart .planned circle')).toHaveLength(1);

    const expected = plan(p256, { maxBytes: 32768, constantTime: false });
    const { table, printed } = await runCode(tab);
    expect(await chosen(tab)).toBe(expected.method.name);
    expect(table.info.method).toEqual(expected.method);
    expect(printed).toEqual([table.info, noble.Point.BASE.multiply(901644n).toHex()]);

    await tab.click('#field-show [value=comb]');
    expect(await drawn(tab)).not.toContain('comb');
    await tab.choose('lookups', 'scanned');
    expect(await drawn(tab)).not.toContain('split-rns');
    expect(await tab.text('[data-method=split-rns]')).toContain('no constant-time form');
    expect((await runCode(tab)).table.info.constantTime).toBe(true);
  });

  test('measures every table that fits, modulo p too', async () => {
    const tab = await open('#tradeoff?group=modp2048-224&budget=131072&lookups=direct');
    expect((await runCode(tab)).printed[1]).toBe((2n ** 901644n % modp2048.p).toString(16));
    await tab.click('#measure');
    await eventually(() => tab.text('#measure')).toContain('Measure in');
    const times = await tab.texts('.measured');
    expect(times.length).toBeGreaterThan(2);
    for (const time of times)
      expect(time).toMatch(/^[\d.,]+ µs ± \d+% (?:fastest|too close to call|[\d.]+ × as long)$/);
  });

  test('stopping keeps the rows that are measured, and ranks none of them', async () => {
    const tab = await open('#tradeoff?lookups=direct');
    await tab.page.evaluate(async () => {
      document.querySelector('#measure').click();
      while (!document.querySelector('.measured b')) await new Promise(requestAnimationFrame);
      document.querySelector('#measure').click();
    });
    await eventually(() => tab.text('#candidates .notice')).toMatch(/^Stopped after [1-7] of 8/);
    expect(await tab.text('.measured')).toMatch(/µs ± \d+%$/);
  });
});

test('Side channels: only the scanned form keeps the secrets', async () => {
  const tab = await open('#leaks');
  await tab.type('a', '901,644');
  await tab.type('b', '0xE4900');
  const secrets = ['901644', '0xe4900'];
  const expected = {
    binary: ['Operations differ', 'Memory accesses differ', secrets],
    sabm: ['Operations are the same', 'Memory accesses differ', secrets],
    direct: ['Operations are the same', 'Memory accesses differ', secrets],
    scanned: ['Operations are the same', 'Memory accesses are the same', []],
  };
  for (const [name, [operations, memory, guesses]] of Object.entries(expected)) {
    expect(await tab.text(`#leak-${name} .channels`)).toMatch(
      new RegExp(`${operations}.*${memory}`),
    );
    expect(await tab.texts(`#leak-${name} .guess b`)).toEqual(guesses);
    expect(await tab.text(`#leak-${name} header`)).toContain(
      guesses.length ? 'Gives the secret away' : 'Keeps the secret',
    );
  }
  expect(await tab.texts('#verdicts li > .verdict')).toEqual([
    ...Array(3).fill('✗ Gives the secret away'),
    '✓ Keeps the secret',
  ]);
  // A doubling for each bit after the first, and an addition for each further 1.
  const bits = (901644).toString(2).slice(1);
  const label = await tab.page.$eval('#leak-binary .bars', (bars) =>
    bars.getAttribute('aria-label'),
  );
  expect(label).toBe(`${bits.length + bits.replaceAll('0', '').length} operations`);
});

test('Side channels: the verdicts come first, and one recovery adds up', async () => {
  const tab = await open('#leaks?a=901644');
  const bottom = await tab.page.$eval('#verdicts', (list) => list.getBoundingClientRect().bottom);
  expect(bottom).toBeLessThan(668);
  // RNP19 Table V: the digits are -1/6, -1/6, -3/7 and 3/1.
  expect((await tab.texts('#recovery td.stored')).slice(0, 4)).toEqual(['−6', '−6', '−7', '1']);
  expect((await tab.texts('#recovery td.sum')).slice(0, 4)).toEqual(['1', '1', '3', '3']);
  const terms = (await tab.texts('#recovery td.digit')).map((text) =>
    Number(text.replace('−', '-')),
  );
  expect(terms.reduce((sum, term) => sum + term)).toBe(901644);
  await tab.click('#verdicts li:last-child button');
  expect(await tab.page.evaluate(() => document.activeElement.id)).toBe('leak-scanned');
});

test('Side channels: long secrets are shown whole, and a wrong one hides the old verdicts', async () => {
  const [a, b] = [3n ** 161n, 10n ** 19n + 7n].map(String);
  const tab = await open(`#leaks?a=${a}&b=${b}`, { width: 360 });
  expect(await tab.texts('#leak-binary h3 .digit')).toEqual([a, b]);
  expect(await tab.texts('#leak-binary .guess b')).toEqual([a, b]);
  expect(await tab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const hidden = await tab.page.$eval(
    '#recovery .scroller',
    (box) => box.scrollWidth - box.clientWidth,
  );
  expect(hidden).toBe(0);
  await tab.type('b', 'x');
  expect(await tab.texts('.verdict')).toEqual([]);
});

describe('Race', () => {
  const progressOf = (tab, panel) => tab.page.$eval(`${panel} progress`, ({ value }) => value);
  const watchProgress = (tab, panel) =>
    tab.page.$eval(`${panel} progress`, (bar) => {
      window.fractions = [];
      new MutationObserver(() => window.fractions.push(bar.value)).observe(bar, {
        attributes: true,
      });
    });
  const partialFractions = (tab) =>
    tab.page.evaluate(() => window.fractions.filter((value) => value > 0 && value < 1));

  test('all three libraries sign, with progress, and noble accepts every sample', async () => {
    const tab = await open('#race');
    await watchProgress(tab, '#race');
    await tab.click('#start-race');
    await eventually(() => progressOf(tab, '#race')).toBe(1);
    expect(await partialFractions(tab)).not.toEqual([]);
    expect(new Set(await tab.texts('.tracks li > span > b'))).toEqual(
      new Set(['splitbase', 'noble-curves', 'WebCrypto']),
    );
    const scores = await tab.texts('.score');
    expect(scores).toHaveLength(5);
    for (const score of scores)
      expect(score).toMatch(/^[1-9][\d,]* a second.*✓ (\d+) of \1 samples/);
    expect(await tab.text('#arithmetic')).toMatch(/its (?:fused|portable) arithmetic/);
    expect(await tab.findings()).toEqual([]);
  });

  test('a large table is built once, and comes from IndexedDB after a reload', async () => {
    const tab = await open('#race');
    await watchProgress(tab, '#large-table');
    await tab.click('#load-table');
    expect(await tab.text('#table-source')).toMatch(/^Built/);
    expect(await partialFractions(tab)).not.toEqual([]);

    await tab.reload();
    expect(await tab.text('#table-source')).toMatch(/^Read from IndexedDB/);
    expect(await tab.text('#large-table .verdict')).toMatch(/✓ (\d+) of \1 points/);

    // A connection that stays open, as another tab's would.
    await tab.page.evaluate(async () => {
      const request = indexedDB.open('splitbase-demo');
      await new Promise((opened) => request.addEventListener('success', opened));
      window.held = request.result;
    });
    await tab.click('#forget-table');
    await eventually(() => tab.text('#deletion')).toContain('Another tab');
    await tab.page.evaluate(() => window.held.close());
    await eventually(() => tab.text('#deletion')).toContain('no tables are stored');
    await tab.click('#load-table');
    expect(await tab.text('#table-source')).toMatch(/^Built/);
  });
});
