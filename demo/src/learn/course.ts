// The lessons in order, and the way through them.
import type { Place } from '../common/link.js';
import type { Lesson, Screen, Script } from './model/lesson.js';
import { cheaper } from './lessons/cheaper.js';
import { doubling } from './lessons/doubling.js';
import { eavesdropper } from './lessons/eavesdropper.js';
import { points } from './lessons/points.js';
import { recoding } from './lessons/recoding.js';
import { signature } from './lessons/signature.js';
import { signed } from './lessons/signed.js';
import { splitting } from './lessons/splitting.js';
import { tables } from './lessons/tables.js';
import type { Material } from './model/material.js';
import type { Progress } from './progress.js';

const LESSONS = [
  points,
  doubling,
  signed,
  tables,
  splitting,
  recoding,
  eavesdropper,
  cheaper,
  signature,
];

/** A lesson with its numbers filled in. */
export interface Told extends Lesson, Script {
  number: number;
}

export function tellCourse(material: Material): Told[] {
  return LESSONS.map((lesson, i) => ({ ...lesson, ...lesson.tell(material), number: i + 1 }));
}

export const CONTENTS: Place = { view: 'learn', fields: {} };

/** After a lesson's screens come its problem, and then its recap. */
export function placeOf({ id, screens }: Told, index: number): Place {
  const screen = ['problem', 'end'][index - screens.length] ?? String(index + 1);
  return { view: 'learn', fields: { lesson: id, screen } };
}

export function questionKey({ id, savedAs = id }: Told, { title }: Screen): string {
  return `${savedAs}: ${title}`;
}

export function unsettled(lesson: Told, progress: Progress): Screen[] {
  return lesson.screens.filter(
    (screen) => screen.question && !progress.outcomeOf(questionKey(lesson, screen)),
  );
}

/** Where to go on. It is the screen after a settled question, as some screens ask nothing. */
export function resumption(lesson: Told, progress: Progress): Place {
  const [open] = unsettled(lesson, progress);
  if (!open && !progress.attemptAt(lesson.id).hasSolved)
    return placeOf(lesson, lesson.screens.length);
  const earlier = open ? lesson.screens.slice(0, lesson.screens.indexOf(open)) : [];
  return placeOf(lesson, earlier.findLastIndex(({ question }) => question) + 1);
}
