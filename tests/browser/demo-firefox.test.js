import { expect, test } from 'vitest';
import { SOLUTIONS } from '../demo/lessons/solutions.js';
import { predict, takeCourse } from './demo/course.js';
import { eventually, useDemo } from './demo/site.js';

const open = useDemo('firefox');

test('every view works in Firefox', async () => {
  const tab = await open('#steps');
  await tab.click('#end');
  expect(await tab.text('#sentence')).toBe('Done: for k = 901644, the result is 901644P.');

  await tab.click('nav a[href^="#tradeoff"]');
  expect(await tab.text('#choice code')).toContain('createTable(p256');
  expect(await tab.texts('.chart .planned circle')).toHaveLength(1);

  await tab.go('#leaks?a=901644&b=936192');
  expect(await tab.texts('#leak-direct .guess b')).toEqual(['901644', '936192']);

  await tab.go('#race?scheme=ed25519&size=4&table=on');
  expect(await tab.text('#table-source')).toMatch(/^Built.*now in IndexedDB/);
  await tab.click('#start-race');
  await eventually(() => tab.texts('.tracks .verdict.good')).toHaveLength(5);
});

test('the course, a problem and Practice can be finished in Firefox', async () => {
  const tab = await open();
  await takeCourse(tab);

  await tab.go('#learn?lesson=recoding&screen=problem');
  await tab.click('#again');
  const [first, ...rest] = SOLUTIONS.recoding(await tab.text('.words'));
  await predict(tab, first);
  await tab.reload();
  for (const answer of rest) await predict(tab, answer);
  expect(await tab.text('#closing')).toContain('Solved');

  await tab.go('#steps?method=binary&group=modp&k=5&practice=on&idle=skip');
  await tab.page.focus('#answer');
  for (const typed of ['1', '0', '1', '', 'g = 4', '16 mod 2039', '２５６', '1,024', '']) {
    await tab.page.keyboard.type(typed);
    await tab.press('Enter');
  }
  expect(await tab.text('#result')).toBe('1024');
}, 300_000);
