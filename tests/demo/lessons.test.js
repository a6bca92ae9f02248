import { describe, expect, test } from 'vitest';
import { tellCourse } from '../../demo/src/learn/course.ts';
import { numbersOf } from '../../demo/src/learn/model/lesson.ts';
import { study } from '../../demo/src/learn/model/material.ts';
import { parseLink } from '../../demo/src/common/link.ts';
import { readRequest } from '../../demo/src/steps/model/request.ts';
import { makeTrace } from '../../demo/src/steps/model/trace.ts';
import { BROKEN, checkReplies, failures } from './lessons/checks.js';
import { claimsIn } from './lessons/equations.js';
import { ANSWERS, lettersOn, times } from './lessons/oracle.js';

const course = tellCourse(study({}));
const textsOf = ({ text, question }) => [...text, question?.prompt ?? '', question?.working ?? ''];

test('the checker of equations notices a false one', () => {
  const letters = { P: times(1n), d: 25n };
  const verdicts = (text) => claimsIn(text, letters).map(({ holds }) => holds);
  expect(verdicts('$74 ≡ −1/6 (mod 89)$ $2P + P = (10, 6)$ $(−3)²·d = 225$')).toEqual([
    true,
    true,
    true,
  ]);
  expect(verdicts('$74 ≡ 1/6 (mod 89)$ $3P = (10, 11)$ $90 = 1 ≡ 1 (mod 89)$')).toEqual([
    false,
    false,
    false,
    true,
  ]);
});

describe.each(course)('lesson $number, $id', ({ id, screens, recap, onward }) => {
  test('has the answers that BigInt gives', () => {
    const answers = screens.map(({ question }) => {
      if (!question) return null;
      const numbers = numbersOf(question).map(BigInt);
      return numbers.length > 1 ? numbers : numbers[0];
    });
    expect(answers).toEqual(ANSWERS[id]);
  });

  test('states only true equations', () => {
    const texts = [...screens.map(textsOf), recap].map((parts) => parts.join(' '));
    const claims = texts.flatMap((text, i) => claimsIn(text, lettersOn(id, i)));
    expect(failures(claims)).toEqual([]);
    expect(claims.length).toBeGreaterThan(3);
    for (const text of texts) expect(text.replace('P-256', '')).not.toMatch(BROKEN);
  });

  test('explains any wrong answer truly, with the number that was given', () => {
    for (const [i, { question }] of screens.entries()) {
      if (question) checkReplies(question, lettersOn(id, i), true);
    }
  });

  test('ends with links that run its own scalars in Step through', () => {
    const said = JSON.stringify([screens, recap]);
    expect(onward[0].to.view).toBe('steps');
    for (const { to } of onward.filter((link) => link.to.view === 'steps')) {
      const { options, reader } = readRequest(to.fields);
      expect([...reader.errors]).toEqual([]);
      expect(to.fields.n, 'an order would outlive a change of curve').toBeFalsy();
      expect(makeTrace(options).result).not.toBeNull();
      expect(said).toMatch(new RegExp(`\\b${options.scalar}(?!\\d)`));
    }
  });
});

test('no term is used on a screen before the one that defines it', () => {
  const pages = course.flatMap(({ screens, recap }) => [
    ...screens.map((screen) => [screen.title, ...textsOf(screen)].join(' ')),
    recap.join(' '),
  ]);
  const early = pages.flatMap((page, i) =>
    [...page.matchAll(/\*([^*]+)\*/g)]
      .map(([, term]) => term)
      .filter((term) =>
        pages.slice(0, i).some((text) => new RegExp(`\\b${term}s?\\b`, 'i').test(text)),
      ),
  );
  expect(early).toEqual([]);
});

test.each([
  ['eavesdropper', 0, 110101],
  ['signature', 4, 1101],
  ['tables', 3, 11],
])('%s, screen %i, recognises the right bits typed as %i', (id, index, given) => {
  const { question } = course.find((lesson) => lesson.id === id).screens[index];
  expect(question.explain(given)).toContain('the right bits');
});

test('an empty link opens Learn, as does one that names no view', () => {
  const views = ['', '#', '#?', '#?k=5', '#steps'].map((hash) => parseLink(hash).view);
  expect(views).toEqual(['learn', 'learn', 'learn', 'learn', 'steps']);
});

test('an inverse that is right only modulo the radix is told why it is not the entry', () => {
  const { question } = course.find(({ id }) => id === 'splitting').screens.at(-1);
  expect(question.explain(104)).toMatch(/^104 is an inverse of 6 too\. But the table holds/);
});
