// Every view and picture, wide and at 360 px, in both themes.
import { expect, test } from 'vitest';
import { eventually, useDemo } from './demo/site.js';

const open = useDemo();

const LINKS = [
  '#steps?step=32&lookups=scanned&intro=open',
  '#steps?step=8',
  '#steps?method=multi-comb&group=weierstrass&step=13',
  '#steps?method=half-exponent&buffered=true&k=23432&step=14',
  '#steps?method=multibase&group=modp&step=12',
  '#steps?method=multidouble&k=887&step=22',
  `#steps?method=comb&group=p521&k=${3n ** 328n}&step=3`,
  '#steps?method=split-cover',
  '#steps?method=joye&digits=naf&k=45&group=montgomery&practice=on&step=12',
  '#steps?method=multibase&group=weierstrass&sheet=1',
  '#tradeoff',
  '#leaks',
  '#race',
];

test.each([
  [1440, 'light'],
  [360, 'dark'],
])(
  'at %i px in the %s theme, nothing overflows and axe finds nothing serious',
  async (width, theme) => {
    const tab = await open('#steps', {
      width,
      media: [{ name: 'prefers-color-scheme', value: theme }],
    });
    for (const link of LINKS) {
      await tab.go(link);
      await tab.page.evaluate(() => scrollTo(0, 0));
      expect(
        await tab.page.evaluate(() => document.documentElement.scrollWidth),
        link,
      ).toBeLessThanOrEqual(width);
      expect(await tab.findings(), link).toEqual([]);
      if (width === 360) expect(await tab.smallTargets(), link).toEqual([]);
    }
  },
);

test('at 360 px, the player, the present digit and the measured times come into sight', async () => {
  const tab = await open('#steps', { width: 360 });
  expect(await tab.isInSight('#to-player')).toBe(true);
  await tab.click('#to-player');
  expect(await tab.isInSight('#sentence')).toBe(true);
  await tab.press('Enter');
  expect(await tab.value('step')).toBe('1');

  await tab.page.setViewport({ width: 800, height: 900 });
  await tab.go('#steps?method=multidouble&k=887&step=1');
  await tab.page.setViewport({ width: 360, height: 900 });
  await tab.page.$eval('#digits', (panel) => panel.scrollIntoView({ block: 'center' }));
  await eventually(() => tab.isInSight('#digits .now')).toBe(true);

  await tab.go('#tradeoff');
  await tab.page.$eval('#candidates', (panel) => panel.scrollIntoView());
  expect(await tab.isInSight('.measured')).toBe(true);
  // Tab follows the document, which must go down the page.
  const tops = await tab.page.$$eval('nav, .tools, .tradeoff > *', (parts) =>
    parts.map((part) => part.getBoundingClientRect().top),
  );
  expect(tops).toEqual(tops.toSorted((a, b) => a - b));
});

/**
 * Runs in the page. Steps to the end, and lists what a student could not read: a mark that is out
 * of sight, a number that an edge cuts, or tiny type.
 */
async function faultsOnTheWay(needsMarks, stops) {
  const frame = () => new Promise(requestAnimationFrame);
  const isOnTop = (element, x, y) => element.contains(document.elementFromPoint(x, y));
  function hiddenMarks() {
    return [...document.querySelectorAll('.columns .now:not(path)')].filter((mark) => {
      const { left, right, top, bottom } = mark.getBoundingClientRect();
      const shown = mark.closest('svg') ?? mark;
      return ![top + 3, bottom - 3].every((y) => isOnTop(shown, (left + right) / 2, y));
    });
  }
  function cutNumbers() {
    return [...document.querySelectorAll('.stage :is(td, th, .boxes b, dd)')].filter((cell) => {
      if (!cell.checkVisibility({ visibilityProperty: true }) || !/\d/.test(cell.textContent))
        return false;
      const { left, right } = cell.getBoundingClientRect();
      const box = cell.closest('.scroller, .panel').getBoundingClientRect();
      const heading = cell.cellIndex > 0 && cell.closest('.grid')?.rows[0].cells[0];
      const start = heading ? heading.getBoundingClientRect().right : box.left;
      return left < start - 3 || right > box.right + 3 || cell.scrollWidth > cell.clientWidth + 3;
    });
  }
  const tinyType = () =>
    [...document.querySelectorAll('.stage svg text')].filter(
      (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a < 11,
    );
  const faults = [];
  const scrubber = document.getElementById('field-step');
  while (scrubber.value !== scrubber.max) {
    scrubber.stepUp(Math.ceil(scrubber.max / stops));
    scrubber.dispatchEvent(new Event('input'));
    await frame().then(frame);
    const found = [...(needsMarks ? hiddenMarks() : []), ...cutNumbers(), ...tinyType()];
    const step = document.querySelector('#position b').textContent;
    faults.push(...found.map((at) => `${step}: #${at.closest('.panel').id} ${at.textContent}`));
  }
  return faults;
}

const RUNS = [
  'method=split-prime&lookups=scanned',
  'method=split-rns&k=936192&group=modp',
  'method=split-cover&group=weierstrass&practice=on',
  'method=signed-radix',
  'method=multi-comb&k=887',
  'method=comb&w=5',
  'method=naf-comb&k=887',
  'method=multidouble&k=887&group=weierstrass',
  'method=half-exponent&digits=base4&k=23432',
  'method=half-exponent&digits=base8&buffered=true&k=887',
  'method=sabm&digits=naf&k=45&group=weierstrass',
  'method=always-multiply&digits=naf&k=45&group=weierstrass&practice=on',
  'method=multibase&k=887&group=montgomery',
];

test.each([
  [1366, 'all that a step touches is in sight, and ', 70],
  [360, '', 15],
])('at %i x 768, %sno number is cut or tiny', async (width, _, stops) => {
  const tab = await open('#steps', { width, height: 768 });
  const faults = [];
  for (const run of RUNS) {
    await tab.go(`#steps?${run}`);
    const found = await tab.page.evaluate(faultsOnTheWay, width > 360, stops);
    faults.push(...found.slice(0, 3).map((fault) => `${run} ${fault}`));
  }
  expect(faults).toEqual([]);
});

test('the theme follows the system until it is chosen, and then survives a reload', async () => {
  const tab = await open('#race', { media: [{ name: 'prefers-color-scheme', value: 'dark' }] });
  const isDark = () =>
    tab.page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128);
  expect(await isDark()).toBe(true);
  await tab.click('#theme');
  await tab.reload();
  expect(await isDark()).toBe(false);
});

test.each([
  ['no-preference', true],
  ['reduce', false],
])('with the motion preference %s, whether anything glides is %s', async (value, glides) => {
  const tab = await open('#race', { media: [{ name: 'prefers-reduced-motion', value }] });
  const durations = await tab.page.$$eval('main *', (all) =>
    all.map((element) => getComputedStyle(element).transitionDuration),
  );
  expect(durations.some((duration) => duration !== '0s')).toBe(glides);
});

test('the keyboard alone reaches another view, an example and the player', async () => {
  const tab = await open('#race');
  async function activate(selector) {
    for (let i = 0; i < 60; i++) {
      await tab.page.keyboard.press('Tab');
      if (await tab.page.evaluate((wanted) => document.activeElement.matches(wanted), selector))
        return tab.press('Enter');
    }
    throw new Error(`Tab never reached ${selector}`);
  }
  await activate('nav a[href^="#steps"]');
  await activate('#example-ct13-87 a');
  await activate('#next');
  expect(await tab.text('#sentence')).toBe('What is left of k is 87, which is divisible by 3.');
});
