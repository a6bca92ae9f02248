// Takes the course by keyboard. The right answers come from BigInt, not from the page.
import { expect } from 'vitest';
import { ANSWERS } from '../../demo/lessons/oracle.js';

const asWritten = (number) => String(number).replace('-', '−');
export const hasFocus = (tab, selector) =>
  tab.page.evaluate((wanted) => document.activeElement.matches(wanted), selector);

async function tabTo(tab, selector) {
  for (let presses = 0; !(await hasFocus(tab, selector)); presses++) {
    if (presses === 30) throw new Error(`Tab never reached ${selector}`);
    await tab.page.keyboard.press('Tab');
  }
}

export async function activate(tab, selector) {
  await tabTo(tab, selector);
  await tab.press('Enter');
}

export async function predict(tab, answer) {
  await tabTo(tab, '.prediction label:first-child input');
  // A wrong answer is left selected, as is any box that Tab enters, so typing replaces it.
  for (const [i, number] of [answer].flat().entries()) {
    if (i > 0) await tab.page.keyboard.press('Tab');
    await tab.page.keyboard.type(String(number));
  }
  await tab.press('Enter');
}

/** Answers each question wrongly and then rightly, and calls `inspect` on all that appears. */
async function takeLesson(tab, id, inspect) {
  for (const [i, answer] of ANSWERS[id].entries()) {
    const where = `${id}, screen ${i + 1}`;
    expect(tab.page.url()).toContain(`lesson=${id}&screen=${i + 1}`);
    expect(await hasFocus(tab, '#screen-title'), where).toBe(true);
    if (answer !== null) {
      expect(await tab.text('#reply'), where).toBe('');
      const [first, ...rest] = [answer].flat();
      await predict(tab, [first + 1n, ...rest]);
      const [reply] = await tab.texts('#reply');
      expect(reply, where).toMatch(new RegExp(`^✗ Not yet\\..*${asWritten(first + 1n)}`));
      await inspect(where, 'wrong');

      await predict(tab, answer);
      const written = [answer]
        .flat()
        .map((number) => `(?:\\w+ = )?${asWritten(number)}`)
        .join(', ');
      expect(await tab.text('#reply'), where).toMatch(new RegExp(`^✓ Right: \\(?${written}[P) ]`));
      // A second Enter must not pass over the solution.
      await tab.page.keyboard.press('Enter');
      expect(await hasFocus(tab, '#reply'), where).toBe(true);
    }
    await inspect(where, 'settled');
    await activate(tab, '#next-screen');
  }
  await predict(tab, 9999);
  await inspect(`${id}, problem`, 'wrong');
  await activate(tab, '#show');
  expect(await tab.texts('#solved li')).toHaveLength(1);
  await activate(tab, '#next-screen');
  expect(await tab.text('#standing')).toContain('Lesson finished');
  await inspect(`${id}, recap`, 'settled');
}

export async function takeCourse(tab, inspect = async () => {}, afterLesson = async () => {}) {
  await activate(tab, '#start');
  for (const id of Object.keys(ANSWERS)) {
    await takeLesson(tab, id, inspect);
    await afterLesson(id);
    await activate(tab, '#next-screen');
  }
  expect(await tab.texts('#lessons .verdict')).toEqual(
    Array(9).fill(expect.stringContaining('Finished')),
  );
  expect(await tab.text('#farewell')).toContain('the end of the course');
}
