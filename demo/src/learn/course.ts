// The lessons in order, and the way through them.
import type { Place } from '../common/link.js';
import type { Lesson, Screen, Telling } from './model/lesson.js';
import { cheaper } from './lessons/cheaper.js';
import { doubling } from './lessons/doubling.js';
import { eavesdropper } from './lessons/eavesdropper.js';
import { points } from './lessons/points.js';
import { signature } from './lessons/signature.js';
import { signed } from './lessons/signed.js';
import { splitting } from './lessons/splitting.js';
import { tables } from './lessons/tables.js';
import type { Material } from './model/material.js';
import type { Progress } from './progress.js';

const LESSONS = [points, doubling, signed, tables, splitting, eavesdropper, cheaper, signature];

/** A lesson with its numbers filled in. */
export interface Told extends Lesson, Telling {
  number: number;
}

export function tellCourse(material: Material): Told[] {
  return LESSONS.map((lesson, i) => ({ ...lesson, ...lesson.tell(material), number: i + 1 }));
}

export const CONTENTS: Place = { view: 'learn', fields: {} };

/** The index after the last screen is the recap. */
export function placeOf({ id, screens }: Told, index: number): Place {
  const screen = index < screens.length ? String(index + 1) : 'end';
  return { view: 'learn', fields: { lesson: id, screen } };
}

export function questionKey({ id }: Told, { title }: Screen): string {
  return `${id}: ${title}`;
}

export function unsettled(lesson: Told, progress: Progress): Screen[] {
  return lesson.screens.filter(
    (screen) => screen.question && !progress.outcomeOf(questionKey(lesson, screen)),
  );
}

/** Just after the last question settled before the first open one, so that no screen is missed. */
export function resumption(lesson: Told, progress: Progress): Place {
  const [open] = unsettled(lesson, progress);
  const earlier = open ? lesson.screens.slice(0, lesson.screens.indexOf(open)) : [];
  return placeOf(lesson, earlier.findLastIndex(({ question }) => question) + 1);
}
