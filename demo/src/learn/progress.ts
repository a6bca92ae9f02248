// The questions that a student has settled. They stay in the browser, and out of links.
import { useEffect, useState } from 'preact/hooks';
import { withStorage } from '../common/storage.js';

const STORAGE_KEY = 'splitbase-demo-lessons';

const OUTCOMES = ['right', 'shown'] as const;

export type Outcome = (typeof OUTCOMES)[number];
/** By lesson and screen title, so that a screen added later disturbs nothing. */
type Outcomes = Readonly<Record<string, unknown>>;

/** How far a student has come with a lesson's problems. */
export interface Attempt {
  /** How many problems came before this one. It decides the numbers. */
  readonly round: number;
  readonly steps: readonly Outcome[];
  /** Whether this or an earlier problem has been worked to its end. */
  readonly hasSolved: boolean;
}

export interface Progress {
  readonly hasBegun: boolean;
  /** Whether it will outlast a reload. */
  readonly isSaved: boolean;
  outcomeOf(question: string): Outcome | undefined;
  /** `undefined` opens the question again. */
  record(question: string, outcome: Outcome | undefined): void;
  attemptAt(lesson: string): Attempt;
  recordAttempt(lesson: string, attempt: Attempt): void;
  forget(): void;
}

// Outlives the view, for a browser whose storage is blocked or full.
let unsaved: Outcomes | undefined;

function load(): Outcomes {
  return unsaved ?? { ...withStorage((storage) => JSON.parse(storage.getItem(STORAGE_KEY)!)) };
}

function save(outcomes: Outcomes): void {
  unsaved = outcomes;
  withStorage((storage) => {
    storage.setItem(STORAGE_KEY, JSON.stringify(outcomes));
    unsaved = undefined;
  });
}

const attemptKey = (lesson: string): string => `${lesson}: problem`;

/** What is stored may be damaged, and then counts as no attempt. */
function readAttempt(stored: unknown): Attempt {
  const { round, steps, hasSolved } = Object(stored) as Attempt;
  const isWhole = round === round >>> 0 && Array.isArray(steps);
  return isWhole ? { round, steps, hasSolved } : { round: 0, steps: [], hasSolved: false };
}

export function useProgress(): Progress {
  const [outcomes, setOutcomes] = useState(load);
  useEffect(() => {
    const followOtherTab = (): void => setOutcomes(load());
    addEventListener('storage', followOtherTab);
    return () => removeEventListener('storage', followOtherTab);
  }, []);
  function change(next: Outcomes): void {
    save(next);
    setOutcomes(next);
  }
  const outcomeOf = (question: string) => OUTCOMES.find((known) => known === outcomes[question]);
  function hasTried(key: string): boolean {
    const { steps, hasSolved } = readAttempt(outcomes[key]);
    return steps.length > 0 || hasSolved;
  }
  return {
    hasBegun: Object.keys(outcomes).some((key) => outcomeOf(key) || hasTried(key)),
    isSaved: !unsaved,
    outcomeOf,
    record: (question, outcome) => change({ ...load(), [question]: outcome }),
    attemptAt: (lesson) => readAttempt(outcomes[attemptKey(lesson)]),
    recordAttempt: (lesson, attempt) => change({ ...load(), [attemptKey(lesson)]: attempt }),
    forget: () => change({}),
  };
}
