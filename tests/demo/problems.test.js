// Each lesson's closing problem, solved from the rendered page by the lesson's rules, with BigInt.
import { describe, expect, test } from 'vitest';
import { range } from '../../demo/src/common/numbers.ts';
import { tellCourse } from '../../demo/src/learn/course.ts';
import { drawNumbers } from '../../demo/src/learn/model/fresh.ts';
import { study } from '../../demo/src/learn/model/material.ts';
import { Work } from '../../demo/src/learn/problem.tsx';
import { BROKEN, checkReplies, failures } from './lessons/checks.js';
import { claimsIn } from './lessons/equations.js';
import { splitScalar } from './lessons/oracle.js';
import { SOLUTIONS } from './lessons/solutions.js';
import { Page } from './student/page.js';

const material = study({});
const draws = range(0, 24).map((round) => drawNumbers({ round }));

describe.each(tellCourse(material))('the problem of lesson $number, $id', ({ id, pose }) => {
  const problems = draws.map((numbers) => pose(numbers, material));

  test('can be solved from what it shows, and differs from the one before', () => {
    const shown = problems.map((problem) => {
      const page = new Page();
      const show = (attempt) => page.show(Work, { problem, attempt, onChange: show });
      show({ round: 0, steps: [], hasSolved: false });
      const [statement, picture] = [page.text('.words'), page.text('.picture')];
      const answers = SOLUTIONS[id](statement, picture);
      for (const [i, answer] of answers.entries()) {
        expect(page.text('#prompt'), statement).toContain(`Step ${i + 1} of ${answers.length}.`);
        page.submit(...[answer].flat().map(String));
      }
      expect(page.text('#closing'), statement).toContain(`${answers.length} of ${answers.length}`);
      return statement + picture;
    });
    expect(shown.filter((text, i) => text === shown[i - 1])).toEqual([]);
  });

  test('states only true equations, in its replies too', () => {
    // The signature's points are checked by solving it, as its Q differs each time.
    const letters = id === 'points' || id === 'signature' ? {} : { P: 1n, O: 0n };
    for (const { statement, steps, closing } of problems) {
      const text = [
        statement,
        closing,
        ...steps.flatMap(({ prompt, working }) => [prompt, working]),
      ].join(' ');
      expect(failures(claimsIn(text, letters))).toEqual([]);
      expect(text).not.toMatch(BROKEN);
      for (const step of steps) checkReplies(step, letters, false);
    }
  });
});

test("lesson 6's problems bring up every case of digit and carry", () => {
  const runs = draws.map(({ recoding }) => splitScalar(recoding.options.scalar, 3));
  const digits = runs.flat().map(({ adjusted }) => adjusted);
  const cases = [(d) => d < 0n, (d) => d % 89n === 0n, (d) => d > 0n && d < 8n, (d) => d > 89n];
  expect(cases.map((isCase) => digits.some(isCase))).toEqual([true, true, true, true]);
  expect(new Set(runs.map((run) => Math.sign(Number(run.at(-1).carry)))).size).toBe(3);
});
