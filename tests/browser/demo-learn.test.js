// A student takes the course.
import { expect, test } from 'vitest';
import { ANSWERS } from '../demo/lessons/oracle.js';
import { activate, hasFocus, predict, takeCourse } from './demo/course.js';
import { eventually, useDemo } from './demo/site.js';

const open = useDemo();

// The scalar that each lesson's first closing link must open.
const SCALARS = {
  points: 9,
  doubling: 45,
  signed: 189,
  tables: 472,
  splitting: 37,
  recoding: 901644,
  eavesdropper: 53,
  cheaper: 16,
  signature: 5,
};

const extentOf = (tab) =>
  tab.page.evaluate(() => ({
    width: document.documentElement.scrollWidth,
    bottom: document.querySelector('#screen').getBoundingClientRect().bottom + scrollY,
  }));

// Axe is slow, so each of the two runs of the course gives it one state of every screen.
test('at 1366 x 768 the keyboard finishes every lesson, each screen fits, and links open its numbers', async () => {
  const tab = await open();
  await tab.page.setViewport({ width: 1366, height: 768 });
  expect(await tab.findings()).toEqual([]);
  async function inspect(where, state) {
    const { width, bottom } = await extentOf(tab);
    expect(width, where).toBeLessThanOrEqual(1366);
    // A browser's own bars take about 100 px of such a screen.
    expect(bottom, where).toBeLessThanOrEqual(668);
    if (state === 'wrong') expect(await tab.findings(), where).toEqual([]);
  }
  await takeCourse(tab, inspect, async (id) => {
    await activate(tab, '#onward a');
    expect(await tab.text('nav [aria-current]')).toBe('Step through');
    expect(await tab.value('k')).toBe(String(SCALARS[id]));
    expect(await tab.texts('[role=alert]')).toEqual([]);
    await tab.page.goBack();
    await eventually(() => tab.text('#standing')).toContain('Lesson finished');
  });
}, 400_000);

test('at 360 px in the dark theme it does too, with nothing too wide and no finding of axe', async () => {
  const media = [{ name: 'prefers-color-scheme', value: 'dark' }];
  const tab = await open('', { width: 360, height: 640, media });
  await takeCourse(tab, async (where, state) => {
    expect((await extentOf(tab)).width, where).toBeLessThanOrEqual(360);
    if (state === 'wrong') expect(await tab.isInSight('#reply'), where).toBe(true);
    expect(await tab.smallTargets(), where).toEqual([]);
    if (state === 'settled') expect(await tab.findings(), where).toEqual([]);
  });
}, 400_000);

test('Step through first opens on double-and-add, and Learn is where it was left', async () => {
  const tab = await open('#learn?lesson=tables&screen=4');
  await tab.click('nav a[href^="#steps"]');
  expect(await tab.value('method')).toBe('binary');
  await tab.click('nav a[href^="#learn"]');
  expect(await tab.text('#screen-title')).toContain('A comb reads');
});

test('a picture hides the answer until it is predicted or asked for', async () => {
  const tab = await open('#learn?lesson=splitting&screen=6');
  expect((await tab.texts('#screen :is(p, td)')).join(' ')).not.toContain('15');
  await predict(tab, 'fifteen');
  expect(await tab.text('#reply')).toContain('in digits');
  await tab.click('#show');
  expect(await tab.text('.picture td.now')).toBe('15');
  expect(await tab.text('#reply')).toMatch(/^The answer is 15P/);
  await tab.click('#again');
  expect((await tab.texts('#screen :is(p, td)')).join(' ')).not.toContain('15');
  expect(await hasFocus(tab, '.prediction input')).toBe(true);
});

test('progress survives a reload, resumes at the next idea, and can be forgotten', async () => {
  const tab = await open('#learn?lesson=doubling');
  await predict(tab, ANSWERS.doubling[0]);
  await tab.reload();
  expect(await tab.text('#reply')).toContain('Right');
  await tab.go('#learn?lesson=doubling&screen=end');
  expect(await tab.texts('#open a')).toHaveLength(3);

  await tab.click('#contents');
  expect(await tab.text('#lessons li:nth-child(2)')).toContain('1 of 4 questions done');
  await tab.click('#lessons li:nth-child(2) a');
  expect(tab.page.url()).toContain('lesson=doubling&screen=2');

  await tab.click('#contents');
  await tab.page.click('#forget', { count: 2, delay: 50 });
  await tab.settle();
  expect(await tab.text('#lessons')).toContain('done');
  await tab.click('#erase');
  await tab.reload();
  expect(await tab.text('#lessons')).not.toContain('done');
});

test('with storage blocked, progress lasts for the visit and the page says so', async () => {
  const tab = await open('#learn?lesson=doubling');
  await tab.page.evaluateOnNewDocument(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('blocked', 'SecurityError');
      },
    }),
  );
  await tab.reload();
  await predict(tab, ANSWERS.doubling[0]);
  await tab.go('#race');
  await tab.go('#learn');
  expect(await tab.text('#lessons')).toContain('1 of 4 questions done');
  expect(await tab.text('#saving')).toContain('will not store');
});

test('damaged progress, or a link to no lesson, gives the list of lessons', async () => {
  const tab = await open('#learn?lesson=nonsense');
  expect(await tab.text('.notice')).toContain('a lesson that does not exist');
  await tab.go('#learn?lesson=points&screen=99');
  expect(await tab.text('.notice')).toContain('a screen that does not exist');
  for (const saved of ['{"points', 'null', '"text"', '[7]']) {
    await tab.page.evaluate((text) => localStorage.setItem('splitbase-demo-lessons', text), saved);
    await tab.reload();
    expect(await tab.text('#start')).toBe('Start lesson 1');
  }
});
