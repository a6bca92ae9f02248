// What must hold of every sentence of the course.
import assert from 'node:assert/strict';
import { range } from '../../../demo/src/common/numbers.ts';
import { isRight, numbersOf } from '../../../demo/src/learn/model/lesson.ts';
import { claimsIn } from './equations.js';

export const BROKEN =
  /NaN|undefined|Infinity|\[object|\de\+|\d\.\d|-\d|[+−·] ?−\d|\b[01][PQ]|(?<![\d,])1 (?:[a-z]+(?:ion|ing|it|ct)s|entries)/;

export const failures = (claims) =>
  claims.filter(({ holds }) => !holds).map(({ formula }) => formula);

function wrongAnswers(question, isThorough) {
  const [right, ...others] = numbersOf(question);
  const wide = others.length ? range(-4, 21) : [...range(-100, 600), 8192];
  const tried = isThorough
    ? [...wide, -9_999_999, 9_999_999]
    : [question.form === 'binary' ? 2 : -right, 0, 1, right + 1];
  const answers = tried.flatMap((first) =>
    others.length ? tried.map((rest) => [first, ...others.map(() => rest)]) : [[first]],
  );
  return answers.filter((given) => !isRight(question, given));
}

/** Each reply to a wrong answer is true, and speaks of the number that was given. */
export function checkReplies(question, letters, isThorough) {
  for (const given of wrongAnswers(question, isThorough)) {
    const text = question.explain(...given);
    assert.deepEqual(failures(claimsIn(text, letters)), []);
    assert.doesNotMatch(text, BROKEN);
    const isRenamed = question.form === 'binary' || (question.form && Math.abs(given[0]) < 2);
    assert.ok(isRenamed || text.includes(String(given[0]).replace('-', '−')), text);
  }
}
