// The questions that a student has settled. They stay in the browser, and out of links.
import { useEffect, useState } from 'preact/hooks';
import { withStorage } from '../common/storage.js';

const STORAGE_KEY = 'splitbase-demo-lessons';

const OUTCOMES = ['right', 'shown'] as const;

export type Outcome = (typeof OUTCOMES)[number];
/** By lesson and screen title, so that a screen added later disturbs nothing. */
type Outcomes = Readonly<Record<string, unknown>>;

export interface Progress {
  readonly hasBegun: boolean;
  /** Whether it will outlast a reload. */
  readonly isSaved: boolean;
  outcomeOf(question: string): Outcome | undefined;
  /** `undefined` opens the question again. */
  record(question: string, outcome: Outcome | undefined): void;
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
  return {
    hasBegun: Object.keys(outcomes).some(outcomeOf),
    isSaved: !unsaved,
    outcomeOf,
    record: (question, outcome) => change({ ...load(), [question]: outcome }),
    forget: () => change({}),
  };
}
