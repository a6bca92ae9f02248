import { run } from 'splitbase/lab.js';
import { describe, expect, test } from 'vitest';
import { tellCourse } from '../../demo/src/learn/course.ts';
import { isRight } from '../../demo/src/learn/model/lesson.ts';
import { study } from '../../demo/src/learn/model/material.ts';
import { readAnswer } from '../../demo/src/learn/question.tsx';
import { parseLink } from '../../demo/src/common/link.ts';
import { range } from '../../demo/src/common/numbers.ts';
import { readRequest } from '../../demo/src/steps/model/request.ts';
import { claimsIn } from './lessons/equations.js';
import { ANSWERS, lettersOn, times } from './lessons/oracle.js';

const course = tellCourse(study({}));
const textsOf = ({ text, question }) => [...text, question?.prompt ?? '', question?.working ?? ''];
const failures = (claims) => claims.filter(({ holds }) => !holds).map(({ formula }) => formula);
const BROKEN = /NaN|undefined|Infinity|\[object|\de\+|\d\.\d|-\d|[+−·] ?−\d/;

function wrongAnswers(question) {
  const numbers = [...range(-100, 600), 8192, -9_999_999, 9_999_999];
  const coordinates = [...range(-4, 21), -9_999_999, 9_999_999];
  const answers =
    typeof question.answer === 'number'
      ? numbers.map((number) => [number])
      : coordinates.flatMap((x) => coordinates.map((y) => [x, y]));
  return answers.filter((given) => !isRight(question, given));
}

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
      const { answer } = question;
      return typeof answer === 'number' ? BigInt(answer) : [BigInt(answer.x), BigInt(answer.y)];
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
      for (const given of question ? wrongAnswers(question) : []) {
        const text = question.explain(...given);
        expect(failures(claimsIn(text, lettersOn(id, i)))).toEqual([]);
        expect(text).not.toMatch(BROKEN);
        expect(text).toContain(String(given[0]).replace('-', '−'));
      }
    }
  });

  test('ends with links that run its own scalars in Step through', () => {
    const said = JSON.stringify([screens, recap]);
    expect(onward[0].to.view).toBe('steps');
    for (const { to } of onward.filter((link) => link.to.view === 'steps')) {
      const { options, reader } = readRequest(to.fields);
      expect([...reader.errors]).toEqual([]);
      expect(to.fields.n, 'an order would outlive a change of curve').toBeFalsy();
      expect(run(options).result).not.toBeNull();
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
  [{ answer: 11, isMultiple: true }, [' 11 P'], [11]],
  [{ answer: 1 }, ['−2'], [-2]],
  ...['(-2)', '–2', 'm = −2', '−2d'].map((typed) => [{ answer: 1 }, [typed], [-2]]),
  [{ answer: 1 }, ['Y[3]'], [3]],
  [{ answer: 1 }, ['0x1d'], [29]],
  [{ answer: 1, isMultiple: true }, ['11*P'], [11]],
  [{ answer: {} }, ['[-2,3]', ''], [-2, 3]],
  [{ answer: 1 }, ['8,160'], [8160]],
  [{ answer: {} }, ['(7, 6)', ''], [7, 6]],
  [{ answer: {} }, ['(-2,', '3)'], [-2, 3]],
  [{ answer: {} }, ['7', ''], /both x and y/],
  [{ answer: 1 }, [''], /Type a number/],
  [{ answer: 1 }, ['6/8'], /one whole number/],
  [{ answer: 1 }, ['9'.repeat(30)], /far shorter/],
])('an answer to %j typed as %j gives %s', (question, typed, expected) => {
  if (expected instanceof RegExp) expect(() => readAnswer(question, typed)).toThrow(expected);
  else expect(readAnswer(question, typed)).toEqual(expected);
});

test.each([
  ['eavesdropper', 0, 110101],
  ['signature', 4, 1101],
  ['tables', 3, 11],
])('%s, screen %i, recognises the right bits typed as %i', (id, index, given) => {
  const { question } = course.find((lesson) => lesson.id === id).screens[index];
  expect(question.explain(given)).toContain('the right bits');
});

test('an empty link opens Learn, and fields with no view still open Step through', () => {
  const views = ['', '#', '#?', '#?k=5', '#steps'].map((hash) => parseLink(hash).view);
  expect(views).toEqual(['learn', 'learn', 'learn', 'steps', 'steps']);
});
